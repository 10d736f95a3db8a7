"""Markdown as Rich renderables. They are built from Text objects, so no word of a document is read as markup."""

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

from kb.model.tree import Node
from kb.render.formulas import readable
from kb.render.plain.document import marker
from kb.render.rich.wrapping import Prose
from kb.render.terminal import harmless
from kb.text.markdown import parse

# The style of a link to an href, or of code that names `py:NAME`. None where it leads nowhere.
LinkStyle = Callable[[str], Style | None]

_INLINE = {"strong": "bold", "emphasis": "italic", "strike": "strike", "code": "cyan", "math": "magenta"}


def web_link(href: str) -> Style | None:
    is_safe = href.startswith(("https://", "http://")) and href.isprintable()
    return Style(underline=True, link=href) if is_safe else None


def markdown_view(markdown: str, link_style: LinkStyle = web_link) -> RenderableType:
    return spaced(blocks(parse(markdown).children, link_style))


def spaced(parts: Iterable[RenderableType]) -> Group:
    """With a blank line between each two."""
    return Group(*list(chain.from_iterable((Text(), part) for part in parts))[1:])


def code_view(code: str, language: str = "python") -> Syntax:
    """In the terminal's own colours, which suit both a light and a dark one."""
    lexer = "pycon" if code.lstrip().startswith(">>>") else language or "text"
    return Syntax(harmless(code), lexer, theme="ansi_light", word_wrap=True, background_color="default")


def heading_view(title: str, level: int = 2) -> Text:
    return Text(harmless(title), "bold underline" if level == 1 else "bold yellow" if level == 2 else "bold")


def table_view(header: list[Text], rows: Iterable[list[Text]]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_header=any(header), show_edge=False, pad_edge=False)
    for cell in header:
        table.add_column(Prose(cell), overflow="fold")
    for row in rows:
        table.add_row(*map(Prose, row))
    return table


def blocks(nodes: Iterable[Node], link_style: LinkStyle = web_link) -> Iterator[RenderableType]:
    """One renderable for each block that shows something."""
    for node in nodes:
        match node.tag:
            case "group":
                yield from blocks(node.children, link_style)
            case "heading":
                yield heading_view(_inline(node, link_style).plain, node.number or 2)
            case "code_block":
                yield Beside("  ", "  ", code_view(node.text, node.info.partition(" ")[0].strip("{}.")))
            case "math_block":
                yield Padding(Text(harmless(readable(node.text)), _INLINE["math"]), (0, 0, 0, 4), expand=False)
            case "list":
                yield Group(*(_item(item, marker(node, n), link_style) for n, item in enumerate(node.children)))
            case "quote":
                title = [Text(node.info, "bold")] if node.info else []
                yield Beside("▎ ", "▎ ", Group(*title, *blocks(node.children, link_style)))
            case "table" if node.children:
                head, *rows = ([_inline(cell, link_style) for cell in row.children] for row in node.children)
                yield table_view(head, rows)
            case "rule":
                yield Text("───", "dim")
            case _ if (text := _inline(node, link_style)).plain.strip():
                yield Prose(text)


def _item(item: Node, bullet: str, link_style: LinkStyle) -> RenderableType:
    return Beside(bullet.replace("-", "•"), " " * len(bullet), Group(*blocks(item.children, link_style)))


def _inline(node: Node, link_style: LinkStyle) -> Text:
    text = Text()
    for child in node.children:
        if child.tag in ("math", "math_block"):
            part = Text(harmless(readable(child.text).replace("\n", "; ")))
        elif child.tag == "break":
            part = Text("" if text.plain[-1:] in "\n" else "\n")
        elif child.tag == "image":
            part = Text(harmless(f"[image: {child.words()}]" if child.words() else "[image]"), "dim")
        else:
            part = _inline(child, link_style) if child.children else Text(harmless(child.text))
        part.stylize(_INLINE.get(child.tag, ""))
        if child.tag in ("link", "code"):
            part.stylize(link_style(child.info or f"py:{child.text.partition('(')[0]}") or "")
        text.append_text(part)
    text.rstrip()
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
