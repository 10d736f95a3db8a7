"""The files of one source and their anchors, as a link finds them."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from kb.globs import composed
from kb.ingest.link.read_source import ReadSource
from kb.ingest.markup.anchors import headings_of
from kb.ingest.markup.includes import UNREAD
from kb.ingest.sites.build import Build
from kb.ingest.sites.site import PAGE_SUFFIXES, Heading, Site
from kb.ingest.sites.sphinx import sphinx_id
from kb.model import tree
from kb.model.records import Entry, Kind, ListingKind, Section, Text
from kb.names.dotted import depth, qualified
from kb.render.plain.document import words

_OTHER_FILE = re.compile(r"\.(json|xml|txt|pdf|epub|csv|ya?ml|zip|gz|js|css|py|inv)$")


class Target(NamedTuple):
    entry: Entry | None = None
    anchor: str | None = None
    broken: bool = False
    title: str = ""  # What to call it, where the link has no words of its own.
    doubt: tuple[str, ...] = ()  # For a broken one: the plug-ins and the like that may make what kb did not find.


UNKNOWN, BROKEN = Target(), Target(broken=True)


class Files:
    def __init__(self, read: ReadSource, texts_in: Callable[[str], list[Text]]) -> None:
        """`texts_in` gives the whole texts of a file, and notes that the link in hand depends on them."""
        self._read, self.sites, self._texts_in = read, read.sites, texts_in
        self._entries: dict[str, tuple[Entry, tuple[bool, int, int]]] = {}
        self._apis: dict[tuple[str, str], Entry] = {}  # Of a built site, by page and anchor.
        self._anchors: dict[tuple[str, tuple[Site, ...]], dict[str, str | None]] = {}

    def add(self, entry: Entry, text: Text) -> None:
        """Note a text. A file's page stands for the file, or else its first entry does."""
        path, precedence = composed(text.path), (entry.kind is not Kind.PAGE, text.line, depth(entry.title))
        if path not in self._entries or precedence < self._entries[path][1]:
            self._entries[path] = entry, precedence
        is_built = self.sites.is_built or self.sites.build
        for section in text.sections if entry.kind is Kind.API and is_built else ():
            self._apis |= {(path, name): entry for name in (*section.labels, section.anchor) if name}

    def entry(self, path: str) -> Entry | None:
        return self._entries.get(composed(path), (None,))[0]

    def find(self, site: Site, path: str) -> tuple[str, Target]:
        """The file that a link on a page of `site` means by `path`, and what stands for it."""
        path = composed(path)
        for file in site.files(path):
            if entry := self.entry(file):
                return file, Target(entry, title=entry.title)
        parts = path.split("/")
        is_unseen = parts[0] == ".." or any("/".join(parts[:n]) + "/" in self._present for n in range(1, len(parts)))
        is_made = "_build" in parts or site.makes_file(path)
        if is_unseen or path == "." or is_made or not self._present.isdisjoint(site.files(path)):
            return path, UNKNOWN
        return path, Target(broken=True, doubt=self._makers(site, path))

    def _makers(self, site: Site, path: str) -> tuple[str, ...]:
        """The plug-ins that may bring a missing file."""
        if site.plugins.links and (not posixpath.splitext(path)[1] or _stem(path) in self._stems):
            return site.plugins.links
        # A page that is made at build time is in the outline, or else in a folder that is made with it.
        if (folder := posixpath.dirname(path)) and folder not in self._present:
            return site.folder_makers
        is_other_file = _OTHER_FILE.search(path)  # No outline lists such a one.
        is_expected = is_other_file or not self._listed or not self._listed.isdisjoint(_bare_names(path))
        return site.plugins.pages if is_expected else ()

    def anchor(self, path: str, fragment: str, sites: tuple[Site, ...]) -> Target:
        """The place on a page that one of these sites gives that anchor."""
        if api := self._apis.get((path, fragment)):
            return Target(api, title=api.title)
        entry, sections = self.entry(path), self._sections(path)
        known = self._anchors_of(path, sections, sites)
        found = Target(entry, title=entry.title if entry else "")
        for name in (name for site in sites for name in site.fragments(composed(fragment))):
            if name in known:
                return found._replace(anchor=known[name])
        if (
            fragment.lower() == "top"
            or self.drops(fragment, path)
            or any(site.makes_anchor(fragment) for site in sites)
        ):
            return found
        # A page that is nothing but such an include has no section to keep the mark.
        unread = ("a file that the page includes",) if UNREAD.name in known or not sections else ()
        return found._replace(broken=True, doubt=(*self.sites.of(path).plugins.anchors, *unread))

    def built_anchor(self, build: Build, path: str, fragment: str) -> Target:
        """The place on a built page. A file that kb does not read, such as a redirect, may have any anchor."""
        file = build.files.get(path, "")
        if api := self._apis.get((path, fragment)) or self._apis.get((file, fragment)):
            return Target(api, title=api.title)
        if not (entry := self.entry(path) or self.entry(file)):
            return UNKNOWN
        anchors, sections = build.anchors.get(file), self._sections(path) if fragment else []
        anchor = next((one.anchor for one in sections if fragment in (one.anchor, *one.labels)), None)
        is_broken = anchors is not None and fragment.lower() not in ("", "top") and fragment not in anchors
        return Target(entry, anchor, is_broken, entry.title)

    def has_stem(self, path: str) -> bool:
        """Whether a file of that name is in any folder, where a generator may find it."""
        return _stem(path) in self._stems

    def drops(self, name: str, path: str | None = None) -> bool:
        """Whether a label or an anchor is in text that kb left out of the file at `path`, or of any file."""
        paths = self._dropped.get(_letters(name), ())
        return bool(paths) if path is None else path in paths

    @cached_property
    def _dropped(self) -> dict[str, set[str]]:
        found = defaultdict(set)
        for path, reading in self._read.readings.items():
            for name in reading.dropped_names:
                found[_letters(name)].add(composed(path))
        return found

    def shows(self, path: str, fragment: str) -> bool:
        """Whether a directive on the page shows the API of that name, or one that it is a part of."""
        name = re.split(r"--|\(", fragment.removeprefix("module-"))[0]
        reading = self._read.readings.get(path)
        rows = (row for row in reading.listings if row.kind is not ListingKind.DOCUMENT) if reading else ()
        names = (f"{module}{row.target}." for row in rows for module in ("", f"{row.module}."))
        return f"{name}.".startswith(tuple(names))

    def _sections(self, path: str) -> list[Section]:
        return [section for text in self._texts_in(path) for section in text.sections]

    def _anchors_of(self, path: str, sections: list[Section], sites: tuple[Site, ...]) -> dict[str, str | None]:
        """Map each fragment that works to the anchor that kb keeps."""
        if (path, sites) not in self._anchors:
            found = list(headings_of(sections))
            known = self._anchors[path, sites] = {}
            for site in sites:
                is_own = site is self.sites.shown(path)  # A section's anchor is that site's, and no id for another.
                headings = [Heading(composed(h.title), h.id if is_own or not top else None) for h, _, top in found]
                bare = [Heading(heading.title) for heading in headings]
                for spelled in (site.anchors(headings, path), *site.other_anchors(bare, path)):
                    known.update(zip(spelled, (section.anchor for _, section, _ in found), strict=True))
            for section in sections:
                tabs = (anchor for site in sites for anchor in _tab_anchors(site, section))
                names = (*section.labels, *map(sphinx_id, section.labels), *tabs, section.anchor or "")
                known.update(dict.fromkeys(map(composed, names), section.anchor))
        return self._anchors[path, sites]

    @cached_property
    def stubs(self) -> frozenset[str]:
        """The paths of the pages that autosummary adds."""
        stubs = (
            self.sites.of(path).stub(path, row.shown_in, qualified(row.target, row.module))
            for path, reading in self._read.readings.items()
            for row in reading.listings
            if row.shown_in
        )
        return frozenset(filter(None, stubs))

    @cached_property
    def _present(self) -> frozenset[str]:
        return frozenset(map(composed, self._read.present | self.stubs))

    @cached_property
    def _stems(self) -> set[str]:
        return set(map(_stem, self._present))

    @cached_property
    def _listed(self) -> set[str]:
        """The pages that a toctree or a nav names, without their suffixes."""
        return {
            name
            for path, reading in self._read.readings.items()
            for row in reading.listings
            if row.kind is ListingKind.DOCUMENT
            for name in _bare_names(composed(self.sites.of(path).joined(path, row.target)))
        }


def _tab_anchors(site: Site, section: Section) -> Iterator[str]:
    def titles() -> Iterator[str]:  # Few sites ask for them, and unpacking is slow.
        nodes = tree.walk(tree.unpack(section))
        yield from (words(node.head) for node in nodes if isinstance(node, tree.Admonition) and node.kind == "tab")

    return site.tab_anchors(section.title, titles())


def _letters(name: str) -> str:
    """What a title has in common with its anchor on any site."""
    return re.sub(r"[\W_]+", "", composed(name).lower())


def _stem(path: str) -> str:
    return posixpath.basename(path).partition(".")[0].lower()


def _bare_names(path: str) -> tuple[str, ...]:
    stem, suffix = posixpath.splitext(path)
    return (stem,) if suffix in (*PAGE_SUFFIXES, ".html") else (path,)
