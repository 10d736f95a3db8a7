"""The steps from an empty database to today's format. A released step never changes: a new format is one more step."""

import sqlite3
from collections.abc import Callable, Iterator
from pathlib import Path

from sqlite_utils import Database

from kb.search import index
from kb.store import mappings, schema
from kb.store.format import APPLICATION_ID, format_of


def _format_1(db: Database) -> None:
    for statement in _statements(schema.SCHEMA + mappings.SCHEMA + index.SCHEMA):
        db.execute(statement)


STEPS: list[Callable[[Database], None]] = [_format_1]


def migrate(db: Database, path: Path) -> None:
    """Run inside the caller's transaction, so that a store has either its old format or the new one."""
    for step in STEPS[format_of(db.conn, path) :]:
        step(db)
    db.execute(f"pragma application_id = {APPLICATION_ID}")
    db.execute(f"pragma user_version = {len(STEPS)}")


def upgrade(path: Path) -> None:
    db = Database(path)
    try:
        with db.atomic():
            migrate(db, path)
    finally:
        db.close()


def _statements(script: str) -> Iterator[str]:
    """One at a time, since `executescript` would commit."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
