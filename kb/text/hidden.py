"""Takes out of a page's source what its readers never see: comments and hidden elements. Lines keep their numbers."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property

import pyromark

UNSEARCHED = "data-search-exclude"  # Material for MkDocs keeps an element with this attribute out of its search.
TOOL_COMMENT = re.compile(r"\s*<!--\s*(?:markdownlint|prettier|vale\b|cspell|SPDX|Copyright)", re.IGNORECASE)

# Each opening mark, with the closing one. `{#name}` is an id, and not the start of a comment.
_HTML_COMMENT = {r"<!--(?!-?>)": "-->"}
_TEMPLATE_COMMENTS = {
    r"\{#(?![\w.:-]+(?: [^{}#\n]*)?\})": r"#\}",  # Jinja
    r"\{%-?\s*comment\b[^%]*%\}": r"\{%-?\s*endcomment\s*-?%\}",  # Liquid
    r"\{%-?\s*#": r"%\}",
    r"\{\{[<%] *comment *[>%]\}\}": r"\{\{[<%] */comment *[>%]\}\}",  # Hugo
    r"\{ ?/\*": r"\*/ ?\}",  # MDX
}
_MYST_COMMENT = r"^(?:[ >]|[-*+] )*+%.*"
_VERBATIM = {r"<pre\b": "</pre>", r"<code\b": "</code>", r"\{%-? *raw *-?%\}": r"\{%-? *endraw *-?%\}"}
_ATTRIBUTES = r"""(?:[^<>"']|"[^"<]*+"|'[^'<]*+')*+"""
_TAG = rf"<(?P<tag>[A-Za-z][\w.-]*+)(?P<attributes>\s{_ATTRIBUTES})>"
_ANY_TAG = re.compile(rf"<(/?)([A-Za-z][\w.-]*+)(?:\s{_ATTRIBUTES})?(?<!/)>")
_ATTRIBUTE = re.compile(r"""([^\s=/]++)(?:\s*=\s*("[^"]*"|'[^']*'|\S*))?""")
_ATTRIBUTE_LIST = rf"\{{[^{{}}\n]*{UNSEARCHED}[^{{}}\n]*\}}"
_HIDING = ("hidden", "HIDDEN", "display:", UNSEARCHED, "data-pagefind-ignore")
_SIGNS = ("<!--", "{#", "{%", "{/*", "{ /*", "{{<", *_HIDING)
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


def shown_markdown(markdown: str, *, is_myst: bool = False, hidden: list[str] | None = None) -> str:
    """The source of each hidden element is added to `hidden`, since links to its anchors still work."""
    if not _has(markdown, _SIGNS) and not (is_myst and "%" in markdown):
        return markdown
    others = [_TAG, _ATTRIBUTE_LIST, _MYST_COMMENT] if is_myst else [_TAG, _ATTRIBUTE_LIST]
    return _Markdown(markdown, _HTML_COMMENT | _TEMPLATE_COMMENTS, others, hidden).shown()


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
        self._opening = re.compile("|".join(openings), re.MULTILINE)
        self._unclosed: set[str] = set()  # The marks whose end was looked for in vain. No search is repeated.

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
            if not closed and opening[0] == "<!--" and self._text[start - 1 : start] in ("", "\n"):
                closed = len(self._text)  # A browser hides the rest of the page.
            return (start, closed) if closed else None
        if opening.lastgroup == "attributes":
            if not (closed := self._end_of_element(opening)):
                return None
            end = closed
        elif opening[0].startswith("{"):  # It stands after its block. A heading's is for the parser.
            line = self._text.rfind("\n", 0, start) + 1
            if re.match(r"[ >]*#{1,6} ", self._text[line:start]) or re.match(r" *\n(==|--)", self._text[end : end + 9]):
                return None
            start = max([earliest, *(mark.end() for mark in _BLOCK_START.finditer(self._text, earliest, start))])
        else:
            return start + opening[0].index("%"), end
        self._hidden.append(self._text[start:end])
        return start, end

    def _end(self, kind: str, start: int) -> int | None:
        if kind not in self._unclosed and (closing := self._closings[kind].search(self._text, start)):
            return closing.end()
        self._unclosed.add(kind)
        return None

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
