"""A file as a reader receives it."""

import json
from dataclasses import dataclass, field

from kb.errors import Unreadable
from kb.globs import pattern_for
from kb.ingest.sites.github import GITHUB
from kb.ingest.sites.site import Site
from kb.ingest.sites.unpublished import Marks


@dataclass(frozen=True, slots=True)
class ReadSettings:
    """All that a source's settings change in how a file is read. A file is read again when they change."""

    encoding: str | None = None
    prefix: str | None = None
    dialect: str | None = None  # The YAML of the dialect that the source names.
    site: Site = GITHUB  # The one that gives the file its anchors.
    suffix: str | None = None  # The usual one of its format, where its own is another.
    example_markers: tuple[str, ...] | None = None  # None for those in data/markup.yaml.
    marks: Marks = ()  # What its site and its folders say against publishing it.
    builder: Site = GITHUB  # The site that decides which of its text is shown, even if its address is elsewhere.


@dataclass(frozen=True, slots=True)
class SourceFile:
    path: str  # Inside the source, with "/".
    data: bytes
    settings: ReadSettings = ReadSettings()
    includes: dict[str, "SourceFile"] = field(default_factory=dict)  # By the name under which it includes each.

    @property
    def suffix(self) -> str:
        return self.settings.suffix or f".{self.path.rpartition('.')[2].lower()}"

    def text(self) -> str:
        """Decode the file, with "\\n" for every line end."""
        encoding = self.settings.encoding or "utf-8"
        try:
            text = self.data.decode(encoding)
        except UnicodeError as error:
            raise Unreadable(f"not valid {encoding}. {self._advice()}") from error
        if "\0" in text:
            raise Unreadable(f"has NUL bytes, so it is not {encoding} text. {self._advice()}")
        return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")

    def _advice(self) -> str:
        pattern = json.dumps(pattern_for(self.path), ensure_ascii=False)
        example = f"encoding: {{{pattern}: {'utf-16' if 0 in self.data else 'gb18030'}}}"
        return f'Save it as UTF-8, or give its "encoding" by pattern under its source in kb.yaml, as in `{example}`.'
