"""A layout's blocks as Rich renderables, for a terminal and for the terminal UI."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.rule import Rule
from rich.style import Style
from rich.table import Table
from rich.text import Text

from kb.render import blocks as b
from kb.render.plain.blocks import folded_hint
from kb.render.rich.document import Beside, blocks, code_view, heading_style, spaced, table_view
from kb.render.rich.wrapping import Prose
from kb.render.signatures import signature_lines
from kb.render.terminal import printable

_SIDE_BY_SIDE = 70  # Columns.
_STYLES = {
    "name": "cyan",
    "strong": "bold",
    "quiet": "dim",
    "match": "bold yellow",
    "deprecated": "bold red",
    "incomplete": "yellow",
    "error": "bold red",
    "warning": "yellow",
    "note": "cyan",
    "unsupported": "bold red",
    "rewrite": "yellow",
    "set-value": "yellow",
    "rename": "cyan",
    "no-equivalent": "red",
    "unknown": "magenta",
    "direct": "green",
}
_PARAGRAPHS = {"byline": "bold", "mapped": "bold", "example": "bold", "address": "dim"}


@dataclass(frozen=True, slots=True)
class Renderer:
    """Draws blocks at one width. `link_style` gives the style of a link, or None for one that cannot be followed."""

    width: int
    link_style: Callable[[b.Link], Style | None] = lambda _: None

    def page(self, layout: Iterable[b.Block]) -> RenderableType:
        parts: list[RenderableType] = []
        for block in layout:
            is_joined = isinstance(block, b.Heading) and block.level > 1
            if not isinstance(block, b.Passage) or block.title or block.plain:
                parts += [self.view(block)] if is_joined else [self.view(block), Text()]
        return Group(*parts[:-1])

    def view(self, block: b.Block) -> RenderableType:
        match block:
            case b.Head():
                title = Text.assemble(self.text(block.title.text, "bold"), "  ", self.text(block.kind, "green"))
                facts = [self.view(b.Facts(block.facts))] if block.facts else []
                return Group(Prose(title), *map(self._prose, block.notices), *facts)
            case b.Heading():
                return self._prose(block.line, heading_style(block.level))
            case b.Paragraph(kind="caption"):
                return Rule(self.text(b.text_of(block.line), "dim"), style="dim", align="left")
            case b.Paragraph():
                return self._prose(block.line, _PARAGRAPHS.get(block.kind, ""))
            case b.Passage():
                return spaced(blocks(block.nodes()))
            case b.Code():
                return Beside("  ", "  ", code_view(block.text, block.language))
            case b.Signatures():
                filled = not block.one_param_a_line
                lines = "\n".join(signature_lines(one, self.width, filled=filled) for one in block.shown)
                code, hint = code_view(lines, block.language), folded_hint(block)
                return Group(code, Text(hint, "dim")) if hint else code
            case b.Pair():
                return self._pair(block)
            case b.Table():
                return table_view([*map(self.text, block.header)], ([*map(self.text, row)] for row in block.rows))
            case b.Facts():
                return _columns([(self.text(fact.title, "dim"), self.text(fact.value, "dim")) for fact in block.facts])
            case b.Entries():
                return self._entries(block)
            case b.Item():
                return Group(*self._item(block))
            case b.Group():
                inner = Group(*map(self.view, block.blocks)) if block.is_tight else self.page(block.blocks)
                return Beside("    ", "    ", inner) if block.kind == "reply" else inner

    def text(self, line: b.Line, style: str = "") -> Text:
        text = Text(style=style, overflow="fold")
        for span in b.spans(line):
            start = len(text)
            text.append(printable(span.text), " ".join(_STYLES[name] for name in span.style.split() if name in _STYLES))
            if span.link and (link_style := self.link_style(span.link)):
                text.stylize(link_style, start)
        return text

    def _prose(self, line: b.Line, style: str = "") -> Prose:
        return Prose(self.text(line, style))

    def _pair(self, pair: b.Pair) -> RenderableType:
        sides = []
        for library, code in pair.sides:
            # Parameters that are lined up under an opening bracket do not fit in half the width.
            view = Padding(code_view(code if pair.is_example else re.sub(r"\n {5,}", "\n    ", code)), (0, 0, 0, 2))
            sides.append(Group(self.text(library, "dim"), view) if library else Group(view))
        if self.width < _SIDE_BY_SIDE or len(sides) < 2:
            return Group(*sides)
        grid = Table.grid(expand=True, padding=(0, 2))
        grid.width = self.width
        for _ in sides:
            grid.add_column(ratio=1, overflow="fold")
        grid.add_row(*sides)
        return grid

    def _entries(self, block: b.Entries) -> RenderableType:
        if block.cut:
            return self.cut_rows(block.rows, max(cell_len(row.title) for row in block.rows))
        more = [(Text(f"… and {block.more:,} more"), Text())] if block.more else []
        return _columns([*map(self._row, block.rows), *more])

    def _row(self, row: b.Row) -> tuple[Text, Text]:
        return self.text(b.Span(row.title, "name", b.Link(row.id))), self.text(
            b.Span(row.handle or row.summary, "quiet")
        )

    def cut_rows(self, rows: Iterable[b.Row], column: int) -> Text:
        """One line for each row. It is built by hand, since a Table of thousands of rows takes seconds."""
        column = min(column, self.width // 2)
        lines = (
            Text.assemble(name, " " * (max(column - name.cell_len, 0) + 2), about)
            for name, about in map(self._row, rows)
        )
        return Text("\n", no_wrap=True, overflow="ellipsis").join(lines)

    def _item(self, item: b.Item) -> Iterator[RenderableType]:
        head, aside = self.text(item.line, "bold"), self.text(item.aside, "dim")
        if not item.aside:
            yield Prose(head)
        elif head.cell_len + aside.cell_len + 2 <= self.width:
            yield Text.assemble(head, "  ", aside)
        else:
            yield from (Prose(head), Beside("  ", "  ", Prose(aside)))
        for note in item.notes:
            for margin, line in (("  ", note.line), *(("    ", place) for place in note.places)):
                if b.text_of(line):
                    yield Beside(margin, margin, self._prose(line))


def _columns(rows: Sequence[tuple[Text, Text]]) -> Table:
    table = Table.grid(padding=(0, 2, 0, 0))
    table.add_column(overflow="fold", max_width=60, no_wrap=all(cell_len(first.plain) <= 40 for first, _ in rows))
    table.add_column(overflow="fold")
    for row in rows:
        table.add_row(*map(Prose, row))
    return table
