"""A docstring's lines, which keep their numbers as they are cut into blocks."""

import re

from msgspec import Struct

# In a string that is not raw, \text, \frac and \nabla lose a letter to a control character. While the docstring is
# laid out, a private character stands in for each, so that formulas can be handed on as Python would hold them.
_CONTROLS = "\0\a\b\t\n\v\f\r"
_STAND_INS = "".join(chr(0xF8E0 + ord(control)) for control in _CONTROLS)
_EATEN = re.compile(r"[\0\a\b]|[\v\f\r](?=\S)|(?<=[^\n\t])\t(?=[a-z])|\n(?=(?:abla|eq?|u|ot|otin|ewline)[\W_])")
_HIDE = str.maketrans(_CONTROLS, _STAND_INS)
_AS_HELD = str.maketrans(_STAND_INS, _CONTROLS)
_AS_TYPED = {ord(stand_in): f"\\{letter}" for stand_in, letter in zip(_STAND_INS, "0abtnvfr", strict=True)}


class Line(Struct, frozen=True, gc=False):  # Quicker to make than a frozen dataclass.
    number: int
    indent: int
    text: str  # Stripped.


def lines_of(docstring: str, first: int) -> list[Line]:
    has_math = "math" in docstring

    def hide(match: re.Match[str]) -> str:
        return match[0].translate(_HIDE) if has_math or match[0] not in "\t\n" else match[0]

    if has_math or not docstring.replace("\n", "").isprintable():
        docstring = _EATEN.sub(hide, docstring)
    texts = docstring.replace("\xa0", " ").expandtabs().split("\n")  # Text pasted from a web page has no-break spaces.
    lines = [Line(number, len(text) - len(text.lstrip()), text.strip()) for number, text in enumerate(texts, first)]
    # The first line starts after the quotes, so its indentation says nothing.
    margin = min((line.indent for line in lines[1:] if line.text), default=0)
    is_header = lines[0].text.endswith(":") and " " not in lines[0].text
    lines[0] = Line(first, margin - is_header, lines[0].text)
    return trimmed(lines)


def as_held(text: str) -> str:
    return text if text.isascii() else text.translate(_AS_HELD)


def as_typed(lines: list[Line]) -> list[Line]:
    return [
        line if line.text.isascii() else Line(line.number, line.indent, line.text.translate(_AS_TYPED))
        for line in lines
    ]


def trimmed(lines: list[Line]) -> list[Line]:
    start, end = 0, len(lines)
    while start < end and not lines[start].text:
        start += 1
    while end > start and not lines[end - 1].text:
        end -= 1
    return lines[start:end]


def end_of_indented(lines: list[Line], index: int) -> int:
    """The index after the lines that are indented under this one."""
    indent = lines[index].indent
    return next(
        (at for at in range(index + 1, len(lines)) if lines[at].text and lines[at].indent <= indent), len(lines)
    )


def end_of_paragraph(lines: list[Line], index: int) -> int:
    return next((at for at in range(index, len(lines)) if not lines[at].text), len(lines))


def hanging(first: Line, text: str, rest: list[Line]) -> list[Line]:
    """The lines of something that starts with `text`, in the middle of the line `first`."""
    margin = min((line.indent for line in rest if line.text), default=0)
    return trimmed([Line(first.number, margin, text.strip()), *rest])


def source_of(lines: list[Line]) -> str:
    margin = min((line.indent for line in lines if line.text), default=0)
    return "\n".join(" " * (line.indent - margin) + line.text if line.text else "" for line in lines)
