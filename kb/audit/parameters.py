"""Comparing parameters that two people wrote down."""

import re
from collections.abc import Iterable, Iterator

from kb.code.parsing import literal
from kb.model.records import Signature
from kb.model.results.details import Param

_LITERAL_CHARS = 200
_WORDS = {"true": True, "false": False, "none": None}
_NO_LITERAL = object()


def bare(name: str) -> str:
    return name.lstrip("*")


def names_in(signatures: Iterable[Signature]) -> list[str]:
    """The names of the parameters, in order and without stars."""
    return list(dict.fromkeys(bare(param.name) for signature in signatures for param in signature.params))


def takes(stars: str, signatures: Iterable[Signature]) -> bool:
    """Whether any has a parameter that starts so: "**" for any keyword, "*" for either kind of variadic."""
    names = (param.name for signature in signatures for param in signature.params)
    return any(name.startswith(stars) or name == "*kwargs" for name in names)


def differing_defaults(written: Signature, real: Signature) -> Iterator[tuple[Param, str]]:
    """Each written parameter whose default is not the real one, with that."""
    defaults = {param.name: param.default for param in real.params}
    for param in written.params:
        if (default := defaults.get(param.name)) and param.default and values_differ(param.default, default):
            yield param, default


def values_differ(first: str, second: str) -> bool:
    """Whether two literals differ. A name such as `pi` may have any value."""
    one, other = _value(first), _value(second)
    return one is not _NO_LITERAL and other is not _NO_LITERAL and one != other


def _value(text: str) -> object:
    text = re.sub("[‘’“”]", "'", re.sub(r"^- ", "-", text.strip()))
    if text.lower() in _WORDS or len(text) > _LITERAL_CHARS:
        return _WORDS.get(text.lower(), _NO_LITERAL)
    value = literal(text, _NO_LITERAL)
    if isinstance(value, str):
        return value.lower()
    if isinstance(value, list):
        return tuple(value)
    return _NO_LITERAL if value is ... else value
