"""Whether a condition, of Sphinx or of Liquid, is known to hold while a site's HTML is built."""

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
from kb.yamlfile import shipped

_COMPARISONS: dict[type, Callable[[Any, Any], bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.In: lambda left, right: left in right,
    ast.NotIn: lambda left, right: left not in right,
}


@dataclass(frozen=True)
class Conditions:
    """What a site's settings say, however it is built."""

    tags: tuple[str, ...] = ()
    values: tuple[tuple[str, str | bool], ...] = ()
    is_template: bool = True  # Whether a page may be run through a template engine, such as Jinja.
    runs_liquid: bool = False  # Whether it surely is, and that is Liquid.

    def shows(self, directive: str, argument: str) -> bool:
        """Whether a directive's content is known to be on the site. Most directives have no condition."""
        if directive == "only":
            known = known_marks()
            tags = dict.fromkeys(known["other_tags"], False) | dict.fromkeys((*known["html_tags"], *self.tags), True)
            return truth(argument, tags) is True if re.fullmatch(r"[\w\s()]+", argument) else False
        if directive in ("ifconfig", "todo"):
            return truth("todo_include_todos" if directive == "todo" else argument, dict(self.values)) is True
        return directive not in shipped("markup")["hidden_directives"]


def plain_values(owner: str, values: Mapping[Any, Any]) -> list[tuple[str, str | bool]]:
    """The texts and flags among a site's or a page's values, by their names in Liquid."""
    return [(f"{owner}.{key}", value) for key, value in values.items() if value != "" and isinstance(value, str | bool)]


def truth(expression: str, names: Mapping[str, object]) -> bool | None:
    """Whether a condition holds, or None where that is not known."""
    try:
        match parse_python(f"({expression})").body:
            case [ast.Expr(node)]:
                return _truth(node, names)
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError, Unreadable):
        pass
    return None


def _truth(node: ast.expr, names: Mapping[str, object]) -> bool | None:
    """Whether an expression is true, or None where that is not known."""
    match node:
        case ast.BoolOp(kind, operands):
            decisive, truths = isinstance(kind, ast.Or), {_truth(operand, names) for operand in operands}
            if decisive in truths:
                return decisive
            return None if None in truths else not decisive
        case ast.UnaryOp(ast.Not(), operand):
            holds = _truth(operand, names)
            return None if holds is None else not holds
        case ast.Compare(left, [kind], [right]) if type(kind) in _COMPARISONS:
            sides = _value(left, names), _value(right, names)
            return None if UNKNOWN in sides else _COMPARISONS[type(kind)](*sides)
    value = _value(node, names)
    return None if value is UNKNOWN else bool(value)


def _value(node: ast.expr, names: Mapping[str, object]) -> object:
    is_name = isinstance(node, ast.Name | ast.Attribute)
    return names.get(ast.unparse(node), UNKNOWN) if is_name else ast.literal_eval(node)
