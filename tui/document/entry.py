"""An entry's layout as the reader's blocks, with every name a link."""

from collections.abc import Iterator
from functools import partial

from rich.console import RenderableType

from kb.model import tree
from kb.model.results.details import Detail
from kb.render import blocks as layout
from kb.render.layout.entry import TUI, entry_blocks
from kb.render.layout.links import linked_spans
from kb.render.rich.blocks import Renderer
from kb.render.rich.document import code_block_view, code_view
from kb.render.signatures import signature_lines
from kb.tui.document.model import Block, Document, link_style
from kb.tui.document.texts import ROWS, Shaded, href_style, passage_blocks


def document_of(entry: Detail) -> Document:
    laid_out = list(entry_blocks(entry, TUI))
    return Document(entry, laid_out, [piece for block in _reordered(laid_out) for piece in _blocks(entry, block)])


def _reordered(blocks: list[layout.Block]) -> Iterator[layout.Block]:
    """The signatures that the top leaves out come before the lists of entries, and the facts get a heading."""
    folded = [block for block in blocks if isinstance(block, layout.Signatures) and block.shown != block.whole]
    for block in blocks:
        while folded and isinstance(block, layout.Heading | layout.Facts):
            yield layout.Heading("Signatures")
            signatures = folded.pop()
            yield from (signatures.replace(shown=[one]) for one in signatures.whole)
        if isinstance(block, layout.Facts):
            yield layout.Heading("About")
        yield block


def _blocks(entry: Detail, block: layout.Block) -> Iterator[Block]:
    match block:
        case layout.Head():
            if entry.kind != "mapping" or not entry.mappings:  # A mapping opens with its own name.
                trail = " › ".join(entry.categories[0]) if entry.categories else f"{entry.source}:{entry.path}"
                place = layout.Paragraph(layout.Span(" · ".join([trail, *entry.tags]), "quiet"))
                yield Block(partial(_view, layout.Group([block, place])), 2, block.title.text, 1)
        case layout.Group(kind="mapping"):
            yield Block(partial(_view, block), 30, entry.title, 1)
        case layout.Heading():
            yield Block(partial(_view, block), 1, layout.text_of(block.line), joined=True)
        case layout.Passage():
            yield from passage_blocks(entry, block)
        case layout.Code():
            node = block.linked or tree.CodeBlock(block.text, block.language)
            yield Block(lambda _: Shaded(code_block_view(node, href_style(entry))), block.text.count("\n") + 2)
        case layout.Signatures():
            yield Block(partial(_signatures, entry, block))
        case layout.Entries(rows):
            column = sorted(len(row.title) for row in rows)[len(rows) * 9 // 10]  # A few long names may stick out.
            for start in range(0, len(rows), ROWS):
                some = block.replace(rows=rows[start : start + ROWS])
                yield Block(partial(_rows, some, column), len(some.rows), joined=start + ROWS < len(rows))
        case _:
            yield Block(partial(_view, block))


def _view(block: layout.Block, width: int) -> RenderableType:
    return Renderer(width, link_style).view(block)


def _rows(entries: layout.Entries, column: int, width: int) -> RenderableType:
    """A row is a link, so a page has its summary beside it, and not its path."""
    return Renderer(width, link_style).cut_rows([row.replace(handle=None) for row in entries.rows], column)


def _signatures(entry: Detail, block: layout.Signatures, width: int) -> RenderableType:
    """Several parameters share a line, or a long signature would push the description off the screen."""
    lines = "\n".join(signature_lines(signature, width - 2, filled=True) for signature in block.shown)
    return Shaded(code_view(lines, block.language, linked_spans(lines, block.types), href_style(entry)))
