"""One version of a package, as a comparison sees it."""

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property

from kb.code.bodies import Bodies, Outcome
from kb.model.records import Entry, Kind
from kb.model.results.changes import Compared
from kb.names.dotted import depth, ends_with, last_part, library_of, owner_of, prefixes
from kb.names.existence import Answer, FindApi, exists, names_without_entry, needs_import
from kb.names.resolver import Resolver
from kb.names.table import MemoryTable
from kb.store.corpus import api_reader, bare_apis


@dataclass(frozen=True, eq=False)
class PackageVersion:
    about: Compared
    names: Resolver
    find: FindApi  # Its entries need no texts.
    with_texts: Callable[[Entry], Entry] = lambda entry: entry
    apis: Sequence[Entry] = ()  # All of them, for a whole comparison.
    bodies: Bodies = field(default_factory=Bodies)

    @classmethod
    def of_entries(
        cls, about: Compared, entries: Sequence[Entry], with_texts: Callable[[Entry], Entry] = lambda entry: entry
    ) -> "PackageVersion":
        apis = {entry.id: entry for entry in entries if entry.kind is Kind.API and entry.type != "operator"}
        names = Resolver(MemoryTable.of_entries(list(apis.values())))
        find = cache(lambda name: apis[row.id] if (row := names.api(name)) else None)
        return cls(about, names, find, with_texts, list(apis.values()))

    @classmethod
    def stored(cls, db: sqlite3.Connection, source: str) -> "PackageVersion":
        apis, read = bare_apis(db, source), api_reader(db, source)
        about = Compared(source, next((entry.version for entry in apis if entry.version), None))
        return cls.of_entries(about, apis, lambda entry: read(entry.title) or entry)

    @cached_property
    def libraries(self) -> set[str]:
        return {library_of(entry.title) for entry in self.apis}

    def has(self, name: str, earlier: "PackageVersion | None" = None) -> Outcome:
        """A version is all of a distribution, so it surely lacks a top-level package that has no entry."""
        if not any(map(self.find, (name, *prefixes(name)))):
            return Outcome(Answer.NO)
        answer, owner = exists(name, self.find, earlier.find if earlier else None), self.find(owner_of(name))
        if answer is Answer.YES or not (earlier and owner and owner.facts and owner.facts.dynamic):
            return Outcome(answer)
        asked = self.bodies.asked_for(name)
        # Python turns to `__getattr__` last, so a refusal that is meant for any name says nothing of unread members.
        is_open = needs_import(owner.facts) or bool(owner.facts.unread_bases)
        is_settled = asked.works is Answer.YES or (asked.works is Answer.NO and (asked.message or not is_open))
        return asked if is_settled else Outcome(answer)

    @cached_property
    def public_names(self) -> list[str]:
        """Each name of each public API, a member's under every class that has or inherits it. The best are first."""
        by_id = self._by_id
        members: dict[str, list[str]] = defaultdict(list)
        for name in (name for entry in self.apis for name in (entry.title, *entry.aliases)):
            members[owner_of(name)].append(last_part(name))
        names: dict[str, None] = {}

        def add(name: str, entry: Entry) -> None:
            names[name] = None
            bases = [by_id[r.entry_id].title for r in entry.relations if r.kind == "base" and r.entry_id in by_id]
            for member in (member for holder in (entry.title, *bases) for member in members[holder]):
                found = self.find(inner := f"{name}.{member}")
                if found and entry.type != "module" and member[0] != "_" and depth(inner) < 12:
                    add(inner, found)
            if entry.type == "class" and entry.facts and name == entry.title:
                names.update((f"{name}.{attribute}", None) for attribute in entry.facts.other_names)

        for entry in (entry for entry in self.apis if not entry.internal):
            for name in self._names_in_modules(entry):
                add(name, entry)
            names |= dict.fromkeys(dynamic_names(entry))
        # A module counts for the names that go by it, and not as the file that defines others.
        holders = {prefix for name in names if not self._is_module(name) for prefix in prefixes(name)}
        return [name for name in names if name in holders or not self._is_module(name)]

    def home(self, name: str) -> str:
        """What all the names of one API have in common. An attribute with no entry is its furthest base class's."""
        if entry := self.find(name):
            return entry.title
        owner = self.find(owner_of(name))
        if not owner or owner.type != "class":
            return name
        bases = (self._by_id.get(one.entry_id or "") for one in reversed(owner.relations) if one.kind == "base")
        holder = next((base for base in bases if base and last_part(name) in names_without_entry(base)), owner)
        return f"{holder.title}.{last_part(name)}"

    @cached_property
    def _by_id(self) -> dict[str, Entry]:
        return {entry.id: entry for entry in self.apis}

    def _is_module(self, name: str) -> bool:
        return (entry := self.find(name)) is not None and entry.type == "module"

    def _names_in_modules(self, entry: Entry) -> Iterator[str]:
        """The file that defines an API is no part of the API, where the package offers it under another name."""
        home = entry.path.rpartition(".")[0].removesuffix("/__init__").replace("/", ".")
        for name in (entry.title, *entry.aliases):
            module = self.find(owner_of(name))
            is_home = ends_with(owner_of(name), home) or ends_with(home, owner_of(name))
            is_offered = module and not module.internal and "._" not in name and not is_home
            if (not module or module.type == "module") and (name == entry.title or is_offered):
                yield name


def dynamic_names(module: Entry) -> list[str]:
    """The qualified names that a module's `__getattr__` answers."""
    return [f"{module.title}.{name}" for name in module.facts.dynamic_names] if module.facts else []
