"""Entries in short, and lists of them."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Sequence

from kb.model.results.summaries import EntryList, Summary, Version
from kb.store.categories import path_in
from kb.store.fetch import fetch
from kb.store.filters import Condition

# The summary of the entry `e` in the language that is a query's second value, or else its own, or else that of the
# ancestor whose text it shows.
SUMMARY = """coalesce((
    select summary from texts where entry_id = e.id and lang = ?2 and summary != '' order by position
), nullif(e.summary, ''), (
    select t.summary from relations r cross join texts t on t.entry_id = r.other_id
    where r.entry_id = e.id and r.kind = 'see' and t.summary != '' order by t.lang is not ?2, t.position
), '') as summary"""


def summaries(db: sqlite3.Connection, ids: Sequence[str], lang: str | None = None) -> list[Summary]:
    """Entries in short, in the order given. Each has its one-line summary in `lang`, where there is one."""
    given = (json.dumps(list(ids)),)
    tags, categories = defaultdict(list), defaultdict(list)
    for entry_id, tag in db.execute(
        "select entry_id, tag from json_each(?) cross join tags on entry_id = value where sure order by key, position",
        given,
    ):
        tags[entry_id].append(tag)
    for entry_id, *columns in db.execute(
        """select entry_id, (select lang from texts t where t.entry_id = value and origin = 'page'), c.path, paths
        from json_each(?) cross join entry_categories on entry_id = value
        join categories c on c.id = category_id where branch != 'tag' order by branch = 'module', c.id""",
        given,
    ):
        categories[entry_id].append(path_in(columns[0] or lang, *columns[1:]))
    query = f"select e.*, {SUMMARY} from json_each(?1) cross join entries e on e.id = value order by key"
    return fetch(
        db, Summary, query, *given, lang, tags=lambda row: tags[row["id"]], categories=lambda row: categories[row["id"]]
    )


def versions(db: sqlite3.Connection, entry_id: str) -> list[Version]:
    return fetch(db, Version, "select *, other_id as id from versions where entry_id = ? order by position", entry_id)


def entry_list(db: sqlite3.Connection, where: Condition, lang: str | None, limit: int | None, offset: int) -> EntryList:
    (total,) = db.execute(f"select count(*) from entries e where {where.sql}", where.values).fetchone()
    rows = db.execute(
        f"""select id from entries e where {where.sql}
        order by kind, internal, coalesce(name, title) collate nocase, id limit ? offset ?""",
        (*where.values, -1 if limit is None else min(limit, total), min(offset, total)),
    )
    return EntryList(total, summaries(db, [row[0] for row in rows], lang))
