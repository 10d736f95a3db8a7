"""Whole tables at once, for the export and for phrases."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from hashlib import blake2b

from kb.names.dotted import owner_of
from kb.store.categories import path_in
from kb.store.filters import Condition
from kb.store.names import resolver
from kb.store.overviews import translated_pages
from kb.store.summaries import SUMMARY

_ById = dict[str, bytes]


def entry_ids(db: sqlite3.Connection, where: Condition) -> list[str]:
    """The ids of the entries that meet a condition, in the order that breaks a tie between two hits."""
    query = f"select id from entries e where {where.sql} order by coalesce(name, title), id"
    return [row[0] for row in db.execute(query, where.values)]


def lower_case_sections(db: sqlite3.Connection, numbers: Iterable[int]) -> Iterator[tuple[int, str]]:
    """The heading and text of each section of these entries, with its entry's number."""
    query = """select number, lower(s.title || ' ' || plain) from json_each(?) cross join entries e on number = value
        cross join texts t on entry_id = e.id cross join sections s on text_id = t.id"""
    return db.execute(query, (json.dumps(list(numbers)),))


def text_count(db: sqlite3.Connection, entry_id: str) -> int:
    return int(db.execute("select count(*) from texts where entry_id = ?", (entry_id,)).fetchone()[0])


def category_members(db: sqlite3.Connection, lang: str | None) -> dict[tuple[str, ...], list[str]]:
    """The ids of the entries directly in each category, by its path, for a reader of `lang`."""
    members, hidden = defaultdict(list), set(translated_pages(db, lang))
    for number, entry_id in db.execute("select category_id, entry_id from entry_categories order by 1, position"):
        members[number].append(entry_id)
    return {
        tuple(path_in(lang, *path)): [key for key in members[number] if branch == "tag" or key not in hidden]
        for number, branch, *path in db.execute("select id, branch, path, paths from categories")
    }


def joined_digests(db: sqlite3.Connection) -> dict[str, bytes]:
    """For each entry, a digest that changes whenever `details.detail` may give something else for it.

    That is with no language. It takes a small part of the time of reading them all, and errs on the side of a change.
    """
    own: _ById = dict(db.execute("select id, digest from entries"))
    query = f"""select id, kind, name, title, source, path, status, age, language, {SUMMARY},
        (select group_concat(lang) from texts where entry_id = e.id) from entries e"""
    listed = {row[0]: repr(row).encode() for row in db.execute(query, (None, None))}  # What another entry shows of it.
    parts = {entry_id: {digest} for entry_id, digest in own.items()}
    for one, how, other in db.execute(
        """select entry_id, cast(kind as blob), other_id from relations
        union select t.entry_id, cast('link' as blob), l.entry_id from texts t cross join links l on t.id = text_id
            where origin in ('page', 'thread') and l.entry_id is not null
        union select about_id, cast('see' as blob), entry_id from comments where about_id is not null"""
    ):
        parts[one].add(how + listed[other] + (own[other] if how == b"see" else b""))  # It then shows that one's text.
        parts[other].add(listed[one] + how)
    query = "select entry_id, path || paths from entry_categories join categories on id = category_id order by id"
    for entry_id, path in db.execute(query):
        parts[entry_id].add(f"{len(parts[entry_id])} {path}".encode())
    for entry_id, joined in _joined_by_name(db, own, listed):
        parts[entry_id].add(joined)
    shared = repr(db.execute("select name from sources order by position").fetchall()).encode()
    return {entry_id: _digest({shared, *found}) for entry_id, found in parts.items()}


def _joined_by_name(db: sqlite3.Connection, own: _ById, listed: _ById) -> Iterator[tuple[str, bytes]]:
    """Digests of what an entry shows by name: its ancestors' members, its mappings and the APIs that they quote."""
    names = db.execute("select entry_id, name, letters from names").fetchall()
    query = "select n.name from entries cross join names n on entry_id = id where type = 'class'"
    classes = {name for (name,) in db.execute(query)}
    spelled, owned = defaultdict(set), defaultdict(set)
    for entry_id, name, letters in names:
        spelled[letters].add(own[entry_id])
        owned[owner_of(name)].add(name.encode() + listed[entry_id])
    members = {owner: _digest(found) for owner, found in owned.items()}
    for entry_id, holder in db.execute(
        """select id, title from entries where type = 'class'
        union select entry_id, name from relations r join entries on id = other_id where r.kind = 'base'"""
    ):
        yield entry_id, members.get(holder, b"")

    sides, mapped = defaultdict(set), defaultdict(set)
    for entry_id, letters in db.execute(
        """select entry_id, target_letters from mapping_overloads
        union select entry_id, letters from mappings join names using (entry_id)"""
    ):
        sides[entry_id].add(letters)
    meant, find = defaultdict(set), resolver(db).api  # Which member a class has by a name depends on its bases.
    for entry_id, name in db.execute(
        "select entry_id, target_api from mapping_overloads union select entry_id, source_api from mappings"
    ):
        if name and owner_of(name) in classes and (member := find(name)):
            meant[entry_id].add(f"{name} {member.id}".encode())
    for entry_id, spellings in sides.items():
        quoted = _digest({own[entry_id], *meant[entry_id]}.union(*(spelled[letters] for letters in spellings)))
        for letters in spellings:
            mapped[letters].add(quoted)
    mappings = {letters: _digest(found) for letters, found in mapped.items()}
    yield from ((entry_id, mappings[letters]) for entry_id, _, letters in names if letters in mappings)


def has_unpublished(db: sqlite3.Connection) -> bool:
    tables = ("entries", "contributions", "texts", "sections")
    marked = " union all ".join(f"select 1 from {table} where coalesce(unpublished, 0) != 0" for table in tables)
    return db.execute(f"{marked} limit 1").fetchone() is not None


def has_formulas(db: sqlite3.Connection) -> bool:
    return db.execute("select 1 from formulas limit 1").fetchone() is not None


def _digest(parts: set[bytes]) -> bytes:
    return blake2b(b"".join(sorted(parts)), digest_size=12).digest()
