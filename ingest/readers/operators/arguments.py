"""Arguments as C++ declares them, `(Tensor x, int axis=-1)`, with their defaults put into Python."""

import re

from kb.code.signatures import parenthesised, split_outside_brackets
from kb.errors import Unreadable
from kb.ingest.readers.operators.model import Argument

_ALIASING = re.compile(r"\((?:[a-z]|\*)!?(?: ?(?:\||->) ?[a-z*]!?)*\)")  # Tensor(a!): what shares memory with what.
_C_NUMBER = re.compile(r"([-+]?(?:\d++\.?\d*|\.\d+)(?:e[-+]?\d+)?)[ful]*", re.IGNORECASE)
_CONSTANTS = {"true": "True", "false": "False", "nullptr": "None"}


def declaration_parts(text: str) -> tuple[str, str, str]:
    """What stands before the arguments, between their parentheses, and after them."""
    before, inside, after = parenthesised(text)
    if after is None:
        raise Unreadable('its arguments are not between ( and ). Write them as in "(Tensor x, int axis=-1)".')
    return before, inside, after


def separated(text: str) -> list[str]:
    return [part for part in split_outside_brackets(text) if part]


def arguments(text: str) -> list[Argument]:
    found = []
    keyword_only = False
    for part in separated(text):
        if part == "*":
            keyword_only = True
            continue
        declared, _, default = part.partition("=")
        kind, _, name = declared.strip().rpartition(" ")
        if not kind or not name.isidentifier():
            raise Unreadable(f'"{part[:80]}" is no argument. Write a type and a name, as in "int axis=-1".')
        kind = plain_type(kind)
        found.append(Argument(name, kind, in_python(default.strip(), kind) or None, keyword_only=keyword_only))
    return found


def plain_type(declared: str) -> str:
    """`Tensor(a!)[]?` as `list[Tensor] | None`. The names of types stay the registry's own."""
    kind = _ALIASING.sub("", declared.replace(" ", ""))
    if kind.endswith("?"):
        return optional(plain_type(kind[:-1]))
    listed = re.fullmatch(r"(.+)\[\d*\]", kind)
    if not listed:
        return kind
    # OneFlow's Int32List[1] is a list already, and the number is how many a single value stands for.
    return listed[1] if listed[1].endswith("List") else f"list[{plain_type(listed[1])}]"


def optional(kind: str | None) -> str:
    return f"{kind} | None"


def in_python(default: str, kind: str) -> str:
    if default.startswith(("'", '"')):
        return default
    if default[:1] + default[-1:] in ("{}", "[]"):
        values = [_scalar(value) for value in separated(default[1:-1])]
        is_list = values or default == "[]" or re.search(r"list|Array|List", kind)
        return f"[{', '.join(values)}]" if is_list else "None"
    return _scalar(default)


def _scalar(value: str) -> str:
    number = _C_NUMBER.fullmatch(value)
    return number[1] if number else _CONSTANTS.get(value, value.replace("::", "."))
