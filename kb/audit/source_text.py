"""A mapping document as it was typed, and the parts of it that a fix must leave alone."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import pyromark

from kb.audit.rule import Edit
from kb.errors import Unreadable
from kb.mappings.blocks import Fence
from kb.mappings.dialect import Dialect
from kb.mappings.document import Document, parse_document

Kind = TypeVar("Kind")

# What may run over several lines. Code spans come first, since a `$$` or a `<pre>` in one opens nothing.
_REGION = re.compile(
    r"(?P<code>(?<!`)(?P<ticks>`++)[^\n]+?(?<!`)(?P=ticks)(?!`))|\\\$"
    r"|\$\$.*?\$\$|^[ \t]*\\\[.*?\\\]|\\begin\{(?P<name>[\w*]+)\}.*?\\end\{(?P=name)\}|<!--.*?-->"
    r"|<(?P<tag>pre|code|script|style|textarea|math)\b.*?</(?P=tag)>",
    re.DOTALL | re.MULTILINE | re.IGNORECASE,
)
# The parts of one line that are not prose: code, an escape, maths, HTML, and addresses.
NOT_PROSE = re.compile(
    r"(?<!`)(?P<ticks>`++)(?P<code>.+?)(?<!`)(?P=ticks)(?!`)"
    r"|\\\(.*?\\\)|\\\[.*?\\\]|\\begin\{.*\\end\{[\w*]+\}|\\.|\$\$.*?\$\$|\$[^$]+\$"
    r"|<!--.*?-->|<(?P<tag>pre|code|kbd|samp|math)\b.*?</(?P=tag)>|<[A-Za-z/][^<>]*>"
    r"|\]\((?:[^()]|\([^()]*\))*\)|^ {0,3}\[[^\]^]+\]:.*|(?:[A-Za-z]{2,9}://|www\.)[^\s|，。；）]+"
)


@dataclass(frozen=True)
class SourceText:
    document: Document
    lines: list[str]

    def blocks(self, kind: type[Kind]) -> Iterator[Kind]:
        return (block for block in self.document.blocks if isinstance(block, kind))

    def line(self, number: int) -> str:
        return self.lines[number - 1]

    def edits(self, new: Mapping[int, str]) -> tuple[Edit, ...]:
        """New texts for some lines, or no edit at all if one of those is verbatim."""
        if not self.verbatim.isdisjoint(new):
            return ()
        return tuple(Edit(number, self.line(number), text) for number, text in new.items())

    def replacing(self, number: int, old: str, new: str) -> tuple[Edit, ...]:
        """The edit that replaces the first `old` in the prose of a line, however it is spaced there."""
        line = self.line(number)
        prose = NOT_PROSE.sub(lambda part: "\0" * len(part[0]), line)
        found = re.search(r"\s+".join(map(re.escape, old.split())), prose)
        return self.edits({number: line[: found.start()] + new + line[found.end() :]}) if found else ()

    @cached_property
    def verbatim(self) -> frozenset[int]:
        """The lines that a site shows as code or maths, though the mapping's reader took them for something else."""
        found = set(_inner_code_lines("\n".join(self.lines)))
        fenced: set[int] = set()
        for fence in self.blocks(Fence):
            if fence.line not in found:
                fenced.update(range(fence.line + 1, fence.line + fence.code.count("\n") + 2))
        found -= fenced
        rest = "\n".join("" if n in fenced or n in found else line for n, line in enumerate(self.lines, 1))
        number, position = 1, 0
        for region in _REGION.finditer(rest):
            number, position = number + rest.count("\n", position, region.start()), region.start()
            if length := region[0].count("\n"):
                found.update(range(number, number + length + 1))
        return frozenset(found)


def _inner_code_lines(markdown: str) -> Iterator[int]:
    """The lines of indented code, and of fences in a list or a quote. A fix edits the text, which has no tree."""
    data, depth = markdown.encode(), 0
    for event, span in pyromark.events_with_range(markdown, options=pyromark.Options.ENABLE_TABLES):
        match event:
            case {"Start": {"CodeBlock": kind}} if depth or kind == "Indented":
                first, last = (data.count(b"\n", 0, offset) + 1 for offset in (span["start"], span["end"] - 1))
                yield from range(first, last + 1)
                depth += 1
            case {"Start": _}:
                depth += 1
            case {"End": _}:
                depth -= 1


def read_source_text(text: str, dialects: Sequence[Dialect]) -> SourceText | None:
    try:
        document = parse_document(text, dialects)
    except Unreadable:  # The build has warned of it.
        return None
    return SourceText(document, text.split("\n")) if document else None
