"""The entries of a category, or the hits of a search, fetched a page at a time."""

from functools import partial

from rich.cells import cell_len
from rich.text import Text
from textual.message import Message

from kb.errors import KbError
from kb.model.results.hits import Hit
from kb.model.results.summaries import Summary
from kb.names.dotted import last_part
from kb.render.wording import kind_text
from kb.tui.background import Background, complain
from kb.tui.library import Library
from kb.tui.subsets import EVERYTHING, Batch, Listing
from kb.tui.widgets.rows import Rows, line_of, spread

_PAGE = 40
_MATCH = "not dim bold yellow"
_KIND_STYLES = {"api": "cyan", "page": "", "mapping": "magenta", "thread": "green"}
_Pages = dict[int, Batch]


class Entries(Rows):
    class Moved(Message):
        pass

    class Listed(Message):
        pass

    class Chosen(Message):
        pass

    def __init__(self, library: Library) -> None:
        super().__init__("entries")
        self.listing = Listing()
        self.corrected: str | None = None
        self._by_meaning = False  # Whether the pages were fetched so.
        self._library = library
        self._pages: _Pages = {}
        self._wanted: set[int] = set()
        self._lists, self._more = Background(self, "list"), Background(self, "pages")
        self._meaning = Background(self, "meaning")

    @property
    def entry(self) -> Summary | None:
        return self._at(self.cursor)

    def show(self, listing: Listing) -> None:
        self._lists.run(
            partial(self._fetch, listing, {0}), partial(self._listed, listing), partial(self._fail, listing)
        )

    def reload(self, listing: Listing) -> None:
        """Fetch the list again after a build. The cursor stays on its entry, and the reader is left alone."""
        if not self.count or listing != self.listing:
            return self.show(listing)
        return self._lists.run(
            partial(self._fetch, listing, self._near()), partial(self._relisted, listing), partial(self._fail, listing)
        )

    def _near(self) -> set[int]:
        return {max(self.cursor // _PAGE + step, 0) for step in (-1, 0, 1)}

    def _fetch(self, listing: Listing, numbers: set[int], meaning: bool = False) -> _Pages:
        base, lang = self._library.base, self._library.lang
        return {number: listing.batch(base, lang, number * _PAGE, _PAGE, meaning=meaning) for number in numbers}

    def _take(self, listing: Listing, pages: _Pages, cursor: int, *, by_meaning: bool = False) -> None:
        """Show hits by words at once. Those by meaning follow, since a model may take seconds to load."""
        self._more.cancel()
        self._meaning.cancel()
        self.listing, self._pages, self._wanted, self._by_meaning = listing, pages, set(), by_meaning
        self.corrected = next((page.corrected for page in pages.values()), None)
        self.row_height = 3 if listing.query else 2
        self.notice = _nothing_in(listing)
        self.reset(max((page.total for page in pages.values()), default=0), cursor)
        self.post_message(self.Listed())
        if listing.query and pages and not by_meaning:
            self._meaning.run(partial(self._fetch_by_meaning, listing, set(pages)), partial(self._refined, listing))

    def _fetch_by_meaning(self, listing: Listing, numbers: set[int]) -> _Pages:
        return self._fetch(listing, numbers, meaning=True) if self._library.base.model() else {}

    def _refined(self, listing: Listing, pages: _Pages) -> None:
        """Show the hits by meaning. A cursor that the user has moved stays on its entry."""
        for notice in filter(None, (page.notice for page in pages.values())):
            complain(self, notice)
        if pages and pages != self._pages:
            before = self.entry
            self._take(listing, pages, self._cursor_in(pages) if self.cursor else 0, by_meaning=True)
            if not (before and self.entry and before.id == self.entry.id):
                self.moved()
        elif pages:
            self._by_meaning = True

    def _listed(self, listing: Listing, pages: _Pages) -> None:
        self._take(listing, pages, 0)
        self.moved()

    def _relisted(self, listing: Listing, pages: _Pages) -> None:
        self._take(listing, pages, self._cursor_in(pages))

    def _cursor_in(self, pages: _Pages) -> int:
        places = {entry.id: n * _PAGE + row for n, page in pages.items() for row, entry in enumerate(page.entries)}
        return places.get(self.entry.id if self.entry else "", self.cursor)

    def _fail(self, listing: Listing, error: KbError) -> None:
        self._listed(listing, {})
        self.notice = str(error)

    def _at(self, index: int) -> Summary | None:
        number, row = divmod(index, _PAGE)
        entries = self._pages.get(number, Batch()).entries
        return entries[row] if row < len(entries) else None

    def _want(self, index: int) -> None:
        """Ask for the pages in view, which this row is among."""
        if index // _PAGE not in self._pages and index // _PAGE not in self._wanted:
            first = self.scroll_offset.y // self.row_height
            rows = (index, self.cursor, *range(first, min(first + self.size.height // self.row_height + 1, self.count)))
            self._wanted = {row // _PAGE for row in rows} - self._pages.keys()
            self._more.run(partial(self._fetch, self.listing, self._wanted, self._by_meaning), self._fetched)

    def _fetched(self, pages: _Pages) -> None:
        was_waiting = self.entry is None
        self._pages.update(pages)
        self.redraw()
        if was_waiting and self.entry:
            self.moved()

    def moved(self) -> None:
        if self.count and not self.entry:
            self._want(self.cursor)
        else:
            self.post_message(self.Moved())

    def action_choose(self) -> None:
        if self.count:
            self.post_message(self.Chosen())

    def draw(self, index: int, width: int) -> list[Text]:
        if not (entry := self._at(index)):
            self._want(index)
            return [line_of("…", "dim")]
        kind = line_of(kind_text(entry) if width >= 40 else entry.unpublished or "", "dim")
        name = _name(entry, width - (kind.cell_len + 1 if kind else 0))
        head = spread(line_of(name, f"bold {_KIND_STYLES.get(entry.kind, '')}"), kind, width)
        if isinstance(entry, Hit):
            return [head, *_snippet(entry, width)]
        return [head, line_of(entry.summary or _stand_in(entry), "dim")]


def _stand_in(entry: Summary) -> str:
    """What to show for no summary. A page's path tells it from others, while an API's says nothing of it."""
    return "" if entry.kind == "api" else entry.path


def _nothing_in(listing: Listing) -> str:
    if not listing.query:
        return "Nothing is here."
    if listing.subset == EVERYTHING:
        return "Nothing matches. Try fewer words, or part of a name."
    return f"Nothing in {listing.subset.title} matches. Ctrl+T searches everywhere."


def _name(entry: Summary, width: int) -> str:
    """A long name loses its start, since its neighbours share that."""
    name = entry.name or entry.title
    return f"…{name[1 - width :]}" if entry.name and len(name) > width > 1 else name


def _snippet(hit: Hit, width: int) -> list[Text]:
    """A hit's snippet on two lines, which start near enough to the first match to show it."""
    words = hit.snippet or hit.summary or _stand_in(hit)
    text = line_of(words, "dim")
    for start, end in hit.highlights:
        text.stylize(_MATCH, start, end)
    if hit.highlights and cell_len(words[: hit.highlights[0][1]]) > width * 3 // 2:
        start = max(hit.highlights[0][0] - width // 4, 0)
        start = words.find(" ", max(start - 1, 0), hit.highlights[0][0]) + 1 or start  # At the start of a word.
        text = line_of("…", "dim") + text[start:]
    if width >= 40 and hit.section and hit.section not in (hit.title, last_part(hit.title)):
        section = line_of(hit.section, "green")
        section.truncate(width // 3, overflow="ellipsis")
        text = Text.assemble(section, " ", text)
    fitting = text.copy()
    fitting.truncate(width, overflow="crop")
    end = len(fitting.plain.rstrip())
    if text.plain[end - 1 : end + 1].isascii() and end < len(text):  # Do not break a word, where a space is near.
        space = text.plain.rfind(" ", max(end - 14, 0), end + 1)
        end = space + 1 if space > 0 else end
    end = min([end, *(span.start for span in text.spans if span.style == _MATCH and 0 < span.start < end < span.end)])
    first = text[:end]
    first.rstrip()
    return [first, text[end + text.plain.startswith(" ", end) :]]
