"""A layout's blocks as Markdown, for a language model, an issue or release notes."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from kb.config.model import is_url
from kb.model import tree
from kb.model.records import LinkKind
from kb.render import blocks as b
from kb.render.markdown import code, escape, fence, link, paragraph, table
from kb.render.markdown_document import markdown
from kb.render.plain.blocks import stacked
from kb.render.plain.document import label

_PLAIN_ADDRESS = re.compile(r"https?://[^\s<>]+")


@dataclass(frozen=True, slots=True)
class Renderer:
    """Writes blocks. `address` gives, for an entry's id, where a link to that entry leads, if anywhere."""

    address: Callable[[str], str | None] = lambda _: None
    relative_urls: bool = False  # Whether an address that is not on the web means something to the reader.

    def page(self, layout: Iterable[b.Block]) -> str:
        parts: list[str] = []
        was_item = False
        for block in layout:
            if text := self.block(block):
                parts += ("\n" if was_item and isinstance(block, b.Item) else "\n\n", text)
                was_item = isinstance(block, b.Item)
        return "".join(parts[1:])

    def block(self, block: b.Block) -> str:
        match block:
            case b.Head():
                facts = [escape(block.kind), *(f"{fact.title}: {self.line(fact.value)}" for fact in block.facts)]
                notices = (f"**{escape(notice.text)}**" for notice in block.notices)
                return "\n\n".join([f"# {self.line(block.title)}", *notices, " · ".join(facts)])
            case b.Heading():
                return f"{'#' * block.level} {self.line(block.line)}"
            case b.Paragraph(kind="mapped"):
                return f"## {code(b.text_of(block.line))}"
            case b.Paragraph():
                return "" if block.kind == "address" else paragraph(self.line(block.line))
            case b.Passage():
                return self.nodes(block, block.nodes())
            case b.Code():
                return fence(block.text, block.language)
            case b.Signatures():
                return fence("\n".join(signature.text for signature in block.shown), block.language)
            case b.Pair():
                return fence(stacked(block), "python")
            case b.Table():
                return table([[*map(self.line, row)] for row in (block.header, *block.rows)])
            case b.Facts():
                return self.page(b.Item(fact.title, [b.Note(fact.value)]) for fact in block.facts)
            case b.Entries():
                return "\n".join(map(self.row, block.rows))
            case b.Item():
                said = " ".join(word for note in block.notes for word in self.line(note.line).split())
                aside = f" ({escape(block.aside)})" if block.aside else ""
                places = dict.fromkeys(f"  - {self.line(place)}" for note in block.notes for place in note.places)
                return "\n".join([f"- {self.line(block.line)}{aside}: {said}".removesuffix(": "), *places])
            case b.Group():
                return self.page(block.blocks)

    def row(self, row: b.Row) -> str:
        """A list item that starts with what to give `kb show`."""
        name = b.Span(row.handle or row.title, "name", b.Link(row.id))
        return self.block(b.Item(name, [b.Note(row.title if row.handle else row.summary)]))

    def line(self, line: b.Line) -> str:
        return "".join(map(self._span, b.spans(line)))

    def _span(self, span: b.Span) -> str:
        styles = span.style.split()
        text = code(span.text) if "name" in styles else escape(span.text)
        text = f"**{text}**" if "strong" in styles and text else text
        if not span.link:
            return text
        url = span.link.url or ""
        if url == span.text and _PLAIN_ADDRESS.fullmatch(url):
            return f"<{url}>"
        address = self.address(span.link.entry) if span.link.entry else None
        target = address or (url if self.relative_urls or is_url(url) else None)
        return link(text, target) if target else text

    def nodes(self, passage: b.Passage, nodes: tree.Blocks) -> str:
        """Some of a passage's nodes. A link that leads nowhere is only its words, and such an image its description."""
        ids = {found.href: found.id for found in passage.text.links} if passage.text else {}

        def changed(node: tree.Node) -> Sequence[tree.Node] | None:
            match node:
                case tree.Reference():
                    address = self.address(ids[node.href]) if node.href in ids else None
                    target = node.href if is_url(node.href) else address
                    children = tree.transformed(label(node), changed)
                    return [tree.Reference(LinkKind.URL, target, children)] if target else children
                case tree.Image() if not is_url(node.target):
                    return [node.alt]
                case tree.Heading(level=1):  # The one at that level is the entry's name.
                    return [tree.Heading(2, tree.transformed(node.children, changed))]
                case tree.Anchor():
                    return ()
            return None

        return markdown(tree.transformed(nodes, changed))
