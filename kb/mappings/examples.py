"""The code of an example, parted into before and after at the comments that name each library."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from textwrap import dedent

from kb.mappings.blocks import Block, Fence, Heading, Prose, words
from kb.mappings.dialect import Dialect
from kb.mappings.phrases import pattern
from kb.model.mappings import Code, Example
from kb.model.record import replace


@dataclass
class _Part:
    side: str | None
    line: int
    lines: list[str] = field(default_factory=list)

    def code(self) -> Code | None:
        text = dedent("\n".join(self.lines)).rstrip()
        body = text.lstrip("\n")
        return Code(body, self.line + len(text) - len(body)) if body else None


def read_examples(blocks: Sequence[Block], dialect: Dialect, source: str, target: str | None) -> Iterator[Example]:
    """The examples in the blocks. The libraries' names, `source` and `target`, mark code as the dialect's words do."""
    marker = _marker(dialect, source, target)
    groups: list[list[Block]] = [[]]
    for block in blocks:
        if isinstance(block, Heading):
            groups.append([])
        groups[-1].append(block)
    for group in groups:
        heading = group[0] if group and isinstance(group[0], Heading) else None
        titled = heading and not dialect.sections.key(words(heading.markdown))
        note = " ".join(words(block.markdown) for block in group if isinstance(block, Prose))
        parts = [part for block in group if isinstance(block, Fence) for part in _parts(block, marker)]
        examples = list(_paired(parts))
        if not examples and heading and (titled or note):
            examples = [Example("", heading.line, None, None)]
        for index, example in enumerate(examples):
            if heading and titled:
                example = replace(example, title=words(heading.markdown), line=example.line if index else heading.line)
            yield example if index else replace(example, note=note)


@cache
def _marker(dialect: Dialect, source: str, target: str | None) -> re.Pattern[str]:
    listed = dialect.markers.phrases
    sources = pattern([*listed.get("source", ()), source])
    targets = pattern([*listed.get("target", ()), *([target] if target else [])])
    suffix = pattern(listed.get("suffix", ()))
    # A name alone, or a name and its suffix amid other words.
    name = rf"(?:(?P<source>{sources})|{targets})"
    return re.compile(rf"\s*(?:#|//)+\s*(?P<lead>.*?[,，:：]\s*)??{name}\s*(?:{suffix}|[:：(（]|$)(?P<rest>.*)", re.I)


def _parts(fence: Fence, marker: re.Pattern[str]) -> list[_Part]:
    parts = [_Part(None, fence.line + 1)]
    for line, text in enumerate(fence.code.split("\n"), fence.line + 1):
        if match := marker.match(text):
            # A marker that says more than the library's name stays, as a comment.
            side = "source" if match["source"] else "target"
            says_more = match["lead"] or match["rest"].strip(" :：")
            parts.append(_Part(side, line, [text]) if says_more else _Part(side, line + 1))
        else:
            parts[-1].lines.append(text)
    return parts


def _paired(parts: list[_Part]) -> Iterator[Example]:
    coded = [(part.side, code) for part in parts if (code := part.code())]
    if len(coded) == 2 and not any(side for side, _ in coded):  # One fence for each side.
        yield Example("", coded[0][1].line, coded[0][1], coded[1][1], marked=False)
        return
    while coded:
        side, code = coded.pop(0)
        if side is None and coded and coded[0][0] == "source" and (joined := _joined(code, coded[0][1])):
            side, code = coded.pop(0)[0], joined
        if side != "target" and coded and coded[0][0] == "target":
            yield Example("", code.line, code, coded.pop(0)[1])
        elif side == "source":
            yield Example("", code.line, code, None)
        else:
            yield Example("", code.line, None, code, marked=side is not None)


def _joined(setup: Code, code: Code) -> Code | None:
    """Put the lines that precede the first marker with the code after it. Blank lines keep the numbering."""
    gap = code.line - setup.line - setup.text.count("\n")
    return Code(setup.text + "\n" * gap + code.text, setup.line) if gap <= 3 else None
