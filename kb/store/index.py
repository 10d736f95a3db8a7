"""Reading the search index. kb/store/index_writer.py writes it."""

import json
import sqlite3
from array import array
from collections.abc import Collection, Sequence
from typing import NamedTuple

from kb.index.analysis import phrase
from kb.index.fields import LEVELS, PLACES
from kb.store.cache import cached
from kb.store.filters import Condition

PRIOR_UNITS = 2  # To a point.
ROWS = PLACES * LEVELS  # The rowids that an entry has in the postings.
_LAST = "\U0010ffff"
_COMMON = 200  # Entries. Such terms come in one query after another, and take most of the time to read.
_COMMON_SHARE = 1 / 64  # Of all entries, in a large project. There, every term that is kept takes more room.


class Totals(NamedTuple):
    entries: int
    with_cjk: int
    priors: memoryview  # By number, in PRIOR_UNITS.


class Postings(NamedTuple):
    numbers: Sequence[int]  # Of the entries that have a term.
    levels: bytes  # By number: the term's level in that entry, or 0.
    heads: frozenset[int]  # The entries in whose head it is.
    sections: dict[int, int]  # Its level in each. A section is an entry's number times PLACES, plus its place.


class Place(NamedTuple):
    """A section, as a hit names it."""

    title: str
    plain: str
    anchor: str | None
    lang: str
    url: str | None
    is_top: bool  # Its heading is then the entry's title.


class StoredMessage(NamedTuple):
    number: int  # Of the entry that raises it.
    name: str
    is_internal: bool
    text: str
    exception: str
    raised_in: str


def messages_with(db: sqlite3.Connection, words: list[str]) -> list[StoredMessage]:
    """The messages whose longest run of words is among these, or that have five of them in a row."""
    parts = [f" {' '.join(words[at : at + 5])} " for at in range(0, len(words) - 4, 1 + len(words) // 10)]
    query = f"""select number, name, internal, text, exception, raised_in from messages cross join entries
        on id = entry_id where instr(?, run) {" or instr(words, ?)" * len(parts)} order by age, id, position"""
    return [*map(StoredMessage._make, db.execute(query, (f" {' '.join(words)} ", *parts)))]


def totals(db: sqlite3.Connection) -> Totals:
    entries, with_cjk, priors = db.execute("select entries, with_cjk, priors from search_totals").fetchone()
    return Totals(entries, with_cjk, memoryview(priors).cast("b"))


def postings(db: sqlite3.Connection, term: str) -> Postings:
    """A term's postings. One that ends in "*" stands for all that start so, at the highest of their levels."""
    return cached(db, ("postings", term), lambda: _postings(db, term), _bytes_if_common)


def _postings(db: sqlite3.Connection, term: str) -> Postings:
    (count,) = db.execute("select length(priors) from search_totals").fetchone()
    levels, numbers, sections = bytearray(count), [], {}
    for row in _rows(db, term):  # They rise, so of the levels of a prefix, the highest comes last.
        if (level := row % ROWS) >= LEVELS:
            sections[row // LEVELS] = row % LEVELS
        else:
            numbers.append(number := row // ROWS)
            levels[number] = level
    heads = [number for number in numbers if levels[number] & 1]
    having = array("I", set(numbers) if term.endswith("*") else numbers)
    return Postings(having, bytes(levels), frozenset(heads), sections)


def _bytes_if_common(found: Postings) -> int:
    is_common = len(found.numbers) + len(found.sections) >= max(_COMMON, len(found.levels) * _COMMON_SHARE)
    return (
        4 * len(found.numbers) + 70 * (len(found.heads) + len(found.sections)) + len(found.levels) if is_common else 0
    )


def having(db: sqlite3.Connection, term: str) -> set[int]:
    return set(postings(db, term).numbers)


def _rows(db: sqlite3.Connection, term: str) -> list[int]:
    """A term's rowids, rising. One row of JSON is much quicker to fetch than a row for each."""
    (rows,) = db.execute("select json_group_array(rowid) from search_postings(?)", (_quoted(term),)).fetchone()
    found: list[int] = json.loads(rows)
    return found


def has_term(db: sqlite3.Connection, term: str) -> bool:
    if term.endswith("*"):  # FTS5 merges the postings of all that start so before it gives the first.
        return bool(postings(db, term).numbers)
    return bool(db.execute("select 1 from search_postings(?) limit 1", (_quoted(term),)).fetchone())


def _quoted(term: str) -> str:
    """A term as an FTS5 query. No term holds a quotation mark, so there is nothing to escape."""
    return f'"{term[:-1]}"*' if term.endswith("*") else f'"{term}"'


def packed_terms(db: sqlite3.Connection, number: int) -> bytes:
    return bytes(db.execute("select terms from search_terms where number = ?", (number,)).fetchone()[0])


def words_starting(db: sqlite3.Connection, start: str) -> list[str]:
    query = "select word from search_words where word >= ? and word < ?"
    return [row[0] for row in db.execute(query, (start, start + _LAST))]


def words_of_lengths(db: sqlite3.Connection, shortest: int, longest: int) -> list[str]:
    query = "select group_concat(word, ' ') from search_words where length(word) between ? and ?"
    return (db.execute(query, (shortest, longest)).fetchone()[0] or "").split()


def has_word(db: sqlite3.Connection, word: str) -> bool:
    return bool(db.execute("select 1 from search_words where word = ?", (word,)).fetchone())


def synonyms_in(db: sqlite3.Connection, terms: str) -> list[str]:
    """The synonyms of each phrase that these terms, each between spaces, contain."""
    return [row[0] for row in db.execute("select synonym from search_synonyms where instr(?, phrase)", (terms,))]


def meeting(db: sqlite3.Connection, where: Condition | None, numbers: Collection[int] | None) -> set[int]:
    """Those of the numbers, or of all entries, that meet a condition."""
    if not where or (numbers is not None and not numbers):
        return set(numbers or ())
    among = "entries e" if numbers is None else "json_each(?) cross join entries e on e.number = value"
    values = where.values if numbers is None else (json.dumps(sorted(numbers)), *where.values)
    return {row[0] for row in db.execute(f"select e.number from {among} where {where.sql}", values)}


def titles(db: sqlite3.Connection, numbers: list[int]) -> dict[int, tuple[str, str]]:
    """Each entry's name or title, and its id."""
    query = "select number, coalesce(name, title), e.id from json_each(?) cross join entries e on number = value"
    return {number: (title, entry_id) for number, title, entry_id in db.execute(query, (json.dumps(numbers),))}


def text_sizes(db: sqlite3.Connection, entry_id: str) -> list[tuple[str, str, int]]:
    """The id and the language of each of an entry's texts, with how many sections it has."""
    query = """select id, lang, (select count(*) from sections where text_id = t.id) from texts t
        where entry_id = ? order by position"""
    return db.execute(query, (entry_id,)).fetchall()


def place(db: sqlite3.Connection, text_id: str, position: int) -> Place:
    query = """select title, plain, anchor, lang, url, s.position = 0 from sections s cross join texts on id = text_id
        where text_id = ? and s.position = ?"""
    return Place(*db.execute(query, (text_id, position)).fetchone())


def every_term(db: sqlite3.Connection) -> dict[str, int]:
    """Every term, with how many entries and sections have it."""
    return dict(db.execute(f"select term, doc from {_vocabulary(db, 'row')}"))


def postings_between(db: sqlite3.Connection, first: str, last: str) -> dict[str, list[int]]:
    """The rowids of each term from one to another, both included."""
    query = (
        f"select term, json_group_array(doc) from {_vocabulary(db, 'instance')} where term between ? and ? group by 1"
    )
    return {term: json.loads(rows) for term, rows in db.execute(query, (first, last))}


def _vocabulary(db: sqlite3.Connection, kind: str) -> str:
    db.execute("pragma query_only = off")  # A temporary table is no change to the store, but counts as one.
    db.execute(f"create virtual table if not exists temp.by_{kind} using fts5vocab(main, search_postings, {kind})")
    db.execute("pragma query_only = on")
    return f"temp.by_{kind}"


def digests_by_id(db: sqlite3.Connection) -> dict[str, bytes]:
    return dict(db.execute("select id, digest from entries"))


def synonym_pairs(db: sqlite3.Connection) -> list[tuple[str, str]]:
    """The pairs of synonyms as kb.yaml had them. A row has the first only as terms, and another row its words."""
    rows = every_synonym(db)
    spelt = {phrase(synonym): synonym for _, synonym in rows}
    return [(spelt[typed], synonym) for typed, synonym in rows if typed in spelt]


def every_word(db: sqlite3.Connection) -> list[str]:
    return [row[0] for row in db.execute("select word from search_words")]


def with_cjk(db: sqlite3.Connection) -> set[int]:
    return {row[0] for row in db.execute("select number from search_entries where has_cjk")}


def every_synonym(db: sqlite3.Connection) -> list[tuple[str, str]]:
    return db.execute("select phrase, synonym from search_synonyms").fetchall()


def every_parameter(db: sqlite3.Connection) -> list[tuple[str, int]]:
    """Each parameter's name, with the number of an entry that has it."""
    return db.execute(
        """select ltrim(p.name, '*'), number from parameters p
            join signatures s on s.id = signature_id join entries e on e.id = s.entry_id
        union select ltrim(p.name, '*'), number from documented_parameters p
            join texts t on t.id = text_id join entries e on e.id = t.entry_id"""
    ).fetchall()


def numbers_by_id(db: sqlite3.Connection) -> dict[str, int]:
    return dict(db.execute("select id, number from entries"))


def translations(db: sqlite3.Connection, numbers: Collection[int]) -> list[list[int]]:
    """The groups of these entries that are one page in several languages, each in the order that breaks ties."""
    query = """select e.number, min(e.id, min(other_id)) from json_each(?) cross join entries e on e.number = value
        cross join relations r on r.entry_id = e.id where r.kind = 'translation' group by e.id order by e.title, e.id"""
    groups: dict[str, list[int]] = {}
    for number, first in db.execute(query, (json.dumps(list(numbers)),)):
        groups.setdefault(first, []).append(number)
    return list(groups.values())
