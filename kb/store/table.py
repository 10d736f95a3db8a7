"""The description of one table, from which its columns, its rows and the reading of them follow."""

from __future__ import annotations

import json
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any, get_origin, get_type_hints

from kb.store.columns import Column, Fields, Row, columns_of, set_field, values_getter


@dataclass(eq=False)
class Table:
    """A row for each record, with a column for each field. A table that has no record is given its rows as tuples."""

    name: str
    record: type | None = None
    _: KW_ONLY
    extra: Mapping[str, Any] = field(default_factory=dict)  # The columns that are no field, with their types.
    compute: Callable[[Any], Row] | None = None  # Gives their values for a record.
    restore: Callable[[Fields], None] | None = None  # Turns them back into fields.
    omitted: Sequence[str] = ()  # The fields that `compute` or a child's `split` stores.
    renamed: Mapping[str, str] = field(default_factory=dict)  # From a field to its column.
    position: str = ""  # The column that numbers the records. For a parent's tuple, it is "position" unless given.
    order: Sequence[str] = ()  # The columns by which the records are read, where their positions mean nothing.

    parent: Table | None = None  # Deleting one of its rows deletes the rows here that belong to it.
    holds: str = ""  # The field of the parent's record that is stored here, if that is not the table's name.
    split: Callable[[Any], Iterable[Row]] | None = None  # In place of `holds`: the rows for the parent's record.
    join: Callable[[Fields, list[Fields]], None] | None = None  # Puts those rows back into the parent's fields.
    known_as: str = ""  # The column in which children have a row's `id`. Without it, they repeat the row's key.

    key: Sequence[str] = ()  # By default, the parent's row and the position.
    references: Mapping[str, str] = field(default_factory=dict)  # From a column to another table's: "entries.id".
    indexes: Sequence[str] = ()  # Each is one or more columns, between spaces.
    long_rows: bool = False  # Short rows take less room without a rowid, and long ones with it.

    def __post_init__(self) -> None:
        self.children: list[Table] = []
        self.owner: dict[str, type] = {}  # The columns that name the parent's row.
        if parent := self.parent:
            parent.children.append(self)
            self.owner = {parent.known_as: str} if parent.known_as else parent._place
            first = next(iter(self.owner))
            to_parent = f"{parent.name}.id" if parent.known_as else parent.references[first]
            self.references = {first: to_parent, **self.references}
            self.holds = self.holds or self.name
            if self.record and get_origin(get_type_hints(parent.record)[self.holds]) is tuple:
                self.position = self.position or "position"
        self._place: dict[str, type] = self.owner | ({self.position: int} if self.position else {})
        self._makes_id = bool(self.parent and self.known_as)  # Of its parent's id, a dot and its position.
        self.key = self.key or (["id"] if self._makes_id else [*self._place])

    @cached_property
    def columns(self) -> dict[str, Any]:
        """The type of each column, in the order of a row."""
        made_id = {"id": str} if self._makes_id else {}
        return {**self._place, **made_id, **{column.name: column.hint for column in self._fields}, **self.extra}

    @cached_property
    def _fields(self) -> list[Column]:
        elsewhere = [*self.omitted, *(child.holds for child in self.children)]
        return columns_of(self.record, self.renamed, elsewhere) if self.record else []

    @cached_property
    def values(self) -> Callable[[Any], Row]:
        """A function from a record to its row, less the columns that name its parent and its position."""
        get, compute = values_getter(self._fields), self.compute
        return (lambda record: get(record) + compute(record)) if compute else get

    def add_rows(self, rows: Mapping[Table, list[Row]], record: Any, place: Row) -> None:
        """Add a record's row to `rows`, and then those of its children."""
        if self._makes_id:
            place = (*place, f"{place[0]}.{place[1]}")
        rows[self].append(place + self.values(record))
        if self.known_as:
            place = (place[-1] if self._makes_id else record.id,)
        for child in self.children:
            if child.split:
                rows[child].extend((*place, *row) for row in child.split(record))
            elif child.position:
                for position, part in enumerate(getattr(record, child.holds)):
                    child.add_rows(rows, part, (*place, position))
            elif part := getattr(record, child.holds):
                child.add_rows(rows, part, place)

    def read(
        self, db: sqlite3.Connection, where: str = "1", values: Row = (), without: Table | None = None
    ) -> dict[Row, list[Fields]]:
        """The records that meet a condition, with their children, by the row of the parent that they belong to.

        A column or a table that an older format lacks leaves its field out.
        """
        found: dict[Row, list[Fields]] = defaultdict(list)
        if self is without or not db.execute("select 1 from sqlite_master where name = ?", (self.name,)).fetchone():
            return found
        order = ", ".join([*self.owner, "position"] if self.split else self.order or self._place or self.key)
        cursor = db.execute(f"select * from {self.name} where {where} order by {order}", values)
        names = [column[0] for column in cursor.description]
        changed = [column for column in self._fields if column.name in names and not column.is_plain]
        own = ["id"] if self.known_as else self.key
        owner_at, own_at = ([names.index(name) for name in key if name in names] for key in (self.owner, own))
        parents: dict[Row, Fields] = {}
        for row in cursor:
            fields = dict(zip(names, row, strict=True))
            if self.children:
                parents[tuple(map(row.__getitem__, own_at))] = fields
            found[tuple(map(row.__getitem__, owner_at))].append(fields)
            for column in changed:
                value = fields[column.name]
                set_field(fields, column.path, json.loads(value) if value and column.is_json else value)
            if self.restore:
                self.restore(fields)
        for child in self.children if parents else ():
            inside = f"({', '.join(child.owner)}) in (select {', '.join(own)} from {self.name} where {where})"
            for key, parts in child.read(db, inside if values else "1", values, without).items():
                if child.join:
                    child.join(parents[key], parts)
                else:
                    parents[key][child.holds] = parts if child.position else parts[0]
        return found
