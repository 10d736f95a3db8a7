"""An entry's terms, and how much each weighs in it.

A term's level is BM25's factor for frequency and length, weighted and summed over the entry's fields. It depends on
that entry alone, so an edit changes no other entry's postings, and a query only multiplies levels by rarity. Each
section of a page has levels too. A level is odd where the term is in the head: a title and summary, or the headings.
"""

from __future__ import annotations

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from kb.index import pages
from kb.index.analysis import FIRST_CJK, Analysis, analyse, heading_hint, hints, owner_hints
from kb.names.dotted import parts

if TYPE_CHECKING:
    from kb.model.records import Entry, Section, Text

LEVELS = 256
PLACES = 512  # In an entry. The first is the whole of it, and the others are its sections.
_OPENING_CHARS = 300
_B = 0.6  # BM25's: how far a long field counts against a term.
_SEPARATOR = "\t"
_HEAD_LINES = 7  # Of the packed terms, before the body.
_IN_SECTIONS = ("page", "thread")
# A name before a bracket. One that is called on an expression keeps its first dot.
_CALL = r"(?<![A-Za-z0-9_.])(\.?[A-Za-z_][A-Za-z0-9_.]*+)\("


class Field(NamedTuple):
    weight: float  # The most that it adds to a level.
    saturation: float  # BM25's k1. Where it is low, more of a query's terms beats one term more often.
    usual_length: int  # In terms of one script. It stands for BM25's average, which differs little between projects.


# Those of the title, the lead and the opening. An API's say far more of it than a page's do.
API_FIELDS = (Field(76, 1.2, 10), Field(11, 1.2, 11), Field(42, 0.6, 38))
PAGE_FIELDS = (Field(11, 1.2, 10), Field(11, 1.2, 11), Field(16, 0.6, 38))
BODY = Field(33, 0.4, 165)
HINTS = Field(72, 0.6, 38)  # A hint is in no other field, and a query scales it down.
SECTION_FIELDS = (Field(8, 1.2, 8), Field(16, 1.2, 5), Field(32, 1.2, 120))  # The headings above, its own, and all.

Level = tuple[int, str]  # A place times LEVELS plus a level, and the terms that have it.


class Texts(NamedTuple):
    """What is indexed of an entry, small enough to send to a worker."""

    title: str
    lead: str
    opening: str
    sections: list[tuple[str, str, str]]  # Each with the headings above it, its own, and its text.
    rest: str  # Of the body, which holds all of an entry, and so alone decides what matches.
    names: str  # Other names and parameters are found, but each counts once: a function may have twenty aliases.
    kind: str
    chars: int  # Of its longest text.
    is_aside: bool


class Terms(NamedTuple):
    packed: bytes  # For `unpacked` and `section_terms`.
    levels: list[Level]  # Rising.
    words: list[str]
    chars: int
    calls: str
    has_cjk: bool
    is_aside: bool


def headings_above(text: Text) -> Iterator[list[str]]:
    """For each section, the headings that it stands under, outermost first."""
    above: list[Section] = []
    for section in text.sections:
        above = [outer for outer in above if 0 < outer.level < section.level]
        yield [outer.title for outer in above]
        above.append(section)


def texts_of(entry: Entry) -> Texts:
    title, genre = entry.name or entry.title, pages.genre(entry)
    sections = [
        (" ".join([title, genre, *above]) if entry.kind in _IN_SECTIONS else "", section.title, section.plain)
        for text in entry.texts
        for section, above in zip(text.sections, headings_above(text), strict=True)
    ]
    firsts = (next((section.plain for section in text.sections if section.plain), "") for text in entry.texts)
    openings = [re.sub(r"(?m)^    .*", "", first)[:_OPENING_CHARS] for first in firsts]  # Less its code.
    leads = [*dict.fromkeys(text.summary for text in entry.texts), *pages.keywords(entry), genre]
    rest = [*dict.fromkeys([title, entry.title])]
    rest += [lead for lead in leads if lead and not any(lead[:20] in plain for *_, plain in sections[:3])]
    names = [*entry.aliases, *(param.name for signature in entry.signatures for param in signature.params)]
    names += [entry.mapping.target_api] if entry.mapping and entry.mapping.target_api else []
    names += [value for key, value in entry.properties if key == "index"]
    chars = max((sum(len(section.plain) for section in text.sections) for text in entry.texts), default=0)
    lead, opening, is_aside = "\n".join(leads), "\n".join(openings), bool(genre) or pages.is_index(entry, chars)
    return Texts(title, lead, opening, sections, "\n".join(rest), " ".join(names), str(entry.kind), chars, is_aside)


def terms_of(texts: Texts) -> Terms:
    title, lead, opening, rest, names = map(analyse, (texts.title, texts.lead, texts.opening, texts.rest, texts.names))
    words = {*rest.words, *names.words}
    headings, lines, aboves = [title], [], []
    for above, heading, plain in texts.sections:
        pieces = [analyse(piece) for piece in (heading, *(pages.parted(plain) if above else [plain]))]
        lines.append(f" {f' {_SEPARATOR} '.join(map(_joined, pieces))} ")
        words.update(*(piece.words for piece in pieces))
        headings.append(pieces[0])
        aboves += [f" {_joined(analyse(above))}"] if above else []
    known = {*_joined(rest).split(), *"".join(lines).split()}
    others = sorted({*names.ordered, *names.wholes} - known)
    whole = sorted({hint for heading in headings if texts.kind == "page" for hint in heading_hint(heading.ordered)})
    whole += owner_hints(parts(texts.title)[:-1]) if texts.kind == "api" else []
    fields = [_SEPARATOR.join(map(" ".join, (found.ordered, found.wholes))) for found in (title, lead, opening)]
    head = [texts.kind, *fields, " ".join(whole), _SEPARATOR.join(aboves), " ".join(sorted(words))]
    text = "\n".join([*head, f" {' '.join(rest.ordered + rest.wholes + others)} ", *lines])
    calls = sorted({call for *_, plain in texts.sections if "(" in plain for call in re.findall(_CALL, plain)})
    has_cjk = max(known.union(others), default="") >= FIRST_CJK
    return Terms(zlib.compress(text.encode(), 4), *_read(text), texts.chars, " ".join(calls), has_cjk, texts.is_aside)


def _joined(found: Analysis) -> str:
    return " ".join(found.ordered + found.wholes)


def unpacked(packed: bytes) -> tuple[list[Level], list[str]]:
    """The levels and the words again, to take them out of the index."""
    return _read(zlib.decompress(packed).decode())


def body_terms(packed: bytes) -> bytes:
    """An entry's terms in order, between spaces: a line for what is in no section, then one for each section."""
    return zlib.decompress(packed).split(b"\n", _HEAD_LINES)[-1]


def section_terms(packed: bytes) -> list[tuple[bytes, bytes]]:
    """The terms of each section's heading, and those of its text."""
    parted = (line.partition(_SEPARATOR.encode()) for line in body_terms(packed).split(b"\n")[1:])
    return [(heading, text) for heading, _, text in parted]


def _read(text: str) -> tuple[list[Level], list[str]]:
    kind, *fields, whole, aboves, words, body = text.split("\n", _HEAD_LINES)
    title, _, opening = (field.partition(_SEPARATOR)[0].split() for field in fields)
    hinted = hints(opening) + [hint for hint in hints(title) if hint[-1] < FIRST_CJK] + whole.split()
    weights = _weights(BODY, body.split())
    heads = _add(weights, API_FIELDS if kind == "api" else PAGE_FIELDS, fields)
    levels = _levels(0, weights | _weights(HINTS, hinted), heads)
    sections = zip(range(1, PLACES), aboves.split(_SEPARATOR), body.split("\n")[1:], strict=False)
    for place, above, line in sections if aboves else ():
        heading, own, _ = line.split(_SEPARATOR)
        context = " ".join(dict.fromkeys(above.split()))
        found = dict.fromkeys(f"{context} {heading} {own}".split(), 0.0)
        heads = _add(found, SECTION_FIELDS, [context, heading, heading + own])
        levels += _levels(place, {term: weight for term, weight in found.items() if term in weights}, heads)
    return levels, words.split()


def _add(weights: dict[str, float], fields: Sequence[Field], texts: Sequence[str]) -> set[str]:
    """Add to the weights those in three fields, and return the terms of the first two, which are the head."""
    for field, text in zip(fields, texts, strict=True):
        for term, weight in _weights(field, text.split()).items():
            if term in weights:  # An opening may end in half a word.
                weights[term] += weight
    return {*texts[0].split(), *texts[1].split()}


def _levels(place: int, weights: dict[str, float], heads: set[str]) -> list[Level]:
    by_level = defaultdict(list)
    for term, weight in weights.items():
        by_level[2 * (int(weight / 2 + 0.5) or 1) + (term in heads)].append(term)
    return [(place * LEVELS + level, " ".join(by_level[level])) for level in sorted(by_level)]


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
