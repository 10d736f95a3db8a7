"""How a record's fields become columns.

A field is a column of the same name, and a tuple is JSON. A record inside another has a column for each of its own
fields, such as `deprecated_since`.
"""

import json
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import is_dataclass
from operator import attrgetter
from types import NoneType, UnionType
from typing import Any, NamedTuple, get_args, get_origin, get_type_hints

Row = tuple[Any, ...]
Fields = dict[str, Any]  # A record as plain data, which `msgspec.convert` turns into the record.


class Column(NamedTuple):
    name: str
    path: str  # Of its field: "title", or "deprecated.since".
    hint: Any
    is_json: bool

    @property
    def is_plain(self) -> bool:
        """Whether it is its field as it stands, under the same name."""
        return self.name == self.path and not self.is_json


def columns_of(record: type, renamed: Mapping[str, str], elsewhere: Collection[str]) -> list[Column]:
    """The columns for a record's fields, but for those that are stored `elsewhere`."""
    hints = {}
    for name, hint in get_type_hints(record).items():
        kind = value_type(hint)
        if name not in elsewhere and (is_dataclass(kind) or hasattr(kind, "__struct_fields__")):
            for inner, own in get_type_hints(kind).items():
                hints[f"{name}.{inner}"] = own | None if is_optional(hint) else own
        else:
            hints[name] = hint
    columns = [
        Column(renamed.get(path, path.replace(".", "_")), path, hint, value_type(hint) is tuple)
        for path, hint in hints.items()
        if path not in elsewhere
    ]
    return sorted(columns, key=_needs_work)  # As `values_getter` takes them.


def is_optional(hint: Any) -> bool:
    return isinstance(hint, UnionType) and NoneType in get_args(hint)


def value_type(hint: Any) -> type:
    """The class of a hint's values, None aside."""
    kind: type = get_args(hint)[0] if is_optional(hint) else hint
    return get_origin(kind) or kind


def values_getter(columns: Sequence[Column]) -> Callable[[Any], Row]:
    """A function from a record to its values. A build calls it for every row, so most are fetched in one step."""
    direct = [column.path for column in columns if not _needs_work(column)]
    if len(direct) < 2:  # attrgetter gives a tuple only for several.
        return lambda record: tuple([_value(record, column) for column in columns])
    get, others = attrgetter(*direct), columns[len(direct) :]
    return (lambda record: (*get(record), *[_value(record, column) for column in others])) if others else get


def _needs_work(column: Column) -> bool:
    return column.is_json or "." in column.path


def _value(record: object, column: Column) -> object:
    outer, _, inner = column.path.partition(".")
    value = getattr(record, outer)
    if inner and value is not None:
        value = getattr(value, inner)
    if value is None or not column.is_json:
        return value
    return json.dumps(value, ensure_ascii=False) if value else "[]"


def set_field(fields: Fields, path: str, value: object) -> None:
    """An inner record exists if any of its columns has a value."""
    outer, _, inner = path.partition(".")
    if not inner:
        fields[outer] = value
    elif value is not None:
        fields[outer] = {**(fields.get(outer) or {}), inner: value}
    else:
        fields.setdefault(outer, None)
