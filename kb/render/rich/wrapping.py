"""Text that wraps between Chinese characters. Rich breaks only at spaces, which leaves such lines half empty."""

import re
from collections.abc import Iterator

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions
from rich.measure import Measurement
from rich.text import Text

from kb.text.language import CJK

_CLOSING = "，。、；：！？）】》”’,.;:!?)"  # No line starts with one of these.
_UNIT = re.compile(rf"\n|[（【《“‘]*(?:[{CJK}]|[^\s{CJK}（【《“‘，。、；]+|\S)[{_CLOSING}]*[^\S\n]*|[^\S\n]+")


class Prose:
    def __init__(self, text: Text) -> None:
        self.text = text

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        if self.text.plain.isascii():
            yield self.text
        else:
            yield Text("\n", self.text.style).join(self.text.divide(list(self._breaks(options.max_width))))

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        longest = max((cell_len(unit.rstrip()) for unit in _UNIT.findall(self.text.plain)), default=0)
        return Measurement(longest, max(map(cell_len, self.text.plain.split("\n"))))

    def _breaks(self, width: int) -> Iterator[int]:
        used = 0
        for unit in _UNIT.finditer(self.text.plain):
            if used and used + cell_len(unit[0].rstrip()) > width and unit[0] != "\n":
                yield unit.start()
                used = 0
            used = 0 if unit[0] == "\n" else used + cell_len(unit[0])
