"""Scores a page against the cues of a taxonomy."""

import math
from collections import defaultdict
from collections.abc import Sequence

from ingest.classify.features import Features
from ingest.classify.shapes import SHAPES
from ingest.classify.taxonomy import Cue, Part, Tag

_HAS = {
    Part.TITLE: "its title or file name has",
    Part.HEADINGS: "its headings have",
    Part.OPENING: "its opening has",
    Part.TEXT: "its text has",
}
_USUAL_SIZE = 4000


class Cues:
    """For tags among which a page has to choose: those of a taxonomy, or the topics of one tag."""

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

    def reasons(self, features: Features, slug: str) -> list[str]:
        """What speaks for a tag, the weightiest first."""
        shown = [(self.cues[number], strength) for number, strength in self.strengths(features).items()]
        words: dict[Part, list[str]] = defaultdict(list)
        for (owner, cue), _ in sorted(shown, key=lambda pair: -pair[0][1].weight * pair[1]):
            if owner == slug and cue.weight > 0:
                found = features.found[cue.part]
                words[cue.part] += sorted((word for word in cue.words if word in found), key=lambda word: -found[word])
        return [
            f"it {SHAPES[found[0]]}" if part is Part.SHAPE else f"{_HAS[part]} {_quoted(found)}"
            for part, found in words.items()
        ]


def _quoted(words: Sequence[str]) -> str:
    return ", ".join(f'"{word}"' for word in list(dict.fromkeys(words))[:3])
