"""What a reader is given: one file, or all the files of its kind in a source."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from kb.config.model import Source
from kb.errors import Unreadable
from kb.globs import pattern_for
from kb.ingest.runner import Runner
from kb.ingest.sites.finder import Sites
from kb.ingest.sites.github import GITHUB
from kb.ingest.sites.site import Site
from kb.ingest.sites.unpublished import Marks


class Indexed(NamedTuple):
    """An API on one page, as the index of its built site lists it."""

    name: str
    type: str
    language: str | None
    anchor: str
    is_whole: bool = False  # Whether the name is known to be qualified.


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
    selectors: str | None = None  # The YAML of those that the source names.
    index: tuple[Indexed, ...] = ()
    missing_from: str | None = None  # The search index of its built site, if that does not list it.
    top: str = ""  # The folder of the build that a page is part of, inside a built site.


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

    def has(self, *patterns: bytes) -> bool:
        """Whether each regular expression finds something in it. What is plainly not UTF-8 raises Unreadable."""
        data = self.text().encode() if self.settings.encoding or 0 in self.data else self.data
        return all(re.search(pattern, data) for pattern in patterns)

    def _advice(self) -> str:
        pattern = json.dumps(pattern_for(self.path), ensure_ascii=False)
        example = f"encoding: {{{pattern}: {'utf-16' if 0 in self.data else 'gb18030'}}}"
        return f'Save it as UTF-8, or give its "encoding" by pattern under its source in kb.yaml, as in `{example}`.'


@dataclass(frozen=True, slots=True)
class SourceFiles:
    source: Source
    files: list[SourceFile]
    folder: Path
    present: frozenset[str]  # The paths of all that the source holds.
    sites: Sites
    runner: Runner  # It reads files in parallel, and keeps the results for the next build.
    package: str | None = None  # The import name of the source's own folder, if that is a package.
    python: str | None = None  # The interpreter of its environment.
    listed: Sequence[str] = ()  # For a reader of code: the names of the APIs that the project's pages have.
    is_brief: bool = False  # Whether only the texts that speak of a deprecation are needed.
