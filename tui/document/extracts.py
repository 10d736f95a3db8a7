"""What can be picked out of a whole document: its examples and its links."""

from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import dedent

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
    for text in document.texts:
        for section in text.sections:
            for node in tree.walk(tree.unpack(section)):
                if isinstance(node, tree.CodeBlock) and node.text.strip():
                    found.append(Example(starts.get(id(section), 0), section.title or "Example", runnable(node.text)))
    return found


def runnable(code: str) -> str:
    """Code that can be pasted: a session at Python's prompt loses its prompts and its output."""
    lines = dedent(printable(code)).split("\n")
    if not any(line.startswith(">>>") for line in lines):
        return "\n".join(lines)
    kept, is_input = [], False
    for line in lines:
        is_input = line.startswith(">>>") or (is_input and line[:4].rstrip() == "...")
        if is_input or not line.strip():
            kept.append(line[3:].removeprefix(" "))
    return "\n".join(kept).strip("\n")


def links(document: Document) -> list[tuple[str, str, Link]]:
    """Each link's words, what kind it is, and where it leads."""
    distinct: dict[Link, tuple[str, str, Link]] = {}
    for row in [*_written(document), *_joined(document)]:
        distinct.setdefault(row[2], row)
    return list(distinct.values())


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
