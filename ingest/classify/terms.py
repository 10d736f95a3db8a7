"""Text as the terms that classification compares: stems of words, and pairs of Chinese characters."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from operator import add

from kb.text.language import CJK

_TOKEN = re.compile(rf"[{CJK}]+|[^\W\d_{CJK}][^\W_{CJK}]*\+*")
_CJK_RUN = re.compile(rf"[{CJK}]{{2,}}")
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ies|ied|ed|es|(?<![su])s|e|y)$")


@lru_cache(maxsize=65536)
def _stem(word: str) -> str:
    # Cruder than search's stemmer on purpose: "contribution" and "contributor" are different cues.
    return _ENDING.sub("", word)


def normalized(text: str) -> str:
    """The text as stems between single spaces, with a space at each end too."""
    return f" {' '.join([_stem(token) if token.isascii() else token for token in _TOKEN.findall(text.lower())])} "


def terms_of(normal: str) -> list[str]:
    if normal.isascii():
        return normal.split()
    runs = _CJK_RUN.findall(normal)
    return [*_CJK_RUN.sub("", normal).split(), *(pair for run in runs for pair in map(add, run, run[1:]))]


class Phrases:
    """Finds whole words and phrases in normalized text, at a cost that hardly grows with their number."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._by_term: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for phrase in dict.fromkeys(phrases):
            normal = normalized(phrase)
            if terms := terms_of(normal):
                # Chinese has no spaces, so a phrase may start or end inside a run of it.
                needle = re.sub(rf"^ (?=[{CJK}])|(?<=[{CJK}]) $", "", normal)
                self._by_term[max(terms, key=len)].append((phrase, needle))

    def find(self, normal: str, terms: Iterable[str] | None = None) -> dict[str, int]:
        """How often each phrase occurs."""
        present = sorted(self._by_term.keys() & (terms_of(normal) if terms is None else terms))
        counts = ((phrase, normal.count(needle)) for term in present for phrase, needle in self._by_term[term])
        return {phrase: count for phrase, count in counts if count}
