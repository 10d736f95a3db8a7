"""Takes out of a page's source what its readers never see: comments and hidden elements. Lines keep their numbers."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property

import pyromark

UNSEARCHED = "data-search-exclude"  # Material for MkDocs keeps an element with this attribute out of its search.
TOOL_COMMENT = re.compile(r"\s*<!--\s*(?:markdownlint|prettier|vale\b|cspell|SPDX|Copyright)", re.IGNORECASE)

# Each opening mark, with the closing one. `{#name}` is an id, and `${#name` is the shell's.
_HTML_COMMENT = {r"<!--(?!-?>)": "-->"}
_TEMPLATE_COMMENTS = {
    r"(?<![$\\{])\{#(?!(?:[^\s{}#][^{}#\n]*)?\})": r"(?<![\\{])#\}",  # Jinja
    r"\{%-?\s*comment\b[^%]*%\}": r"\{%-?\s*endcomment\s*-?%\}",  # Liquid
    r"\{%-?\s*#": r"%\}",
    r"\{::comment\}": r"\{:/(?:comment)?\}",  # kramdown
    r"\{\{[<%] *comment *[>%]\}\}": r"\{\{[<%] */comment *[>%]\}\}",  # Hugo
    r"\{ ?/\*": r"\*/ ?\}",  # MDX
}
_REMOVED = r".*\bremove[-_]cell\b"
_MYST_CELL = {rf"^\+\+\+{_REMOVED}": r"(?m)^(?=\+\+\+|[`:]{3,}\{code-cell\})|\Z"}
_MYST_COMMENT = rf"^(?:[ >]|[-*+] )*+%.*|^ {{0,3}}\+\+\+(?!{_REMOVED}).*"  # The second is a block break.
_VERBATIM = {r"<pre\b": "</pre>", r"<code\b": "</code>", r"\{%-? *raw *-?%\}": r"\{%-? *endraw *-?%\}"}
_ATTRIBUTES = r"""(?:[^<>"']|"[^"<]*+"|'[^'<]*+')*+"""
_TAG = rf"<(?P<tag>[A-Za-z][\w.-]*+)(?P<attributes>\s{_ATTRIBUTES}|(?<=<template))>"
_ANY_TAG = re.compile(rf"<(/?)([A-Za-z][\w.-]*+)(?:\s{_ATTRIBUTES})?(?<!/)>")
_ATTRIBUTE = re.compile(r"""([^\s=/]++)(?:\s*=\s*("[^"]*"|'[^']*'|\S*))?""")
_ATTRIBUTE_LIST = rf"\{{(?!%|#\s|/\*|[^{{}}\n]*#\}})(?=[^{{}}\n]*?(?:{UNSEARCHED}|hidden|display:))[^{{}}\n]*+\}}"
_HEADING = re.compile(r"[ >]*#{1,6} ")
_UNDERLINE = re.compile(r" *\n(?:==+|--+) *$", re.MULTILINE)
_LINE_END = re.compile(r" *$", re.MULTILINE)
_LAST_LINE = re.compile(r"(?:\s+|\s*(?:```+|~~~+) *)(?:-?#\}|\{[^{}]*\})")
_LONGEST_LINE = 500
_INLINE = re.compile(r"(?<!\S)(?:([*_`]{1,3})[^*_`]++\1|!?\[[^][]*+\][(\[][^][()]*+[)\]])\Z")
_SLOT = re.compile(r"\s(?:#|v-|slot|shadowroot)")  # What makes Vue or a browser show a <template>.
_HIDING = ("hidden", "HIDDEN", "display:", UNSEARCHED, "data-pagefind-ignore")
_SIGNS = ("<!--", "{#", "{%", "{/*", "{ /*", "{{<", "{{%", "{::", "<template", *_HIDING)
_VOID = frozenset({"img", "input", "hr", "br", "source", "embed"})
# Where an element with no end tag ends: with the page, or with its paragraph.
_TO_THE_END = frozenset({"div", "section", "article", "aside", "details", "nav", "table", "ul", "ol"})
_SHORT = frozenset({"p", "span", "a", "li", "tr", "td", "th", "dt", "dd"})
_BLOCK_START = re.compile(r"\n[ \t]*\n|\n(?=[ \t]*(?:[-*+]|\d+[.)]) )|^#.*\n", re.MULTILINE)
_RST_CODE = re.compile(
    r"``.+?``|^( *)(?:\.\. +(?:[\w-]*code[\w-]*|math|doctest|parsed-literal)::.*|(?!\.\. )\S.*::) *\n"
    r"(?:\1 .*\n?| *\n)*+",
    re.MULTILINE,
)


def shown_markdown(
    markdown: str, *, is_myst: bool = False, is_template: bool = True, hidden: list[str] | None = None
) -> str:
    """The source of each hidden element is added to `hidden`, since links to its anchors still work."""
    if not _has(markdown, _SIGNS) and not (is_myst and _has(markdown, ("%", "+++"))):
        return markdown
    comments = _HTML_COMMENT | (_TEMPLATE_COMMENTS if is_template else {}) | (_MYST_CELL if is_myst else {})
    others = [_TAG, _ATTRIBUTE_LIST, _MYST_COMMENT] if is_myst else [_TAG, _ATTRIBUTE_LIST]
    return _Markdown(markdown, comments, others, hidden).shown()


def masked_markdown(markdown: str) -> str:
    """The same for a page that is kept as it was typed. An HTML comment keeps its place, since the audit reports it."""
    if not _has(markdown, _SIGNS):
        return markdown
    return _Markdown(markdown, _HTML_COMMENT | _TEMPLATE_COMMENTS, [_TAG, _ATTRIBUTE_LIST], None).shown(_masked)


def shown_html(html: str, hidden: list[str] | None = None) -> str:
    return _Source(html, _HTML_COMMENT, [_TAG], hidden).shown() if _has(html, _SIGNS) else html


def shown_comment(markdown: str) -> str:
    """A comment on GitHub is no template, so only HTML's comments are hidden in it."""
    return _Markdown(markdown, _HTML_COMMENT, [], None).shown() if "<!--" in markdown else markdown


def shown_rst(rst: str) -> str:
    """Some sites run their pages through Jinja first."""
    return _Rst(rst, _TEMPLATE_COMMENTS, [], None).shown() if "#}" in rst else rst


class _Source:
    def __init__(self, text: str, comments: dict[str, str], others: list[str], hidden: list[str] | None) -> None:
        self._text, self._hidden = text, [] if hidden is None else hidden
        pairs = {f"comment{n}": pair for n, pair in enumerate(comments.items())}
        pairs |= {f"verbatim{n}": pair for n, pair in enumerate(_VERBATIM.items())}
        self._closings = {name: re.compile(closing) for name, (_, closing) in pairs.items()}
        openings = [*others, *(f"(?P<{name}>{opening})" for name, (opening, _) in pairs.items())]
        self._opening = re.compile(f"(?=[<{{]|^)(?:{'|'.join(openings)})", re.MULTILINE)  # Each starts so.
        self._next: dict[str, re.Match[str] | None] = {}  # The last closing mark found. No search is repeated.

    def _code(self) -> Iterator[tuple[int, int]]:
        """The start and end of each piece of code, in order."""
        yield from ()

    @cached_property
    def _code_edges(self) -> list[int]:
        return [edge for span in self._code() for edge in span]

    def _is_code(self, offset: int) -> bool:
        return bisect_right(self._code_edges, offset) % 2 == 1

    def shown(self, blank: Callable[[str], str] | None = None) -> str:
        kept, done, position = [], 0, 0
        while opening := self._opening.search(self._text, position):
            position = opening.end()
            if opening.lastgroup == "attributes" and not _is_hidden(opening["tag"], opening["attributes"]):
                if opening["tag"] in ("pre", "code") and not self._is_code(opening.start()):
                    position = self._end(f"verbatim{int(opening['tag'] == 'code')}", position) or position
            elif self._is_code(opening.start() + len(opening[0]) - len(opening[0].lstrip(" >"))):
                position = opening.start() + len(opening[0].partition("`")[0] or "`")
            elif (opening.lastgroup or "").startswith("verbatim"):
                position = self._end(opening.lastgroup or "", position) or position
            elif span := self._span(opening, done):
                start, position = span
                kept += [self._text[done:start], (blank or _blank)(self._text[start:position])]
                done = position
        return "".join([*kept, self._text[done:]])

    def _span(self, opening: re.Match[str], earliest: int) -> tuple[int, int] | None:
        """What an opening mark hides."""
        start, end = opening.span()
        if opening.lastgroup in self._closings:
            closed = self._end(opening.lastgroup, end)
            if closed and opening[0].startswith("{") and self._is_quoted(start, closed):
                return None
            if not closed and opening[0] == "<!--" and self._text[start - 1 : start] in ("", "\n"):
                closed = len(self._text)  # A browser hides the rest of the page.
            return (start, closed) if closed else None
        if opening.lastgroup == "attributes":
            if not (closed := self._end_of_element(opening)):
                return None
            end = closed
        elif opening[0].startswith("{"):
            if not (owner := self._owner(start, end, earliest)):
                return None
            start, end = owner
        else:
            return start + (0 if opening[0].lstrip().startswith("+++") else opening[0].index("%")), end
        self._hidden.append(self._text[start:end])
        return start, end

    def _is_quoted(self, start: int, end: int) -> bool:
        """Whether a comment's closing mark is code. On a line of its own, it may only be indented or follow a fence."""
        if not self._is_code(end - 1):
            return self._text.startswith("</code>", end)
        return bool(self._before(start).strip()) or not _LAST_LINE.fullmatch(self._before(end))

    def _before(self, offset: int) -> str:
        """The part of a line before an offset, or the end of that part if it is long."""
        return self._text[max(0, offset - _LONGEST_LINE) : offset].rpartition("\n")[2]

    def _owner(self, start: int, end: int, earliest: int) -> tuple[int, int] | None:
        """The heading, block or inline element that a list of attributes hides, with that list."""
        text, before = self._text, self._before(start)[earliest - start :] if start > earliest else ""
        is_hidden, is_last = _is_hidden("h1", text[start + 1 : end - 1].lstrip(":")), _LINE_END.match(text, end)
        underline = _UNDERLINE.match(text, end)
        if is_hidden and (inline := _INLINE.search(before)):
            return start - len(inline[0]), end
        if _HEADING.match(before) or underline:  # The parser marks one that is only kept out of search.
            is_its_own = is_hidden and is_last and before.endswith(" ")
            return (start - len(before), underline.end() if underline else end) if is_its_own else None
        if UNSEARCHED not in text[start:end] and not (is_hidden and is_last and not before.strip(" >")):
            return None
        marks = (mark.end() for mark in _BLOCK_START.finditer(text, earliest, start - 1))
        first = max([earliest, *(mark for mark in marks if not self._is_code(mark - 1))])
        if not text[first:start].strip() or text.endswith("\n\n", 0, start):  # In kramdown and MyST, it may lead.
            following = _BLOCK_START.search(text, end)
            return start, following.start() if following else len(text)
        return first, end

    def _end(self, kind: str, start: int) -> int | None:
        if kind not in self._next or ((last := self._next[kind]) and last.start() < start):
            self._next[kind] = self._closings[kind].search(self._text, start)
        return closing.end() if (closing := self._next[kind]) else None

    @cached_property
    def _element_ends(self) -> dict[int, int]:
        """Where each element that has an end tag ends, by where it starts."""
        ends: dict[int, int] = {}
        starts: dict[str, list[int]] = defaultdict(list)
        for tag in (tag for tag in _ANY_TAG.finditer(self._text) if not self._is_code(tag.start())):
            if not tag[1]:
                starts[tag[2].lower()].append(tag.start())
            elif waiting := starts[tag[2].lower()]:
                ends[waiting.pop()] = tag.end()
        return ends

    def _end_of_element(self, opening: re.Match[str]) -> int | None:
        tag = opening["tag"].lower()
        if tag in _VOID or opening["attributes"].endswith("/"):
            return opening.end()
        if end := self._element_ends.get(opening.start()):
            return end
        if tag in _TO_THE_END:
            return len(self._text)
        if tag not in _SHORT:
            return None  # Prose such as <password hidden>.
        ending = re.compile(rf"\n *\n|</?(?:{tag}|tr|table|ul|ol|dl)\b|\Z").search(self._text, opening.end())
        return ending.start() if ending else None


class _Markdown(_Source):
    def _code(self) -> Iterator[tuple[int, int]]:
        data, offset, chars = self._text.encode(), 0, 0
        for event, span in pyromark.events_with_range(self._text, options=pyromark.Options.ENABLE_MATH):
            kind = event.get("Start", event) if isinstance(event, dict) else event
            if isinstance(kind, dict) and kind.keys() & {"Code", "CodeBlock", "DisplayMath"}:
                start = chars + len(data[offset : span["start"]].decode())
                offset, chars = span["end"], start + len(data[span["start"] : span["end"]].decode())
                yield start, chars


class _Rst(_Source):
    def _code(self) -> Iterator[tuple[int, int]]:
        return (code.span() for code in _RST_CODE.finditer(self._text))


def _has(text: str, signs: tuple[str, ...]) -> bool:
    return any(map(text.__contains__, signs))


def _is_hidden(tag: str, attributes: str) -> bool:
    if tag == "template" and not _SLOT.search(attributes):
        return True
    if not _has(attributes, _HIDING):
        return False
    values = {name.lower(): value.strip("\"'").lower() for name, value in _ATTRIBUTE.findall(attributes)}
    return (
        values.get("hidden") not in (None, "until-found", "{false}")
        or bool(re.search(r"display: ?none", values.get("style", "")))
        or "data-pagefind-ignore" in values
        or (UNSEARCHED in values and not re.fullmatch("[hH][1-6]", tag))
    )


def _masked(source: str) -> str:
    if not source.startswith("<!--"):
        return _blank(source)
    opening = tool[0] if (tool := TOOL_COMMENT.match(source)) else "<!--"
    return opening + re.sub(r"[^\n]", " ", source[len(opening) : -3]) + "-->"


def _blank(source: str) -> str:
    """An HTML comment stays one, since it may be what ends a list. On one line, it keeps later columns right."""
    ending = "\n" * source.count("\n")
    if not source.startswith("<!--"):
        return ending
    return f"<!---->{ending}" if ending else f"<!--{' ' * (len(source) - 7)}-->"
