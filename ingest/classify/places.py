"""What a page's folders, file name and place in the site's navigation say about it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache

from kb.ingest.classify.taxonomy import Part, Tag, Taxonomy
from kb.ingest.classify.terms import Phrases, normalized
from kb.yamlfile import shipped

_PART_OF_NAME = 2.5  # The weight of a place that is only part of a name, as "design" is of "design-tokens".
_NUMBERING = re.compile(r"(?<= )(?:v\d+|cn|en|zh) ")


class Where(Enum):
    SOURCE = "it is in the source"
    FOLDER = "it is in the folder"
    NAVIGATION = "the navigation has it under"
    FILE = "its file is named"


@dataclass(frozen=True, slots=True)
class Place:
    where: Where
    name: str

    @property
    def reason(self) -> str:
        return f'{self.where.value} "{self.name}"'


@dataclass(frozen=True, slots=True)
class _Meaning:
    named: tuple[str, ...]  # The tags that a name stands for.
    suggested: dict[str, float]


class Places:
    """Finds which tags a page's places name or suggest. Places are given outermost first."""

    def __init__(self, tags: Sequence[Tag], taxonomy: Taxonomy) -> None:
        fillers = sorted((_plain(word).strip() for word in taxonomy.fillers), key=len, reverse=True)
        self._fillers = re.compile("|".join(rf"\b{re.escape(w)}\b" if w.isascii() else re.escape(w) for w in fillers))
        self._untagged = {_plain(name) for name in taxonomy.untagged} - {" "}
        self._no_places = shipped("sites")["code_folders"]
        self._named: dict[str, list[str]] = defaultdict(list)
        self._weights: dict[str, list[tuple[str, float]]] = defaultdict(list)
        self._topics = {tag.slug: Places(tag.topics, taxonomy) for tag in tags if tag.topics}
        for tag in tags:
            for name in dict.fromkeys((*tag.names, *tag.places)):
                self._named[_plain(name)].append(tag.slug)
                self._weights[name].append((tag.slug, _PART_OF_NAME))
            for cue in tag.cues:
                for word in cue.words if cue.part is Part.PLACE else ():
                    self._weights[word].append((tag.slug, cue.weight))
        self._named.pop(" ", None)  # A name with no letter in it.
        self._phrases = Phrases(self._weights)
        self._meanings: dict[str, _Meaning] = {}

    def of_topics(self, slug: str) -> "Places":
        return self._topics[slug]

    def named(self, name: str) -> tuple[str, ...]:
        return self._meaning(name).named

    def deciding(self, places: Sequence[Place]) -> dict[str, Place]:
        """The tags that the places stand for, outermost first."""
        found: dict[str, Place] = {}
        for place in places:
            # In design/concepts/, "concepts" is a topic of the design docs and not the basic concepts.
            if not any(slug in self._topics and self._topics[slug].named(place.name) for slug in found):
                for slug in self.named(place.name):
                    found.setdefault(slug, place)
        return found

    def suggesting(self, places: Sequence[Place]) -> dict[str, tuple[float, Place]]:
        """The weightiest hint for each tag. A folder and its title in the navigation mostly say the same thing."""
        found: dict[str, tuple[float, Place]] = {}
        for place in places:
            for slug, weight in self._meaning(place.name).suggested.items():
                if slug not in found or abs(weight) > abs(found[slug][0]):
                    found[slug] = (weight, place)
        return found

    def is_untagged(self, name: str) -> bool:
        return _plain(name) in self._untagged

    def _meaning(self, name: str) -> _Meaning:
        if name not in self._meanings:
            plain = " " if name.lower() in self._no_places else _plain(name)
            bare = re.sub(" +", " ", self._fillers.sub("", plain))
            weights = (pair for phrase in self._phrases.find(plain) for pair in self._weights[phrase])
            named = self._named.get(plain) or self._named.get(bare) or ()
            suggested = dict(sorted(weights, key=lambda pair: abs(pair[1])))
            self._meanings[name] = _Meaning(tuple(dict.fromkeys(named)), suggested)
        return self._meanings[name]


@lru_cache(maxsize=8192)
def _plain(name: str) -> str:
    """The name, normalized, without ordering numbers or a language's mark. GettingStarted is two words."""
    return _NUMBERING.sub("", normalized(re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z]{2})", " ", name)))
