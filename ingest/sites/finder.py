"""Which site each file of a source belongs to, going by the generators' own settings files."""

import posixpath
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from urllib.parse import quote

from kb.config.model import Source
from kb.ingest.sites import mkdocs, sphinx
from kb.ingest.sites.github import GITHUB, GitHub
from kb.ingest.sites.mkdocs import MkDocs
from kb.ingest.sites.site import Plugins, Read, Site, known_generators
from kb.ingest.sites.sphinx import Sphinx
from kb.limits import read_bytes

_PLAIN_SPHINX = Sphinx()
_NAMED: dict[str, Site] = {"github": GITHUB, "mkdocs": MkDocs(), "sphinx": _PLAIN_SPHINX, "dirhtml": _PLAIN_SPHINX}


@dataclass(frozen=True)
class Sites:
    url: str | None = None  # The source's.
    found: tuple[Site, ...] = ()  # The innermost first.
    is_on_github: bool = False  # Whether `url` shows the files themselves, and not a site that is built from them.
    addresses: dict[str, str] | None = field(default=None, hash=False)  # Where given, these are all that is published.

    @property
    def home(self) -> str | None:
        """The address of the source's site, from kb.yaml or else from the site's own settings."""
        return self.url or next((site.url for site in reversed(self.found) if site.url), None)

    @property
    def unusual_suffixes(self) -> set[str]:
        """Those of pages that kb would not read elsewhere."""
        formats = (pair for site in self.found if isinstance(site, Sphinx) for pair in site.formats)
        return {f".{suffix.rpartition('.')[2].lower()}" for suffix, _ in formats}

    def built(self, path: str) -> Site | None:
        """The site that is known to be built from a file."""
        if path not in self._built:
            self._built[path] = next((site for site in self.found if site.holds(path)), None)
        return self._built[path]

    @cached_property
    def _built(self) -> dict[str, Site | None]:
        """Every link asks again."""
        return {}

    def of(self, path: str) -> Site:
        """The site by whose rules a file's links are read."""
        return self.built(path) or (_PLAIN_SPHINX if path.lower().endswith(".rst") else GITHUB)

    def shown(self, path: str) -> Site:
        """The site that gives a file its address and its anchors."""
        return GITHUB if self.is_on_github else self.of(path)

    def page_url(self, path: str) -> str | None:
        """None for a file beside the source's site, as a README is."""
        if self.addresses is not None and self.url:
            return f"{self.url.rstrip('/')}/{self.addresses[path].lstrip('/')}" if path in self.addresses else None
        site = self.shown(path)
        is_beside = not self.is_on_github and not self.built(path) and any(s.name != "github" for s in self.found)
        url = self.url or site.url
        return f"{url.rstrip('/')}/{quote(site.address(path))}" if url and not is_beside else None


def find_sites(source: Source, folder: Path, top: Path, present: Collection[str]) -> Sites:
    """`present` are the paths in the source's `folder`. Settings may lie above it, as far up as `top`."""
    read = partial(_read, folder, top)
    found = sorted(_described(folder, top, present, read), key=lambda site: (-len(site.root), site.name == "github"))
    if source.site:
        named = _NAMED[source.site]
        found = [site for site in found if site.name == named.name != "github"] or [named]
    if source.site in ("sphinx", "dirhtml"):
        found = [
            replace(site, reads_markdown=True, page_ending="/" if source.site == "dirhtml" else site.page_ending)
            for site in found
            if isinstance(site, Sphinx)
        ]
    if source.inventory and not found and "://" not in source.inventory:
        found = [_PLAIN_SPHINX]  # Its `url` is that of a site, and not of its files.
    is_on_github = source.site == "github" or (not source.site and (source.url or "").startswith("https://github.com/"))
    return Sites(source.url, tuple(found), is_on_github, source.addresses)


def _described(folder: Path, top: Path, present: Collection[str], read: Read) -> Iterator[Site]:
    others = known_generators()["others"]
    names = "|".join(map(re.escape, ("conf.py", *mkdocs.SETTINGS_FILES, *others)))
    for path in sorted(filter(re.compile(rf"(?:^|/)(?:{names})$").search, present)):
        above, name = posixpath.split(path)
        if name in others:
            generator = (others[name],)
            yield GitHub(above and f"{above}/", None, Plugins(anchors=generator, links=generator))
        elif site := sphinx.read_site(path, read) if name == "conf.py" else mkdocs.read_site(path, read):
            yield site
    # The usual source is the folder of the pages, and mkdocs.yml stands beside that.
    for depth in range(1, len(folder.relative_to(top).parts) + 1):
        for path in (f"{'../' * depth}{name}" for name in mkdocs.SETTINGS_FILES):
            if read(path) is not None and (folder / (outer := mkdocs.read_site(path, read)).root).resolve() == folder:
                yield replace(outer, root="")


def _read(folder: Path, top: Path, path: str) -> str | None:
    try:
        file = (folder / path).resolve()
        return read_bytes(file).decode("utf-8-sig", "replace") if file.is_relative_to(top) and file.is_file() else None
    except (OSError, ValueError, RuntimeError):  # The last is for a loop of links.
        return None
