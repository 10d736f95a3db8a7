"""The part of another file that `include`, `literalinclude` or a snippet of MkDocs asks for."""

import ast
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from textwrap import dedent

from msgspec.structs import replace

from kb import limits
from kb.code.parsing import parse_python
from kb.errors import Unreadable
from kb.ingest.files import SourceFile
from kb.ingest.markup.text import without_embedded_files
from kb.model import tree
from kb.names.dotted import parts

_LANGUAGES = {"py": "python", "yml": "yaml", "js": "javascript", "sh": "bash", "txt": "text", "h": "c"}
_MARK = re.compile(r"-+8<-+ +\[ *(start|end) *: *([\w-]+) *\]")  # Of a section, in a file of snippets.
_DEEPEST = 8
# Stands where a file could not be included, since the page may have any anchor there.
UNREAD = tree.Anchor("unread include")


class Includes:
    """The files that one page includes. Where one gives None, the page shows a link to the file."""

    def __init__(self, files: Mapping[str, SourceFile] = {}) -> None:
        self._files = files
        self._open: list[str] = []
        self._chars = 0

    @contextmanager
    def opened(self, name: str, options: Mapping[str, str]) -> Iterator[str | None]:
        """The text for an `include`. A file that is open already gives none, so that no file includes itself."""
        text = None if name in self._open or len(self._open) >= _DEEPEST else self._text(name)
        if text is not None:
            start, end = (_number(options.get(key, "")) for key in ("start-line", "end-line"))
            text = "\n".join(text.split("\n")[start:end])
            after, before = options.get("start-after"), options.get("end-before")
            text = text.partition(after)[2] if after else text
            text = text.partition(before)[0] if before else text
        self._open.append(name)
        try:
            yield text
        finally:
            self._open.pop()

    def code(self, name: str, options: Mapping[str, str]) -> tree.CodeBlock | None:
        """The code that a `literalinclude` shows."""
        if (text := self._text(name)) is None:
            return None
        lines = text.split("\n")
        lines = _definition(lines, options["pyobject"]) if "pyobject" in options else lines
        if mark := options.get("start-after") or options.get("start-at"):
            lines = lines[_index(lines, mark) + ("start-after" in options) :]
        if mark := options.get("end-before") or options.get("end-at"):
            lines = lines[: _index(lines, mark) + ("end-at" in options)]
        lines = _ranges(lines, options["lines"], "-") if "lines" in options else lines
        suffix = name.rpartition(".")[2]
        language = options.get("language") or _LANGUAGES.get(suffix, suffix if suffix.isalnum() else "text")
        return tree.CodeBlock(code, language) if (code := dedent("\n".join(lines)).strip("\n")) else None

    def _text(self, name: str) -> str | None:
        try:
            text = without_embedded_files(self._files[name].text())
        except (KeyError, Unreadable):
            return None
        self._chars += max(len(text), 1000)
        if self._chars > limits.TEXT_CHARS:
            raise Unreadable(f"includes more than {limits.TEXT_CHARS:,} characters of text. Split it, or exclude it.")
        return text


def snippet_of(text: str, part: str | None) -> str:
    """`part` is a section's name, or lines such as "1:3"."""
    lines = text.split("\n")
    if part and re.fullmatch(r"[\d:,]+", part):
        lines = _ranges(lines, part if ":" in part else f"{part}:", ":")
    elif part:
        marks = {mark[1]: n for n, line in enumerate(lines) if (mark := _MARK.search(line)) and mark[2] == part}
        lines = lines[marks.get("start", len(lines)) : marks.get("end")]
    return "\n".join(line for line in lines if not _MARK.search(line)).strip("\n")


def copied(blocks: tree.Blocks, line: int, *, checked: bool = False) -> tree.Blocks:
    """Blocks from another file. Headings, paragraphs and links that are to be `checked` take the directive's `line`."""

    def change(node: tree.Node) -> list[tree.Node] | None:
        if isinstance(node, tree.Heading | tree.Paragraph):
            return [replace(node, line=line, children=tree.transformed(node.children, change))]
        if isinstance(node, tree.Reference):
            own = line if checked and node.line else 0
            return [replace(node, line=own, children=tree.transformed(node.children, change))]
        if isinstance(node, tree.Image):
            return [replace(node, line=line if checked and node.line else 0)]
        if isinstance(node, tree.CodeBlock | tree.Math | tree.MathBlock):
            return [replace(node, line=0)]
        return None

    return tree.transformed(blocks, change)


def _index(lines: list[str], mark: str) -> int:
    return next((index for index, line in enumerate(lines) if mark in line), len(lines))


def _number(text: str) -> int | None:
    return int(text) if re.fullmatch(r" *-?[0-9]{1,9} *", text) else None


def _ranges(lines: list[str], ranges: str, dash: str) -> list[str]:
    """Select lines by ranges such as "1,3,5-10,20-", counted from 1."""
    bounds = (part.partition(dash) for part in ranges.split(","))
    spans = ((_number(first) or 1, _number(last if between else first)) for first, between, last in bounds)
    return [line for first, last in spans for line in lines[first - 1 : last]]


def _definition(lines: list[str], name: str) -> list[str]:
    """The lines of a class or a function, with its decorators."""
    try:
        node: ast.AST | None = parse_python("\n".join(lines))
    except (SyntaxError, Unreadable):
        return []
    for part in parts(name):
        node = next((child for child in getattr(node, "body", ()) if getattr(child, "name", None) == part), None)
    if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return []
    return lines[min(part.lineno for part in (node, *node.decorator_list)) - 1 : node.end_lineno]
