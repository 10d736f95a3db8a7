"""A tree as HTML. No tag of a document's own reaches the page."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from kb.model import tree
from kb.model.results.details import EntryText, TextLink
from kb.render.html.formulas import mathml
from kb.render.html.tags import Html, code_block, entry_address, joined, tag
from kb.render.plain.document import label
from kb.text.language import unwrapped
from kb.text.markdown import parse

_ELSEWHERE = re.compile(r"https?://|mailto:", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Markup:
    links: dict[str, TextLink]
    in_link: bool = False

    def inlines(self, nodes: tree.Inlines) -> Html:
        return joined([unwrapped(node) if type(node) is str else self._inline(node) for node in nodes])

    def blocks(self, nodes: Iterable[tree.Block]) -> Html:
        return joined(map(self.block, nodes))

    def _inline(self, node: tree.Inline) -> Html:
        match node:
            case tree.Code():
                target = None if self.in_link else self.links.get(f"py:{node.text.removesuffix('()')}")
                code = tag("code", node.text)
                return tag("a", code, href=entry_address(target.id)) if target else code
            case tree.Styled():
                return tag(node.style, self.inlines(node.children))
            case tree.Reference():
                return self._link(node.href, Markup(self.links, in_link=True).inlines(label(node)))
            case tree.Image():  # It is a link to the picture, since the page loads nothing from elsewhere.
                return self._link(node.target, tag("span", node.alt or "image", class_="image"))
            case tree.Math():
                return mathml(node.latex, False) or tag("code", node.latex)
            case tree.FootnoteReference():
                return tag("sup", self._link(f"#fn-{node.label}", joined(f"[{node.label}]")))
            case tree.Anchor():
                return tag("span", id=node.name)
        return Html("<br>")

    def block(self, node: tree.Block, anchor: str | None = None) -> Html:
        match node:
            case tree.Paragraph():
                return tag("p", self.inlines(node.children))
            case tree.Heading():  # The page's one h1 is the entry's name.
                return tag(f"h{max(node.level, 2)}", self.inlines(node.children), id=anchor or node.id)
            case tree.CodeBlock():
                return code_block(node.text)
            case tree.MathBlock():
                drawn = mathml(node.latex, True)
                return tag("div", drawn, class_="formula", tabindex="0") if drawn else code_block(node.latex)
            case tree.List():
                start = None if node.start in (None, 1) else str(node.start)
                return tag("ul" if node.start is None else "ol", map(self._item, node.children), start=start)
            case tree.FieldList():
                return tag("ul", map(self._item, tree.as_list(node).children), class_="fields")
            case tree.Topic():
                head = self.inlines(node.head)
                return joined(
                    tag("h2", head) if node.kind else tag("p", tag("strong", head)), self.blocks(node.children)
                )
            case tree.Definition():
                return tag("dl", tag("dt", self.inlines(node.head)), tag("dd", self._tight(node.children)))
            case tree.Admonition():
                title = tag("p", self.inlines(node.head), class_="kind") if node.head else None
                return tag("blockquote", title, self.blocks(node.children), **{"data-kind": node.kind})
            case tree.Quote():
                return tag("blockquote", self.blocks(node.children))
            case tree.Table():
                return self._table(node)
            case tree.Footnote():
                mark = tag("sup", f"[{node.label}]")
                return tag("div", mark, " ", self._tight(node.children), class_="footnote", id=f"fn-{node.label}")
            case tree.Anchor():
                return self._inline(node)
        return Html("<hr>")

    def _tight(self, nodes: tree.Blocks) -> Html:
        """One paragraph needs no tag of its own."""
        is_line = len(nodes) == 1 and isinstance(nodes[0], tree.Paragraph)
        return self.inlines(tree.as_inlines(nodes)) if is_line else self.blocks(nodes)

    def _item(self, item: tree.Item) -> Html:
        if item.checked is None:
            return tag("li", self._tight(item.children))
        box = Html(f'<input type="checkbox" disabled{" checked" * item.checked} aria-label="Done"> ')
        return tag("li", box, self._tight(item.children), class_="task")

    def _table(self, table: tree.Table) -> Html:
        """It may scroll sideways, so the keyboard must be able to reach it."""

        def cell(name: str, node: tree.Cell) -> Html:
            columns, rows = (str(size) if size > 1 else None for size in (node.columns, node.rows))
            return tag(name, self._tight(node.children), colspan=columns, rowspan=rows)

        size = table.header_rows
        rows = [
            tag("tr", (cell("th" if n < size else "td", c) for c in row.children))
            for n, row in enumerate(table.children)
        ]
        # A cell spans no rows past the end of its <thead>.
        is_cut = any(n + c.rows > size for n, row in enumerate(table.children[:size]) for c in row.children)
        head, body = (rows[:size], rows[size:]) if not is_cut else ([], rows)
        return tag("div", tag("table", head and tag("thead", head), tag("tbody", body)), class_="table", tabindex="0")

    def _link(self, href: str, words: Html) -> Html:
        if self.in_link:
            return words
        if target := self.links.get(href):
            return tag("a", words, href=entry_address(target.id, target.anchor))
        return tag("a", words, href=href) if _ELSEWHERE.match(href) or href.startswith("#") else words


def markdown_html(markdown: str) -> Html:
    return Markup({}).blocks(parse(markdown))


def text_html(text: EntryText, is_title: Callable[[str], bool]) -> Iterator[Html]:
    """Each section gets the anchor that hits and links name. A first heading that `is_title` is left out."""
    markup = Markup({link.href: link for link in text.links})
    for position, section in enumerate(text.sections):
        blocks = tree.unpack(section)
        has_heading = bool(blocks) and isinstance(blocks[0], tree.Heading)
        if has_heading and (position or not is_title(section.title)):
            yield markup.block(blocks[0], section.anchor)
        elif section.anchor:
            yield tag("span", id=section.anchor)
        yield markup.blocks(blocks[has_heading:])
