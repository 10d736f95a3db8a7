"""Parsed HTML to a tree. Only words and structure come through: no tag, attribute or script does."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import Enum, auto
from typing import Any

from selectolax.lexbor import LexborNode

from kb.model import tree
from kb.text.elements import Element, as_blocks, as_inlines, check_depth, nodes_of
from kb.text.html import leaves
from kb.text.language import unwrapped

_ALIASES = {"b": "strong", "i": "em", "var": "em", "s": "del", "strike": "del"}
_MOST_JOINED = 100  # Blocks that the descriptions of one term may add up to. Each addition copies the earlier ones.
_GAPS = frozenset(
    {"p", "div", "dl", "section", "article", "main", "aside", "figure", "figcaption", "center", "caption", "address"}
    | {"header", "footer", "nav", "form", "fieldset", "legend", "hgroup", "tr", "td", "th"}
)
_NO_TEXT = frozenset(
    {"script", "style", "template", "noscript", "svg", "button", "select", "textarea", "iframe", "object", "dialog"}
    | {"title", "audio", "video", "canvas", "noframes", "noembed", "input"}
)
_NOT_ONLY_TEXT = "br, div, button, script, noscript, style, svg"


class Role(Enum):
    """What a selector says that an element is, where its tag does not."""

    UNWRAP = auto()  # It only lays out what it holds.
    CODE = auto()
    MATH = auto()
    ADMONITION = auto()
    TITLE = auto()  # Of an admonition.
    TAB_LABEL = auto()
    TAB_PANEL = auto()
    IGNORE = auto()


class Converter:
    """One serves a whole page, and any of its elements in any order. It never changes the page."""

    def __init__(self, roles: Iterable[tuple[LexborNode, Role]] = ()) -> None:
        """Of an element's roles, the last counts."""
        self.roles: dict[int, Role] = {}  # By `mem_id`.
        self._around_ignored: set[int] = set()
        self._labels: list[tree.Inlines] = []  # Of the tabs whose panels are yet to come.
        self.depth = self.line = 0  # Of the tree so far, and where to say that it is too deep.
        for node, role in roles:
            self.roles[node.mem_id] = role
            while role is Role.IGNORE and (above := node.parent) and above.mem_id not in self._around_ignored:
                self._around_ignored.add((node := above).mem_id)

    def blocks(self, element: LexborNode) -> tree.Blocks:
        """What an element holds."""
        return as_blocks(self.nodes(element.iter(include_text=True)), 0)

    def blocks_of(self, siblings: Iterable[LexborNode]) -> tree.Blocks:
        """Some elements themselves, with any text between them."""
        return as_blocks(self.nodes(siblings), 0)

    def inlines(self, element: LexborNode) -> tree.Inlines:
        return tree.merged(as_inlines(self.nodes(element.iter(include_text=True))))

    def typed(self, element: LexborNode) -> str:
        """An element's text with its spaces and line ends, but without what is ignored."""
        first = element.first_child
        is_bare = first and first.is_text_node and not first.next  # Far quicker to see than to run the selector.
        if is_bare or (element.mem_id not in self._around_ignored and not element.css_first(_NOT_ONLY_TEXT)):
            return element.text()
        return leaves.typed(element, lambda node: node.tag in _NO_TEXT or self.roles.get(node.mem_id) is Role.IGNORE)

    def nodes(self, siblings: Iterable[LexborNode]) -> list[Any]:
        """Nodes of any kind, and None between paragraphs. Only an element that makes a node takes a level of calls."""
        self.depth += 1
        check_depth(self.depth, self.line)
        found: list[Any] = []
        pending, roles = [(iter(siblings), False)], self.roles
        while pending:
            for node in pending[-1][0]:
                tag = node.tag or ""
                if tag == "-text":
                    self.add_text(node.text_content or "", found)
                    continue
                if tag == "-comment":
                    self.add_comment(node, found)
                    continue
                role = roles.get(node.mem_id)
                if role is Role.IGNORE or (role is None and tag in _NO_TEXT):
                    continue
                add = _BY_ROLE.get(role) if role else _BY_TAG.get(tag)
                if is_gap := tag in _GAPS or role is Role.UNWRAP:
                    found.append(None)
                if (name := node.id) and add is not Converter._heading:
                    found.append(tree.Anchor(name))
                if not add:
                    pending.append((node.iter(include_text=True), is_gap))
                    break
                add(self, node, found)
                if is_gap:
                    found.append(None)
            else:
                if pending.pop()[1]:
                    found.append(None)
        self.depth -= 1
        return found

    def add_text(self, text: str, found: list[Any]) -> None:
        last = found[-1] if found else ""
        is_spaced = last is None or (type(last) is str and last[-1:] == " ")
        before = " " if text[:1].isspace() and not is_spaced else ""
        if words := " ".join((text if text.isascii() else unwrapped(text)).split()):
            found.append(f"{before}{words} " if text[-1].isspace() else before + words)
        elif before:
            found.append(before)

    def add_comment(self, node: LexborNode, found: list[Any]) -> None:
        """A comment says nothing on a page."""

    def add_code(self, node: LexborNode, found: list[Any]) -> None:
        if text := self.typed(node):
            code = tree.Code(text.replace("\n", " "))
            link = node.first_child
            is_link = link and link.tag == "a" and not link.next and (target := link.attributes.get("href"))
            found += nodes_of(Element("a", *self.place(node), target, children=[code])) if is_link else [code]

    def place(self, node: LexborNode) -> tuple[int, int]:
        """An element's line and column, which the parser does not keep."""
        return 0, 0

    def _element(self, node: LexborNode, tag: str, value: Any = None) -> Element:
        return Element(tag, *self.place(node), value, children=self.nodes(node.iter(include_text=True)))

    def _plain(self, node: LexborNode, found: list[Any]) -> None:
        tag = node.tag or ""
        start = leaves.number(node, "start") if tag == "ol" else None
        found += nodes_of(self._element(node, _ALIASES.get(tag, tag), start))

    def _item(self, node: LexborNode, found: list[Any]) -> None:
        found += nodes_of(self._element(node, "li", leaves.is_checked(node)))

    def _link(self, node: LexborNode, found: list[Any]) -> None:
        attributes = node.attributes
        if (name := attributes.get("name")) and name != attributes.get("id"):
            found.append(tree.Anchor(name))
        element = self._element(node, "a", (attributes.get("href") or "").strip())
        found += nodes_of(element) if element.value and element.children else element.children

    def _heading(self, node: LexborNode, found: list[Any]) -> None:
        children = self.inlines(node)
        found += leaves.heading(node, children, found, self.place(node)[0])

    def _code(self, node: LexborNode, found: list[Any]) -> None:
        self.add_code(node, found)

    def _code_block(self, node: LexborNode, found: list[Any]) -> None:
        if (text := self.typed(node).replace("\xa0", " ")).strip():
            found.append(tree.CodeBlock(text.lstrip("\n").rstrip(), leaves.language(node), self.place(node)[0]))

    def _leaf(self, node: LexborNode, found: list[Any]) -> None:
        if node.tag == "img":
            found.append(leaves.image(node, *self.place(node)))
        else:
            found.append(tree.Break() if node.tag == "br" else tree.Rule())

    def _math(self, node: LexborNode, found: list[Any]) -> None:
        found += leaves.formula(node, self.typed)

    def _table(self, node: LexborNode, found: list[Any]) -> None:
        self.depth += 2
        found += nodes_of(Element("table", *self.place(node), children=list(self._parts(node))))
        self.depth -= 2

    def _parts(self, parent: LexborNode) -> Iterator[Any]:
        """The rows of a table or the cells of a row, with all that stands between them."""
        for node in parent.iter(include_text=True):
            if node.tag not in ("thead", "tbody", "tfoot", "tr", "td", "th"):
                yield from self.nodes([node])
            elif self.roles.get(node.mem_id) is Role.IGNORE:
                continue
            elif node.tag in ("td", "th"):
                cell = self._element(node, node.tag, leaves.spans(node))
                names = (node.id, None if node.prev and node.prev.tag in ("td", "th") else parent.id)
                cell.children[:0] = [tree.Anchor(name) for name in names if name]
                yield cell
            elif node.tag == "tr":
                yield Element("tr", children=list(self._parts(node)))
            else:
                yield from self._parts(node)

    def _term(self, node: LexborNode, found: list[Any]) -> None:
        found.append(tree.Definition(self.inlines(node), ()))

    def _description(self, node: LexborNode, found: list[Any]) -> None:
        blocks, index = self.blocks(node), leaves.last_shown(found)
        if index >= 0 and type(term := found[index]) is tree.Definition and len(term.children) < _MOST_JOINED:
            found[index] = tree.Definition(term.head, term.children + blocks)
        else:
            found += [None, *blocks, None]

    def _title(self, node: LexborNode, found: list[Any]) -> None:
        found.append(tree.Topic(self.inlines(node)))

    def _admonition(self, node: LexborNode, found: list[Any]) -> None:
        found.append(leaves.admonition(node, self.blocks(node)))

    def _tab_label(self, node: LexborNode, found: list[Any]) -> None:
        self._labels.append(self.inlines(node))

    def _tab_panel(self, node: LexborNode, found: list[Any]) -> None:
        """Themes put the labels in a row of their own, or each before its panel. Either way, they are in order."""
        waiting, self._labels = self._labels, []
        inside = self.blocks(node)
        found += [tree.Admonition("tab", waiting[0], inside)] if waiting else inside
        self._labels = waiting[1:]


_Add = Callable[[Converter, LexborNode, list[Any]], None]
_BY_ROLE: Mapping[Role, _Add] = {
    Role.CODE: Converter._code_block,
    Role.MATH: Converter._math,
    Role.ADMONITION: Converter._admonition,
    Role.TITLE: Converter._title,
    Role.TAB_LABEL: Converter._tab_label,
    Role.TAB_PANEL: Converter._tab_panel,
}
_BY_TAG: Mapping[str, _Add] = {
    **dict.fromkeys(("strong", "b", "em", "i", "var", "del", "s", "strike", "sup", "sub"), Converter._plain),
    **dict.fromkeys(("ul", "ol", "blockquote", "details"), Converter._plain),
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), Converter._heading),
    **dict.fromkeys(("code", "kbd", "tt", "samp"), Converter._code),
    **dict.fromkeys(("img", "br", "hr"), Converter._leaf),
    "a": Converter._link,
    "li": Converter._item,
    "pre": Converter._code_block,
    "math": Converter._math,
    "table": Converter._table,
    "dt": Converter._term,
    "dd": Converter._description,
    "summary": Converter._title,
}
