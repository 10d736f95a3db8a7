"""The index's terms and words, for the entries that are exported."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import sub

from kb.export.selection import Selection
from kb.index.fields import LEVELS
from kb.store import index


def postings(
    selection: Selection, numbers: Mapping[int, int], places: Mapping[int, Mapping[str, int]]
) -> Iterator[tuple[str, list[list[int]]]]:
    """For each term: the gaps between its entries' numbers, its levels in them, and where long entries have it.

    `numbers` has the export's number for each of the store's.
    """
    inside: dict[str, list[int]] = defaultdict(list)
    for number in sorted(places):
        for term, bits in places[number].items():
            inside[term] += (number, bits)
    for term, rows in index.every_posting(selection.db):
        if levels := {numbers[row // LEVELS]: row % LEVELS for row in rows if row // LEVELS in numbers}:
            having = sorted(levels)
            row = [gaps(having), [levels[number] for number in having]]
            yield term, [*row, inside[term]] if term in inside else row


def gaps(numbers: Sequence[int]) -> list[int]:
    return list(map(sub, numbers, [0, *numbers]))


def by_length(words: Iterable[str]) -> Iterable[tuple[str, list[str]]]:
    """A word with typos is about as long as the right one."""
    found = defaultdict(list)
    for word in words:
        found[f"{len(word):03}"].append(word)
    return found.items()
