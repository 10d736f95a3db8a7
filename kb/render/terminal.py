"""Text on its way to a terminal."""

import unicodedata
from functools import lru_cache

# Control characters become their pictures (ESC is shown as ␛), so that no document can drive a terminal.
_PICTURES = {
    **{code: 0x2400 + code for code in range(32) if chr(code) not in "\n\t"},
    **dict.fromkeys([*range(0x7F, 0xA0), *range(0x202A, 0x202F), *range(0x2066, 0x206A)], 0xFFFD),
}


def printable(text: str) -> str:
    """The text with each control character replaced by a visible one."""
    return text.translate(_PICTURES)


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def width(text: str) -> int:
    """The columns that a text takes. Rich and wcwidth know more of emoji, but their import would slow each look-up."""
    if text.isascii():
        return len(text)
    return sum(map(_columns, text))


@lru_cache(maxsize=1 << 13)
def _columns(char: str) -> int:
    if unicodedata.combining(char):
        return 0
    return 2 if unicodedata.east_asian_width(char) in "WF" else 1


def aligned(rows: list[list[str]], *, header: bool = False) -> str:
    """Rows as columns of plain text. A very long cell overflows, and does not push all other rows aside."""
    sizes = [[width(cell) for cell in row] for row in rows]
    columns = range(max(map(len, rows), default=0))
    widths = [max((row[i] for row in sizes if i < len(row) and row[i] <= 80), default=0) for i in columns]
    lines = [
        "  ".join(cell + " " * (room - size) for cell, size, room in zip(row, row_sizes, widths, strict=False)).rstrip()
        for row, row_sizes in zip(rows, sizes, strict=True)
    ]
    if header and len(lines) > 1:
        lines.insert(1, "  ".join("─" * room for room in widths))
    return "\n".join(lines)
