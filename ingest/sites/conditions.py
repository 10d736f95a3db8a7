"""Whether the condition of Sphinx's `only` or `ifconfig` is known to hold while a site's HTML is built."""

import ast
import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from kb.code.parsing import parse_python
from kb.errors import Unreadable
from kb.ingest.sites.conf import UNKNOWN
from kb.ingest.sites.unpublished import known_marks

_COMPARISONS: dict[type, Callable[[Any, Any], bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.In: lambda left, right: left in right,
    ast.NotIn: lambda left, right: left not in right,
}


@dataclass(frozen=True)
class Conditions:
    """What conf.py sets however it is run."""

    tags: tuple[str, ...] = ()
    values: tuple[tuple[str, str | bool], ...] = ()

    def shows(self, directive: str, argument: str) -> bool:
        """Whether a directive's content is known to be on the site. Most directives have no condition."""
        if directive == "only":
            known = known_marks()
            tags = dict.fromkeys(known["other_tags"], False) | dict.fromkeys((*known["html_tags"], *self.tags), True)
            return _holds(argument, tags) if re.fullmatch(r"[\w\s()]+", argument) else False
        if directive in ("ifconfig", "todo"):
            return _holds("todo_include_todos" if directive == "todo" else argument, dict(self.values))
        return True


def _holds(expression: str, names: Mapping[str, object]) -> bool:
    try:
        match parse_python(f"({expression})").body:
            case [ast.Expr(node)]:
                return _truth(node, names) is True
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError, Unreadable):
        pass
    return False


def _truth(node: ast.expr, names: Mapping[str, object]) -> bool | None:
    """Whether an expression is true, or None where that is not known."""
    match node:
        case ast.BoolOp(kind, operands):
            decisive, truths = isinstance(kind, ast.Or), {_truth(operand, names) for operand in operands}
            if decisive in truths:
                return decisive
            return None if None in truths else not decisive
        case ast.UnaryOp(ast.Not(), operand):
            truth = _truth(operand, names)
            return None if truth is None else not truth
        case ast.Compare(left, [kind], [right]) if type(kind) in _COMPARISONS:
            sides = _value(left, names), _value(right, names)
            return None if UNKNOWN in sides else _COMPARISONS[type(kind)](*sides)
    value = _value(node, names)
    return None if value is UNKNOWN else bool(value)


def _value(node: ast.expr, names: Mapping[str, object]) -> object:
    return names.get(node.id, UNKNOWN) if isinstance(node, ast.Name) else ast.literal_eval(node)
