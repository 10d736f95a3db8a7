"""The tables of mappings: what is written to them, and the look-ups that read them."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from kb.errors import Ambiguous, NotFound
from kb.model.mapping_categories import labels
from kb.model.results.mappings import Mapping, MappingExample, MappingOverload, MappingParam, MapResult
from kb.names.dotted import last_part
from kb.store.names import near_names, tidied

if TYPE_CHECKING:
    from kb.model.records import Entry

SCHEMA = """
create table mappings (
    -- How one API is written in another library. It joins API entries by name and alias.
    entry_id text primary key references entries(id) on delete cascade,
    source_api text not null,
    target_api text,  -- That of the first overload that has one.
    category text,  -- A slug, such as args-renamed.
    label text,  -- The category in the words of the document's dialect.
    alias_of text,  -- The source API from which the rest was taken.
    remark text not null,
    source_url text,
    target_url text
);
create index mappings_source_api on mappings(source_api);

create table mapping_overloads (
    -- One form of the call. Every mapping has at least one.
    entry_id text not null references mappings(entry_id) on delete cascade,
    overload integer not null,
    target_api text,
    target_last text,  -- The last part of target_api, in lower case, for look-ups by the end of a name.
    summary text not null,
    primary key (entry_id, overload)
);
create index mapping_overloads_target_api on mapping_overloads(target_api);
create index mapping_overloads_target_last on mapping_overloads(target_last);

create table mapping_signatures (
    -- The signatures as the document has them, which need not be valid Python.
    entry_id text not null references mappings(entry_id) on delete cascade,
    overload integer not null,
    side text not null,  -- source or target.
    position integer not null,
    text text not null,
    line integer not null,
    primary key (entry_id, overload, side, position)
);

create table mapping_params (
    -- The rows of the parameter tables.
    entry_id text not null references mappings(entry_id) on delete cascade,
    overload integer not null,
    position integer not null,
    source text,
    target text,
    note text not null,
    action text not null,  -- same, rename, rewrite, drop, unsupported, keep-default or set-value.
    value text,  -- What to set the target's parameter to.
    default_differs integer not null,
    returns integer not null,  -- 1 for a row about the return value.
    line integer not null,
    primary key (entry_id, overload, position)
);

create table mapping_examples (
    -- Code before and after the port.
    entry_id text not null references mappings(entry_id) on delete cascade,
    overload integer not null,
    position integer not null,
    title text not null,
    note text not null,
    code_before text,
    code_after text,
    line integer not null,
    primary key (entry_id, overload, position)
);
"""


def rows(entry: Entry) -> Iterator[tuple[str, tuple[object, ...]]]:
    """Each table's name with a row's values, parents first."""
    if not (mapping := entry.mapping):
        return
    source_url = next((overload.source.url for overload in mapping.overloads), None)
    target_url = next((overload.target.url for overload in mapping.overloads if overload.target), None)
    about = (mapping.category, mapping.label, mapping.alias_of, mapping.remark, source_url, target_url)
    yield "mappings", (entry.id, mapping.source_api, mapping.target_api, *about)
    for number, overload in enumerate(mapping.overloads):
        key = (entry.id, number)
        target = overload.target.name if overload.target else None
        yield "mapping_overloads", (*key, target, target and _last(target), overload.summary)
        for name, side in (("source", overload.source), ("target", overload.target)):
            for position, signature in enumerate(side.signatures if side else ()):
                yield "mapping_signatures", (*key, name, position, signature.text, signature.line)
        for position, row in enumerate(overload.rows):
            verdict = (row.action.value, row.value, int(row.default_differs), int(row.returns))
            yield "mapping_params", (*key, position, row.source, row.target, row.note, *verdict, row.line)
        for position, example in enumerate(overload.examples):
            before, after = (code.text if code else None for code in (example.before, example.after))
            yield "mapping_examples", (*key, position, example.title, example.note, before, after, example.line)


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
        where mapping_overloads.target_api = ? order by alias_of is not null, source_api, entry_id"""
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
