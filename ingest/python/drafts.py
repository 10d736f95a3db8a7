"""Public objects to drafts."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from textwrap import dedent
from typing import Any

from kb.ingest.python.definitions import bare_name
from kb.ingest.python.deprecations import deprecation_of, old_keywords
from kb.ingest.python.docstrings.reader import Described, Docstring
from kb.ingest.python.interpreter import Interpreter
from kb.ingest.python.messages import messages_by_api
from kb.ingest.python.modules import Modules
from kb.ingest.python.names import Names
from kb.ingest.python.signatures import Signatures, is_catch_all, type_names
from kb.ingest.python.unlisted import attribute_names, dynamic_names
from kb.ingest.python.values import (
    UNLISTED,
    Api,
    Instance,
    Module,
    PlacedText,
    is_class,
    is_function,
    is_name,
    placed_text,
)
from kb.model.apis import Dynamic, Facts, Gap
from kb.model.record import replace
from kb.model.records import Draft, Formula, Kind, Text
from kb.names.dotted import depth, last_part, owner_of
from kb.names.languages import PYTHON

_PLACEHOLDER = re.compile(r"\n *(?:\$\{\w+\}|%\([\w:]+\)s) *\n")
_MARKED_UP = re.compile(r"\n|`|\]\(")
_REPLACES_ITSELF = re.compile(r"[\w =]*sys\.modules\[__name__\](\.__class__)? = ")
_CONSTANT = re.compile(r"(?:int|float|str|bool|bytes|dict|list|tuple|Final|ClassVar|Literal|TypeAlias)\b")


@dataclass(frozen=True, slots=True)
class Pending:
    """A draft whose docstring has yet to be read."""

    draft: Draft
    docstring: Docstring | None


def pending_drafts(names: Names, interpreter: Interpreter) -> list[Pending]:
    drafter = _Drafter(names, interpreter)
    found = [drafter.pending(api) for api in names.exported]
    found.sort(key=lambda pending: (pending.draft.name, pending.draft.type or ""))
    # A name that was defined twice stands for one object only. A module's may also be a function's.
    taken = {(pending.draft.name, pending.draft.type == "module") for pending in found}
    for index, pending in enumerate(found):
        wanted = [(alias, pending.draft.type == "module") for alias in pending.draft.aliases]
        if not taken.isdisjoint(wanted):
            free = tuple(key[0] for key in wanted if key not in taken)
            found[index] = replace(pending, draft=replace(pending.draft, aliases=free))
        taken.update(wanted)
    found = _with_other_names(found, {name or "" for name, _ in taken}, interpreter.modules)
    for name, origin in sorted(names.foreign.items()):  # Another source may have the object.
        path = interpreter.modules.module(owner_of(name)).path
        found.append(
            Pending(Draft(Kind.API, name, name, path, 1, aliases=(origin,), secondary=True, language=PYTHON), None)
        )
    return found


def _with_other_names(found: list[Pending], stored: set[str], modules: Modules) -> list[Pending]:
    """The drafts, with each module listing the names that work but get no entry, for the audit's sake."""
    children = defaultdict(set)
    for name in modules.locations:
        children[owner_of(name)].add(last_part(name))
    for index, pending in enumerate(found):
        draft = pending.draft
        if draft.type == "module" and isinstance(module := modules.module(draft.title), Module):
            names = {*filter(is_name, module.members), *children[module.name]}
            if others := sorted(str(name) for name in names if name[0] != "_" and f"{draft.name}.{name}" not in stored):
                found[index] = replace(pending, draft=with_facts(draft, other_names=tuple(others)))
    return found


def with_facts(draft: Draft, **facts: Any) -> Draft:
    return replace(draft, facts=replace(draft.facts or Facts(), **facts))


def translation(name: str, text: PlacedText) -> Pending:
    draft = Draft(Kind.API, name, name, text.path, text.line, secondary=True, language=PYTHON)
    return Pending(draft, Docstring(str(text), text.path, text.line))


def finished(draft: Draft, described: Described, lines_of: Callable[[str], list[str]]) -> Draft:
    signatures = draft.signatures + described.signatures
    if draft.native and described.signatures and all(map(is_catch_all, draft.signatures)):
        signatures = described.signatures
    text = described.text and _with_formulas_placed(described.text, lines_of)
    return replace(draft, text=text, signatures=signatures)


class _Drafter:
    def __init__(self, names: Names, interpreter: Interpreter) -> None:
        self._names, self._interpreter, self._modules = names, interpreter, interpreter.modules
        self._signatures = Signatures(interpreter.modules, interpreter.conventions)
        self._messages = messages_by_api(names, interpreter.modules)
        self._attributes = cache(lambda owner: attribute_names(owner, interpreter.modules))

    def pending(self, api: Api) -> Pending:
        names, modules = self._names, self._modules
        best, *others = sorted(names.exported[api])
        name = best.dotted
        aliases = dict.fromkeys([*(other.dotted for other in others), *names.others.get(api, ()), api.name])
        # As in help(), its class speaks for an instance.
        model = names.accessor(api) or (api.value.of if isinstance(api.value, Instance) else None)
        ancestors = modules.ancestry(model) if model else modules.ancestry(api)[1:]
        text = self._docstring(api, model, ancestors)
        kind = _type(api, name, is_member=best.is_member)
        is_disguised = api.type == "attribute" and kind != "attribute"
        place = api if api.path else text or best
        # What is inside a package that was not read is unknown. Only a lone private module is taken for a binary.
        is_unread = modules.is_foreign(api.name) and depth(api.name) > 1
        bases = {base: names.best(base).removeprefix("builtins.") for base in ancestors if base.name}
        outside = [known for base, known in bases.items() if modules.is_foreign(base.name) and known != "object"]
        has_none = is_disguised or (api.accessor and api.assignment)
        signatures = () if has_none else tuple(self._signatures.of(api, name, is_member=best.is_member))
        call = modules.find(model, "__call__") if model and kind == "attribute" else None
        if is_function(call) and call.names_its_parameters:
            signatures = (*self._signatures.of(call, name, is_member=True), *signatures)
            if text and call.docstring and not api.docstring:
                text = placed_text(with_constructor(call.docstring, text) or "", call.path, call.docstring.line)
        facts = replace(
            self._member_facts(api, kind, ancestors),
            type_names=tuple(type_names(api, signatures)),
            old_keywords=tuple(old_keywords(api, self._interpreter)),
            is_async=_is_async(api),
            method_kind=api.method_kind if kind == "function" and best.is_member else None,
            gaps=tuple(_gaps(api, kind, text, is_unread=is_unread)),
            unread_bases=tuple(outside) if kind == "class" else (),
        )
        draft = Draft(
            kind=Kind.API,
            name=name,
            title=name,
            path=place.path,
            line=place.line,
            aliases=tuple(alias for alias in aliases if alias and alias != name),
            signatures=signatures,
            type="method" if kind == "function" and best.is_member else kind,
            native=api.native and not is_unread,
            bases=tuple(bases.values()),
            deprecated=deprecation_of(api, self._interpreter),
            internal=best.is_internal,
            language=PYTHON,
            facts=facts,
            messages=self._messages.get(name, ()),
        )
        params = signatures[0].params if signatures else ()
        fields = params if any(_MARKED_UP.search(param.description or "") for param in params) else ()
        if not text:
            return Pending(draft, Docstring("", draft.path, draft.line, fields=fields) if fields else None)
        if not text.whole:  # The name alone is what is left of a signature that was to stand there.
            text = placed_text(re.sub(rf"\A\s*{re.escape(last_part(name))}\n", "\n", text), text.path, text.line)
        if isinstance(api, Module):
            return Pending(draft, Docstring(str(text), text.path, text.line, (), module=api.name))
        called = tuple(sorted({last_part(n) for n in (name, *draft.aliases)}))
        return Pending(draft, Docstring(str(text), text.path, text.line, None if api.native else called, fields=fields))

    def _member_facts(self, api: Api, kind: str | None, ancestors: list[Api]) -> Facts:
        """Which members it has beside those with an entry. `_with_other_names` adds a module's."""
        if kind not in ("module", "class"):
            return Facts(members_read=kind == "property")  # A property may be an accessor, which has members.
        dynamic = Dynamic.ANY if any("__getattr__" in each.members for each in (api, *ancestors)) else None
        if kind == "class":
            variables = set().union(*map(self._attributes, (api, *ancestors)))
            return Facts(members_read=True, dynamic=dynamic, other_names=tuple(sorted(variables)))
        made = dynamic_names(api, self._interpreter)
        if any(map(_REPLACES_ITSELF.match, self._interpreter.modules.lines(api.path))):
            dynamic, made = Dynamic.ANY, None
        return Facts(
            members_read=True,
            dynamic=dynamic if made is None else Dynamic.LISTED,
            dynamic_names=tuple(sorted({name for name in made or () if name[0] != "_"})),
            declares_exports="__all__" in api.members,
        )

    def _docstring(self, api: Api, model: Api | None, ancestors: list[Api]) -> PlacedText | None:
        """The API's docstring, or else that of its class, base or overridden method, if that has no entry."""
        names = self._names
        if api.type == "class":
            return _class_docstring(api, ancestors, names, self._modules)
        if api.docstring or not getattr(api.docstring, "whole", True):
            return api.docstring
        if model:
            return model.docstring if api.accessor or not names.is_public(model) else None
        if api.scope and is_class(api.scope.owner) and api.type != "attribute":
            for ancestor in self._modules.ancestry(api.scope.owner)[1:]:
                overridden = self._modules.resolve(ancestor.members.get(last_part(api.name)))
                if isinstance(overridden, Api) and overridden.docstring:
                    return None if ancestor in names.exported and overridden in names.exported else overridden.docstring
        return None


def _is_async(api: Api) -> bool | None:
    """Whether a call must be awaited or iterated asynchronously, or None for what has no `def`."""
    if not api.definitions:
        return None
    definition = api.definitions[0]
    return definition.is_async and "asynccontextmanager" not in map(bare_name, definition.decorators)


def _gaps(api: Api, kind: str | None, text: PlacedText | None, *, is_unread: bool) -> Iterator[Gap]:
    """The parts of an API that only importing would give."""
    if text is not None and (not text.whole or _PLACEHOLDER.search(text)):
        yield Gap.TEXT
    elif api.native and not text and not (api.assignment and _CONSTANT.match(api.assignment.type or "Final")):
        yield Gap.TEXT if is_unread else Gap.BINARY
    has_binary_names = api.binaries if isinstance(api, Module) else api.type is None and kind == "class"
    if UNLISTED in api.members or has_binary_names:
        yield Gap.MEMBERS


def _type(api: Api, name: str, *, is_member: bool) -> str | None:
    if api.accessor:
        return "property"
    if isinstance(api.value, Instance) and "__name__" in api.value.members:
        return "function"
    if api.type == "attribute" and api.native and (api.docstring or "").lstrip().startswith(f"{last_part(name)}("):
        return "function"  # A stub may give a function's type as a variable's.
    return api.type or _native_type(api, name, is_member=is_member)


def _native_type(api: Api, name: str, *, is_member: bool) -> str | None:
    """The type of a binary's object. With no stub, only its name, its members and its docstring tell."""
    last = last_part(name)
    if api.members or (last[0].isupper() and not last.isupper()):
        return "class"
    if is_member:
        return "method" if re.match(r"\s*[\w.]+\(", api.docstring or "") else None
    return "function" if api.docstring else None


def _class_docstring(api: Api, ancestors: list[Api], names: Names, modules: Modules) -> PlacedText | None:
    """A class's docstring with its constructor's. With neither, it takes that of the binary class that it wraps."""
    constructor = modules.resolve(api.members.get("__init__"))
    extra = constructor.docstring if isinstance(constructor, Api) else None
    if api.docstring and extra:
        both = with_constructor(api.docstring, extra) or ""
        return placed_text(both, api.docstring.path, api.docstring.line, whole=api.docstring.whole and extra.whole)
    hidden = ancestors[0] if ancestors and ancestors[0] not in names.exported and ancestors[0].native else None
    return api.docstring or extra or (hidden.docstring if hidden else api.docstring)


def with_constructor(docstring: str | None, constructor: str | None) -> str | None:
    """A class's docstring, followed by that of its `__init__`."""
    if not constructor or "help(type(self))" in constructor or constructor.strip() in (docstring or ""):
        return docstring
    return f"{_without_margin(docstring)}\n\n{_without_margin(constructor)}" if docstring else constructor


def _without_margin(docstring: str) -> str:
    first, _, rest = docstring.partition("\n")
    return f"{first.lstrip()}\n{dedent(rest)}"


def _with_formulas_placed(text: Text, lines_of: Callable[[str], list[str]]) -> Text:
    """The text with each formula at its line in the file, from which escapes, joins and fields have moved it."""
    if not text.formulas:
        return text
    lines = lines_of(text.path)

    def placed(formula: Formula) -> Formula:
        clue = max(re.split(r"[\\{}\x00-\x1f]", formula.latex.strip().partition("\n")[0]), key=len).strip()
        nearest_first = (formula.line + side * distance for distance in range(200) for side in (1, -1))
        found = (number for number in nearest_first if text.line <= number <= len(lines) and clue in lines[number - 1])
        return replace(formula, line=next(found, text.line))

    return replace(text, formulas=tuple(map(placed, text.formulas)))
