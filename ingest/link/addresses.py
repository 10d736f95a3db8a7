"""Where each text is published: its source, its address and its sections' anchors."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import quote, urlsplit

from ingest.link.anchors import anchors
from ingest.link.shelf import Shelf
from kb.config.model import Site, Source
from kb.records import Draft, Kind, Origin, Section, Text

_IN_CODE = (Origin.DOCSTRING, Origin.CODE, Origin.OPERATOR)


def site_of(source: Source, path: str) -> Site:
    if source.site:
        return source.site
    on_github = source.url and urlsplit(source.url).hostname == "github.com"
    return "sphinx" if path.lower().endswith(".rst") and not on_github else "github"


def page_url(shelf: Shelf, path: str) -> str | None:
    if not shelf.source.url:
        return None
    site = site_of(shelf.source, path)
    if site != "github":
        path = posixpath.splitext(path.removeprefix(shelf.site_root(path)))[0]
    if site == "sphinx":
        path += ".html"
    elif site == "mkdocs":
        folder, _, stem = path.rpartition("/")
        path = f"{folder if stem in ('index', 'README') else path}/".lstrip("/")
    return f"{shelf.source.url.rstrip('/')}/{quote(path)}"


def addressed(shelf: Shelf, drafts: list[Draft]) -> Iterator[Draft]:
    """The drafts of one source. The texts of one page share its anchors, since a class's text holds its methods'."""
    headings: dict[str, set[tuple[int, str]]] = defaultdict(set)
    for page in (draft.text for draft in drafts if draft.text and draft.text.origin not in _IN_CODE):
        headings[page.path].update((s.line, s.title) for s in page.sections if s.title and not s.anchor)
    slugs = {}
    for path, places in headings.items():
        ordered = sorted(places)
        slugs[path] = dict(zip(ordered, anchors([t for _, t in ordered], site_of(shelf.source, path)), strict=True))
    for draft in drafts:
        text = draft.text
        if text:
            known = slugs.get(text.path, {})
            sections = tuple(_anchored(section, known.get((section.line, section.title))) for section in text.sections)
            url = draft.key if draft.kind is Kind.THREAD else _text_url(shelf, draft, text, sections)
            text = replace(text, source=shelf.source.name, url=url, name=draft.name, sections=sections)
        yield replace(draft, text=text)


def _anchored(section: Section, anchor: str | None) -> Section:
    return replace(section, anchor=anchor) if anchor and not section.anchor else section


def _text_url(shelf: Shelf, draft: Draft, text: Text, sections: tuple[Section, ...]) -> str | None:
    url = page_url(shelf, text.path)
    if url and text.origin in _IN_CODE:
        # A site does not publish its source files; a repository does.
        return f"{url}#L{text.line}" if site_of(shelf.source, text.path) == "github" else None
    if url and draft.kind is Kind.API:
        if sections and sections[0].title and sections[0].line == draft.line:  # A method written as a heading.
            return f"{url}#{sections[0].anchor}"
        if site_of(shelf.source, text.path) == "sphinx":
            return f"{url}#{'envvar-' * (draft.type == 'envvar')}{draft.name}"
    return url
