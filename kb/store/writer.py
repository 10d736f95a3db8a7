"""Bringing a store up to date with a corpus, in one transaction."""

import json
import os
import sqlite3
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import count, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kb.digest import digest
from kb.index.fields import Terms, terms_of, texts_of
from kb.model.records import Category, Corpus, Entry
from kb.model.results.overviews import BuildWarning
from kb.store import index, index_writer, overviews, schema, vectors
from kb.store.category_rows import category_rows
from kb.store.columns import Row
from kb.store.format import FORMAT, Damaged, explained, format_of
from kb.store.table import Table

if TYPE_CHECKING:
    from sqlite_utils import Database

_BATCH = 100  # Entries, whose rows are in memory at once.
_CHECK_AT_COMMIT = "pragma defer_foreign_keys = on"  # Entries refer to each other, and are replaced one by one.
_LACKS_ENTRIES = "select 1 from search_totals where entries != (select count(*) from entries)"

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
        if self._meta and connection.execute(_LACKS_ENTRIES).fetchone():
            self._meta["code"] = ""  # Another program has changed it, so all is written again.

    @cached_property
    def _db(self) -> "Database":
        """The store in sqlite-utils, whose import takes as long as a small edit. So only new tables need it."""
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

    def build_by(self, code: str) -> str | None:
        """The id of the store's build, if this kb made it in this folder."""
        return self._meta.get("build") if self._meta.get("code") == code else None

    def totals(self) -> tuple[int, list[BuildWarning]]:
        """How many entries the store has, and its warnings."""
        return self._sql.execute("select entries from search_totals").fetchone()[0], overviews.warnings(self._sql)

    def write(
        self,
        entries: deque[Entry],
        rest: Corpus,
        inputs: Inputs,
        mapper: Mapper,
        *,
        full: bool,
        unchanged: Set[str] = frozenset(),
    ) -> Changes:
        """Store a corpus. `entries` is emptied, since Python keeps a UTF-8 copy in each string that it stores.

        It lacks the entries with the `unchanged` ids, which stay as they are stored.
        """
        db = self._sql
        afresh = full or self._meta.get("code") != inputs.code
        db.execute("pragma journal_mode = wal")  # Readers go on seeing the last build until this one commits.
        db.execute("pragma cache_size = -16000")
        db.execute(f"pragma foreign_keys = {not afresh:d}")  # For the cascades, which a fresh start does not need.
        with db:
            db.execute("begin immediate")
            db.execute(_CHECK_AT_COMMIT)
            old = index.digests_by_id(db) if self._meta and not full else {}
            self.put(entries, rest, inputs, mapper, afresh=afresh, unchanged=unchanged)
            db.execute("delete from vectors where digest not in (select digest from entry_vectors)")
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
        self._meta = meta | {"build": inputs.build, "code": inputs.code}
        with self._sql:
            self._replace(schema.SOURCES, inputs.sources)
            self._write_meta()
        return self._changes_since(old)

    def _changes_since(self, old: dict[str, bytes]) -> Changes:
        new = index.digests_by_id(self._sql)
        changed = sum(new[entry_id] != old[entry_id] for entry_id in new.keys() & old.keys())
        return Changes(len(new.keys() - old.keys()), changed, len(old.keys() - new.keys()))

    def put(
        self,
        entries: deque[Entry],
        rest: Corpus,
        inputs: Inputs,
        mapper: Mapper,
        *,
        afresh: bool,
        unchanged: Set[str] = frozenset(),
    ) -> None:
        """Do what `write` does, inside the caller's transaction."""
        if afresh:
            from kb.store.schema_writer import make_indexes, make_tables

            make_tables(self._db)
            self._meta = {}
        stored = index.numbers_by_id(self._sql)
        outdated = self._drop_stored(entries, stored.keys() - unchanged)
        is_edit = not afresh and outdated == {entry.id for entry in entries}
        evidence = self._index.evidence(outdated) if is_edit else None
        self._remove([stored[key] for key in outdated])
        new = count(max(stored.values(), default=0) + 1)
        numbers = {entry.id: stored.get(entry.id) or next(new) for entry in entries}
        entries.extend(sorted(_drained(entries, len(entries)), key=lambda entry: numbers[entry.id]))
        self._add(entries, iter(sorted(numbers.values())), mapper)
        self._replace(schema.SOURCES, inputs.sources)
        self._replace(schema.FILES, inputs.files)
        self._replace_categories(rest.categories)
        self._replace_records(schema.LISTINGS, rest.listings)
        self._replace_records(schema.WARNINGS, rest.problems)
        has_new_short_names = self._replace_records(schema.SHORT_NAMES, rest.short_names)
        if afresh:
            make_indexes(self._db)
        self._assign_vectors(inputs.embedded, {stored[key] for key in unchanged})
        self._meta |= {"build": inputs.build, "code": inputs.code}
        self._write_meta()
        has_same_evidence = is_edit and not has_new_short_names and evidence == self._index.evidence(outdated)
        self._index.finish(inputs.synonyms, has_same_evidence=has_same_evidence)
        if afresh:
            self._index.optimise()

    def _drop_stored(self, entries: deque[Entry], ids: set[str]) -> set[str]:
        """Take out of `entries` those that the store has as they are. Return the rest of its `ids`."""
        digests = index.digests_by_id(self._sql)
        for entry in _drained(entries, len(entries)):
            if entry.id in ids and digests[entry.id] == digest(entry):
                ids.remove(entry.id)
            else:
                entries.append(entry)
        return ids

    def _remove(self, numbers: Sequence[int]) -> None:
        self._index.remove(numbers)
        self._sql.executemany("delete from entries where number = ?", ((number,) for number in numbers))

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

    def _assign_vectors(self, embedded: vectors.Embedded | None, unchanged: set[int]) -> None:
        self._meta.pop("model", None)
        assigned = []
        if embedded:
            numbers = index.numbers_by_id(self._sql)
            kept = (row for row in self._sql.execute("select number, digest from entry_vectors") if row[0] in unchanged)
            assigned = sorted([*kept, *((numbers[entry_id], key) for entry_id, key in embedded.digests)])
            self._meta["model"] = json.dumps(embedded.model._replace(stamp=digest(assigned).hex())._asdict())
        self._replace(schema.ENTRY_VECTORS, assigned)

    def _write_meta(self) -> None:
        self._sql.execute("delete from meta")
        self._insert(schema.META, sorted(self._meta.items()))

    def _replace_categories(self, categories: Sequence[Category]) -> None:
        if self._differs("tree", categories):
            rows, members = category_rows(categories)
            self._replace(schema.CATEGORIES, list(map(schema.CATEGORIES.values, rows)))
            self._replace(schema.ENTRY_CATEGORIES, members)

    def _replace_records(self, table: Table, records: Sequence[object]) -> bool:
        """Return whether they differ from those that were stored."""
        if differs := self._differs(table.name, records):
            self._sql.execute(f"delete from {table.name}")
            self._insert(table, [(position, *table.values(record)) for position, record in enumerate(records)])
        return differs

    def _replace(self, table: Table, rows: Sequence[Row]) -> None:
        if self._differs(table.name, rows):
            self._sql.execute(f"delete from {table.name}")
            self._insert(table, rows)

    def _differs(self, name: str, value: object) -> bool:
        """Whether a value is not the one that was last written under that name. It counts as written from now on."""
        old, self._meta[f"digest of {name}"] = self._meta.get(f"digest of {name}"), digest(value).hex()
        return old != self._meta[f"digest of {name}"]

    def _insert(self, table: Table, rows: Sequence[Row]) -> None:
        # With sqlite-utils' insert_all, which opens a savepoint for each 999 values, writing takes 60% longer.
        names, marks = '", "'.join(table.columns), ",".join("?" * len(table.columns))
        self._sql.executemany(f'insert into {table.name} ("{names}") values ({marks})', rows)


def _drained(entries: deque[Entry], most: int) -> Iterator[Entry]:
    return (entries.popleft() for _ in range(min(most, len(entries))))
