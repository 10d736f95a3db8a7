"""What can be picked out of a whole document: its examples and its links."""

from collections.abc import Iterator
from dataclasses import dataclass

from kb.model import tree
from kb.render import blocks as layout
from kb.render.blocks import Link
from kb.render.plain.document import words
from kb.render.terminal import printable
from kb.tui.document.model import Document, followed, is_web


@dataclass(frozen=True, slots=True)
class Example:
    block: int
    title: str
    code: str


def examples(document: Document) -> list[Example]:
    entry = document.entry
    found = [
        Example(0, example.title or "Example", printable(example.after))
        for mapping in entry.mappings
        if mapping.id == entry.id
        for example in mapping.examples
        if example.after
    ]
    starts = {id(block.section): index for index, block in reversed(list(enumerate(document.blocks)))}
    for passage, node in _nodes(document):
        if isinstance(node, tree.LinkedCode) and node.text.strip():
            title = (passage.section and passage.section.title) or "Example"
            found.append(Example(starts.get(id(passage.section), 0), title, printable(node.whole or node.text)))
    leads = (block.linked.whole for block in document.layout if isinstance(block, layout.Code) and block.linked)
    codes = {example.code for example in found}  # An entry's only example may stand above its text instead.
    return [*(Example(0, "Example", code) for code in map(printable, leads) if code not in codes), *found]


def _nodes(document: Document) -> Iterator[tuple[layout.Passage, tree.Node]]:
    for block in document.layout:
        if isinstance(block, layout.Passage):
            yield from ((block, node) for node in tree.walk(block.nodes()))


def links(document: Document) -> list[tuple[str, str, Link]]:
    """Each link's words, what kind it is, and where it leads."""
    distinct: dict[Link, tuple[str, str, Link]] = {}
    for row in [*_written(document), *_in_code(document), *_joined(document)]:
        distinct.setdefault(row[2], row)
    return list(distinct.values())


def _in_code(document: Document) -> Iterator[tuple[str, str, Link]]:
    types = (other for other in document.entry.related if other.relation == "type")
    yield from ((other.name or "", "Type", Link(other.id)) for other in types)
    leads = [block.linked for block in document.layout if isinstance(block, layout.Code)]
    for node in [*leads, *(node for _, node in _nodes(document))]:
        if isinstance(node, tree.LinkedCode):
            yield from ((node.text[start:end], "In an example", Link(key)) for start, end, key in node.spans)


def _joined(document: Document) -> Iterator[tuple[str, str, Link]]:
    """The links that the layout adds to the texts, each with the title that it stands under."""
    title = "Reference"
    for block in layout.walk(document.layout):
        lines: list[tuple[str, layout.Line]] = []
        match block:
            case layout.Heading(line, level=2):
                title = layout.text_of(line)
            case layout.Heading(line) | layout.Paragraph(line):
                lines = [(title, line)]
            case layout.Facts(facts):
                lines = [(fact.title, fact.value) for fact in facts]
            case layout.Entries(rows):
                yield from ((row.title, title, Link(row.id)) for row in rows)
        for kind, line in lines:
            yield from ((span.text, kind, link) for span in layout.spans(line) if (link := followed(span.link)))


def _written(document: Document) -> Iterator[tuple[str, str, Link]]:
    for text in document.texts:
        known = {link.href: link for link in text.links}
        for node in tree.walk(tree.unpack(*text.sections)):
            if isinstance(node, tree.Reference | tree.Code):
                href = node.href if isinstance(node, tree.Reference) else f"py:{node.text.partition('(')[0]}"
                if (link := known.get(href)) and (link.anchor or link.id != document.entry.id):
                    yield words((node,)) or href, "In the text", Link(link.id, link.anchor)
                elif is_web(href):
                    yield words((node,)) or href, href, Link(url=href)
