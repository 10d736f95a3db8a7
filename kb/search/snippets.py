"""The part of an entry that shows why it matched."""

import re
import sqlite3
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kb.search.analysis import PART, RUN, is_cjk_run, term

_CHARS = 160
_BEFORE = 30  # Of context, ahead of the first match.
_MOST_MATCHES = 200
_IN_WORD = re.compile("[0-9A-Za-z]")
_FULL_WIDTH = re.compile("[０-９Ａ-Ｚａ-ｚ＿]")


class Snippet(NamedTuple):
    text: str
    highlights: list[list[int]]
    section: str | None = None
    anchor: str | None = None
    lang: str | None = None
    url: str | None = None


class Snippets:
    def __init__(self, terms: Sequence[str]) -> None:
        self._terms = {found for found in terms if not found.endswith("*")}
        self._initials = {found[0] for found in self._terms}  # Which spares most words their stemming.
        self._prefixes = tuple(found[:-1] for found in terms if found.endswith("*"))
        # What the text must have for a term to be in it. A stem can end in a letter that its word lacks: copi, copy.
        self._needles = [re.sub(r"(?<=[a-z]{2})[ie](?=\.|$)|\*$", "", found) for found in terms]
        simple = sorted({needle for needle in self._needles if "." not in needle}, key=len, reverse=True)
        self._finder = re.compile("|".join(map(re.escape, simple)) or "(?!)")

    def of_summary(self, summary: str) -> Snippet:
        return Snippet(summary, self._highlights(summary))

    def best(self, db: sqlite3.Connection, entry_id: str, summary: str, lang: str | None) -> Snippet:
        """From the section with most of the terms, where a rare term counts for more."""
        rows = db.execute(
            """select s.title, plain, anchor, lang, url, s.position from texts t join sections s on text_id = t.id
            where entry_id = ?1 and coalesce(?2, lang) = lang order by t.position, s.position""",
            (entry_id, lang),
        ).fetchall()
        found = [self._present(f"{title}\n{plain}") for title, plain, *_ in rows]
        worth = {needle: 1 + 1 / (sum(needle in present for present in found) or 1) for needle in self._needles}
        scores = [
            sum(worth[needle] for needle in present) + len(self._present(row[0])) / 4 * bool(row[1]) if present else 0
            for row, present in zip(rows, found, strict=True)
        ]
        if not any(scores):
            return self.of_summary(summary)
        title, plain, anchor, text_lang, url, position = rows[scores.index(max(scores))]
        text = self._window(" ".join(re.sub("─{2,}", "", plain or title).split()))
        if not position:  # The top of the text, whose heading is the entry's title.
            title = anchor = None
        if url and anchor:
            url = f"{url.partition('#')[0]}#{anchor}"
        return Snippet(text, self._highlights(text), title or None, anchor, text_lang, url)

    def _present(self, text: str) -> list[str]:
        folded = _folded(text).replace("_", "")
        return [needle for needle in self._needles if needle in folded]

    def _window(self, text: str) -> str:
        matches = zip(self._finder.finditer(_folded(text)), range(_MOST_MATCHES), strict=False)
        places = [(match.start(), match[0]) for match, _ in matches]
        start, most = 0, 0
        for index, (place, _) in enumerate(places):
            count = len({needle for later, needle in places[index : index + 30] if later < place + _CHARS - _BEFORE})
            if count > most:
                start, most = place, count
        start = max(0, min(start - _BEFORE, len(text) - _CHARS)) if start > 2 * _BEFORE else 0
        end = start + _CHARS
        if start and (space := text.find(" ", start, start + _BEFORE // 2)) >= 0:
            start = space + 1
        while start and _IN_WORD.match(text, start - 1) and start < end - _CHARS + _BEFORE // 2:
            start += 1  # Chinese has no space to start at, but it has English words.
        if end < len(text) and (space := text.rfind(" ", end - _BEFORE // 2, end)) >= 0:
            end = space
        return "…" * bool(start) + text[start:end] + "…" * (end < len(text))

    def _highlights(self, text: str) -> list[list[int]]:
        merged: list[list[int]] = []
        for start, end in self._spans(_narrowed(text)):
            if merged and start <= merged[-1][1] + (text[start - 1] in "._"):
                merged[-1][1] = max(end, merged[-1][1])
            else:
                merged.append([start, end])
        return merged

    def _spans(self, text: str) -> Iterator[tuple[int, int]]:
        for run in RUN.finditer(text):
            if is_cjk_run(run[0]):
                for index in range(*run.span()):
                    if text[index : index + 2] in self._terms:
                        yield index, min(index + 2, len(text))
                    elif text[index] in self._prefixes:
                        yield index, index + 1
                continue
            for name in re.finditer(r"[^.]+", run[0]):
                offset = run.start() + name.start()
                if self._matches(name[0].replace("_", "")):
                    yield offset, offset + len(name[0])
                else:
                    parts = (part for part in PART.finditer(name[0]) if self._matches(part[0]))
                    yield from ((offset + part.start(), offset + part.end()) for part in parts)

    def _matches(self, word: str) -> bool:
        word = word.lower()
        return word.startswith(self._prefixes) or (word[:1] in self._initials and term(word) in self._terms)


def _narrowed(text: str) -> str:
    """Unlike NFKC, this keeps every offset."""
    return text if text.isascii() else _FULL_WIDTH.sub(lambda match: chr(ord(match[0]) - 0xFEE0), text)


def _folded(text: str) -> str:
    return _narrowed(text).replace("İ", "i").lower()
