"""An entry's plain text, from which the browser cuts snippets."""

from collections.abc import Iterator
from typing import NamedTuple

from kb.index.analysis import analyse
from kb.index.fields import section_terms
from kb.model.results.details import EntryText
from kb.search.snippets import in_lines

_PART_CHARS = 8000
_MOST_PARTS = 30  # JavaScript's bitwise operators have 31 bits for a positive number.


class Passage(NamedTuple):
    title: str
    text: str
    anchor: str | None
    lang: str
    url: str | None
    is_top: bool


def of(texts: list[EntryText]) -> list[Passage]:
    return [
        Passage(section.title, in_lines(section.plain), section.anchor, text.lang, text.url, not position)
        for text in texts
        for position, section in enumerate(text.sections)
    ]


def parts(passages: list[Passage]) -> list[list[Passage]]:
    """An entry's passages, in several parts if it is long, so that a hit does not download all of it."""
    total = sum(len(passage.text) for passage in passages)
    if total <= 2 * _PART_CHARS:
        return [passages]
    size = max(_PART_CHARS, 2 * total // (_MOST_PARTS - 1))
    found: list[list[Passage]] = [[]]
    filled = 0
    for piece in (piece for passage in passages for piece in _pieces(passage, size)):
        if filled + len(piece.text) > size and len(found) < _MOST_PARTS:
            found.append([])
            filled = 0
        found[-1].append(piece)
        filled += len(piece.text)
    return found


def _pieces(passage: Passage, size: int) -> Iterator[Passage]:
    text, start = passage.text, 0
    while len(text) - start > size:
        end = text.rfind(" ", start + size // 2, start + size) + 1 or start + size
        yield passage._replace(text=text[start:end].strip())
        start = end
    yield passage._replace(text=text[start:])


def places(passages: list[Passage], entry_parts: list[list[Passage]], packed_terms: bytes) -> dict[str, int]:
    """For each term, a bit for each part that has it. The store has the terms of each passage that was not cut."""
    stored = dict(zip(passages, section_terms(packed_terms), strict=True))
    bits: dict[str, int] = {}
    for number, part in enumerate(entry_parts):
        ordered, wholes, _ = analyse("\n".join(f"{one.title}\n{one.text}" for one in part if one not in stored))
        known = b" ".join(terms for one in part for terms in stored.get(one, ())).decode().split()
        for term in {*ordered, *wholes, *known}:
            bits[term] = bits.get(term, 0) | 1 << number
    return bits
