"""The search box, and where it searches."""

from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.events import Paste
from textual.widgets import Input

from kb.tui.subsets import EVERYTHING, Subset
from kb.tui.widgets.keybar import KeyHints, hint
from kb.tui.widgets.rows import line_of


class SearchBox(Input):
    """A line to type in. The keys that it has no use for move in the list below it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,ctrl+n", "screen.move(1)"),
        Binding("up", "screen.move(-1)"),
        Binding("pagedown", "screen.move(8)"),
        Binding("pageup", "screen.move(-8)"),
    ]

    def __init__(self, placeholder: str) -> None:
        super().__init__(placeholder=placeholder, compact=True, id="search")
        self.cursor_blink = False

    def _on_paste(self, event: Paste) -> None:
        event.text = " ".join(event.text.split())  # Input, which runs next, would keep only a traceback's first line.


class SearchScope(KeyHints):
    _text = Text()

    def show(self, subset: Subset, everywhere: bool) -> None:
        title = line_of(subset.title, "bold")
        title.truncate(24, overflow="ellipsis")
        where = Text("everywhere") if everywhere else Text.assemble("in ", title)
        text = Text() if subset == EVERYTHING else Text.assemble(hint("ctrl+t", ""), where)
        text.apply_meta({"key": "ctrl+t"})
        if text != self._text:
            self._text = text
            self.refresh(layout=True)

    def render(self) -> Text:
        return self._text
