"""Takes out of a page what Liquid drops. Liquid runs before Markdown, so it knows no code. Lines keep their numbers."""

import re
from collections.abc import Callable
from dataclasses import dataclass

_TAG = re.compile(r"\{%-?\s*+(#|\w++)((?:(?!\{%|-?%\}).)*+)-?%\}", re.DOTALL)
_OPENINGS = ("if", "unless", "case", "comment", "for")

Truth = Callable[[str], bool | None]  # Whether a condition holds, or None where that is not known.


@dataclass(slots=True)
class _Block:
    name: str
    start: int
    is_shown: bool = False  # Whether the present branch surely is.
    is_open: bool = True  # Whether every branch so far surely is not.

    def branch(self, holds: bool | None) -> None:
        self.is_shown, self.is_open = self.is_open and holds is True, self.is_open and holds is False


def shown_liquid(text: str, truth: Truth) -> str:
    """Drop comments, and each branch that is not known to be taken. A block with no end stays, as Liquid refuses it."""
    dropped: list[tuple[int, int]] = []
    blocks: list[tuple[_Block, list[tuple[int, int]]]] = []  # Each with what it drops once it ends.
    is_raw = False
    for tag in _TAG.finditer(text):
        name, argument = tag[1], tag[2].strip()
        if is_raw or name == "raw":
            is_raw = name != "endraw"
        elif name == "#":
            dropped.append(tag.span())
        elif name in _OPENINGS and (name == "comment" or not blocks or blocks[-1][0].name != "comment"):
            block = _Block(name, tag.end())
            condition = {"if": argument, "unless": f"not ({argument})"}.get(name)
            block.branch(truth(condition) if condition else None)
            blocks.append((block, [tag.span()]))
        elif blocks and name in ("elsif", "else", f"end{blocks[-1][0].name}"):
            block, spans = blocks[-1]
            spans.append((tag.start() if block.is_shown or block.name == "for" else block.start, tag.end()))
            block.start = tag.end()
            block.branch(truth(argument) if name == "elsif" else True)
            if name.startswith("end"):
                dropped += blocks.pop()[1]
    kept, done = [], 0
    for start, end in sorted(dropped):
        kept += [text[done:start], "\n" * text.count("\n", max(start, done), end)]
        done = max(done, end)
    return "".join([*kept, text[done:]])
