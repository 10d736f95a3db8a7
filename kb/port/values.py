"""The values that defaults, notes and arguments stand for, and whether two of them are the same."""

import ast
import math
import re
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

from kb.code.parsing import parse_python

UNKNOWN = object()
_CURLY_QUOTES = str.maketrans("‘’“”", "''\"\"")


class Shape(Enum):
    SCALAR = auto()  # A number, a string, True, False or None.
    SEQUENCE = auto()
    OBJECT = auto()  # Of one of the library's classes.


@dataclass(frozen=True, slots=True)
class Given:
    """What is known of the value that a parameter gets."""

    value: object = UNKNOWN
    shape: Shape | None = None
    code: str | None = None  # In the target's words, where it is a constant of the library such as `torch.float32`.

    @property
    def is_constant(self) -> bool:
        """Whether it is one of the library's constants, and no literal."""
        return self.code is not None and self.value is UNKNOWN

    def is_same(self, other: "Given") -> bool:
        return same(self.value, other.value) or (self.code is not None and self.code == other.code)


@cache
def expression(text: str) -> ast.expr | None:
    with suppress(SyntaxError):
        match parse_python(text.translate(_CURLY_QUOTES).strip()).body:
            case [ast.Expr(value)]:
                return value
    return None


def value_of(node: ast.AST | None) -> object:
    """The value of a literal. A list gives a tuple."""
    match node:
        case ast.Constant(value):
            return value
        case ast.List(items) | ast.Tuple(items):
            values = tuple(map(value_of, items))
            return UNKNOWN if any(value is UNKNOWN for value in values) else values
        case ast.UnaryOp(ast.USub(), operand) if isinstance(number := value_of(operand), int | float):
            return -number
    return UNKNOWN


def given(node: ast.AST | None) -> Given:
    if isinstance(node, ast.List | ast.Tuple | ast.ListComp):
        return Given(shape=Shape.SEQUENCE)  # Its items are not compared, and may be many.
    value = value_of(node)
    return Given(value, None if value is UNKNOWN else Shape.SCALAR)


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def same(one: object, other: object) -> bool:
    if isinstance(one, int | float) and isinstance(other, int | float) and is_number(one) and is_number(other):
        return one == other or (max(abs(one), abs(other)) < 1e300 and math.isclose(one, other))
    return one is not UNKNOWN and type(one) is type(other) and one == other


@cache
def same_default(source: str, target: str) -> bool:
    """Whether two defaults mean the same, as `(1, 1)` and `1` do, or `<function relu>` and `'relu'`."""
    one, other = (_simplified(value_of(expression(text))) for text in (source, target))
    if one is UNKNOWN or other is UNKNOWN:
        return _last_word(source) == _last_word(target)
    return same(one, other) or (one is None and not other)


def _simplified(value: object) -> object:
    return next(iter(value), None) if isinstance(value, tuple) and len(set(value)) < 2 else value


def _last_word(text: str) -> list[str]:
    return re.findall(r"[a-z_]\w*", text.lower())[-1:] or [text]


def stated_value(text: str, name: str, default: str | None) -> str:
    """A note's value as Python. Notes leave out the quotes of a string, and put them around True."""
    text = text.removeprefix(f"{name}=").translate(_CURLY_QUOTES)
    node = expression(text)
    if isinstance(node, ast.Name):
        return repr(text)
    is_flag = default is not None and isinstance(value_of(expression(default)), bool)
    return text.strip("'\"") if is_flag and value_of(node) in ("True", "False") else text
