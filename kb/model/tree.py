"""A document as a tree. Every reader yields one, and Markdown, plain text, Rich and HTML are each rendered from it.

Text is a plain `str`, in which a newline is only where its author wrapped the line. Lines and columns count from 1,
in the source file, and are 0 where they are unknown. Nodes are msgspec's structs, since a build makes millions.
The store keeps a node as its tag and its fields in order: add a field at the end, with a default.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, Literal, Protocol, TypeVar

from msgspec import Struct, msgpack, structs

from kb.model.records import LinkKind


class _Node(Struct, frozen=True, gc=False, array_like=True):
    pass


class Code(_Node, frozen=True, tag="c"):
    text: str


class Math(_Node, frozen=True, tag="m"):
    latex: str
    plain: str  # As a terminal shows it. The conversion is slow, so it is done once.
    line: int = 0


class Styled(_Node, frozen=True, tag="s"):
    style: Literal["strong", "em", "del", "sup", "sub"]
    children: Inlines


class Reference(_Node, frozen=True, tag="a"):
    """A link of any kind. One with no children takes the title of its target, from the linker."""

    kind: LinkKind
    target: str
    children: Inlines = ()
    line: int = 0
    column: int = 0

    @property
    def href(self) -> str:
        """The link's target in Markdown, and in a result's `links`."""
        return self.target if self.kind is LinkKind.URL else f"{self.kind}:{self.target}"


class Image(_Node, frozen=True, tag="img"):
    target: str
    alt: str = ""
    line: int = 0
    column: int = 0
    width: str = ""  # As its author gave it, such as "300", "300px" or "50%".


class Anchor(_Node, frozen=True, tag="id"):
    """A name for its place: an HTML id, or a label of Sphinx or MyST. It shows nothing."""

    name: str


class FootnoteReference(_Node, frozen=True, tag="fr"):
    label: str


class Break(_Node, frozen=True, tag="br"):
    pass


class Heading(_Node, frozen=True, tag="h"):
    """A heading. At the top of the tree, it starts a section."""

    level: int
    children: Inlines
    line: int = 0
    id: str = ""  # One that its author gave.
    unpublished: bool = False  # Its author keeps its section out of the site's search.


class Paragraph(_Node, frozen=True, tag="p"):
    children: Inlines
    line: int = 0


class CodeBlock(_Node, frozen=True, tag="pre"):
    text: str
    language: str = ""
    line: int = 0  # Of the first line of `text`. Code that was copied in from another file has 0.
    options: str = ""  # What follows the language after a fence, such as "name=short".


class LinkedCode(CodeBlock, frozen=True, tag="lc"):
    """Code as the layout gives it to a reader who browses. It is never stored."""

    spans: Spans = ()
    whole: str = ""  # What to copy, where kb knows the language.


class MathBlock(_Node, frozen=True, tag="mb"):
    latex: str
    plain: str
    line: int = 0


class Item(_Node, frozen=True, tag="li"):
    children: Blocks
    checked: bool | None = None  # In a task list.


class List(_Node, frozen=True, tag="l"):
    children: tuple[Item, ...]
    start: int | None = None  # None for bullets.


class Field(_Node, frozen=True, tag="f"):
    """A parameter, result, attribute or exception. `head` is its type as written, and `children` its meaning."""

    name: str  # Or several, with commas between them; or none.
    head: Inlines
    children: Blocks


class FieldList(_Node, frozen=True, tag="fl"):
    children: tuple[Field, ...]


class Definition(_Node, frozen=True, tag="d"):
    head: Inlines
    children: Blocks


class Topic(_Node, frozen=True, tag="t"):
    """A titled part that is no section, such as a docstring's Examples. A title alone has no children."""

    head: Inlines
    children: Blocks = ()
    kind: str = ""  # Of a docstring's section, its usual title in lower case: parameters, returns, examples, ...


class Admonition(_Node, frozen=True, tag="n"):
    kind: str  # note, warning, deprecated, versionadded, tab, details, ...
    head: Inlines
    children: Blocks
    version: str = ""  # Of deprecated, versionadded and their like.


class Quote(_Node, frozen=True, tag="q"):
    children: Blocks


class Cell(_Node, frozen=True, tag="td"):
    children: Blocks
    columns: int = 1
    rows: int = 1


class Row(_Node, frozen=True, tag="tr"):
    """A table's row. As in HTML, it lacks the cells that one from an earlier row spans."""

    children: tuple[Cell, ...]


class Table(_Node, frozen=True, tag="tb"):
    children: tuple[Row, ...]
    header_rows: int = 1


class Footnote(_Node, frozen=True, tag="fn"):
    label: str
    children: Blocks


class Rule(_Node, frozen=True, tag="hr"):
    pass


Inline = str | Code | Math | Styled | Reference | Image | Anchor | FootnoteReference | Break
_Container = List | FieldList | Definition | Topic | Admonition | Quote | Table | Footnote
Block = Heading | Paragraph | CodeBlock | MathBlock | Rule | Anchor | _Container
Node = Inline | Block | Item | Field | Row | Cell
Spans = tuple[tuple[int, int, str], ...]  # The start and end of each name in some code, and its entry's id.
Inlines = tuple[Inline, ...]
Blocks = tuple[Block, ...]

_Some = TypeVar("_Some", bound=Node)
_HEADED = frozenset({Field, Definition, Topic, Admonition})
_PARENTS = _HEADED | {Styled, Reference, Heading, Paragraph, Item, List, FieldList, Quote, Cell, Row, Table, Footnote}
_DECODER = msgpack.Decoder(Blocks)


class _Section(Protocol):
    @property
    def tree(self) -> bytes: ...


def pack(blocks: Sequence[Block]) -> bytes:
    """Records and results hold a tree in this form, which takes a fraction of the memory."""
    return msgpack.encode(blocks)


def unpack(*sections: _Section) -> Blocks:
    """The blocks of some sections, of a record or of a result. Each starts with its heading."""
    return tuple(block for section in sections if section.tree for block in _DECODER.decode(section.tree))


def walk(nodes: Sequence[Node]) -> Iterator[Node]:
    """Every node, in reading order."""
    pending: list[Any] = list(nodes[::-1])
    while pending:
        yield (node := pending.pop())
        if type(node) in _PARENTS:
            pending += node.children[::-1]
            if type(node) in _HEADED:
                pending += node.head[::-1]


def transformed(nodes: Iterable[_Some], change: Callable[[Node], Sequence[Node] | None]) -> tuple[_Some, ...]:
    """A copy in which each node but text is replaced by those that `change` gives. With None, the node stays."""
    result: list[Any] = []
    node: Any
    for node in nodes:
        if type(node) is not str and (changed := change(node)) is not None:
            result += changed
        elif type(node) in _HEADED:
            head, children = transformed(node.head, change), transformed(node.children, change)
            result.append(structs.replace(node, head=head, children=children))
        elif type(node) in _PARENTS:
            result.append(structs.replace(node, children=transformed(node.children, change)))
        else:
            result.append(node)
    return tuple(result)


def merged(nodes: Iterable[Inline]) -> Inlines:
    """The nodes with each run of text as one string, and no space or break at either end."""
    result: list[Inline] = []
    run: Any
    for kind, run in groupby(nodes, type):
        if kind is not str:
            result += run
        elif text := "".join(run):
            result.append(text)
    for end, strip in ((0, str.lstrip), (-1, str.rstrip)):
        while result and isinstance(edge := result[end], str | Break):
            if isinstance(edge, str) and (text := strip(edge)):
                result[end] = text
                break
            del result[end]
    return tuple(result)


def paragraph(*nodes: Inline, line: int = 0) -> Blocks:
    """One paragraph, or none where it would be empty."""
    return (Paragraph(children, line),) if (children := merged(nodes)) else ()


def table(rows: Iterable[Iterable[Inline]]) -> Table:
    """A table whose first row is its header, and whose cells are one node each."""
    return Table(tuple(Row(tuple(Cell(paragraph(cell)) for cell in row)) for row in rows))


def grid(table: Table) -> list[list[Cell | None]]:
    """The rows at their full width, with None at each place that another cell spans."""
    rows: list[list[Cell | None]] = []
    covered: dict[int, int] = {}  # For each column, the index of the first row in which it is free again.
    for index, row in enumerate(table.children):
        places: list[Cell | None] = []
        for cell in row.children:
            while covered.get(len(places), 0) > index:
                places.append(None)
            if cell.rows > 1:
                covered.update(dict.fromkeys(range(len(places), len(places) + cell.columns), index + cell.rows))
            places += [cell, *[None] * (cell.columns - 1)]
        rows.append(places)
    width = max(map(len, rows), default=0)
    return [row + [None] * (width - len(row)) for row in rows]


def as_list(fields: FieldList) -> List:
    """The list that every renderer shows for it: "**name** (type) - meaning"."""
    items = []
    for field in fields.children:
        head: Inlines = field.head
        if field.name:
            name = Styled("strong", (field.name,))
            head = (name, " (", *head, ")") if head else (name,)
        body = field.children
        if body and isinstance(body[0], Paragraph):
            head, body = (*head, " - ", *body[0].children) if head else body[0].children, body[1:]
        items.append(Item((Paragraph(head), *body)))
    return List(tuple(items))


def as_inlines(blocks: Sequence[Block | Item | Row | Cell]) -> Inlines:
    """Blocks on one line, as a cell in Markdown needs them: a break stands between them."""
    if len(blocks) == 1 and isinstance(blocks[0], Paragraph):
        return blocks[0].children
    result: list[Inline] = []
    for block in blocks:
        match block:
            case Paragraph() | Heading():
                result += block.children
            case CodeBlock():
                result.append(Code(" ".join(block.text.split())))
            case MathBlock():
                result.append(Math(block.latex, block.plain.replace("\n", "; "), block.line))
            case FieldList():
                result += as_inlines([as_list(block)])
            case Definition() | Topic() | Admonition():
                result += as_inlines([Paragraph(block.head), *block.children])
            case Anchor():
                result.append(block)
                continue
            case Rule():
                continue
            case _:
                result += as_inlines(block.children)
        result.append(Break())
    return merged(result)
