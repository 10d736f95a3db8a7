"""Which parameter each argument of a call goes to, and so which overload the call is."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from kb.code.references import Argument
from kb.code.signatures import parse_signature
from kb.model.records import Origin
from kb.model.results.details import Param
from kb.model.results.mappings import Mapping


@dataclass(frozen=True, slots=True)
class Binding:
    overload: int
    source: tuple[Param, ...]
    target: tuple[Param, ...]
    passed: dict[str, list[Argument]]  # By the parameter's name, without stars.
    strays: list[Argument]  # What no parameter takes.
    hidden: bool  # Some arguments are unpacked, and cannot be seen.

    @property
    def misfit(self) -> tuple[int, int, int]:
        """Lower for a better fit. Where the counts tie, `x.to(device)` is the overload that has a `device`."""
        required = [param.name for param in self.source if param.default is None and param.name[0] != "*"]
        echoes = sum(name in arguments[0].text for name, arguments in self.passed.items())
        return len(self.strays), sum(name not in self.passed for name in required), -echoes


def bind(mapping: Mapping, arguments: Sequence[Argument]) -> list[Binding]:
    """The overloads that fit best, in the document's order. Without types, `max(a, b)` fits two."""
    bindings = [
        _bind(number, mapping, signature, arguments)
        for number, overload in enumerate(mapping.overloads)
        for signature in overload.source_signatures or [_from_rows(mapping, number)]
    ]
    best = min(binding.misfit for binding in bindings)
    return [binding for binding in bindings if binding.misfit == best]


def _from_rows(mapping: Mapping, overload: int) -> str:
    """With no signature, the table gives the parameters, and nothing says that there are no others."""
    names = [row.source for row in mapping.params if row.source and row.overload == overload and not row.returns]
    return f"({', '.join([*names, '*_', '**__'])})"


@cache
def _params(signature: str) -> tuple[Param, ...]:
    return parse_signature(signature, Origin.MAPPING).params


def _bind(number: int, mapping: Mapping, signature: str, arguments: Sequence[Argument]) -> Binding:
    source = _params(signature)
    target = next(map(_params, mapping.overloads[number].target_signatures), ())
    named = {param.name for param in source}
    rest = next((param.name for param in source if param.name.startswith("**")), None)
    slots = [param.name for param in source if param.name != rest]
    # Documents forget stars. What maps to the target's `*layers` takes any number of arguments too.
    variadic = {param.name[1:] for param in target if param.name.startswith("*")}
    if slots and any(row.source == slots[-1] and (row.target or "").lstrip("*") in variadic for row in mapping.params):
        slots[-1] = "*" + slots[-1].lstrip("*")
    passed: dict[str, list[Argument]] = {}
    strays = []
    hidden = lost = False
    for argument in arguments:
        if argument.keyword:
            name = argument.keyword if named & {argument.keyword, f"*{argument.keyword}"} else rest and argument.keyword
        elif slots and slots[0].startswith("*") and not argument.text.startswith("**") and not lost:
            name = slots[0]
        elif argument.stars or lost:
            hidden = lost = True
            continue
        else:
            name = slots.pop(0) if slots else None
        if name:
            passed.setdefault(name.lstrip("*"), []).append(argument)
        else:
            strays.append(argument)
    return Binding(number, source, target, passed, strays, hidden)
