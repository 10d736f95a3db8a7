"""Phrases that many rules' messages share."""

import difflib
from collections.abc import Iterable

from rapidfuzz import fuzz, process

_LONGEST_QUOTE = 70
_MOST_COMPARED = 10


def quoted(text: str) -> str:
    text = " ".join(text.split())
    return f'"{text}"' if len(text) <= _LONGEST_QUOTE else f'"{text[: _LONGEST_QUOTE - 1]}…"'


class Spellings:
    """Known names, for telling which of them a wrong name is a typo of."""

    def __init__(self, known: Iterable[str]) -> None:
        self._known = {name.lower(): name for name in known}
        self._names = list(self._known)

    def nearest(self, name: str) -> str | None:
        # difflib alone would take minutes over a table of thousands of names.
        close = process.extract(name.lower(), self._names, scorer=fuzz.ratio, score_cutoff=75, limit=_MOST_COMPARED)
        candidates = [near for near, _, _ in close]
        return next((self._known[near] for near in difflib.get_close_matches(name.lower(), candidates, 1, 0.75)), None)

    def advice(self, name: str, otherwise: str) -> str:
        near = self.nearest(name)
        return f'Did you mean "{near}"?' if near else otherwise


def advice(name: str, known: Iterable[str], otherwise: str) -> str:
    return Spellings(known).advice(name, otherwise)
