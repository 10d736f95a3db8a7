"""Reading the vectors of search by meaning.

A vector has a signed byte for each dimension, and is kept under the digest of its model and its text.
"""

import json
import sqlite3
from collections.abc import Sequence
from typing import NamedTuple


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
    """The digests of all vectors, those of a build that was killed included."""
    has_table = db.execute("select 1 from sqlite_master where name = 'vectors'").fetchone()
    return {row[0] for row in db.execute("select digest from vectors")} if has_table else set()


def embedded(db: sqlite3.Connection) -> Embedded | None:
    """What the last build embedded."""
    if not (found := model(db)):
        return None
    return Embedded(
        found, db.execute("select id, v.digest from entry_vectors v join entries using (number)").fetchall()
    )
