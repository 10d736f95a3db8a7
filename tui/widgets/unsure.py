"""The pages whose tag is only a guess, and what has been decided about them here."""

from collections.abc import Sequence

from rich.text import Text
from textual.message import Message

from kb.model.results.overviews import Triage
from kb.tui.widgets.rows import Rows, line_of, spread


class Unsure(Rows):
    class Moved(Message):
        pass

    row_height = 2

    def __init__(self) -> None:
        super().__init__("unsure")
        self.border_title = "Unsure pages"
        self.pages: list[Triage] = []
        self.decided: dict[str, Sequence[str]] = {}

    @property
    def page(self) -> Triage | None:
        return self.pages[self.cursor] if self.pages else None

    @property
    def left(self) -> int:
        return sum(page.id not in self.decided for page in self.pages)

    def show(self, unsure: Sequence[Triage]) -> None:
        """List the pages. A build must not move the one that is being judged, nor hide those that may need undoing."""
        here = self.page
        kept = {page.id: page for page in self.pages if page.id in self.decided}
        fresh = {page.id: page for page in unsure if page.tag}
        pages = fresh | kept | ({here.id: here} if here else {})
        self.pages = sorted(pages.values(), key=lambda page: (page.source, page.path, page.id))
        self.notice = "No page is waiting for a decision."
        self.reset(len(self.pages), self.pages.index(here) if here else 0)

    def advance(self) -> None:
        order = [*range(self.cursor + 1, self.count), *range(self.cursor)]
        self.move_to(next((index for index in order if self.pages[index].id not in self.decided), self.cursor))

    def moved(self) -> None:
        self.post_message(self.Moved())

    def draw(self, index: int, width: int) -> list[Text]:
        page = self.pages[index]
        if page.id in self.decided:
            return [line_of(page.title), line_of(f"✓ {', '.join(self.decided[page.id]) or 'no tag'}", "green")]
        guess = spread(line_of(f"{page.tag}?", "dim"), line_of(f"{page.confidence:.0%}", "dim"), width)
        return [line_of(page.title, "bold"), guess]
