"""Which API each operator belongs to. A registry gives a bare name, and the API may lie deeper than the prefix."""

from collections.abc import Sequence

from kb.ingest.link.drafts import Head
from kb.model.record import replace
from kb.model.records import Draft
from kb.names.dotted import depth, last_part, owner_of, prefixes
from kb.names.languages import PYTHON
from kb.names.resolver import Resolver
from kb.names.table import MemoryTable, Name


def placed_operators(defined: Sequence[Head], described: Sequence[Head]) -> list[Head]:
    """`described`, with each operator under the name of its API. One that has no API keeps its own name."""
    operators = [head for head in described if head.type == "operator"]
    others = [head for head in described if head.type != "operator"]
    heads = [head for head in (*defined, *others) if head.language in (PYTHON, None)] if operators else []
    names = (Name(name, "", head.title, head.type) for head in heads for name in (head.title, *head.aliases))
    apis = Resolver(MemoryTable(names))
    # A package may carry a registry that nobody asked for. With no prefix, its `add` would stand before `demo.add`.
    unasked = {head.source for head in defined} & {head.source for head in operators if not depth(head.title)}
    return others + [placed for head in operators if head.source not in unasked for placed in _placed(head, apis)]


def _placed(operator: Head, apis: Resolver) -> list[Head]:
    prefix = owner_of(operator.title)
    namesakes = [row for row in apis.apis_ending_in(last_part(operator.title)) if prefix in ("", *prefixes(row.name))]
    found = {row.own_name for row in namesakes if row.name == operator.title and row.type != "module"}
    if not found:
        # demo.nn.functional.relu is the operator relu's, and demo.sparse.nn.functional.relu is not.
        below = {row.own_name for row in namesakes if row.type in ("function", None)}
        nearest = min(map(depth, below), default=0)
        found = {name for name in below if depth(name) == nearest}
    # An operator's shorter name would hide a method or a module that people do use.
    return [replace(operator, name=name, title=name) for name in sorted(found)] if namesakes else [operator]


def renamed(operator: Draft, name: str) -> Draft:
    signatures = tuple(signature.renamed(operator.title, name) for signature in operator.signatures)
    text = replace(operator.text, name=name) if operator.text else None
    return replace(operator, name=name, title=name, signatures=signatures, text=text)
