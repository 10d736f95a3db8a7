"""Whole tables at once, for the export."""

import sqlite3
from collections.abc import Iterator

from kb.store.names import Named


def all_names(db: sqlite3.Connection) -> Iterator[tuple[str, Named]]:
    """Each name and alias, with the letters of its last part."""
    for letters, is_mapping, *rest in db.execute(
        """select letters, kind = 'mapping', alias, type in ('module', 'operator') is 1, names.name, id, number
        from names join entries on id = entry_id order by letters, names.name, id"""
    ):
        yield letters, Named(0, is_mapping, rest[2].count("."), *rest)
