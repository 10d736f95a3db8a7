"""What a project's sources hold now, before anything is parsed."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

from kb.config.model import Source
from kb.digest import digest
from kb.errors import INSTALL_EXTRA, KbError, Unreadable
from kb.git import repository_of
from kb.globs import encoding_of
from kb.ingest.files import ReadSettings, SourceFile
from kb.ingest.formats import DOCUMENTS, PAGES, PYTHON, READERS, suffixes_in
from kb.ingest.includes import may_include, with_includes
from kb.ingest.sites.built import Built, site_tops
from kb.ingest.sites.finder import Sites, find_sites
from kb.ingest.sources.docset import online_address
from kb.ingest.sources.indexes import indexed, unsearched
from kb.ingest.sources.locate import Located
from kb.ingest.sources.stamps import ChangedMeanwhile, Stamps
from kb.ingest.sources.versions import VERSION_FILE, source_version
from kb.ingest.sources.walk import Walk
from kb.limits import FILE_BYTES, read_bytes
from kb.mappings.dialect import dialect_text
from kb.model.record import replace
from kb.model.records import Problem

_UNREAD = ReadSettings()


@dataclass(frozen=True, slots=True)
class Survey:
    source: Source
    located: Located
    settings: object  # All that decides how its files are read, beside the source and its sites.
    files: list[SourceFile]  # Until they are taken. One that has a stamp may have only its path.
    digests: dict[str, str]  # By path.
    present: frozenset[str]
    problems: tuple[Problem, ...]
    sites: Sites
    version: str | None = None
    includers: Mapping[str, Sequence[str]] = field(default_factory=dict)  # By path, the pages that include a file.
    is_partial: bool = False  # Whether only some of the source's files were asked for.
    built: "Survey | None" = None  # Of its built site.
    marks: Mapping[str, object] = field(default_factory=dict, kw_only=True)  # By path, what its site says of a file.
    read: Callable[[str], SourceFile] = field(kw_only=True, compare=False)

    def take(self, paths: Container[str]) -> Iterator[SourceFile]:
        """Hand over these files, so that their bytes can be freed once they are read."""
        taken = [file for file in reversed(self.files) if file.path in paths]
        self.files[:] = [file for file in self.files if file.path not in paths]
        while taken:
            yield self.whole(taken.pop())

    def whole(self, file: SourceFile) -> SourceFile:
        with suppress(OSError):
            if file.settings is not _UNREAD or _digest(file := self.read(file.path)) == self.digests[file.path]:
                return file
        raise ChangedMeanwhile

    @property
    def folder(self) -> Path:
        """The folder to which its paths are relative."""
        root = self.located.root or Path()
        return root.parent if root.is_file() else root

    @property
    def shared_name(self) -> str | None:
        """Its name in the user's cache. None for a working copy, and where importing depends on other packages."""
        located = self.located
        is_plain = not self.built and (not self.source.inspect or located.python_version)
        is_shared = is_plain and (located.is_installed_copy or located.published)
        return f"{self.source.package or self.source.name}-{self.version or 0}" if is_shared else None

    @property
    def content(self) -> object:
        """All that its entries depend on, wherever it is."""
        return replace(self, located=replace(self.located, root=None, python=None)).inputs

    @property
    def inputs(self) -> object:
        """All that its entries depend on."""
        listing = (sorted(self.present), self.sites.navs, self.problems)
        return self.rules, listing, self.digests, self.marks, self.built and self.built.inputs

    @property
    def rules(self) -> object:
        """All that its entries depend on, but for its files and its navs. A change here may change any entry."""
        place = (str(self.located.root), self.located.package, self.located.python, self.located.binaries)
        sites, built = replace(self.sites, navs={}, files=()), self.built and self.built.rules
        return self.source, place, self.settings, sites, self.located.inventory, self.includers, self.version, built


def pages_and_sites(source: Source, located: Located, folder: Path) -> tuple[Walk, Sites]:
    found = located.walk(source.exclude, suffixes_in(source, located.root))
    sites = sites_of(source, located, folder, found)
    found.problems += sites.problems(source, found.present)
    for outline in (site.outline for site in sites.found if site.outline.startswith("../")):
        found.files[outline] = (located.root or folder) / outline
    if more := sites.unusual_suffixes:
        wider = located.walk(source.exclude, more)
        pages = {path: file for path, file in wider.files.items() if sites.of(path).format_of(path)}
        found.files = dict(sorted((found.files | pages).items()))
    return found, sites


def survey(source: Source, located: Located, folder: Path, stamps: Stamps | None = None) -> Survey:
    found, sites = pages_and_sites(source, located, folder)
    if not source.build or not located.built:
        return survey_of(source, located, folder, found, sites, stamps)
    built = survey(replace(source.build, addresses=source.addresses), located.built, folder)
    if not built.digests:
        cause = "has no HTML page" if located.built.root else "does not exist"
        raise KbError(f'source "{source.name}": "{source.built}" {cause}. Build the site first, or fix its "built".')
    # Some generators publish a copy of each page's Markdown.
    found.files = {path: file for path, file in found.files.items() if not file.is_relative_to(built.folder)}
    if source.addresses is None and not located.published and not located.built.published:
        found.problems += _newer_than_build(found, built)
    own = survey_of(source, located, folder, found, sites)
    return replace(own, built=built, problems=own.problems + built.problems)


def _newer_than_build(found: Walk, built: Survey) -> Iterator[Problem]:
    with suppress(OSError):
        last = max((built.folder / path).stat().st_mtime for path in built.digests)
        if newer := [
            path for path, file in found.files.items() if path.endswith(PAGES) and file.stat().st_mtime > last
        ]:
            others = f" Other such pages: {len(newer) - 1:,}." if newer[1:] else ""
            message = f'is newer than the built site "{built.source.location}", whose text kb has.{others}'
            yield Problem(newer[0], None, f"{message} Build the site again.")


def sites_of(source: Source, located: Located, folder: Path, found: Walk) -> Sites:
    """Settings are looked for above the source only inside its download, its repository or the project's `folder`."""
    if not located.root:
        return Sites(source.url)
    if located.is_built:
        url = source.url or (online_address(located.root) if located.is_docset else None)
        return Sites(url, (Built(url=url),))
    own = (located.root.parent if located.root.is_file() else located.root).resolve()
    if source.package:
        top = own
    elif located.published:
        top = (own, *own.parents)[len(Path((source.subdir or "").strip("/")).parts) - located.root.is_file()]
    else:
        top = repository_of(own) or (folder.resolve() if own.is_relative_to(folder.resolve()) else own)
    return find_sites(source, own, top, found.present)


def survey_of(
    source: Source, located: Located, folder: Path, found: Walk, sites: Sites, stamps: Stamps | None = None
) -> Survey:
    """A file whose stamp tells its digest is read only when it is taken. Python code is read again then."""
    dialect = dialect_text(source.dialect, folder) if source.dialect else None
    selectors = _selectors(source.selectors, folder) if source.selectors else None
    site = located.root if located.is_built else None
    index = indexed(site, found, is_docset=located.is_docset) if site else {}
    # A generator that lists its pages knows better than its index, which `mkdocs --dirty` cuts down.
    missing = unsearched(site, found) if site and source.addresses is None else {}
    tops = sorted(site_tops(found.present), reverse=True) if site else []  # The innermost first.

    def read(path: str) -> SourceFile:
        page = _read(found.files[path], path, source, dialect, selectors, sites)
        if site:
            top = next(filter(path.startswith, tops), "")
            settings = replace(page.settings, index=index.get(path, ()), missing_from=missing.get(path), top=top)
            page = replace(page, settings=settings)
        return with_includes(page, source, located.root) if located.root else page

    rules = digest((source, sites, date.today())).hex()[:12]  # A page's marks may depend on the day.
    files, digests, stamps = [], {}, stamps or Stamps()
    for path, file in found.files.items():
        try:
            stamp = stamps.of(file, f"{path} {rules}")
            page = SourceFile(path, b"", _UNREAD) if stamp in stamps.known else read(path)
            value = stamps.known[stamp] if stamp in stamps.known else _digest(page) if _is_wanted(page) else ""
            if stamp and (stamp in stamps.known or _needs_only_digest(page)):
                stamps.seen[stamp] = value
                if page.suffix in PYTHON:  # All packages' code at once would be a third of a build's memory.
                    page = SourceFile(path, b"", _UNREAD)
            if value:
                files.append(page)
                digests[path] = value
        except FileNotFoundError:
            found.present.discard(path)
        except OSError as error:
            if not _signs(file.suffix.lower()):  # Nearly all of those that need a sign lack it.
                found.problems.append(Problem(path, None, f"cannot be read: {error.strerror}.", unread=True))
    files = _readable(files, found.problems)
    digests = {file.path: digests[file.path] for file in files}
    problems = tuple(replace(problem, source=source.name) for problem in found.problems)
    version = source_version(source, located, files, folder)
    marks = {file.path: file.settings.marks for file in files if file.settings.marks}
    present, includers = frozenset(found.present), _includers(files, found.links, sites)
    facts = ((dialect, selectors, index, missing, tops), files, digests, present, problems, sites, version, includers)
    return Survey(source, located, *facts, marks=marks, read=read)


def _needs_only_digest(file: SourceFile) -> bool:
    """Whether a survey takes nothing else from the file."""
    return not (file.settings.marks or file.settings.suffix or may_include(file) or VERSION_FILE.search(file.path))


def _read(
    file: Path, path: str, source: Source, dialect: str | None, selectors: str | None, sites: Sites
) -> SourceFile:
    encoding, suffix = encoding_of(path, source.encoding), sites.of(path).format_of(path)
    settings = ReadSettings(encoding, source.prefix, dialect, sites.shown(path), suffix, source.example_markers)
    data = read_bytes(file) if _may_be_read(file, settings) else b""
    if (suffix or file.suffix.lower()) in DOCUMENTS:
        settings = replace(settings, marks=sites.marks(path, data), builder=sites.builder(path), selectors=selectors)
    return SourceFile(path, data, settings)


def _selectors(path: str, folder: Path) -> str:
    from kb.ingest.built.themes import theme_text

    return theme_text(path, folder)


@cache
def _signs(suffix: str) -> list[bytes]:
    """Return the signs of which a file needs one to be read, or none if some reader takes every such file."""
    signs = [reader.sign for reader in READERS if suffix in reader.suffixes]
    return signs if all(signs) else []


def _is_wanted(file: SourceFile) -> bool:
    try:
        return not (signs := _signs(file.suffix)) or any(map(file.has, signs))
    except Unreadable:
        return True  # Its reader warns of it.


def _readable(files: list[SourceFile], problems: list[Problem]) -> list[SourceFile]:
    """Leave out the files whose reader needs an extra that is not installed, with one warning for them all."""
    for reader in READERS:
        own = [file.path for file in files if file.suffix in reader.suffixes] if reader.extra else []
        if own and reader.extra and not find_spec(reader.extra[1]):
            message = f"files of this kind were skipped ({len(own):,}). {INSTALL_EXTRA.format(reader.extra[0])}"
            problems.append(Problem(own[0], None, f"{message}, or exclude them."))
            files = [file for file in files if file.suffix not in reader.suffixes]
    return files


def _includers(files: list[SourceFile], links: Mapping[str, str], sites: Sites) -> dict[str, list[str]]:
    """A site's page also includes a file beside the site, such as a README, if either is a link to the other."""
    found = defaultdict(list)
    for page in files:
        for included in page.includes.values():
            found[included.path].append(page.path)
    for pair in links.items():
        for inside, beside in (pair, pair[::-1]):
            if sites.built(inside) and not sites.built(beside):
                found[beside].append(inside)
    return found


def _digest(file: SourceFile) -> str:
    return sha256(b"\0".join([file.data, *(other.data for other in file.includes.values())])).hexdigest()[:32]


def _may_be_read(file: Path, settings: ReadSettings) -> bool:
    """A .jsonl is more often a data set than a list of threads, and may be huge. Its start tells which."""
    if file.suffix.lower() != ".jsonl":
        return True
    from kb.ingest.readers.thread import looks_like_thread

    with file.open("rb") as stream, suppress(Unreadable):
        return looks_like_thread(SourceFile(file.name, stream.read(2**20), settings))
    return file.stat().st_size <= FILE_BYTES  # Its reader warns of it. A larger one is a data set.
