"""A mapping as an entry's draft, with a text to search."""

from collections.abc import Iterator
from dataclasses import replace

from ingest.markup.markdown import read_text
from kb.model.mapping_categories import category_line, labels
from kb.model.mappings import MappingRecord, Overload
from kb.model.records import Draft, Kind, LinkKind, Origin, Text
from kb.render import markdown as writing


def mapping_draft(mapping: MappingRecord, path: str, text: Text | None = None) -> Draft:
    """A mapping that has no document of its own gets a text written from its fields."""
    text = text or read_text("\n\n".join(_paragraphs(mapping)) + "\n", Origin.MAPPING, path, mapping.line)
    links = tuple(link for link in text.links if link.kind is not LinkKind.MENTION)  # Its record names its APIs.
    text = replace(text, origin=Origin.MAPPING, summary=_summary(mapping), links=links)
    return Draft(Kind.MAPPING, mapping.source_api, mapping.source_api, path, mapping.line, text, mapping=mapping)


def _summary(mapping: MappingRecord) -> str:
    target = f"→ {mapping.target_api}: " if mapping.target_api else ""
    alias = f" (alias of {mapping.alias_of})" if mapping.alias_of else ""
    return target + category_line(labels(mapping.category, mapping.label)) + alias


def _paragraphs(mapping: MappingRecord) -> Iterator[str]:
    yield f"{writing.code(mapping.source_api)} {writing.escape(_summary(mapping))}"
    if mapping.remark:
        yield writing.paragraph(writing.escape(mapping.remark))
    # An alias would only repeat the words of what it names, and crowd it out of a search.
    for overload in () if mapping.alias_of else mapping.overloads:
        yield from _overload_paragraphs(overload)


def _overload_paragraphs(overload: Overload) -> Iterator[str]:
    sides = [side for side in (overload.source, overload.target) if side]
    if signatures := [signature.text for side in sides for signature in side.signatures]:
        yield writing.fence("\n".join(signatures), "python")
    if overload.summary:
        yield writing.paragraph(writing.escape(" ".join(overload.summary.split())))
    if overload.rows:
        cells = [[row.source or "-", row.target or "-", row.action, row.note] for row in overload.rows]
        yield writing.table([["Source", "Target", "Action", "Note"], *([*map(writing.escape, row)] for row in cells)])
    for example in overload.examples:
        if about := " ".join(f"{example.title} {example.note}".split()):
            yield writing.paragraph(writing.escape(about))
        yield from (writing.fence(code.text, "python") for code in (example.before, example.after) if code)
