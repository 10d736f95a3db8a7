"""The blocks that a layout yields and that each medium's renderer draws. Their words are always text, never markup.

A piped look-up imports this module, so they are named tuples, which cost less to define than dataclasses.

A style says what some words are, and each renderer decides how that looks, if it shows at all. A span may have several,
with spaces between them: `name` (of an API, or other code), `label` (kb's own words, which a web page translates),
`strong`, `quiet`, `match`, `formulas` (text with LaTeX between dollar signs), or a severity, an action or an effort.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from kb.model import tree
    from kb.model.apis import Signature
    from kb.model.results.details import EntryText, TextSection


class Link(NamedTuple):
    """Where some words lead. A medium follows the first of these that it can, and otherwise shows the words alone."""

    entry: str | None = None  # An id.
    anchor: str | None = None
    url: str | None = None
    name: str | None = None  # Of an API, which may have no entry.
    filters: tuple[tuple[str, str], ...] = ()  # Of a list of entries, such as ("tag", "faq").


class Span(NamedTuple):
    text: str
    style: str = ""
    link: Link | None = None


Line = str | Span | Sequence[str | Span]


class Fact(NamedTuple):
    title: str
    value: Line
    lang: str | None = None  # The language of the one text that it holds for.


class Facts(NamedTuple):
    facts: Sequence[Fact]


class Head(NamedTuple):
    """The top of an entry's page."""

    title: Span
    kind: str
    version: str | None
    notices: Sequence[Span]  # Each starts with the word that is its style: deprecated or incomplete.
    facts: Sequence[Fact]


class Heading(NamedTuple):
    """A title. Level 1 is that of a whole report, and from level 2 on the next block follows closely."""

    line: Line
    level: int = 2
    underlined: bool = False  # In plain text, which has no other way to mark it.


class Paragraph(NamedTuple):
    """A line of prose. A medium that has links leaves out an "address"."""

    line: Line
    kind: Literal["", "lead", "caption", "byline", "mapped", "example", "address"] = ""


class Passage(NamedTuple):
    """Part of a document, both as plain text and as a tree, which is unpacked only by the renderers that draw it."""

    title: str
    plain: str  # Without the title.
    nodes: Callable[[], tree.Blocks]  # With the title.
    text: EntryText | None = None  # Where it is from, which gives its links and pictures their targets.
    section: TextSection | None = None
    is_lead: bool = False


class Code(NamedTuple):
    text: str
    language: str = "python"


class Signatures(NamedTuple):
    shown: Sequence[Signature]
    whole: Sequence[Signature]  # Where these differ from those shown, each medium has its own way to them.
    language: str
    one_param_a_line: bool = False


class Pair(NamedTuple):
    """Pieces of code, each with its library's name, side by side where there is room."""

    sides: Sequence[tuple[str, str]]
    is_example: bool


class Table(NamedTuple):
    header: Sequence[Line]
    rows: Sequence[Sequence[Line]]


class Row(NamedTuple):
    """An entry in a list."""

    id: str
    title: str
    summary: str
    handle: str | None = None  # What to give `kb show`, where the title is no name.


class Entries(NamedTuple):
    rows: Sequence[Row]
    more: int = 0  # How many were left out.
    cut: bool = False  # Each row keeps to one line of a screen.


class Note(NamedTuple):
    line: Line
    places: Sequence[Line] = ()


class Item(NamedTuple):
    """One thing in a list, with notes under it. Its `aside` stands beside it where there is room."""

    line: Line
    notes: Sequence[Note] = ()
    aside: str = ""


class Group(NamedTuple):
    """Blocks that belong together."""

    blocks: Sequence[Block]
    kind: Literal["lines", "comment", "reply", "mapping", "text"] = "lines"
    lang: str | None = None  # Of a text.

    @property
    def is_tight(self) -> bool:
        """Whether there are no blank lines between its blocks."""
        return self.kind not in ("mapping", "text")


Block = Head | Heading | Paragraph | Passage | Code | Signatures | Pair | Table | Facts | Entries | Item | Group


def spans(line: Line) -> list[Span]:
    parts = [line] if isinstance(line, str | Span) else line
    return [Span(part) if isinstance(part, str) else part for part in parts]


def text_of(line: Line) -> str:
    return line if isinstance(line, str) else "".join(span.text for span in spans(line))


def separated(parts: Sequence[Span], separator: str = ", ") -> list[str | Span]:
    line: list[str | Span] = []
    for part in parts:
        line += (separator, part)
    return line[1:]


def walk(blocks: Sequence[Block]) -> Iterator[Block]:
    """Every block, with those inside groups."""
    for block in blocks:
        yield block
        if isinstance(block, Group):
            yield from walk(block.blocks)
