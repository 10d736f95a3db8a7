"""The blocks that a layout yields and that each medium's renderer draws. Their words are always text, never markup.

A style says what some words are, and each renderer decides how that looks, if it shows at all. A span may have several,
with spaces between them: `name` (of an API, or other code), `label` (kb's own words, which a web page translates),
`strong`, `quiet`, `match`, `formulas` (text with LaTeX between dollar signs), or a severity, an action or an effort.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple, Self, dataclass_transform

if TYPE_CHECKING:
    from kb.model import tree
    from kb.model.apis import Signature
    from kb.model.results.details import EntryText, TextSection


@dataclass_transform(frozen_default=True)
class _Fields:
    """A class with the fields that it annotates. As named tuples, these would add 3.5 ms to each piped look-up."""

    def __init_subclass__(cls) -> None:
        cls.__match_args__ = tuple(cls.__annotations__)  # type: ignore[attr-defined, misc]

    def __init__(self, *values: object, **named: object) -> None:
        vars(self).update(zip(type(self).__annotations__, values, strict=False), **named)

    def replace(self, **changes: object) -> Self:
        return type(self)(**vars(self) | changes)


class Link(NamedTuple):
    """Where some words lead. A medium follows the first of these that it can, and otherwise shows the words alone."""

    entry: str | None = None  # An id.
    anchor: str | None = None
    url: str | None = None
    name: str | None = None  # Of an API, which may have no entry.
    filters: tuple[tuple[str, str], ...] = ()  # Of a list of entries, such as ("tag", "faq").
    lang: str | None = None  # Of an entry that is a translation.


class Span(_Fields):
    text: str
    style: str = ""
    link: Link | None = None


Line = str | Span | Sequence[str | Span]


class Fact(_Fields):
    title: str
    value: Line
    lang: str | None = None  # The language of the one text that it holds for.


class Facts(_Fields):
    facts: Sequence[Fact]


class Head(_Fields):
    """The top of an entry's page."""

    title: Span
    kind: str
    version: str | None
    notices: Sequence[Span]  # Each has the style deprecated or incomplete, and its first word says what it is.
    facts: Sequence[Fact]


class Heading(_Fields):
    """A title. Level 1 is that of a whole report, and from level 2 on the next block follows closely."""

    line: Line
    level: int = 2
    underlined: bool = False  # In plain text, which has no other way to mark it.


class Paragraph(_Fields):
    """A line of prose. A medium that has links leaves out an "address"."""

    line: Line
    kind: Literal["", "lead", "caption", "byline", "mapped", "example", "address"] = ""


class Passage(_Fields):
    """Part of a document, both as plain text and as a tree, which is unpacked only by the renderers that draw it."""

    title: str
    plain: str  # Without the title.
    nodes: Callable[[], tree.Blocks]  # With the title.
    text: EntryText | None = None  # Where it is from, which gives its links and pictures their targets.
    section: TextSection | None = None
    is_lead: bool = False


class Code(_Fields):
    text: str
    language: str = "python"
    linked: tree.LinkedCode | None = None


class Signatures(_Fields):
    shown: Sequence[Signature]
    whole: Sequence[Signature]  # Where these differ from those shown, each medium has its own way to them.
    language: str
    one_param_a_line: bool = False
    types: Mapping[str, str] | None = None  # The id of each type that they name.


class Pair(_Fields):
    """Pieces of code, each with its library's name, side by side where there is room."""

    sides: Sequence[tuple[str, str]]
    is_example: bool


class Table(_Fields):
    header: Sequence[Line]
    rows: Sequence[Sequence[Line]]


class Row(_Fields):
    """An entry in a list."""

    id: str
    title: str
    summary: str
    handle: str | None = None  # What to give `kb show`, where the title is no name.


class Entries(_Fields):
    rows: Sequence[Row]
    more: int = 0  # How many were left out.
    cut: bool = False  # Each row keeps to one line of a screen.


class Note(_Fields):
    line: Line
    places: Sequence[Line] = ()


class Item(_Fields):
    """One thing in a list, with notes under it. Its `aside` stands beside it where there is room."""

    line: Line
    notes: Sequence[Note] = ()
    aside: str = ""


class Group(_Fields):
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
