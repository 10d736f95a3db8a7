"""The keys that matter now, along the bottom."""

from collections.abc import Sequence

from rich.style import Style
from rich.text import Text
from textual import events
from textual.widget import Widget

_SHOWN = {"escape": "esc", "slash": "/", "question_mark": "?", "ctrl+t": "^t", "ctrl+p": "^p", "down": "↓"}


def hint(key: str, words: str) -> Text:
    """A key and what it does. A click on it presses the key, where a `KeyHints` shows it."""
    text = Text.assemble((_SHOWN.get(key, key), "bold yellow"), " ", words)
    text.stylize(Style(meta={"key": key}))
    return text


class KeyHints(Widget):
    ALLOW_SELECT = False

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("key"):
            self.app.simulate_key(key)


class KeyBar(KeyHints):
    """The bar of keys. Textual's Footer mounts a widget for each key whenever the focus moves, and cuts some off."""

    _hints: Sequence[tuple[str, str]] = ()
    _status = ""

    def show(self, hints: Sequence[tuple[str, str]]) -> None:
        """Show hints. The last always stays, and of the others those at the end give way."""
        self._hints = hints
        self.refresh()

    def report(self, status: str) -> None:
        self._status = status
        self.refresh()

    def render(self) -> Text:
        hints = [hint(*pair) for pair in self._hints]
        right = Text("  ").join([*([Text(self._status, "green")] if self._status else []), *hints[-1:]])
        left = Text()
        for text in hints[:-1]:
            if left.cell_len + text.cell_len + right.cell_len + 2 <= self.size.width:
                left += Text.assemble(text, "  ")
        return Text.assemble(left, " " * (self.size.width - left.cell_len - right.cell_len), right, no_wrap=True)
