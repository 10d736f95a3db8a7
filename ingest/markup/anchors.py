"""Gives the sections of a file the anchors that its site does."""

import re
from collections.abc import Iterable, Iterator, Sequence

from kb.ingest.sites.site import Heading, Site
from kb.model import tree
from kb.model.record import replace
from kb.model.records import Draft, Kind, Section

# Where a section's title is not all that its site sees: a heading inside a block, a picture, or a run of spaces.
_IS_TRICKY = re.compile(r"\n[> ]+#{1,6} ")
_STARTS_TRICKY = re.compile(r"[> ]+#{1,6} |#.*(?:!\[|  )")  # As one pattern, the two would be tried at every character.


def anchored(drafts: Sequence[Draft], site: Site, path: str) -> tuple[Draft, ...]:
    """The drafts of one file. They share its anchors, since a class's text holds its methods' sections too."""
    if site.is_built:
        return tuple(drafts)
    # The mappings that an overview lists are not headings of it, and a thread is not published as its file.
    kinds = (Kind.API, Kind.PAGE if any(draft.kind is Kind.PAGE for draft in drafts) else Kind.MAPPING)
    found = list(headings_of(s for d in drafts if d.text and d.kind in kinds for s in d.text.sections))
    anchors = zip(site.anchors([heading for heading, _, _ in found], path), found, strict=True)
    known = {(section.line, section.title): anchor for anchor, (_, section, is_own) in anchors if is_own}

    def with_anchor(section: Section) -> Section:
        return replace(section, anchor=known.get((section.line, section.title), section.anchor))

    return tuple(
        replace(draft, text=replace(draft.text, sections=tuple(map(with_anchor, draft.text.sections))))
        if draft.text and known
        else draft
        for draft in drafts
    )


def headings_of(sections: Iterable[Section]) -> Iterator[tuple[Heading, Section, bool]]:
    """All the headings of one file, in order. Each comes with its section, and with whether it starts that."""
    # The headings of an included file share a line, so their order is that in which they come.
    for section in sorted({(s.line, s.title): s for s in sections}.values(), key=lambda section: section.line):
        is_tricky = _STARTS_TRICKY.match(section.markdown) or _IS_TRICKY.search(section.markdown)
        nodes = tree.walk(tree.unpack(section)) if is_tricky else ()
        headings = [Heading(_text(node), node.id or None) for node in nodes if isinstance(node, tree.Heading)]
        if section.level:
            title = headings.pop(0).title if headings else section.title
            if section.title:
                yield Heading(title, section.anchor), section, True
        yield from ((heading, section, False) for heading in headings)


def _text(heading: tree.Heading) -> str:
    parts = (part.text if isinstance(part, tree.Code) else part for part in tree.walk(heading.children))
    return "".join(part for part in parts if isinstance(part, str))
