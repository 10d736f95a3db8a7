"""The keys by which the search index names entries, and its way of writing lists of numbers.

An entry's number is its place in the order of names, so one new entry would change every term's postings. A key
follows from the ids of a few neighbours alone. It owes nothing to an earlier export, and so tells nothing of one.
"""

import zlib
from collections.abc import Iterable, Sequence
from functools import cache
from operator import sub

from kb.export.selection import Selection

_RUN_ENTRIES = 8  # On average. Neighbours share most terms, so their postings are shorter if their keys are adjacent.
_KEYS_AN_ENTRY = 4  # At least, so that a run seldom pushes another aside.
_LAST_DIGITS = [chr(code) for code in range(ord("#"), ord("\\"))]
_OTHER_DIGITS = [chr(code) for code in range(ord("]"), ord("~") + 1)]


def keys_of(selection: Selection) -> tuple[dict[str, int], str]:
    """The keys by id; and for the browser, the first key and the length of each run of neighbours, in their order.

    A run gets adjacent keys, from the hash of its first id. A page has many terms, so it is a run to itself.
    """
    pages = set(selection.having("kind", "page"))
    runs: list[list[str]] = []
    for number, entry_id in enumerate(selection.ids):
        if not runs or number in pages or number - 1 in pages or not _hash(entry_id) % _RUN_ENTRIES:
            runs.append([])
        runs[-1].append(entry_id)
    room = _KEYS_AN_ENTRY << len(selection.ids).bit_length()
    keys: dict[str, int] = {}
    free = 0
    for run in sorted(runs, key=lambda run: _hash(run[0])):
        start = max(free, _hash(run[0]) * room >> 32)
        keys.update((entry_id, key) for key, entry_id in enumerate(run, start))
        free = start + len(run)
    return keys, as_text((keys[run[0]] for run in runs), map(len, runs))


def _hash(entry_id: str) -> int:
    return zlib.crc32(entry_id.encode())


def gaps(numbers: Sequence[int]) -> list[int]:
    return list(map(sub, numbers, [0, *numbers]))


def as_text(*lists: Iterable[int]) -> str:
    """Lists of numbers, between spaces. A number's last digit is of another alphabet, so it needs no comma."""
    return " ".join(["".join(map(_digits, numbers)) for numbers in lists]).rstrip()


@cache
def _digits(number: int) -> str:
    number, digit = divmod(number, len(_LAST_DIGITS))
    digits = _LAST_DIGITS[digit]
    while number:
        number, digit = divmod(number, len(_OTHER_DIGITS))
        digits = _OTHER_DIGITS[digit] + digits
    return digits
