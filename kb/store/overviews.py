"""The tree, the triage list and the counts."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from kb.errors import Ambiguous
from kb.model.results.overviews import BuildWarning, CategoryNode, Facets, SourceStatus, Status, Tree, Triage
from kb.store.categories import find_categories
from kb.store.fetch import fetch
from kb.store.filters import ANYTHING, Condition
from kb.store.format import FORMAT
from kb.store.summaries import summaries


def tree(
    db: sqlite3.Connection, category: str | Sequence[str] | None, lang: str | None, limit: int | None, offset: int
) -> Tree:
    first, last = _one_category(db, category) if category else (0, 2**62)
    children: dict[int, list[CategoryNode]] = defaultdict(list)
    top = Tree([], "", children[first], [])
    hidden, counts = _in_other_languages(db, lang, first)
    for number, parent, title, path, branch, slug, labels, introduction, count in db.execute(
        """select id, coalesce(parent_id, 0), title, path, branch, slug, labels, introduction, count
        from categories where id between ? and ? order by id""",
        (first, last),
    ):
        if number in hidden:
            continue
        described = (branch, slug, json.loads(labels), introduction, counts.get(number, count))
        node = CategoryNode(title, json.loads(path), *described, children[number])
        children[parent].append(node)
        if number == first:
            query = "select entry_id from entry_categories where category_id = ? order by position limit ? offset ?"
            rows = db.execute(query, (first, -1 if limit is None else min(limit, count), min(offset, count)))
            top = Tree(node.path, introduction, node.children, summaries(db, [row[0] for row in rows], lang))
    return top


def _in_other_languages(db: sqlite3.Connection, lang: str | None, below: int) -> tuple[set[int], dict[int, int]]:
    """The outlines that have a translation in `lang` beside them, and what the categories above count without them."""
    spans = db.execute(
        """select id, last_id from categories c where lang != ?1 and id > ?2 and exists
        (select 1 from categories where parent_id = c.parent_id and lang = ?1)""",
        (lang, below),
    ).fetchall()
    hidden = {number for first, last in spans for number in range(first, last + 1)}
    counts = db.execute(
        """select id, (
            select count(distinct entry_id) from entry_categories where category_id between c.id and c.last_id
            and category_id not in (select value from json_each(?1))
        ) from categories c where exists (select 1 from json_each(?2) where value between id + 1 and last_id)""",
        (json.dumps(list(hidden)), json.dumps([first for first, _ in spans])),
    )
    return hidden, dict(counts)


def _one_category(db: sqlite3.Connection, category: str | Sequence[str]) -> tuple[int, int]:
    found = find_categories(db, category)
    if found[-1][0] > found[0][1]:  # Those inside the first are no rivals of it.
        query = "select path from categories where id = ?"
        paths = [" > ".join(json.loads(db.execute(query, (first,)).fetchone()[0])) for first, _ in found]
        raise Ambiguous(f"{len(found)} categories have that name.", paths)
    return found[0]


def triage(db: sqlite3.Connection, everything: bool) -> list[Triage]:
    topics = defaultdict(list)
    for entry_id, topic in db.execute(
        """select entry_id, tag from tags
        where tag in (select slug from categories where branch = 'tag' and json_array_length(path) > 1)
        order by entry_id, position"""
    ):
        topics[entry_id].append(topic)
    query = """select *, decided_by as "by", coalesce(confidence, 0.0) as confidence, coalesce(sure, 0) as sure,
        coalesce(reasons, '[]') as reasons from entries left join tags on entry_id = id and position = 0
        where kind = 'page' and (? or not tags.sure) order by source, path, id"""
    return fetch(db, Triage, query, everything, topics=lambda row: topics[row["id"]])


def facets(db: sqlite3.Connection, where: Condition) -> Facets:
    rows = db.execute(
        f"""with chosen as materialized (select id, kind, source from entries e where {where.sql})
        select facet, value, count(*) from (
            select 'kind' as facet, kind as value, id from chosen
            union select 'source', source, id from chosen
            union select 'source', t.source, c.id from chosen c join texts t on entry_id = c.id
            union select 'lang', lang, c.id from chosen c join texts on entry_id = c.id
            union select 'tag', tag, id from chosen join tags on entry_id = id where sure
        ) group by facet, value order by 3 desc, value""",
        where.values,
    )
    counts: dict[str, dict[str, int]] = {"kind": {}, "tag": {}, "source": {}, "lang": {}}
    for facet, value, count in rows:
        counts[facet][value] = count
    return Facets(**counts)


def build_id(db: sqlite3.Connection) -> str:
    return str(db.execute("select value from meta where key = 'build'").fetchone()[0])


def builder(db: sqlite3.Connection) -> str:
    """Which kb built the store, and in which folder. Empty for one that has only been upgraded."""
    return str(db.execute("select value from meta where key = 'code'").fetchone()[0])


def files(db: sqlite3.Connection) -> dict[tuple[str, str], str]:
    """The digest of each file that was read, by its source and path."""
    return {(source, path): digest for source, path, digest in db.execute("select source, path, digest from files")}


def source_folders(db: sqlite3.Connection) -> dict[str, Path]:
    return {name: Path(folder) for name, folder in db.execute("select name, folder from sources")}


def entries_in(db: sqlite3.Connection, source: str, path: str) -> int:
    """How many entries a file defines or describes. A folder's path ends with "/"."""
    inside = "source = ?1 and (path = ?2 or (substr(?2, -1) in ('/', '') and substr(path, 1, length(?2)) = ?2))"
    query = (
        f"select count(*) from (select id from entries where {inside} union select entry_id from texts where {inside})"
    )
    return int(db.execute(query, (source, path)).fetchone()[0])


def status(db: sqlite3.Connection) -> Status:
    counts = facets(db, ANYTHING)
    query = """select *, (select count(*) from files where source = s.name) as files,
        (select max(version) from entries where source = s.name) as version,
        (select count(*) from entries join facts on entry_id = id where source = s.name and gaps != '[]') as incomplete
        from sources s order by position"""
    sources = fetch(db, SourceStatus, query, entries=lambda row: counts.source.get(row["name"], 0))
    return Status(FORMAT, build_id(db), sum(counts.kind.values()), counts, sources, warnings(db))


def warnings(db: sqlite3.Connection) -> list[BuildWarning]:
    return fetch(db, BuildWarning, "select * from warnings order by id")
