"""Entries in short, and lists of them."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from kb.model.results.summaries import EntryList, Summary, Version
from kb.store.filters import Condition


def summaries(db: sqlite3.Connection, ids: Sequence[str], lang: str | None = None) -> list[Summary]:
    """Entries in short, in the order given. Each has its one-line summary in `lang`, where there is one."""
    given = (json.dumps(list(ids)),)
    tags, categories = defaultdict(list), defaultdict(list)
    for entry_id, tag in db.execute(
        "select entry_id, tag from json_each(?) cross join tags on entry_id = value where sure order by key, position",
        given,
    ):
        tags[entry_id].append(tag)
    for entry_id, path in db.execute(
        """select entry_id, c.path from json_each(?) cross join entry_categories on entry_id = value
        join categories c on c.id = category_id where branch != 'tag' order by c.id""",
        given,
    ):
        categories[entry_id].append(json.loads(path))
    rows = db.execute(
        """select e.id, kind, name, title, coalesce((
            select summary from texts where entry_id = e.id and lang = ?2 and summary != '' order by position
        ), summary), e.type, source, e.path, line, url, e.unpublished
        from json_each(?1) cross join entries e on e.id = value order by key""",
        (*given, lang),
    )
    fields: list[Any] = [(*row, tags[row[0]], categories[row[0]]) for row in rows]
    return [Summary(*values) for values in fields]


def versions(db: sqlite3.Connection, entry_id: str) -> list[Version]:
    query = "select source, version, other_id from versions where entry_id = ? order by position"
    return [Version(*row) for row in db.execute(query, (entry_id,))]


def entry_list(db: sqlite3.Connection, where: Condition, lang: str | None, limit: int | None, offset: int) -> EntryList:
    (total,) = db.execute(f"select count(*) from entries e where {where.sql}", where.values).fetchone()
    rows = db.execute(
        f"""select id from entries e where {where.sql}
        order by kind, coalesce(name, title) collate nocase, id limit ? offset ?""",
        (*where.values, -1 if limit is None else min(limit, total), min(offset, total)),
    )
    return EntryList(total, summaries(db, [row[0] for row in rows], lang))
