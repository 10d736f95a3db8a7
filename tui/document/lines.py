"""Blocks as lines, at one width. Only those that come into view are laid out; the others have a guessed height."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from rich.color import Color
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from kb.tui.document.model import Block, link_in

_BLANK = Strip([], 0)


class Lines:
    """The lines of a document's blocks, at one width and with one shade for code."""

    def __init__(self, blocks: Sequence[Block], console: Console, width: int, shade: Color | None) -> None:
        self.blocks, self.width, self.shade = blocks, width, shade
        self._console = console
        self._lines: dict[int, list[Strip]] = {}
        self._heights = [block.size for block in blocks]
        self._offsets: list[int] = []

    @property
    def offsets(self) -> list[int]:
        """The first line of each block, and last the height of all."""
        self._offsets = self._offsets or list(accumulate(self._heights, initial=0))
        return self._offsets

    def locate(self, y: int) -> tuple[int, int]:
        """The block that a line is in, and which of its lines it is."""
        block = max(min(bisect_right(self.offsets, y), len(self.blocks)) - 1, 0)
        return block, y - self.offsets[block]

    def line(self, y: int) -> Strip:
        block, line = self.locate(y)
        lines = self._lines.get(block, [])
        return lines[line] if 0 <= line < len(lines) else _BLANK

    def settle(self, block: int, line: int, height: int) -> int:
        """Lay out a screenful that starts `line` lines below a block's start, or above it, and return its top."""
        if not self.blocks:
            return 0
        block = min(block, len(self.blocks) - 1)
        filled, following = -line, block
        while filled < height and following < len(self.blocks):
            filled += len(self.lines_of(following))
            following += 1
        line -= max(height - filled, 0)
        while line < 0 and block:
            block -= 1
            line += len(self.lines_of(block))
        if line < 0:  # It ran into the top, so more shows at the bottom.
            return self.settle(0, 0, height) if following < len(self.blocks) else 0
        return self.offsets[block] + line

    def lines_of(self, index: int) -> list[Strip]:
        if index not in self._lines:
            block = self.blocks[index]
            options = self._console.options.update(width=self.width, height=None, highlight=False, markup=False)
            rendered = self._console.render_lines(block.view(self.width), options, pad=False)
            lines = [Strip([Segment(text, _themed(style, self.shade)) for text, style, _ in line]) for line in rendered]
            while lines and not lines[-1].cell_length:
                lines.pop()
            self._lines[index] = [*lines, _BLANK] if lines and not block.joined else lines
            self._heights[index], self._offsets = len(self._lines[index]), []
        return self._lines[index]


def _themed(style: Style | None, shade: Color | None) -> Style | None:
    if style and style.bgcolor and link_in(style):
        return style + Style(bgcolor=shade)
    return _on(style, shade) if style and style.bgcolor else style


@lru_cache(maxsize=512)
def _on(style: Style, shade: Color | None) -> Style:
    """A style of code, on the theme's shade or else on the widget's own background, and not underlined."""
    is_shaded = style.bgcolor is not None and not style.bgcolor.is_default
    return style.without_color + Style(color=style.color, bgcolor=shade if is_shaded else None, underline=False)
