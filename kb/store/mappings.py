"""Looking up mappings."""

from __future__ import annotations

import sqlite3
from collections.abc import Collection, Sequence

from kb.errors import Ambiguous, NotFound
from kb.model.mapping_categories import labels
from kb.model.results.mappings import Mapping, MappingExample, MappingOverload, MappingParam, MapResult
from kb.names.dotted import depth, folded, last_part, library_of
from kb.names.resolver import Match, Resolver, tidied
from kb.names.table import Name
from kb.store.columns import Fields
from kb.store.fetch import fetch
from kb.store.names import StoredNames, near_names, resolver, split_source

# A source that is later in kb.yaml wins, so it comes first. Within one, the order is the linker's.
_FROM = """
    select entry_id, source, target_api from mappings join entries on id = entry_id
    join sources on sources.name = source where source_api = ? order by sources.position desc, age, listed,
    coalesce(alias_of, target_api) is null, not instr('/' || path, '/' || source_api || '.'), path, entries.line, id"""


def mappings_of(db: sqlite3.Connection, entry_id: str, names: Sequence[str]) -> list[Mapping]:
    """A mapping entry's own mapping, or those from and to any of another entry's names."""
    own = db.execute("select 1 from mappings where entry_id = ?", (entry_id,)).fetchone()
    return [_mapping(db, found) for found in ([entry_id] if own else _from_or_to(db, names))]


def find_mappings(db: sqlite3.Connection, given: str) -> MapResult:
    """The mappings of a source or target API, by any name that `kb show` takes, or by a mapping's id."""
    source, name = split_source(db, given)
    if not _from_or_to(db, [name]):
        name = _completed(db, tidied(name))
    mappings = [_mapping(db, found) for found in _from_or_to(db, [name, *_synonyms(db, name)])]
    if source and not resolver(db, source).api(name):  # A source that has the API itself only says which API is meant.
        mappings = [mapping for mapping in mappings if mapping.source == source]
        if not mappings:
            raise NotFound(f'no mapping in "{source}" is from or to "{name}".', [name])
    return MapResult(name, mappings)


def mapped_apis(db: sqlite3.Connection, sources: Collection[str]) -> list[tuple[str, str | None]]:
    """Every source API with its target. Here and below, no `sources` means all of them."""
    rows = db.execute("select source_api, target_api, source from mappings join entries on id = entry_id")
    return [(name, target) for name, target, source in rows if not sources or source in sources]


def mappings_from(db: sqlite3.Connection, name: str, sources: Collection[str]) -> list[Mapping]:
    """The mappings from this name, or else from another name of the same API. The one that counts is first."""
    rows = (row for one in (name, *_synonyms(db, name)) for row in db.execute(_FROM, (one,)))
    ids = dict.fromkeys(entry_id for entry_id, source, _ in rows if not sources or source in sources)
    return [_mapping(db, found) for found in ids]


def examples_with(db: sqlite3.Connection, code: str, sources: Collection[str]) -> list[tuple[str, str]]:
    """Before and after, for each example that has this code before."""
    query = """select code_before, code_after, source from mapping_examples join entries on id = entry_id
        where instr(code_before, ?) and code_after is not null"""
    rows = db.execute(query, (code,))
    return [(before, after) for before, after, source in rows if not sources or source in sources]


def _synonyms(db: sqlite3.Connection, name: str) -> list[str]:
    """The other names of the API entry that has this one."""
    query = """
        select other.name from names as given
        join entries on entries.id = given.entry_id and entries.kind = 'api'
        join names as other on other.entry_id = given.entry_id
        where given.folded = ? and given.name = ? order by other.alias, other.name"""
    return [other for (other,) in db.execute(query, (folded(name), name))]


def _from_or_to(db: sqlite3.Connection, names: Sequence[str]) -> list[str]:
    targets = """
        select entry_id from mapping_overloads join mappings using (entry_id)
        where mapping_overloads.target_api = ? order by alias_of is not null, mappings.source_api, entry_id"""
    found = (row[0] for query in (_FROM, targets) for name in names for row in db.execute(query, (name,)))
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
        for looseness, row, _ in matches:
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
        name: (looseness, not db.execute(is_source, (name,)).fetchone(), depth(name))
        for name, looseness in candidates.items()
    }
    ranked = sorted(candidates, key=lambda name: (ranks[name], name))
    rivals = [name for name in ranked[1:] if ranks[name] == ranks[ranked[0]]]
    if set(rivals) - set(_synonyms(db, ranked[0])):
        raise Ambiguous(f'several mapped APIs end in "{asked}". Give more of the name.', ranked)
    return ranked[0]


def _mapping(db: sqlite3.Connection, entry_id: str) -> Mapping:
    def signatures(form: Fields, side: str) -> list[str]:
        query = "select text from mapping_signatures where entry_id = ? and overload = ? and side = ? order by position"
        return [text for (text,) in db.execute(query, (entry_id, form["overload"], side))]

    def description(param: Fields) -> str | None:
        sides = ((overloads[param["overload"]].target_api, param["target"]), (source_api, param["source"]))
        return next(filter(None, (described[api].get((name or "").lstrip("*")) for api, name in sides)), None)

    query = "select source_api, target_api from mappings where entry_id = ?"
    source_api, target_api = db.execute(query, (entry_id,)).fetchone()
    overloads = fetch(
        db,
        MappingOverload,
        "select * from mapping_overloads where entry_id = ? order by overload",
        entry_id,
        source_signatures=lambda form: signatures(form, "source"),
        target_signatures=lambda form: signatures(form, "target"),
    )
    ids = {api: _id_of(db, api) for api in {source_api, target_api, *(form.target_api for form in overloads)}}
    described = {api: _in_english(db, api_id) for api, api_id in ids.items()}
    own = "where entry_id = ? order by overload, position"
    examples = f"select *, code_before as before, code_after as after from mapping_examples {own}"
    return fetch(
        db,
        Mapping,
        "select * from mappings join entries on id = entry_id where id = ?",
        entry_id,
        category_labels=lambda row: labels(row["category"], row["label"]),
        overloads=overloads,
        params=fetch(db, MappingParam, f"select * from mapping_params {own}", entry_id, description=description),
        examples=fetch(db, MappingExample, examples, entry_id),
        overridden_by=lambda row: _overriding(db, source_api, target_api, row["source"]),
        source_id=ids[source_api],
        target_id=ids[target_api],
    )[0]


def _overriding(db: sqlite3.Connection, source_api: str, target_api: str | None, source: str) -> str | None:
    """The later source that maps this API too, if any. A mapping to another library does not count."""
    rivals = db.execute(_FROM, (source_api,))
    first = next(row for row in rivals if not (row[2] and target_api) or library_of(row[2]) == library_of(target_api))
    return None if first[1] == source else str(first[1])


def _id_of(db: sqlite3.Connection, api: str | None) -> str | None:
    found = resolver(db).api(api) if api else None
    return found.id if found else None


def _in_english(db: sqlite3.Connection, api_id: str | None) -> dict[str, str]:
    """What an API's documentation says of each parameter."""
    query = """select ltrim(p.name, '*'), description from texts t join documented_parameters p on text_id = t.id
        where entry_id = ? and lang = 'en' and description is not null order by t.position desc"""
    return dict(db.execute(query, (api_id,)))
