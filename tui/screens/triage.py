"""Stepping through the unsure pages, and tagging each with one key."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from kb import Project
from kb.model.results.overviews import CategoryNode, Tree, Triage
from kb.tui.background import Background, tell
from kb.tui.history import Place
from kb.tui.library import Library
from kb.tui.rebuilds import Rebuilds
from kb.tui.screens.picker import Choice, Picker
from kb.tui.screens.reading import ReadingScreen
from kb.tui.widgets.unsure import Unsure
from kb.tui.widgets.verdict import TAG_KEYS, Verdict

_HINTS = [
    *[("enter", "Accept"), ("m", "More tags"), ("j", "Skip"), ("u", "Undo"), ("space", "Read on")],
    *[("escape", "Leave"), ("t", "Contents"), ("e", "Edit"), ("question_mark", "Help")],
]


class TriageScreen(ReadingScreen):
    AUTO_FOCUS = "#unsure"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "accept", "Accept the guess", priority=True),
        *(Binding(key, f"tag({index})") for index, key in enumerate(TAG_KEYS)),
        Binding("0", "no_tag", "Give it no tag"),
        Binding("m", "more", "Choose from all tags and topics"),
        Binding("u", "undo", "Undo the last decision"),
        Binding("space", "read_on"),
        Binding("escape", "dismiss", "Go back to browsing"),
    ]

    def __init__(self, library: Library, rebuilds: Rebuilds, project: Project) -> None:
        super().__init__(library, rebuilds)
        self.unsure, self._verdict = Unsure(), Verdict()
        self._project = project
        self._tags: list[CategoryNode] = []
        self._background = Background(self, "triage")

    def compose(self) -> ComposeResult:
        yield Horizontal(self.unsure, self.reader, id="panes")
        yield self._verdict
        yield self.keys

    def on_mount(self) -> None:
        self.keys.show(_HINTS)
        self.reload()

    def reload(self) -> None:
        super().reload()
        base = self.library.base
        self._background.run(lambda: (base.tree(), base.triage()), self._loaded)

    def _loaded(self, found: tuple[Tree, list[Triage]]) -> None:
        self._tags = [node for node in found[0].categories if node.branch == "tag"]
        was_empty = not self.unsure.page
        self.unsure.show(found[1])
        self._describe()
        if was_empty:
            self.on_unsure_moved()

    def on_unsure_moved(self) -> None:
        self.reader.preview(Place(self.unsure.page.id) if self.unsure.page else None)
        self._describe()

    def _describe(self) -> None:
        page = self.unsure.page
        self.unsure.border_subtitle = f"{self.unsure.left:,} left"
        self.unsure.redraw()
        self._verdict.show(page, self.unsure.decided.get(page.id) if page else None, self._tags)

    def _decide(self, tags: Sequence[str]) -> None:
        def failed() -> None:
            decided.pop(page.id, None)
            self._describe()

        if not self.unsure.page:
            return
        page, decided = self.unsure.page, self.unsure.decided
        decided.pop(page.id, None)  # Their order is that of undoing.
        decided[page.id] = tags
        self.rebuilds.edit(partial(self._project.tag, f"{page.source}:{page.path}", tags, build=False), failed)
        self.unsure.advance()
        self._describe()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "accept" or self.focused is not self.reader.page  # There, Enter follows a link.

    def action_accept(self) -> None:
        page = self.unsure.page
        if page and page.tag and page.id not in self.unsure.decided:
            self._decide([page.tag, *page.topics])
        else:
            self.unsure.advance()

    def action_tag(self, index: int) -> None:
        if index < len(self._tags):
            self._decide([str(self._tags[index].slug)])

    def action_no_tag(self) -> None:
        self._decide([])

    def action_more(self) -> None:
        choices = [
            Choice(" > ".join(node.path), partial(self._decide, slugs), " · ".join(node.labels), node.introduction)
            for tag in self._tags
            for node in (tag, *tag.children)
            if (slugs := list(dict.fromkeys([str(tag.slug), str(node.slug)])))
        ]
        if self.unsure.page:
            self.app.push_screen(Picker("Tags and topics", "tag", choices))

    def action_undo(self) -> None:
        if not self.unsure.decided:
            return tell(self, "There is nothing to undo.")
        last, _ = self.unsure.decided.popitem()
        index, page = next((index, page) for index, page in enumerate(self.unsure.pages) if page.id == last)
        self.rebuilds.edit(partial(self._project.tag, f"{page.source}:{page.path}", remove=True, build=False))
        self.unsure.move_to(index)
        return self._describe()

    def action_read_on(self) -> None:
        self.reader.page.action_turn(1)
