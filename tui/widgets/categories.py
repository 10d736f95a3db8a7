"""The tree of categories, sources and kinds."""

from collections.abc import Iterator
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.message import Message

from kb.tui.subsets import EVERYTHING, Groups, Subset
from kb.tui.widgets.rows import Rows, line_of, spread

_FEW = 15


class Categories(Rows):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,l", "unfold"),
        Binding("left,h", "fold"),
        Binding("space", "toggle_fold"),
    ]

    class Moved(Message):
        pass

    class Chosen(Message):
        pass

    def __init__(self) -> None:
        super().__init__("categories")
        self.border_title = "Categories"
        self.groups: Groups = {}
        self._rows: list[tuple[int, Subset | str]] = []  # A depth, and a subset or a heading.
        self._unfolded: set[Subset] = set()

    @property
    def subset(self) -> Subset:
        row = self._rows[self.cursor][1] if self._rows else EVERYTHING
        return row if isinstance(row, Subset) else EVERYTHING

    def show(self, groups: Groups) -> None:
        for heading, (first, *others) in groups.items():
            if heading not in self.groups and not others and len(first.below) <= _FEW:
                self._unfolded.add(first)  # A lone folded row would only cost a key.
        self.groups = groups
        self._list(self.subset)

    def translate(self, groups: Groups) -> None:
        """Show the same tree in another language, with the same rows chosen and unfolded."""
        twins: dict[Subset, Subset] = {}
        pending = [(subsets, groups.get(heading, [])) for heading, subsets in self.groups.items()]
        while pending:
            pairs = dict(zip(*pending.pop(), strict=False))
            twins |= pairs
            pending += ((old.children, new.children) for old, new in pairs.items())
        self.groups, self._unfolded = groups, {twins.get(subset, subset) for subset in self._unfolded}
        self._list(twins.get(self.subset, self.subset))

    def reveal(self, subset: Subset) -> None:
        self._unfolded.update(Subset(subset.category[:end]) for end in range(1, len(subset.category)))
        self._list(subset)
        self.moved()

    def _list(self, chosen: Subset) -> None:
        self._rows = []
        for heading, subsets in self.groups.items():
            self._rows += [(0, ""), (0, heading)] if heading else []
            self._rows += self._below(subsets, 0)
        self.reset(len(self._rows), next((n for n, (_, row) in enumerate(self._rows) if row == chosen), 0))

    def _below(self, subsets: list[Subset], depth: int) -> Iterator[tuple[int, Subset]]:
        for subset in subsets:
            if subset.count or not subset.category:
                yield depth, subset
                if subset in self._unfolded:
                    yield from self._below(subset.children, depth + 1)

    def draw(self, index: int, width: int) -> list[Text]:
        depth, row = self._rows[index]
        if isinstance(row, str):
            return [line_of(row, "bold yellow")]
        arrow = "▾ " if row in self._unfolded else "▸ "
        mark = arrow if _folds(row) else "  "
        count = line_of("" if row.count is None else f"{row.count:,}", "dim")
        return [spread(line_of("  " * depth + mark, "dim") + line_of(row.title), count, width)]

    def move_to(self, index: int) -> None:
        step = 1 if index > self.cursor else -1
        index = max(min(index, self.count - 1), 0)
        while self._rows and isinstance(self._rows[index][1], str):  # The first and last rows are never headings.
            index += step
        super().move_to(index)

    def moved(self) -> None:
        self.post_message(self.Moved())

    def clicked(self, index: int, x: int) -> None:
        depth, row = self._rows[index]
        if isinstance(row, Subset):
            is_again = index == self.cursor
            self.move_to(index)
            if is_again or x < depth * 2 + 2:
                self.action_toggle_fold()

    def action_choose(self) -> None:
        self.post_message(self.Chosen())

    def action_toggle_fold(self) -> None:
        if _folds(self.subset):
            self._unfolded ^= {self.subset}
            self._list(self.subset)

    def action_unfold(self) -> None:
        if _folds(self.subset) and self.subset not in self._unfolded:
            self.action_toggle_fold()
        else:
            self.action_choose()

    def action_fold(self) -> None:
        if _folds(self.subset) and self.subset in self._unfolded:
            self.action_toggle_fold()
        elif len(self.subset.category) > 1:
            self.reveal(Subset(self.subset.category[:-1]))


def _folds(subset: Subset) -> bool:
    return any(node.count for node in subset.below)
