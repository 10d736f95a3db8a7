"""Results of earlier builds, in a file beside the store. Deleting it costs only time."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from zlib import crc32

_TABLE = "create table if not exists results (label text, key blob, sum integer, value blob, primary key (label, key))"


class Cache:
    """Without a path, it lasts as long as the object. Another `version` of kb's code starts it afresh.

    It never fails a build: a file that is damaged, or cannot be written, is discarded.
    """

    def __init__(self, path: Path | None = None, version: int = 0) -> None:
        self._path, self._version = path, version
        self._used: dict[str, set[bytes]] = defaultdict(set)
        self._may_retry = True
        self._db = sqlite3.connect(":memory:")
        with self._discarding():
            self._open(path)

    def get(self, label: str, key: bytes) -> bytes | None:
        self._used[label].add(key)
        with self._discarding():
            row = self._db.execute(
                "select value, sum from results where label = ? and key = ?", (label, key)
            ).fetchone()
            # SQLite notices damage to its own structure, but not to what that holds.
            if row and isinstance(row[0], bytes) and crc32(row[0], crc32(key)) == row[1]:
                return row[0]
        return None

    def put(self, label: str, key: bytes, value: bytes) -> None:
        self._used[label].add(key)
        with self._discarding():
            row = (label, key, crc32(value, crc32(key)), value)
            self._db.execute("insert or replace into results values (?, ?, ?, ?)", row)

    def use(self, label: str, keys: Iterable[bytes]) -> None:
        self._used[label].update(keys)

    def save(self, *, prune: bool = True) -> None:
        """Keep what was added. With `prune`, drop what the labels in use no longer ask for."""
        with self._discarding():
            for label, used in self._used.items() if prune else ():
                keys = self._db.execute("select key from results where label = ?", (label,)).fetchall()
                unused = [(label, key) for (key,) in keys if key not in used]
                self._db.executemany("delete from results where label = ? and key = ?", unused)
            self._db.commit()

    def close(self) -> None:
        self._db.close()

    def _open(self, path: Path | None) -> None:
        self._db.close()
        self._db = sqlite3.connect(path or ":memory:")
        is_empty = not self._db.execute("select 1 from sqlite_master").fetchone()
        if not is_empty and self._db.execute("pragma user_version").fetchone()[0] != self._version:
            raise sqlite3.DatabaseError("written by another version of kb")
        self._db.execute("pragma page_size = 16384")  # Smaller pages would be left a fifth empty.
        self._db.execute(_TABLE)
        self._db.execute(f"pragma user_version = {self._version:d}")

    @contextmanager
    def _discarding(self) -> Iterator[None]:
        """Go on with a new file or, if that fails too, in memory."""
        try:
            yield
        except (sqlite3.Error, UnicodeError):  # SQLite's message may quote the damaged bytes.
            self._db.close()
            with suppress(OSError):
                if self._path:
                    self._path.unlink()
            path, self._may_retry = self._path if self._may_retry else None, False
            with self._discarding():
                self._open(path)
