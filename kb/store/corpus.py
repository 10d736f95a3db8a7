"""The store read back as the records that it was given."""

import json
import sqlite3
from collections.abc import Callable, Collection, Iterable
from functools import cache

import msgspec

from kb.model.records import Corpus, Entry, Text
from kb.names.dotted import folded
from kb.store.columns import Fields
from kb.store.names import resolver
from kb.store.schema import CATEGORIES, ENTRIES, ENTRY_CATEGORIES, LISTINGS, SHORT_NAMES, TEXTS, WARNINGS
from kb.store.table import Table

_CHOSEN = "(select value from json_each(?1))"


def read_corpus(db: sqlite3.Connection, ids: Collection[str] | None = None) -> Corpus:
    """Everything, or only those entries, with the listings that name them or stand in their pages."""
    if ids is None:
        return as_corpus(corpus_fields(db))
    chosen = (json.dumps(list(ids)),)
    pages = f"(select source, path from entries where id in {_CHOSEN} and +kind = 'page')"  # The + rules out an index.
    listings = LISTINGS.read(db, f"entry_id in {_CHOSEN} or (entry_id is null and (source, path) in {pages})", chosen)
    return as_corpus({"entries": _entries(db, ids), "listings": listings[()]})


def corpus_fields(db: sqlite3.Connection) -> Fields:
    """The whole corpus as plain data, which a migration can complete."""
    tables = {"entries": ENTRIES, "listings": LISTINGS, "problems": WARNINGS, "short_names": SHORT_NAMES}
    categories: dict[int, Fields] = {row["id"]: row | {"entry_ids": []} for row in CATEGORIES.read(db)[()]}
    for member in ENTRY_CATEGORIES.read(db)[()]:
        categories[member["category_id"]]["entry_ids"].append(member["entry_id"])
    return {name: table.read(db)[()] for name, table in tables.items()} | {"categories": list(categories.values())}


def as_corpus(fields: Fields) -> Corpus:
    return msgspec.convert(fields, Corpus, strict=False)  # Not strict, since SQLite has 1 for True.


def _entries(db: sqlite3.Connection, ids: Iterable[str], without: Table | None = None) -> tuple[Entry, ...]:
    fields = ENTRIES.read(db, f"id in {_CHOSEN}", (json.dumps(list(ids)),), without)[()]
    return msgspec.convert(fields, tuple[Entry, ...], strict=False)


def api_ids(db: sqlite3.Connection, names: Iterable[str]) -> set[str]:
    """The APIs that have any of these names."""
    query = "select entry_id from names cross join entries on id = entry_id where folded = ? and kind = 'api'"
    return {row[0] for name in set(names) for row in db.execute(query, (folded(name),))}


def api_reader(db: sqlite3.Connection, source: str | None = None) -> Callable[[str], Entry | None]:
    """A function from a qualified name to its API, for a job that looks at a few."""
    names = resolver(db, source)
    read = cache(lambda entry_id: _entries(db, [entry_id])[0])
    return cache(lambda name: read(found.id) if (found := names.api(name, source)) else None)


def api_sources(db: sqlite3.Connection) -> set[str]:
    return {row[0] for row in db.execute("select distinct source from entries where kind = 'api' and type != 'module'")}


def bare_apis(db: sqlite3.Connection, source: str) -> tuple[Entry, ...]:
    """The APIs that a source defines, without their texts."""
    ids = [row[0] for row in db.execute("select id from entries where source = ? and kind = 'api'", (source,))]
    return _entries(db, ids, without=TEXTS)


def page_texts(db: sqlite3.Connection, is_wanted: Callable[[str], object], word: str = "") -> list[Text]:
    """The texts of the pages whose path is wanted, and that have the word."""
    has_word = "select 1 from texts t join sections on text_id = t.id where entry_id = ? and instr(plain, ?)"
    pages = db.execute("select id, path from entries where kind = 'page'").fetchall()
    ids = [key for key, path in pages if is_wanted(path) and db.execute(has_word, (key, word)).fetchone()]
    return [text for entry in _entries(db, ids) for text in entry.texts]


def member_ids(db: sqlite3.Connection, owner: str) -> set[str]:
    prefix = f"{folded(owner)}."
    query = "select entry_id from names where folded > ? and folded < ?"
    return {row[0] for row in db.execute(query, (prefix, prefix + "\U0010ffff"))}


def listed_names(db: sqlite3.Connection) -> list[str]:
    """The APIs that the docs list."""
    query = """select name from listings cross join entries on entries.id = entry_id
        where listings.kind in ('api', 'label') and entries.kind = 'api'"""
    return [name for (name,) in db.execute(query)]
