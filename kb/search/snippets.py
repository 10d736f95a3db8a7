"""The part of an entry that shows why it matched."""

import re
import sqlite3
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from kb.index.analysis import PART, RUN, analyse, has_sign, is_cjk_run
from kb.index.fields import PLACES, section_terms
from kb.index.letters import simplified
from kb.model.results.summaries import Summary
from kb.store import index

_CHARS = 160
_BEFORE = 30  # Of context, ahead of the first match.
_MOST_MATCHES = 200
_TELLING_TERMS = 6  # The rarest ones of a query, which choose an entry's section.
_MANY_SECTIONS = 12
_IN_TEXT = 12  # The level of a word that is once in a section of the usual length.
_IN_WORD = re.compile("[0-9A-Za-z]")
_FULL_WIDTH = re.compile("[０-９Ａ-Ｚａ-ｚ＿]")
_NAME = re.compile(r"[^.@$#+-]+")
_BLOCK_END = re.compile(r"\n(?: *\n|(?= *(?:[-*]|[0-9]+\.) ))")
_NO_PROSE = re.compile(r"[-*] |[0-9]+\. | ")
_SENTENCE_ENDS = (".", "!", "?", "。", "！", "？")


class Snippet(NamedTuple):
    text: str
    highlights: list[list[int]]
    section: str | None = None
    anchor: str | None = None
    lang: str | None = None
    url: str | None = None


def in_lines(plain: str) -> str:
    """A line for each stretch of sentences, and for each label, list item or piece of code. A snippet stays in one."""
    parts, was_prose = [], False
    for block in _BLOCK_END.split(re.sub("──+", "", plain)):
        if text := " ".join(block.split()):
            is_prose = text.endswith(_SENTENCE_ENDS) and not _NO_PROSE.match(block)
            parts += [" " if is_prose and was_prose else "\n", text]
            was_prose = is_prose
    return "".join(parts[1:])


class Snippets:
    def __init__(self, terms: Sequence[str], reading: str | None = None) -> None:
        self._reading = reading  # Of sections that match equally well, one in this language is shown.
        self._terms = {found for found in terms if not found.endswith("*")}
        self._prefixes = tuple(found[:-1] for found in terms if found.endswith("*"))
        self._initials = {found[0] for found in terms}
        # What a text must have for a term to be in it. A stem can end in a letter that its word lacks: copi, copy.
        needles = {re.sub(r"(?<=[a-z]{2})[ie]$|\*$", "", found) for found in terms if "." not in found[1:]}
        self._finder = re.compile("|".join(map(re.escape, sorted(needles, key=len, reverse=True))) or "(?!)")

    def of_summary(self, summary: str) -> Snippet:
        return Snippet(summary, self._highlights(summary))

    def best(
        self, db: sqlite3.Connection, entry: Summary, number: int, terms: dict[str, index.Postings], langs: list[str]
    ) -> Snippet:
        """A snippet of the section with most of `terms`, which are those that the entry has, the rarest first."""
        texts = index.text_sizes(db, entry.id)
        places = [(text_id, position, own) for text_id, own, count in texts for position in range(count)]
        telling = list(terms)[:_TELLING_TERMS]
        scores = []
        # A long page's postings are quicker to read than its terms.
        if _MANY_SECTIONS <= len(places) < PLACES and len(texts) == 1:
            keys = range(number * PLACES + 1, number * PLACES + 1 + len(places))
            scores = _scores_by_levels([[*map(terms[found].sections.get, keys)] for found in telling])
        if not any(scores):
            stored = zip(places, section_terms(index.packed_terms(db, number)), strict=True)
            pairs = sorted(stored, key=lambda pair: pair[0][2] != self._reading)
            sections = {place: own for place, own in pairs if not langs or place[2] in langs}
            places, scores = list(sections), _section_scores(list(sections.values()), telling)
        if not any(scores):
            return self.of_summary(entry.summary)
        place = index.place(db, *places[scores.index(max(scores))][:2])
        text = self._window(in_lines(place.plain) or place.title)
        title, anchor = (None, None) if place.is_top else (place.title or None, place.anchor)
        url = f"{place.url.partition('#')[0]}#{anchor}" if place.url and anchor else place.url
        return Snippet(text, self._highlights(text), title, anchor, place.lang, url)

    def _window(self, lines: str) -> str:
        """The text around the place with most of the terms. Prose reads better, so an example needs two more."""
        places = self._places(lines)
        best, most, ahead = 0, -1, 0
        seen: dict[str, int] = {}
        possible = len({needle for _, needle in places})
        for place, needle in places:
            end = lines.find("\n", place, place + _CHARS - _BEFORE)
            while ahead < len(places) and places[ahead][0] < (place + _CHARS - _BEFORE if end < 0 else end):
                seen[places[ahead][1]] = seen.get(places[ahead][1], 0) + 1
                ahead += 1
            if len(seen) > most:
                count = len(seen) - lines.startswith(">>>", lines.rfind("\n", 0, place) + 1)
                best, most = (place, count) if count > most else (best, most)
            if most == possible:
                break
            seen[needle] -= 1
            if not seen[needle]:
                del seen[needle]
        start = lines.rfind("\n", 0, best) + 1
        return _cut(lines[start:].partition("\n")[0], best - start)

    def _places(self, text: str) -> list[tuple[int, str]]:
        """Where the terms are. A plain search is ten times as quick as analysis, and nearly always enough."""
        lower = text.lower() if text.isascii() else _narrowed(text).replace("İ", "i").lower()
        places = [(match.start(), match[0]) for match in islice(self._finder.finditer(lower), _MOST_MATCHES)]
        return places or [(start, lower[start:end]) for start, end in islice(self._spans(lower), _MOST_MATCHES)]

    def _highlights(self, text: str) -> list[list[int]]:
        merged: list[list[int]] = []
        for start, end in self._spans(_narrowed(text)):
            if merged and start <= merged[-1][1] + (text[start - 1] in "._-"):
                merged[-1][1] = max(end, merged[-1][1])
            else:
                merged.append([start, end])
        return merged

    def _spans(self, text: str) -> Iterator[tuple[int, int]]:
        for run in RUN.finditer(text):
            offset = run.start()
            if is_cjk_run(run[0]):
                characters = simplified(run[0])
                for at, character in enumerate(characters):
                    if character not in self._initials:
                        continue
                    if characters[at : at + 2] in self._terms:
                        yield offset + at, min(offset + at + 2, run.end())
                    elif character in self._prefixes:
                        yield offset + at, offset + at + 1
            elif found := self._among(_terms_of(run[0])[0]):
                spans = [] if any(map(has_sign, found)) else list(self._in_word(run[0], offset))
                yield from spans or [run.span()]

    def _in_word(self, word: str, offset: int) -> Iterator[tuple[int, int]]:
        for name in _NAME.finditer(word):
            start = offset + name.start()
            if self._among(_terms_of(name[0])[1]):
                yield start, offset + name.end()
            else:
                parts = (part for part in PART.finditer(name[0]) if self._among(_terms_of(part[0])[1]))
                yield from ((start + part.start(), start + part.end()) for part in parts)

    def _among(self, terms: list[str]) -> list[str]:
        if not self._prefixes and self._terms.isdisjoint(terms):
            return []
        return [found for found in terms if found in self._terms or found.startswith(self._prefixes)]


def _section_scores(sections: list[tuple[bytes, bytes]], terms: list[str]) -> list[float]:
    """Each section's score. A term counts for more in a heading, and where few sections have it."""
    scores = [0.0] * len(sections)
    for found in terms:
        sought = (f" {found[:-1]}" if found.endswith("*") else f" {found} ").encode()
        having = [at for at, (heading, text) in enumerate(sections) if sought in text or sought in heading]
        for at in having:
            heading, text = sections[at]
            scores[at] += 1 + 1 / len(having) + (sought in heading and not text.isspace()) / 4
    return [round(score, 6) for score in scores]


def _scores_by_levels(terms: list[list[int | None]]) -> list[float]:
    """The same from each term's level in each section, where a heading raises the level."""
    scores = [0.0] * len(terms[0])
    for levels in terms:
        having = [(at, level) for at, level in enumerate(levels) if level]
        for at, level in having:
            scores[at] += (1 + 1 / len(having)) * min(level, _IN_TEXT) + level / 8
    return scores


@lru_cache(maxsize=1 << 13)
def _terms_of(word: str) -> tuple[list[str], list[str]]:
    """All of a word's terms, and those that stand for the whole of it."""
    parts, wholes, _ = analyse(word)
    return parts + wholes, (wholes + parts if len(parts) == 1 else wholes)


def _cut(text: str, place: int) -> str:
    start = max(0, min(place - _BEFORE, len(text) - _CHARS)) if place > 2 * _BEFORE else 0
    end = start + _CHARS
    if start and (space := text.find(" ", start, start + _BEFORE // 2)) >= 0:
        start = space + 1
    while start and _IN_WORD.match(text, start - 1) and start < end - _CHARS + _BEFORE // 2:
        start += 1  # Chinese has no space to start at, but it has English words.
    if end < len(text) and (space := text.rfind(" ", end - _BEFORE // 2, end)) >= 0:
        end = space
    return ("…" if start else "") + text[start:end] + ("…" if end < len(text) else "")


def _narrowed(text: str) -> str:
    """The text with full-width letters as ordinary ones. Unlike NFKC, this keeps every offset."""
    return text if text.isascii() else _FULL_WIDTH.sub(lambda match: chr(ord(match[0]) - 0xFEE0), text)
