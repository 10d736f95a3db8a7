"""Conditions on an entry, which the SQL around them calls `e`."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from kb.errors import KbError
from kb.names.languages import language_named
from kb.names.resolver import tidied
from kb.store.categories import find_categories
from kb.text.language import language_code

KINDS = ("api", "page", "mapping", "thread")
STATUSES = ("proposed", "accepted", "rejected", "deprecated", "superseded")

Values = str | Sequence[str] | None  # Of several, an entry needs only one.
Categories = str | Sequence[str] | Sequence[Sequence[str]] | None  # A title, a path of titles, or a list of paths.


class Condition(NamedTuple):
    sql: str
    values: tuple[object, ...] = ()


ANYTHING = Condition("1")


def all_of(conditions: Iterable[Condition | None]) -> Condition | None:
    return _joined(" and ", conditions)


def any_of(conditions: Iterable[Condition | None]) -> Condition | None:
    return _joined(" or ", conditions)


def negated(condition: Condition) -> Condition:
    return Condition(f"not ({condition.sql})", condition.values)


def among(numbers: Iterable[int]) -> Condition:
    return Condition("e.number in (select value from json_each(?))", (json.dumps(sorted(numbers)),))


def written_in(lang: str) -> Condition:
    return Condition("exists (select 1 from texts where entry_id = e.id and lang = ?)", (lang,))


def without(ids: Sequence[str]) -> Condition:
    return Condition("e.id not in (select value from json_each(?))", (json.dumps(ids),))


def _joined(word: str, conditions: Iterable[Condition | None]) -> Condition | None:
    given = [condition for condition in conditions if condition]
    sql = word.join(f"({condition.sql})" for condition in given)
    return Condition(sql, tuple(value for condition in given for value in condition.values)) if given else None


def listed(given: Values) -> list[str]:
    """The values of a filter. An empty one filters nothing."""
    return [value for value in ([given] if isinstance(given, str) else given or ()) if value]


def by_fields(db: sqlite3.Connection, category: Categories = None, **fields: Values) -> Condition | None:
    """The condition that an entry has, for each filter, one of its values."""
    conditions = [any_of(by_field(db, name, value) for value in listed(given)) for name, given in fields.items()]
    if category:
        is_one = all(isinstance(part, str) for part in category)
        paths: Any = [category] if is_one else category
        conditions.append(any_of(_within(find_categories(db, path)) for path in paths if any(path)))
    return all_of(conditions)


def by_field(db: sqlite3.Connection, name: str, value: str) -> Condition:
    match name:
        case "kind":
            return Condition("e.kind = ?", (_one_of(name, value, KINDS),))
        case "source":
            source = source_named(db, value)
            # An API belongs to each source that has a text about it.
            return Condition("e.source = ? or e.id in (select entry_id from texts where source = ?)", (source, source))
        case "lang":
            code = language(db, value)
            if len(code.partition("-")[0]) != 2:
                raise KbError(f'there is no lang "{value}". Use a code: en, zh, ja or ko.')
            return written_in(code)
        case "language":
            known = programming_languages(db) or ["python"]
            return Condition("e.language is ?", (_one_of(name, language_named(value), known),))
        case "status":
            return Condition("e.status is ?", (_one_of(name, value, STATUSES),))
        case "tag":
            return _within(find_categories(db, value, branch="tag"))
        case "name":
            pattern = tidied(value).casefold().replace("[", "[[]")
            sql = "e.id in (select entry_id from names where folded glob ? or folded glob ?)"
            return Condition(sql, (pattern, f"*.{pattern}"))
    sql = """e.id in (
        select entry_id from parameters p join signatures s on s.id = signature_id where ltrim(p.name, '*') = ?
        union select entry_id from documented_parameters p join texts t on t.id = text_id
            where ltrim(p.name, '*') = ?)"""
    return Condition(sql, (value.lstrip("*"),) * 2)


def source_named(db: sqlite3.Connection, given: str) -> str:
    return _one_of("source", given, [row[0] for row in db.execute("select name from sources order by position")])


def programming_languages(db: sqlite3.Connection) -> list[str]:
    return [row[0] for row in db.execute("select distinct language from entries where language not null order by 1")]


def language(db: sqlite3.Connection, given: str) -> str:
    """The code of a human language. Where the texts have only one way of writing Chinese, it stands for both."""
    code = language_code(given)
    for written in {"zh": ("zh", "zh-hant"), "zh-hant": ("zh-hant", "zh")}.get(code, ()):
        if db.execute("select 1 from texts where lang = ? limit 1", (written,)).fetchone():
            return written
    return code


def _one_of(field: str, value: str, known: Sequence[str]) -> str:
    if found := [name for name in known if name == value] or [name for name in known if name.lower() == value.lower()]:
        return found[0]
    raise KbError(f'there is no {field} "{value}". Use one of: {", ".join(known)}.')


def _within(ranges: list[tuple[int, int]]) -> Condition:
    inside = " or ".join(f"category_id between {first:d} and {last:d}" for first, last in ranges[:500])
    return Condition(f"e.id in (select entry_id from entry_categories where {inside})")


def newest(db: sqlite3.Connection) -> Condition | None:
    """The condition that keeps each entry in only its newest version. None where the project has only one."""
    return Condition("not e.superseded") if db.execute("select 1 from entries where superseded").fetchone() else None
