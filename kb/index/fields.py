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
from operator import mul
from typing import TYPE_CHECKING, NamedTuple

from kb.index import pages
from kb.index.analysis import FIRST_CJK, Spaced, heading_hint, hints, owner_hints, spaced
from kb.names.dotted import parts

if TYPE_CHECKING:
    from kb.model.records import Entry, Section, Text

LEVELS = 256
PLACES = 512  # In an entry. The first is the whole of it, and the others are its sections.
_OPENING_CHARS = 300
_B = 0.6  # BM25's: how far a long field counts against a term.
_SEPARATOR = "\t"
_HEAD_LINES = 7  # Of the packed terms, before the body.
_COUNT_BITS = 30  # A term has one number for its counts in all fields, with this many bits for each.
_COUNT_MASK = (1 << _COUNT_BITS) - 1
_IN_SECTIONS = ("page", "thread")
_CALL = r"\(([A-Za-z0-9_.]+)"  # In a reversed text, where `re` can skip to each bracket.
_CALLED = r"\.?[A-Za-z_]"  # A name that is called on an expression keeps its first dot.


class Field(NamedTuple):
    weight: float  # The most that it adds to a level.
    saturation: float  # BM25's k1. Where it is low, more of a query's terms beats one term more often.
    usual_length: int  # In terms of one script. It stands for BM25's average, which differs little between projects.


# Those of the opening, the title and the lead. An API's say far more of it than a page's do.
API_FIELDS = (Field(42, 0.6, 38), Field(76, 1.2, 10), Field(11, 1.2, 11))
PAGE_FIELDS = (Field(16, 0.6, 38), Field(11, 1.2, 10), Field(11, 1.2, 11))
BODY = Field(33, 0.4, 165)
HINTS = Field(72, 0.6, 38)  # A hint is in no other field, and a query scales it down.
SECTION_FIELDS = (Field(32, 1.2, 120), Field(8, 1.2, 8), Field(16, 1.2, 5))  # All, the headings above, and its own.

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
    title, lead, opening, rest, names = map(spaced, (texts.title, texts.lead, texts.opening, texts.rest, texts.names))
    words, headings, lines, aboves = [rest[2], names[2]], [title[0]], [], []
    for above, heading, plain in texts.sections:
        pieces = [*map(spaced, (heading, *(pages.parted(plain) if above else [plain])))]
        lines.append(f" {f' {_SEPARATOR} '.join(map(_joined, pieces))} ")
        words += (piece[2] for piece in pieces)
        headings.append(pieces[0][0])
        aboves += [f" {_joined(spaced(above))}"] if above else []
    if others := set(_joined(names).split()):
        others.difference_update(" ".join([_joined(rest), *lines]).split())
    whole = sorted({hint for heading in headings if texts.kind == "page" for hint in heading_hint(heading.split())})
    whole += owner_hints(parts(texts.title)[:-1]) if texts.kind == "api" else []
    fields = [f"{ordered[1:]}{_SEPARATOR}{wholes[1:]}" for ordered, wholes, _ in (title, lead, opening)]
    head = [texts.kind, *fields, " ".join(whole), _SEPARATOR.join(aboves), " ".join(sorted({*"".join(words).split()}))]
    body = "\n".join([f" {' '.join(_joined(rest).split() + sorted(others))} ", *lines])
    text = "\n".join([*head, body])
    has_cjk = not body.isascii() and bool(re.search(f" (?:{FIRST_CJK}|[^\0-{FIRST_CJK}])", body))
    return Terms(zlib.compress(text.encode(), 4), *_read(text), texts.chars, _calls(texts), has_cjk, texts.is_aside)


def _calls(texts: Texts) -> str:
    """The names that stand before a bracket."""
    found = {name[::-1] for *_, plain in texts.sections if "(" in plain for name in re.findall(_CALL, plain[::-1])}
    return " ".join(sorted(filter(re.compile(_CALLED).match, found)))


def _joined(found: Spaced) -> str:
    return (found[0] + found[1])[1:]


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
    kind, title, lead, opening, whole, aboves, words, body = text.split("\n", _HEAD_LINES)
    in_title, in_opening = (hints(field.partition(_SEPARATOR)[0].split()) for field in (title, opening))
    hinted = in_opening + [hint for hint in in_title if hint[-1] < FIRST_CJK] + whole.split()
    known, fields = Counter(body.split()), (BODY, *(API_FIELDS if kind == "api" else PAGE_FIELDS))
    places = [(0, fields, _counts(dict(known), opening, title, lead)), (0, (HINTS,), Counter(hinted))]
    sections = zip(range(1, PLACES), aboves.split(_SEPARATOR), body.split("\n")[1:], strict=False)
    for place, above, line in sections if aboves else ():
        heading, own, _ = line.split(_SEPARATOR)
        context = " ".join(dict.fromkeys(above.split()))
        places.append((place, SECTION_FIELDS, _counts(Counter((heading + own).split()), context, heading)))
    by_level: dict[int, list[str]] = defaultdict(list)
    for place, own_fields, counts in places:
        for alike in _by_counts(counts):
            for level, (count, terms) in zip(_levels(own_fields, alike), alike.items(), strict=True):
                # An opening may end in half a word.
                if kept := terms if count & _COUNT_MASK else [term for term in terms if term in known]:
                    by_level[place * LEVELS + level] += kept
    return [(level, " ".join(by_level[level])) for level in sorted(by_level)], words.split()


def _counts(first: dict[str, int], *others: str) -> dict[str, int]:
    """The terms' counts in the first field, with those in the other fields added in higher bits."""
    for index, text in enumerate(others, 1):
        one = 1 << index * _COUNT_BITS
        for term in text.split():
            first[term] = first.get(term, 0) + one
    return first


def _by_counts(counts: dict[str, int]) -> Iterator[dict[int, list[str]]]:
    """For each script, the terms that have the same counts, and so the same level."""
    cjk, other = defaultdict(list), defaultdict(list)
    for term, count in counts.items():
        if term.isascii() or term[-1] < FIRST_CJK:
            other[count].append(term)
        else:
            cjk[count].append(term)
    return filter(None, (other, cjk))


def _levels(fields: Sequence[Field], alike: dict[int, list[str]]) -> Iterator[int]:
    """The level of each group. A script has its own length, so English text takes nothing from Chinese beside it."""
    lengths, scales = sum(map(mul, alike, map(len, alike.values()))), []
    for most, saturation, usual_length in fields:
        scales.append((most, saturation * (1 - _B + _B * (lengths & _COUNT_MASK) / usual_length)))
        lengths >>= _COUNT_BITS
    in_head = 1 << max(len(fields) - 2, 1) * _COUNT_BITS  # The head is the last two of several fields.
    for counts in alike:
        weight, left = 0.0, counts
        for most, damping in scales:
            if count := left & _COUNT_MASK:
                weight += most * count / (count + damping)
            if not (left := left >> _COUNT_BITS):
                break
        yield 2 * (int(weight / 2 + 0.5) or 1) + (counts >= in_head)
