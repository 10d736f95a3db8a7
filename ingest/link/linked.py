"""A linked project: what has changed in it, all that concerns it as a whole, and any entry on demand."""

from collections.abc import Collection, Sequence
from functools import cached_property

from kb.ingest.kept import LastBuild
from kb.ingest.link.linker import Linker
from kb.ingest.link.short_names import imported, short_names
from kb.model.record import replace
from kb.model.records import Category, Corpus, Entry, ShortName


class Linked:
    def __init__(
        self, parts: Sequence[Linker], categories: list[Category], has_new_parts: bool, last: LastBuild
    ) -> None:
        self._parts = parts
        self.ids = {key: part for part in parts for key in part.placements}  # In the order of the entries.
        self.changed = set[str]().union(*(part.changed for part in parts))  # New, gone, or perhaps different.
        self.is_reshaped = has_new_parts or any(part.is_reshaped for part in parts)  # An interface or a category.
        imports, names = last.kept("imports", list[tuple[str, str]]), last.kept("short names", tuple[ShortName, ...])
        for entry in self.entries(self.changed):
            imports.put(entry.id, imported(entry) or None)
        if self.is_reshaped or imports.changed:
            imports.arrange(self.ids)
            names.put("", short_names(self.interfaces, imports.values()))
        listings = tuple(listing for part in parts for listing in part.listings)
        problems = tuple(problem for part in parts for problem in part.problems)
        self.rest = Corpus((), tuple(categories), listings, problems, names[""])  # All but the entries.

    @cached_property
    def interfaces(self) -> list[Entry]:
        return [entry for part in self._parts for entry in part.interfaces()]

    def entries(self, ids: Collection[str]) -> list[Entry]:
        """Those of these that exist, in the project's order."""
        return [entry for part in self._parts for entry in part.entries([k for k in part.placements if k in ids])]

    def entry(self, key: str) -> Entry:
        return self.ids[key].entries([key])[0]

    def corpus(self) -> Corpus:
        return replace(self.rest, entries=tuple(self.entries(self.ids)))
