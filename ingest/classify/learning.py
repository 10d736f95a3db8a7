"""What the pages whose tags are known teach about the others."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import repeat
from operator import mul

from ingest.classify.similarity import Vector

Scores = dict[str, float]

_WEIGHT = 25
_DOUBT = 2  # As many unseen pages stand beside a tag's known ones, so that one label teaches less than ten do.


class Vocabularies:
    """The terms of each tag's known pages, measured against the project's other pages in the same language."""

    def __init__(self, vectors: Sequence[Vector], languages: Sequence[str], known: Mapping[int, Sequence[str]]) -> None:
        self._vectors, self._languages = vectors, languages
        members: dict[str, list[int]] = defaultdict(list)
        for page, slugs in known.items():
            for slug in slugs:
                members[slug].append(page)
        means = {
            language: _sum((v for v, own in zip(vectors, languages, strict=True) if own == language), 1 / count)
            for language, count in Counter(languages).items()
            if members
        }
        self._centres: dict[str, Vector] = {}
        for slug, pages in members.items():
            share = _WEIGHT / (len(pages) + _DOUBT)
            centre = _sum((vectors[page] for page in pages), share)
            for language, count in Counter(languages[page] for page in pages).items():
                for term, weight in means[language].items():
                    centre[term] = centre.get(term, 0) - weight * count * share
            self._centres[slug] = centre
        self._usual = {
            (language, slug): _dot(mean, centre)
            for language, mean in means.items()
            for slug, centre in self._centres.items()
        }

    def scores(self, page: int) -> Scores:
        vector, language = self._vectors[page], self._languages[page]
        return {slug: _dot(vector, centre) - self._usual[language, slug] for slug, centre in self._centres.items()}


def corrections(guesses: Sequence[Scores], truths: Sequence[Sequence[str]]) -> Scores:
    """How far the cues undercount each tag among the pages that a person labelled."""
    expected = _sum(map(probabilities, guesses), 1)
    actual = Counter(slug for slugs in truths for slug in slugs)
    return {slug: math.log((actual[slug] + _DOUBT) / (count + _DOUBT)) for slug, count in expected.items()}


def probabilities(scores: Scores, temperature: float = 1) -> Scores:
    top = max(scores.values())
    odds = {slug: math.exp((score - top) / temperature) for slug, score in scores.items()}
    total = sum(odds.values())
    return {slug: value / total for slug, value in odds.items()}


def _sum(vectors: Iterable[Vector], scale: float) -> Vector:
    total: Vector = defaultdict(float)
    for vector in vectors:
        for term, weight in vector.items():
            total[term] += weight
    return {term: weight * scale for term, weight in total.items()}


def _dot(vector: Vector, other: Vector) -> float:
    return float(sum(map(mul, vector.values(), map(other.get, vector, repeat(0.0)))))
