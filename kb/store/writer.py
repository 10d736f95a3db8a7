"""Bringing a store up to date with a corpus, in one transaction."""

import re
import sqlite3
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import count, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kb.digest import digest
from kb.index.fields import Terms, terms_of, texts_of
from kb.model.records import Corpus, Entry
from kb.model.results.overviews import BuildWarning
from kb.store import index, index_writer, overviews, rows, schema, vectors
from kb.store.format import APPLICATION_ID, FORMAT, Damaged, explained, format_of
from kb.store.records import StoredEntries
from kb.store.tables import LISTINGS, SHORT_NAMES, WARNINGS, Row, Table

if TYPE_CHECKING:
    from sqlite_utils import Database

_BATCH = 100  # Entries, whose rows are in memory at once.

# Like `map`, told how many there are. A build gives one that spreads the analysis of text over its workers.
Mapper = Callable[[Callable[[Any], Terms], Iterable[Any], int], Iterable[Terms]]


@dataclass(frozen=True, slots=True)
class Inputs:
    """What a corpus was made from."""

    build: str  # A digest of all of it.
    code: str  # Which kb builds, and in which folder. Where that differs, every entry is written again.
    sources: Sequence[tuple[str, int, str, str, str | None]]
    files: Sequence[tuple[str, str, str]]
    synonyms: Sequence[Sequence[str]] = ()
    embedded: vectors.Embedded | None = None
    layout: str = ""  # A digest of all of it but what the files hold.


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
        with closing(sqlite3.connect(path)) as db:
            db.execute("pragma page_size = 16384")  # For a new store. Smaller pages would be left a fifth empty.
            db.execute("pragma cache_size = -32000")  # In kB.
            yield Writer(db, path)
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
    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self._sql = connection
        self._index = index_writer.IndexWriter(connection)
        self._is_current = format_of(connection, path) == FORMAT
        self._meta: dict[str, str] = dict(connection.execute("select key, value from meta") if self._is_current else ())

    @cached_property
    def _db(self) -> "Database":
        """sqlite-utils imports NumPy and pandas where it can, which takes longer than all of a small edit."""
        from sqlite_utils import Database

        return Database(self._sql, execute_plugins=False)

    def model(self) -> vectors.StoredModel | None:
        return vectors.model(self._sql) if self._is_current else None

    def kept_vectors(self) -> set[bytes]:
        return vectors.kept_digests(self._sql)

    def keep_vectors(self, new: Iterable[tuple[bytes, bytes]]) -> None:
        """In a transaction of their own, so that they outlast a build that is killed."""
        self._db.enable_wal()
        with self._db.atomic():
            vectors.keep(self._sql, new)

    def holds(self, inputs: Inputs) -> bool:
        return (self._meta.get("build"), self._meta.get("code")) == (inputs.build, inputs.code)

    def totals(self) -> tuple[int, list[BuildWarning]]:
        """How many entries the store has, and its warnings."""
        return self._sql.execute("select entries from search_totals").fetchone()[0], overviews.warnings(self._sql)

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

    def edited_files(self, inputs: Inputs) -> dict[tuple[str, str], str] | None:
        """The stored digest of each file that holds something else now. None if more than that has changed."""
        if (self._meta.get("layout"), self._meta.get("code")) != (inputs.layout, inputs.code):
            return None
        stored = overviews.files(self._sql)
        return {(source, path): old for source, path, new in inputs.files if (old := stored[source, path]) != new}

    def stored(self) -> StoredEntries:
        return StoredEntries(self._sql, self._meta["build"])

    def rewrite(self, entries: Sequence[Entry], inputs: Inputs, mapper: Mapper) -> Changes:
        """Put these in the place of the entries that have their ids, and leave all else as it is."""
        self._sql.execute("pragma foreign_keys = on")
        with self._sql:
            self._sql.execute("begin immediate")
            self._add(deque(entries), iter(self._remove(entry.id for entry in entries)), mapper)
            self._replace(("files", ()), inputs.files)
            self._meta["build"] = inputs.build
            self._sql.executemany("insert or replace into meta values (?, ?)", sorted(self._meta.items()))
            self._index.finish(inputs.synonyms, optimise=False)
        return Changes(changed=len(entries))

    def put(
        self, entries: deque[Entry], rest: Corpus, inputs: Inputs, mapper: Mapper, *, afresh: bool
    ) -> dict[str, bytes]:
        """Add the entries and replace the rest, inside the caller's transaction. Returns the entries' digests."""
        indexes = self._make_tables() if afresh else []
        (last,) = self._sql.execute("select coalesce(max(number), 0) from entries").fetchone()
        digests = self._add(entries, count(last + 1), mapper)
        categories, members = rows.category_rows(rest.categories)
        self._replace(("sources", ()), inputs.sources)
        self._replace(("files", ()), inputs.files)
        self._replace(("categories", ()), categories)
        self._replace(("entry_categories", ()), members)
        self._replace_records(LISTINGS, rest.listings)
        self._replace_records(WARNINGS, rest.problems)
        self._replace_records(SHORT_NAMES, rest.short_names)
        for statement in indexes:  # Made from all rows at once, they are quicker to make, and smaller.
            self._db.execute(statement)
        meta = self._meta | {"build": inputs.build, "code": inputs.code, "layout": inputs.layout}
        self._db.table("meta").insert_all(({"key": key, "value": meta[key]} for key in sorted(meta)), replace=True)
        self._assign_vectors(inputs.embedded)
        self._index.finish(inputs.synonyms, optimise=afresh)
        return digests

    def _make_tables(self) -> list[str]:
        """Replace kb's own tables, of any format, with empty ones, and return the statements that index them.

        The tables that a user added stay.
        """
        script = schema.SCHEMA + index_writer.SCHEMA + vectors.SCHEMA
        for name in {*re.findall(r"create (?:virtual )?table (\w+)", script), *schema.FORMAT_1_TABLES}:
            self._db.execute(f"drop table if exists {name}")
        indexes = []
        for statement in _statements(script):
            if statement.startswith("create index"):
                indexes.append(statement)
            else:
                self._db.execute(statement)
        self._db.execute(f"pragma application_id = {APPLICATION_ID}")
        self._db.execute(f"pragma user_version = {FORMAT}")
        self._meta = {}
        return indexes

    def _keep_unchanged(self, entries: deque[Entry], old: dict[str, bytes]) -> dict[str, bytes]:
        """Take them out of `entries`, remove all others from the store, and return their digests."""
        kept = {}
        for entry in _drained(entries, len(entries)):
            if entry.id in old and old[entry.id] == digest(entry):
                kept[entry.id] = old[entry.id]
            else:
                entries.append(entry)
        self._remove(old.keys() - kept.keys())
        return kept

    def _remove(self, ids: Iterable[str]) -> list[int]:
        """Return the numbers that they had."""
        numbers = [self._sql.execute("select number from entries where id = ?", (key,)).fetchone()[0] for key in ids]
        self._index.remove(numbers)
        self._sql.executemany("delete from entries where number = ?", ((number,) for number in numbers))
        return numbers

    def _add(self, entries: deque[Entry], numbers: Iterator[int], mapper: Mapper) -> dict[str, bytes]:
        """Return their digests."""
        digests: dict[str, bytes] = {}
        terms = iter(mapper(terms_of, map(texts_of, _drained(entries.copy(), len(entries))), len(entries)))
        while batch := list(_drained(entries, _BATCH)):
            own = list(islice(numbers, len(batch)))
            tables: dict[rows.Into, list[Row]] = defaultdict(list)
            for number, entry in zip(own, batch, strict=True):
                digests[entry.id] = digest(entry)
                for table, row in rows.entry_rows(entry, number, digests[entry.id]):
                    tables[table].append(row)
            for table, table_rows in tables.items():
                self._insert(table, table_rows)
            self._index.add(zip(own, terms, strict=False))
        return digests

    def _assign_vectors(self, embedded: vectors.Embedded | None) -> None:
        numbers = index.numbers_by_id(self._sql) if embedded else {}
        assigned = sorted((numbers[entry_id], key) for entry_id, key in embedded.digests) if embedded else []
        model = embedded.model._replace(stamp=digest(assigned).hex()) if embedded else None
        vectors.assign(self._sql, assigned, model)

    def _replace_records(self, table: Table, records: Sequence[object]) -> None:
        self._replace((table.name, table.columns), [row for _, row in table.rows(records)])

    def _replace(self, into: rows.Into, new: Sequence[Row]) -> None:
        key, value = f"digest of {into[0]}", digest(new).hex()
        if self._meta.get(key) != value:
            self._sql.execute(f"delete from {into[0]}")
            self._insert(into, new)
            self._meta[key] = value

    def _insert(self, into: rows.Into, batch: Sequence[Row]) -> None:
        """With no columns named, a row has them all, in the schema's order."""
        # insert_all opens a savepoint for each hundred rows, and FTS5 writes a segment at each savepoint.
        if batch:
            table = f"{into[0]} ({', '.join(into[1])})" if into[1] else into[0]
            self._sql.executemany(f"insert into {table} values ({','.join('?' * len(batch[0]))})", batch)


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
