"""Public objects to drafts."""

import re
from dataclasses import dataclass, replace
from textwrap import dedent

from ingest.python.docstrings.reader import Described, Docstring
from ingest.python.modules import Modules
from ingest.python.names import Names
from ingest.python.signatures import says_nothing, signatures_of
from ingest.python.values import Api, Instance, Module, Written, written
from kb.model.records import Draft, Formula, Kind, Text
from kb.names.dotted import last_part


@dataclass(frozen=True, slots=True)
class Pending:
    """A draft whose docstring has yet to be read."""

    draft: Draft
    docstring: Docstring | None


def pending_drafts(names: Names, modules: Modules) -> list[Pending]:
    found = [_pending(api, names, modules) for api in names.exported]
    found.sort(key=lambda pending: (pending.draft.name, pending.draft.type or ""))
    # A name that was defined twice stands for one object only. A module's may also be a function's.
    taken = {(pending.draft.name, pending.draft.type == "module") for pending in found}
    for index, pending in enumerate(found):
        wanted = [(alias, pending.draft.type == "module") for alias in pending.draft.aliases]
        if not taken.isdisjoint(wanted):
            free = tuple(key[0] for key in wanted if key not in taken)
            found[index] = replace(pending, draft=replace(pending.draft, aliases=free))
        taken.update(wanted)
    return found


def translation(name: str, text: Written) -> Pending:
    draft = Draft(Kind.API, name, name, text.path, text.line, secondary=True)
    return Pending(draft, Docstring(str(text), text.path, text.line))


def finished(draft: Draft, described: Described, modules: Modules) -> Draft:
    signatures = draft.signatures + described.signatures
    if draft.native and described.signatures and all(map(says_nothing, draft.signatures)):
        signatures = described.signatures
    text = described.text and _with_formulas_placed(described.text, modules)
    return replace(draft, text=text, signatures=signatures)


def _pending(api: Api, names: Names, modules: Modules) -> Pending:
    best, *others = sorted(names.exported[api])
    name = best.dotted
    aliases = dict.fromkeys([*(other.dotted for other in others), *names.others.get(api, ()), api.name])
    kind = api.type or _native_type(api, name, is_member=best.is_member)
    text = api.docstring
    ancestors = modules.ancestry(api)[1:]
    if kind == "class":
        text = _class_docstring(api, ancestors, names, modules)
    path, line = (api.path, api.line) if api.path else (text.path, text.line) if text else (best.path, best.line)
    # What comes from inside a package that was not read is unknown. Only a lone private module is taken for a binary.
    is_unread = modules.is_foreign(api.name) and api.name.count(".") > 1
    if isinstance(api.value, Instance):  # As in help(), its class speaks for it.
        ancestors = modules.ancestry(api.value.of)
    bases = {base: names.best(base).removeprefix("builtins.") for base in ancestors if base.name}
    outside = [known for base, known in bases.items() if modules.is_foreign(base.name) and known != "object"]
    properties = [("extends", base) for base in outside if kind == "class"]
    if kind == "module" and "__getattr__" in api.members:
        properties.append(("defines", "__getattr__"))
    draft = Draft(
        kind=Kind.API,
        name=name,
        title=name,
        path=path,
        line=line,
        aliases=tuple(alias for alias in aliases if alias and alias != name),
        signatures=tuple(signatures_of(api, name, modules, is_member=best.is_member)),
        type="method" if kind == "function" and best.is_member else kind,
        native=api.native and not is_unread,
        bases=tuple(bases.values()),
        properties=tuple(properties),
    )
    if not text:
        return Pending(draft, None)
    if isinstance(api, Module):
        return Pending(draft, Docstring(str(text), text.path, text.line, (), module=api.name))
    called = tuple(sorted({last_part(n) for n in (name, *draft.aliases)}))
    return Pending(draft, Docstring(str(text), text.path, text.line, None if api.native else called))


def _native_type(api: Api, name: str, *, is_member: bool) -> str | None:
    """With no stub, only its name, its members and its docstring tell what a binary's object is."""
    last = last_part(name)
    if api.members or (last[0].isupper() and not last.isupper()):
        return "class"
    if is_member:
        return "method" if re.match(r"\s*[\w.]+\(", api.docstring or "") else None
    return "function" if api.docstring else None


def _class_docstring(api: Api, ancestors: list[Api], names: Names, modules: Modules) -> Written | None:
    """Its own, with its constructor's. A class with neither takes that of the binary class that it wraps."""
    constructor = modules.resolve(api.members.get("__init__"))
    extra = constructor.docstring if isinstance(constructor, Api) else None
    if api.docstring and extra and extra.strip() not in api.docstring and "help(type(self))" not in extra:
        return written(
            f"{_without_margin(api.docstring)}\n\n{_without_margin(extra)}", api.docstring.path, api.docstring.line
        )
    hidden = ancestors[0] if ancestors and ancestors[0] not in names.exported and ancestors[0].native else None
    return api.docstring or extra or (hidden.docstring if hidden else None)


def _without_margin(docstring: str) -> str:
    first, _, rest = docstring.partition("\n")
    return f"{first.lstrip()}\n{dedent(rest)}"


def _with_formulas_placed(text: Text, modules: Modules) -> Text:
    """Escapes, joins and fields move a docstring's lines from where they are in its file, so look for each formula."""
    if not text.formulas:
        return text
    lines = modules.lines(text.path)

    def placed(formula: Formula) -> Formula:
        clue = max(re.split(r"[\\{}\x00-\x1f]", formula.latex.strip().partition("\n")[0]), key=len).strip()
        nearest_first = (formula.line + side * distance for distance in range(200) for side in (1, -1))
        found = (number for number in nearest_first if text.line <= number <= len(lines) and clue in lines[number - 1])
        return replace(formula, line=next(found, text.line))

    return replace(text, formulas=tuple(map(placed, text.formulas)))
