"""Whole tables at once, for the export."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator

from kb.store.filters import Condition
from kb.store.names import Named


def entry_ids(db: sqlite3.Connection, where: Condition) -> list[str]:
    """In the order that breaks a tie between two hits."""
    query = f"select id from entries e where {where.sql} order by coalesce(name, title), id"
    return [row[0] for row in db.execute(query, where.values)]


def text_count(db: sqlite3.Connection, entry_id: str) -> int:
    return int(db.execute("select count(*) from texts where entry_id = ?", (entry_id,)).fetchone()[0])


def all_names(db: sqlite3.Connection) -> Iterator[tuple[str, Named]]:
    """Each name and alias, with the letters of its last part."""
    for letters, is_mapping, *rest in db.execute(
        """select letters, kind = 'mapping', alias, type in ('module', 'operator') is 1, names.name, id, number
        from names join entries on id = entry_id order by letters, names.name, id"""
    ):
        yield letters, Named(0, is_mapping, rest[2].count("."), *rest)


def category_members(db: sqlite3.Connection) -> list[list[str]]:
    """The ids of the entries directly in each category, in the order of the tree."""
    members = defaultdict(list)
    for number, entry_id in db.execute("select category_id, entry_id from entry_categories order by 1, position"):
        members[number].append(entry_id)
    return [members[number] for (number,) in db.execute("select id from categories order by id")]
