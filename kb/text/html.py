"""The HTML inside Markdown, as tree nodes. A tag that HTML does not have, as in `vector<int>`, stays text."""

import re
from html.parser import HTMLParser

from kb.model.tree import Node, as_blocks

_BREAKING = re.compile(
    "br|p|div|li|ul|ol|dl|dt|dd|h[1-6]|hr|details|summary|section|article|aside|blockquote|figure|figcaption|center"
)
_SILENT = re.compile(
    "a|abbr|b|big|body|button|caption|cite|code|col|colgroup|del|em|font|footer|head|header|html|i|iframe|img|ins|kbd"
    "|link|mark|meta|nav|nobr|path|picture|s|small|source|span|strike|strong|sub|sup|svg|table|tbody|td|tfoot|th|thead"
    "|tr|tt|u|video|wbr|pre|script|style"
)


class _Converter(HTMLParser):
    def __init__(self, first_line: int) -> None:
        super().__init__()
        self.first_line = first_line
        self.nodes: list[Node] = []
        self.into = self.nodes
        self.table: Node | None = None
        self.link: Node | None = None
        self.code: Node | None = None
        self.hidden = False

    @property
    def line(self) -> int:
        return self.first_line + self.getpos()[0] - 1

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {name: value or "" for name, value in attrs}
        if not (_BREAKING.fullmatch(tag) or _SILENT.fullmatch(tag)):
            self.handle_data(self.get_starttag_text() or "")
            return
        self.hidden = tag in ("script", "style")
        if tag in ("tr", "td", "th"):
            self._open_table_part(tag)
        elif _BREAKING.fullmatch(tag):
            self.into.append(Node("break"))
        elif tag == "pre":
            self.code = Node("code_block", line=self.line)
            self.into.append(self.code)
        elif tag == "img":
            alt = [Node("text", values.get("alt", ""))]
            self.into.append(Node("image", info=values.get("src", ""), line=self.line, children=alt))
        elif tag == "a" and values.get("href"):
            self.link = Node("link", info=values["href"], line=self.line)
            self.into.append(self.link)
        if anchor := values.get("id") or (tag == "a" and values.get("name")):
            self.into.append(Node("anchor", info=anchor, line=self.line))

    def _open_table_part(self, tag: str) -> None:
        if not self.table:
            self.table = Node("table", line=self.line)
            self.nodes.append(self.table)
        if tag == "tr" or not self.table.children:
            self.table.children.append(Node("row", line=self.line))
        if tag != "tr":
            cell = Node("cell", line=self.line)
            self.table.children[-1].children.append(cell)
            self.into = cell.children

    def handle_endtag(self, tag: str) -> None:
        self.hidden = False
        if tag == "table":
            self.table, self.into = None, self.nodes
        elif tag == "a":
            self.link = None
        elif tag == "pre":
            self.code = None
        elif _BREAKING.fullmatch(tag):
            self.into.append(Node("break"))

    def handle_data(self, data: str) -> None:
        if self.code:
            self.code.text += data
        elif not self.hidden:
            target = self.link.children if self.link else self.into
            target.append(Node("text", re.sub(r"\s+", " ", data), line=self.line))


def inline_html(html: str, line: int) -> list[Node]:
    """One tag in the middle of a paragraph."""
    return [node for node in _convert(html, line) if node.tag not in ("table", "code_block")]


def html_blocks(html: str, line: int) -> list[Node]:
    return as_blocks(_convert(html, line))


def _convert(html: str, line: int) -> list[Node]:
    converter = _Converter(line)
    # HTMLParser raises on a marked section that it does not know.
    converter.feed(html.replace("<![", "&lt;!["))
    converter.close()
    return converter.nodes
