"""Query results as dataclasses, for the look-ups. They go without schema.py, whose imports take too long."""

import json
import sqlite3
from collections.abc import Callable
from enum import Enum
from functools import cache
from typing import Any, TypeVar, cast, get_args, get_type_hints

from kb.store.columns import value_type

_Result = TypeVar("_Result")


def fetch(
    db: sqlite3.Connection, result: type[_Result], query: str, *values: object, **computed: object
) -> list[_Result]:
    """A result for each row, whose fields are the columns of the same names. Of two such, the last counts.

    The other fields are `computed`, each as a value or as a function of the row.
    """
    cursor = db.execute(query, values)
    names = [column[0] for column in cursor.description]
    decoders = _decoders(cast(type, result))
    wanted = [(name, decode) for name, decode in decoders.items() if name in names and name not in computed]
    found = []
    for cells in cursor:
        row = dict(zip(names, cells, strict=True))
        fields = {name: decode(row[name]) if decode and row[name] is not None else row[name] for name, decode in wanted}
        for name, compute in computed.items():
            fields[name] = compute(row) if callable(compute) else compute
        found.append(result(**fields))
    return found


@cache
def _decoders(result: type) -> dict[str, Callable[[Any], object] | None]:
    return {name: _decoder(hint) for name, hint in get_type_hints(result).items()}


def _decoder(hint: Any) -> Callable[[Any], object] | None:
    """What turns a stored value into one of this type, or None if it is one already."""
    kind = value_type(hint)
    if kind in (tuple, list):
        inner = get_args(hint)[0]
        item = tuple if value_type(inner) is tuple else _decoder(inner)
        return lambda text: kind(map(item, json.loads(text)) if item else json.loads(text))
    return kind if kind is bool or issubclass(kind, Enum) else None
