"""The APIs of a knowledge base, with what bears on their place in the outline."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from kb.base import KnowledgeBase
from kb.cues import any_of, cues
from kb.model.results.details import Detail
from kb.model.results.overviews import CategoryNode
from kb.names.dotted import library_of, owner_of

Place = tuple[str, ...]  # A category's path.
# Modules are categories themselves, and an operator with no API is nothing that a reference would list.
NEVER_LISTED = ("module", "operator", "envvar")


@dataclass(frozen=True, slots=True, eq=False)
class Api:
    id: str
    name: str
    names: tuple[str, ...]  # With its aliases.
    type: str | None
    summary: str
    file: str | None  # None for __init__.py, which gathers names of every kind.
    places: tuple[Place, ...]  # Those that authors gave it.
    points_to: str | None  # What its summary says that it is another name for, as written there.
    mapped: tuple[str, ...]  # What mappings pair it with.

    @property
    def library(self) -> str:
        return library_of(self.name)

    @property
    def owners(self) -> set[str]:
        return set(map(owner_of, self.names))


def every_node(nodes: Iterable[CategoryNode]) -> Iterator[CategoryNode]:
    for node in nodes:
        yield node
        yield from every_node(node.children)


def load_apis(base: KnowledgeBase) -> list[Api]:
    outline = {tuple(node.path) for node in every_node(base.tree().categories) if node.branch == "outline"}
    entries = [e for e in base.entries(kind="api").entries if e.type not in NEVER_LISTED]
    classes = {entry.title for entry in entries if entry.type == "class"}
    listed = {owner_of(entry.title) for entry in entries if outline.intersection(map(tuple, entry.categories))}
    # Where no member of a class is listed, its members are published with it, and none is forgotten.
    unlisted = classes - listed
    return [_api(base.show(e.id, lang="en"), outline) for e in entries if owner_of(e.title) not in unlisted]


def listed_names(apis: Sequence[Api]) -> dict[tuple[Place, str], str]:
    """The name that each API goes by in each of its categories: the one in the module of most of the others."""
    owners: dict[Place, Counter[str]] = defaultdict(Counter)
    for api in apis:
        for place in api.places:
            owners[place].update(api.owners)
            owners[place][owner_of(api.name)] += 1
    return {
        (place, api.id): max(api.names, key=lambda name: owners[place][owner_of(name)])
        for api in apis
        for place in api.places
    }


@cache
def _alias_pattern() -> re.Pattern[str]:
    """The pattern of a summary that names the API which this one is another name for."""
    before, after = (any_of(cues()["alias"][key]) for key in ("before_name", "after_name"))
    name = r"([A-Za-z_][\w.]*\w)"
    return re.compile(rf"{before}\W+{name}|{name}\W*{after}", re.IGNORECASE | re.ASCII)


def _api(entry: Detail, outline: set[Place]) -> Api:
    names = (entry.title, *(alias for alias in entry.aliases if "._" not in alias))
    pointer = _alias_pattern().match(entry.summary)
    sides = (side for mapping in entry.mappings for side in (mapping.source_api, mapping.target_api))
    return Api(
        id=entry.id,
        name=entry.title,
        names=names,
        type=entry.type,
        summary=entry.summary,
        file=None if "__init__." in entry.path else f"{entry.source}:{entry.path}",
        places=tuple(place for place in map(tuple, entry.categories) if place in outline),
        points_to=pointer and (pointer[1] or pointer[2]),
        mapped=tuple(dict.fromkeys(side for side in sides if side and side not in names)),
    )
