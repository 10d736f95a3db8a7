"""A document that scrolls, with links that the keyboard and the mouse can follow."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.selection import Selection
from textual.strip import Strip

from kb.render.blocks import Link
from kb.tui.document.lines import Lines
from kb.tui.document.model import Block, link_in
from kb.tui.widgets.rows import MOVING

_WIDEST = 130  # Longer lines of prose are hard to read.
_FAR = 10**9


class Page(ScrollView, can_focus=True):
    """The text of the reader. It draws only the blocks that come into view."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {"page--code", "page--mark"}
    BINDINGS: ClassVar[list[BindingType]] = [
        *MOVING,
        Binding("space", "turn(1)"),
        Binding("n", "link(1)"),
        Binding("N", "link(-1)"),
        Binding("enter", "follow"),
    ]

    @dataclass
    class Followed(Message):
        link: Link

    class Scrolled(Message):
        pass

    def __init__(self) -> None:
        super().__init__(id="page")
        self.position = (0, 0)  # The block that is being read, and a line of it. At the end it is below the top.
        self._blocks: Sequence[Block] = ()
        self._laid: Lines | None = None
        self._marks: re.Pattern[str] | None = None
        self._chosen: int | None = None
        self._settled_for = Size()
        self._pressed: tuple[int, Link] | None = None
        self._is_settling = False
        self._width, self._style = 0, Style()

    def show(self, blocks: Sequence[Block], position: tuple[int, int] = (0, 0), marks: Sequence[str] = ()) -> None:
        self._blocks, self._laid, self._chosen = blocks, None, None
        self._marks = re.compile("|".join(map(_whole, marks)), re.IGNORECASE) if marks else None
        if self.text_selection:
            self.screen.clear_selection()
        self.go_to(*position)

    def go_to(self, block: int, line: int = 0) -> None:
        self.position = (block, line)
        width, height = self._settled_for = self.scrollable_content_region.size
        if width > 0 and height > 0:  # A pane that has given way is laid out when it comes back.
            width, shade = min(max(width - 1, 1), _WIDEST), self.get_component_rich_style("page--code").bgcolor
            if not self._laid or (self._laid.width, self._laid.shade) != (width, shade):
                self._laid = Lines(self._blocks, self.app.console, width, shade)
                if line and block < len(self._blocks):
                    line = max(min(line, len(self._laid.lines_of(block)) - 1), 0)
            top = self._laid.settle(block, line, height)
            self._is_settling = True
            self.virtual_size = Size(0, self._laid.offsets[-1])
            self.scroll_target_y = self.scroll_y = top
            self._is_settling = False
            self.position = self._laid.locate(top) if line else (block, 0)
        self.refresh()
        self.post_message(self.Scrolled())

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        old, new = round(old_value), round(new_value)
        if self._is_settling or not self._laid or old == new:
            return
        if abs(new - old) <= 2 * self.size.height:  # Count from what was in view, since heights above it are guesses.
            block, line = self._laid.locate(old)
            self.go_to(block, line + new - old)
        elif new >= self.max_scroll_y:
            self.action_end(True)
        else:
            self.go_to(*self._laid.locate(new))

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self.call_after_refresh(self._recolour))

    def _recolour(self) -> None:
        if self._laid and self._laid.shade != self.get_component_rich_style("page--code").bgcolor:
            self.go_to(*self.position)

    def action_move(self, lines: int) -> None:
        if self._laid:
            block, line = self._laid.locate(self.scroll_offset.y)
            self.go_to(block, line + lines)

    def action_turn(self, pages: float) -> None:
        self.action_move(round(pages * max(self.size.height - 2, 2)))

    def action_end(self, last: bool) -> None:
        if last:
            self.go_to(max(len(self._blocks) - 1, 0), _FAR)
        else:
            self.go_to(0)

    def _links_in_view(self) -> dict[int, Link]:
        lines = (self._line(self.scroll_offset.y + y) for y in range(self.size.height))
        return dict(filter(None, (link_in(segment.style) for line in lines for segment in line)))

    def action_link(self, step: int) -> None:
        """Choose the next link in view, or else turn the page to look for one."""
        serials = list(self._links_in_view())[::step]
        later = serials[serials.index(self._chosen) + 1 :] if self._chosen in serials else serials
        if not later:
            self.action_turn(step)
            later = [serial for serial in list(self._links_in_view())[::step] if serial not in serials]
        self._chosen = later[0] if later else self._chosen
        self.refresh()

    def action_follow(self) -> None:
        if self._chosen is not None and (link := self._links_in_view().get(self._chosen)):
            self.post_message(self.Followed(link))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self.styles.pointer = "pointer" if link_in(event.style) else "default"

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed = link_in(event.style)  # In a small terminal the text moves as the page takes the focus.

    def on_click(self) -> None:
        if self._pressed:
            self.post_message(self.Followed(self._pressed[1]))

    def get_selection(self, selection: Selection) -> tuple[str, str] | None:
        lines = (self._line(y).text.rstrip() for y in range(self.virtual_size.height))
        return selection.extract("\n".join(lines)), "\n"

    def selection_updated(self, selection: Selection | None) -> None:
        self.refresh()

    def _line(self, y: int) -> Strip:
        return self._laid.line(y) if self._laid else Strip([])

    def render_lines(self, crop: Region) -> list[Strip]:
        size = self.scrollable_content_region.size
        if size != self._settled_for:  # Here and not on Resize, which comes after a frame has been painted.
            self.go_to(*self.position)
        self._width, self._style = size.width, self.rich_style  # Too slow for each line.
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        y += self.scroll_offset.y
        line = self._line(y)
        for match in self._marks.finditer(line.text) if self._marks else ():
            line = _restyled(line, *match.span(), self.get_component_rich_style("page--mark").background_style)
        if self._chosen is not None:
            line = Strip([self._if_chosen(segment) for segment in line])
        if self.text_selection and (span := self.text_selection.get_span(y)):
            style = self.screen.get_component_rich_style("screen--selection").background_style
            line = _restyled(line, span[0], len(line.text) if span[1] < 0 else span[1], style)
        segments = Segment.apply_style(Segment.adjust_line_length(list(line), self._width), self._style)
        return Strip(segments, self._width).apply_offsets(0, y)

    def _if_chosen(self, segment: Segment) -> Segment:
        is_chosen = (found := link_in(segment.style)) and found[0] == self._chosen
        return Segment(segment.text, Style(reverse=True) + segment.style) if is_chosen else segment


def _whole(word: str) -> str:
    """A word as a pattern. A short one must stand alone, or it would be found inside many others."""
    return rf"(?<![a-z]){re.escape(word)}(?![a-z])" if word.isascii() and len(word) < 4 else re.escape(word)


def _restyled(line: Strip, start: int, end: int, style: Style) -> Strip:
    """The line with a style between two of its characters."""
    first, last = cell_len(line.text[:start]), cell_len(line.text[:end])
    inside = Strip(Segment.apply_style(line.crop(first, last), post_style=style))
    return Strip.join([line.crop(0, first), inside, line.crop(last)])
