"""What the scanner takes and gives: code as text, and the references in it to names from elsewhere."""

from __future__ import annotations

import ast
import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from kb.model.records import Problem

BUILTIN_MEMBERS = frozenset(name for kind in (str, bytes, list, dict, set, tuple) for name in dir(kind))
_CODE_CHARS = 200
_LINE_END = re.compile(r"\r\n?|\n")
Node = ast.expr | ast.stmt | ast.keyword | ast.alias


@dataclass(frozen=True, eq=False)
class Cell:
    """A whole module, a cell of a notebook, or one example of a page."""

    text: str
    line: int = 1  # Of its first line, in the file.
    number: int | None = None  # In a notebook, from 1. Such a cell may have IPython's magics.

    def span(self, node: Node) -> tuple[int, int]:
        """Where a node starts and ends in the text."""
        start = self.offset(node.lineno, node.col_offset)
        return start, self.offset(node.end_lineno or node.lineno, node.end_col_offset or 0)

    def offset(self, line: int, byte: int) -> int:
        start = self.line_starts[line - 1]
        return start + (byte if self.text.isascii() else len(self.text[start : start + byte].encode()[:byte].decode()))

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(match.end() for match in _LINE_END.finditer(self.text))]


@dataclass(frozen=True, slots=True, eq=False)
class CodeFile:
    """Cells that share their names."""

    path: str
    cells: tuple[Cell, ...]
    encoding: str = "utf-8"
    module: str | None = None  # Its own name, where it is in a package.

    @property
    def is_notebook(self) -> bool:
        return self.path.lower().endswith(".ipynb")


@dataclass(frozen=True, slots=True, eq=False)
class Argument:
    value: ast.expr  # Without its keyword or its stars.
    node: ast.expr | ast.keyword  # With them.
    keyword: str | None = None
    stars: str = ""  # "*" or "**" for what is unpacked, whose contents cannot be seen.

    @property
    def text(self) -> str:
        return self.stars + ast.unparse(self.value)


def arguments_of(call: ast.Call) -> tuple[Argument, ...]:
    """The positional ones, then those with a keyword."""
    positional = (Argument(n.value, n, None, "*") if isinstance(n, ast.Starred) else Argument(n, n) for n in call.args)
    return (*positional, *(Argument(node.value, node, node.arg, "" if node.arg else "**") for node in call.keywords))


@dataclass(frozen=True, slots=True, eq=False)
class Import:
    """One name of an import statement."""

    name: str  # Qualified. That of a star import is the module's, and that of a relative one starts with a dot.
    bound: str  # What the code calls it, or "*".
    statement: ast.Import | ast.ImportFrom
    alias: ast.alias
    cell: Cell
    parent: ast.AST

    @property
    def line(self) -> int:
        return self.cell.line + self.alias.lineno - 1


class Route(Enum):
    """How the code reaches a name."""

    IMPORT = auto()  # The name is qualified.
    STAR = auto()  # A bare name, perhaps of one of the modules in `origins`.
    SELF = auto()  # A member that a class does not define, perhaps of one of the bases in `origins`.
    VALUE = auto()  # A member of some value.


class Role(Enum):
    """What the code does with a name."""

    CALL = auto()
    PARTIAL = auto()  # Gives it to functools.partial, so that more arguments may follow.
    INIT = auto()  # Calls it as `super().__init__(...)`.
    BASE = auto()  # Derives a class from it.
    TYPE = auto()  # Has it in an annotation, `isinstance` or `except`.
    ASSIGN = auto()  # Sets or deletes it.
    VALUE = auto()


@dataclass(frozen=True, slots=True, eq=False)
class Reference:
    name: str
    route: Route
    role: Role
    cell: Cell
    node: ast.Name | ast.Attribute
    parent: ast.AST  # Of the call, or else of the node.
    call: ast.Call | None = None
    arguments: tuple[Argument, ...] | None = None  # None where it is not called.
    in_string: bool = False  # Inside the braces of an f-string.
    origins: tuple[str, ...] = ()
    via: Import | None = None  # The import that binds the first part of the name as it is written.
    certain: bool = True  # False where a variable holds this name on some paths through the code, and not on all.

    @property
    def line(self) -> int:
        """The line of the name's last part, in the file."""
        return self.cell.line + (self.node.end_lineno or self.node.lineno) - 1

    @property
    def code(self) -> str:
        code = ast.unparse(self.call or self.node)
        return code if len(code) <= _CODE_CHARS else code[: _CODE_CHARS - 1] + "…"


@dataclass(frozen=True, slots=True, eq=False)
class Class:
    """A class of the code's own. It takes in its ancestors in the same file."""

    bases: tuple[str, ...]  # The imported ones.
    members: frozenset[str]
    inherited: frozenset[str] = frozenset()  # The members that `super()` has.


@dataclass(frozen=True, slots=True)
class Scanned:
    file: CodeFile
    references: tuple[Reference, ...]
    imports: tuple[Import, ...]
    problems: tuple[Problem, ...]  # Cells that are not Python. The rest of the file is scanned.
    quoted: frozenset[str]  # Names that only a string uses: an annotation in quotes, or `__all__`.
    assigned: frozenset[str]  # Names that the code binds, in any scope, by other means than an import.
    known: Mapping[str, str]  # The names that need no import.
    texts: dict[Cell, str]  # The cells that are Python, with stand-ins of the same length for IPython's lines.
    classes: dict[str, Class]
    narrowed: set[str]  # The attributes whose class the code tests, as with `isinstance`.
    attempts: Mapping[Cell, list[range]]  # The lines inside each `try` that expects a name to be missing.
