"""A layout's blocks as HTML, for the web page."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from urllib.parse import unquote, urlencode

from kb.model import tree
from kb.render import blocks as b
from kb.render.html.document import Markup, PictureFinder
from kb.render.html.tags import Content, Html, code_block, entry_address, joined, label, link, tag
from kb.render.layout.links import linked_spans
from kb.render.signatures import signature_lines

_SIGNATURE_COLUMNS = 90
_DISPLAYED_FORMULA = re.compile(r"\$\$(.+?)\$\$", re.DOTALL)
_FORMULA = re.compile(r"\$([^\s$](?:[^$]*[^\s$])?)\$")
_GROUP_CLASSES = {"comment": "comment", "reply": "comment reply", "mapping": "mapping", "text": "text"}


@dataclass(frozen=True, slots=True)
class Renderer:
    """Writes blocks. `pictures` finds the files of their images."""

    pictures: PictureFinder

    def page(self, layout: Iterable[b.Block]) -> Html:
        return joined(map(self._block, layout))

    def _block(self, block: b.Block) -> Content:
        match block:
            case b.Head():
                return _head(block)
            case b.Heading():
                return tag("h2", _line(block.line))
            case b.Paragraph(line=b.Span(style="formulas") as span) if "$" in span.text:
                return _line(span)
            case b.Paragraph(kind="address"):
                return None
            case b.Paragraph():
                return tag("p", _line(block.line), class_="caption" if block.kind == "byline" else block.kind)
            case b.Passage():
                links = {found.href: found for found in block.text.links} if block.text else {}
                markup = Markup(links, partial(self.pictures, block.text))
                if block.is_lead:
                    return block.plain and tag("p", markup.inlines(tree.as_inlines(block.nodes())), class_="lead")
                return markup.blocks(block.nodes())
            case b.Code():
                return Markup({}).block(block.linked or tree.CodeBlock(block.text, block.language))
            case b.Signatures():
                return _signatures(block)
            case b.Pair():
                sides = ([name and tag("figcaption", name), code_block(code, "python")] for name, code in block.sides)
                return tag("div", (tag("figure", side) for side in sides), class_="pair")
            case b.Table():
                return _table(block)
            case b.Facts():
                return tag("dl", map(_fact, block.facts), class_="facts")
            case b.Entries():
                more = tag("li", f"… +{block.more:,}") if block.more else None
                return tag("ul", map(_row, block.rows), more, class_="entries")
            case b.Group(kind="lines"):
                return self.page(block.blocks)
            case b.Group():
                return tag("section", self.page(block.blocks), class_=_GROUP_CLASSES[block.kind], lang=block.lang)
        raise NotImplementedError(f"No web page has a {type(block).__name__}.")


def _head(head: b.Head) -> Iterator[Html]:
    kind = [" ", tag("small", label(head.kind))] if head.kind != "page" else None
    version = [" ", tag("small", head.version, class_="version")] if head.version else None
    yield tag("h1", head.title.text, kind, version, class_="named" if head.title.style else None)
    for notice in head.notices:
        word = notice.text.partition(" ")[0].rstrip(".:")
        said = tag("p", tag("strong", label(word)), _line(b.Span(notice.text.removeprefix(word), "", notice.link)))
        yield tag("div", said, class_="admonition", data_kind=notice.style)


def _signatures(block: b.Signatures) -> Iterator[Html]:
    """The signatures that are shown, and under a fold all that they leave out."""
    lines = "\n".join(signature.text for signature in block.shown)
    whole = "\n".join(signature_lines(signature, _SIGNATURE_COLUMNS) for signature in block.whole)
    is_short = block.shown != block.whole
    yield code_block(lines, "signature", linked_spans(lines, block.types), whole if is_short and "…" in lines else "")
    if is_short:
        count = len(block.whole)
        title = [label("All signatures"), f" ({count})"] if count > 1 else label("Whole signature")
        yield tag("details", tag("summary", title), code_block(whole, block.language, linked_spans(whole, block.types)))


def _table(table: b.Table) -> Html:
    """A table whose last column is prose, which a phone shows under the others."""
    titles = (label(cell.text.capitalize()) if isinstance(cell, b.Span) else _line(cell) for cell in table.header)
    head = tag("thead", tag("tr", (tag("th", title) for title in titles)))
    body = tag("tbody", (tag("tr", (tag("td", _line(cell)) for cell in row)) for row in table.rows))
    return tag("div", tag("table", head, body), class_="table stacked", tabindex="0")


def _fact(fact: b.Fact) -> Content:
    return [tag("dt", label(fact.title), data_lang=fact.lang), tag("dd", _line(fact.value), data_lang=fact.lang)]


def _row(row: b.Row) -> Html:
    content = [tag("a", row.title, href=entry_address(row.id)), " ", tag("span", row.summary)]
    return tag("li", content, class_=None if row.handle else "named")


def _line(line: b.Line) -> Content:
    return map(_span, b.spans(line))


def _span(span: b.Span) -> Content:
    styles, target = span.style.split(), span.link or b.Link()
    if "formulas" in styles and "$" in span.text:
        return Markup({}).blocks(_with_formulas(span.text))
    content: Content = unquote(span.text) if span.text == target.url else span.text
    if "label" in styles:
        content = label(span.text)
    if "action" in styles:
        content = tag("span", content, class_=span.style.removeprefix("label "))
    for style, name in (("name", "code"), ("strong", "strong")):
        content = tag(name, content) if style in styles else content
    if target.entry:
        return tag("a", content, href=entry_address(target.entry, target.anchor), hreflang=target.lang)
    return tag("a", content, href=f"?{urlencode(target.filters)}") if target.filters else link(target.url, content)


def _with_formulas(text: str) -> Iterable[tree.Block]:
    """Plain text with LaTeX between dollar signs, as a tree. Each split gives text and formulas in turn."""
    for place, part in enumerate(_DISPLAYED_FORMULA.split(text)):
        if place % 2:
            yield tree.MathBlock(part, part)
        else:
            runs = enumerate(_FORMULA.split(part))
            yield from tree.paragraph(*(tree.Math(run, run) if index % 2 else run for index, run in runs))
