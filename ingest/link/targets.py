"""What a link leads to."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, partial
from urllib.parse import unquote

from kb.globs import composed
from kb.ingest.formats import HTML
from kb.ingest.link.files import BROKEN, UNKNOWN, Files, Target
from kb.ingest.link.read_source import ReadSource
from kb.ingest.sites.build import NOT_BUILT, Build
from kb.ingest.sites.site import Meaning, Site
from kb.model.records import GLOSSARY, WRITTEN_AS_FILES, Entry, Kind, LinkKind, Origin, Text
from kb.names.dotted import library_of, owner_of, parts, prefixes
from kb.names.existence import Answer, exists, is_code
from kb.names.resolver import Resolver
from kb.names.table import MemoryTable, letters

_SCHEME = re.compile(r"[A-Za-z][\w+.-]*:|//")
_FILE = re.compile(
    r"\.\.?/.*|.*/|.*\.(mdx?|markdown|rst|txt|ipynb|html?|pdf|png|jpe?g|gif|svg|webp|pyi?|sh|toml|ya?ml|csv|zip|gz)",
    re.IGNORECASE,
)
_TEMPLATE = re.compile(r"\{\{|\{%|\$\{")  # Something else fills it in.
_REMEMBERED = 2**14
_NEAR = 85  # Percent. About one letter in seven may differ.
_DOTTED = re.compile(r"[A-Za-z_]\w*(\.\w+)+")


class Targets:
    def __init__(
        self, read_sources: Sequence[ReadSource], entries: Sequence[Entry], texts_of: Callable[[str], Sequence[Text]]
    ) -> None:
        """`entries` are interfaces. `texts_of` gives an entry's whole texts, by its id."""
        self.read_sources = {read.source.name: read for read in read_sources}
        self.by_id = {entry.id: entry for entry in entries}
        self.consulted: set[str] = set()  # The keys of the files whose whole texts were asked for.
        self._texts_of = texts_of
        self._written_in: dict[str, dict[str, None]] = defaultdict(dict)  # By a file's key, the ids of its entries.
        self._texts: dict[str, list[Text]] = {}
        self._files = {name: Files(read, partial(self.texts_in, name)) for name, read in self.read_sources.items()}
        self._labels: dict[str, dict[str, Target]] = defaultdict(dict)
        built = {read.source.name for read in read_sources if read.sites.is_built}
        pages: dict[tuple[str, str], None] = {}
        for entry in entries:
            for text in entry.texts:
                if text.origin in WRITTEN_AS_FILES:
                    self._files[text.source].add(entry, text)
                    self._written_in[file_key(text.source, text.path)][entry.id] = None
                    pages[text.source, text.path] = None
                # Each page of a built site has its own ids.
                if text.sections and text.source not in built and not text.path.endswith(HTML):
                    self._add_labels(entry, text)
        self.files = {key: page for key in pages if (page := self._files[key[0]].entry(key[1]))}
        self._urls = {_bare(url): key for key in pages if (url := self._files[key[0]].sites.page_url(key[1]))}
        self._table = MemoryTable.of_entries(entries)
        self._names = Resolver(self._table)
        self.named = lru_cache(_REMEMBERED)(self._named)  # Many texts ask for the same names.
        # Only code tells what a package lacks. A manual that declares a module may leave out any of its names.
        self._packages = {library_of(entry.title) for entry in entries if entry.type == "module" and is_code(entry)}

    def texts_in(self, source: str, path: str) -> list[Text]:
        self.consulted.add(key := file_key(source, path))
        if key not in self._texts:
            texts = (text for one in self._written_in.get(key, ()) for text in self._texts_of(one))
            self._texts[key] = [t for t in texts if t.origin in WRITTEN_AS_FILES and file_key(t.source, t.path) == key]
        return self._texts[key]

    def _add_labels(self, entry: Entry, text: Text) -> None:
        site = self._files[text.source].sites.of(text.path) if text.origin is Origin.PAGE else None
        for index, section in enumerate(text.sections if text.origin is not Origin.THREAD else ()):
            labels = section.labels
            if section.title and site:
                labels += site.heading_labels(text.path, section.title)
            for label in map(_plain, labels):
                # A method's section is in its class's text too. The method, at the top of its own, wins.
                if (not index and text.origin is not Origin.DOCSTRING) or text.source not in self._labels[label]:
                    title = section.title if index else text.name or entry.title
                    self._labels[label][text.source] = Target(entry, section.anchor if index else None, title=title)

    def label(self, source: str, label: str, path: str = "") -> Target:
        """A Sphinx label, as the file at `path` refers to it."""
        if found := self._labels.get(_plain(label)):
            return found.get(source) or next(iter(found.values()))
        site = self._files[source].sites.of(path)
        if site.may_have_label(label) or self._files[source].drops(label):
            return UNKNOWN
        if not site.inventories:
            return Target(broken=True, doubt=site.plugins.anchors)
        from rapidfuzz import fuzz, process

        # Nearly all such labels are the other projects', but for those that look like one of this project's.
        is_near = process.extractOne(_plain(label), self._labels.keys(), scorer=fuzz.ratio, score_cutoff=_NEAR)
        return Target(broken=True, doubt=("intersphinx", *site.plugins.anchors)) if is_near else UNKNOWN

    def files_of(self, source: str) -> Files:
        return self._files[source]

    def term(self, source: str, path: str, name: str) -> Target:
        """Sphinx looks for a term where it does for a label."""
        site, found = self._files[source].sites.of(path), self.named(name)
        if found or site.inventories or site.may_have_label(name.removeprefix(GLOSSARY)):
            return Target(found)
        return Target(broken=True, doubt=site.plugins.anchors)

    def file(self, source: str, path: str, name: str) -> Target:
        """A download or a snippet of the page at `path`."""
        files = self._files[source]
        site = files.sites.of(path)
        if _TEMPLATE.search(name) or (name.startswith("/") and not files.sites.built(path)):
            return UNKNOWN
        paths = [posixpath.normpath(posixpath.join(base, name)) for base in site.snippet_folders]
        found = [files.find(site, one)[1] for one in paths or [site.joined(path, name)]]
        return found[0] if all(one.broken for one in found) else UNKNOWN

    def mention(self, name: str) -> Entry | None:
        rows = self._table.called(name)
        return (self.named(name) or self.by_id[rows[0].id]) if rows else None

    def api(self, name: str, scope: str | None = None) -> Target:
        """Find an API as Sphinx does: as written, then in the class and modules around, then by a unique ending."""
        if found := self._names.api_in_scope(name, scope):
            return Target(self.by_id[found.id])
        if library_of(name) in self._packages:
            owner = next(filter(None, map(self.named, prefixes(name))), None)
            # A link needs a public API. A module's are all read, while a class or a variable may have more.
            is_open = owner and owner.type != "module" and exists(name, self.named) is Answer.NOT_KNOWN
            return UNKNOWN if is_open else BROKEN
        # A bare `int` or `x` is more often a built-in or a parameter.
        is_plain = name.isalpha() or name.islower()
        ending = [] if is_plain else [row for row in self._names.apis_ending_in(name) if not row.is_alias]
        return Target(self.by_id[ending[0].id]) if len(ending) == 1 else UNKNOWN

    def _named(self, name: str) -> Entry | None:
        found = self._names.api(name)
        return self.by_id[found.id] if found else None

    def members(self, owner: str) -> dict[str, Entry]:
        """The members of a module or class, by their names in it. Submodules are none."""
        return self._members.get(owner, {})

    @cached_property
    def _members(self) -> dict[str, dict[str, Entry]]:
        found: dict[str, dict[str, Entry]] = defaultdict(dict)
        for entry in self.by_id.values():
            for name in (entry.title, *entry.aliases) if entry.kind is Kind.API and entry.type != "module" else ():
                found[owner_of(name)].setdefault(name, entry)
        return found

    def spelled(self, spelling: str) -> list[str]:
        """The APIs' names that give this with underscores between their parts."""
        endings = {letters(spelling[gap.end() :]) for gap in re.finditer("^|_", spelling)}
        names = {row.name for row in self._table.ending_in(endings) if self.by_id[row.id].kind is Kind.API}
        return sorted(name for name in names if "_".join(parts(name)) == spelling)

    def document(self, source: str, path: str, name: str) -> Target:
        """A Sphinx document name, or a path in a nav, from the file at `path`."""
        files = self._files[source]
        site = files.sites.of(path)
        found = UNKNOWN
        for meant in site.documents(path, name):
            # A mkdocs.yml is beside its site.
            if (found := files.find(files.sites.built(meant) or site, meant)[1]).entry:
                break
        return found

    def url(self, source: str, path: str, address: str) -> Target:
        """An address or a relative path, as the file at `path` has it."""
        if _TEMPLATE.search(address):
            return UNKNOWN
        site = self._files[source].sites.of(path)
        has_references = site.links_by_name(path)
        location, _, fragment = (re.sub("^(project|path):", "", address) if has_references else address).partition("#")
        location, fragment = location.partition("?")[0].strip(), unquote(fragment.partition(":~:")[0])
        if _SCHEME.match(location):
            if key := self._urls and self._urls.get(_bare(location)):
                found = self._meant(*key, Meaning(LinkKind.URL, key[1], fragment))
                is_unsure = found.broken and not self.read_sources[key[0]].source.url
                return found._replace(doubt=(*found.doubt, "another version of the site")) if is_unsure else found
            return (self._labels.get(_plain(location), {}).get(source) if has_references else None) or UNKNOWN
        location = unquote(location).replace("\\", "/")
        build = self._files[source].sites.build
        if build and path in build.files:
            return self._in_build(source, build, path, location, fragment)
        return self._by_rules(source, path, location, fragment)

    def _in_build(self, source: str, build: Build, origin: str, location: str, fragment: str) -> Target:
        """A link names an address of the built site, or a source file, for which the generator writes one."""
        files = self._files[source]
        site = files.sites.of(origin)
        named = (
            files.find(site, one.target)[0] for one in site.meanings(origin, location, "") if one.kind is LinkKind.URL
        )
        paths = [*build.reached(origin, location), *(path for path in named if path in build.files)]
        if found := [files.built_anchor(build, path, fragment) for path in paths]:
            best = min(found, key=lambda target: target.broken)
            if not best.broken or not site.links_by_name(origin):
                return best._replace(doubt=site.plugins.links if best.broken and site.is_known else ())
        # What is left is a name, a file that is no page, a page that is not built, or nothing.
        other = self._by_rules(source, origin, location, fragment)
        if not paths and other.entry and other.entry.unpublished == NOT_BUILT:
            return BROKEN
        if not paths and not other.entry and location.startswith("/") and build.is_inside(location):
            other = files.find(site, site.joined(origin, location))[1]
        return other._replace(doubt=site.plugins.links if not paths and files.has_stem(location) else ())

    def _by_rules(self, source: str, path: str, location: str, fragment: str) -> Target:
        site = self._files[source].sites.of(path)
        misses = []
        for meaning in site.meanings(path, location, fragment):
            if (found := self._meant(source, path, meaning)).entry and not found.broken:
                return found
            misses.append(found)
        found = max(misses, key=lambda miss: (bool(miss.entry), not miss.broken))
        may_be_name = site.links_by_name(path) and not (location and fragment) and not _FILE.fullmatch(location)
        if (
            may_be_name
            and found.broken
            and (self.read_sources[source].is_partial or self._files[source].drops(location or fragment))
        ):
            return UNKNOWN  # Its label may be in text that was not read.
        if found.entry or not found.broken:
            return found
        if location.startswith("/"):  # A site may be mounted anywhere, so a miss proves nothing.
            return UNKNOWN
        return self._missing_name(site, location, found) if may_be_name else found

    def _missing_name(self, site: Site, name: str, as_file: Target) -> Target:
        """A link in MyST that is no file, label or API that kb knows."""
        makers = site.name_makers(
            name, is_api=bool(_DOTTED.fullmatch(name)), is_ours=library_of(name) in self._packages
        )
        return UNKNOWN if makers is None else Target(broken=True, doubt=tuple(dict.fromkeys(makers + as_file.doubt)))

    def _meant(self, source: str, origin: str, meaning: Meaning) -> Target:
        if meaning.kind is LinkKind.LABEL:
            found = self.label(source, meaning.target)
        elif meaning.kind is LinkKind.API:
            found = self.api(meaning.target)
        else:
            return self._place(self._files[source], origin, meaning.target, meaning.fragment)
        return found if found.entry else BROKEN

    def _place(self, files: Files, origin: str, path: str, fragment: str) -> Target:
        path, page = files.find(files.sites.of(origin), path)
        if not page.entry or not fragment:
            return page
        found = files.anchor(path, fragment, files.sites.viewers(origin, path))
        if (build := files.sites.build) and path in build.files:
            shown = files.built_anchor(build, path, fragment)
            if not shown.broken or not files.sites.of(origin).links_by_name(origin):
                return shown
        api = self.named(fragment.removeprefix("module-")) if found.broken or "." in fragment else None
        if api:
            return Target(api) if api.id != page.entry.id else page
        return page if found.broken and files.shows(path, fragment) else found


def file_key(source: str, path: str) -> str:
    return f"{source}:{composed(path)}"


def _plain(label: str) -> str:
    return " ".join(composed(label).lower().split())


def _bare(url: str) -> str:
    address = unquote(url)
    return (address.partition("//")[2] or address).removesuffix("index.html").rstrip("/")
