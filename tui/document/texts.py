"""A text's Markdown as blocks: one for each section, and several for a long one."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise
from urllib.parse import unquote

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, RenderableType
from rich.segment import Segment
from rich.style import Style
from rich.table import Table
from rich.text import Text

from kb.model.results.details import Detail, EntryText
from kb.model.tree import Node
from kb.render import wording
from kb.render.rich.document import LinkStyle, blocks, code_view
from kb.text.markdown import parse
from tui.document.model import Block, Link

_LONG_SECTION = 3000  # Characters. Parsing is cheap beside laying out, so a longer one is parsed at once, and split.
_ROWS, _CODE_LINES = 20, 300
# A section is parsed alone, while its reference links may be defined anywhere in the text.
_DEFINITION = re.compile(r"""^ {0,3}\[[^\]\n^]+\]: *\S+(?: +["'(].*["')])? *$""", re.MULTILINE)


def is_web(href: str) -> bool:
    return href.startswith(("https://", "http://")) and href.isprintable()


def section_sources(text: EntryText) -> list[str]:
    bounds = [*(section.start for section in text.sections), len(text.markdown)]
    return [text.markdown[start:end] for start, end in pairwise(bounds)]


def text_blocks(entry: Detail, text: EntryText) -> Iterator[Block]:
    style = _link_style(entry, text)
    definitions = "".join(f"{line}\n\n" for line in _DEFINITION.findall(text.markdown)) if "]:" in text.markdown else ""
    for position, (section, source) in enumerate(zip(text.sections, section_sources(text), strict=True)):
        is_repeat = not position and wording.repeats_title(entry, section.title)
        nodes = partial(_nodes, definitions + source, is_repeat)
        title = "" if is_repeat else section.title
        first = Block(partial(_view, nodes, style), source.count("\n"), title, section.level, text, section)
        if len(source) < _LONG_SECTION and text.origin != "docstring":
            yield first
            continue
        for node in nodes():
            if text.origin == "docstring" and _is_caption(node):
                node, first = replace(node, tag="heading", number=2), replace(first, title=node.words(), level=2)
            for view, size, joined in _pieces(node, style):
                yield replace(first, view=view, size=size, joined=joined)
                first = replace(first, title="")


def _is_caption(node: Node) -> bool:
    """A docstring is one section, in which Parameters, Returns and Examples are bold lines."""
    return node.tag == "paragraph" and [child.tag for child in node.children] == ["strong"] and len(node.words()) < 40


def _link_style(entry: Detail, text: EntryText) -> LinkStyle:
    known = {link.href: link for link in text.links}

    def style(href: str) -> Style | None:
        if link := known.get(href) or known.get(unquote(href)):
            is_here = link.id == entry.id and not link.anchor
            return None if is_here else Link(link.id, link.anchor).style()
        if href.startswith("#"):
            return Link(entry.id, unquote(href[1:])).style()
        return Link(url=href).style() if is_web(href) else None

    return style


def _nodes(markdown: str, without_title: bool) -> list[Node]:
    nodes = list(_ungrouped(parse(markdown).children))
    title = next((node for node in nodes if node.tag == "heading"), None) if without_title else None
    return [node for node in nodes if node is not title]


def _ungrouped(nodes: list[Node]) -> Iterator[Node]:
    for node in nodes:
        yield from _ungrouped(node.children) if node.tag == "group" else [node]


def _view(nodes: Callable[[], list[Node]], style: LinkStyle, width: int) -> RenderableType:
    parts: list[RenderableType] = []
    for node in nodes():
        is_code = node.tag == "code_block"
        views = [Shaded(code_view(node.text, node.info.partition(" ")[0].strip("{}.")))] if is_code else None
        for view in views or blocks([node], style):
            parts += [view] if node.tag == "heading" else [view, Text()]
    return Group(*parts)


def _pieces(node: Node, style: LinkStyle) -> Iterator[tuple[Callable[[int], RenderableType], int, bool]]:
    """Each view of a part of the node, its size, and whether the next follows closely."""
    if node.tag == "table" and len(node.children) > _ROWS:
        head, *rows = node.children
        sample = [head, *rows[:: len(rows) // _ROWS + 1]]
        columns = zip(*([cell_len(cell.words()) for cell in row.children] for row in sample), strict=False)
        shares = [min(max(column), 50) + 4 for column in columns]
        for start in range(0, len(rows), _ROWS):
            part = replace(node, children=[head, *rows[start : start + _ROWS]])
            yield partial(_table_part, part, style, shares, not start), _ROWS * 2, start + _ROWS < len(rows)
        return
    parts = [node]
    if node.tag == "list":
        parts = [
            replace(
                node, children=node.children[n : n + _ROWS], number=None if node.number is None else node.number + n
            )
            for n in range(0, len(node.children), _ROWS)
        ]
    elif node.tag == "code_block":
        lines = node.text.split("\n")
        parts = [replace(node, text="\n".join(lines[n : n + _CODE_LINES])) for n in range(0, len(lines), _CODE_LINES)]
    for part in parts:
        size = 2 + part.text.count("\n") + len(part.children) * (part.tag in ("list", "table"))
        yield partial(_view, [part].copy, style), size, part is not parts[-1] or node.tag == "heading"


def _table_part(node: Node, style: LinkStyle, shares: list[int], is_first: bool, width: int) -> RenderableType:
    """The columns have fixed shares of the width, so that the parts line up."""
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
