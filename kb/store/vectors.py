"""The vectors of search by meaning."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kb.store.format import APPLICATION_ID

# Embedding is slow, so this table is written before the rest of a build, and stays when the others are made anew.
_KEPT = """create table if not exists vectors (
  digest blob primary key,  -- of the model and the text
  vector blob not null      -- a signed byte for each dimension. Only its direction counts
)"""
SCHEMA = """
create table entry_vectors (
  number integer not null,  -- the entry's. It has a vector for each of its languages
  digest blob not null
);
"""


class StoredModel(NamedTuple):
    name: str
    digest: str
    stamp: str = ""  # Changes whenever `entry_vectors` does.


class Embedded(NamedTuple):
    """What a build has embedded: each entry's id, with the digest of each of its vectors."""

    model: StoredModel
    digests: Sequence[tuple[str, bytes]]


def model(db: sqlite3.Connection) -> StoredModel | None:
    """The model of the store's vectors, or None if it has none."""
    row = db.execute("select value from meta where key = 'model'").fetchone()
    return StoredModel(**json.loads(row[0])) if row else None


def every_vector(db: sqlite3.Connection) -> list[tuple[int, bytes]]:
    return db.execute("select number, vector from entry_vectors cross join vectors using (digest)").fetchall()


def kept_digests(db: sqlite3.Connection) -> set[bytes]:
    return {row[0] for row in db.execute("select digest from vectors")} if _has_table(db) else set()


def kept(db: sqlite3.Connection) -> list[tuple[bytes, bytes]]:
    """As `keep` takes them."""
    return db.execute("select digest, vector from vectors order by rowid").fetchall() if _has_table(db) else []


def _has_table(db: sqlite3.Connection) -> bool:
    return bool(db.execute("select 1 from sqlite_master where name = 'vectors'").fetchone())


def keep(db: sqlite3.Connection, rows: Iterable[tuple[bytes, bytes]]) -> None:
    """No reader sees these until a build names them in `entry_vectors`."""
    db.execute(f"pragma application_id = {APPLICATION_ID}")
    db.execute(_KEPT)
    db.executemany("insert or replace into vectors values (?, ?)", rows)


def assign(db: sqlite3.Connection, rows: Sequence[tuple[int, bytes]], chosen: StoredModel | None) -> None:
    """Give the entries these vectors, and delete all others."""
    if chosen and chosen == model(db):
        return
    db.execute(_KEPT)
    db.execute("delete from entry_vectors")
    db.executemany("insert into entry_vectors values (?, ?)", rows)
    db.execute("delete from vectors where digest not in (select digest from entry_vectors)")
    db.execute("delete from meta where key = 'model'")
    if chosen:
        db.execute("insert into meta values ('model', ?)", (json.dumps(chosen._asdict()),))
