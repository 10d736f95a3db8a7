"""A list to choose from, narrowed by typing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from kb.render.terminal import printable
from kb.tui.widgets.rows import Rows, line_of
from kb.tui.widgets.search import SearchBox


@dataclass(frozen=True, slots=True)
class Choice:
    label: str
    act: Callable[[], object]
    note: str = ""
    detail: str = ""  # Shown in full under the list.
    style: str = ""


class Choices(Rows, can_focus=False):
    notice = "Nothing matches."

    def __init__(self, pointed: Callable[[], None], chosen: Callable[[], None]) -> None:
        super().__init__()
        self.shown: Sequence[Choice] = ()
        self._pointed, self._chosen = pointed, chosen

    def draw(self, index: int, width: int) -> list[Text]:
        choice = self.shown[index]
        return [Text.assemble(line_of(choice.label, choice.style), "  ", line_of(choice.note, "dim"))]

    def moved(self) -> None:
        self._pointed()

    def clicked(self, index: int, x: int) -> None:
        is_read = index == self.cursor or not self.shown[index].detail
        self.move_to(index)
        if is_read:
            self._chosen()


class Picker(ModalScreen[None]):
    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss")]

    def __init__(self, title: str, verb: str, choices: Sequence[Choice], cursor: int = 0) -> None:
        super().__init__()
        self._heading, self._verb, self._choices, self._start = title, verb, choices, cursor
        self._list, self._detail = Choices(self._pointed, self._choose), Static(id="detail")

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = Content(printable(self._heading))
            dialog.border_subtitle = f"enter {self._verb} · esc close"
            yield SearchBox("Type to narrow")
            yield self._list
            if any(choice.detail for choice in self._choices):
                yield self._detail

    def on_mount(self) -> None:
        self._list.styles.max_height = max(len(self._choices), 2)
        self._offer(self._choices, self._start)

    def _offer(self, choices: Sequence[Choice], cursor: int) -> None:
        self._list.shown = choices
        self._list.reset(len(choices), cursor)
        self._pointed()

    def _pointed(self) -> None:
        # Its pattern is slow to compile, and this module is on the way to the first screen.
        from kb.render.rich.wrapping import Prose

        detail = self._list.shown[self._list.cursor].detail if self._list.shown else ""
        self._detail.update(Prose(Text(printable(detail))))

    def _choose(self) -> None:
        if self._list.shown and self.is_current:
            self.dismiss()
            self.app.call_later(self._list.shown[self._list.cursor].act)

    def action_move(self, rows: int) -> None:
        self._list.action_move(rows)

    def on_input_changed(self, message: Input.Changed) -> None:
        words = message.value.casefold().split()
        fitting = [c for c in self._choices if all(word in f"{c.label} {c.note}".casefold() for word in words)]
        fitting.sort(key=lambda choice: choice.label.strip().casefold().partition("(")[0].split() != words)
        self._offer(fitting, 0 if words else self._start)

    def on_input_submitted(self) -> None:
        self._choose()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.dismiss()
