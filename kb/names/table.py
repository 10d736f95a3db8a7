"""The table of names that the resolver works on. The store has one, and a build or an audit has one in memory."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, Protocol

from kb.names.dotted import dotted, last_part
from kb.names.languages import inherits_members

if TYPE_CHECKING:
    from kb.model.records import Entry


class Name(NamedTuple):
    """One name of one entry. kb.names.dotted gives its parts."""

    name: str  # As its language writes it.
    id: str
    own_name: str  # The entry's. It differs from `name` where that is an alias.
    type: str | None = None
    is_mapping: bool = False
    is_internal: bool = False
    source: str = ""
    age: int = 0  # How many newer versions of its package the project has.
    number: int = 0  # The entry's row in the search index.
    language: str | None = None

    @property
    def is_alias(self) -> bool:
        return self.name != self.own_name


class NameTable(Protocol):
    def called(self, name: str) -> Sequence[Name]:
        """The rows whose name has exactly these parts, whatever stands between them."""

    def ending_in(self, spellings: Collection[str]) -> Sequence[Name]:
        """The rows whose last part has one of these `letters`."""

    def spellings(self, shortest: int, longest: int) -> Sequence[str]:
        """The `letters` of all last parts of these lengths."""

    def bases(self, entry_id: str) -> Sequence[str]:
        """The names of a class's ancestors, nearest first."""

    def long_forms(self, short: str) -> Sequence[str]:
        """What people abbreviate so, as they do pandas to `pd`."""


@lru_cache(maxsize=1 << 13)
def letters(name: str) -> str:
    """What is left of a name when its case and its separators are ignored."""
    return re.sub(r"[\W_]+", "", name.casefold())


class MemoryTable:
    def __init__(self, names: Iterable[Name] = ()) -> None:
        self._by_name: dict[str, list[Name]] = {}
        self._by_letters: dict[str, list[Name]] = defaultdict(list)
        self._unspelled: list[Name] = []  # Most users never look by an ending, so that index is made on demand.
        self._bases: dict[str, list[str]] = {}
        for name in names:
            self.add(name)

    @classmethod
    def of_entries(cls, entries: Sequence[Entry]) -> MemoryTable:
        table = cls()
        names = {entry.id: entry.name for entry in entries if entry.name}
        for entry in (entry for entry in entries if entry.name):
            own = (entry.id, names[entry.id], entry.type, entry.kind == "mapping", entry.internal, entry.source)
            for name in (names[entry.id], *entry.aliases):
                table.add(Name(name, *own, entry.age, language=entry.language))
            if inherits_members(entry.type, entry.language):
                bases = (relation.entry_id for relation in entry.relations if relation.kind == "base")
                table._bases[entry.id] = [names[base] for base in bases if base in names]
        return table

    def add(self, name: Name) -> None:
        self._by_name.setdefault(dotted(name.name), []).append(name)
        self._unspelled.append(name)

    def called(self, name: str) -> Sequence[Name]:
        return self._by_name.get(dotted(name), ())

    def ending_in(self, spellings: Collection[str]) -> Sequence[Name]:
        index = self._index()
        return [name for spelling in spellings for name in index.get(spelling, ())]

    def spellings(self, shortest: int, longest: int) -> Sequence[str]:
        return [spelling for spelling in self._index() if shortest <= len(spelling) <= longest]

    def bases(self, entry_id: str) -> Sequence[str]:
        return self._bases.get(entry_id, ())

    def long_forms(self, short: str) -> Sequence[str]:
        return ()

    def _index(self) -> dict[str, list[Name]]:
        for name in self._unspelled:
            self._by_letters[letters(last_part(name.name))].append(name)
        self._unspelled.clear()
        return self._by_letters
