"""Bringing a store up to date with a corpus, in one transaction."""

import json
import os
import sqlite3
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import count, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kb.digest import digest
from kb.index.fields import Terms, terms_of, texts_of
from kb.model.records import Corpus, Entry
from kb.model.results.overviews import BuildWarning
from kb.store import index, index_writer, overviews, schema, vectors
from kb.store.category_rows import category_rows
from kb.store.columns import Row
from kb.store.corpus import StoredEntries
from kb.store.format import FORMAT, Damaged, explained, format_of
from kb.store.table import Table

if TYPE_CHECKING:
    from sqlite_utils import Database

_BATCH = 100  # Entries, whose rows are in memory at once.
_CHECK_AT_COMMIT = "pragma defer_foreign_keys = on"  # Entries refer to each other, and are replaced one by one.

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
    with closing(sqlite3.connect(path)) as db:
        try:
            return bool(db.execute("pragma quick_check(1)").fetchone()[0] != "ok")
        except sqlite3.Error as error:
            return isinstance(explained(error, path), Damaged)


class Writer:
    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self._sql = connection
        self._index = index_writer.IndexWriter(connection)
        self._is_current = format_of(connection, path) == FORMAT
        self._meta: dict[str, str] = dict(connection.execute("select key, value from meta") if self._is_current else ())

    @cached_property
    def _db(self) -> "Database":
        """The store in sqlite-utils, whose import takes as long as all of a small edit. So `rewrite` goes without."""
        from sqlite_utils import Database

        return Database(self._sql, execute_plugins=False)

    def model(self) -> vectors.StoredModel | None:
        return vectors.model(self._sql) if self._is_current else None

    def kept_vectors(self) -> set[bytes]:
        return vectors.kept_digests(self._sql)

    def keep_vectors(self, new: Iterable[tuple[bytes, bytes]]) -> None:
        """Store vectors in a transaction of their own, so that they outlast a build that is killed."""
        from kb.store.schema_writer import make_table

        self._db.enable_wal()
        with self._db.atomic():
            make_table(self._db, schema.VECTORS)
            self._db.table("vectors").insert_all([("digest", "vector"), *new], replace=True)

    def holds(self, inputs: Inputs) -> bool:
        return (self._meta.get("build"), self._meta.get("code")) == (inputs.build, inputs.code)

    def totals(self) -> tuple[int, list[BuildWarning]]:
        """How many entries the store has, and its warnings."""
        return self._sql.execute("select entries from search_totals").fetchone()[0], overviews.warnings(self._sql)

    def write(self, entries: deque[Entry], rest: Corpus, inputs: Inputs, mapper: Mapper, *, full: bool) -> Changes:
        """Store a corpus. `entries` is emptied, since Python keeps a UTF-8 copy in each string that it stores."""
        db = self._db
        afresh = full or self._meta.get("code") != inputs.code
        db.enable_wal()  # Readers go on seeing the last build until this one commits.
        db.execute("pragma cache_size = -16000")
        db.execute(f"pragma foreign_keys = {not afresh:d}")  # For the cascades, which a fresh start does not need.
        with db.atomic():
            db.execute(_CHECK_AT_COMMIT)
            old = index.digests_by_id(self._sql) if self._meta and not full else {}
            if not afresh:
                self._keep_unchanged(entries, old)
            self.put(entries, rest, inputs, mapper, afresh=afresh)
            db.table("vectors").delete_where("digest not in (select digest from entry_vectors)")
            return self._changes_since(old)

    def save_copy(self, file: Path) -> None:
        """Leave the store as it is now for `take_copy`, if there is room. Nothing of a removed entry goes with it."""
        draft = file.with_suffix(f".{os.getpid()}.tmp")
        with suppress(OSError, sqlite3.Error):
            try:
                with self._sql:
                    self._index.optimise()
                self._sql.execute("vacuum into ?", (str(draft),))
                draft.replace(file)
            finally:
                draft.unlink(missing_ok=True)

    def take_copy(self, file: Path, inputs: Inputs) -> Changes | None:
        """Become the store that was made from the same content in another place. None if there is no sound one."""
        old = index.digests_by_id(self._sql) if self._meta else {}
        try:
            with closing(sqlite3.connect(file)) as copy:
                meta = dict(copy.execute("select key, value from meta"))
                if copy.execute("pragma quick_check(1)").fetchone()[0] != "ok":
                    return None
                self._sql.execute("pragma journal_mode = wal")
                copy.backup(self._sql)
        except (sqlite3.Error, UnicodeError):
            return None
        self._meta = meta | {"build": inputs.build, "code": inputs.code, "layout": inputs.layout}
        with self._sql:
            self._replace(schema.SOURCES, inputs.sources)
            self._write_meta()
        return self._changes_since(old)

    def _changes_since(self, old: dict[str, bytes]) -> Changes:
        new = index.digests_by_id(self._sql)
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
        """Put these in the place of the entries that have their ids, from which only their prose may differ."""
        self._sql.execute("pragma foreign_keys = on")
        with self._sql:
            self._sql.execute("begin immediate")
            self._sql.execute(_CHECK_AT_COMMIT)
            uses = [self._index.uses(entry.id) for entry in entries]
            self._add(deque(entries), iter(self._remove(entry.id for entry in entries)), mapper)
            self._replace(schema.FILES, inputs.files)
            self._meta["build"] = inputs.build
            self._write_meta()
            self._index.finish(inputs.synonyms, has_same_uses=uses == [self._index.uses(e.id) for e in entries])
        return Changes(changed=len(entries))

    def put(self, entries: deque[Entry], rest: Corpus, inputs: Inputs, mapper: Mapper, *, afresh: bool) -> None:
        """Add the entries and replace the rest, inside the caller's transaction."""
        from kb.store.schema_writer import make_indexes, make_tables

        if afresh:
            make_tables(self._db)
            self._meta = {}
        (last,) = self._sql.execute("select coalesce(max(number), 0) from entries").fetchone()
        self._add(entries, count(last + 1), mapper)
        categories, members = category_rows(rest.categories)
        self._replace(schema.SOURCES, inputs.sources)
        self._replace(schema.FILES, inputs.files)
        self._replace(schema.CATEGORIES, list(map(schema.CATEGORIES.values, categories)))
        self._replace(schema.ENTRY_CATEGORIES, members)
        self._replace_records(schema.LISTINGS, rest.listings)
        self._replace_records(schema.WARNINGS, rest.problems)
        self._replace_records(schema.SHORT_NAMES, rest.short_names)
        if afresh:
            make_indexes(self._db)
        self._assign_vectors(inputs.embedded)
        self._meta |= {"build": inputs.build, "code": inputs.code, "layout": inputs.layout}
        self._write_meta()
        self._index.finish(inputs.synonyms)
        if afresh:
            self._index.optimise()

    def _keep_unchanged(self, entries: deque[Entry], old: dict[str, bytes]) -> None:
        """Take the entries that the store has already out of `entries`, and remove all others from the store."""
        outdated = set(old)
        for entry in _drained(entries, len(entries)):
            if entry.id in old and old[entry.id] == digest(entry):
                outdated.remove(entry.id)
            else:
                entries.append(entry)
        self._remove(outdated)

    def _remove(self, ids: Iterable[str]) -> list[int]:
        """Delete entries, and return the numbers that they had."""
        numbers = [self._sql.execute("select number from entries where id = ?", (key,)).fetchone()[0] for key in ids]
        self._index.remove(numbers)
        self._sql.executemany("delete from entries where number = ?", ((number,) for number in numbers))
        return numbers

    def _add(self, entries: deque[Entry], numbers: Iterator[int], mapper: Mapper) -> None:
        terms = iter(mapper(terms_of, map(texts_of, _drained(entries.copy(), len(entries))), len(entries)))
        while batch := list(_drained(entries, _BATCH)):
            own = list(islice(numbers, len(batch)))
            rows: dict[Table, list[Row]] = defaultdict(list)
            for number, entry in zip(own, batch, strict=True):
                schema.ENTRIES.add_rows(rows, entry, (number,))
            for table, table_rows in rows.items():
                self._insert(table, table_rows)
            self._index.add(zip(own, terms, strict=False))

    def _assign_vectors(self, embedded: vectors.Embedded | None) -> None:
        self._meta.pop("model", None)
        assigned = []
        if embedded:
            numbers = index.numbers_by_id(self._sql)
            assigned = sorted((numbers[entry_id], key) for entry_id, key in embedded.digests)
            self._meta["model"] = json.dumps(embedded.model._replace(stamp=digest(assigned).hex())._asdict())
        self._replace(schema.ENTRY_VECTORS, assigned)

    def _write_meta(self) -> None:
        self._sql.execute("delete from meta")
        self._insert(schema.META, sorted(self._meta.items()))

    def _replace_records(self, table: Table, records: Sequence[object]) -> None:
        self._replace(table, [(position, *table.values(record)) for position, record in enumerate(records)])

    def _replace(self, table: Table, new: Sequence[Row]) -> None:
        key, value = f"digest of {table.name}", digest(new).hex()
        if self._meta.get(key) != value:
            self._sql.execute(f"delete from {table.name}")
            self._insert(table, new)
            self._meta[key] = value

    def _insert(self, table: Table, rows: Sequence[Row]) -> None:
        # With sqlite-utils' insert_all, which opens a savepoint for each 999 values, writing takes 60% longer.
        names, marks = '", "'.join(table.columns), ",".join("?" * len(table.columns))
        self._sql.executemany(f'insert into {table.name} ("{names}") values ({marks})', rows)


def _drained(entries: deque[Entry], most: int) -> Iterator[Entry]:
    return (entries.popleft() for _ in range(min(most, len(entries))))
