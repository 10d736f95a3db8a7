"""Looking up mappings."""

from __future__ import annotations

import sqlite3
from collections.abc import Sequence

from kb.errors import Ambiguous, NotFound
from kb.model.mapping_categories import labels
from kb.model.results.mappings import Mapping, MappingExample, MappingOverload, MappingParam, MapResult
from kb.names.dotted import last_part
from kb.store.names import near_names, tidied


def mappings_of(db: sqlite3.Connection, entry_id: str, names: Sequence[str]) -> list[Mapping]:
    """A mapping entry's own mapping, or those from and to any of another entry's names."""
    own = db.execute("select 1 from mappings where entry_id = ?", (entry_id,)).fetchone()
    return [_mapping(db, found) for found in ([entry_id] if own else _from_or_to(db, names))]


def find_mappings(db: sqlite3.Connection, name: str) -> MapResult:
    """`name` is a source or target API, an alias of one, or the end of any of these."""
    if not _from_or_to(db, [name]):
        name = _completed(db, tidied(name))
    return MapResult(name, [_mapping(db, found) for found in _from_or_to(db, [name, *_synonyms(db, name)])])


def _last(name: str) -> str:
    return last_part(name).casefold()


def _synonyms(db: sqlite3.Connection, name: str) -> list[str]:
    """The other names of the API entry that has this one."""
    query = """
        select other.name from names as given
        join entries on entries.id = given.entry_id and entries.kind = 'api'
        join names as other on other.entry_id = given.entry_id
        where given.folded = ? and given.name = ? order by other.alias, other.name"""
    return [other for (other,) in db.execute(query, (name.casefold(), name))]


def _from_or_to(db: sqlite3.Connection, names: Sequence[str]) -> list[str]:
    sources = "select entry_id from mappings where source_api = ? order by rowid"
    targets = """
        select entry_id from mapping_overloads join mappings using (entry_id)
        where mapping_overloads.target_api = ? order by alias_of is not null, mappings.source_api, entry_id"""
    found = (row[0] for query in (sources, targets) for name in names for row in db.execute(query, (name,)))
    return list(dict.fromkeys(found))


def _completed(db: sqlite3.Connection, asked: str) -> str:
    """The one name with a mapping that `asked` stands for."""
    query = """
        select source_api from mappings where entry_id = :asked
        union select name from names where last = :last
        union select target_api from mapping_overloads where target_last = :last"""
    known = [name for (name,) in db.execute(query, {"asked": asked, "last": _last(asked)})]
    known = [name for name in known if _from_or_to(db, [name, *_synonyms(db, name)])]
    by_id = [name for name in known if _last(name) != _last(asked)]
    whole = [name for name in known if name.casefold() == asked.casefold()]
    ending = [name for name in known if name.casefold().endswith("." + asked.casefold())]
    exact = [name for name in whole if name == asked]
    candidates = by_id or exact or whole or [name for name in ending if name.endswith(asked)] or ending
    if not candidates:
        if not db.execute("select 1 from mappings").fetchone():
            raise NotFound("this project has no mappings. Add a folder of mapping documents with kb add.")
        near = [*sorted(known, key=len), *near_names(db, asked, kind="mapping")]
        raise NotFound(f'no mapping is from or to "{asked}".', list(dict.fromkeys(near))[:8])
    # A source API is what a porter has in hand, and `svd` means torch.svd before torch.Tensor.svd.
    is_source = "select 1 from mappings where source_api = ?"
    ranks = {name: (not db.execute(is_source, (name,)).fetchone(), name.count(".")) for name in candidates}
    ranked = sorted(candidates, key=lambda name: (ranks[name], name))
    rivals = [name for name in ranked[1:] if ranks[name] == ranks[ranked[0]]]
    if set(rivals) - set(_synonyms(db, ranked[0])):
        raise Ambiguous(f'several mapped APIs end in "{asked}". Give more of the name.', ranked)
    return str(ranked[0])


def _mapping(db: sqlite3.Connection, entry_id: str) -> Mapping:
    def select(columns: str, table: str, order: str = "overload, position") -> sqlite3.Cursor:
        return db.execute(f"select {columns} from {table} where entry_id = ? order by {order}", (entry_id,))

    source_api, target_api, category, label, *rest = select(
        "source_api, target_api, category, label, alias_of, remark, source_url, target_url", "mappings", "entry_id"
    ).fetchone()
    alias_of, remark, source_url, target_url = rest
    source, path, line, url = db.execute(
        "select source, path, line, url from entries where id = ?", (entry_id,)
    ).fetchone()
    overloads = [
        MappingOverload([], target, [], summary)
        for target, summary in select("target_api, summary", "mapping_overloads", "overload")
    ]
    for overload, side, text in select("overload, side, text", "mapping_signatures"):
        form = overloads[overload]
        (form.source_signatures if side == "source" else form.target_signatures).append(text)
    params = [
        MappingParam(row[0], row[1], row[2], row[3], row[4], bool(row[5]), bool(row[6]), row[7], row[8])
        for row in select(
            "source, target, note, action, value, default_differs, returns, overload, line", "mapping_params"
        )
    ]
    examples = select("title, note, code_before, code_after, overload, line", "mapping_examples")
    return Mapping(
        id=entry_id,
        source_api=source_api,
        target_api=target_api,
        category=category,
        category_labels=labels(category, label),
        alias_of=alias_of,
        remark=remark,
        source_url=source_url,
        target_url=target_url,
        overloads=overloads,
        params=params,
        examples=[MappingExample(*row) for row in examples],
        source=source,
        path=path,
        line=line,
        url=url,
    )
