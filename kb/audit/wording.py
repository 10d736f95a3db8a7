"""Phrases that many rules' messages share."""

import difflib
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

_LONGEST_QUOTE = 70
_MOST_COMPARED = 60


def quoted(text: str) -> str:
    text = " ".join(text.split())
    return f'"{text}"' if len(text) <= _LONGEST_QUOTE else f'"{text[: _LONGEST_QUOTE - 1]}…"'


class Spellings:
    """Known names, for telling which of them a wrong name is a typo of."""

    def __init__(self, known: Iterable[str]) -> None:
        self._known = {name.lower(): name for name in known}

    def nearest(self, name: str) -> str | None:
        candidates: Iterable[str] = self._known
        if len(self._known) > _MOST_COMPARED:
            # Comparing each with each would be quadratic, so only those that are one letter away count.
            candidates = {near for key in _less_one(name.lower()) for near in self._by_rest.get(key, ())[:3]}
        return next((self._known[near] for near in difflib.get_close_matches(name.lower(), candidates, 1, 0.75)), None)

    def advice(self, name: str, otherwise: str) -> str:
        near = self.nearest(name)
        return f'Did you mean "{near}"?' if near else otherwise

    @cached_property
    def _by_rest(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for name in self._known:
            for key in _less_one(name):
                found[key].append(name)
        return found


def _less_one(name: str) -> set[str]:
    return {name[:index] + name[index + 1 :] for index in range(len(name) + 1)}


def advice(name: str, known: Iterable[str], otherwise: str) -> str:
    return Spellings(known).advice(name, otherwise)
