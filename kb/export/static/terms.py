"""The index: what each term adds to the score of each entry that has it, as FTS5 would compute it."""

import math
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from kb.export.selection import Selection
from kb.search.index import TABLES, indexed
from kb.search.ranking import OCCURRENCES, WEIGHTS, emphasis

SCORE_UNITS = 100  # Scores are whole hundredths, which take half the bytes of decimals.
_EXACT_SCORES = 24
_K1, _B, _LEAST_IDF = 1.2, 0.75, 1e-6  # FTS5's.


def postings(
    selection: Selection, places: Mapping[int, Mapping[str, int]]
) -> Iterator[tuple[str, list[Sequence[float]]]]:
    """For each term: the gaps between its entries' numbers, their scores, and where long entries have it."""
    for term, scores in _scores(selection).items():
        numbers = sorted(scores)
        row: list[Sequence[float]] = [gaps(numbers), _rounded([scores[number] * SCORE_UNITS for number in numbers])]
        long = [number for number in numbers if number in places and term in places[number]]
        inside = [value for number in long for value in (number, places[number][term])]
        yield term, [*row, inside] if inside else row


def _rounded(scores: list[float]) -> list[float]:
    """A term's best scores decide a query's first page. The rest are most of the bytes, and can be coarser."""
    least = sorted(scores)[-_EXACT_SCORES:][0]
    return [
        10 * round(score / 10) if score < least else round(score) if score >= 10 else float(f"{score:.2g}")
        for score in scores
    ]


def gaps(numbers: Sequence[int]) -> list[int]:
    return [later - earlier for earlier, later in pairwise([0, *numbers])]


def _scores(selection: Selection) -> dict[str, dict[int, float]]:
    """Rarity is that in the whole store, so a filtered export ranks as a filtered search does."""
    tables = [_Table(field) for field, _ in TABLES]
    chosen = []
    for entry_id, boost, lists in indexed(selection.db):
        counts = [table.count(terms) for table, terms in zip(tables, lists, strict=True)]
        if entry_id in selection.numbers:
            chosen.append((selection.numbers[entry_id], boost, counts))

    worths = [table.worths() for table in tables]
    scores: dict[str, dict[int, float]] = defaultdict(dict)
    for number, boost, counts in chosen:
        # The body goes first because it alone decides what matches. The opening may end in half a word.
        for table, worth, counted in sorted(
            zip(tables, worths, counts, strict=True), key=lambda row: not row[0].is_body
        ):
            damping = table.damping(counted.total())
            for term, count in counted.items():
                found = scores[term]
                if table.is_body or number in found or "+" in term:
                    found[number] = found.get(number, 0) + boost * worth[term] * count / (count + damping)
    return {term: found for term, found in scores.items() if found}


class _Table:
    """What BM25 needs to know of one FTS5 table."""

    def __init__(self, field: str) -> None:
        self.is_body = field == "body"
        self._field = field
        self._rows = self._length = 0
        self._having: Counter[str] = Counter()

    def count(self, terms: list[str]) -> Counter[str]:
        counted = Counter(map(sys.intern, terms))  # Every entry's counts are kept, and most terms repeat.
        self._rows += bool(terms)
        self._length += len(terms)
        self._having.update(counted.keys())
        return counted

    def worths(self) -> dict[str, float]:
        weight = WEIGHTS[self._field] * (_K1 + 1)
        odds = {term: (self._rows - having + 0.5) / (having + 0.5) for term, having in self._having.items()}
        return {term: weight * emphasis(term) * max(math.log(value), _LEAST_IDF) for term, value in odds.items()}

    def damping(self, length: int) -> float:
        return _K1 * (1 - _B + _B * length * self._rows / (self._length or 1)) / OCCURRENCES[self._field]
