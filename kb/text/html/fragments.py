"""The HTML inside Markdown. Its fragments are parsed together, with a comment in the place of each run of Markdown,
so that either may hold the other. A tag that HTML does not have, as in `vector<int>`, stays text."""

import re
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from selectolax.lexbor import LexborNode

from kb.model import tree
from kb.text.elements import as_blocks, characters, check_depth, height, math
from kb.text.html.converter import Converter
from kb.text.html.parser import parse_html

_ATTRIBUTES = r"""(?:=\s*"[^"]*"|=\s*'[^']*'|[^<>])*+"""
_MARKUP = re.compile(rf"<!--(?:-?>|.*?(?:-->|\Z))|<[!?](?!\[)[^<>]*>|<(/?)([A-Za-z][^\s/<>]*+)({_ATTRIBUTES})>|<", re.S)
_INLINE = re.compile("b|strong|i|em|s|del|strike|sup|sub|code|kbd|tt|samp|script|style")
_KEPT = re.compile(
    "a|img|br|hr|h[1-6]|pre|[uod]l|li|d[td]|table|t[rdh]|blockquote|details|summary"
    "|p|div|section|article|aside|figure|figcaption|center|caption"
)
_SILENT = re.compile(
    "abbr|big|body|button|cite|col|colgroup|font|footer|head|header|html|iframe|ins|link|mark|meta|nav|nobr|path"
    "|picture|small|source|span|svg|tbody|tfoot|thead|u|video|wbr"
)
_MATH = re.compile(r"(?<![\\\w$])(\$\$?)(?=\S)([^$]+?)(?<=\S)\1(?!\w)")
_PLACE = "data-kb-place"


class Fragment(NamedTuple):
    source: str
    line: int
    column: int
    is_block: bool = False


def html_blocks(source: str, line: int) -> tree.Blocks:
    return as_blocks(with_html([Fragment(source, line, 1, True)], {}, 0), 0)


def with_html(children: Sequence[Any], embedded: Mapping[int, tree.Blocks], depth: int) -> list[Any]:
    """The children of one element of Markdown, with nodes for its fragments. A comment stands for `embedded` blocks."""
    found: list[Any] = []
    # An element that was never closed must not swallow the page's sections.
    for _, group in groupby(children, lambda child: type(child) is tree.Heading):
        run = list(group)
        found += _Mixed(embedded, depth).read(run) if Fragment in map(type, run) else run
    return found


class _Mixed(Converter):
    def __init__(self, embedded: Mapping[int, tree.Blocks], depth: int) -> None:
        super().__init__()
        self._embedded, self.depth = embedded, depth
        self._runs: list[Sequence[Any]] = []  # By the number in its comment.
        self._has_table = False

    def read(self, children: list[Any]) -> list[Any]:
        fragments = [child for child in children if type(child) is Fragment]
        ended = _ended("".join(fragment.source for fragment in fragments))
        self.line, parts = fragments[0].line, ["<body>"]
        for is_html, group in groupby(children, lambda child: type(child) is Fragment):
            run = list(group)
            parts += [self._rewritten(fragment, ended) for fragment in run] if is_html else [self._comment(run)]
        body = parse_html("".join(parts)).body
        return self.nodes(body.iter(include_text=True)) if body else []

    def _comment(self, nodes: Sequence[Any]) -> str:
        self._runs.append(nodes)
        return f"<!--{len(self._runs) - 1}-->"

    def _rewritten(self, fragment: Fragment, ended: set[str]) -> str:
        """With only the tags that are HTML's, each with its place in the file."""
        source, line, line_start, done = fragment.source, fragment.line, -fragment.column, 0
        ended = _ended(source) if fragment.is_block else ended

        def rewritten(markup: re.Match[str]) -> str:
            nonlocal line, line_start, done
            if ends := source.count("\n", done, markup.start()):
                line, line_start = line + ends, source.rfind("\n", done, markup.start())
            done = markup.start()
            if markup[2]:
                return self._tag(markup, f"{line} {done - line_start}", ended)
            if markup[0].startswith("<!--") and line in self._embedded:
                return self._comment([None, *self._embedded[line], None])
            return "" if markup[0].endswith(">") else markup[0].replace("<", "&lt;")

        return _MARKUP.sub(rewritten, source) + ("</a>" if fragment.is_block else "")

    def _tag(self, markup: re.Match[str], place: str, ended: set[str]) -> str:
        is_end, tag, attributes = markup[1], markup[2].lower(), markup[3]
        # With no end, <s> is more often a token of a language model than the start of a style.
        if not (_KEPT.fullmatch(tag) or (_INLINE.fullmatch(tag) and (is_end or tag in ended))):
            if _SILENT.fullmatch(tag) or _INLINE.fullmatch(tag):
                return f"<span{attributes}></span>" if "id" in attributes and not is_end else ""
            return "" if is_end else markup[0].replace("&", "&amp;").replace("<", "&lt;")
        if is_end:
            return "" if tag == "br" and markup.string.endswith("<br>", 0, markup.start()) else markup[0]
        # The parser would run together the cells that have no table.
        opening = "<table>" if tag in ("tr", "td", "th") and not self._has_table else ""
        self._has_table |= tag in ("table", "tr", "td", "th")
        is_empty = re.search(r"""(?:^|["'\s])/$""", attributes) and tag != "br"
        # A heading's id is also a label, since unlike `{#id}` it works on every site.
        label = f"<span{attributes}></span>" if re.fullmatch(r"h\d", tag) and " id" in attributes else ""
        return f'{opening}<{tag} {_PLACE}="{place}" {attributes}>{label}' + (f"</{tag}>" if is_empty else "")

    def place(self, node: LexborNode) -> tuple[int, int]:
        line, _, column = (node.attributes.get(_PLACE) or f"{self.line} 0").partition(" ")
        return int(line), int(column)

    def add_comment(self, node: LexborNode, found: list[Any]) -> None:
        nodes = self._run(node)
        check_depth(self.depth + height(nodes), self.line)
        found += nodes

    def _run(self, comment: LexborNode) -> Sequence[Any]:
        number = comment.comment_content or ""
        return self._runs[int(number)] if number.isdecimal() and int(number) < len(self._runs) else ()

    def add_text(self, text: str, found: list[Any]) -> None:
        first, *parts = _MATH.split(text) if "$" in text else [text]
        super().add_text(first, found)
        for latex, after in zip(parts[1::3], parts[2::3], strict=True):
            # With no line, the audit skips it: not every site typesets a formula inside HTML.
            found.append(math(" ".join(latex.split()), 0))
            super().add_text(after, found)

    def add_code(self, node: LexborNode, found: list[Any]) -> None:
        """Code that holds a link of Markdown's keeps the link."""
        held = (part for child in node.iter(include_text=True) if child.is_comment_node for part in self._run(child))
        if all(type(part) is str for part in held):
            super().add_code(node, found)
        else:
            found += self.nodes(node.iter(include_text=True))

    def typed(self, element: LexborNode) -> str:
        parts: list[Any] = []
        for node in element.traverse(include_text=True):
            parts += self._run(node) if node.is_comment_node else ["\n" if node.tag == "br" else node.text_content]
        return characters([part for part in parts if part])


def _ended(source: str) -> set[str]:
    return set(re.findall(r"</(\w+)", source.lower()))
