"""The application: its screens, its themes, and its watch for new builds."""

from collections.abc import Iterable
from functools import partial
from typing import Any, ClassVar

from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.reactive import Reactive
from textual.screen import Screen
from textual.theme import Theme

from kb.errors import KbError
from kb.tui import themes
from kb.tui.background import Background, complain
from kb.tui.commands import CategoryCommands, described, keys_of
from kb.tui.library import Library
from kb.tui.rebuilds import Rebuilds
from kb.tui.screens.browse import BrowseScreen
from kb.tui.screens.reading import ReadingScreen

_WATCH_SECONDS = 1.0


class Browser(App[None]):
    TITLE = "kb"
    CSS_PATH = "app.tcss"
    COMMANDS: ClassVar = {*App.COMMANDS, CategoryCommands}
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark,f1", "help", "Show the keys"),
        Binding("ctrl+p,colon", "command_palette", "Commands and categories"),
        Binding("T", "switch_theme", "Switch between light and dark"),
        Binding("R", "rebuild", "Rebuild"),
        Binding("q,ctrl+q", "quit", "Quit"),
    ]

    # Defaults, since each assignment to one of these has all the styles parsed and the screen painted again.
    theme: Reactive[str] = Reactive(themes.first_theme)
    ansi_theme_dark = Reactive(themes.DARK_COLOURS, init=False)
    ansi_theme_light = Reactive(themes.LIGHT_COLOURS, init=False)

    def __init__(self, library: Library, query: str = "") -> None:
        super().__init__()
        self.library = library
        self.rebuilds = Rebuilds(self, library.rebuild, self._building_changed)
        self._query = query
        self._build = self._build_id()
        self._watch = Background(self, "watch")
        self._follow = Background(self, "follow")
        self.animation_level = "none"

    @property
    def available_themes(self) -> dict[str, Theme]:
        return {**themes.OWN, **super().available_themes}

    def get_default_screen(self) -> BrowseScreen:
        return BrowseScreen(self.library, self.rebuilds, self._query)

    def on_mount(self) -> None:
        self.set_interval(_WATCH_SECONDS, self.look_for_build)
        self.set_interval(_WATCH_SECONDS, lambda: self._follow.run(self.library.has_changes, self.rebuilds.follow))

    def look_for_build(self) -> None:
        self._watch.run(self._build_id, self._found_build)

    def _build_id(self) -> str | None:
        try:
            return self.library.base.build_id()
        except KbError:
            return None  # The screen says why, when it asks.

    def _found_build(self, build: str | None) -> None:
        if build != self._build:
            self._build = build
            for screen in self._reading_screens():
                screen.reload()

    def _building_changed(self) -> None:
        for screen in self._reading_screens():
            screen.keys.report("Building…" if self.rebuilds.is_building else "")
        self.look_for_build()

    def _reading_screens(self) -> list[ReadingScreen]:
        return [screen for screen in self.screen_stack if isinstance(screen, ReadingScreen)]

    def _keys_of(self, screen: Screen[Any]) -> dict[str, list[Binding]]:

        groups = {"This screen": type(screen).BINDINGS, "The entry": ReadingScreen.BINDINGS, "Anywhere": self.BINDINGS}
        return {title: described(bindings) for title, bindings in groups.items()}

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:

        for title, bindings in self._keys_of(screen).items() if isinstance(screen, ReadingScreen) else ():
            for binding in bindings:
                run = partial(self.run_action, binding.action, self if title == "Anywhere" else screen)
                if binding.action != "command_palette":
                    yield SystemCommand(binding.description, f"Key: {keys_of(binding)}".replace("[", r"\["), run)
        yield SystemCommand("Choose a theme", "Any of Textual's", self.search_themes)

    def action_help(self) -> None:
        from kb.tui.screens.help import HelpScreen

        groups = self._keys_of(self.screen).items()
        self.push_screen(HelpScreen({title: [(keys_of(b), b.description) for b in found] for title, found in groups}))

    def action_switch_theme(self) -> None:
        self.theme = (themes.LIGHT if self.current_theme.dark else themes.DARK).name

    def _has_project(self) -> bool:
        if not self.library.project:
            complain(self, "A store file on its own can only be read. Open its project: the folder with kb.yaml.")
        return bool(self.library.project)

    def action_rebuild(self) -> None:
        if self._has_project():
            self.rebuilds.build()

    def action_triage(self) -> None:
        from kb.tui.screens.triage import TriageScreen

        if self._has_project() and self.library.project:
            self.push_screen(TriageScreen(self.library, self.rebuilds, self.library.project))
