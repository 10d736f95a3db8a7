"""Fitting Markdown into a number of tokens. Each model counts its own, so kb goes by bytes, and errs short."""

import re
from collections.abc import Sequence

BYTES_PER_TOKEN = 3  # Code has about that many, English prose more, and a Chinese character is one token.
_FENCE = re.compile(r"^([ >]*)(`{3,})", re.MULTILINE)


def size(text: str) -> int:
    return len(text.encode(errors="replace"))


def cut(markdown: str, room: int) -> str:
    """The start that fits in `room` bytes. It ends at a paragraph, a line or a word, and leaves no fence open."""
    if size(markdown) <= room:
        return markdown
    kept = markdown.encode(errors="replace")[: max(0, room - 24)].decode(errors="ignore")
    ends = (kept.rfind(end) for end in ("\n\n", "\n", " "))
    kept = kept[: next((end for end in ends if end > len(kept) * 0.7), len(kept))].rstrip()
    opened = None
    for fence in _FENCE.finditer(kept):
        if not opened:
            opened = fence
        elif fence[2] == opened[2]:
            opened = None
    return f"{kept}\n{opened[0]}\n…" if opened else f"{kept} …"


def listed(items: Sequence[str], room: int, separator: str = "\n", total: int = 0) -> str:
    """The first items that fit, and how many more there are. `total` counts those that were not even given."""
    total = max(total, len(items))
    if total == len(items) and size(text := separator.join(items)) <= room:
        return text
    count, room = 0, room - 24
    while count < len(items) and (room := room - size(items[count]) - len(separator)) >= 0:
        count += 1
    return separator.join([*items[:count], f"… and {total - count:,} more"])


def shares(sizes: Sequence[int], weights: Sequence[float], room: int) -> list[int]:
    """Divide the room by weight. What a small part does not need goes to the others."""
    given, left = [0] * len(sizes), sum(weights)
    for index in sorted(range(len(sizes)), key=lambda index: sizes[index] / weights[index]):
        given[index] = max(0, min(sizes[index], int(room * weights[index] / left + 0.001)))
        room, left = room - given[index], left - weights[index]
    return given
