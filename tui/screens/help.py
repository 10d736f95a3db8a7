"""The help screen, which lists every key."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from rich.table import Table
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Static

_MOVING = [
    ("↓ ↑  j k", "Down, up"),
    ("← →  h l  tab", "Between panes; fold and unfold a category"),
    ("pgdn pgup  ^d ^u", "A page, half a page"),
    ("home end  g G", "To the top, to the end"),
    ("n N", "In the reader: next link, previous link"),
    ("enter", "Open; follow the link"),
    ("esc", "Previous pane; clear the search"),
    ("1 to 9", "While tagging: give the tag with that number"),
]


class HelpScreen(ModalScreen[None]):
    AUTO_FOCUS = "VerticalScroll"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,question_mark,q", "dismiss"),
        Binding("j", "move(1)"),
        Binding("k", "move(-1)"),
    ]

    def __init__(self, groups: Mapping[str, Sequence[tuple[str, str]]]) -> None:
        super().__init__()
        self._groups = {"Moving": _MOVING, **groups}

    def compose(self) -> ComposeResult:
        table = Table.grid(padding=(0, 3, 0, 0))
        for title, rows in self._groups.items():
            table.add_row(Text(f"\n{title}" if table.rows else title, "bold yellow"))
            for keys, effect in rows:
                table.add_row(Text(keys, "cyan"), Text(effect))
        with VerticalScroll(classes="dialog") as dialog:
            dialog.border_title, dialog.border_subtitle = "Keys", "esc close"
            yield Static(table)

    def action_move(self, lines: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=lines, animate=False)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.dismiss()
