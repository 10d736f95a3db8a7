"""Faults in a mapping document's Markdown."""

import ast
import re
from collections.abc import Iterator
from textwrap import dedent

from kb.audit.mapping.calls import PYTHON, parsed
from kb.audit.rule import Fault
from kb.audit.source_text import NOT_PROSE, SourceText
from kb.mappings.blocks import Comment, Fence, Heading, Prose, Table
from kb.text.hidden import TOOL_COMMENT


def double_backticks(text: SourceText) -> Iterator[Fault]:
    for numbers in _paragraphs(text):
        if not any("``" in text.line(number) for number in numbers):
            continue
        # A single backtick would pair with a stray one.
        is_safe = not any("`" in NOT_PROSE.sub("", text.line(number)) for number in numbers)
        for number in numbers:
            line = text.line(number)
            span = next((part[0] for part in NOT_PROSE.finditer(line) if _single(part) != part[0]), None)
            if span and number not in text.verbatim:
                message = f"{span} has double backticks, as in reStructuredText. Use single ones."
                edits = text.edits({number: NOT_PROSE.sub(_single, line)}) if is_safe else ()
                yield Fault(number, message, span.strip("` "), edits=edits)


def _paragraphs(text: SourceText) -> list[list[int]]:
    """The lines of each run of prose, heading and table row."""
    found: list[list[int]] = []
    for prose in text.blocks(Prose):
        if found and found[-1][-1] == prose.line - 1:
            found[-1].append(prose.line)
        else:
            found.append([prose.line])
    found += [[heading.line] for heading in text.blocks(Heading)]
    return found + [[table.line + 2 + index] for table in text.blocks(Table) for index in range(len(table.rows))]


def _single(part: re.Match[str]) -> str:
    return f"`{part['code']}`" if part["ticks"] == "``" and "`" not in part["code"] else part[0]


def html_comment(text: SourceText) -> Iterator[Fault]:
    for comment in text.blocks(Comment):
        if comment.line > text.document.mapping.line and not TOOL_COMMENT.match(text.line(comment.line)):
            yield Fault(comment.line, "This is commented out, so no reader sees it. Restore it, or delete it.")


def bad_fence(text: SourceText) -> Iterator[Fault]:
    for fence in text.blocks(Fence):
        if not fence.closed:
            yield Fault(fence.line, "This code block is never closed. End it with ```.", "unclosed")
        elif fence.marker == "'''":
            end = next(n for n in range(fence.line + 1, len(text.lines) + 1) if text.line(n).strip() == "'''")
            marks = {n: text.line(n).replace("'''", "```", 1) for n in (fence.line, end)}
            edits = () if "```" in fence.code else text.edits(marks)
            yield Fault(fence.line, "''' does not open a code block. Write ```.", "quotes", edits=edits)


def code_indented(text: SourceText) -> Iterator[Fault]:
    for fence in text.blocks(Fence):
        lines = {number: line for number, line in enumerate(fence.code.split("\n"), fence.line + 1) if line.strip()}
        margin, own = min(map(_indent, lines.values()), key=len, default=""), _indent(text.line(fence.line))
        if len(margin) > len(own) and all(line.startswith(margin) for line in lines.values()) and _is_python(fence):
            edits = text.edits({number: own + text.line(number)[len(margin) :] for number in lines})
            yield Fault(min(lines), "All of this code is indented. Remove the indentation.", edits=edits)


def _is_python(fence: Fence) -> bool:
    """Whether a fence holds Python. In a diff, in YAML or in a program's output, the margin may mean something."""
    if fence.info:
        return fence.info.lower().partition(" ")[0] in (*PYTHON, "pycon")
    tree = parsed(dedent(fence.code))
    return isinstance(tree, ast.Module) and any(isinstance(node, ast.Call) for node in ast.walk(tree))


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]
