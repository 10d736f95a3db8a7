"""The postings. Each field has an FTS5 table for each script, and so its own lengths and frequencies: an English
docstring beside a Chinese page then takes nothing from that page's score."""

from __future__ import annotations

import re
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from kb.search.analysis import FIRST_CJK, analyse, heading_hint, hints, script_of

if TYPE_CHECKING:
    from kb.model.records import Entry

# The body holds all of an entry, so it alone decides what matches. The opening's hints are a field of their own.
FIELDS = ("title", "lead", "opening", "hints", "body")
TABLES = tuple((field, script) for field in FIELDS for script in ("cjk", "other"))
_OPENING_CHARS = 300

# kb has analysed the terms already, so the tokenizer only splits at spaces.
_TABLE = """create virtual table search_{}_{} using fts5(terms, content='', tokenize="ascii tokenchars '.+'");\n"""
SCHEMA = f"""
create table search_boosts (
  number integer primary key,
  boost real not null
);
create table search_terms (
  number integer primary key,
  terms blob not null  -- what was indexed, which FTS5 needs in order to remove it: a line a field, compressed
);
{"".join(_TABLE.format(*table) for table in TABLES)}"""


class Terms(NamedTuple):
    packed: bytes
    lines: list[tuple[str, str]]  # Each table's name, with its terms.


def boost_of(entry: Entry) -> float:
    """What its score is multiplied by. BM25 alone favours the short: stubs, members and mappings."""
    if entry.kind != "api":
        return {"page": 1.15, "mapping": 0.75}.get(entry.kind, 1.0)
    is_member = entry.type in ("method", "property", "attribute")
    return round((0.75 if entry.unlisted else 1) * (0.85 if is_member else 1) * (1 if entry.texts else 0.6), 3)


def texts_of(entry: Entry) -> tuple[str, ...]:
    """Its title, lead, opening and body; the other words that find it; and each heading of a page."""
    title = entry.name or entry.title
    sections = [section for text in entry.texts for section in text.sections]
    firsts = (next((section.plain for section in text.sections if section.plain), "") for text in entry.texts)
    openings = [re.sub(r"(?m)^    .*", "", first)[:_OPENING_CHARS] for first in firsts]  # Less its code.
    leads = list(dict.fromkeys(text.summary for text in entry.texts))
    body = [*dict.fromkeys([title, entry.title]), *(text for s in sections for text in (s.title, s.plain))]
    body += [lead for lead in leads if not any(lead[:20] in section.plain for section in sections[:3])]
    # Other names and parameters are found, but each counts once: a function may have twenty aliases.
    others = [*entry.aliases, *(param.name for signature in entry.signatures for param in signature.params)]
    others += [entry.mapping.target_api] if entry.mapping and entry.mapping.target_api else []
    headings = dict.fromkeys([title, *(section.title for section in sections)] if entry.kind == "page" else [])
    return title, "\n".join(leads), "\n".join(openings), "\n".join(body), " ".join(others), *headings


def terms_of(texts: tuple[str, ...]) -> Terms:
    analysed = [analyse(text) for text in texts]
    title, lead, opening, body, others = (ordered + wholes for ordered, wholes in analysed[:5])
    body += sorted(set(others).difference(body))
    title += [hint for hint in hints(analysed[0][0]) if script_of(hint) != "cjk"]
    headings = [hint for ordered, _ in analysed[5:] for hint in heading_hint(ordered)]
    fields = (title, lead, opening, hints(analysed[2][0]) + headings, body)
    return Terms(zlib.compress("\n".join(map(" ".join, fields)).encode(), 1), list(_by_table(fields)))


def add(db: sqlite3.Connection, rows: Iterable[tuple[int, float, Terms]]) -> None:
    """Give entries by rising number: FTS5 starts a new segment whenever a number falls."""
    for number, boost, terms in rows:
        db.execute("insert into search_boosts values (?, ?)", (number, boost))
        db.execute("insert into search_terms values (?, ?)", (number, terms.packed))
        for table, line in terms.lines:
            db.execute(f"insert into {table} (rowid, terms) values (?, ?)", (number, line))


def remove(db: sqlite3.Connection, numbers: Iterable[int]) -> None:
    for number in sorted(numbers):
        (packed,) = db.execute("select terms from search_terms where number = ?", (number,)).fetchone()
        db.execute("delete from search_boosts where number = ?", (number,))
        db.execute("delete from search_terms where number = ?", (number,))
        for table, line in _lines(packed):
            db.execute(f"insert into {table} ({table}, rowid, terms) values ('delete', ?, ?)", (number, line))


def optimise(db: sqlite3.Connection) -> None:
    for field, script in TABLES:
        db.execute(f"insert into search_{field}_{script} (search_{field}_{script}) values ('optimize')")


def indexed(db: sqlite3.Connection) -> Iterator[tuple[str, float, list[list[str]]]]:
    """Each entry's id and boost, with its terms in each of TABLES. An entry with none in a table is no row of it."""
    query = "select id, boost, terms from entries natural join search_boosts natural join search_terms order by id"
    for entry_id, boost, packed in db.execute(query):
        lines = dict(_lines(packed))
        yield entry_id, boost, [lines.get(f"search_{field}_{script}", "").split() for field, script in TABLES]


def body_of(db: sqlite3.Connection, number: int) -> str:
    """The terms of an entry's body in both scripts, in reading order, each after a space."""
    (packed,) = db.execute("select terms from search_terms where number = ?", (number,)).fetchone()
    return " " + zlib.decompress(packed).decode().rpartition("\n")[2] + " "


def _lines(packed: bytes) -> Iterator[tuple[str, str]]:
    return _by_table(line.split() for line in zlib.decompress(packed).decode().split("\n"))


def _by_table(fields: Iterable[list[str]]) -> Iterator[tuple[str, str]]:
    for field, terms in zip(FIELDS, fields, strict=True):
        if cjk := [term for term in terms if term >= FIRST_CJK]:
            yield f"search_{field}_cjk", " ".join(cjk)
        if len(cjk) < len(terms):
            yield f"search_{field}_other", " ".join([term for term in terms if term < FIRST_CJK])
