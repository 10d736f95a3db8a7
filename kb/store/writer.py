"""Bringing a store up to date with a corpus, in one transaction."""

import re
import sqlite3
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sqlite_utils import Database

from kb.digest import digest
from kb.index.fields import Terms, terms_of, texts_of
from kb.model.records import Corpus, Entry
from kb.store import index, index_writer, rows, schema, vectors
from kb.store.format import APPLICATION_ID, FORMAT, Damaged, explained, format_of
from kb.store.tables import LISTINGS, SHORT_NAMES, WARNINGS, Row, Table

_BATCH = 100  # Entries, whose rows are in memory at once.

# Like `map`, told how many there are. A build gives one that spreads the analysis of text over its workers.
Mapper = Callable[[Callable[[Any], Terms], Iterable[Any], int], Iterable[Terms]]


@dataclass(frozen=True, slots=True)
class Inputs:
    """What a corpus was made from."""

    build: str  # A digest of all of it.
    code: str  # A digest of kb itself. Another kb may analyse text differently, so it rewrites every entry.
    sources: Sequence[tuple[str, int, str, str, str | None]]
    files: Sequence[tuple[str, str, str]]
    synonyms: Sequence[Sequence[str]] = ()
    embedded: vectors.Embedded | None = None


@dataclass(frozen=True, slots=True)
class Changes:
    added: int = 0
    changed: int = 0
    removed: int = 0


@contextmanager
def writing(path: Path, *, replace_damaged: bool = False) -> Iterator["Writer"]:
    try:
        if replace_damaged and path.exists() and _is_damaged(path):
            for suffix in ("-wal", "-shm", ""):
                Path(f"{path}{suffix}").unlink(missing_ok=True)
        db = Database(path, execute_plugins=False)
        try:
            yield Writer(db, path)
        finally:
            db.close()
    except sqlite3.Error as error:
        raise explained(error, path) from error


def _is_damaged(path: Path) -> bool:
    with path.open("rb") as file:
        header = file.read(100)
    if header.startswith(b"SQLite format 3") and int.from_bytes(header[60:64]) > FORMAT:
        return False  # Even a damaged store of a newer kb is not this one's to replace.
    db = sqlite3.connect(path)
    try:
        return bool(db.execute("pragma quick_check(1)").fetchone()[0] != "ok")
    except sqlite3.Error as error:
        return isinstance(explained(error, path), Damaged)
    finally:
        db.close()


class Writer:
    def __init__(self, db: Database, path: Path) -> None:
        self._db, self._path = db, path
        self._index = index_writer.IndexWriter(db.conn)
        self._is_current = format_of(db.conn, path) == FORMAT
        self._meta: dict[str, str] = dict(db.execute("select key, value from meta")) if self._is_current else {}

    def model(self) -> vectors.StoredModel | None:
        return vectors.model(self._db.conn) if self._is_current else None

    def kept_vectors(self) -> set[bytes]:
        return vectors.kept_digests(self._db.conn)

    def keep_vectors(self, new: Iterable[tuple[bytes, bytes]]) -> None:
        """In a transaction of their own, so that they outlast a build that is killed."""
        self._db.enable_wal()
        with self._db.atomic():
            vectors.keep(self._db.conn, new)

    def holds(self, build: str) -> bool:
        return self._meta.get("build") == build

    def write(self, entries: deque[Entry], rest: Corpus, inputs: Inputs, mapper: Mapper, *, full: bool) -> Changes:
        """Empties `entries`. Python keeps a UTF-8 copy in each string that is stored, so they must be let go."""
        db = self._db
        afresh = full or self._meta.get("code") != inputs.code
        db.enable_wal()  # Readers go on seeing the last build until this one commits.
        db.execute("pragma cache_size = -16000")
        db.execute(f"pragma foreign_keys = {not afresh:d}")  # For the cascades, which a fresh start does not need.
        with db.atomic():
            old = dict(db.execute("select id, digest from entries")) if self._meta and not full else {}
            new = {} if afresh else self._keep_unchanged(entries, old)
            new |= self.put(entries, rest, inputs, mapper, afresh=afresh)
        changed = sum(new[entry_id] != old[entry_id] for entry_id in new.keys() & old.keys())
        return Changes(len(new.keys() - old.keys()), changed, len(old.keys() - new.keys()))

    def put(
        self, entries: deque[Entry], rest: Corpus, inputs: Inputs, mapper: Mapper, *, afresh: bool
    ) -> dict[str, bytes]:
        """Add the entries and replace the rest, inside the caller's transaction. Returns the entries' digests."""
        if afresh:
            self._make_tables()
        digests = self._add(entries, mapper)
        categories, members = rows.category_rows(rest.categories)
        self._replace(("sources", ()), inputs.sources)
        self._replace(("files", ()), inputs.files)
        self._replace(("categories", ()), categories)
        self._replace(("entry_categories", ()), members)
        self._replace_records(LISTINGS, rest.listings)
        self._replace_records(WARNINGS, rest.problems)
        self._replace_records(SHORT_NAMES, rest.short_names)
        meta = self._meta | {"build": inputs.build, "code": inputs.code}
        self._db.table("meta").insert_all(({"key": key, "value": meta[key]} for key in sorted(meta)), replace=True)
        self._assign_vectors(inputs.embedded)
        self._index.finish(inputs.synonyms, optimise=afresh)
        return digests

    def _make_tables(self) -> None:
        """Replace kb's own tables, of any format, with empty ones. Those that a user added stay."""
        script = schema.SCHEMA + index_writer.SCHEMA + vectors.SCHEMA
        for name in {*re.findall(r"create (?:virtual )?table (\w+)", script), *schema.FORMAT_1_TABLES}:
            self._db.execute(f"drop table if exists {name}")
        for statement in _statements(script):
            self._db.execute(statement)
        self._db.execute(f"pragma application_id = {APPLICATION_ID}")
        self._db.execute(f"pragma user_version = {FORMAT}")
        self._meta = {}

    def _keep_unchanged(self, entries: deque[Entry], old: dict[str, bytes]) -> dict[str, bytes]:
        """Take them out of `entries`, remove all others from the store, and return their digests."""
        kept = {}
        for entry in _drained(entries, len(entries)):
            if entry.id in old and old[entry.id] == digest(entry):
                kept[entry.id] = old[entry.id]
            else:
                entries.append(entry)
        query = "select number from entries where id = ?"
        numbers = [self._db.execute(query, (key,)).fetchone()[0] for key in old.keys() - kept.keys()]
        self._index.remove(numbers)
        self._db.conn.executemany("delete from entries where number = ?", ((number,) for number in numbers))
        return kept

    def _add(self, entries: deque[Entry], mapper: Mapper) -> dict[str, bytes]:
        """Return their digests."""
        digests: dict[str, bytes] = {}
        first = self._db.execute("select coalesce(max(number), 0) + 1 from entries").fetchone()[0]
        terms = iter(mapper(terms_of, map(texts_of, _drained(entries.copy(), len(entries))), len(entries)))
        while batch := list(_drained(entries, _BATCH)):
            start = first + len(digests)
            tables: dict[rows.Into, list[Row]] = defaultdict(list)
            for number, entry in enumerate(batch, start):
                digests[entry.id] = digest(entry)
                for table, row in rows.entry_rows(entry, number, digests[entry.id]):
                    tables[table].append(row)
            for table, table_rows in tables.items():
                self._insert(table, table_rows)
            self._index.add(zip(range(start, start + len(batch)), terms, strict=False))
        return digests

    def _assign_vectors(self, embedded: vectors.Embedded | None) -> None:
        numbers = index.numbers_by_id(self._db.conn) if embedded else {}
        assigned = sorted((numbers[entry_id], key) for entry_id, key in embedded.digests) if embedded else []
        model = embedded.model._replace(stamp=digest(assigned).hex()) if embedded else None
        vectors.assign(self._db.conn, assigned, model)

    def _replace_records(self, table: Table, records: Sequence[object]) -> None:
        self._replace((table.name, table.columns), [row for _, row in table.rows(records)])

    def _replace(self, into: rows.Into, new: Sequence[Row]) -> None:
        key, value = f"digest of {into[0]}", digest(new).hex()
        if self._meta.get(key) != value:
            self._db.execute(f"delete from {into[0]}")
            self._insert(into, new)
            self._meta[key] = value

    def _insert(self, into: rows.Into, batch: Sequence[Row]) -> None:
        """With no columns named, a row has them all, in the schema's order."""
        # insert_all opens a savepoint for each hundred rows, and FTS5 writes a segment at each savepoint.
        if batch:
            table = f"{into[0]} ({', '.join(into[1])})" if into[1] else into[0]
            self._db.conn.executemany(f"insert into {table} values ({','.join('?' * len(batch[0]))})", batch)


def _statements(script: str) -> Iterator[str]:
    """One at a time, since `executescript` would commit."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""


def _drained(entries: deque[Entry], most: int) -> Iterator[Entry]:
    return (entries.popleft() for _ in range(min(most, len(entries))))
