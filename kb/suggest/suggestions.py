"""A category for each API that the outline forgot.

An API may go wherever others of its module or class are. Its relatives vote among those categories. A relative from
elsewhere votes for the category that matches its own: the one where its neighbours' counterparts are."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from kb.base import KnowledgeBase
from kb.names.dotted import last_part, owner_of, split_first
from kb.suggest.apis import Api, Place, listed_names
from kb.suggest.similarity import Similarity, name_words

_NEIGHBOURS = 5
_STRONG = 1.5  # An alias, a mapping, or a name that differs by a digit. A neighbour's vote is its cosine, squared.
_NAMESAKE = 0.7
_PRIOR = 0.08  # Shared out among the module's categories by their size, so that weak votes give a low confidence.
_WORTH_SAYING = 0.5  # Where the only reason is a category's size.


@dataclass(frozen=True)
class Suggestion:
    id: str
    name: str
    category: list[str]
    new: bool  # The outline has no such category. It is modelled on another library's.
    by: str  # alias, mapping, name, sibling or module
    reason: str
    confidence: float


@dataclass(frozen=True)
class Suggestions:
    suggestions: list[Suggestion]
    unplaced: list[str]  # Those with no relative in the outline.


@dataclass(frozen=True, slots=True)
class _Vote:
    place: Place
    weight: float
    by: str
    reason: str


def suggest(apis: Sequence[Api]) -> Suggestions:
    outline = _Outline(apis)
    found = {api: outline.suggestion(api) for api in apis if not api.places and _is_listable(api)}
    return Suggestions(
        sorted(filter(None, found.values()), key=lambda item: (item.category, item.name.casefold())),
        [api.name for api, item in found.items() if not item],
    )


def suggest_within(base: KnowledgeBase, category: list[str], apis: Sequence[Api]) -> Suggestions:
    """The suggestions for APIs that would go into the category, or that lie in it now, as under a module."""
    found = suggest(apis)
    if not category:
        return found
    inside = {entry.id: entry.name for entry in base.entries(kind="api", category=category).entries}
    names = set(inside.values())
    return Suggestions(
        [item for item in found.suggestions if item.id in inside or item.category[: len(category)] == category],
        [name for name in found.unplaced if name in names],
    )


def _is_listable(api: Api) -> bool:
    """Whether a reference would list the API. It leaves out special methods, and constants with no description."""
    return not last_part(api.name).startswith("__") and bool(api.summary or api.type != "attribute")


def _letters(name: str) -> str:
    return last_part(name).replace("_", "").casefold()


def _stem(name: str) -> str:
    """The part of a name that Conv1d and Conv3d share, or add and add_."""
    return re.sub(r"\d+", "#", _letters(name))


class _Outline:
    def __init__(self, apis: Sequence[Api]) -> None:
        self._by_name = {name: api for api in apis if api.places for name in api.names}
        self._members: dict[Place, list[Api]] = defaultdict(list)
        self._owned: dict[str, dict[Api, list[Place]]] = defaultdict(lambda: defaultdict(list))
        self._by_stem: dict[str, list[Api]] = defaultdict(list)
        self._likeness: dict[str, Similarity] = {}
        self._unlisted = Counter(owner for api in apis if not api.places for owner in api.owners)
        names = listed_names(apis)
        for api in apis:
            for place in api.places:
                self._members[place].append(api)
                self._owned[owner_of(names[place, api.id])][api].append(place)
            if api.places:
                self._by_stem[_stem(api.name)].append(api)

    def suggestion(self, api: Api) -> Suggestion | None:
        name = next((name for name in api.names if owner_of(name) in self._owned), None)
        if not name:
            return self._modelled(api)
        votes = list(self._votes(api, owner_of(name)))
        totals: dict[Place, float] = defaultdict(float)
        for vote in votes:
            totals[vote.place] += vote.weight
        place = max(sorted(totals), key=totals.__getitem__)
        best = max((vote for vote in votes if vote.place == place), key=lambda vote: vote.weight)
        # The less of a module is listed, the likelier that the right category is yet to be written.
        doubt = _PRIOR * self._unlisted[owner_of(name)] / len(self._owned[owner_of(name)])
        confidence = round(totals[place] / (sum(totals.values()) + doubt), 2)
        if confidence < _WORTH_SAYING and best.by == "module":
            return None
        return Suggestion(api.id, name, list(place), False, best.by, best.reason, confidence)

    def _votes(self, api: Api, owner: str) -> Iterator[_Vote]:
        siblings = self._owned[owner]
        sizes = Counter(place for places in siblings.values() for place in places)
        for place, size in sizes.items():
            part = f"{size} of the {len(siblings)}" if size < len(siblings) else "all"
            yield _Vote(place, _PRIOR * size / sizes.total(), "module", f"beside {part} listed APIs of {owner}")
        for other, weight, by, reason in self._relatives(api, owner):
            if len(sizes) == 1 and other not in siblings:  # It could not change the answer, and would be a poor reason.
                continue
            if other in siblings:
                yield from (_Vote(place, weight / len(siblings[other]), by, reason) for place in siblings[other])
            else:
                for theirs in other.places:
                    for place, share in self._matching(theirs, owner).items():
                        yield _Vote(place, weight * share / len(other.places), by, f"{reason}, in {theirs[-1]}")

    def _relatives(self, api: Api, owner: str) -> Iterator[tuple[Api, float, str, str]]:
        siblings = self._owned[owner]
        meant = (f"{scope}{api.points_to}" for scope in ("", f"{owner}.", f"{api.library}.") if api.points_to)
        if original := next(filter(None, map(self._by_name.get, meant)), None):
            yield original, _STRONG, "alias", f"an alias of {original.name}"
        for other in filter(None, map(self._by_name.get, api.mapped)):
            yield other, _STRONG, "mapping", f"maps to {other.name}"
        for other in self._by_stem.get(_stem(api.name), ()):
            if other in siblings:
                yield other, _STRONG, "sibling", f"a variant of {other.name}"
            elif _letters(other.name) == _letters(api.name):
                yield other, _STRONG if _is_parallel(api, other) else _NAMESAKE, "name", f"same name as {other.name}"
        if owner not in self._likeness:
            self._likeness[owner] = Similarity(list(siblings))
        for other, cosine in self._likeness[owner].nearest(api, _NEIGHBOURS):
            is_near = api.file and other.file == api.file and not set(name_words(api)) & set(name_words(other))
            yield other, cosine**2, "sibling", f"{'in the same file as' if is_near else 'similar to'} {other.name}"

    def _matching(self, theirs: Place, owner: str) -> dict[Place, float]:
        """The categories of `owner` that correspond to one elsewhere, each with its share."""
        siblings = self._owned[owner]
        counts: Counter[Place] = Counter()
        for member in self._members[theirs]:
            paired = {*self._by_stem[_stem(member.name)], *map(self._by_name.get, member.mapped)}
            counts.update(place for other in paired if other and other in siblings for place in siblings[other])
        own = {place for places in siblings.values() for place in places}
        counts.update({place: 5 for place in own if place[-1].casefold() == theirs[-1].casefold()})
        # One whose members are spread over many, as a list of all methods is, says nothing.
        return {place: n / (counts.total() + 1) for place, n in sorted(counts.items()) if n >= counts.total() / 2}

    def _modelled(self, api: Api) -> Suggestion | None:
        """The category that another library gives the API's counterpart, for a module that no outline covers."""
        found = [(other, "mapping", "maps to") for other in filter(None, map(self._by_name.get, api.mapped))]
        found += [(o, "name", "same name as") for o in self._by_stem.get(_stem(api.name), ()) if _is_parallel(api, o)]
        for other, by, words in found:
            if other.library != api.library:
                swap = re.compile(rf"\b{re.escape(other.library)}\b")
                place = (api.library, *(swap.sub(api.library, title) for title in other.places[0][1:]))
                return Suggestion(api.id, api.name, list(place), True, by, f"{words} {other.name}", 0.5)
        return None


def _is_parallel(api: Api, other: Api) -> bool:
    """Whether two libraries have the APIs under one name, as with one.nn.Conv2D and two.nn.Conv2d."""
    first, second = ({split_first(name)[2].casefold() for name in each.names} for each in (api, other))
    return api.library != other.library and bool(first & second)
