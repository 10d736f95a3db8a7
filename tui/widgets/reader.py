"""The pane that shows one entry, and remembers the way back."""

from dataclasses import replace
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.message import Message

from kb.errors import KbError, NotFound
from kb.model.results.details import Detail, Related
from kb.render import wording
from kb.render.blocks import Link
from kb.render.terminal import printable
from kb.tui.background import Background, complain, tell
from kb.tui.document.model import Block, Document
from kb.tui.history import History, Place
from kb.tui.library import Library
from kb.tui.widgets.contents import Contents
from kb.tui.widgets.page import Page

_WAYS_IN = {
    "/": "Search by name, or by words in English or Chinese",
    "↓ ↑": "Choose a category",
    "enter": "Go to its entries, and again to read one",
    "u": "Tag the pages that kb is unsure of",
    "T": "Switch between light and dark",
    "?": "See every key",
}


class Reader(Horizontal):
    class Shown(Message):
        pass

    class LanguageChanged(Message):
        pass

    def __init__(self, library: Library) -> None:
        super().__init__(id="reader")
        self.page, self._contents = Page(), Contents()
        self.document: Document | None = None
        self.history = History()
        self._library = library
        self._marks: tuple[str, ...] = ()
        self._was_read = False  # An entry that the cursor only passed over is not worth going back to.
        self._bound_for: Place | None = None  # A second step may come before the first has landed.
        self._background, self._reloads = Background(self, "read"), Background(self, "reload")

    def compose(self) -> ComposeResult:
        yield self.page
        yield self._contents

    @property
    def place(self) -> Place | None:
        if not self.document:
            return None
        here = Place(self.document.entry.id, self.document.lang, position=self.page.position, marks=self._marks)
        return replace(here, reading=self._library.lang)

    @property
    def block(self) -> Block | None:
        blocks = self.document.blocks if self.document else ()
        return blocks[min(self.page.position[0], len(blocks) - 1)] if blocks else None

    def preview(self, place: Place | None) -> None:
        if self._was_read and self.place:
            self.history.leave(self.place)
        self._was_read = self.page.has_focus
        if place:
            self._background.run(partial(self._load, place), partial(self._show, place), self._say)
        else:
            self._background.cancel()
            self._say("")

    def greet(self) -> None:
        self.page.show(_home_blocks())
        self.post_message(self.Shown())

    def follow(self, link: Link) -> None:
        if link.url:
            self.app.open_url(link.url)
            tell(self, f"Opened {link.url}")
        elif link.entry:
            place = Place(link.entry, anchor=link.anchor)
            self._background.run(partial(self._load, place), partial(self._arrive, place), partial(self._missing, link))

    def jump(self, block: int) -> None:
        if self.place:
            self.history.leave(self.place)
            self.page.go_to(block)

    def step(self, *, back: bool) -> None:
        def arrive(place: Place, document: Document) -> None:
            self._read_in(place.reading)
            self._show(place, document)
            self._was_read = True

        if place := self.history.step(self._bound_for or self.place, back=back):
            self._bound_for = place
            self._background.run(partial(self._load, place), partial(arrive, place), self._say)
        else:
            tell(self, "There is nothing to go back to." if back else "There is nothing to go forward to.")

    def reload(self) -> None:
        if place := self.place:
            self._reloads.run(partial(self._load, place), self._reloaded, partial(self._lost, place))

    def _reloaded(self, document: Document) -> None:
        place, shown = self.place, self.document
        if place and shown and shown.entry.id == document.entry.id and shown.entry != document.entry:
            self._show(place, document)

    def _lost(self, place: Place, error: KbError) -> None:
        if isinstance(error, NotFound) and self.document and self.document.entry.id == place.entry:
            self._say("The last build removed this entry.")

    def switch_language(self) -> None:
        if not (document := self.document):
            return
        languages = document.languages
        twins = sorted(_translations(document.entry), key=lambda other: other.lang or "")
        if document.lang and len(languages) > 1:
            following = languages[(languages.index(document.lang) + 1) % len(languages)]
            place = Place(document.entry.id, following, position=(0, 0))
        elif twins:
            twin = next((other for other in twins if (other.lang or "") > (document.lang or "")), twins[0])
            place = Place(twin.id, twin.lang, position=(0, 0))
        else:
            tell(self, "This entry has no translation.")
            return
        self._background.run(partial(self._load, place), partial(self._translated, place))

    def _translated(self, place: Place, document: Document) -> None:
        self._arrive(place, document)
        self._library.is_chosen = True
        self._read_in(place.lang)

    def _read_in(self, lang: str | None) -> None:
        if lang and lang != self._library.lang:
            self._library.lang = lang
            self.post_message(self.LanguageChanged())

    def _load(self, place: Place) -> Document:
        # With it come Pygments and the parser, which the first frame can do without.
        from kb.tui.document.entry import document_of

        entry = self._library.base.show(place.entry, lang=place.lang or self._library.lang)
        chosen = self._library.lang
        # A place that was left, and a link to a section, are in one language only.
        if self._library.is_chosen and not place.position and (place.lang or not place.anchor):
            twin = next((other.id for other in _translations(entry) if other.lang == chosen), entry.id)
            if entry.texts and entry.texts[0].lang != chosen and (twin != entry.id or place.lang):
                entry = self._library.base.show(twin, lang=chosen)
        if place.anchor and not place.lang:
            having = [text.lang for text in entry.texts if any(s.anchor == place.anchor for s in text.sections[1:])]
            if having and entry.texts[0].lang not in having:
                entry = self._library.base.show(place.entry, lang=having[0])
        return document_of(entry)

    def _arrive(self, place: Place, document: Document) -> None:
        if self.place:
            self.history.leave(self.place)
        self._show(place, document)
        self._was_read = True

    def _missing(self, link: Link, error: KbError) -> None:
        complain(self, f"{link.entry} is in none of this project's sources." if type(error) is NotFound else error)

    def _show(self, place: Place, document: Document) -> None:
        self.document, self._marks, self._bound_for = document, place.marks, None
        self.border_title = Content(printable(wording.headline(document.entry)))
        languages = [Content.styled(lang, "b" if lang == document.lang else "dim") for lang in document.languages]
        self.border_subtitle = Content(" · ").join(languages)
        self._contents.show(document)
        self.page.show(document.blocks, place.position or (document.find(place.anchor, place.section), 0), place.marks)
        self.post_message(self.Shown())

    def _say(self, notice: KbError | str) -> None:
        self.document = self._bound_for = None
        self.border_title = self.border_subtitle = None
        self._contents.show(None)
        self.page.show([Block(lambda _: Text(printable(str(notice)), "dim"))])
        self.post_message(self.Shown())

    def on_descendant_focus(self) -> None:
        self._was_read = True

    def on_page_scrolled(self) -> None:
        self._contents.follow(self.page.position[0])

    def on_page_followed(self, message: Page.Followed) -> None:
        self.follow(message.link)

    def on_contents_chosen(self, message: Contents.Chosen) -> None:
        self.jump(message.block)


def _translations(entry: Detail) -> list[Related]:
    return [other for other in entry.related if other.relation == "translation"]


def _home_blocks() -> list[Block]:
    """What the reader shows until an entry is chosen."""
    text = Text.assemble("\n", ("  Where to start", "bold"), "\n")
    for key, effect in _WAYS_IN.items():
        text.append(f"\n  {key:<7}", "bold yellow").append(effect)
    return [Block(lambda _: text)]
