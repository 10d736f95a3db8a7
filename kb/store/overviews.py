"""The tree, the triage list and the counts."""

import json
import sqlite3
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from kb.errors import Ambiguous
from kb.model.results.overviews import (
    BuildWarning,
    CategoryNode,
    Facets,
    SourceStatus,
    Status,
    Tree,
    Triage,
    UnpublishedPage,
)
from kb.store.categories import find_categories, path_in
from kb.store.fetch import fetch
from kb.store.filters import ANYTHING, Condition
from kb.store.format import FORMAT, build_id
from kb.store.summaries import summaries


def tree(
    db: sqlite3.Connection, category: str | Sequence[str] | None, lang: str | None, limit: int | None, offset: int
) -> Tree:
    first, last = _one_category(db, category) if category else (0, 2**62)
    children: dict[int, list[CategoryNode]] = defaultdict(list)
    top = Tree([], "", children[first], [])
    hidden = translated_pages(db, lang)
    places = db.execute(
        """select category_id, entry_id from json_each(?) cross join entry_categories on entry_id = value
        cross join categories c on c.id = category_id where branch != 'tag' order by 1""",
        (json.dumps(hidden),),
    ).fetchall()
    for number, end, parent, path, paths, branch, slug, labels, introduction, said, count in db.execute(
        """select id, last_id, coalesce(parent_id, 0), path, paths, branch, slug, labels, introduction, translations,
        count from categories where id between ? and ? order by id""",
        (first, last),
    ):
        titles = path_in(lang, path, paths)
        introduction = next((words for own, _, words in json.loads(said) if own == lang and words), introduction)
        count -= len({key for _, key in places[bisect_left(places, (number,)) : bisect_left(places, (end + 1,))]})
        node = CategoryNode(titles[-1], titles, branch, slug, json.loads(labels), introduction, count, children[number])
        children[parent].append(node)
        if number == first:
            query = """select entry_id from entry_categories where category_id = ?
                and entry_id not in (select value from json_each(?)) order by position limit ? offset ?"""
            page = -1 if limit is None else min(limit, count), min(offset, count)
            rows = db.execute(query, (first, json.dumps([] if branch == "tag" else hidden), *page))
            top = Tree(node.path, introduction, node.children, summaries(db, [row[0] for row in rows], lang))
    return top


def translated_pages(db: sqlite3.Connection, lang: str | None) -> list[str]:
    """The pages that a reader of `lang` does without, since a translation stands beside each wherever it is.

    Of a page and a copy that nobody has translated yet, the first stays."""
    query = """select distinct r.entry_id from entries e cross join relations r on r.entry_id = e.id
        cross join entries o on o.id = other_id where e.kind = 'page' and r.kind = 'translation'
        and (exists (select 1 from texts where entry_id = other_id and lang = ?1)
            and not exists (select 1 from texts where entry_id = e.id and lang = ?1)
            or (o.title, o.summary) = (e.title, e.summary) and o.path < e.path
            and not exists (
                select lang from texts where entry_id = e.id except select lang from texts where entry_id = other_id))
        and not exists (
            select category_id from entry_categories cross join categories c on c.id = category_id
            where entry_id = e.id and branch != 'tag'
            except select category_id from entry_categories where entry_id = other_id)"""
    return [row[0] for row in db.execute(query, (lang,))] if lang else []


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
        f"""with chosen as materialized (select id, kind, source, status from entries e where {where.sql})
        select facet, value, count(*) from (
            select 'kind' as facet, kind as value, id from chosen
            union select 'source', source, id from chosen
            union select 'source', t.source, c.id from chosen c join texts t on entry_id = c.id
            union select 'lang', lang, c.id from chosen c join texts on entry_id = c.id
            union select 'status', status, id from chosen where status not null
            union select 'tag', tag, id from chosen join tags on entry_id = id where sure
        ) group by facet, value order by 3 desc, value""",
        where.values,
    )
    counts: dict[str, dict[str, int]] = {"kind": {}, "tag": {}, "source": {}, "lang": {}, "status": {}}
    for facet, value, count in rows:
        counts[facet][value] = count
    return Facets(**counts)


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


def count_superseded(db: sqlite3.Connection, where: Condition | None) -> int:
    where = where or ANYTHING
    return int(
        db.execute(f"select count(*) from entries e where superseded and ({where.sql})", where.values).fetchone()[0]
    )


def is_superseded(db: sqlite3.Connection, source: str, path: str) -> bool:
    """Whether a newer version has all the entries of a file too."""
    query = "select min(superseded) from entries where source = ? and path = ?"
    return bool(db.execute(query, (source, path)).fetchone()[0])


def status(db: sqlite3.Connection) -> Status:
    counts = facets(db, ANYTHING)
    query = """select *, (select count(*) from files where source = s.name) as files,
        (select max(version) from entries where source = s.name) as version,
        (select count(*) from entries join facts on entry_id = id where source = s.name and gaps != '[]') as incomplete
        from sources s order by position"""
    sources = fetch(db, SourceStatus, query, entries=lambda row: counts.source.get(row["name"], 0))
    return Status(FORMAT, build_id(db), sum(counts.kind.values()), counts, sources, warnings(db), unpublished(db))


def unpublished(db: sqlite3.Connection) -> list[UnpublishedPage]:
    query = """select distinct source, path, unpublished as reason from entries
        where unpublished is not null and kind != 'api' order by source, path"""
    return fetch(db, UnpublishedPage, query)


def warnings(db: sqlite3.Connection) -> list[BuildWarning]:
    return fetch(db, BuildWarning, "select * from warnings where rule = '' order by id")
