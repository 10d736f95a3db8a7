"""Other people's Python, read without running it."""

import ast
import warnings
from contextlib import suppress


def parse_python(source: str | bytes) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):  # An invalid escape is its author's business.
        return ast.parse(source)


def literal(text: str, otherwise: object) -> object:
    """The value of a literal such as `(1, 2)`."""
    no_literal = (ValueError, SyntaxError, TypeError, RecursionError, MemoryError)
    with warnings.catch_warnings(action="ignore"), suppress(*no_literal):
        return ast.literal_eval(text)
    return otherwise
