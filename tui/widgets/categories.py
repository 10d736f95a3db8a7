"""The tree of categories, sources and kinds."""

from collections.abc import Iterator
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.message import Message

from kb.tui.scopes import EVERYTHING, Groups, Scope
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
        self._rows: list[tuple[int, Scope | str]] = []  # A depth, and a scope or a heading.
        self._unfolded: set[Scope] = set()

    @property
    def scope(self) -> Scope:
        row = self._rows[self.cursor][1] if self._rows else EVERYTHING
        return row if isinstance(row, Scope) else EVERYTHING

    def show(self, groups: Groups) -> None:
        for heading, (first, *others) in groups.items():
            if heading not in self.groups and not others and len(first.below) <= _FEW:
                self._unfolded.add(first)  # A lone folded row would only cost a key.
        self.groups = groups
        self._list(self.scope)

    def reveal(self, scope: Scope) -> None:
        self._unfolded.update(Scope(scope.category[:end]) for end in range(1, len(scope.category)))
        self._list(scope)
        self.moved()

    def _list(self, chosen: Scope) -> None:
        self._rows = []
        for heading, scopes in self.groups.items():
            self._rows += [(0, ""), (0, heading)] if heading else []
            self._rows += self._below(scopes, 0)
        self.reset(len(self._rows), next((n for n, (_, row) in enumerate(self._rows) if row == chosen), 0))

    def _below(self, scopes: list[Scope], depth: int) -> Iterator[tuple[int, Scope]]:
        for scope in scopes:
            if scope.count or not scope.category:
                yield depth, scope
                if scope in self._unfolded:
                    yield from self._below(scope.children, depth + 1)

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
        if isinstance(row, Scope):
            is_again = index == self.cursor
            self.move_to(index)
            if is_again or x < depth * 2 + 2:
                self.action_toggle_fold()

    def action_choose(self) -> None:
        self.post_message(self.Chosen())

    def action_toggle_fold(self) -> None:
        if _folds(self.scope):
            self._unfolded ^= {self.scope}
            self._list(self.scope)

    def action_unfold(self) -> None:
        if _folds(self.scope) and self.scope not in self._unfolded:
            self.action_toggle_fold()
        else:
            self.action_choose()

    def action_fold(self) -> None:
        if _folds(self.scope) and self.scope in self._unfolded:
            self.action_toggle_fold()
        elif len(self.scope.category) > 1:
            self.reveal(Scope(self.scope.category[:-1]))


def _folds(scope: Scope) -> bool:
    return any(node.count for node in scope.below)
