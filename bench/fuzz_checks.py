"""What must hold for any output: a document's text stays text."""

import io
import re
from collections.abc import Iterable
from html.parser import HTMLParser

import pyromark
from rich.console import Console, RenderableType

from kb.model import tree
from kb.render.html.document import Markup
from kb.render.markdown_document import markdown
from kb.render.plain.document import plain
from kb.render.rich.document import blocks
from kb.text.markdown import _OPTIONS, parse

_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_OWN_HTML = re.compile(r'</?(table|tr|t[dh]( (col|row)span="\d+")*|su[bp]|strong|em|del|br|a( id="[^"<]*")?)>')
_ACTIVE = ("script", "iframe", "style", "object", "embed", "form", "link", "meta", "base", "svg")


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        assert tag not in _ACTIVE, "an active element in HTML"
        for name, value in attrs:
            assert not name.startswith("on"), "an event handler in HTML"
            scheme = name in ("href", "src") and re.match(r"(\w+):", re.sub(r"[\0- ]", "", value or "").lower())
            assert not scheme or scheme[1] in ("http", "https", "mailto"), "an active address in HTML"
        if tag not in ("br", "hr", "img", "input", "wbr"):
            self.open.append(tag)

    def handle_endtag(self, tag: str) -> None:
        assert self.open and self.open.pop() == tag, "unbalanced HTML"


def check_html(html: str) -> None:
    page = _Page()
    page.feed(html)
    assert not page.open, "unbalanced HTML"


def check_markdown(text: str) -> None:
    for event in pyromark.events(text, options=_OPTIONS):
        if isinstance(event, dict) and (html := event.get("Html") or event.get("InlineHtml")):
            assert "<" not in _OWN_HTML.sub("", html), f"a document's HTML in Markdown: {html[:80]!r}"


def check_rich(views: Iterable[RenderableType], width: int = 60) -> None:
    console = Console(file=io.StringIO(), width=width, markup=False, emoji=False, highlight=False)
    for text, style, _ in (segment for view in views for segment in console.render(view)):
        assert not _CONTROL.search(text + ((style and style.link) or "")), "a control character for the terminal"


def check_renderers(nodes: tree.Blocks) -> None:
    plain(nodes)
    check_markdown(markdown(nodes))
    check_html(Markup({}).blocks(nodes))
    if len(tree.pack(nodes[:12])) < 8000:  # Rich takes most of the time, in proportion to the text.
        check_rich(blocks(nodes[:12]))


def check_round_trip(nodes: tree.Blocks) -> None:
    """The Markdown of a tree reads back with the same characters, white space aside."""
    before, after = _characters(nodes), _characters(parse(markdown(nodes)))
    assert before == after, f"text changed in Markdown: {before!r} became {after!r}"


def _characters(nodes: tree.Blocks) -> str:
    texts = (node if isinstance(node, str) else getattr(node, "text", "") for node in tree.walk(nodes))
    return "".join("".join(texts).split())
