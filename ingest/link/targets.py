"""What a link leads to."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from ingest.link.addresses import page_url
from ingest.link.read_source import ReadSource
from ingest.markup.anchors import anchors, sphinx_id
from kb.model.records import Entry, Kind, Origin, Section
from kb.names.dotted import library_of
from kb.names.resolver import Resolver
from kb.names.table import MemoryTable

_SCHEME = re.compile(r"[A-Za-z][\w+.-]*:|//")
_PAGE_SUFFIXES = (".md", ".rst", ".ipynb", ".markdown", ".mdx", ".MD")


class Target(NamedTuple):
    entry: Entry | None = None
    anchor: str | None = None
    broken: bool = False
    title: str = ""  # What to call it, where the link has no words of its own.


UNKNOWN, BROKEN = Target(), Target(broken=True)


class Targets:
    def __init__(self, read_sources: Sequence[ReadSource], entries: Sequence[Entry]) -> None:
        self.read_sources = {read.source.name: read for read in read_sources}
        self.by_id = {entry.id: entry for entry in entries}
        self.files: dict[tuple[str, str], Entry] = {}
        self._sections: dict[tuple[str, str], list[Section]] = defaultdict(list)
        self._anchors: dict[tuple[str, str], dict[str, str | None]] = {}
        self._labels: dict[str, dict[str, Target]] = defaultdict(dict)
        for entry in entries:
            self._add_places(entry)
        self._urls = {
            _bare(url): key for key in self.files if (url := page_url(self.read_sources[key[0]], key[1])) is not None
        }
        self._table = MemoryTable.of_entries(entries)
        self._names = Resolver(self._table)
        self._packages = {library_of(entry.title) for entry in entries if entry.type == "module"}

    def _add_places(self, entry: Entry) -> None:
        for text in (text for text in entry.texts if text.origin in (Origin.PAGE, Origin.REFERENCE, Origin.MAPPING)):
            key = (text.source, text.path)
            known = self.files.get(key)
            if not known or _precedence(entry, key) < _precedence(known, key):
                self.files[key] = entry
            self._sections[key] += text.sections
            for index, section in enumerate(text.sections):
                title = section.title if index else text.name or entry.title
                for label in section.labels:
                    found = Target(entry, section.anchor if index else None, title=title)
                    # A method's section is in its class's text too. The method, at the top of its own, wins.
                    if not index or text.source not in self._labels[label.lower()]:
                        self._labels[label.lower()][text.source] = found

    def label(self, source: str, label: str) -> Target:
        found = self._labels.get(" ".join(label.lower().split()))
        if found:
            return found.get(source) or next(iter(found.values()))
        # Sphinx makes three labels itself, and one with a colon is in another project's inventory.
        return UNKNOWN if label in ("genindex", "modindex", "search") or ":" in label else BROKEN

    def mention(self, name: str) -> Entry | None:
        rows = self._table.called(name)
        return (self.named(name) or self.by_id[rows[0].id]) if rows else None

    def api(self, name: str, scope: str | None = None) -> Target:
        """As Sphinx looks: as written, then inside the class and each module around, then by a unique ending."""
        if found := self._names.api_in_scope(name, scope):
            return Target(self.by_id[found.id])
        if library_of(name) in self._packages:
            return BROKEN
        # A bare `int` or `x` is more often a built-in or a parameter.
        is_plain = name.isalpha() or name.islower()
        ending = [] if is_plain else [row for row in self._names.apis_ending_in(name) if not row.is_alias]
        return Target(self.by_id[ending[0].id]) if len(ending) == 1 else UNKNOWN

    def named(self, name: str) -> Entry | None:
        found = self._names.api(name)
        return self.by_id[found.id] if found else None

    def document(self, source: str, path: str, name: str) -> Target:
        """A Sphinx document name, or a path in a nav, from the file at `path`."""
        read = self.read_sources[source]
        base = read.site_root(path) if name.startswith("/") else posixpath.dirname(path)
        return self._file(source, posixpath.normpath(posixpath.join(base, name.lstrip("/"))), "")

    def url(self, source: str, path: str, address: str) -> Target:
        location, _, fragment = address.partition("#")
        location, fragment = location.partition("?")[0].strip(), unquote(fragment)
        if _SCHEME.match(location):
            key = self._urls and self._urls.get(_bare(location))
            return self._file(*key, fragment) if key else UNKNOWN
        location = unquote(location).replace("\\", "/")
        if location.startswith("/"):
            # A site may be mounted anywhere, so a miss proves nothing.
            found = self._file(source, self.read_sources[source].site_root(path) + location.strip("/"), fragment)
            return found if found.entry else UNKNOWN
        folder = posixpath.dirname(path)
        found = self._file(source, posixpath.normpath(posixpath.join(folder, location)) if location else path, fragment)
        if found == BROKEN and self.read_sources[source].source.site == "mkdocs":  # Its pages are folders.
            other = posixpath.normpath(posixpath.join(posixpath.splitext(path)[0], location))
            return max(
                found, self._file(source, other, fragment), key=lambda target: (bool(target.entry), not target.broken)
            )
        return found

    def _file(self, source: str, path: str, fragment: str) -> Target:
        present = self.read_sources[source].present
        for candidate in _spellings(path):
            if entry := self.files.get((source, candidate)):
                if not fragment:
                    return Target(entry, title=entry.title)
                if (api := self.named(fragment)) and api.id != entry.id:
                    return Target(api)
                known = self._anchors_of(source, candidate)
                broken = not api and fragment not in known and not re.fullmatch(r"L\d+(-L\d+)?|top|id\d+", fragment)
                return Target(entry, known.get(fragment), broken, entry.title)
        parts = path.split("/")
        unseen = any("/".join(parts[:depth]) + "/" in present for depth in range(1, len(parts)))
        is_there = path == "." or any(candidate in present for candidate in _spellings(path))
        return UNKNOWN if is_there or unseen or parts[0] == ".." else BROKEN

    def _anchors_of(self, source: str, path: str) -> dict[str, str | None]:
        """From each fragment that works to the anchor that kb keeps. With no `site` set, any site's will do."""
        if (source, path) not in self._anchors:
            sections = sorted({(s.line, s.title): s for s in self._sections[source, path]}.items())
            titled = [section for _, section in sections if section.title]
            known = self._anchors[source, path] = {}
            site = self.read_sources[source].source.site
            for style in (site,) if site else ("github", "mkdocs", "sphinx"):
                slugs = anchors([section.title for section in titled], style)
                known.update(zip(slugs, (section.anchor for section in titled), strict=True))
            for _, section in sections:
                for name in (*section.labels, *map(sphinx_id, section.labels), section.anchor or ""):
                    known[name] = section.anchor
        return self._anchors[source, path]


def _precedence(entry: Entry, key: tuple[str, str]) -> tuple[bool, int]:
    """Of the entries in one file, its page stands for it, and else the first."""
    return entry.kind is not Kind.PAGE, min(text.line for text in entry.texts if (text.source, text.path) == key)


def _spellings(path: str) -> Iterator[str]:
    """The files that a link to `path` may mean, on a built site too."""
    yield path
    stem = path.removesuffix(".html")
    folder = "" if path == "." else f"{path}/"
    for start in (stem, f"{folder}index", f"{folder}README"):
        yield from (start + suffix for suffix in _PAGE_SUFFIXES)


def _bare(url: str) -> str:
    return unquote(url).partition("//")[2].rstrip("/") or url.rstrip("/")
