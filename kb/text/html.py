"""Builds a tree from elements as they open and close. Markdown's and HTML's share one stack, so each may hold the
other. A tag that HTML does not have, as in `vector<int>`, stays text."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from html.parser import HTMLParser
from itertools import groupby, takewhile
from typing import Any

from kb import limits
from kb.errors import Unreadable
from kb.model import tree
from kb.model.records import LinkKind
from kb.text.formulas import readable
from kb.text.hidden import UNSEARCHED

_ALIASES = {"b": "strong", "i": "em", "s": "del", "strike": "del", "kbd": "code", "tt": "code", "samp": "code"}
_STYLES = frozenset({"strong", "em", "del", "sup", "sub"})
_INLINE = _STYLES | {"a", "code", "script", "style"}
_HEADINGS = frozenset(f"h{level}" for level in range(1, 7))
_BLOCK = _HEADINGS | {"pre", "ul", "ol", "li", "table", "tr", "td", "th", "blockquote", "details", "summary"}
_GAPS = re.compile("p|div|dl|dt|dd|section|article|aside|figure|figcaption|center|caption")
_SILENT = re.compile(
    "abbr|big|body|button|cite|col|colgroup|font|footer|head|header|html|iframe|ins|link|mark|meta|nav|nobr|path"
    "|picture|small|source|span|svg|tbody|tfoot|thead|u|video|wbr"
)
# What an opening tag closes, and the elements past which it does not look.
_CLOSES = {"li": ({"li"}, {"ul", "ol"}), "tr": ({"tr"}, {"table"})}
_CLOSES |= dict.fromkeys(("td", "th"), ({"td", "th"}, {"tr", "table"}))
_SCHEMES = {kind.value: kind for kind in (LinkKind.LABEL, LinkKind.DOCUMENT, LinkKind.API, LinkKind.EXAMPLE)}
_MATH = re.compile(r"(?<![\\\w$])(\$\$?)(?=\S)([^$]+?)(?<=\S)\1(?!\w)")
_INLINE_TYPES = frozenset(tree.Inline.__args__)
_WIDEST_SPAN = 100


@dataclass(slots=True)
class Element:
    tag: str  # As in HTML.
    line: int = 0
    column: int = 0
    value: Any = None  # What its node needs beside its children, such as a link's target.
    is_html: bool = False
    ending: str = ""  # Of a heading: text that the parser left out of its children.
    is_unsearched: bool = False  # Of a heading.
    children: list[Any] = field(default_factory=list)  # Nodes of any kind, and None between paragraphs.


class Builder(HTMLParser):
    def __init__(self, embedded: Mapping[int, tree.Blocks]) -> None:
        super().__init__()
        self.stack = [Element("body")]
        self._embedded = embedded
        self._start = (0, 0)

    def open(self, element: Element) -> None:
        self.stack.append(element)
        _check_depth(len(self.stack), element.line)

    def embedded(self, line: int) -> tree.Blocks:
        """The blocks that were read on their own, for the placeholder on a line."""
        level: Sequence[tree.Node] = (blocks := self._embedded.get(line, ()))
        depth = len(self.stack)
        while level := [child for node in level for child in getattr(node, "children", ())]:
            _check_depth(depth := depth + 1, line)
        return blocks

    def close_top(self, *, is_ended: bool = True) -> None:
        element = self.stack.pop()
        # With no end, <s> is more often a token of a language model than the start of a style.
        is_void = not is_ended and element.tag in _INLINE and element.tag != "a"
        self.stack[-1].children += element.children if is_void else _nodes(element)

    def close_html(self, *, only_inline: bool = False) -> None:
        while self.stack[-1].is_html and (not only_inline or self.stack[-1].tag in _INLINE):
            self.close_top(is_ended=False)

    def blocks(self) -> tree.Blocks:
        self.close_html()
        return as_blocks(self.stack[0].children, 0)

    def html(self, source: str, line: int, column: int) -> None:
        self._start = (line, column)
        self.feed(source.replace("<![", "&lt;!["))  # HTMLParser raises on a marked section that it does not know.
        self.close()
        self.reset()

    @property
    def _place(self) -> tuple[int, int]:
        line, column = self.getpos()
        return self._start[0] + line - 1, column + (self._start[1] if line == 1 else 1)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        tag, values = _ALIASES.get(tag, tag), {name: value or "" for name, value in attrs}
        if tag in _CLOSES:
            self._close(*_CLOSES[tag])
        name = values.get("id") or (values.get("name") if tag == "a" else None)
        is_link = tag == "a" and values.get("href")
        if is_link or tag in _BLOCK or (tag in _INLINE and tag != "a"):
            self.open(Element(tag, *self._place, _value(tag, values), True, is_unsearched=UNSEARCHED in values))
        elif tag == "img":
            image = tree.Image(values.get("src", ""), values.get("alt", ""), *self._place, values.get("width", ""))
            self.stack[-1].children.append(image)
        elif tag in ("br", "hr") or _GAPS.fullmatch(tag):
            self.stack[-1].children.append({"br": tree.Break(), "hr": tree.Rule()}.get(tag))
        elif tag != "a" and not _SILENT.fullmatch(tag):
            return self.handle_data(self.get_starttag_text() or "")
        if name and tag not in _HEADINGS:
            self.stack[-1].children.append(tree.Anchor(name))
        return None

    def handle_endtag(self, tag: str) -> None:
        if _GAPS.fullmatch(tag):
            self.stack[-1].children.append(None)
        elif tag == "br" and self.stack[-1].children[-1:] != [tree.Break()]:  # As browsers read </br>.
            self.stack[-1].children.append(tree.Break())
        else:
            self._close({_ALIASES.get(tag, tag)}, set() if tag == "table" else {"table"})

    def handle_data(self, data: str) -> None:
        if any(element.tag in ("pre", "code") for element in self.stack[-2:]):
            self.stack[-1].children.append(data)
            return
        parts = _MATH.split(re.sub(r"\s+", " ", data))
        self.stack[-1].children.append(parts[0])
        for latex, after in zip(parts[2::3], parts[3::3], strict=True):
            # With no line, the audit skips it: not every site typesets a formula inside HTML.
            self.stack[-1].children += [math(latex, 0), after]

    def handle_comment(self, data: str) -> None:
        if self._place[0] in self._embedded:
            self.stack[-1].children += [None, *self.embedded(self._place[0]), None]

    def _close(self, tags: set[str], bounds: set[str]) -> None:
        for element in takewhile(lambda e: e.is_html and e.tag not in bounds, self.stack[::-1]):
            if element.tag in tags:
                while self.stack[-1] is not element:
                    self.close_top(is_ended=False)
                self.close_top()
                return


def _check_depth(depth: int, line: int) -> None:
    if depth > 2 * limits.NESTING:  # A list and its item are two elements.
        raise Unreadable(f"nested more than {limits.NESTING} levels deep. Flatten it.", line)


def math(latex: str, line: int) -> tree.Math:
    return tree.Math(latex, readable(latex).replace("\n", "; "), line)


def math_block(latex: str, line: int) -> tree.MathBlock:
    return tree.MathBlock(latex, readable(latex), line)


def html_blocks(source: str, line: int) -> tree.Blocks:
    builder = Builder({})
    builder.html(source, line, 1)
    return builder.blocks()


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


def _value(tag: str, attributes: dict[str, str]) -> Any:
    def number(name: str) -> int:
        return int(given) if re.fullmatch(r"[0-9]{1,6}", given := attributes.get(name, "").strip()) else 1

    if tag in ("td", "th"):
        return max(1, min(number("colspan"), _WIDEST_SPAN)), max(1, number("rowspan"))
    return number("start") if tag == "ol" else attributes.get("href" if tag == "a" else "id")


def _nodes(element: Element) -> Sequence[Any]:
    tag, children, line, value = element.tag, element.children, element.line, element.value
    if tag in ("td", "th", "tr"):
        return [element]  # Only their table knows what they are.
    if tag == "p":
        return [None, *as_blocks(children, line), None]
    if tag == "li":
        return [tree.Item(as_blocks(children, line), value if isinstance(value, bool) else None)]
    if tag in _STYLES:
        return [tree.Styled(tag, _inlines(children))] if _are_inline(children) else children  # type: ignore[arg-type]
    if tag == "a":
        scheme, colon, rest = value.partition(":")
        kind, target = (_SCHEMES[scheme], rest) if colon and scheme in _SCHEMES else (LinkKind.URL, value)
        return [tree.Reference(kind, target, _inlines(children), line, element.column)]
    if tag in _HEADINGS:
        title = tree.merged([*_inlines(children), element.ending])
        return [tree.Heading(int(tag[1]), title, line, value or "", element.is_unsearched)]
    match tag:
        case "ul" | "ol":
            items = tuple(child for child in children if type(child) is tree.Item)
            rest = as_blocks([child for child in children if type(child) is not tree.Item], line)
            return [*([tree.List(items, value if tag == "ol" else None)] if items else []), *rest]
        case "table":
            return _table(children, line)
        case "img":
            said = (node if type(node) is str else getattr(node, "text", "") for node in tree.walk(_inlines(children)))
            return [tree.Image(value, " ".join("".join(said).split()), line, element.column)]
        case "code":
            return [tree.Code("".join(children))] if all(type(child) is str for child in children) else children
        case "pre":
            text = "".join(_typed(children))
            return [tree.CodeBlock(text.strip("\n"), "", line + text.startswith("\n"))]
        case "blockquote" if value and not element.is_html:
            return [tree.Admonition(value.lower(), (value,), as_blocks(children, line))]
        case "blockquote":
            return [tree.Quote(as_blocks(children, line))]
        case "summary":
            return [tree.Topic(tree.merged(_inlines(children)))]
        case "details":
            blocks = as_blocks(children, line)
            title = blocks[0].head if blocks and isinstance(blocks[0], tree.Topic) else ()
            return [tree.Admonition("details", title, blocks[bool(title) :])]
        case "footnote":
            return [tree.Footnote(value, as_blocks(children, line))]
    return []


def _are_inline(nodes: list[Any]) -> bool:
    return _INLINE_TYPES.issuperset(map(type, nodes))


def _inlines(nodes: list[Any]) -> tree.Inlines:
    return tuple(nodes) if _are_inline(nodes) else tree.as_inlines(as_blocks(nodes, 0))


def _typed(nodes: list[Any]) -> Iterator[str]:
    for node in tree.walk([node for node in nodes if node is not None and type(node) is not Element]):
        if isinstance(node, str):
            yield node
        elif isinstance(node, tree.Code | tree.Break):
            yield getattr(node, "text", "\n")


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
