"""The entries that an export holds, with every trace of the others taken out."""

import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from kb.errors import NotFound
from kb.export.assets import PageSettings
from kb.model.results.details import Detail, EntryText
from kb.model.results.mappings import Mapping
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


class Selection:
    def __init__(
        self, store: Path, db: sqlite3.Connection, wanted: Filters, folder: Path, settings: PageSettings
    ) -> None:
        """`db` reads `store`, and `folder` is where the export goes."""
        self.store, self.db, self.wanted, self.folder, self.settings = store, db, wanted, folder, settings
        self.status = overviews.status(db)
        self.tree = overviews.tree(db, None, None, 0, 0).categories  # Of the whole store.
        self.notes: list[str] = []  # What a format has to tell the user.
        self.skipped = 0  # How many of the entries a format has no place for.
        fields = {"source": wanted.source, "kind": wanted.kind, "tag": wanted.tag}
        where = filters.all_of(
            filters.any_of(filters.by_field(db, name, value) for value in values) for name, values in fields.items()
        )
        where = filters.all_of([where, filters.PUBLISHED if wanted.published else None])
        # Older versions of an entry are left out, unless sources are named.
        self._where = filters.all_of([where, None if wanted.source else filters.newest(db)]) or filters.ANYTHING
        self.ids = bulk.entry_ids(db, self._where)
        self.numbers = {entry_id: number for number, entry_id in enumerate(self.ids)}
        if not self.ids:
            cause = "no entry matches the filters" if where else "the project has no entries"
            raise NotFound(f"{cause}, so nothing was exported. `kb status` shows what there is.")

    def details(self) -> Iterator[Detail]:
        return map(self.detail, self.ids)

    def detail(self, entry_id: str) -> Detail:
        entry, kept = detail(self.db, entry_id, None), self.numbers
        return replace(
            entry,
            texts=[replace(text, links=[link for link in text.links if link.id in kept]) for text in entry.texts],
            mappings=[self._linked(mapping) for mapping in entry.mappings if mapping.id in kept],
            versions=[other for other in entry.versions if other.id in kept],
            related=[other for other in entry.related if other.id in kept],
            comments=[comment for comment in entry.comments if comment.thread_id in kept],
        )

    def _linked(self, mapping: Mapping) -> Mapping:
        source, target = (found if found in self.numbers else None for found in (mapping.source_id, mapping.target_id))
        return replace(mapping, source_id=source, target_id=target)

    def languages(self) -> list[str]:
        """The commonest first."""
        is_whole = len(self.ids) == self.status.entries
        return list((self.status.counts if is_whole else overviews.facets(self.db, self._where)).lang)

    def own_texts(self, entry: Detail) -> list[EntryText]:
        """Less those that it borrows from the entry that it points to, which come last."""
        return entry.texts[: bulk.text_count(self.db, entry.id)]

    def having(self, field: str, value: str) -> list[int]:
        """The numbers of the entries that pass one filter, rising."""
        ids = bulk.entry_ids(self.db, filters.by_field(self.db, field, value))
        return [self.numbers[entry_id] for entry_id in ids if entry_id in self.numbers]

    def categories(self, lang: str | None = None) -> tuple[list[CategoryNode], list[Category]]:
        """The tree for a reader of `lang`, counted afresh and without its empty branches; and each category in it."""
        found: list[Category] = []

        def pruned(nodes: list[CategoryNode]) -> tuple[list[CategoryNode], set[str]]:
            kept: list[CategoryNode] = []
            below: set[str] = set()
            for node in nodes:
                own = [entry_id for entry_id in self._members[tuple(node.path)] if entry_id in self.numbers]
                children, inside = pruned(node.children)
                if inside := inside.union(own):
                    kept.append(replace(node, children=children, count=len(inside)))
                    found.append(Category(kept[-1], own))
                    below |= inside
            return kept, below

        return pruned(overviews.tree(self.db, None, lang, 0, 0).categories if lang else self.tree)[0], found

    @cached_property
    def _members(self) -> dict[tuple[str, ...], list[str]]:
        return bulk.category_members(self.db)
