"""One form of a mapped call, with its signatures parsed and its rows by parameter."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from kb.code.binding import Binding, bind
from kb.code.references import Argument
from kb.code.signatures import POSITIONAL, parse_signature
from kb.mappings.names import is_class, param_names
from kb.model.mappings import Action
from kb.model.records import Origin
from kb.model.results.details import Param, ParamKind
from kb.model.results.mappings import Mapping, MappingExample, MappingParam
from kb.names.dotted import owner_of

RECEIVER = "self"


@dataclass(frozen=True, eq=False)
class Form:
    mapping: Mapping
    overload: int
    source_signature: str | None
    target_api: str | None
    target_signature: str | None

    @cached_property
    def rows(self) -> list[MappingParam]:
        return [row for row in self.mapping.params if row.overload == self.overload]

    @cached_property
    def examples(self) -> list[MappingExample]:
        return [example for example in self.mapping.examples if example.overload == self.overload]

    @cached_property
    def target(self) -> tuple[Param, ...]:
        return parse_signature(self.target_signature or "", Origin.MAPPING).params

    @cached_property
    def source(self) -> tuple[Param, ...]:
        """The source API's parameters. With no signature, the table gives them, and there may be others."""
        listed = [row.source for row in self.rows if row.source and not row.returns]
        text = self.source_signature or f"({', '.join([*listed, '*_', '**__'])})"
        params = list(parse_signature(text, Origin.MAPPING).params)
        # Documents forget stars. What maps to the target's `*layers` takes any number of arguments too.
        if params and params[-1].kind in POSITIONAL and self.is_variadic(self._stated_target(params[-1].name)):
            params[-1] = replace(params[-1], name=f"*{params[-1].name}", kind=ParamKind.VAR_POSITIONAL)
        return tuple(params)

    @cached_property
    def _rows_by_name(self) -> dict[str, MappingParam]:
        return {name: row for row in reversed(self.rows) if not row.returns for name in param_names(row.source)}

    def row(self, name: str) -> MappingParam | None:
        return self._rows_by_name.get(name)

    def _stated_target(self, name: str) -> str | None:
        row = self.row(name)
        sources, targets = (param_names(row.source), param_names(row.target)) if row else ([], [])
        return targets[sources.index(name)] if row and len(sources) == len(targets) else None

    def counterpart(self, name: str) -> str | None:
        """The one parameter of the target that this one becomes. With no row, it is the one of the same name."""
        if self.row(name):
            return self._stated_target(name)
        unlisted = not self.rows and self.target_signature is None
        if unlisted or any(param.name.lstrip("*") == name for param in self.target):
            return name
        if self.rows or self.mapping.category not in ("identical", "call-differs"):
            return None
        # The category says that the arguments stay as they are, so it is the parameter in the same place.
        own = {param.name for param in self.source}
        takes_object = self.becomes_function and len(self.target) > len(own)
        pairs = zip(self.source, self.target[takes_object:], strict=False)
        return next((other.name for one, other in pairs if one.name == name and other.name not in own), name)

    def is_plain(self, name: str) -> bool:
        """Whether its argument goes to the target as it is."""
        row = self.row(name)
        plain = row is None or row.action in (Action.SAME, Action.RENAME, Action.SET_VALUE)
        return plain and not (row and row.opposite) and self.counterpart(name) is not None

    @property
    def passes_keywords(self) -> bool:
        """Whether the keywords that no row names go to the target as they are."""
        return any((row.source or "").startswith("**") and (row.target or "").startswith("**") for row in self.rows)

    def is_variadic(self, target: str | None) -> bool:
        names = [param.name for param in self.target] or [row.target or "" for row in self.rows]
        return f"*{target}" in names

    def is_packed(self, name: str) -> bool:
        """Whether the target takes one list for these arguments, as `zeros([2, 3])` for `zeros(2, 3)`."""
        target = self.counterpart(name)
        starred = any(param.name == f"*{name}" for param in self.source)
        return starred and self.row(name) is not None and target is not None and not self.is_variadic(target)

    def source_default(self, name: str | None) -> str | None:
        return next((param.default for param in self.source if param.name == name), None)

    def target_default(self, name: str | None) -> str | None:
        return next((param.default for param in self.target if param.name == name), None)

    @cached_property
    def is_member(self) -> bool:
        """Whether it is a class's member, which a capital shows, or a signature that starts with `self`."""
        return is_class(owner_of(self.mapping.source_api)) or "(self" in (self.source_signature or "")

    @cached_property
    def becomes_function(self) -> bool:
        """Whether a member becomes a function, whose first argument is then the object."""
        is_method = is_class(owner_of(self.target_api or "")) or "(self" in (self.target_signature or "")
        return self.is_member and not is_method

    @cached_property
    def receiver(self) -> str | None:
        """The parameter in the target's signature that takes the object, if it has one."""
        if not self.is_member or not self.target or any(param.name == self.target[0].name for param in self.source):
            return None
        first = self.target[0]
        rows = [row for row in self.rows if first.name in param_names(row.target)]
        if self.becomes_function:
            return first.name if all(row.source in (None, RECEIVER) for row in rows) else None
        return first.name if not rows and first.default is None and first.kind in POSITIONAL else None

    def bind(self, arguments: Sequence[Argument]) -> tuple[Binding, dict[str, list[Argument]]]:
        """The binding, and the arguments by plain name: `*size` may be given as `size=`."""
        binding = bind(self.source, arguments)
        if binding.missing and self.source[0].default:  # As in `range(start=0, stop)`, where one argument is `stop`.
            binding = min(binding, bind(self.source[1:], arguments), key=lambda other: not other.fits)
        passed: dict[str, list[Argument]] = {}
        for name, found in binding.passed.items():
            for argument in found:
                passed.setdefault(argument.keyword or name.lstrip("*"), []).append(argument)
        known = {*self._rows_by_name, *(param.name.lstrip("*") for param in (*self.source, *self.target))}
        for stray in [stray for stray in binding.strays if stray[0].keyword in known - set(passed)]:
            passed[stray[0].keyword or ""] = [stray[0]]
            binding.strays.remove(stray)
        return binding, passed


def forms_of(mapping: Mapping) -> list[Form]:
    return [
        Form(mapping, number, signature, overload.target_api or mapping.target_api, target)
        for number, overload in enumerate(mapping.overloads)
        for target in [next(iter(overload.target_signatures), None)]
        for signature in list[str | None](overload.source_signatures) or [None]
    ]


def is_attribute(signature: str | None) -> bool:
    return signature is not None and "(" not in signature and "（" not in signature


def best_forms(forms: Sequence[Form], arguments: Sequence[Argument]) -> list[Form]:
    """The forms that fit a call best, in the document's order. Without types, `max(a, b)` fits two."""
    if len(forms) == 1:
        return list(forms)
    misfits = [_misfit(form, arguments) for form in forms]
    return [form for form, misfit in zip(forms, misfits, strict=True) if misfit == min(misfits)]


def _misfit(form: Form, arguments: Sequence[Argument]) -> tuple[int, int, int]:
    """How badly a call fits a form. Where the counts tie, `x.to(device)` is the form that has a `device`."""
    binding, passed = form.bind(arguments)
    echoes = sum(name in found[0].text for name, found in passed.items() if not found[0].keyword)
    return len(binding.strays), len(binding.missing), -echoes
