"""A section of a text as one of the reader's blocks, or as several if it is long."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from urllib.parse import unquote

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, RenderableType
from rich.segment import Segment
from rich.style import Style
from rich.table import Table
from rich.text import Text

from kb.model import tree
from kb.model.results.details import Detail, TextLink
from kb.render.blocks import Link, Passage
from kb.render.plain.document import words
from kb.render.rich.document import LinkStyle, blocks, code_block_view
from kb.tui.document.model import Block, link_style

_LONG_SECTION = 3000  # Characters. Laying out is slow, so a longer one is split, and laid out as it comes into view.
ROWS, _CODE_LINES = 20, 300


def passage_blocks(entry: Detail, passage: Passage) -> Iterator[Block]:
    """A docstring is one section, whose Parameters, Returns and Examples serve as headings."""
    text, section = passage.text, passage.section
    style, nodes = href_style(entry, text.links if text else ()), partial(_without_topics, passage)
    size, level = passage.plain.count("\n") + 3, section.level if section else 2
    first = Block(partial(_view, nodes, style), size, passage.title, level, text, section)
    is_docstring = text and text.origin == "docstring"
    if len(passage.plain) < _LONG_SECTION and not is_docstring:
        yield first
        return
    for node in nodes():
        if is_docstring and isinstance(node, tree.Heading):
            first = replace(first, title=words(node.children), level=2)
        for view, size, joined in _pieces(node, style):
            yield replace(first, view=view, size=size, joined=joined)
            first = replace(first, title="")


def href_style(entry: Detail, links: Iterable[TextLink] = ()) -> LinkStyle:
    known = {link.href: link for link in links}

    def style(href: str) -> Style | None:
        if href.startswith("id:"):
            return link_style(Link(href.removeprefix("id:")))
        if link := known.get(href) or known.get(unquote(href)):
            is_here = link.id == entry.id and not link.anchor
            return None if is_here else link_style(Link(link.id, link.anchor))
        return link_style(Link(entry.id, unquote(href[1:])) if href.startswith("#") else Link(url=href))

    return style


def _without_topics(passage: Passage) -> Iterator[tree.Block]:
    for node in passage.nodes():
        if isinstance(node, tree.Topic):
            yield tree.Heading(2 if node.kind else 3, node.head)
            yield from node.children
        else:
            yield node


def _view(nodes: Callable[[], Iterable[tree.Block]], style: LinkStyle, width: int) -> RenderableType:
    parts: list[RenderableType] = []
    for node in nodes():
        views = [Shaded(code_block_view(node, style))] if isinstance(node, tree.CodeBlock) else None
        for view in views or blocks([node], style):
            parts += [view] if isinstance(node, tree.Heading) else [view, Text()]
    return Group(*parts)


def _pieces(node: tree.Block, style: LinkStyle) -> Iterator[tuple[Callable[[int], RenderableType], int, bool]]:
    """Each view of a part of the node, its size, and whether the next follows closely."""
    node = tree.as_list(node) if isinstance(node, tree.FieldList) else node
    if isinstance(node, tree.Table) and len(node.children) > ROWS:
        yield from _table_pieces(node, style)
        return
    parts: list[tuple[tree.Block, int]] = [(node, node.text.count("\n") if isinstance(node, tree.CodeBlock) else 0)]
    if isinstance(node, tree.List):
        starts = range(0, len(node.children), ROWS)
        lists = (tree.List(node.children[n : n + ROWS], None if node.start is None else node.start + n) for n in starts)
        parts = [(part, len(part.children)) for part in lists]
    elif isinstance(node, tree.CodeBlock) and node.text.count("\n") >= _CODE_LINES:
        lines = node.text.split("\n")
        runs = (lines[n : n + _CODE_LINES] for n in range(0, len(lines), _CODE_LINES))
        parts = [(tree.CodeBlock("\n".join(run), node.language), len(run) - 1) for run in runs]
    for part, size in parts:
        yield partial(_view, [part].copy, style), 2 + size, part is not parts[-1][0] or type(node) is tree.Heading


def _table_pieces(table: tree.Table, style: LinkStyle) -> Iterator[tuple[Callable[[int], RenderableType], int, bool]]:
    grid = [tree.Row(tuple(tree.Cell(cell.children if cell else ()) for cell in row)) for row in tree.grid(table)]
    head, rows = grid[: table.header_rows], grid[table.header_rows :]
    sample = [*head, *rows[:: len(rows) // ROWS + 1]]
    sizes = ([cell_len(words(tree.as_inlines(cell.children))) for cell in row.children] for row in sample)
    shares = [min(max(column), 50) + 4 for column in zip(*sizes, strict=True)]
    for start in range(0, len(rows) or 1, ROWS):
        part = tree.Table((*head, *rows[start : start + ROWS]), len(head))
        yield partial(_table_part, part, style, shares, not start), ROWS * 2, start + ROWS < len(rows)


def _table_part(node: tree.Table, style: LinkStyle, shares: list[int], is_first: bool, width: int) -> RenderableType:
    """Some rows of a table. Its columns have fixed shares of the width, so that the parts line up."""
    (table,) = blocks([node], style)
    if isinstance(table, Table):
        table.show_header, table.width = table.show_header and is_first, min(width, sum(shares))
        for column, share in zip(table.columns, shares, strict=False):
            column.ratio = share
    return table


class Shaded:
    """Code on a panel. The layout gives the colour named black the theme's shade."""

    def __init__(self, inner: RenderableType) -> None:
        self._inner = inner

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        shade = Style(bgcolor="black")
        for line in console.render_lines(self._inner, options.update(width=max(options.max_width - 2, 1), height=None)):
            yield from Segment.apply_style([Segment(" "), *line, Segment(" ")], post_style=shade)
            yield Segment.line()
