"""Which API each operator belongs to. A registry gives a bare name, and the API may lie deeper than the prefix."""

from collections.abc import Sequence

from kb.model.record import replace
from kb.model.records import Draft
from kb.names.dotted import depth, last_part, owner_of, prefixes
from kb.names.languages import PYTHON
from kb.names.resolver import Resolver
from kb.names.table import MemoryTable, Name

_Sourced = tuple[str, Draft]


def placed_operators(defined: Sequence[_Sourced], described: Sequence[_Sourced]) -> list[_Sourced]:
    """`described`, with each operator under the name of its API. One that has no API keeps its own name."""
    operators = [pair for pair in described if pair[1].type == "operator"]
    others = [pair for pair in described if pair[1].type != "operator"]
    drafts = [draft for _, draft in (*defined, *others) if draft.language in (PYTHON, None)] if operators else []
    names = (Name(name, "", draft.title, draft.type) for draft in drafts for name in (draft.title, *draft.aliases))
    apis = Resolver(MemoryTable(names))
    has_code = {source for source, _ in defined}
    # A package may carry a registry that nobody asked for. With no prefix, its `add` would stand before `demo.add`.
    unprefixed = {source for source, draft in operators if not depth(draft.title)}
    return others + [
        (source, placed)
        for source, draft in operators
        if source not in has_code & unprefixed
        for placed in _placed(draft, apis)
    ]


def _placed(operator: Draft, apis: Resolver) -> list[Draft]:
    prefix = owner_of(operator.title)
    namesakes = [row for row in apis.apis_ending_in(last_part(operator.title)) if prefix in ("", *prefixes(row.name))]
    found = {row.own_name for row in namesakes if row.name == operator.title and row.type != "module"}
    if not found:
        # demo.nn.functional.relu is the operator relu's, and demo.sparse.nn.functional.relu is not.
        below = {row.own_name for row in namesakes if row.type in ("function", None)}
        nearest = min(map(depth, below), default=0)
        found = {name for name in below if depth(name) == nearest}
    # An operator's shorter name would hide a method or a module that people do use.
    return [_renamed(operator, name) for name in sorted(found)] if namesakes else [operator]


def _renamed(operator: Draft, name: str) -> Draft:
    signatures = tuple(signature.renamed(operator.title, name) for signature in operator.signatures)
    text = replace(operator.text, name=name) if operator.text else None
    return replace(operator, name=name, title=name, signatures=signatures, text=text)
