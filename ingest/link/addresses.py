"""Where each text is published."""

import posixpath
from dataclasses import replace
from urllib.parse import quote

from ingest.link.read_source import ReadSource
from kb.model.records import Draft, Kind, Origin, Text

_IN_CODE = (Origin.DOCSTRING, Origin.CODE, Origin.OPERATOR)


def page_url(read: ReadSource, path: str) -> str | None:
    if not read.source.url:
        return None
    site = read.site(path)
    if site != "github":
        if not read.is_published(path):
            return None
        path = posixpath.splitext(path.removeprefix(read.site_root(path)))[0]
    if site == "sphinx":
        path += ".html"
    elif site == "mkdocs":
        folder, _, stem = path.rpartition("/")
        path = f"{folder if stem in ('index', 'README') else path}/".lstrip("/")
    return f"{read.source.url.rstrip('/')}/{quote(path)}"


def addressed(read: ReadSource, draft: Draft) -> Draft:
    if not draft.text:
        return draft
    url = draft.key if draft.kind is Kind.THREAD else _text_url(read, draft, draft.text)
    return replace(draft, text=replace(draft.text, source=read.source.name, url=url, name=draft.name))


def _text_url(read: ReadSource, draft: Draft, text: Text) -> str | None:
    url, sections = page_url(read, text.path), text.sections
    if url and text.origin in _IN_CODE:
        # A site does not publish its source files; a repository does.
        return f"{url}#L{text.line}" if read.site(text.path) == "github" else None
    if url and draft.kind is Kind.API:
        if sections and sections[0].title and sections[0].line == draft.line:  # A method written as a heading.
            return f"{url}#{sections[0].anchor}"
        if read.site(text.path) == "sphinx":
            return f"{url}#{'envvar-' * (draft.type == 'envvar')}{draft.name}"
    return url
