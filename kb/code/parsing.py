"""Python's own parser, for modules, notebook cells and literals."""

import ast
import io
import re
import tokenize
import warnings
from contextlib import suppress

from kb.errors import Unreadable

_CELL_MAGIC = re.compile(r"\s*%%(?!time|capture|prun)")
_TIMED = re.compile(r"^([ \t]*)(%time(?:it)?(?: +-\w *\d*)* +)", re.MULTILINE)
_MAGIC = re.compile(
    r"^([ \t]*)(?:(?:\w+ *= *)?(?:!(?!=)|%%?(?=[A-Za-z])|\?).*(?:(?<=\\)\n.*)*|[\w.]+\?\??)$", re.MULTILINE
)
_LONG_NUMBER = re.compile(r"0[xXoObB][0-9a-fA-F_]{500}")


class _LongInt(int):
    """Python refuses to print a very long number in decimal, which `ast.unparse` would do."""

    def __repr__(self) -> str:
        return hex(self)


def decode_python(data: bytes) -> tuple[str, str]:
    """The text of a Python file and its encoding, which is UTF-8 unless a coding line names another."""
    advice = 'not UTF-8, so it was skipped. Save it as UTF-8, or give it a coding line, as in "# coding: gbk".'
    try:
        encoding = tokenize.detect_encoding(io.BytesIO(data).readline)[0]
        text = data.decode(encoding)
    except (SyntaxError, UnicodeError, LookupError) as error:
        raise Unreadable(advice) from error
    if "\0" in text:
        raise Unreadable(advice)
    return text, encoding


def parse_python(source: str) -> ast.Module:
    """Raises only SyntaxError."""
    with warnings.catch_warnings(action="ignore"):  # An invalid escape is its author's business.
        try:
            module = ast.parse(source)
        except (MemoryError, RecursionError) as error:  # The parser's own stack has overflowed.
            raise SyntaxError("nested too deeply") from error
        except ValueError as error:  # A null or a surrogate.
            raise SyntaxError(str(error)) from error
    for node in ast.walk(module) if _LONG_NUMBER.search(source) else ():
        if isinstance(node, ast.Constant) and isinstance(node.value, int) and node.value.bit_length() > 2000:
            node.value = _LongInt(node.value)
    return module


def parse_cell(text: str, *, magics: bool = False) -> tuple[str, ast.Module]:
    """The text that was parsed and its tree, or Unreadable. With `magics`, skip IPython's own lines and cells."""
    if magics and _CELL_MAGIC.match(text):
        return "", ast.Module([], [])
    try:
        return text, parse_python(text)
    except SyntaxError as error:
        if magics:
            # The stand-ins keep blocks, lines and columns as they are.
            text = _TIMED.sub(lambda magic: magic[1] + "0;".ljust(len(magic[2])), text)
            return parse_cell(_MAGIC.sub(lambda m: m[1] + "0" + re.sub(".", " ", m[0][len(m[1]) + 1 :]), text))
        raise Unreadable(f"not valid Python ({error.msg}), so it was skipped. Fix it.", error.lineno or None) from error


def literal(code: str | ast.expr, otherwise: object) -> object:
    """The value of a literal such as `(1, 2)`."""
    no_literal = (ValueError, SyntaxError, TypeError, RecursionError, MemoryError)
    with warnings.catch_warnings(action="ignore"), suppress(*no_literal):
        return ast.literal_eval(code)
    return otherwise
