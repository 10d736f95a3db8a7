"""The sources and the files of which nothing may be published, in whichever entry it stands."""

from collections.abc import Collection, Iterator, Sequence

from kb.model.mappings import MappingRecord
from kb.model.records import WRITTEN_AS_FILES, Entry, Kind, Text


class Withheld:
    def __init__(self, entries: Sequence[Entry], wanted_sources: Collection[str], addressed: bool) -> None:
        """With no `wanted_sources`, all are wanted. With `addressed`, a page that has no address is withheld."""
        self._wanted_sources = wanted_sources
        self.files = {file for entry in entries for file in _withheld_files(entry, addressed)}
        self._mappings = {entry.mapping.overloads for entry in entries if entry.mapping and self._hides_part(entry)}

    @property
    def is_empty(self) -> bool:
        return not self.files and not self._wanted_sources

    def has_source(self, source: str) -> bool:
        return bool(self._wanted_sources) and source not in self._wanted_sources

    def has_file(self, source: str, path: str) -> bool:
        return self.has_source(source) or (source, path) in self.files

    def has_text(self, text: Text) -> bool:
        return bool(text.unpublished) or self.has_file(text.source, text.path)

    def has_mapping(self, mapping: MappingRecord) -> bool:
        """It goes by content, since an alias is a copy of another mapping."""
        return bool(self._mappings) and mapping.overloads in self._mappings

    def _hides_part(self, entry: Entry) -> bool:
        """A mapping's tables and examples do not say which section they came from, so one hidden section hides all."""
        sections = (section for text in entry.texts for section in text.sections)
        return (entry.source, entry.path) in self.files or any(section.unpublished for section in sections)


def _withheld_files(entry: Entry, addressed: bool) -> Iterator[tuple[str, str]]:
    if entry.unpublished and entry.kind is not Kind.API:
        yield entry.source, entry.path
    yield from ((part.source, part.path) for part in entry.contributions if part.unpublished)
    for text in entry.texts:
        if addressed and not text.url and text.origin in WRITTEN_AS_FILES:
            yield text.source, text.path
