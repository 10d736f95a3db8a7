"""A text's Markdown as HTML. It is written from the tree, so no tag of a document's own reaches the page."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from kb.model.results.details import EntryText, TextLink
from kb.model.tree import Node
from kb.render.html.formulas import mathml
from kb.render.html.tags import Html, code_block, entry_address, joined, table, tag
from kb.text.markdown import parse

_ELSEWHERE = re.compile(r"https?://|mailto:", re.IGNORECASE)
_WRAPPERS = {"paragraph": "p", "strong": "strong", "emphasis": "em", "strike": "del"}


@dataclass(frozen=True, slots=True)
class Markup:
    links: dict[str, TextLink]
    in_link: bool = False

    def nodes(self, nodes: Iterable[Node]) -> Html:
        return joined(map(self.node, nodes))

    def node(self, node: Node, anchor: str | None = None) -> Html:
        match node.tag:
            case "text":
                return joined(node.text)
            case "heading":  # The page's one h1 is the entry's name.
                return tag(f"h{max(node.number or 2, 2)}", self.nodes(node.children), id=anchor or node.info)
            case "code":
                target = None if self.in_link else self.links.get(f"py:{node.text.removesuffix('()')}")
                code = tag("code", node.text)
                return tag("a", code, href=entry_address(target.id)) if target else code
            case "code_block":
                return code_block(node.text)
            case "math" | "math_block":
                return self._formula(node)
            case "link" | "image":
                return self._link(node)
            case "list":
                start = None if node.number in (None, 1) else str(node.number)
                return tag("ul" if node.number is None else "ol", map(self._item, node.children), start=start)
            case "quote":
                kind = node.info and tag("p", node.info.capitalize(), class_="kind")
                return tag("blockquote", kind, self.nodes(node.children))
            case "table":
                head, *rows = [[self.nodes(cell.children) for cell in row.children] for row in node.children] or [[]]
                return table(head if any(head) else [], rows)
            case "anchor":
                return tag("span", id=node.info)
            case "break":
                return Html("<br>")
            case "rule":
                return Html("<hr>")
        inside = self.nodes(_trimmed(node.children))
        return tag(_WRAPPERS[node.tag], inside) if node.tag in _WRAPPERS and inside else inside

    def _item(self, item: Node) -> Html:
        is_line = len(item.children) == 1 and item.children[0].tag == "paragraph"
        return tag("li", self.nodes(item.children[0].children if is_line else item.children))

    def _formula(self, node: Node) -> Html:
        if node.tag == "math":
            return mathml(node.text, False) or tag("code", node.text)
        drawn = mathml(node.text, True)
        return tag("div", drawn, class_="formula", tabindex="0") if drawn else code_block(node.text)

    def _link(self, node: Node) -> Html:
        """An image is a link to it, since the page loads nothing from elsewhere."""
        words = Markup(self.links, in_link=True).nodes(node.children)
        if node.tag == "image":
            words = tag("span", words or "image", class_="image")
        if self.in_link:
            return words
        if target := self.links.get(node.info):
            return tag("a", words, href=entry_address(target.id, target.anchor))
        is_live = _ELSEWHERE.match(node.info) or node.info.startswith("#")
        return tag("a", words, href=node.info) if is_live else words


def _trimmed(nodes: list[Node]) -> list[Node]:
    """A document's own <div> and <p> arrive as breaks, which at either end would be empty lines."""
    kept = [
        index for index, node in enumerate(nodes) if node.tag != "break" and (node.tag != "text" or node.text.strip())
    ]
    return nodes[kept[0] : kept[-1] + 1] if kept else []


def markdown_html(markdown: str) -> Html:
    return Markup({}).nodes(parse(markdown).children)


def text_html(text: EntryText, is_title: Callable[[str], bool]) -> Iterator[Html]:
    """Each section gets the anchor that hits and links name. A first heading that `is_title` is left out."""
    markup = Markup({link.href: link for link in text.links})
    pending: list[tuple[int, str]] = []
    line = start = 0
    for section in text.sections:
        line, start = line + text.markdown.count("\n", start, section.start), section.start
        if section.anchor:
            pending.insert(0, (line, section.anchor))
    for position, node in enumerate(parse(text.markdown).children):
        anchors = []
        while pending and pending[-1][0] <= node.line:
            anchors.append(pending.pop()[1])
        is_repeat = not position and node.tag == "heading" and is_title(node.words())
        own = anchors.pop() if anchors and node.tag == "heading" and not is_repeat else None
        yield joined(tag("span", id=anchor) for anchor in anchors)
        if not is_repeat:
            yield markup.node(node, own)
