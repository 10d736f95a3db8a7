"""The table of contents, beside the page in a wide terminal."""

from bisect import bisect_right
from dataclasses import dataclass

from rich.text import Text
from textual.message import Message

from kb.tui.document.model import Block, Document
from kb.tui.widgets.rows import Rows, line_of


def indented(block: Block) -> str:
    return "  " * max(min(block.level, 5) - 2, 0) + block.title


class Contents(Rows, can_focus=False):
    @dataclass
    class Chosen(Message):
        block: int

    def __init__(self) -> None:
        super().__init__("contents")
        self._headings: list[int] = []
        self._blocks: list[Block] = []

    def show(self, document: Document | None) -> None:
        self._headings = document.headings if document else []
        self._blocks = [document.blocks[index] for index in self._headings] if document else []
        self.reset(len(self._headings), 0)

    def follow(self, block: int) -> None:
        if (index := max(bisect_right(self._headings, block) - 1, 0)) != self.cursor:
            self.point_at(index)

    def draw(self, index: int, width: int) -> list[Text]:
        block = self._blocks[index]
        return [line_of(indented(block), "dim" if block.level > 2 else "")]

    def clicked(self, index: int, x: int) -> None:
        self.post_message(self.Chosen(self._headings[index]))
