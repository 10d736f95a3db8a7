"""Where each text is published."""

from dataclasses import replace

from ingest.link.read_source import ReadSource
from kb.model.records import Draft, Kind, Origin, Text

_IN_CODE = (Origin.DOCSTRING, Origin.CODE, Origin.OPERATOR)


def addressed(read: ReadSource, draft: Draft) -> Draft:
    if not draft.text:
        return draft
    url = draft.key if draft.kind is Kind.THREAD else _text_url(read, draft, draft.text)
    return replace(draft, text=replace(draft.text, source=read.source.name, url=url, name=draft.name))


def _text_url(read: ReadSource, draft: Draft, text: Text) -> str | None:
    url, sections = read.sites.page_url(text.path), text.sections
    if url and text.origin in _IN_CODE:
        # A site does not publish its source files; a repository does.
        return f"{url}#L{text.line}" if read.sites.shown(text.path).name == "github" else None
    if url and draft.kind is Kind.API:
        if sections and sections[0].title and sections[0].line == draft.line:  # A method written as a heading.
            return f"{url}#{sections[0].anchor}"
        if read.sites.shown(text.path).name == "sphinx":
            return f"{url}#{'envvar-' * (draft.type == 'envvar')}{draft.name}"
    return url
