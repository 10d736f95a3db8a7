"""What can be done with the entry in the reader, on any screen that has one."""

from functools import partial
from pathlib import Path
from typing import ClassVar
from urllib.parse import quote

from textual.binding import Binding, BindingType
from textual.screen import Screen

from kb.errors import KbError
from kb.render import wording
from kb.render.blocks import Link
from kb.render.terminal import printable
from kb.tui.background import Background, complain, tell
from kb.tui.document.model import Document, is_web
from kb.tui.library import Library
from kb.tui.rebuilds import Rebuilds
from kb.tui.screens.picker import Choice, Picker
from kb.tui.widgets.contents import indented
from kb.tui.widgets.keybar import KeyBar
from kb.tui.widgets.reader import Reader

_SEVERITY_STYLES = {"error": "red", "warning": "yellow"}


class ReadingScreen(Screen[None]):
    """A screen with a reader. A binding with a description is also a command in the palette, and a line of the help."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("t", "contents", "Table of contents"),
        Binding("right_square_bracket", "section(1)", "Next section"),
        Binding("left_square_bracket", "section(-1)", "Previous section"),
        Binding("f", "links", "Follow a link, mapping or discussion"),
        Binding("b,backspace,alt+left,ctrl+o", "step(True)", "Go back"),
        Binding("B,alt+right", "step(False)", "Go forward"),
        Binding("L", "language", "Switch language"),
        Binding("y", "copy_name", "Copy the name"),
        Binding("c", "copy_example", "Copy an example"),
        Binding("e", "edit", "Edit the source in $EDITOR"),
        Binding("o", "open_online", "Open the published page"),
        Binding("a", "findings", "Audit findings"),
    ]

    def __init__(self, library: Library, rebuilds: Rebuilds) -> None:
        super().__init__()
        self.library, self.rebuilds = library, rebuilds
        self.reader, self.keys = Reader(library), KeyBar()
        self._actions = Background(self, "action")

    def reload(self) -> None:
        """Show what a new build has changed."""
        self.reader.reload()

    def reveal_reader(self) -> None:
        """Bring the reader into view after an action has moved it, in case it gave way to other panes."""

    def _pick(self, title: str, verb: str, choices: list[Choice], cursor: int = 0) -> None:
        self.app.push_screen(Picker(title, verb, choices, cursor))

    def _jump(self, block: int) -> None:
        self.reader.jump(block)
        self.reveal_reader()

    def _follow(self, link: Link) -> None:
        self.reader.follow(link)
        self.reveal_reader()

    def action_contents(self) -> None:
        if document := self.reader.document:
            choices = [Choice(indented(document.blocks[n]), partial(self._jump, n)) for n in document.headings]
            passed = sum(n <= self.reader.page.position[0] for n in document.headings)
            self._pick("Contents", "go", choices, passed - 1)

    def action_section(self, step: int) -> None:
        headings, here = self.reader.document.headings if self.reader.document else [], self.reader.page.position
        later, earlier = [n for n in headings if (n, 0) > here], [n for n in reversed(headings) if (n, 0) < here]
        if found := later if step > 0 else earlier:
            self.reader.page.go_to(found[0])

    def action_step(self, back: bool) -> None:
        self.reader.step(back=back)

    def action_language(self) -> None:
        self.reader.switch_language()

    def action_links(self) -> None:
        from kb.tui.document.extracts import links

        def offer(found: list[tuple[str, str, Link]]) -> None:
            if not found:
                return tell(self, "This entry has no links.")
            return self._pick(
                "Links", "follow", [Choice(name, partial(self._follow, to), at) for name, at, to in found]
            )

        if document := self.reader.document:
            self._actions.run(partial(links, document), offer)

    def _copy(self, text: str, what: str) -> None:
        self.app.copy_to_clipboard(printable(text))
        tell(self, f"Copied {what}")

    def action_copy_name(self) -> None:
        if document := self.reader.document:
            self._copy(wording.handle(document.entry), wording.handle(document.entry))

    def action_copy_example(self) -> None:
        from kb.tui.document.extracts import Example, examples

        def offer(found: list[Example]) -> None:
            copies = [partial(self._copy, example.code, "the example.") for example in found]
            if len(found) > 1:
                choices = [
                    Choice(example.title, copy, example.code.rpartition("\n")[2].strip(), example.code)
                    for example, copy in zip(found, copies, strict=True)
                ]
                self._pick("Examples", "copy", choices, sum(example.block < start for example in found))
            elif found:
                copies[0]()
            else:
                tell(self, "This entry has no example.")

        if document := self.reader.document:
            start = max(n for n in [0, *document.headings] if n <= self.reader.page.position[0])
            self._actions.run(partial(examples, document), offer)

    def action_open_online(self) -> None:
        if not (document := self.reader.document) or not (block := self.reader.block):
            return
        text = block.text or next(iter(document.entry.texts), None)
        url = (text and text.url) or document.entry.url
        if not url or not is_web(url):
            complain(
                self, f'This entry has no web address. Give the source "{document.entry.source}" a url in kb.yaml.'
            )
            return
        if text and text.url and block.section and block.section.anchor and block.section is not text.sections[0]:
            url = f"{url.partition('#')[0]}#{quote(block.section.anchor)}"
        self.reader.follow(Link(url=url))

    def action_edit(self) -> None:
        if (document := self.reader.document) and (block := self.reader.block):
            origin = block.text or next(iter(document.entry.texts), document.entry)
            self._edit(origin.source, origin.path, block.section.line if block.section else origin.line)

    def _edit(self, source: str, path: str, line: int) -> None:
        from kb.tui.editor import edit, source_file

        def run(file: Path) -> None:
            try:
                if edit(self.app, file, max(line, 1)) and self.library.project:
                    self.rebuilds.build()
            except KbError as error:
                complain(self, error)

        self._actions.run(partial(source_file, self.library.base, source, path), run)

    def action_findings(self) -> None:
        if document := self.reader.document:
            self._actions.run(partial(self._findings, document), partial(self._offer_findings, document))

    def _findings(self, document: Document) -> list[Choice]:
        return [
            Choice(
                f"{found.severity}  {found.rule}",
                partial(self._edit, found.source or document.entry.source, found.path, found.line),
                found.message,
                f"{found.message}\n\n{found.source or document.entry.source}:{found.path}:{found.line}",
                _SEVERITY_STYLES.get(found.severity, ""),
            )
            for found in self.library.base.audit(document.entry.id).findings
        ]

    def _offer_findings(self, document: Document, choices: list[Choice]) -> None:
        name = wording.headline(document.entry)
        if choices:
            self._pick(f"Findings in {name}", "edit", choices)
        else:
            tell(self, f"The audit finds nothing wrong with {name}.")
