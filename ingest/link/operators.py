"""Which API each operator belongs to. A registry gives a bare name, and the API may lie deeper than the prefix."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from kb.model.record import replace
from kb.model.records import Draft
from kb.names.dotted import last_part

_Sourced = tuple[str, Draft]


def placed_operators(defined: Sequence[_Sourced], described: Sequence[_Sourced]) -> list[_Sourced]:
    """`described`, with each operator under the name of its API. One that has no API keeps its own name."""
    operators = [pair for pair in described if pair[1].type == "operator"]
    others = [pair for pair in described if pair[1].type != "operator"]
    apis = _Apis([draft for _, draft in (*defined, *others)] if operators else [])
    has_code = {source for source, _ in defined}
    # A package may carry a registry that nobody asked for. With no prefix, its `add` would stand before `demo.add`.
    unprefixed = {source for source, draft in operators if "." not in draft.title}
    return others + [
        (source, placed)
        for source, draft in operators
        if source not in has_code & unprefixed
        for placed in apis.placed(draft)
    ]


class _Apis:
    def __init__(self, drafts: list[Draft]) -> None:
        self._by_last_part: dict[str, list[tuple[str, Draft]]] = defaultdict(list)
        for draft in drafts:
            for name in (draft.title, *draft.aliases):
                self._by_last_part[last_part(name)].append((name, draft))

    def placed(self, operator: Draft) -> Iterator[Draft]:
        prefix, _, last = operator.title.rpartition(".")
        under = f"{prefix}." if prefix else ""
        namesakes = [(name, api) for name, api in self._by_last_part[last] if api.type != "module"]
        found = {api.title for name, api in namesakes if name == operator.title}
        if not found:
            # demo.nn.functional.relu is the operator relu's, and demo.sparse.nn.functional.relu is not.
            below = {api.title for name, api in namesakes if name.startswith(under) and api.type in ("function", None)}
            depth = min((name.count(".") for name in below), default=0)
            found = {name for name in below if name.count(".") == depth}
        if found:
            yield from (_renamed(operator, name) for name in sorted(found))
        elif not any(name.startswith(under) for name, _ in self._by_last_part[last]):
            yield operator  # Else its shorter name would hide a method or a module that people do use.


def _renamed(operator: Draft, name: str) -> Draft:
    signatures = tuple(replace(s, text=name + s.text.removeprefix(operator.title)) for s in operator.signatures)
    text = replace(operator.text, name=name) if operator.text else None
    return replace(operator, name=name, title=name, signatures=signatures, text=text)
