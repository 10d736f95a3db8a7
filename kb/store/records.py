"""The store read back as records, with as much as the audit needs.

Of links, only the broken ones are read, and of sections, only those of mappings.
"""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from typing import Any, TypeVar

from kb.model.mappings import Action, Code, Example, MappingRecord, Overload, Row, Side
from kb.model.records import (
    Corpus,
    Entry,
    Formula,
    Kind,
    Link,
    LinkKind,
    Listing,
    ListingKind,
    Origin,
    Relation,
    Section,
    Signature,
    Text,
)
from kb.model.results.details import Param

Record = TypeVar("Record")
_PARAM = "name, type, default_value, description"
_CHOSEN = "(select value from json_each(:ids))"


class _Tables:
    """The rows that belong to some entries or, with None, to all."""

    def __init__(self, db: sqlite3.Connection, ids: Collection[str] | None) -> None:
        self._db, self._ids = db, None if ids is None else json.dumps(list(ids))

    def rows(self, table: str, key: str, columns: str, where: str = "1", order: str = "position") -> sqlite3.Cursor:
        parent = {"text_id": "texts", "signature_id": "signatures"}.get(key)
        chosen = f"(select id from {parent} where entry_id in {_CHOSEN})" if parent else _CHOSEN
        where += "" if self._ids is None else f" and {key} in {chosen}"
        query = f"select {key}, {columns} from {table} where {where} order by {key}, {order}"
        return self._db.execute(query, {"ids": self._ids})


def _grouped(rows: Iterable[Any], record: Callable[..., Record]) -> dict[str, tuple[Record, ...]]:
    lists: dict[str, list[Record]] = defaultdict(list)
    for key, *fields in rows:
        lists[key].append(record(*fields))
    return defaultdict(tuple, {key: tuple(records) for key, records in lists.items()})


def read_corpus(db: sqlite3.Connection, ids: Collection[str] | None = None) -> Corpus:
    """Those entries, with the listings that name them or stand in their pages. With None, everything."""
    tables = _Tables(db, ids)
    aliases = _grouped(tables.rows("names", "entry_id", "name", "alias", "name"), str)
    relations = _grouped(tables.rows("relations", "entry_id", "kind, other_id"), Relation)
    properties = _grouped(tables.rows("properties", "entry_id", "key, value"), lambda *pair: pair)
    params = _grouped(tables.rows("parameters", "signature_id", _PARAM), Param)
    signatures = _grouped(
        tables.rows("signatures", "entry_id", "id, text, origin, returns"),
        lambda key, text, origin, returns: Signature(text, Origin(origin), params[key], returns),
    )
    texts, mappings = _texts(tables), _mappings(tables)
    columns = "kind, name, title, summary, source, path, line, url, type, native"
    entries = []
    for key, kind, *own, native in tables.rows("entries", "id", columns, order="number"):
        joined = (aliases[key], signatures[key], texts[key], properties[key], mappings.get(key), (), relations[key])
        fields: list[Any] = [key, Kind(kind), *own, bool(native), *joined]
        entries.append(Entry(*fields))
    return Corpus(tuple(entries), listings=_listings(db, ids))


def _texts(tables: _Tables) -> dict[str, tuple[Text, ...]]:
    params = _grouped(tables.rows("documented_parameters", "text_id", _PARAM), Param)
    formulas = _grouped(
        tables.rows("formulas", "text_id", "latex, line, display"),
        lambda latex, line, display: Formula(latex, line, bool(display)),
    )
    links = _grouped(
        tables.rows("links", "text_id", "kind, target, line, entry_id", "broken"),
        lambda kind, target, line, entry_id: Link(LinkKind(kind), target, line, entry_id, broken=True),
    )
    of_mapping = "(select origin from texts where id = text_id) = 'mapping'"
    sections = _grouped(tables.rows("sections", "text_id", "title, level, line, markdown, ''", of_mapping), Section)

    def text(key: str, origin: str, path: str, line: int, lang: str, summary: str, source: str, name: str) -> Text:
        parts = (sections[key], params[key], None, links[key], formulas[key])
        return Text(Origin(origin), path, line, lang, summary, *parts, source=source, name=name)

    return _grouped(tables.rows("texts", "entry_id", "id, origin, path, line, lang, summary, source, name"), text)


def _mappings(tables: _Tables) -> dict[str, MappingRecord]:
    """The store has no lines for headings, so each has that of its mapping."""

    def parts(table: str, columns: str) -> dict[str, tuple[Any, ...]]:
        rows = tables.rows(table, "entry_id", f"overload, {columns}", order="overload, position")
        return _grouped(((f"{key}.{overload}", row) for key, overload, *row in rows), list)

    signatures = parts("mapping_signatures", "side, text, line")
    rows = parts("mapping_params", "source, target, note, action, line, value, default_differs, returns")
    examples = parts("mapping_examples", "title, line, code_before, code_after, note")

    def overload(key: str, source: str, target: str | None, summary: str, line: int) -> Overload:
        def side(name: str, which: str) -> Side:
            return Side(name, line, None, tuple(Code(text, at) for said, text, at in signatures[key] if said == which))

        return Overload(
            side(source, "source"),
            side(target, "target") if target else None,
            summary,
            tuple(Row(r[0], r[1], r[2], Action(r[3]), r[4], r[5], bool(r[6]), bool(r[7])) for r in rows[key]),
            tuple(
                Example(title, at, before and Code(before, at), after and Code(after, at), note)
                for title, at, before, after, note in examples[key]
            ),
        )

    forms = _grouped(
        tables.rows("mapping_overloads", "entry_id", "overload, target_api, summary", order="overload"),
        lambda *row: row,
    )
    columns = (
        "source_api, target_api, category, alias_of, label, remark, (select line from entries where id = entry_id)"
    )
    found = {}
    for key, source, target, category, alias_of, label, remark, line in tables.rows(
        "mappings", "entry_id", columns, order="source_api"
    ):
        overloads = tuple(overload(f"{key}.{n}", source, to, summary, line) for n, to, summary in forms[key])
        found[key] = MappingRecord(source, target, category, alias_of, label, remark, overloads, line)
    return found


def _listings(db: sqlite3.Connection, ids: Collection[str] | None) -> tuple[Listing, ...]:
    pages = f"(select source, path from entries where id in {_CHOSEN} and +kind = 'page')"  # The + rules out an index.
    chosen = f"where entry_id in {_CHOSEN} or (entry_id is null and (source, path) in {pages})"
    rows = db.execute(
        f"select kind, target, line, source, path, entry_id from listings {'' if ids is None else chosen} order by id",
        {"ids": json.dumps(list(ids or ()))},
    )
    return tuple(
        Listing(ListingKind(kind), target, line, source=source, path=path, entry_id=entry_id)
        for kind, target, line, source, path, entry_id in rows
    )


def api_ids(db: sqlite3.Connection, names: Iterable[str]) -> set[str]:
    """The APIs that have any of these names."""
    query = "select entry_id from names cross join entries on id = entry_id where folded = ? and kind = 'api'"
    return {row[0] for name in set(names) for row in db.execute(query, (name.casefold(),))}


def member_ids(db: sqlite3.Connection, owner: str) -> set[str]:
    prefix = f"{owner.casefold()}."
    query = "select entry_id from names where folded > ? and folded < ?"
    return {row[0] for row in db.execute(query, (prefix, prefix + "\U0010ffff"))}


def listed_names(db: sqlite3.Connection) -> list[str]:
    """The APIs that the docs list."""
    query = """select name from listings cross join entries on entries.id = entry_id
        where listings.kind in ('api', 'label') and entries.kind = 'api'"""
    return [name for (name,) in db.execute(query)]
