"""An entry's interface: its names, places and labels, with no prose and no lines.

The steps that work on the whole project see only interfaces. So an edit that changes none cannot change their results.
"""

import re
from collections.abc import Iterator, Mapping, Sequence

from kb.ingest.link.read_source import ReadSource
from kb.model.record import replace
from kb.model.records import Comment, Entry, Kind, Origin, Section, Text

PRIVATE = "meta private"  # An interface's text is `unpublished` for this reason if it tells autodoc to leave it out.
_PRIVATE = re.compile(rf"^[-: ]*{PRIVATE}:", re.MULTILINE)


def interface_of(entry: Entry, sources: Mapping[str, ReadSource], ranks: Mapping[tuple[str, str, int], int]) -> Entry:
    """A text's `line` becomes its rank among those of its file."""
    texts = [
        Text(
            text.origin,
            text.path,
            ranks.get((text.source, text.path, text.line), 0),
            text.lang,
            "",
            _named_sections(entry, text, sources[text.source]),
            source=text.source,
            url=_without_anchor(text.url),
            name=text.name,
            unpublished=PRIVATE if entry.kind is Kind.API and _is_private(text) else text.unpublished,
        )
        for text in entry.texts
    ]
    return replace(
        entry,
        summary="",
        line=0,
        url=_without_anchor(entry.url),
        signatures=(),
        texts=tuple(texts),
        properties=tuple(pair for pair in entry.properties if pair[0] == "title"),
        mapping=entry.mapping and replace(entry.mapping, remark="", overloads=(), line=1),
        comments=tuple(Comment(None, None, "", path=comment.path) for comment in entry.comments),
        deprecated=None,
        contributions=(),
        messages=(),
    )


def with_private_marked(entries: Sequence[Entry]) -> Iterator[Entry]:
    """An API whose docstring has `:meta private:` is unpublished, with its members. Autodoc shows a module anyway."""
    starts = tuple(
        f"{entry.title}."
        for entry in entries
        for text in entry.texts
        if text.unpublished == PRIVATE and text.origin is Origin.DOCSTRING and entry.type != "module"
    )
    for entry in entries:
        is_private = starts and entry.kind is Kind.API and f"{entry.title}.".startswith(starts)
        yield replace(entry, unpublished="private") if is_private else entry


def _named_sections(entry: Entry, text: Text, read: ReadSource) -> tuple[Section, ...]:
    """The sections that a name can lead to, and the title's, with the first before them."""
    site = read.sites.of(text.path) if text.origin is Origin.PAGE else None
    has_own_anchors = entry.kind is Kind.API and (read.sites.is_built or read.sites.build)
    title = next((one for one in text.sections if one.level == 1), None) if entry.kind is Kind.PAGE else None
    named = [
        one
        for one in text.sections
        if one.labels or one is title or has_own_anchors or (site and site.heading_labels(text.path, one.title))
    ]
    if named and named[0] is not text.sections[0]:
        named.insert(0, text.sections[0])
    return tuple([Section(one.title, one.level, 0, "", "", one.anchor, one.labels) for one in named])


def _is_private(text: Text) -> bool:
    return any(_PRIVATE.search(section.plain) for section in text.sections if PRIVATE in section.plain)


def _without_anchor(url: str | None) -> str | None:
    """An anchor may be the number of a line."""
    return url and url.partition("#")[0]
