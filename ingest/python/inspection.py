"""Joins what importing a package shows to what its source says. The imported text wins; the source gives the place."""

import re

from kb.code.signatures import parse_signature
from kb.ingest.python.docstrings.reader import Docstring
from kb.ingest.python.drafts import Pending, with_constructor, with_facts
from kb.ingest.python.layout import Location
from kb.ingest.python.probe_process import Found, import_package
from kb.ingest.python.signatures import is_catch_all
from kb.model.apis import Gap
from kb.model.record import replace
from kb.model.records import Draft, Kind, Origin, Problem, Signature
from kb.model.results.details import Deprecation
from kb.names.dotted import depth, last_part, owner_of, prefixes
from kb.names.languages import PYTHON

_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+(?=>)")  # It would make each build differ from the last.
_STARTS_A_PROGRAM = re.compile(
    rb"^(?:while |(?:[\w.]+\.)?(?:main|run|setup|mainloop|exit|cli|app|start|serve\w*|parse_args)\()", re.MULTILINE
)

_Key = tuple[str, bool]  # A name, and whether it is a module's. A function may have its module's name.


def inspected(
    package: str, python: str, pending: list[Pending], locations: dict[str, Location]
) -> tuple[list[Pending], list[Problem]]:
    drafts = [item.draft for item in pending]
    holders = {owner_of(draft.name or "") for draft in drafts if not draft.internal}
    modules = [
        name
        for draft in drafts
        if draft.type == "module" and not draft.internal and (name := draft.name or "") in locations
        if (name in holders or locations[name].is_package) and not _is_program(locations[name])
    ]
    written = [one.docstring.text for one in pending if one.docstring]
    found, problems = import_package(package, python, modules, [draft.name or "" for draft in drafts], written)
    by_name = {(name, item.type == "module"): item for item in found for name in item.names}
    taken: dict[_Key, Draft] = {}
    result = []
    for one in pending:
        is_module = one.draft.type == "module"
        items = [by_name.get((name or "", is_module)) for name in (one.draft.name, *one.draft.aliases)]
        if item := next(filter(None, items), None):
            # The source may have taken two objects for one.
            same = (a for a, other in zip(one.draft.aliases, items[1:], strict=True) if _is_like(other or item, item))
            one = _completed(replace(one, draft=replace(one.draft, aliases=tuple(same))), item)
        elif found:  # Importing had no more to give, unless it did not reach this.
            one = replace(one, draft=with_facts(one.draft, gaps=(Gap.TEXT,) if _lacks_text(one.draft) else ()))
        result.append(one)
        taken.update(((name or "", is_module), one.draft) for name in (one.draft.name, *one.draft.aliases))
    places = {id(one.draft): index for index, one in enumerate(result)}
    paths = [at.file.path for at in locations.values() if at.file]
    for item in found:
        keys = [(name, item.type == "module") for name in item.names]
        fresh = tuple(name for name, _ in keys if (name, item.type == "module") not in taken)
        if known := next((taken[key] for key in keys if key in taken), None):
            one = result[places[id(known)]]
            result[places[id(known)]] = replace(one, draft=replace(one.draft, aliases=one.draft.aliases + fresh))
        elif fresh:
            result.append(_completed(Pending(_new_draft(item, package, taken, paths), None), item))
    return result, problems


def _is_program(location: Location) -> bool:
    return bool(location.code and _STARTS_A_PROGRAM.search(location.code.data))


def _is_like(one: Found, other: Found) -> bool:
    return one is other or not one.docstring or one.docstring == other.docstring


def _new_draft(item: Found, package: str, taken: dict[_Key, Draft], paths: list[str]) -> Draft:
    name, *aliases = sorted(item.names, key=lambda name: (depth(name), last_part(name) != item.own_name, name))
    owners = (taken.get((prefix, is_module)) for prefix in prefixes(name) for is_module in (False, True))
    owner = next(filter(None, owners), None)
    file = (item.file or "").replace("\\", "/")
    own = max((path for path in paths if file.endswith(f"/{path}")), key=len, default=None) if file else None
    fallback = (owner.path, owner.line) if owner else (package, 1)
    path, line = (own, item.line) if own else fallback
    bases = tuple(base.removeprefix("builtins.") for base in item.bases)
    return Draft(
        Kind.API,
        name,
        name,
        path,
        line,
        aliases=tuple(aliases),
        native=item.native,
        bases=bases,
        internal=bool(owner and owner.internal),
        language=PYTHON,
    )


def _completed(one: Pending, item: Found) -> Pending:
    draft, docstring = one.draft, one.docstring
    is_vague = draft.type is None or (draft.type == "attribute" and item.type in ("function", "class", "method"))
    if is_vague:
        signatures = draft.signatures if item.type == "attribute" else ()
        draft = replace(draft, type=item.type, native=item.native or draft.native, signatures=signatures)
    text = with_constructor(item.docstring, item.constructor)
    # Importing does not see a variable's own docstring.
    keeps_comment = item.type == "attribute" and docstring and not _lacks_text(draft)
    if text and not keeps_comment and (not docstring or docstring.text.split() != text.split()):
        place = docstring or draft
        called = None if draft.native or not docstring else docstring.names
        is_module = item.type == "module"
        docstring = Docstring(
            _ADDRESS.sub("", text),
            place.path,
            place.line,
            () if is_module else called,
            draft.name if is_module else None,
        )
    deprecated = draft.deprecated or (None if item.deprecation is None else Deprecation(item.deprecation))
    draft = with_facts(draft, gaps=(), members_read=draft.type in ("module", "class", "property"))
    return Pending(replace(draft, signatures=_signatures(draft, item), deprecated=deprecated), docstring)


def _lacks_text(draft: Draft) -> bool:
    return draft.facts is not None and Gap.TEXT in draft.facts.gaps


def _signatures(draft: Draft, item: Found) -> tuple[Signature, ...]:
    """The source's signatures, which read better, led by the imported one if a decorator added parameters."""
    if not item.signature or (item.type == "attribute" and draft.signatures):
        return draft.signatures
    text = f"{draft.name}{_ADDRESS.sub('', item.signature)}"
    found = Signature(text, Origin.CODE) if item.type == "attribute" else parse_signature(text, Origin.CODE)
    known = [signature for signature in draft.signatures if not is_catch_all(signature)]
    written = {param.name for signature in known for param in signature.params}
    is_news = not known or any(param.name not in written for param in found.params if param.name[0] != "*")
    return (found, *known[1:]) if is_news and not is_catch_all(found) else draft.signatures
