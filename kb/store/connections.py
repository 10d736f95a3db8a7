"""Reading a store from any thread, while builds write to it."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath

from kb.errors import KbError, Unbuilt, Unwritable
from kb.store import format

# "immutable" ignores the write-ahead log. With no locks, and as its only reader, SQLite indexes the log in memory.
_UNLOCKED = f"mode=ro&vfs={'win32' if os.name == 'nt' else 'unix'}-none"


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """One build of a store, for a job that reads it in bulk."""
    with closing(Connections(path)) as connections, connections.snapshot() as db:
        yield db


def path_of(db: sqlite3.Connection) -> Path:
    return Path(os.fsdecode(db.execute("select cast(file as blob) from pragma_database_list").fetchone()[0]))


def file_uri(path: PurePath) -> str:
    """The path as SQLite reads a URI. It allows no host, so a network share's server stays in the path."""
    name = path.as_posix().replace("%", "%25").replace("?", "%3F").replace("#", "%23")
    return f"file://{name}" if name.startswith("/") else f"file:///{name}"


def _log_state(path: Path) -> tuple[int, int] | None:
    """The size and time of the write-ahead log, or None if it holds nothing."""
    try:
        stat = Path(f"{path}-wal").stat()
    except FileNotFoundError:
        return None
    return (stat.st_size, stat.st_mtime_ns) if stat.st_size else None


class Connections:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._idle: list[tuple[sqlite3.Connection, object]] = []
        self._closed = False
        self._current = threading.local()

    @contextmanager
    def snapshot(self) -> Iterator[sqlite3.Connection]:
        """A connection whose queries see one build, as do the snapshots that this thread takes meanwhile."""
        if self._closed:
            raise KbError("this knowledge base has been closed. Open it again with kb.open.")
        if outer := getattr(self._current, "db", None):
            yield outer
            return
        try:
            db, identity = self._take()
            try:
                db.execute("begin")
                self._current.db = db
                yield db
            finally:
                self._current.db = None
                db.rollback()
                self._idle.append((db, identity))
                if self._closed:
                    self.close()
        except sqlite3.Error as error:
            raise format.explained(error, self.path) from error
        except UnicodeEncodeError as error:
            raise KbError("the text given is not valid Unicode. Check the terminal's encoding.") from error

    def close(self) -> None:
        self._closed = True
        while idle := self._pop():
            idle[0].close()

    def _pop(self) -> tuple[sqlite3.Connection, object] | None:
        try:
            return self._idle.pop()
        except IndexError:
            return None

    def _take(self) -> tuple[sqlite3.Connection, object]:
        if not self.path.is_file():
            raise self._unbuilt()
        # Write-ahead logging needs a file beside the store. Where none can be made, nobody here can build either.
        frozen = not os.access(self.path.parent, os.W_OK) and not Path(f"{self.path}-shm").exists()
        stat, log = self.path.stat(), _log_state(self.path)
        identity = (stat.st_ino, frozen and (stat.st_mtime_ns, log))
        while idle := self._pop():
            if idle[1] == identity:
                return idle
            idle[0].close()  # The file was replaced.
        try:
            if frozen:
                return self._connect(self.path, _UNLOCKED if log else "immutable=1"), identity
            return self._connect(self.path, "mode=rw"), identity
        except sqlite3.OperationalError as error:
            if not isinstance(format.explained(error, self.path), Unwritable) or _log_state(self.path):
                raise
            # On a full disk that file cannot be made either. A build may follow, so this connection is used once.
            return self._connect(self.path, "immutable=1"), object()

    def _connect(self, path: Path, mode: str) -> sqlite3.Connection:
        db = sqlite3.connect(f"{file_uri(path)}?{mode}", uri=True, isolation_level=None, check_same_thread=False)
        try:
            if mode == _UNLOCKED:
                db.execute("pragma locking_mode = exclusive")
            db.execute("pragma query_only = on")
            db.execute("pragma cache_size = -32000")
            version = format.format_of(db, self.path)
            if not version:
                raise self._unbuilt()
            if version < format.FORMAT:
                from kb.store.migrations import upgraded

                if (copy := upgraded(path, db)) != path:
                    db.close()
                    return self._connect(copy, "immutable=1")
        except BaseException:
            db.close()
            raise
        return db

    def _unbuilt(self) -> KbError:
        if (self.path.parent.parent / "kb.yaml").is_file():
            return Unbuilt(f"{self.path.parent.parent} has not been built yet. Run `kb build`.")
        return Unbuilt("there is no knowledge base here yet. Add a source with `kb add PATH`, or try `kb demo`.")
