"""The postings: one FTS5 table for each field, so that each has its own lengths and frequencies."""

from __future__ import annotations

import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from kb.search.analysis import analyse

if TYPE_CHECKING:
    from kb.records import Entry

FIELDS = ("title", "lead", "body")  # The body holds the other two as well, so it alone decides what matches.
_LEAD_CHARS = 300

# The tables hold terms that kb has analysed, so the tokenizer only splits at spaces.
SCHEMA = "".join(
    f"""create virtual table search_{field} using fts5(terms, content='', tokenize="ascii tokenchars '.'");\n"""
    for field in FIELDS
) + """create table search_terms (  -- what was indexed, which FTS5 needs in order to remove it
  number integer primary key,
  terms blob not null        -- a line for each field, compressed
);
"""  # fmt: skip


def fields_of(entry: Entry) -> tuple[str, ...]:
    """The text of each of FIELDS."""
    title = entry.name or entry.title
    if entry.mapping and entry.mapping.target_api:
        others = [entry.mapping.target_api]
    else:
        others = [entry.title] if entry.name and entry.title != entry.name else []
    leads = [_lead(text.summary, next((s.plain for s in text.sections if s.plain), "")) for text in entry.texts]
    body = [title, *others, *entry.aliases, *(signature.text for signature in entry.signatures[:1])]
    body += [
        text for section in (s for t in entry.texts for s in t.sections) for text in (section.title, section.plain)
    ]
    body += [text.summary for text in entry.texts if not any(text.summary[:20] in s.plain for s in text.sections[:3])]
    return tuple("\n".join(texts) for texts in ([title], leads, body))


def packed_terms(fields: tuple[str, ...]) -> bytes:
    lines = (" ".join(ordered + wholes) for ordered, wholes in map(analyse, fields))
    return zlib.compress("\n".join(lines).encode(), 1)


def _lead(summary: str, opening: str) -> str:
    return summary


def add(db: sqlite3.Connection, packed: Iterable[tuple[int, bytes]]) -> None:
    """Give entries by rising number: FTS5 starts a new segment whenever a number falls."""
    for number, terms in packed:
        db.execute("insert into search_terms values (?, ?)", (number, terms))
        for field, line in zip(FIELDS, _unpacked(terms), strict=True):
            db.execute(f"insert into search_{field} (rowid, terms) values (?, ?)", (number, line))


def remove(db: sqlite3.Connection, numbers: Iterable[int]) -> None:
    for number in sorted(numbers):
        (terms,) = db.execute("select terms from search_terms where number = ?", (number,)).fetchone()
        db.execute("delete from search_terms where number = ?", (number,))
        for field, line in zip(FIELDS, _unpacked(terms), strict=True):
            table = f"search_{field}"
            db.execute(f"insert into {table} ({table}, rowid, terms) values ('delete', ?, ?)", (number, line))


def optimise(db: sqlite3.Connection) -> None:
    for field in FIELDS:
        db.execute(f"insert into search_{field} (search_{field}) values ('optimize')")


def indexed(db: sqlite3.Connection) -> Iterator[tuple[str, list[list[str]]]]:
    """Each entry's id, with its terms in each of FIELDS."""
    for entry_id, terms in db.execute("select id, terms from search_terms join entries using (number) order by id"):
        yield entry_id, [line.split() for line in _unpacked(terms)]


def _unpacked(terms: bytes) -> list[str]:
    return zlib.decompress(terms).decode().split("\n")
