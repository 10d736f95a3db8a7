"""The store read back as the records that it was given."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from functools import cache

import msgspec

from kb.model.records import Category, Corpus, Entry, Listing, Problem, ShortName, Text
from kb.store.names import resolver
from kb.store.tables import ENTRIES, LISTINGS, SHORT_NAMES, WARNINGS, Fields, Row

_CHOSEN = "(select value from json_each(?1))"


def read_corpus(db: sqlite3.Connection, ids: Collection[str] | None = None) -> Corpus:
    """Everything, or only those entries, with the listings that name them or stand in their pages."""
    if ids is None:
        return whole_corpus(db, entry_fields(db))
    chosen = (json.dumps(list(ids)),)
    pages = f"(select source, path from entries where id in {_CHOSEN} and +kind = 'page')"  # The + rules out an index.
    listings = LISTINGS.read(db, f"entry_id in {_CHOSEN} or (entry_id is null and (source, path) in {pages})", chosen)
    return Corpus(_entries(entry_fields(db, chosen)), listings=_listings(listings[()]))


def whole_corpus(db: sqlite3.Connection, entries: list[Fields]) -> Corpus:
    warnings = [fields | {"source": fields["source"] or ""} for fields in WARNINGS.read(db)[()]]
    problems = msgspec.convert(warnings, tuple[Problem, ...])
    short_names = msgspec.convert(SHORT_NAMES.read(db)[()], tuple[ShortName, ...])
    return Corpus(_entries(entries), _categories(db), _listings(LISTINGS.read(db)[()]), problems, short_names)


def entry_fields(db: sqlite3.Connection, chosen: Row = (), without: str = "") -> list[Fields]:
    """Entries as plain data, in the order of writing. `chosen` holds a JSON list of ids, or nothing for all."""
    entries = ENTRIES.read(db, f"id in {_CHOSEN}" if chosen else "1", chosen, without)[()]
    by_id = {entry["id"]: entry for entry in entries}
    where = f"entry_id in {_CHOSEN}" if chosen else "1"
    for key, name in db.execute(f"select entry_id, name from names where alias and {where} order by position", chosen):
        by_id[key].setdefault("aliases", []).append(name)
    for key, *pair in db.execute(
        f"select entry_id, key, value from properties where {where} order by position", chosen
    ):
        by_id[key].setdefault("properties", []).append(pair)
    for text in (text for entry in entries for text in entry.get("texts", ())):
        text.setdefault("sections", ())
    return entries


def _entries(fields: list[Fields]) -> tuple[Entry, ...]:
    return msgspec.convert(fields, tuple[Entry, ...], strict=False)  # Not strict, since SQLite has 1 for True.


def _listings(fields: list[Fields]) -> tuple[Listing, ...]:
    return msgspec.convert(fields, tuple[Listing, ...])


def _categories(db: sqlite3.Connection) -> tuple[Category, ...]:
    members = defaultdict(list)
    for number, entry_id in db.execute("select category_id, entry_id from entry_categories order by 1, position"):
        members[number].append(entry_id)
    cursor = db.execute("select * from categories order by id")
    rows = [dict(zip((column[0] for column in cursor.description), row, strict=True)) for row in cursor]
    for row in rows:
        row |= {"path": json.loads(row["path"]), "labels": json.loads(row["labels"]), "entry_ids": members[row["id"]]}
    return msgspec.convert(rows, tuple[Category, ...])


def api_ids(db: sqlite3.Connection, names: Iterable[str]) -> set[str]:
    """The APIs that have any of these names."""
    query = "select entry_id from names cross join entries on id = entry_id where folded = ? and kind = 'api'"
    return {row[0] for name in set(names) for row in db.execute(query, (name.casefold(),))}


def api_reader(db: sqlite3.Connection, source: str | None = None) -> Callable[[str], Entry | None]:
    """From a qualified name to its API, for a job that looks at a few."""
    names = resolver(db, source)
    read = cache(lambda entry_id: _entries(entry_fields(db, (json.dumps([entry_id]),)))[0])
    return cache(lambda name: read(found.id) if (found := names.api(name, source)) else None)


def api_sources(db: sqlite3.Connection) -> set[str]:
    return {row[0] for row in db.execute("select distinct source from entries where kind = 'api' and type != 'module'")}


def bare_apis(db: sqlite3.Connection, source: str) -> tuple[Entry, ...]:
    """Those that a source defines, without their texts."""
    ids = [row[0] for row in db.execute("select id from entries where source = ? and kind = 'api'", (source,))]
    return _entries(entry_fields(db, (json.dumps(ids),), without="texts"))


def page_texts(db: sqlite3.Connection, is_wanted: Callable[[str], object], word: str = "") -> list[Text]:
    """Of the pages whose path is wanted, and that have the word."""
    has_word = "select 1 from texts t join sections on text_id = t.id where entry_id = ? and instr(plain, ?)"
    pages = db.execute("select id, path from entries where kind = 'page'").fetchall()
    ids = [key for key, path in pages if is_wanted(path) and db.execute(has_word, (key, word)).fetchone()]
    return [text for entry in _entries(entry_fields(db, (json.dumps(ids),))) for text in entry.texts]


def member_ids(db: sqlite3.Connection, owner: str) -> set[str]:
    prefix = f"{owner.casefold()}."
    query = "select entry_id from names where folded > ? and folded < ?"
    return {row[0] for row in db.execute(query, (prefix, prefix + "\U0010ffff"))}


def listed_names(db: sqlite3.Connection) -> list[str]:
    """The APIs that the docs list."""
    query = """select name from listings cross join entries on entries.id = entry_id
        where listings.kind in ('api', 'label') and entries.kind = 'api'"""
    return [name for (name,) in db.execute(query)]


class StoredEntries:
    """A few entries of the last build, for the build that edits them."""

    def __init__(self, db: sqlite3.Connection, build: str) -> None:
        self._db, self.build = db, build
        self.entry: Callable[[str], Entry] = cache(lambda key: _entries(entry_fields(db, (json.dumps([key]),)))[0])

    def written_in(self, source: str, path: str) -> list[str]:
        """The ids of those that have a text from this file."""
        query = "select distinct entry_id from texts where source = ? and path = ? order by 1"
        return [row[0] for row in self._db.execute(query, (source, path))]

    def has_name(self, name: str) -> bool:
        return bool(self._db.execute("select 1 from names where folded = ?", (name.casefold(),)).fetchone())

    def has_alias_mapping(self, source_api: str) -> bool:
        return bool(self._db.execute("select 1 from mappings where alias_of = ?", (source_api,)).fetchone())
