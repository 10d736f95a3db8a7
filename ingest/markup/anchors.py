"""Gives the sections of a file the anchors that its site does."""

from collections.abc import Sequence
from dataclasses import replace

from ingest.sites.site import Heading, Site
from ingest.sites.sphinx import sphinx_id
from kb.model.records import Draft, Kind, Section

__all__ = ["anchored", "site_of", "sphinx_id"]


def site_of(path: str, given: Site) -> str:
    return given.name


def anchored(drafts: Sequence[Draft], site: Site, path: str) -> tuple[Draft, ...]:
    """The drafts of one file. They share its anchors, since a class's text holds its methods' sections too."""
    # The mappings that an overview lists are not headings of it, and a thread is not published as its file.
    kinds = (Kind.API, Kind.PAGE if any(draft.kind is Kind.PAGE for draft in drafts) else Kind.MAPPING)
    texts = [draft.text for draft in drafts if draft.text and draft.kind in kinds]
    given = {(s.line, s.title): s.anchor for text in texts for s in text.sections if s.title}
    places = sorted(given)
    known = dict(zip(places, site.anchors([Heading(place[1], given[place]) for place in places], path), strict=True))

    def with_anchor(section: Section) -> Section:
        return replace(section, anchor=known.get((section.line, section.title), section.anchor))

    return tuple(
        replace(draft, text=replace(draft.text, sections=tuple(map(with_anchor, draft.text.sections))))
        if draft.text and known
        else draft
        for draft in drafts
    )
