"""Which table holds each record, for writing and reading alike.

A record's field is stored in the column of the same name, and a tuple of plain values as JSON. So a new field needs
only its column in `schema.py`. The declarations at the end of this file list the exceptions.
"""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from operator import attrgetter
from typing import Any, get_origin, get_type_hints

from kb.model import mappings, records
from kb.model.apis import Facts
from kb.model.results.details import Param
from kb.model.results.summaries import Version
from kb.names.dotted import last_part
from kb.names.table import letters
from kb.store.format import compressed, decompressed

Row = tuple[Any, ...]
Fields = dict[str, Any]  # A record as plain data, which `msgspec.convert` turns into the record.


class Table:
    def __init__(
        self,
        name: str,
        record: type,
        owner: tuple[str, ...] = (),
        *,
        position: str | None = "position",
        has_id: bool = False,
        columns: Mapping[str, str] = {},
        derived: Mapping[str, Callable[[Any], object]] = {},
        restored: Mapping[str, Callable[[Any, Fields], Fields]] = {},
        constant: Mapping[str, str] = {},
        children: Mapping[str, "Table"] = {},
        elsewhere: tuple[str, ...] = (),
    ) -> None:
        """
        `owner` are the columns that name the parent row, and `position` is None where a parent has at most one row.
        With `has_id`, children name a row by its `id`, and otherwise by its owner and position.
        `columns` gives the field, which may be dotted, of each column that has another name than its field.
        `derived` columns are computed from the record, and `constant` ones tell apart the rows of two fields that
        share a table. The fields in `elsewhere` are stored by the caller, or are `restored` from a derived column.
        """
        self.name, self.owner, self.children = name, owner, children
        self._position, self._has_id, self._constant, self._restored = position, has_id, constant, restored
        hints = get_type_hints(record)
        taken = {path.partition(".")[0] for path in (*columns.values(), *children, *elsewhere)}
        self._paths = {field: field for field in hints if field not in taken} | dict(columns)
        self._json = {column for column, path in self._paths.items() if get_origin(hints.get(path)) is tuple}
        computed = {
            column: _json_getter(path) if column in self._json else _getter(path)
            for column, path in self._paths.items()
            if column in self._json or "." in path
        } | dict(derived)
        plain = {column: path for column, path in self._paths.items() if column not in computed}
        get = attrgetter(*plain.values())
        self._plain: Callable[[Any], Row] = get if len(plain) > 1 else lambda record: (get(record),)
        self._computed = list(computed.values())
        self._children = [(_getter(path), table) for path, table in children.items()]
        self.columns = (*owner, *filter(None, [position, "id" if has_id else None]), *constant, *plain, *computed)

    def rows(self, value: Any, owner: Row = ()) -> Iterator[tuple["Table", Row]]:
        """The rows of a field's records, parents first, each in the order of its table's `columns`."""
        for position, record in enumerate(value if self._position else [value]):
            key = (*owner, position) if self._position else owner
            ids = (f"{owner[0]}.{position}",) if self._has_id else ()
            yield self, (*key, *ids, *self._constant.values(), *self.values(record))
            if self._children:
                yield from self.child_rows(record, ids or key)

    def values(self, record: object) -> Row:
        plain = self._plain(record)
        return (*plain, *[compute(record) for compute in self._computed]) if self._computed else plain

    def child_rows(self, record: object, key: Row) -> Iterator[tuple["Table", Row]]:
        for get, table in self._children:
            if value := get(record):
                yield from table.rows(value, key)

    def read(
        self, db: sqlite3.Connection, where: str = "1", values: Row = (), without: str = ""
    ) -> dict[Row, list[Fields]]:
        """The records that meet a condition, with their children but for the field `without`, by their owner's key.

        A column or a table that an older format lacks leaves its field out.
        """
        if not db.execute("select 1 from sqlite_master where name = ?", (self.name,)).fetchone():
            return defaultdict(list)
        where = " and ".join([where, *(f"{column} = '{value}'" for column, value in self._constant.items())])
        order = ", ".join(filter(None, (*self.owner, self._position))) or "rowid"
        cursor = db.execute(f"select * from {self.name} where {where} order by {order}", values)
        names = [column[0] for column in cursor.description]
        own = ("id",) if self._has_id or "id" in self._paths else (*self.owner, *filter(None, [self._position]))
        paths = [
            (index, self._paths[name], name in self._json) for index, name in enumerate(names) if name in self._paths
        ]
        restored = [(names.index(name), restore) for name, restore in self._restored.items() if name in names]
        owner_at, own_at = ([names.index(name) for name in key] for key in (self.owner, own))
        found: dict[Row, list[Fields]] = defaultdict(list)
        by_key: dict[Row, Fields] = {}
        for row in cursor:
            fields: Fields = {}
            for index, path, is_json in paths:
                _set(fields, path, json.loads(row[index]) if is_json else row[index])
            for index, restore in restored:
                fields |= restore(row[index], fields)
            found[tuple(row[index] for index in owner_at)].append(fields)
            if self.children:
                by_key[tuple(row[index] for index in own_at)] = fields
        for path, table in self.children.items() if by_key else ():
            if path == without:
                continue
            inside = f"({', '.join(table.owner)}) in (select {', '.join(own)} from {self.name} where {where})"
            for key, children in table.read(db, inside if values else "1", values).items():
                _set(by_key[key], path, children if table._position else children[0])
        return found


def _getter(path: str) -> Callable[[Any], Any]:
    first, _, second = path.partition(".")
    return (lambda record: getattr(getattr(record, first), second, None)) if second else attrgetter(first)


def _json_getter(field: str) -> Callable[[Any], str]:
    return lambda record: json.dumps(value, ensure_ascii=False) if (value := getattr(record, field)) else "[]"


def _set(fields: Fields, path: str, value: object) -> None:
    """An inner record exists if any of its columns has a value."""
    first, _, second = path.partition(".")
    if not second:
        fields[first] = value
    elif value is not None:
        fields[first] = {**(fields.get(first) or {}), second: value}
    else:
        fields.setdefault(first, None)


def _section_content(content: bytes, section: Fields) -> Fields:
    markdown, tree = decompressed(content, section["plain"])
    return {"markdown": markdown, "tree": tree}


_ENTRY, _TEXT, _OVERLOAD = ("entry_id",), ("text_id",), ("entry_id", "overload")
_DEPRECATION = {"deprecated_since": "deprecated.since", "deprecated_message": "deprecated.message"}
_PARAM = {"default_value": "default"}

_TEXTS = Table(
    "texts",
    records.Text,
    _ENTRY,
    has_id=True,
    children={
        "sections": Table(
            "sections",
            records.Section,
            _TEXT,
            derived={"content": lambda section: compressed(section.markdown, section.tree, section.plain)},
            restored={"content": _section_content},
            elsewhere=("markdown", "tree"),
        ),
        "params": Table("documented_parameters", Param, _TEXT, columns=_PARAM),
        "formulas": Table("formulas", records.Formula, _TEXT),
        "links": Table("links", records.Link, _TEXT, columns={"shown": "title"}),
    },
)
_OVERLOADS = Table(
    "mapping_overloads",
    mappings.Overload,
    _ENTRY,
    position="overload",
    columns={
        f"{side}_{column}": f"{side}.{field}"
        for side in ("source", "target")
        for column, field in (("api", "name"), ("line", "line"), ("url", "url"))
    },
    derived={"target_letters": lambda overload: overload.target and letters(last_part(overload.target.name))},
    children={
        "source.signatures": Table("mapping_signatures", mappings.Code, _OVERLOAD, constant={"side": "source"}),
        "target.signatures": Table("mapping_signatures", mappings.Code, _OVERLOAD, constant={"side": "target"}),
        "rows": Table("mapping_params", mappings.Row, _OVERLOAD),
        "examples": Table(
            "mapping_examples",
            mappings.Example,
            _OVERLOAD,
            columns={
                "code_before": "before.text",
                "line_before": "before.line",
                "code_after": "after.text",
                "line_after": "after.line",
            },
        ),
    },
)
_MAPPINGS = Table(
    "mappings",
    mappings.MappingRecord,
    _ENTRY,
    position=None,
    derived={
        "source_url": lambda mapping: next((form.source.url for form in mapping.overloads), None),
        "target_url": lambda mapping: next((form.target.url for form in mapping.overloads if form.target), None),
    },
    children={"overloads": _OVERLOADS},
)
ENTRIES = Table(
    "entries",
    records.Entry,
    position="number",
    columns=_DEPRECATION,
    children={
        "contributions": Table("contributions", records.Contribution, _ENTRY, columns=_DEPRECATION),
        "relations": Table("relations", records.Relation, _ENTRY, columns={"other_id": "entry_id"}),
        "signatures": Table(
            "signatures",
            records.Signature,
            _ENTRY,
            has_id=True,
            children={"params": Table("parameters", Param, ("signature_id",), columns=_PARAM)},
        ),
        "facts": Table("facts", Facts, _ENTRY, position=None),
        "texts": _TEXTS,
        "comments": Table("comments", records.Comment, _ENTRY, columns={"about_id": "about"}),
        "taggings": Table("tags", records.Tagging, _ENTRY, columns={"decided_by": "by"}),
        "mapping": _MAPPINGS,
        "versions": Table("versions", Version, _ENTRY, columns={"other_id": "id"}),
    },
    elsewhere=("aliases", "properties"),
)
LISTINGS = Table("listings", records.Listing, position="id")
WARNINGS = Table("warnings", records.Problem, position="id", derived={"source": lambda problem: problem.source or None})
SHORT_NAMES = Table("short_names", records.ShortName, position="id")
