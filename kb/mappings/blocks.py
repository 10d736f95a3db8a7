"""A mapping document's lines, grouped as their author meant them.

A Markdown parser gives what a browser would show, which loses what matters here: `'''` for a fence, all that follows
an unclosed fence, the stars of `*args, **kwargs`, and the underscores of `torch.__version__`.
"""

import html
import re
from collections.abc import Iterator

from kb.model.record import Record

_HEADING = re.compile(r" {0,3}(#{1,6})(?:\s+|(?=\[))(\S.*)")
_UNDERLINE = re.compile(r"(===+|---+)\s*")
_FENCE = re.compile(r"\s*+(```++|~~~++|'''(?=\s*+\w*+\s*$))([^`]*)")
_DELIMITER_ROW = re.compile(r"(?=.*\|)(?=.*-)[\s|:-]+")
_RULE = re.compile(r"\s*([-*_])(\s*\1){2,}\s*")
_AFTER_CODE = re.compile(r"#{3,4} +\S")
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(?:[\w\"'#].*\n)(?:.*\n)*?---[ \t]*\n")
_PIPE = re.compile(r"(?<!\\)\|")
_MAY_BE_INLINE = re.compile(r"[`\\\[*<&]")
_INLINE = re.compile(
    r"(?<!`)(?P<ticks>`++)(?P<code>[^`]++)(?P=ticks)"
    r"|\\(?P<escaped>[!-/:-@\[-`{-~])"
    r"|\[(?P<label>[^\[\]]*)\]\((?:[^()\s]|\([^()\s]*\))*\)"
    r"|\[(?P<cited>`[^`]+`|\w+(?:\.\w+)+)\]\[[^\[\]]*\]"  # A link by reference, which x[0][1] is not.
    r"|(?<![\w*])\*\*(?P<bold>[^*\s](?:[^*]*[^*\s,])?)\*\*(?![A-Za-z_])"
    r"|(?P<gap><br\s*/?>)"
    r"|</?(?:font|span|b|i|em|strong|code|center|div|p|a|u|sub|sup)(?:\s[^<>]*)?>|<!--(?:(?!<!--).)*?-->"
    r"|(?P<entity>&#?\w+;)"
)
_LINK = re.compile(r"\[([^\[\]]*)\]\s*+(?:[(（](.*)[)）])?\s*+[:：]?")


class Heading(Record, frozen=True):
    line: int
    level: int
    markdown: str


class Fence(Record, frozen=True):
    line: int  # Of the opening marker. The code starts on the next.
    marker: str
    info: str
    code: str  # With its indentation.
    closed: bool


class Table(Record, frozen=True):
    line: int  # Of the header. Row i is on line + 2 + i.
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]  # Cells are Markdown.


class Prose(Record, frozen=True):
    """One line of text outside the other blocks."""

    line: int
    markdown: str


class Comment(Record, frozen=True):
    line: int
    last_line: int


Block = Heading | Fence | Table | Prose | Comment


def blocks(text: str) -> Iterator[Block]:
    lines = text.split("\n")
    front = _FRONT_MATTER.match(text)
    index = front[0].count("\n") if front else 0
    while index < len(lines):
        line, following = lines[index], lines[index + 1] if index + 1 < len(lines) else ""
        end = index + 1
        if not line.strip() or _RULE.fullmatch(line):
            pass
        elif opening := _FENCE.fullmatch(line):
            fence, end = _fence(lines, index, opening[1], opening[2].strip())
            yield fence
        elif heading := _HEADING.fullmatch(line):
            yield Heading(index + 1, len(heading[1]), re.sub(r"\s#+$", "", heading[2].strip()).strip())
        elif line.lstrip().startswith("<!--"):
            end = next((at + 1 for at in range(index, len(lines)) if "-->" in lines[at]), len(lines))
            yield Comment(index + 1, end)
        elif "|" in line and _DELIMITER_ROW.fullmatch(following):
            end = next((at for at in range(index + 2, len(lines)) if not _is_row(lines[at])), len(lines))
            header = _cells(line)
            yield Table(index + 1, header, tuple(_cells(row, len(header)) for row in lines[index + 2 : end]))
        elif _UNDERLINE.fullmatch(following) and (following[0] == "=" or line.startswith("[")):
            end += 1
            yield Heading(index + 1, 1 if following[0] == "=" else 2, line.strip())
        else:
            yield Prose(index + 1, line.strip())
        index = end


def _is_row(line: str) -> bool:
    return "|" in line and not _HEADING.fullmatch(line)


def _fence(lines: list[str], start: int, marker: str, info: str) -> tuple[Fence, int]:
    """The fence that opens at `start`, and the index of the first line after it."""
    end, closed = len(lines), False
    for index in range(start + 1, len(lines)):
        other = _FENCE.fullmatch(lines[index])
        if other and other[1].startswith(marker):
            end, closed = index, not other[2].strip()
            break
    if not closed:  # It ends at the next section, if one comes before the next fence.
        end = next((index for index in range(start + 1, end) if _AFTER_CODE.match(lines[index])), end)
    return Fence(start + 1, marker, info, "\n".join(lines[start + 1 : end]).rstrip(), closed), end + closed


def _cells(row: str, columns: int | None = None) -> tuple[str, ...]:
    """A row's cells, or none if it is commented out. Where there are too many, a pipe in a code span parts none."""
    row = row.strip()
    if row.startswith("<!--"):
        return ()
    row = re.sub(r"^\||(?<!\\)\|$", "", row)
    if columns and len(_PIPE.findall(row)) >= columns:
        row = re.sub("`[^`]+`", lambda span: _PIPE.sub(r"\\|", span[0]), row)
    return tuple(cell.strip() for cell in _PIPE.split(row))


def words(markdown: str, *, ticks: bool = False) -> str:
    """Inline Markdown as text. With `ticks`, code keeps one backtick on each side."""

    def replacement(match: re.Match[str]) -> str:
        if match["code"]:
            code = match["code"].strip().replace("\\|", "|")
            return f"`{code}`" if ticks else code
        if inner := match["label"] or match["cited"] or match["bold"]:
            return words(inner, ticks=ticks)
        return " " if match["gap"] else match["escaped"] or html.unescape(match["entity"] or "")

    return " ".join((_INLINE.sub(replacement, markdown) if _MAY_BE_INLINE.search(markdown) else markdown).split())


def link(markdown: str) -> tuple[str, str | None]:
    """The text and address of a heading or cell that is one link, or else just its text."""
    match = _LINK.fullmatch(markdown.strip())
    return (words(match[1]), (match[2] or "").strip() or None) if match else (words(markdown), None)
