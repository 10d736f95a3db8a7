"""Makes the tree's nodes of elements whose children are known. Markdown and HTML share this."""

from collections.abc import Sequence
from itertools import groupby, takewhile
from typing import Any

from msgspec import Struct, field

from kb import limits
from kb.errors import Unreadable
from kb.model import tree
from kb.model.records import LinkKind
from kb.text.formulas import readable

_STYLES = frozenset({"strong", "em", "del", "sup", "sub"})
_HEADINGS = frozenset(f"h{level}" for level in range(1, 7))
_SCHEMES = {kind.value: kind for kind in (LinkKind.LABEL, LinkKind.DOCUMENT, LinkKind.API, LinkKind.EXAMPLE)}
_INLINE_TYPES = frozenset(tree.Inline.__args__)


class Element(Struct):
    tag: str  # As in HTML.
    line: int = 0
    column: int = 0
    value: Any = None  # What its node needs beside its children, such as a link's target.
    ending: str = ""  # Of a heading: text that the parser left out of its children.
    is_unsearched: bool = False  # Of a heading.
    children: list[Any] = field(default_factory=list)  # Nodes of any kind, and None between paragraphs.


def check_depth(depth: int, line: int) -> None:
    if depth > 2 * limits.NESTING:  # A list and its item are two elements.
        raise Unreadable(f"nested more than {limits.NESTING} levels deep. Flatten it.", line or None)


def height(nodes: Sequence[Any]) -> int:
    """How many levels lie below these nodes."""
    levels = 0
    while nodes := [child for node in nodes for child in getattr(node, "children", ())]:
        levels += 1
    return levels


def characters(nodes: Sequence[tree.Node]) -> str:
    """The text and the code in these nodes, with nothing between them."""
    return "".join(node if isinstance(node, str) else getattr(node, "text", "") for node in tree.walk(nodes))


def math(latex: str, line: int) -> tree.Math:
    return tree.Math(latex, readable(latex).replace("\n", "; "), line)


def math_block(latex: str, line: int) -> tree.MathBlock:
    return tree.MathBlock(latex, readable(latex), line)


def as_blocks(nodes: Sequence[Any], line: int) -> tree.Blocks:
    """Runs of inline nodes become paragraphs, and items, cells and rows that lack their parent get one."""
    if len(nodes) == 1 and type(nodes[0]) is str:  # As most cells are.
        return (tree.Paragraph((text,), line),) if (text := nodes[0].strip()) else ()
    blocks: list[tree.Block] = []
    for kind, group in groupby(nodes, lambda node: str if type(node) in _INLINE_TYPES else type(node)):
        run = tuple(group)
        if kind is str:
            children = tree.merged(run)
            only_anchors = all(type(node) is tree.Anchor or node == " " for node in children)
            anchors = (node for node in children if isinstance(node, tree.Anchor))
            blocks += anchors if only_anchors else [tree.Paragraph(children, line)]
        elif kind is tree.Item:
            blocks.append(tree.List(run))
        elif kind is Element:
            blocks += _table(list(run), line)
        elif run[0] is not None:
            blocks += run
    return tuple(blocks)


def nodes_of(element: Element) -> Sequence[Any]:
    tag, children, line, value = element.tag, element.children, element.line, element.value
    if tag in ("td", "th", "tr"):
        return [element]  # Only their table knows what they are.
    if tag == "p":
        return [None, *as_blocks(children, line), None]
    if tag == "li":
        return [tree.Item(as_blocks(children, line), value if isinstance(value, bool) else None)]
    if tag in _STYLES:
        return [tree.Styled(tag, as_inlines(children))] if _are_inline(children) else children  # type: ignore[arg-type]
    if tag == "a":
        scheme, colon, rest = value.partition(":")
        kind, target = (_SCHEMES[scheme], rest) if colon and scheme in _SCHEMES else (LinkKind.URL, value)
        return [tree.Reference(kind, target, as_inlines(children), line, element.column)]
    if tag in _HEADINGS:
        title = tree.merged([*as_inlines(children), element.ending])
        return [tree.Heading(int(tag[1]), title, line, value or "", element.is_unsearched)]
    match tag:
        case "ul" | "ol":
            items = tuple(child for child in children if type(child) is tree.Item)
            rest = as_blocks([child for child in children if type(child) is not tree.Item], line)
            return [*([tree.List(items, value if tag == "ol" else None)] if items else []), *rest]
        case "table":
            return _table(children, line)
        case "img":
            return [tree.Image(value, " ".join(characters(as_inlines(children)).split()), line, element.column)]
        case "blockquote" if value:
            return [tree.Admonition(value.lower(), (value,), as_blocks(children, line))]
        case "blockquote":
            return [tree.Quote(as_blocks(children, line))]
        case "details":
            blocks = as_blocks(children, line)
            title = blocks[0].head if blocks and isinstance(blocks[0], tree.Topic) else ()
            return [tree.Admonition("details", title, blocks[bool(title) :])]
        case "footnote":
            return [tree.Footnote(value, as_blocks(children, line))]
    return []


def _are_inline(nodes: list[Any]) -> bool:
    return _INLINE_TYPES.issuperset(map(type, nodes))


def as_inlines(nodes: list[Any]) -> tree.Inlines:
    return tuple(nodes) if _are_inline(nodes) else tree.as_inlines(as_blocks(nodes, 0))


def _table(children: list[Any], line: int) -> tree.Blocks:
    """What stands in it outside any cell, such as a caption, goes before it."""
    rows: list[list[Element]] = []
    outside: list[Any] = []
    for is_row, group in groupby(children, lambda child: type(child) is Element and child.tag == "tr"):
        for members in [row.children for row in group] if is_row else [list(group)]:
            rows.append([member for member in members if type(member) is Element])
            outside += [member for member in members if type(member) is not Element]
    rows = [row for row in rows if row]
    body = tuple(
        tree.Row(tuple(tree.Cell(as_blocks(cell.children, cell.line), *cell.value or ()) for cell in row))
        for row in rows
    )
    head = len(list(takewhile(lambda row: all(cell.tag == "th" for cell in row), rows)))
    if head and not any(cell.children for cell in body[0].children):  # Markdown has no table without a header.
        body, head = body[1:], head - 1
    return (*as_blocks(outside, line), *([tree.Table(body, head)] if body else []))
