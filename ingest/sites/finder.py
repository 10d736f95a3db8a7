"""Which site each file of a source belongs to, going by the generators' own settings files."""

import os
import posixpath
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Protocol
from urllib.parse import quote

from kb.config.model import Source, is_url
from kb.cues import any_of
from kb.errors import KbError
from kb.ingest.formats import PAGES
from kb.ingest.sites import mkdocs, others, sphinx
from kb.ingest.sites.build import Build
from kb.ingest.sites.github import GITHUB
from kb.ingest.sites.site import Read, Site, unknown_exclusions, withheld
from kb.ingest.sites.unpublished import (
    Defaults,
    Marks,
    compiled,
    dated_marks,
    defaults_files,
    folder_defaults,
    known_marks,
)
from kb.limits import read_bytes
from kb.model.records import Problem


class Generator(Protocol):
    @property
    def SETTINGS_FILES(self) -> tuple[str, ...]: ...

    def detect(self, path: str, read: Read) -> Site | None:
        """Return the site that the settings file at `path` describes, or None if that file is something else."""

    def named(self, name: str, found: Sequence[Site]) -> list[Site]:
        """Return the sites of a source whose `site` in kb.yaml is `name`, or none if that is another generator's."""


GENERATORS: list[Generator] = [sphinx, mkdocs, others]

_BY_SETTINGS_FILE = {name: generator for generator in GENERATORS for name in generator.SETTINGS_FILES}
_PLAIN_SPHINX = sphinx.Sphinx()
ANY_SITE = (GITHUB, mkdocs.MkDocs(), _PLAIN_SPHINX)


@dataclass(frozen=True)
class Sites:
    url: str | None = None  # The source's.
    found: tuple[Site, ...] = ()  # The innermost first.
    is_on_github: bool = False  # Whether `url` shows the files themselves, and not a site that is built from them.
    addresses: dict[str, str] | None = field(default=None, hash=False)  # Where given, these are all that is published.
    # Every site in the source or around it, whatever `site` says, each with the path from its root to the source.
    around: tuple[tuple[str, Site], ...] = ()
    defaults: tuple[Defaults, ...] = ()  # Those of the source's folders.
    files: tuple[str, ...] = ()  # The paths from which all this was read.
    # By root, each site's `nav`. It is kept apart, since a page is read again when its site changes.
    navs: dict[str, tuple[str, ...]] = field(default_factory=dict, hash=False)
    is_sdist: bool = False  # Whether the source is in a Python source distribution, which has only some of the files.
    build: Build | None = None  # Once the source's built site is read, that decides every address and anchor.

    @property
    def home(self) -> str | None:
        """The address of the source's site, from kb.yaml or else from the site's own settings."""
        return self.url or next((site.url for site in reversed(self.found) if site.url), None)

    @property
    def is_built(self) -> bool:
        """Whether the source is a built site."""
        return any(site.is_built for site in self.found)

    @property
    def unusual_suffixes(self) -> set[str]:
        """The suffixes of pages that kb would not read elsewhere."""
        return {f".{suffix.rpartition('.')[2].lower()}" for site in self.found for suffix, _ in site.formats}

    def problems(self, source: Source, present: Collection[str]) -> Iterator[Problem]:
        """The faults in the sites' settings, and what they leave open. `present` are the source's paths."""
        if self.home and not (source.built or self.is_on_github) and self.addresses is None:
            posts = (site.root + folder for site in self.found for folder in site.post_folders)
            if folder := next((folder for folder in posts if folder[:-1] in present), None):
                yield Problem(folder, None, "has blog posts, which have no address until the source has `built`.")
        if self.addresses is None:  # A generator that lists its pages leaves no doubt about them.
            yield from (problem for _, site in self.around for problem in site.problems)

    def refuse_guesses(self, source: Source, paths: Collection[str]) -> None:
        """Raise if the source has a `url` for pages whose addresses only their generator knows."""
        if not self.url or source.built or source.site or self.addresses is not None or self.is_on_github:
            return
        names = [site.generator for _, site in self.around if not site.is_known]
        if names and not any(site.is_known for site in self.found) and any(path.endswith(PAGES) for path in paths):
            raise KbError(
                f'source "{source.name}" has a url, but only {names[0]} knows the addresses of its pages. Build the '
                'site, and name its folder with "built" (--built). If the url shows the files, set "site: github".'
            )

    def built(self, path: str) -> Site | None:
        """The site that is known to be built from a file."""
        if path not in self._built:
            self._built[path] = next((site for site in self.found if site.holds(path)), None)
        return self._built[path]

    @cached_property
    def _built(self) -> dict[str, Site | None]:
        """A cache, since every link asks again."""
        return {}

    def of(self, path: str) -> Site:
        """The site by whose rules a file's links are read."""
        if self.build and self.build.files.get(path) == path:
            return self.build.site
        return self.built(path) or (_PLAIN_SPHINX if path.lower().endswith(".rst") else GITHUB)

    def shown(self, path: str) -> Site:
        """The site that gives a file its address and its anchors."""
        return self.build.site if self.build else GITHUB if self.is_on_github else self.of(path)

    def viewers(self, origin: str, path: str) -> tuple[Site, ...]:
        """The sites on which a reader of the file `origin` may come to the page at `path`."""
        built = self.built(origin)
        if built and built.is_known:
            return tuple(dict.fromkeys([built, self.of(path), self.shown(path)]))
        return (self.of(path), *ANY_SITE)

    def page_url(self, path: str) -> str | None:
        """A page's address, or None for a file beside the source's site, as a README is."""
        if self.build:
            file, url = self.build.files.get(path), self.build.site.url
            return f"{url.rstrip('/')}/{quote(self.build.site.address(file))}" if url and file else None
        if self.addresses is not None:
            own = self.addresses.get(path)
            return own if own is None or is_url(own) else f"{(self.url or '').rstrip('/')}/{own.lstrip('/')}"
        for site in () if self.is_on_github else self.found:
            if path.startswith(tuple(site.root + folder for folder in site.post_folders)):
                return None
            if (url := self.url or site.url) and (translated := site.translated_url(path, f"{url.rstrip('/')}/")):
                return translated
        site = self.shown(path)
        sites = (*self.found, *(one for _, one in self.around if one.is_lost))
        is_beside = not self.is_on_github and not self.built(path) and not all(one.shows_files for one in sites)
        url = self.url or site.url
        if url and site.language and len(languages := {one.language for one in self.found} - {""}) > 1:
            # The source's address is that of one language's site.
            own, is_marked = re.subn(rf"/{any_of(languages)}(?=/|$)", f"/{site.language}", url, count=1)
            url = own if is_marked else site.url or (url if site.language == "en" else None)
        return f"{url.rstrip('/')}/{quote(site.address(path))}" if url and site.is_known and not is_beside else None

    def builder(self, path: str) -> Site:
        """The site whose settings decide which of a file's text is shown."""
        return next((site for _, site in self._nearest(path)), self.of(path))

    def _nearest(self, path: str) -> list[tuple[str, Site]]:
        """The innermost sites around a file, each with the file's path from its root."""
        pairs = [(way + path.removeprefix(s.root), s) for way, s in self.around if path.startswith(s.root)]
        shortest = min((len(inside) for inside, _ in pairs), default=0)
        return [(inside, site) for inside, site in pairs if len(inside) == shortest]

    def marks(self, path: str, page: bytes) -> Marks:
        """What the settings of a file's site and folders, and the dates in it, say against publishing it."""
        nearest = self._nearest(path)
        inside, site = nearest[0] if nearest else (path, self.of(path))
        found = list(dated_marks(inside, page, site.dated_by, site.dated_folders))
        for inside, site in nearest:
            found += (mark for defaults in site.defaults for mark in defaults.marks_for(inside))
            if path not in (self.addresses or ()):
                found += (("site", rule.reason) for rule in site.exclusions if rule.covers(inside))
        if any(f"/{folder}/" in f"/{path}" for folder in known_marks()["draft_folders"]):
            found.append(("site", "draft"))
        return (*found, *(mark for defaults in self.defaults for mark in defaults.marks_for(path)))


def find_sites(source: Source, folder: Path, top: Path, present: Collection[str]) -> Sites:
    """`present` are the paths in the source's `folder`. Settings may lie above it, as far up as `top`."""
    texts: dict[str, str | None] = {}

    def read(path: str) -> str | None:
        texts[path] = _read(folder, top, path)
        return texts[path]

    def detected(paths: Iterable[str]) -> Iterator[Site]:
        for path, site in _detected(paths, read):
            yield site
            if not sdist and not os.path.isdir(folder / site.root):  # noqa: PTH112
                yield _lost(site, path, source)

    sdist = any((one / "PKG-INFO").is_file() for one in (folder, top))
    inside = detected(sorted(path for path in present if path.rpartition("/")[2] in _BY_SETTINGS_FILE))
    around = [*(("", site) for site in inside), *_above(folder, top, detected)]
    navs = {site.root: site.nav for way, site in around if not way and site.nav}
    around = [(way, replace(site, nav=())) for way, site in around]
    found = [site for way, site in around if not way and not site.is_lost]
    found.sort(key=lambda site: (-len(site.root), site.shows_files))
    if source.site:
        found = [site for generator in GENERATORS for site in generator.named(source.site, found)]
    if source.inventory and not found and "://" not in source.inventory:
        found = [_PLAIN_SPHINX]  # Its `url` is that of a site, and not of its files.
    is_on_github = source.site == "github" or (not source.site and (source.url or "").startswith("https://github.com/"))
    defaults = tuple(own for path in defaults_files(present) for own in folder_defaults(path, read(path) or ""))
    files = tuple(path for path, text in texts.items() if text is not None)
    return Sites(source.url, tuple(found), is_on_github, source.addresses, tuple(around), defaults, files, navs, sdist)


def _detected(paths: Iterable[str], read: Read) -> Iterator[tuple[str, Site]]:
    for path in paths:
        if site := _BY_SETTINGS_FILE[posixpath.basename(path)].detect(path, read):
            if not all(compiled(regex) for rule in site.exclusions for regex in rule.regexes):
                problem = unknown_exclusions(path, "has a pattern that kb cannot read")
                site = replace(site, problems=(*site.problems, problem))
            yield path, site


def _lost(site: Site, path: str, source: Source) -> Site:
    """The folder of the site's pages is misspelt or not generated yet, so any page near its settings may be one."""
    lost = mkdocs.MkDocs(root=path[: path.rfind("/") + 1], is_lost=True)
    cause = f'has the `docs_dir` "{site.root.removeprefix(lost.root)}", which does not exist'
    if site.leaves_out_pages:
        return withheld(lost, path, cause, [f"*{suffix}" for suffix in PAGES])
    problem = Problem(path, None, f"{cause}. Pages outside it have no address.")
    return replace(lost, problems=(problem,)) if source.url and not (source.built or source.site) else lost


def _above(folder: Path, top: Path, detected: Callable[[Iterable[str]], Iterator[Site]]) -> Iterator[tuple[str, Site]]:
    """The sites that hold the source and have their settings above it, as mkdocs.yml usually is."""
    depths = range(1, len(folder.relative_to(top).parts) + 1)
    paths = (f"{'../' * depth}{name}" for depth in depths for name in _BY_SETTINGS_FILE)
    for site in detected(path for path in paths if os.path.lexists(folder / path)):
        root = Path(os.path.realpath(folder / site.root))
        if folder.is_relative_to(root):
            yield "".join(f"{part}/" for part in folder.relative_to(root).parts), replace(site, root="")


def _read(folder: Path, top: Path, path: str) -> str | None:
    try:
        file = (folder / path).resolve()
        if not file.is_relative_to(top) or not file.is_file():
            return None
        # Only settings are taken from it, and a comment in another encoding must not hide those.
        return read_bytes(file).decode("utf-8-sig", "backslashreplace").replace("\r\n", "\n")
    except (OSError, ValueError, RuntimeError):  # The last is for a loop of links.
        return None
