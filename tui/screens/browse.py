"""Categories, entries and the reader, under the search box."""

from functools import partial
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input, Static

from kb.errors import KbError, Unbuilt
from kb.model.results.hits import Hit
from kb.model.results.overviews import Status, Tree
from kb.model.results.summaries import Summary
from kb.names.dotted import ends_with
from kb.render.terminal import counted, printable
from kb.tui.background import Background
from kb.tui.history import Place
from kb.tui.library import Library
from kb.tui.rebuilds import Rebuilds
from kb.tui.screens.reading import ReadingScreen
from kb.tui.subsets import EVERYTHING, Listing, Subset, grouped
from kb.tui.widgets.categories import Categories
from kb.tui.widgets.entries import Entries
from kb.tui.widgets.search import SearchBox, SearchScope
from kb.tui.widgets.welcome import Welcome

_EVERYWHERE = [("u", "Unsure pages"), ("ctrl+p", "Commands"), ("q", "Quit"), ("question_mark", "Help")]
_ENTRY = [("L", "Language"), ("y", "Copy name"), ("c", "Copy example"), ("e", "Edit"), ("o", "Online"), ("a", "Audit")]
_HINTS = {
    "search": [("enter", "Read"), ("down", "Next hit"), ("escape", "Leave"), ("ctrl+p", "Commands")],
    "categories": [("slash", "Search"), ("enter", "Entries"), ("space", "Unfold"), *_EVERYWHERE],
    "entries": [("slash", "Search"), ("enter", "Read"), ("escape", "Categories"), *_ENTRY, *_EVERYWHERE],
    "page": [
        *[("escape", "List"), ("t", "Contents"), ("f", "Links"), ("n", "Next link"), ("b", "Back")],
        *[*_ENTRY, ("z", "Zoom"), ("slash", "Search"), *_EVERYWHERE],
    ],
}


class BrowseScreen(ReadingScreen):
    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (115, "-medium"), (150, "-wide"), (190, "-widest")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        # The keys that move the focus have priority, so that those typed right after them reach the new pane.
        Binding("slash", "search", "Search", priority=True),
        Binding("ctrl+t", "everywhere", "Search everywhere, or in the category"),
        Binding("z", "zoom", "Give the reader the whole width"),
        Binding("u", "triage", "Tag the unsure pages"),
        Binding("escape", "retreat", priority=True),
        Binding("tab", "cycle(1)", priority=True),
        Binding("shift+tab", "cycle(-1)", priority=True),
        Binding("right,l", "slide(1)", priority=True),
        Binding("left,h", "slide(-1)", priority=True),
    ]

    def __init__(self, library: Library, rebuilds: Rebuilds, query: str) -> None:
        super().__init__(library, rebuilds)
        self.categories, self.entries = Categories(), Entries(library)
        self._search, self._where = SearchBox("Search names and text, in English or Chinese"), SearchScope()
        self._list, self._introduction, self._welcome = Vertical(id="list"), Static(id="introduction"), Welcome()
        self._panes: list[Widget] = [self.categories, self.entries, self.reader.page]
        self._first_query, self._is_everywhere = query, False
        self._asked: Listing | None = None
        self._overview = Background(self, "overview")
        self._tree: Tree | None = None
        self._has_entry = False
        self._is_greeting = not query  # The reader says where to start, until the user does.
        self._all_panes = Horizontal(id="panes")
        self._all_panes.display = False
        self.add_class("-at-entries" if query else "-at-categories")

    def compose(self) -> ComposeResult:
        yield Horizontal(Static("kb", id="name"), self._search, self._where, id="top")
        with self._all_panes:
            yield self.categories
            with self._list:
                yield self._introduction
                yield self.entries
            yield self.reader
        yield self._welcome
        yield self.keys

    def on_mount(self) -> None:
        self._search.value = self._first_query
        self._enter(self.entries if self._search.value else self.categories)
        self._overview.run(self._read_tree, self._first_categories, self._unusable)
        self._ask()

    def reload(self) -> None:
        super().reload()
        base = self.library.base
        self._overview.run(lambda: (self._read_tree(), base.status()), self._rebuilt, self._unusable)

    def _read_tree(self) -> Tree:
        return self.library.base.tree(lang=self.library.lang)

    def on_reader_language_changed(self) -> None:
        def translated(found: tuple[Tree, Status]) -> None:
            self.categories.translate(grouped(*found))
            self.entries.listing = self._listing()
            self._rebuilt(found)

        self._overview.run(lambda: (self._read_tree(), self.library.base.status()), translated, self._unusable)

    def _first_categories(self, tree: Tree) -> None:
        self._tree = tree
        self.categories.show(grouped(tree, None))
        self._start()

    def _start(self) -> None:
        """Show all panes at once, since painting each as it fills would double the time to the first screen."""
        if not self._all_panes.display and self._tree and self._has_entry and not self.has_class("-empty"):
            self._all_panes.display = True
            count = partial(self._overview.run, self.library.base.status, partial(self._show_counts, self._tree))
            self.call_after_refresh(self.call_after_refresh, count)

    def on_reader_shown(self) -> None:
        self._has_entry = True
        self._start()

    def _show_counts(self, tree: Tree, status: Status) -> None:
        self.categories.show(grouped(tree, status))
        if not status.entries:
            self._welcome.show(None)
        self._set_empty(not status.entries)

    def _rebuilt(self, found: tuple[Tree, Status]) -> None:
        self._show_counts(*found)
        self._asked = self._listing()
        self._where.show(self.categories.subset, self._is_everywhere)
        self.entries.reload(self._asked)

    def _unusable(self, error: KbError) -> None:
        self._welcome.show(str(error), is_fault=not isinstance(error, Unbuilt))
        self._set_empty(True)

    def _set_empty(self, is_empty: bool) -> None:
        self._all_panes.display = not is_empty
        if is_empty != self.has_class("-empty"):
            self.set_class(is_empty, "-empty")
            if is_empty:
                self.set_focus(None)
                self.keys.show([("q", "Quit"), ("question_mark", "Help")])
            else:
                self._enter(self.categories)

    def _listing(self) -> Listing:
        query = self._search.value.strip()
        return Listing(EVERYTHING if query and self._is_everywhere else self.categories.subset, query)

    def _ask(self) -> None:
        self._where.show(self.categories.subset, self._is_everywhere)
        if (listing := self._listing()) != self._asked:
            self._asked = listing
            self.entries.show(listing)

    def _enter(self, pane: Widget) -> None:
        self._arrange(pane)
        self.set_focus(pane, scroll_visible=False)

    def _arrange(self, pane: Widget) -> None:
        """Set the classes from which the styles decide which panes give way."""
        at = "entries" if pane is self._search else pane.id
        classes = {f"-at-{other.id}": other.id == at for other in self._panes}
        self.update_classes(classes if at == "page" else {**classes, "-zoomed": False})
        self.keys.show(_HINTS[str(pane.id)])
        if self._is_greeting and pane in self._panes[1:]:
            self._preview()

    def reveal_reader(self) -> None:
        self._enter(self.reader.page)

    def choose(self, subset: Subset) -> None:
        self.categories.reveal(subset)
        self._enter(self.entries)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "search" and self.focused is self._search:
            return False
        if action == "slide" and self.focused in (self.categories, self._search):
            return False
        return not self.has_class("-empty")

    def action_search(self) -> None:
        self._enter(self._search)

    def action_everywhere(self) -> None:
        self._is_everywhere = not self._is_everywhere
        self._ask()

    def action_zoom(self) -> None:
        self.reveal_reader()
        self.toggle_class("-zoomed")

    async def action_triage(self) -> None:
        await self.app.run_action("triage")

    def action_move(self, rows: int) -> None:
        self.entries.action_move(rows)

    def action_cycle(self, step: int) -> None:
        at = self._panes.index(self.focused) + step if self.focused in self._panes else 1
        self._enter(self._panes[at % len(self._panes)])

    def action_slide(self, step: int) -> None:
        if step < 0 or self.focused is not self.reader.page:
            self.action_cycle(step)

    def action_retreat(self) -> None:
        if self.focused in (self._search, self.reader.page):
            self._enter(self.entries)
        elif self._search.value:
            self._search.value = ""
        else:
            self._enter(self.categories)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if event.widget is self.focused:
            self._arrange(event.widget)

    def on_input_changed(self) -> None:
        self._ask()

    def on_input_submitted(self, message: Input.Submitted) -> None:
        self._enter(self.reader.page if message.value.strip() else self.entries)

    def on_categories_moved(self) -> None:
        self._is_everywhere = False
        self._ask()

    def on_categories_chosen(self) -> None:
        self._enter(self.entries)

    def on_entries_chosen(self) -> None:
        if self.entries.entry and self.reader.document and self.reader.document.entry.id != self.entries.entry.id:
            self._preview()
        self.reveal_reader()

    def on_entries_listed(self) -> None:
        listing, count = self.entries.listing, self.entries.count
        title = counted(count, "match", "matches") if listing.query else f"{count:,}"
        self._list.border_title = Content(printable(listing.subset.title))
        corrected = f' for "{self.entries.corrected}"' if self.entries.corrected else ""
        self._list.border_subtitle = Content(printable(title + corrected))
        introduction = "" if listing.query else listing.subset.introduction
        self._introduction.update(Content(printable(introduction)))
        self._introduction.display = bool(introduction)

    def on_entries_moved(self) -> None:
        if self._is_greeting and self.entries.listing == Listing() and not self.entries.cursor:
            self.reader.greet()
        else:
            self._preview()

    def _preview(self) -> None:
        self._is_greeting, entry = False, self.entries.entry
        query = self.entries.corrected or self.entries.listing.query
        self.reader.preview(_place_of(entry, query) if entry else None)


def _place_of(entry: Summary, query: str) -> Place:
    """A hit opens at its section, unless it was asked for by name."""
    if not isinstance(entry, Hit) or ends_with((entry.name or "").casefold(), query.casefold()):
        return Place(entry.id)
    marks = sorted({entry.snippet[start:end] for start, end in entry.highlights}, key=len, reverse=True)
    return Place(entry.id, entry.lang, entry.anchor, entry.section, marks=tuple(marks))
