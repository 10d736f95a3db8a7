"""Slips in a document's Markdown."""

import re
from collections.abc import Iterator

from kb.audit.mapping.source_text import SourceText
from kb.audit.rule import Fault
from kb.mappings.blocks import Comment, Fence, Heading, Prose, Table

_SPAN = re.compile(r"(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)")
# Comments that tools read.
_DIRECTIVE = re.compile(r"\s*<!--\s*(?:markdownlint|prettier|vale\b|cspell|SPDX|Copyright)", re.IGNORECASE)


def double_backticks(written: SourceText) -> Iterator[Fault]:
    numbers = [block.line for block in written.document.blocks if isinstance(block, Prose | Heading)]
    numbers += [table.line + 2 + index for table in written.blocks(Table) for index in range(len(table.rows))]
    for number in numbers:
        line = written.line(number)
        if "``" in line and (mended := _SPAN.sub(_single, line)) != line:
            span = next(match[0] for match in _SPAN.finditer(line) if _single(match) != match[0])
            message = f"{span} has double backticks, as in reStructuredText. Use single ones."
            yield Fault(number, message, span.strip("` "), edits=(written.edit(number, mended),))


def _single(span: re.Match[str]) -> str:
    return f"`{span[2]}`" if span[1] == "``" and "`" not in span[2] else span[0]


def html_comment(written: SourceText) -> Iterator[Fault]:
    for comment in written.blocks(Comment):
        if comment.line > written.document.mapping.line and not _DIRECTIVE.match(written.line(comment.line)):
            yield Fault(comment.line, "This is commented out, so no reader sees it. Restore it, or delete it.")


def bad_fence(written: SourceText) -> Iterator[Fault]:
    for fence in written.blocks(Fence):
        if not fence.closed:
            yield Fault(fence.line, "This code block is never closed. End it with ```.", "unclosed")
        elif fence.marker == "'''":
            end = next(n for n in range(fence.line + 1, len(written.lines) + 1) if written.line(n).strip() == "'''")
            edits = tuple(written.edit(n, written.line(n).replace("'''", "```", 1)) for n in (fence.line, end))
            yield Fault(fence.line, "''' opens no code block. Write ```.", "quotes", edits=edits)


def code_indented(written: SourceText) -> Iterator[Fault]:
    for fence in written.blocks(Fence):
        lines = {number: line for number, line in enumerate(fence.code.split("\n"), fence.line + 1) if line.strip()}
        margin, own = min(map(_indent, lines.values()), key=len, default=""), _indent(written.line(fence.line))
        if len(margin) > len(own) and all(line.startswith(margin) for line in lines.values()):
            edits = tuple(written.edit(number, own + written.line(number)[len(margin) :]) for number in lines)
            yield Fault(min(lines), "All of this code is indented. Start it at the margin.", edits=edits)


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]
