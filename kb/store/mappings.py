"""Looking up mappings."""

from __future__ import annotations

import sqlite3
from collections.abc import Collection, Sequence

from kb.errors import Ambiguous, NotFound
from kb.model.mapping_categories import labels
from kb.model.results.mappings import Mapping, MappingExample, MappingOverload, MappingParam, MapResult
from kb.names.dotted import last_part
from kb.names.resolver import Match, Resolver, tidied
from kb.names.table import Name
from kb.store.names import StoredNames, near_names, resolver, split_source


def mappings_of(db: sqlite3.Connection, entry_id: str, names: Sequence[str]) -> list[Mapping]:
    """A mapping entry's own mapping, or those from and to any of another entry's names."""
    own = db.execute("select 1 from mappings where entry_id = ?", (entry_id,)).fetchone()
    return [_mapping(db, found) for found in ([entry_id] if own else _from_or_to(db, names))]


def find_mappings(db: sqlite3.Connection, given: str) -> MapResult:
    """`given` is a source or target API, by any name that `kb show` takes, or the id of a mapping."""
    source, name = split_source(db, given)
    if not _from_or_to(db, [name]):
        name = _completed(db, tidied(name))
    mappings = [_mapping(db, found) for found in _from_or_to(db, [name, *_synonyms(db, name)])]
    if source and not resolver(db, source).api(name):  # A source that has the API itself only says which API is meant.
        mappings = [mapping for mapping in mappings if mapping.source == source]
        if not mappings:
            raise NotFound(f'no mapping in "{source}" is from or to "{name}".', [name])
    return MapResult(name, mappings)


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


class _MappedNames(StoredNames):
    """The store's names, and the targets of mappings, which need not be entries."""

    def called(self, name: str) -> list[Name]:
        return [*super().called(name), *self._targets("target_api = ?", name)]

    def ending_in(self, spellings: Collection[str]) -> list[Name]:
        where = f"target_letters in ({','.join('?' * len(spellings))})"
        return [*super().ending_in(spellings), *self._targets(where, *spellings)]

    def _targets(self, where: str, *values: str) -> list[Name]:
        names = self._column(f"select distinct target_api from mapping_overloads where {where}", *values)
        return [Name(name, name, name, is_mapping=True) for name in names]


def _completed(db: sqlite3.Connection, asked: str) -> str:
    """The one name with a mapping that `asked` stands for."""
    if by_id := db.execute("select source_api from mappings where entry_id = ?", (asked,)).fetchone():
        return str(by_id[0])
    names = Resolver(_MappedNames(db))

    def mapped(matches: list[Match]) -> dict[str, int]:
        """The names that have mappings, with their looseness. An inherited member goes by its own name."""
        found: dict[str, int] = {}
        for looseness, row in matches:
            has_mappings = (name for name in (row.name, row.own_name) if _from_or_to(db, [name, *_synonyms(db, name)]))
            if name := next(has_mappings, None):
                found.setdefault(name, looseness)
        return found

    candidates = mapped(names.matches(asked))
    if not candidates:
        if not db.execute("select 1 from mappings").fetchone():
            raise NotFound("this project has no mappings. Add a folder of mapping documents with kb add.")
        near = [*sorted(mapped(names.matches(last_part(asked))), key=len), *near_names(db, asked, kind="mapping")]
        raise NotFound(f'no mapping is from or to "{asked}".', list(dict.fromkeys(near))[:8])
    # A source API is what a porter has in hand, and `svd` means torch.svd before torch.Tensor.svd.
    is_source = "select 1 from mappings where source_api = ?"
    ranks = {
        name: (looseness, not db.execute(is_source, (name,)).fetchone(), name.count("."))
        for name, looseness in candidates.items()
    }
    ranked = sorted(candidates, key=lambda name: (ranks[name], name))
    rivals = [name for name in ranked[1:] if ranks[name] == ranks[ranked[0]]]
    if set(rivals) - set(_synonyms(db, ranked[0])):
        raise Ambiguous(f'several mapped APIs end in "{asked}". Give more of the name.', ranked)
    return ranked[0]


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
