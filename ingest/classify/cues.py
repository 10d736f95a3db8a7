"""Scores a page against the cues of a taxonomy."""

import math
from collections import defaultdict
from collections.abc import Sequence

from kb.ingest.classify.features import Features
from kb.ingest.classify.taxonomy import SHAPES, Cue, Part, Tag

_HINT = 1.1
_USUAL_SIZE = 4000
# Lighter cues are common words, such as "would" and "is a". They add up to a score, but tell a person nothing.
_WORTH_SAYING = {Part.OPENING: 0.6, Part.TEXT: 0.4}
_OFTEN = 3


class Cues:
    """The cues of the tags among which a page has to choose: those of a taxonomy, or the topics of one tag."""

    def __init__(self, tags: Sequence[Tag]) -> None:
        self.slugs = [tag.slug for tag in tags]
        self.cues: list[tuple[str, Cue]] = [(tag.slug, cue) for tag in tags for cue in tag.cues]
        self._index: dict[Part, dict[str, list[int]]] = {part: {} for part in Part}
        for number, (_, cue) in enumerate(self.cues):
            for word in dict.fromkeys(cue.words):
                self._index[cue.part].setdefault(word, []).append(number)

    def strengths(self, features: Features) -> dict[int, float]:
        """How strongly the page shows each cue, by its place in `cues`. One word, once, is about 1."""
        totals: dict[int, float] = defaultdict(float)
        for part, found in features.found.items():
            index = self._index[part]
            # A long text has more of every word.
            scale = math.sqrt(_USUAL_SIZE / max(features.size, _USUAL_SIZE / 4)) if part is Part.TEXT else 1
            for word, count in found.items():
                for number in index.get(word, ()):
                    totals[number] += scale * (1 + math.log(count) if part is Part.TEXT else 1)
        return {number: math.log2(1 + total) for number, total in totals.items()}

    def scores(self, features: Features) -> dict[str, float]:
        scores = dict.fromkeys(self.slugs, 0.0)
        for number, strength in self.strengths(features).items():
            slug, cue = self.cues[number]
            scores[slug] += cue.weight * strength
        return scores

    def heaviest(self, features: Features, slug: str) -> float:
        """The weight of the heaviest of a tag's cues that the page shows, or 0 if each is only a hint."""
        shown = (self.cues[number] for number in self.strengths(features))
        return max((cue.weight for owner, cue in shown if owner == slug and cue.weight > _HINT), default=0)

    def reasons(self, features: Features, slug: str) -> list[str]:
        """What a person can see on the page that speaks for a tag, the weightiest first."""
        shown = [(self.cues[number], strength) for number, strength in self.strengths(features).items()]
        words: dict[Part, list[str]] = defaultdict(list)
        for (owner, cue), _ in sorted(shown, key=lambda pair: -pair[0][1].weight * pair[1]):
            if owner == slug and cue.weight > 0 and cue.weight >= _WORTH_SAYING.get(cue.part, 0):
                found, least = features.found[cue.part], _OFTEN if cue.part is Part.TEXT else 1
                words[cue.part] += sorted((w for w in cue.words if found.get(w, 0) >= least), key=lambda w: -found[w])
        return [_reason(part, found, features) for part, found in words.items() if found]


def _reason(part: Part, words: Sequence[str], features: Features) -> str:
    if part is Part.SHAPE:
        return f"it {SHAPES[words[0]]}"
    if part is Part.HEADINGS:
        headings = [f'"{features.headings[word]}"' for word in words]
        return f"it has the heading{'s' if len(set(headings)) > 1 else ''} {_first(headings)}"
    if part is Part.TEXT:
        return "it often says " + _first([f'"{word}" ({features.found[part][word]} times)' for word in words])
    where = "title or file name" if part is Part.TITLE else "opening"
    return f"its {where} has " + _first([f'"{word}"' for word in words])


def _first(items: Sequence[str]) -> str:
    return ", ".join(list(dict.fromkeys(items))[:3])
