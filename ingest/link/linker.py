"""All that needs two files: drafts become entries, links find their targets, outlines become categories.

Each step starts from what it gave in the last build, and runs again only for what has changed in the steps before it.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

from kb.digest import digest
from kb.ingest.kept import LastBuild
from kb.ingest.link.categories import categories, section_names
from kb.ingest.link.interfaces import with_private_marked
from kb.ingest.link.joining import Joined
from kb.ingest.link.listings import native_members, resolved_listings
from kb.ingest.link.mappings import mapping_categories
from kb.ingest.link.orphans import orphans
from kb.ingest.link.outline import Introduction, introductions
from kb.ingest.link.placing import Placement, placed, placement_of, with_placement
from kb.ingest.link.read_source import ReadSource
from kb.ingest.link.references import copied_from, with_references
from kb.ingest.link.resolving import Links, links_of, resolved
from kb.ingest.link.summaries import Boilerplate
from kb.ingest.link.targets import Targets, file_key
from kb.ingest.link.types import Types, type_names
from kb.ingest.runner import Runner
from kb.model.record import replace
from kb.model.records import Category, Entry, Kind, Listing, Problem, Relation


class Linker:
    """Links sources that can refer to each other. If any `is_reshaped`, call `placed` and `place` before `link`."""

    def __init__(
        self, read_sources: Sequence[ReadSource], marks: Sequence[str], last: LastBuild, runner: Runner
    ) -> None:
        """`marks` go into APIs' ids."""
        self._sources, self._marks, self._runner = read_sources, marks, runner
        self._joined = Joined(read_sources, marks, last)
        self._boilerplate = Boilerplate(self._joined, marks, last)
        self._finished: dict[str, Entry] = {}
        # By an entry's id.
        self.placements = last.kept(f"{marks}: placements", Placement)
        self._native = last.kept(f"{marks}: native members", Entry)
        self._links = last.kept(f"{marks}: links", Links)
        self._consulted = last.kept(f"{marks}: consulted", list[str])  # The files whose text its links depend on.
        self._copied = last.kept(f"{marks}: copied", list[str])  # The entries from whose text it takes something.
        self._types = last.kept(f"{marks}: types", dict[str, str | None])
        self._introductions = last.kept(f"{marks}: introductions", list[Introduction])
        self._summaries = last.kept(f"{marks}: owners' summaries", str)
        self._titles = last.kept(f"{marks}: titles", str)
        # Each has one value, under "".
        self._listings = last.kept(f"{marks}: listings", list[Listing])
        self._categories = last.kept(f"{marks}: categories", list[Category])
        self._orphans = last.kept(f"{marks}: orphans", list[Problem])
        places = last.kept(f"{marks}: places", bytes)
        places.put("", digest([(sorted(read.present), read.sites.navs) for read in read_sources]))
        # Whether anything has changed that a link or an outline can see. A built site may change in any way.
        self.is_reshaped = bool(places.changed) or self._joined.is_reshaped
        self.is_reshaped |= any(read.drafts.readings.changed or read.sites.build for read in read_sources)
        self.changed: set[str] = set()  # After `link`: the ids of the entries that are new or gone, or may differ.

    def placed(self) -> list[Entry]:
        """The interfaces, which `place` takes back once the versions have been linked."""
        listings = resolved_listings(self._sources, targets := self._targets_with(()))
        native = native_members(listings, targets, self._marks)
        self._native.replace({entry.id: entry for entry in native})
        if native:
            listings = resolved_listings(self._sources, self._targets)
        else:
            self._targets = targets
        self._listings.put("", listings)
        return placed(self._targets, listings)

    def place(self, interfaces: Sequence[Entry]) -> None:
        self.placements.replace({entry.id: placement_of(entry) for entry in interfaces})

    def link(self) -> None:
        self._resolve_links()
        stale = self._joined.changed | self._boilerplate.changed
        copiers = {key for key, others in self._copied.items() if not stale.isdisjoint(others)}
        self.changed = stale | copiers | self._links.changed | self.placements.changed | self._native.changed
        for key in list(self._types) if self.is_reshaped else ():
            if key not in self.changed:
                self._resolve_types(key, self._types[key])
        self.changed |= self._types.changed
        for key in self.changed.difference(self.placements):
            for table in (self._links, self._consulted, self._copied, self._types):
                table.put(key, None)
        self._finish([key for key in self.placements if key in self.changed])
        self._types.release()
        if len(self._finished) == len(self.placements):
            self._joined.release()
        self._introductions.refresh(self.changed, self.placements, self._introductions_of)
        self._summaries.refresh(self.changed, self.placements, self._summary_of)
        if self.is_reshaped or self._introductions.changed or self._summaries.changed:
            self._categorize()
        if self.is_reshaped or self._links.changed:
            lone = (orphans(read, self._targets, self._links, self.listings) for read in self._sources)
            self._orphans.put("", [problem for own in lone for problem in own])
        self.changed |= self._titles.changed
        self.is_reshaped |= bool(self._categories.changed)

    @property
    def listings(self) -> list[Listing]:
        return self._listings[""]

    @property
    def categories(self) -> list[Category]:
        return self._categories[""]

    @property
    def problems(self) -> list[Problem]:
        files = ((path, own, read) for read in self._sources for path, own in read.drafts.problems.items())
        return [*(problem for path, own, read in files if path in read.readings for problem in own), *self._orphans[""]]

    def interfaces(self) -> list[Entry]:
        """Those of all entries, with their placements and titles."""
        return list(map(self._titled, self._placed_interfaces))

    def entries(self, ids: Collection[str]) -> list[Entry]:
        self._finish([key for key in ids if key not in self._finished])
        return [self._titled(self._finished[key]) for key in ids]

    @cached_property
    def _placed_interfaces(self) -> list[Entry]:
        return [with_placement(entry, self.placements[key]) for key, entry in self._targets.by_id.items()]

    @cached_property
    def _targets(self) -> Targets:
        return self._targets_with(self._native.values())

    def _targets_with(self, native: Iterable[Entry]) -> Targets:
        entries = list(with_private_marked(list(self._joined.interfaces.values())))
        apis = sum(entry.kind is Kind.API for entry in entries)
        return Targets(self._sources, [*entries[:apis], *native, *entries[apis:]], lambda key: self._joined[key].texts)

    def _resolve_links(self) -> None:
        """Resolve the links that are new, and those whose targets may have changed."""
        interfaces, asked, files = self._joined.interfaces, {}, set[str]()
        for key in (key for key in self._joined.changed if key in interfaces):
            entry = self._joined[key]
            files.update(file_key(text.source, text.path) for text in entry.texts)
            own = links_of(text.links for text in entry.texts)
            if own != links_of(self._links.get(key, ())):
                asked[key] = own
        consulting = [key for key, own in self._consulted.items() if not files.isdisjoint(own)]
        for key in self._links if self.is_reshaped else consulting:
            if key not in asked and key in interfaces:
                asked[key] = links_of(self._links[key])
        for key, own in asked.items():
            links, consulted = resolved(own, interfaces[key], self._targets) if own else (None, None)
            self._links.put(key, links)
            self._consulted.put(key, consulted or None)

    def _resolve_types(self, key: str, names: Iterable[str]) -> None:
        self._types.put(key, {name: self._type_finder.meant(name, key) for name in sorted(names)} or None)

    @cached_property
    def _type_finder(self) -> Types:
        return Types(self._targets)

    def _finish(self, ids: Sequence[str]) -> None:
        """Give these entries, as their own drafts have them, what the steps above have found."""
        entries = list(map(self._whole, ids))
        for entry in with_references(entries, self._links, self._whole, self._runner):
            key, names = entry.id, type_names(entry) if entry.kind is Kind.API and entry.language else set()
            self._copied.put(key, copied_from(entry) or None)
            if self.is_reshaped or names != set(self._types.get(key, ())):
                self._resolve_types(key, names)
            types = [Relation("type", api, name) for name, api in self._types[key].items() if api] if names else ()
            entry = with_placement(entry, self.placements[key])
            self._finished[key] = replace(entry, relations=(*entry.relations, *types)) if types else entry

    def _whole(self, key: str) -> Entry:
        return self._native[key] if key in self._native else self._boilerplate.removed(self._joined[key])

    def _categorize(self) -> None:
        entries = self._placed_interfaces
        found = categories(
            self.listings,
            self._targets,
            entries,
            lambda key: self._introductions.ensure(key, self._introductions_of),
            lambda key: self._summaries.ensure(key, self._summary_of),
        )
        self._categories.put("", [*found, *mapping_categories(entries)])
        self._titles.replace(section_names(entries, self.categories))

    def _introductions_of(self, key: str) -> list[Introduction]:
        return introductions(self.entries([key])[0])

    def _summary_of(self, key: str) -> str:
        return self.entries([key])[0].summary

    def _titled(self, entry: Entry) -> Entry:
        return replace(entry, title=self._titles[entry.id]) if entry.id in self._titles else entry
