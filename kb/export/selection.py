"""What a format is given: a store that holds only what may be published, and the export's settings."""

import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from kb.export.assets import PageSettings
from kb.export.parallel import Mapper
from kb.model.results.details import Detail, EntryText
from kb.model.results.overviews import CategoryNode
from kb.store import bulk, filters, overviews
from kb.store.details import detail


@dataclass(frozen=True, slots=True)
class Filters:
    """An entry must have one of the values of each field that has any."""

    source: Sequence[str] = ()
    kind: Sequence[str] = ()
    tag: Sequence[str] = ()
    published: bool = False  # Only entries that have an address.


@dataclass(frozen=True, slots=True)
class Category:
    node: CategoryNode
    ids: list[str]  # Directly in it.


def own_texts(db: sqlite3.Connection, entry: Detail) -> list[EntryText]:
    """Return an entry's texts without those that it borrows from the entry that it points to, which come last."""
    return entry.texts[: bulk.text_count(db, entry.id)]


class Selection:
    def __init__(
        self, db: sqlite3.Connection, folder: Path, cache: Path, settings: PageSettings, mapper: Mapper
    ) -> None:
        """`folder` is where the export goes, and `cache` is a file in which a format may keep work for the next one."""
        self.db, self.folder, self.cache, self.settings = db, folder, cache, settings
        self.mapper = mapper
        self.status = overviews.status(db)
        self.tree = overviews.tree(db, None, None, 0, 0).categories
        self.notes: list[str] = []  # What a format has to tell the user.
        self.skipped = 0  # How many of the entries a format has no place for.
        self.ids = bulk.entry_ids(db, filters.ANYTHING)
        self.numbers = {entry_id: number for number, entry_id in enumerate(self.ids)}

    def details(self) -> Iterator[Detail]:
        return map(self.detail, self.ids)

    def detail(self, entry_id: str) -> Detail:
        return detail(self.db, entry_id, None)

    def languages(self) -> list[str]:
        """Return the texts' languages, the commonest first."""
        return list(self.status.counts.lang)

    def having(self, field: str, value: str) -> list[int]:
        """Return the numbers of the entries that pass one filter, rising."""
        return [self.numbers[key] for key in bulk.entry_ids(self.db, filters.by_field(self.db, field, value))]

    def categories(self, lang: str | None = None) -> tuple[list[CategoryNode], list[Category]]:
        """Return the tree for a reader of `lang`, without its empty branches, and each category in it."""
        found: list[Category] = []
        members = bulk.category_members(self.db, lang)

        def pruned(nodes: list[CategoryNode]) -> list[CategoryNode]:
            kept = []
            for node in nodes:
                if node.count:
                    kept.append(replace(node, children=pruned(node.children)))
                    found.append(Category(kept[-1], members[tuple(node.path)]))
            return kept

        return pruned(overviews.tree(self.db, None, lang, 0, 0).categories if lang else self.tree), found
