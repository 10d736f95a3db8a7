"""Signatures as documents write them, which is often not valid Python: `f(*size, *, from=0)`, `g(a[, b])`."""

import re
from collections.abc import Iterator

from kb.model.records import Origin, Signature
from kb.model.results.details import Param

_TOKEN = re.compile(r"""'[^'\n]*'|"[^"\n]*"|->|.""", re.DOTALL)
_PARAM = re.compile(r"(\*{0,2}\w+)\s*(?::\s*(.*))?", re.DOTALL)
# Square brackets that mark optional parameters, as in `range([start, ]stop[, step])`.
_OPTIONAL = re.compile(r"\s*\[\s*(?=,)|(?:^|(?<=,))\s*\[(?=\s*[A-Za-z_*])")
_FULL_WIDTH = str.maketrans("（），", "(),")


def parse_signature(text: str, origin: Origin) -> Signature:
    """Read `name(parameters) -> result`. A bare name, as of an attribute, has no parameters."""
    text = " ".join(text.split())
    inside, rest = _parenthesised(text.translate(_FULL_WIDTH))
    params = [param for part in _parts(inside) if (param := _param(part))]
    if params and params[0].name in ("self", "cls"):
        del params[0]
    return Signature(text, origin, tuple(params), rest.partition("->")[2].strip(" :") or None)


def signature_name(text: str) -> str:
    """The name that a signature starts with, less a keyword such as `class`."""
    words = re.split(r"[(（:=]", text, maxsplit=1)[0].split()
    return words[-1].lstrip("@") if words else ""


def split_outside_brackets(text: str, separator: str = ",") -> list[str]:
    parts = [""]
    for token, depth in _with_depth(text):
        if token == separator and depth <= 0:
            parts.append("")
        else:
            parts[-1] += token
    return [part.strip() for part in parts]


def _with_depth(text: str) -> Iterator[tuple[str, int]]:
    depth = 0
    for token in _TOKEN.findall(text):
        depth += (token in "([{") - (token in ")]}")
        yield token, depth


def _parenthesised(text: str) -> tuple[str, str]:
    start = text.find("(")
    if start < 0:
        return "", ""
    end = start
    for token, depth in _with_depth(text[start:]):
        if depth <= 0 and token == ")":
            break
        end += len(token)
    return text[start + 1 : end], text[end + 1 :]


def _parts(inside: str) -> list[str]:
    kept = []
    open_brackets: list[bool] = []
    optional = {match.end() - 1 for match in _OPTIONAL.finditer(inside)}
    position = 0
    for token in _TOKEN.findall(inside):
        if token in "([{":
            open_brackets.append(position in optional and all(open_brackets))
            drop = open_brackets[-1]
        else:
            drop = token in ")]}" and bool(open_brackets) and open_brackets.pop()
        if not drop:
            kept.append(token)
        position += len(token)
    return split_outside_brackets("".join(kept))


def _param(part: str) -> Param | None:
    head, *default = split_outside_brackets(part, "=")
    match = _PARAM.fullmatch(head)
    return Param(match[1], match[2] or None, "=".join(default) or None) if match else None
