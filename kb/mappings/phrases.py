"""Finding a dialect's phrases in text that people typed, with any case, spacing or width of character."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence


def folded(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


def pattern(phrases: Sequence[str]) -> str:
    """A regular expression for any of the phrases, longest first. With none, it never matches."""
    return "(?:" + ("|".join(map(_pattern, sorted(phrases, key=len, reverse=True))) or "(?!)") + ")"


def _pattern(phrase: str) -> str:
    body = r"\s*".join(map(re.escape, unicodedata.normalize("NFKC", phrase).split()))
    # \b will not do: Chinese characters are word characters, and no space parts them from an English word.
    start = "(?<![A-Za-z_])" if phrase[0].isascii() and phrase[0].isalpha() else ""
    end = "(?![A-Za-z_])" if phrase[-1].isascii() and phrase[-1].isalpha() else ""
    return start + body + end


class Vocabulary:
    """Phrases, each under the key that it means."""

    def __init__(self, phrases: Mapping[str, Sequence[str]]) -> None:
        self.phrases = phrases
        self._keys = {folded(phrase): key for key, listed in phrases.items() for phrase in listed}
        self._any = re.compile(pattern([phrase for listed in phrases.values() for phrase in listed]), re.IGNORECASE)

    def key(self, text: str) -> str | None:
        """The key of the phrase that the whole text is."""
        return self._keys.get(folded(text).rstrip(":"))

    def first(self, key: str | None) -> str | None:
        """The current way to write a key."""
        return next(iter(self.phrases.get(key or "", ())), None)

    def find(self, text: str) -> Iterator[tuple[str, str]]:
        """Each phrase's key, with the text after it. A phrase inside a longer one is not found: "no rewrite"."""
        text = unicodedata.normalize("NFKC", text)
        for match in self._any.finditer(text):
            if key := self._keys.get(folded(match[0])):
                yield key, text[match.end() :]
