"""A tree as Rich renderables. They are built from Text objects, so no word of a document is read as markup."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from rich import box
from rich.console import Console, ConsoleOptions, Group, RenderableType
from rich.padding import Padding
from rich.segment import Segment
from rich.style import Style
from rich.syntax import Syntax
from rich.table import Table
from rich.text import Text

from kb.model import tree
from kb.render.plain.document import label, marker, script
from kb.render.rich.wrapping import Prose
from kb.render.terminal import printable
from kb.text.language import unwrapped

# The style of a link to an href, or of code that names `py:NAME` or the entry `id:ID`. None where it leads nowhere.
LinkStyle = Callable[[str], Style | None]

_INLINE = {"strong": "bold", "em": "italic", "del": "strike"}
_ALARMS = ("warning", "caution", "danger", "error", "deprecated")


def web_link(href: str) -> Style | None:
    is_safe = href.startswith(("https://", "http://")) and href.isprintable()
    return Style(underline=True, link=href) if is_safe else None


def spaced(parts: Iterable[RenderableType]) -> Group:
    """The parts, with a blank line between each two."""
    return Group(*list(chain.from_iterable((Text(), part) for part in parts))[1:])


def code_view(code: str, language: str = "python", spans: tree.Spans = (), link_style: LinkStyle = web_link) -> Syntax:
    """Code in the terminal's own colours, which suit both a light and a dark one."""
    lexer = "pycon" if code.lstrip("… \n").startswith(">>>") else language or "text"
    view = Syntax(printable(code), lexer, theme="ansi_light", word_wrap=True, background_color="default")
    for start, end, entry_id in spans:
        if style := link_style(f"id:{entry_id}"):
            line, column = code.count("\n", 0, start) + 1, len(code[:start].rpartition("\n")[2].expandtabs(4))
            view.stylize_range(style, (line, column), (line, column + end - start))
    return view


def code_block_view(node: tree.CodeBlock, link_style: LinkStyle) -> Syntax:
    return code_view(node.text, node.language, node.spans if isinstance(node, tree.LinkedCode) else (), link_style)


def heading_style(level: int) -> str:
    return {1: "bold underline", 2: "bold yellow"}.get(level, "bold")


def table_view(header: list[Text], rows: Iterable[list[Text]]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_header=any(header), show_edge=False, pad_edge=False)
    for cell in header:
        table.add_column(Prose(cell), overflow="fold")
    for row in rows:
        table.add_row(*map(Prose, row))
    return table


def blocks(nodes: Iterable[tree.Block], link_style: LinkStyle = web_link) -> Iterator[RenderableType]:
    """One renderable for each block that shows something."""
    for node in nodes:
        match node:
            case tree.Paragraph() if (text := _line(node.children, link_style)).plain.strip():
                yield Prose(text)
            case tree.Heading():
                yield Text(_line(node.children, link_style).plain, heading_style(node.level))
            case tree.CodeBlock():
                yield Beside("  ", "  ", code_block_view(node, link_style))
            case tree.MathBlock():
                yield Padding(Text(printable(node.plain), "magenta"), (0, 0, 0, 4), expand=False)
            case tree.List():
                bullets = (marker(node, index).replace("-", "•") for index in range(len(node.children)))
                yield Group(*(_hanging(next(bullets), item.children, link_style) for item in node.children))
            case tree.FieldList():
                yield from blocks([tree.as_list(node)], link_style)
            case tree.Topic():
                yield Text(_line(node.head, link_style).plain, heading_style(2 if node.kind else 3))
                yield from blocks(node.children, link_style)
            case tree.Definition():
                yield Group(_title(node.head, "bold", link_style), _hanging("  ", node.children, link_style))
            case tree.Admonition():
                style = "bold red" if node.kind in _ALARMS else "bold"
                title = [_title(node.head, style, link_style)] if node.head else []
                yield Beside("▎ ", "▎ ", Group(*title, *blocks(node.children, link_style)))
            case tree.Quote():
                yield Beside("▎ ", "▎ ", Group(*blocks(node.children, link_style)))
            case tree.Table() if node.children:
                yield _table(node, link_style)
            case tree.Footnote():
                yield _hanging(printable(f"[{node.label}] "), node.children, link_style)
            case tree.Rule():
                yield Text("───", "dim")


def _hanging(bullet: str, nodes: tree.Blocks, link_style: LinkStyle) -> RenderableType:
    return Beside(bullet, " " * len(bullet), Group(*blocks(nodes, link_style)))


def _title(nodes: tree.Inlines, style: str, link_style: LinkStyle) -> RenderableType:
    text = _line(nodes, link_style)
    text.stylize(style)
    return Prose(text)


def _table(table: tree.Table, link_style: LinkStyle) -> Table:
    """Rich merges no cells, so the places that one spans stay empty. Several rows of titles become one."""
    rows = [[_line(tree.as_inlines(c.children) if c else (), link_style) for c in row] for row in tree.grid(table)]
    titles = [Text("\n").join(row[column] for row in rows[: table.header_rows]) for column in range(len(rows[0]))]
    return table_view(titles, rows[table.header_rows :])


def _line(nodes: tree.Inlines, link_style: LinkStyle) -> Text:
    text = _inline(nodes, link_style)
    text.rstrip()
    return text


def _inline(nodes: tree.Inlines, link_style: LinkStyle) -> Text:
    text = Text()
    for node in nodes:
        start, style = len(text), None
        match node:
            case str():
                text.append(printable(unwrapped(node)))
            case tree.Code():
                text.append(printable(node.text), "cyan")
                style = link_style(f"py:{node.text.partition('(')[0]}")
            case tree.Styled() if node.style in _INLINE:
                text.append_text(_inline(node.children, link_style)).stylize(_INLINE[node.style], start)
            case tree.Styled():
                text.append(printable(script(node)))
            case tree.Reference():
                text.append_text(_inline(label(node), link_style))
                style = link_style(node.href)
            case tree.Math():
                text.append(printable(node.plain), "magenta")
            case tree.Break() if text.plain[-1:] not in "\n":
                text.append("\n")
            case tree.Image():
                text.append(printable(f"[image: {node.alt}]" if node.alt else "[image]"), "dim")
            case tree.FootnoteReference():
                text.append(printable(f"[{node.label}]"), "dim")
        if style:
            text.stylize(style, start)
    return text


class Beside:
    """A renderable with a margin: a bullet, a quote's bar or an indent. A Table would do, at five times the cost."""

    def __init__(self, first: str, others: str, inner: RenderableType) -> None:
        self._margins, self._inner = (first, others), inner

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        inside = options.update(width=max(options.max_width - len(self._margins[0]), 8), height=None)
        for index, line in enumerate(console.render_lines(self._inner, inside, pad=False)):
            yield Segment(self._margins[bool(index)], Style(dim=True))
            yield from line
            yield Segment.line()
