"""A mapping as an entry's draft, with a text to search."""

from collections.abc import Iterator

from kb.ingest.markup.text import text_of
from kb.model import tree
from kb.model.mapping_categories import category_line, labels
from kb.model.mappings import MappingRecord, Overload
from kb.model.record import replace
from kb.model.records import Draft, Kind, LinkKind, Origin, Text


def mapping_draft(mapping: MappingRecord, path: str, text: Text | None = None) -> Draft:
    """A mapping that has no document of its own gets a text written from its fields."""
    text = text or text_of(list(_blocks(mapping)), Origin.MAPPING, path, mapping.line)
    # Its record names its APIs.
    links = tuple(link for link in text.links if link.kind not in (LinkKind.MENTION, LinkKind.USE))
    text = replace(text, origin=Origin.MAPPING, summary=_summary(mapping), links=links)
    return Draft(Kind.MAPPING, mapping.source_api, mapping.source_api, path, mapping.line, text, mapping=mapping)


def _summary(mapping: MappingRecord) -> str:
    target = f"→ {mapping.target_api}: " if mapping.target_api else ""
    alias = f" (alias of {mapping.alias_of})" if mapping.alias_of else ""
    return target + category_line(labels(mapping.category, mapping.label)) + alias


def _blocks(mapping: MappingRecord) -> Iterator[tree.Block]:
    yield from tree.paragraph(tree.Code(mapping.source_api), " ", _summary(mapping))
    yield from _prose(mapping.remark)
    # An alias would only repeat the words of what it names, and crowd it out of a search.
    for overload in () if mapping.alias_of else mapping.overloads:
        yield from _overload_blocks(overload)


def _overload_blocks(overload: Overload) -> Iterator[tree.Block]:
    sides = [side for side in (overload.source, overload.target) if side]
    if signatures := [signature.text for side in sides for signature in side.signatures]:
        yield tree.CodeBlock("\n".join(signatures), "python")
    yield from _prose(overload.summary)
    if overload.rows:
        cells = ([row.source or "-", row.target or "-", row.action.value, row.note] for row in overload.rows)
        yield tree.table([["Source", "Target", "Action", "Note"], *cells])
    for example in overload.examples:
        yield from _prose(f"{example.title} {example.note}")
        yield from (tree.CodeBlock(code.text.strip("\n"), "python") for code in (example.before, example.after) if code)


def _prose(text: str) -> tree.Blocks:
    return tree.paragraph(" ".join(text.split()))
