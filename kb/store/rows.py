"""Records as rows."""

import json
from collections.abc import Iterator, Sequence

from kb.model.records import Category, Entry
from kb.names.table import letters
from kb.store.tables import ENTRIES, Row

Into = tuple[str, tuple[str, ...]]  # A table's name, and the columns that a row fills.

_ENTRIES: Into = ("entries", (*ENTRIES.columns, "digest"))
_NAMES: Into = ("names", ("entry_id", "position", "name", "folded", "last", "letters", "alias"))
_PROPERTIES: Into = ("properties", ("entry_id", "position", "key", "value"))


def entry_rows(entry: Entry, number: int, digest: bytes) -> Iterator[tuple[Into, Row]]:
    """Parents first."""
    yield _ENTRIES, (number, *ENTRIES.values(entry), digest)
    for position, name in enumerate(dict.fromkeys([entry.name, *entry.aliases] if entry.name else [])):
        last = name.casefold().rpartition(".")[2]
        yield _NAMES, (entry.id, position, name, name.casefold(), last, letters(last), position > 0)
    for position, pair in enumerate(entry.properties):
        yield _PROPERTIES, (entry.id, position, *pair)
    for table, row in ENTRIES.child_rows(entry, (entry.id,)):
        yield (table.name, table.columns), row


def category_rows(categories: Sequence[Category]) -> tuple[list[Row], list[Row]]:
    """The rows of `categories` and of `entry_categories`. Records of one path are merged, in their order."""
    records: dict[tuple[str, ...], list[Category]] = {}
    children: dict[tuple[str, ...], dict[tuple[str, ...], Category]] = {}
    for category in categories:
        records.setdefault(category.path, []).append(category)
        for depth in range(len(category.path)):
            children.setdefault(category.path[:depth], {}).setdefault(category.path[: depth + 1], category)
    rows: list[Row] = []
    members: list[Row] = []

    def add(path: tuple[str, ...], first: Category, parent: int | None) -> set[str]:
        rows.append(())
        number, own = len(rows), records.get(path, [])
        ids = dict.fromkeys(entry_id for record in own for entry_id in record.entry_ids)
        members.extend((number, position, entry_id) for position, entry_id in enumerate(ids))
        below = set(ids).union(*(add(*child, number) for child in children.get(path, {}).items()))
        slug = next((record.slug for record in own if record.slug), None)
        labels = _json([label for record in own for label in record.labels])
        introduction = next((record.introduction for record in own if record.introduction), "")
        lang = own[0].lang if len({record.lang for record in own}) == 1 else None
        named = (path[-1], _json(path), (own[0] if own else first).branch.value, slug, labels)
        rows[number - 1] = (number, parent, len(rows), *named, introduction, lang, len(below))
        return below

    for top in children.get((), {}).items():
        add(*top, None)
    return rows, members


def _json(values: Sequence[str]) -> str:
    return json.dumps(values, ensure_ascii=False)
