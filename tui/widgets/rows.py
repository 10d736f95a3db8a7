"""A list that draws only the rows in view, so that its length costs nothing."""

from typing import ClassVar

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from kb.render.terminal import printable

MOVING = (  # In a list, and in the reader.
    Binding("down,j", "move(1)"),
    Binding("up,k", "move(-1)"),
    Binding("pagedown,ctrl+f", "turn(1)"),
    Binding("pageup,ctrl+b", "turn(-1)"),
    Binding("ctrl+d", "turn(0.5)"),
    Binding("ctrl+u", "turn(-0.5)"),
    Binding("home,g", "end(False)"),
    Binding("end,G", "end(True)"),
)
_ONE_LINE = str.maketrans("\n\t", "  ")


def line_of(words: str, style: str = "") -> Text:
    """Words on one line. Each character stays in its place, so offsets into `words` hold."""
    return Text.assemble((printable(words).translate(_ONE_LINE), style))


def spread(left: Text, right: Text, width: int) -> Text:
    """Two texts, one at each end of a line. The left one is cut where they do not fit."""
    left, end = left.copy(), Text.assemble(" ", right) if right else Text()
    left.truncate(max(width - end.cell_len, 1), overflow="ellipsis", pad=True)
    return Text.assemble(left, end)


class Rows(ScrollView, can_focus=True):
    """A list with a cursor. A subclass gives `draw`, and may act on `moved` and `action_choose`."""

    ALLOW_SELECT = False
    COMPONENT_CLASSES: ClassVar[set[str]] = {"rows--cursor"}
    BINDINGS: ClassVar[list[BindingType]] = [*MOVING, Binding("enter", "choose")]

    row_height = 1
    count = 0
    cursor = 0
    notice = ""  # Shown where there is no row.

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._width, self._style = 0, Style()
        self._drawn: dict[tuple[int, int], list[list[Segment]]] = {}

    def draw(self, index: int, width: int) -> list[Text]:
        raise NotImplementedError

    def moved(self) -> None:
        """The user moved the cursor."""

    def action_choose(self) -> None:
        """The user pressed Enter."""

    def clicked(self, index: int, x: int) -> None:
        if index == self.cursor:
            self.action_choose()
        else:
            self.move_to(index)

    def reset(self, count: int, cursor: int) -> None:
        self.count = count
        self.virtual_size = Size(0, count * self.row_height)
        self.redraw()
        self.point_at(cursor)

    def redraw(self) -> None:
        self._drawn.clear()
        self.refresh()

    def point_at(self, index: int) -> None:
        before, self.cursor = self.cursor, max(min(index, self.count - 1), 0)
        if height := self.scrollable_content_region.height:
            top = self.cursor * self.row_height
            lowest = top + self.row_height - height
            lowest += -lowest % self.row_height  # So that the first row in view is whole.
            self.scroll_target_y = self.scroll_y = min(max(self.scroll_y, lowest), top)
        for row in (before, self.cursor):
            self.refresh_lines(row * self.row_height, self.row_height)

    def move_to(self, index: int) -> None:
        before = self.cursor
        self.point_at(index)
        if self.cursor != before:
            self.moved()

    def action_move(self, rows: int) -> None:
        self.move_to(self.cursor + rows)

    def action_turn(self, pages: float) -> None:
        self.action_move(round(pages * max(self.size.height // self.row_height, 2)))

    def action_end(self, last: bool) -> None:
        self.move_to(self.count - 1 if last else 0)

    def on_resize(self) -> None:
        self.point_at(self.cursor)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        # Not on the click: in a small terminal the panes move as the focus does, before the button is let go.
        x, y = event.x - self.gutter.left, event.y - self.gutter.top
        index = (y + self.scroll_offset.y) // self.row_height
        if event.button == 1 and self.scrollable_content_region.reset_offset.contains(x, y) and index < self.count:
            self.clicked(index, x - 1)

    def render_lines(self, crop: Region) -> list[Strip]:
        self._width, self._style = self.scrollable_content_region.width, self.rich_style  # Too slow for each line.
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        width, style = self._width, self._style
        index, line = divmod(y + self.scroll_offset.y, self.row_height)
        if not self.count:
            console = self.app.console
            options = console.options.update(width=max(width - 2, 1), height=None)
            lines = console.render_lines(Text(printable(f"\n{self.notice}"), "dim"), options)
            segments = [Segment(" "), *lines[y]] if y < len(lines) else []
        elif index < self.count:
            if (index, width) not in self._drawn:
                self._drawn[index, width] = [self._fitted(text) for text in self.draw(index, width - 1)]
            drawn = self._drawn[index, width][line : line + 1]
            bar = Segment("▎", Style(color="blue")) if index == self.cursor else Segment(" ")
            segments = [bar, *(drawn[0] if drawn else ())]
            if index == self.cursor:
                style += self.get_component_rich_style("rows--cursor").background_style
        else:
            segments = []
        return Strip(Segment.apply_style(Segment.adjust_line_length(segments, width), style), width)

    def _fitted(self, text: Text) -> list[Segment]:
        text = Text.assemble(text)
        text.truncate(max(self._width - 1, 1), overflow="ellipsis")
        return list(text.render(self.app.console))
