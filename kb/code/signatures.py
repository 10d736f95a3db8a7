"""Python's signatures: written, and read from text that is often not valid (`f(*size, *, from=0)`, `g(a[, b])`)."""

import re
from collections.abc import Iterable, Iterator

from kb.model.apis import Origin, Param, ParamKind, Signature

POSITIONAL = (ParamKind.POSITIONAL_ONLY, ParamKind.POSITIONAL_OR_KEYWORD)
_STRING = r"""'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"|'\\'"""
_LAMBDA = r"(?<==) ?lambda [\w*][^:]{0,200}:"  # A default's own parameters, whose commas separate nothing.
_TOKEN = re.compile(rf"{_STRING}|{_LAMBDA}|\w+|->|.", re.DOTALL)
_PARAM = re.compile(r"(\*{0,2}\w+|[*/])\s*(?::\s*(.*))?", re.DOTALL)
# Square brackets that mark optional parameters, as in `range([start, ]stop[, step])`.
_OPTIONAL = re.compile(r"(?<!\s)\s*\[\s*(?=,)|(?:^|(?<=,))\s*\[(?=\s*[A-Za-z_*])")
_TYPE_PARAMS = re.compile(r"^[\w.]+\[.*?\](?=\()")  # As in `f[T: (int, str)](x: T)`.
_FULL_WIDTH = str.maketrans("（），", "(),")


def parse_signature(text: str, origin: Origin) -> Signature:
    """Read `name(parameters) -> result`. A bare name, as of an attribute, has no parameters."""
    text = " ".join(text.split())
    start, inside, rest = parenthesised(text.translate(_FULL_WIDTH))
    params = with_kinds(param for part in _parts(inside) if (param := _param(part)))
    if params and params[0].name in ("self", "cls"):
        params = params[1:]
    returns = (rest or "").partition("->")[2].strip(" :") or None
    written = [part for part in split_outside_brackets(inside) if part]
    pieces = (f"{start}(", *written, f") {rest}".strip()) if params and rest is not None else ()
    return Signature(text, origin, params, returns, pieces)


def with_kinds(written: Iterable[Param]) -> tuple[Param, ...]:
    """Give each parameter its kind, from its stars and from the markers among them: those named "/" and "*"."""
    params = list(written)
    slash = next((index for index, param in enumerate(params) if param.name == "/"), 0)
    found = []
    starred = False
    for index, param in enumerate(params):
        if param.name.startswith("**") or (starred and param.name == "*kwargs"):
            kind = ParamKind.VAR_KEYWORD
        elif param.name.startswith("*"):
            kind, starred = ParamKind.VAR_POSITIONAL, True
        elif starred:
            kind = ParamKind.KEYWORD_ONLY
        else:
            kind = ParamKind.POSITIONAL_ONLY if index < slash else ParamKind.POSITIONAL_OR_KEYWORD
        if param.name not in ("/", "*"):
            found.append(Param(param.name, param.type, param.default, param.description, kind))
    return tuple(found)


def python_signature(
    name: str,
    params: tuple[Param, ...],
    returns: str | None = None,
    origin: Origin = Origin.CODE,
    *,
    types: bool = True,
) -> Signature:
    """A signature as Python writes it, with the "/" and "*" that the parameters' kinds call for."""
    parts = []
    previous = None
    for param in params:
        if previous is ParamKind.POSITIONAL_ONLY and param.kind is not previous:
            parts.append("/")
        if param.kind is ParamKind.KEYWORD_ONLY and previous not in (param.kind, ParamKind.VAR_POSITIONAL):
            parts.append("*")
        parts.append(param.text if types else Param(param.name, None, param.default).text)
        previous = param.kind
    if previous is ParamKind.POSITIONAL_ONLY:
        parts.append("/")
    end = f") -> {returns}" if returns else ")"
    pieces = (f"{name}(", *parts, end) if parts else ()
    return Signature(f"{name}({', '.join(parts)}{end}", origin, params, returns, pieces)


def signature_name(text: str) -> str:
    """The name that a signature starts with, less a keyword such as `class`."""
    words = re.split(r"[(（\[:=]", text, maxsplit=1)[0].split()
    return words[-1].lstrip("@") if words else ""


def split_outside_brackets(text: str, separator: str = ",") -> list[str]:
    """The parts between the separators that no bracket or quote holds."""
    parts = [""]
    for token, depth in _with_depth(text):
        if token == separator and depth <= 0:
            parts.append("")
        else:
            parts[-1] += token
    return [part.strip() for part in parts]


def parenthesised(text: str) -> tuple[str, str, str | None]:
    """What stands before the first parentheses, inside them, and after them, which is None if none closes."""
    before, opening, rest = _TYPE_PARAMS.sub(lambda match: match[0].replace("(", "\0"), text).partition("(")
    before = before.replace("\0", "(")
    end = 0
    for token, depth in _with_depth(rest if opening else ""):
        if depth < 0 and token == ")":
            return before.strip(), rest[:end], rest[end + 1 :].strip()
        end += len(token)
    return before.strip(), rest, None


def tokens(text: str) -> list[str]:
    """The text's words and other characters. A quoted string is one, so that its brackets and commas do not count."""
    return _TOKEN.findall(text)


def _with_depth(text: str) -> Iterator[tuple[str, int]]:
    depth = 0
    for token in tokens(text):
        depth += (token in "([{") - (token in ")]}")
        yield token, depth


def _parts(inside: str) -> list[str]:
    kept = []
    open_brackets: list[bool] = []
    optional = {match.end() - 1 for match in _OPTIONAL.finditer(inside)}
    position = 0
    for token in tokens(inside):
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
