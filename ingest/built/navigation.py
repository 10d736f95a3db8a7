"""Where a page says that it stands in its site: by its sidebar, its breadcrumbs, or its links to other pages."""

import json
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from urllib.parse import quote, unquote

from selectolax.lexbor import LexborNode

from kb.ingest.built.page import Page
from kb.ingest.files import SourceFile
from kb.model.records import Place

_MOST_LEVELS = 32
_HREF = re.compile(rb"""<a\s[^>]*?href=["']?(?:\.\.?/)*+([^"'#?>]+?)(?:["'#?>]| [\w-]+=)""")
_MOST_SIDEBARS = 12  # Some themes make each level of one a <nav>, and the outermost comes first.


def places(page: Page) -> tuple[Place, ...]:
    """Its own, or those of all the pages in it if it is the site's table of contents."""
    trails = _Trails(page)
    if outline := page.select("outline"):
        links = outline[0].css("a[href]")
        return tuple(Place(_href(a), trails.above(a, outline[0]), _words(a), n) for n, a in enumerate(links))
    alternates = page.document.css("link[rel~=alternate][hreflang][href], a[hreflang][href]")
    parent, following = (next(map(_href, page.select(key)), "") for key in ("parent", "next"))
    return (Place("", *_standing(page, trails), parent, following, tuple(dict.fromkeys(map(_href, alternates)))),)


def unlinked(files: Sequence[SourceFile]) -> frozenset[str]:
    """The pages that no other one links to. A link counts for each page whose path ends as it does: that is quick."""
    holders: dict[bytes, str] = {}  # For each address, the file that has it, or "" if several do.
    for file in files:
        own = {*_HREF.findall(file.data)}
        holders |= dict.fromkeys(own, file.path) | dict.fromkeys(holders.keys() & own, "")
    origins = defaultdict(set)
    for href, holder in holders.items():
        path = unquote(href)  # One from the host's top starts with folders that are not the site's.
        for ending in _endings(path) if path.startswith("/") or "://" in path else [_bare(path)]:
            origins[ending].add(holder)
    paths = (file.path for file in files if _bare(file.path))
    return frozenset(path for path in paths if all(origins[ending] <= {path} for ending in _endings(path)))


def _endings(path: str) -> set[str]:
    parts = _bare(path).split("/")
    return {"/".join(parts[start:]) for start in range(len(parts))}


def _standing(page: Page, trails: "_Trails") -> tuple[tuple[str, ...] | None, str, int]:
    """The titles above it, what the navigation calls it, and its position there."""
    found = [(trails.above(link, sidebar), link, sidebar) for link, sidebar in _own_links(page)]
    titles, link, sidebar = max(found, key=lambda row: len(row[0]), default=((), None, None))
    links = [(_words(a), a) for a in page.select("breadcrumbs") if not _leads_to(page.path, _href(a))]
    crumbs = tuple(dict.fromkeys(title for title, a in links if title and not _is_home(page.path, _href(a))))
    if not link or not sidebar:
        return crumbs if links else None, "", 0
    return titles or crumbs, _words(link), [a.mem_id for a in sidebar.css("a")].index(link.mem_id)


def _own_links(page: Page) -> Iterator[tuple[LexborNode, LexborNode]]:
    """The links to the page itself, each with the sidebar that has it. The selector spares a look at all the others."""
    name = posixpath.basename(page.path.removesuffix("index.html").removesuffix(".html").rstrip("/"))
    endings = {spelled + end for spelled in (name, quote(name)) for end in ("", "/", ".html")} if name else ()
    named = ", ".join(
        f"a[href$={json.dumps(ending, ensure_ascii=False)}]" for ending in sorted({*endings, "index.html"})
    )
    for sidebar in page.select("sidebar")[:_MOST_SIDEBARS]:
        if "breadcrumb" not in f"{sidebar.attributes.get('aria-label')} {sidebar.attributes.get('class')}".lower():
            own = (a for a in sidebar.css(named) if "#" not in _href(a) and _leads_to(page.path, _href(a)))
            links = page.select("current", sidebar) or list(own)
            yield from ((link, sidebar) for link in links[:2] if link.tag == "a")


def _leads_to(path: str, href: str) -> bool:
    own, location = _bare(path), unquote(href.partition("#")[0])
    if location.startswith("/") or "://" in location:
        return bool(own) and _bare(location).endswith(f"/{own}")
    return not location or _bare(posixpath.normpath(posixpath.join(posixpath.dirname(path), location))) == own


def _is_home(path: str, href: str) -> bool:
    return _bare(posixpath.normpath(posixpath.join(posixpath.dirname(path), href))) == ""


def _bare(path: str) -> str:
    return path.removesuffix("index.html").removesuffix(".html").rstrip("/").removesuffix(".")


class _Trails:
    def __init__(self, page: Page) -> None:
        self._groups = ", ".join(selector for theme in page.themes for selector in theme.groups)
        self._captions = {node.mem_id for node in page.select("captions")}
        self._members: dict[int, set[int]] = {}

    def above(self, link: LexborNode, sidebar: LexborNode) -> tuple[str, ...]:
        """The titles of the groups that hold a link, and the captions that those stand under."""
        if sidebar.mem_id not in self._members:
            self._members[sidebar.mem_id] = {node.mem_id for node in sidebar.css(self._groups)}
        way, titles = [link], []
        while (node := way[-1].parent) and node.mem_id != sidebar.mem_id and len(way) < _MOST_LEVELS:
            if node.mem_id in self._members[sidebar.mem_id]:
                titles.append(_title(node, way))
            way.append(node)
            before = node.prev if self._captions else None
            while before and before.mem_id not in self._captions:
                before = before.prev
            titles += [_words(before)] if before else []
        # Some themes repeat the current page's link as a label beside it.
        return tuple(filter(None, reversed(titles[titles[:1] == [_words(link)] :])))


def _title(group: LexborNode, way: list[LexborNode]) -> str:
    """A group's first words, unless they are the link's own. `way` leads from the link up to the group."""
    for parent, inner in zip([group, *way[:0:-1]], way[::-1], strict=True):
        for child in parent.iter(include_text=True):
            if child.mem_id == inner.mem_id:
                break
            if title := _words(child):
                return title
        if inner.tag in ("ul", "ol"):  # A list that has an item to itself belongs to the item before.
            before = group.prev
            while before and not before.is_element_node:
                before = before.prev
            return _words(before) if before else ""
    return ""


def _words(node: LexborNode) -> str:
    return "" if node.tag in ("svg", "script", "style", "-comment") else " ".join(node.text().split())[:200]


def _href(node: LexborNode) -> str:
    return (node.attributes.get("href") or "").strip()
