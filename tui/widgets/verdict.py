"""A page's guessed tag with the reasons for it, and the key for each tag."""

from collections.abc import Sequence

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.text import Text

from kb.model.results.overviews import CategoryNode, Triage
from kb.render.rich.wrapping import Prose
from kb.tui.widgets.keybar import KeyHints, hint
from kb.tui.widgets.rows import line_of

TAG_KEYS = "123456789"


class Verdict(KeyHints):
    _lines: Sequence[Text] = ()
    _keys: Sequence[Text] = ()

    def show(self, page: Triage | None, decided: Sequence[str] | None, tags: Sequence[CategoryNode]) -> None:
        self.display = page is not None
        if page:
            guess = line_of(" > ".join(filter(None, [page.tag, ", ".join(page.topics)])), "bold cyan")
            head = Text.assemble("Guess: ", guess, f" ({page.confidence:.0%})")
            if decided is not None:
                head = line_of(f"✓ Saved: {', '.join(decided) or 'no tag'}", "bold green")
            self._lines = [head, line_of("; ".join(page.reasons), "dim")]
            titles = (line_of(tag.title).plain for tag in tags)
            self._keys = [*map(hint, TAG_KEYS, titles), hint("0", "None")]
        self.refresh(layout=True)

    def render(self) -> RenderableType:
        return Group(*map(Prose, self._lines), Columns(self._keys, padding=(0, 2)))
