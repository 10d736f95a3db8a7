"""An entry's terms, and how much each weighs in it.

A term's level is BM25's factor for frequency and length, weighted and summed over the entry's fields. It depends on
that entry alone, so an edit changes no other entry's postings, and a query only multiplies levels by rarity.
"""

from __future__ import annotations

import re
import zlib
from collections import Counter, defaultdict
from typing import TYPE_CHECKING, NamedTuple

from kb.index.analysis import FIRST_CJK, analyse, heading_hint, hints

if TYPE_CHECKING:
    from kb.model.records import Entry

LEVELS = 64  # A level is from 1 to 63.
_OPENING_CHARS = 300
_B = 0.6  # BM25's: how far a long field counts against a term.
_SEPARATOR = "\t"
# A name before a bracket. One that is called on an expression keeps its first dot.
_CALL = r"(?<![A-Za-z0-9_.])(\.?[A-Za-z_][A-Za-z0-9_.]*+)\("


class Field(NamedTuple):
    weight: float  # The most that it adds to a level.
    saturation: float  # BM25's k1. Where it is low, more of a query's terms beats one term more often.
    usual_length: int  # In terms of one script. It stands for BM25's average, which differs little between projects.


TITLE = Field(10, 1.2, 10)
LEAD = Field(10, 1.2, 11)
OPENING = Field(14, 0.6, 38)
BODY = Field(29, 0.4, 165)
HINTS = Field(63, 0.6, 38)  # A hint is in no other field, and a query scales it down.


class Texts(NamedTuple):
    """What is indexed of an entry, small enough to send to a worker."""

    title: str
    lead: str
    opening: str
    sections: list[tuple[str, str]]  # Each heading and text.
    rest: str  # Of the body, which holds all of an entry, and so alone decides what matches.
    names: str  # Other names and parameters are found, but each counts once: a function may have twenty aliases.
    is_page: bool
    chars: int  # Of its longest text.


class Terms(NamedTuple):
    packed: bytes  # For `unpacked` and `section_terms`.
    levels: list[tuple[int, str]]  # Rising, each with its terms.
    words: list[str]
    chars: int
    calls: str
    has_cjk: bool


def texts_of(entry: Entry) -> Texts:
    title = entry.name or entry.title
    sections = [(section.title, section.plain) for text in entry.texts for section in text.sections]
    firsts = (next((section.plain for section in text.sections if section.plain), "") for text in entry.texts)
    openings = [re.sub(r"(?m)^    .*", "", first)[:_OPENING_CHARS] for first in firsts]  # Less its code.
    leads = list(dict.fromkeys(text.summary for text in entry.texts))
    rest = [*dict.fromkeys([title, entry.title])]
    rest += [lead for lead in leads if not any(lead[:20] in plain for _, plain in sections[:3])]
    names = [*entry.aliases, *(param.name for signature in entry.signatures for param in signature.params)]
    names += [entry.mapping.target_api] if entry.mapping and entry.mapping.target_api else []
    chars = max((sum(len(section.plain) for section in text.sections) for text in entry.texts), default=0)
    lead, opening = "\n".join(leads), "\n".join(openings)
    return Texts(title, lead, opening, sections, "\n".join(rest), " ".join(names), entry.kind == "page", chars)


def terms_of(texts: Texts) -> Terms:
    title, lead, opening, rest, names = map(analyse, (texts.title, texts.lead, texts.opening, texts.rest, texts.names))
    sections = [(analyse(heading), analyse(plain)) for heading, plain in texts.sections]
    words = {*rest.words, *names.words}
    body = rest.ordered + rest.wholes
    lines = []
    for heading, plain in sections:
        terms = [heading.ordered + heading.wholes, plain.ordered + plain.wholes]
        lines.append(f" {' '.join(terms[0])} {_SEPARATOR} {' '.join(terms[1])} ")
        body += terms[0] + terms[1]
        words.update(heading.words, plain.words)
    others = sorted({*names.ordered, *names.wholes}.difference(body))
    headings = [title, *(heading for heading, _ in sections)] if texts.is_page else []
    whole = sorted({hint for heading in headings for hint in heading_hint(heading.ordered)})
    fields = [(found.ordered, found.wholes) for found in (title, lead, opening)]
    head = [*(_SEPARATOR.join(map(" ".join, field)) for field in fields), " ".join(whole), " ".join(sorted(words))]
    lines = [*head, f" {' '.join(rest.ordered + rest.wholes + others)} ", *lines]
    body += others
    calls = " ".join(sorted({call for _, plain in texts.sections if "(" in plain for call in re.findall(_CALL, plain)}))
    packed = zlib.compress("\n".join(lines).encode(), 4)
    has_cjk = max(body, default="") >= FIRST_CJK
    return Terms(packed, _levels(body, fields, whole), list(words), texts.chars, calls, has_cjk)


def unpacked(packed: bytes) -> tuple[list[tuple[int, str]], list[str]]:
    """The levels and the words again, to take them out of the index."""
    *fields, whole, words, body = zlib.decompress(packed).decode().split("\n", 5)
    parted = [(ordered.split(), wholes.split()) for ordered, wholes in (line.split(_SEPARATOR) for line in fields)]
    return _levels(body.split(), parted, whole.split()), words.split()


def body_terms(packed: bytes) -> bytes:
    """An entry's terms in order, between spaces: a line for what is in no section, then one for each section."""
    return zlib.decompress(packed).split(b"\n", 5)[5]


def section_terms(packed: bytes) -> list[tuple[bytes, bytes]]:
    """The terms of each section's heading, and those of its text."""
    parted = (line.partition(_SEPARATOR.encode()) for line in body_terms(packed).split(b"\n")[1:])
    return [(heading, text) for heading, _, text in parted]


def _levels(body: list[str], fields: list[tuple[list[str], list[str]]], headings: list[str]) -> list[tuple[int, str]]:
    """The terms at each level. `fields` are the ordered and the whole terms of the title, lead and opening."""
    (title, _), _, (opening, _) = fields
    hinted = hints(opening) + [hint for hint in hints(title) if hint[-1] < FIRST_CJK] + headings
    weights = _weights(BODY, body)
    for field, (ordered, wholes) in zip((TITLE, LEAD, OPENING), fields, strict=True):
        for term, weight in _weights(field, ordered + wholes).items():
            if term in weights:  # The opening may end in half a word.
                weights[term] += weight
    by_level = defaultdict(list)
    for term, weight in (weights | _weights(HINTS, hinted)).items():
        by_level[int(weight + 0.5) or 1].append(term)
    return [(level, " ".join(by_level[level])) for level in sorted(by_level)]


def _weights(field: Field, terms: list[str]) -> dict[str, float]:
    """Each term's weight. A script has its own length, so English text takes nothing from Chinese beside it."""
    counts = Counter(terms)
    cjk = [term for term in counts if term[-1] >= FIRST_CJK]
    in_cjk = list(map(counts.pop, cjk))
    weights: dict[str, float] = {}
    for own, numbers in ((list(counts), list(counts.values())), (cjk, in_cjk)):
        damping = field.saturation * (1 - _B + _B * sum(numbers) / field.usual_length)
        by_count = {count: field.weight * count / (count + damping) for count in set(numbers)}
        weights.update(zip(own, map(by_count.__getitem__, numbers), strict=True))
    return weights
