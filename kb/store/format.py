"""Which files are stores, and of what format and build."""

import sqlite3
import zlib
from contextlib import suppress
from pathlib import Path

from kb.errors import KbError, Unwritable

FORMAT = 3
APPLICATION_ID = 0x6B626462  # "kbdb"
OLDEST_SQLITE = (3, 35)
_NEWER_SQLITE = "Use a Python with a newer SQLite, such as one from python.org, uv or conda-forge."


class Damaged(KbError):
    """The file is not a whole SQLite database. A full build replaces it."""


def format_of(db: sqlite3.Connection, path: Path) -> int:
    """A store's format, or 0 for an empty database. Another program's, or a newer kb's, is an error."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        needed, found = (".".join(map(str, parts)) for parts in (OLDEST_SQLITE, sqlite3.sqlite_version_info))
        raise KbError(f"kb needs SQLite {needed} or later, and this Python has SQLite {found}. {_NEWER_SQLITE}")
    version: int = db.execute("pragma user_version").fetchone()[0]
    has_tables = db.execute("select 1 from sqlite_master").fetchone()
    if has_tables and db.execute("pragma application_id").fetchone()[0] != APPLICATION_ID:
        raise KbError(f"{path} is a SQLite database, but not a kb store. Move it away, or give another path.")
    if version > FORMAT:
        raise KbError(f"{path} has format {version}, from a newer kb; this one reads up to {FORMAT}. Upgrade kb.")
    return version


def build_id(db: sqlite3.Connection) -> str:
    return str(db.execute("select value from meta where key = 'build'").fetchone()[0])


def identity(db: sqlite3.Connection) -> tuple[str, bytes]:
    """What two snapshots share only if they hold the same entries under the same numbers."""
    return build_id(db), db.execute("select stamp from search_totals").fetchone()[0]


def explained(error: sqlite3.Error, path: Path) -> KbError:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if str(error).startswith(("no such module: fts5", "no such table: json_", "no such function: json")):
        return KbError(f"this Python's SQLite {sqlite3.sqlite_version} lacks FTS5 or JSON ({error}). {_NEWER_SQLITE}")
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return Damaged(f"{path} is damaged or cut short ({error}). Run `kb build --full` to make it again.")
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        return Unwritable(f"{path}: {error}. Check that the disk has room; the last build is kept.")
    if code == sqlite3.SQLITE_BUSY:
        return KbError(f"{path} is busy: another program is writing to it. Try again when that has finished.")
    if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM):
        return Unwritable(f"{path}: {error}. Check the permissions of the file and its folder.")
    return KbError(f"{path}: {error}. If its tables were changed by hand, run `kb build --full`.")


def compressed(markdown: str, tree: bytes, plain: str) -> bytes:
    """A section's Markdown and tree as one value. They take little room, by referring to its plain text."""
    packer = zlib.compressobj(3, memLevel=5, zdict=plain.encode())
    return packer.compress(markdown.encode() + b"\xff" + tree) + packer.flush()


def decompressed(content: bytes, plain: str) -> tuple[str, bytes]:
    unpacker = zlib.decompressobj(zdict=plain.encode())
    with suppress(zlib.error):
        markdown, _, tree = unpacker.decompress(content).partition(b"\xff")  # UTF-8 never has this byte.
    if not unpacker.eof:
        raise sqlite3.DatabaseError("a section's content is damaged")
    return markdown.decode(), tree
