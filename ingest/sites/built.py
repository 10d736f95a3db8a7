"""A site that is built already. Its files are its pages, so nothing about it is guessed."""

import os
import posixpath
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar
from urllib.parse import quote, urlsplit

from kb.config.model import Source
from kb.ingest.formats import HTML, PAGES, PYTHON
from kb.ingest.sites.site import Heading, Meaning, Site
from kb.model.records import LinkKind

_OUTPUT = frozenset({".buildinfo", "objects.inv", "searchindex.js", "sitemap.xml", "sitemap.xml.gz", "crates.js"})
_OUTPUT |= {"element-list", "package-list", "doxygen.css"}
_AT_TOP = _OUTPUT | {"search/search_index.json", "toc.html", "pagefind/pagefind.js"}
_SETTINGS = re.compile(r"(?:conf|setup|__init__)\.py|package\.json|(?:mkdocs|_config|hugo)\.ya?ml|.+\.toml")
_SOURCES = (*PAGES, *PYTHON)
_DATA = (".yml", ".yaml", ".json", ".jsonl", ".cc", ".cpp", ".h")
_BESIDE_ANY_SITE = re.compile(r"(?i)(?:readme|licen[cs]e|copyright|changelog)\b.*")
_DEEPEST_BASE = 3


@dataclass(frozen=True)
class Built(Site):
    is_built: ClassVar[bool] = True

    def address(self, path: str) -> str:
        return re.sub(r"(?<![^/])index\.html$", "", path)

    def anchors(self, headings: Sequence[Heading], path: str) -> list[str]:
        return [heading.id or "" for heading in headings]

    def declared_anchor(self, name: str, own: str | None) -> str:
        return quote(own or "", safe="/?:@!$&'()*+,;=")

    def meanings(self, path: str, location: str, fragment: str) -> Iterator[Meaning]:
        """A link from the host's top starts with the folders under which the site is served."""
        if not location.startswith("/"):
            yield from super().meanings(path, location, fragment)
            return
        parts, base = location.strip("/").split("/"), urlsplit(self.url or "").path.strip("/")
        is_known = base and f"{location}/".startswith(f"/{base}/")
        for start in [base.count("/") + 1] if is_known else range(min(len(parts), _DEEPEST_BASE + 1)):
            yield Meaning(LinkKind.URL, posixpath.normpath("/".join(parts[start:])), fragment)

    def files(self, path: str) -> Iterator[str]:
        yield from (path, "index.html" if path == "." else f"{path}/index.html", f"{path}.html")


def is_built_site(source: Source, root: Path | None) -> bool:
    """Whether a source is a generator's output. Its top two levels tell, so HTML among sources makes it none."""
    if source.site or source.package or not root:
        return source.site == "built"
    if not root.is_dir():
        return root.suffix.lower() in HTML
    top = _names(root)
    if any(_SETTINGS.fullmatch(name) for name in top):
        return False
    folders = [name for name in top if name[0] not in "._" and not os.path.islink(root / name)]  # noqa: PTH114
    paths = {*top, *(f"{folder}/{name}" for folder in folders for name in _names(root / folder))}
    pages = [path for path in paths if path.lower().endswith(HTML)]
    if not pages or not _OUTPUT.isdisjoint(top):
        return bool(pages)
    # Some generators publish each page's Markdown beside it.
    stems = [path.rpartition(".")[0] for path in paths if path.endswith(_SOURCES)]
    unbuilt = [stem for stem in stems if f"{stem}.html" not in paths and stem not in paths]
    if any(len(pages) == 1 or not _BESIDE_ANY_SITE.fullmatch(stem) for stem in unbuilt):
        return False
    has_home = any(posixpath.basename(path) == "index.html" for path in pages)
    if len(pages) == 1 or not has_home:
        return any("/" not in path for path in pages) and sum(path.endswith(_DATA) for path in paths) < len(pages)
    return "index.html" in top or not any(path.endswith(_DATA) for path in top)


def site_tops(present: Collection[str]) -> set[str]:
    """The folders inside a built site that hold a build of their own, as a version's or a language's may."""
    endings = tuple(f"/{name}" for name in _AT_TOP)
    found = (path for path in present if path.endswith(endings))
    return {path.removesuffix(name) for path in found for name in _AT_TOP if path.endswith(f"/{name}")}


def _names(folder: Path) -> list[str]:
    try:
        return os.listdir(folder)  # noqa: PTH208
    except OSError:
        return []
