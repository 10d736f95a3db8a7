"""A tree as HTML. No tag of a document's own reaches the page."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from html import escape

from kb.model import tree
from kb.model.results.details import EntryText, TextLink
from kb.render.html.formulas import mathml
from kb.render.html.tags import Html, code_block, entry_address, joined, tag
from kb.render.plain.document import label
from kb.text.language import unwrapped

_WIDTH = re.compile(r" *([0-9.]+) *+(px|%|em|)[ ;]*")
_NAME_CHARS = 60
_SHORT_FORMULA = 20  # Characters.
_ELSEWHERE = re.compile(r"https?://|mailto:", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class ShownPicture:
    address: str
    width: int = 0
    height: int = 0


# From a text, or None for a comment, and a picture's target in it. A picture that is not found becomes words.
PictureFinder = Callable[[EntryText | None, str], ShownPicture | None]


def no_picture(*_: object) -> None:
    return None


@dataclass(frozen=True, slots=True)
class Markup:
    links: dict[str, TextLink]
    picture: Callable[[str], ShownPicture | None] = no_picture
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
                return self._link(node.href, replace(self, in_link=True).inlines(label(node)))
            case tree.Image():
                return self._image(node)
            case tree.Math():
                drawn = mathml(node.latex, False) or tag("code", node.latex)
                # A formula cannot wrap, so one that may be wider than a phone scrolls.
                return tag("span", drawn, class_="formula", tabindex="0") if len(node.plain) > _SHORT_FORMULA else drawn
            case tree.FootnoteReference():
                return tag("sup", self._link(f"#fn-{node.label}", joined(f"[{node.label}]")))
            case tree.Anchor():
                return tag("span", id=node.name)
        return Html("<br>")

    def block(self, node: tree.Block) -> Html:
        match node:
            case tree.Paragraph():
                return tag("p", self.inlines(node.children))
            case tree.Heading():  # The page's one h1 is the entry's name.
                return tag(f"h{max(node.level, 2)}", self.inlines(node.children), id=node.id)
            case tree.LinkedCode():
                return code_block(node.text, node.language, node.spans, node.whole)
            case tree.CodeBlock():
                return code_block(node.text, node.language)
            case tree.MathBlock():
                drawn = mathml(node.latex, True)
                return tag("div", drawn, class_="formula", tabindex="0") if drawn else code_block(node.latex)
            case tree.List():
                start = None if node.start in (None, 1) else str(node.start)
                return tag("ul" if node.start is None else "ol", map(self._item, node.children), start=start)
            case tree.FieldList():
                return tag("dl", map(self._field, node.children), class_="fields")
            case tree.Topic():
                head = self.inlines(node.head)
                return joined(
                    tag("h2", head) if node.kind else tag("p", tag("strong", head)), self.blocks(node.children)
                )
            case tree.Definition():
                return tag("dl", tag("dt", self.inlines(node.head)), tag("dd", self._tight(node.children)))
            case tree.Admonition(kind="details"):
                return tag("details", tag("summary", self.inlines(node.head) or "…"), self.blocks(node.children))
            case tree.Admonition():
                title = tag("p", self.inlines(node.head), class_="kind") if node.head else None
                return tag("div", title, self.blocks(node.children), class_="admonition", data_kind=node.kind)
            case tree.Quote():
                return tag("blockquote", self.blocks(node.children))
            case tree.Table():
                return self._table(node)
            case tree.Footnote():
                parts = [tag("span", f"[{node.label}] "), tag("div", self._tight(node.children))]
                return tag("div", parts, class_="footnote", id=f"fn-{node.label}")
            case tree.Anchor():
                return self._inline(node)
        return Html("<hr>")

    def _tight(self, nodes: tree.Blocks) -> Html:
        """Blocks as HTML, where a lone paragraph needs no tag of its own."""
        is_line = len(nodes) == 1 and isinstance(nodes[0], tree.Paragraph)
        return self.inlines(tree.as_inlines(nodes)) if is_line else self.blocks(nodes)

    def _item(self, item: tree.Item) -> Html:
        if item.checked is None:
            return tag("li", self._tight(item.children))
        box = Html(f'<input type="checkbox" disabled{" checked" if item.checked else ""} aria-label="Done"> ')
        return tag("li", box, self._tight(item.children), class_="task")

    def _field(self, field: tree.Field) -> Html:
        head = [field.name and tag("code", field.name), " ", tag("small", self.inlines(field.head))]
        return joined(tag("dt", head), tag("dd", self._tight(field.children)))

    def _image(self, node: tree.Image) -> Html:
        """An image that is shown links to itself, so that a large diagram can be seen at its own size."""
        name = node.alt or node.target.removeprefix("data:,").rpartition("/")[2][:_NAME_CHARS] or "image"
        if not (shown := self.picture(node.target)):
            return self._link(node.target, tag("span", name, class_="image"))
        size = f' width="{shown.width}" height="{shown.height}"' if shown.width else ""
        if given := _WIDTH.fullmatch(node.width):
            size += f' style="width:{given[1]}{given[2] or "px"}"'
        image = Html(f'<img src="{escape(shown.address)}" alt="{escape(name)}"{size} loading="lazy">')
        return image if self.in_link else tag("a", image, href=shown.address)

    def _table(self, table: tree.Table) -> Html:
        """A table may scroll sideways, so the keyboard must be able to reach it."""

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
