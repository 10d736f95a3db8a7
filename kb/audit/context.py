"""What a rule may know of the project around the entry that it checks."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

from kb.audit.inputs import AuditInput, names_of, texts_of
from kb.audit.translation.checks import Lags, Translations
from kb.audit.translation.pairs import api_pairs, page_pairs
from kb.config.model import AuditSettings
from kb.globs import shell_matches
from kb.mappings.dialect import Dialect, dialects
from kb.model.mappings import MappingRecord
from kb.model.records import Entry, Kind, Listing, ListingKind, Origin, Text
from kb.names.dotted import library_of, owner_of
from kb.names.existence import Answer, exists
from kb.names.resolver import Resolver
from kb.names.table import MemoryTable

_MOST_TYPOS = 4


class Context:
    def __init__(
        self, records: AuditInput, settings: AuditSettings, yamls: Mapping[str, str], cloned: set[str], lags: Lags
    ) -> None:
        """`yamls` has the dialect of each source that names one. `cloned` are the sources that come from git."""
        self.settings, self.cloned, self._dialect_texts, self._lags = settings, cloned, yamls, lags
        self._other_api = records.other_api
        self._by_id = {entry.id: entry for entry in (*records.around.entries, *records.entries)}
        listings = (*records.around.listings, *records.listings)
        apis = sorted((e for e in self._by_id.values() if e.kind is Kind.API), key=lambda entry: entry.type != "module")
        self.names = Resolver(MemoryTable.of_entries(list(self._by_id.values())))
        self._listed: dict[str | None, list[Listing]] = defaultdict(list)
        for row in (row for row in listings if row.kind in (ListingKind.API, ListingKind.LABEL)):
            self._listed[row.entry_id].append(row)
        self._excluded = {row.entry_id for row in listings if row.kind is ListingKind.EXCLUDED}
        self._members: dict[str, list[Entry]] = defaultdict(list)
        for entry in apis:
            for name in names_of(entry) if entry.type != "module" else ():
                self._members[owner_of(name)].append(entry)
        listed = [*records.listed, *(entry.title for entry in apis if self.is_listed(entry))]
        self._outlined_packages, self._outlined_modules = set(map(library_of, listed)), set(map(owner_of, listed))
        self._dangling = {(row.source, row.path, row.line) for row in listings if not row.entry_id}
        self._selective: dict[str, bool] = {}

    @cached_property
    def translations(self) -> Translations:
        entries, original = list(self._by_id.values()), self.settings.original

        def is_wanted(api: Entry) -> bool:
            return self.is_listed(api) or (self.is_published(api) and not self.class_of(api.title))

        pairs = [*page_pairs(entries, original), *api_pairs(entries, original, is_wanted)]
        return Translations(pairs, self.settings, self._lags)

    @cached_property
    def upgraded(self) -> set[tuple[str, str]]:
        """Each source with a library that it is a migration guide for: it maps that to itself, or maps what is gone."""
        sides = [(e.source, e.title, e.mapping.target_api or "") for e in self._by_id.values() if e.mapping]
        mapped = Counter((source, library_of(old)) for source, old, _ in sides)
        gone = Counter((source, library_of(old)) for source, old, _ in sides if exists(old, self.api) is Answer.NO)
        within = {(source, library_of(old)) for source, old, new in sides if library_of(old) == library_of(new)}
        return within | {key for key, count in gone.items() if count > max(mapped[key] / 2, _MOST_TYPOS)}

    def dialects(self, source: str) -> Sequence[Dialect]:
        return dialects(self._dialect_texts.get(source))

    def category_label(self, beside: str, slug: str) -> str:
        """A category in the words of the dialect that has the label `beside`."""
        return next((one.categories.first(slug) for one in self._dialects_with(beside)), None) or slug

    def ignored_params(self, mapping: MappingRecord, *, of_source: bool) -> list[str]:
        """A dialect that does not say has those of the shipped one whose categories it shares, or else of the first."""
        side = "source" if of_source else "target"
        having = self._dialects_with(mapping.label or "")
        if not having:  # With no category, it may be in any dialect.
            return [name for one in self._all_dialects for name in one.ignored_params.get(side, ())]
        return next((one.ignored_params[side] for one in (*having, *dialects()) if side in one.ignored_params), [])

    def _dialects_with(self, label: str) -> list[Dialect]:
        return [dialect for dialect in self._all_dialects if dialect.categories.key(label)]

    @cached_property
    def _all_dialects(self) -> list[Dialect]:
        return [dialect for text in (*self._dialect_texts.values(), None) for dialect in dialects(text)]

    def api(self, name: str, source: str | None = None) -> Entry | None:
        """The API of that name. Of several versions, it is that of `source`, or else the newest."""
        found = self.names.api(name, source)
        return self._by_id[found.id] if found else self._other_api(name)

    def related(self, entry: Entry, kind: str) -> list[Entry]:
        found = (self._by_id.get(relation.entry_id) for relation in entry.relations if relation.kind == kind)
        return [other for other in found if other]

    def class_of(self, name: str) -> Entry | None:
        """The class of which `name` is a member."""
        holder = self.api(owner_of(name))
        return holder if holder and holder.type == "class" else None

    def is_listed(self, entry: Entry) -> bool:
        return entry.id in self._listed

    def listed_as(self, entry: Entry) -> list[str]:
        return [*dict.fromkeys(row.target for row in self._listed.get(entry.id, ()) if row.kind is ListingKind.API)]

    def is_dangling(self, text: Text, line: int) -> bool:
        """Whether that line lists what names nothing."""
        return (text.source, text.path, line) in self._dangling

    def is_left_out(self, entry: Entry) -> bool:
        """Whether the docs list other APIs of its module, and not this one."""
        is_beside = owner_of(entry.title) in self._outlined_modules and not self.class_of(entry.title)
        return is_beside and not self.is_listed(entry) and entry.id not in self._excluded

    def is_internal(self, name: str) -> bool:
        return any(shell_matches(name, pattern) for pattern in self.settings.internal)

    def is_published(self, entry: Entry) -> bool:
        """Whether the docs show it or its class. Of a package that they do not list, every public API counts."""
        if self.is_shown(entry) or entry.id in self._excluded or entry.internal:
            return self.is_shown(entry)
        if library_of(entry.title) not in self._outlined_packages:
            return True
        holder = self.class_of(entry.title)
        return holder is not None and self.is_published(holder) and not self._is_selective(holder)

    def is_public(self, entry: Entry) -> bool:
        """Whether it is published, or stands beside what is. The rest of a package is its own business."""
        if entry.internal:
            return self.is_shown(entry)
        holder = None if entry.id in self._excluded else self.class_of(entry.title)
        return self.is_published(entry) or self.is_left_out(entry) or bool(holder and self.is_published(holder))

    def is_shown(self, entry: Entry) -> bool:
        return self.is_listed(entry) or bool(texts_of(entry, Origin.REFERENCE))

    def _is_selective(self, holder: Entry) -> bool:
        """Whether the docs pick some of a class's documented members, and so leave out the others on purpose."""
        if holder.id not in self._selective:
            plain = (m for m in self._members.get(holder.title, ()) if m.texts and not m.title.endswith("__"))
            self._selective[holder.id] = len({self.is_shown(m) for m in plain if m.id not in self._excluded}) > 1
        return self._selective[holder.id]
