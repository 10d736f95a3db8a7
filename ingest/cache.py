"""Results of earlier builds, in a file beside the store. Deleting it costs only time."""

import sqlite3
from collections import defaultdict
from pathlib import Path

_TABLE = "create table if not exists results (label text, key blob, value blob, primary key (label, key))"


class Cache:
    """Without a path, it lasts as long as the object. Another `version` of kb's code starts it afresh."""

    def __init__(self, path: Path | None = None, version: int = 0) -> None:
        self._used: dict[str, set[bytes]] = defaultdict(set)
        self._db = sqlite3.connect(path or ":memory:")
        if path and not self._is_usable(version):
            self._db.close()
            path.unlink(missing_ok=True)
            self._db = sqlite3.connect(path)
        self._db.execute(_TABLE)
        self._db.execute(f"pragma user_version = {version:d}")

    def _is_usable(self, version: int) -> bool:
        try:
            self._db.execute("select count(*) from results")
            return bool(self._db.execute("pragma user_version").fetchone()[0] == version)
        except sqlite3.DatabaseError:
            return False

    def get(self, label: str, key: bytes) -> bytes | None:
        self._used[label].add(key)
        row = self._db.execute("select value from results where label = ? and key = ?", (label, key)).fetchone()
        return row[0] if row else None

    def put(self, label: str, key: bytes, value: bytes) -> None:
        self._db.execute("insert or replace into results values (?, ?, ?)", (label, key, value))

    def save(self) -> None:
        """Keep what was added, and drop what the labels in use no longer ask for."""
        for label, used in self._used.items():
            keys = self._db.execute("select key from results where label = ?", (label,)).fetchall()
            unused = [(label, key) for (key,) in keys if key not in used]
            self._db.executemany("delete from results where label = ? and key = ?", unused)
        self._db.commit()

    def close(self) -> None:
        self._db.close()
