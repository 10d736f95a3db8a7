"""What the reader shows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count

from rich.console import RenderableType
from rich.style import Style

from kb.model.results.details import Detail, EntryText, TextSection
from kb.render import blocks as layout
from kb.render.blocks import Link

_LINK = Style(color="blue", underline=True, dim=False)
_serials = count()


def is_web(href: str) -> bool:
    return href.startswith(("https://", "http://")) and href.isprintable()


def followed(link: Link | None) -> Link | None:
    """Where a link leads in the reader: to an entry, by id or by name, or else to a web page."""
    if link and (link.entry or link.name):
        return Link(link.entry or link.name, link.anchor)
    return Link(url=link.url) if link and link.url and is_web(link.url) else None


def link_style(link: Link) -> Style | None:
    """A link's style. Its serial number tells two links to one place apart, and joins the lines of a wrapped one."""
    target = followed(link)
    return _LINK + Style(meta={"link": (next(_serials), *target)}) if target else None


def link_in(style: Style | None) -> tuple[int, Link] | None:
    found = style.meta.get("link") if style else None
    return (found[0], Link(*found[1:])) if found else None


@dataclass(frozen=True, slots=True)
class Block:
    """A part of the page that is drawn in one go, when it comes into view."""

    view: Callable[[int], RenderableType]  # Given the width.
    size: int = 3  # A guess at its lines, for the scroll bar until it is laid out.
    title: str = ""  # For the table of contents, where the block starts a section.
    level: int = 2
    text: EntryText | None = None
    section: TextSection | None = None
    joined: bool = False  # The next block continues it, with no blank line between.


@dataclass(frozen=True, slots=True)
class Document:
    """An entry, its layout, and the blocks that the reader makes of that."""

    entry: Detail
    layout: Sequence[layout.Block]
    blocks: Sequence[Block]

    @property
    def lang(self) -> str | None:
        return self.entry.texts[0].lang if self.entry.texts else None

    @property
    def languages(self) -> list[str]:
        return sorted({text.lang for text in self.entry.texts})

    @property
    def texts(self) -> list[EntryText]:
        """The entry's texts that are shown."""
        return list({id(block.text): block.text for block in self.blocks if block.text}.values())

    @property
    def headings(self) -> list[int]:
        return [index for index, block in enumerate(self.blocks) if block.title]

    def find(self, anchor: str | None, title: str | None) -> int:
        """The block that starts a section. A text's opening is best read from the top, with the signature."""
        sections = [(index, block.section) for index, block in enumerate(self.blocks) if block.section]
        fits = [(bool(anchor) and s.anchor == anchor, bool(title) and s.title == title, -i) for i, s in sections]
        by_anchor, by_title, index = max(fits, default=(False, False, 0))
        return -index if (by_anchor or by_title) and self.blocks[-index].title else 0
