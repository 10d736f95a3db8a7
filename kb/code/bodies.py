"""Questions that a signature cannot answer, and the body of a function may."""

import ast
from pathlib import Path
from typing import NamedTuple

from kb.names.existence import Answer


class Outcome(NamedTuple):
    works: Answer = Answer.NOT_KNOWN
    message: str | None = None  # Of the error or the warning, where that is about the very name.


class Bodies:
    """The answers for a package whose source is not at hand. A class's name stands for its constructor."""

    def roots(self) -> list[Path]:
        """The folders from which Python would import it."""
        return []

    def asked_for(self, name: str) -> Outcome:
        """What the `__getattr__` of its module or class does with a name."""
        return Outcome()

    def given(self, name: str, keyword: str) -> Outcome:
        """What a function does with a keyword that its signature does not name."""
        return Outcome()

    def called(self, name: str, arguments: dict[str, object]) -> Outcome:
        """What a function does with these values of its parameters, whatever the others are."""
        return Outcome()

    def tree(self, name: str) -> ast.FunctionDef | ast.AsyncFunctionDef | None:
        return None

    def literal(self, name: str, code: str) -> str | None:
        """The number or text that some code stands for, where a function is defined."""
        return None
