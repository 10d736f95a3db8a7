"""Phrases that many rules' messages share."""

import difflib
from collections.abc import Iterable

_LONGEST_QUOTE = 70


def quoted(text: str) -> str:
    text = " ".join(text.split())
    return f'"{text}"' if len(text) <= _LONGEST_QUOTE else f'"{text[: _LONGEST_QUOTE - 1]}…"'


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The known name of which `name` may be a slip."""
    folded = {other.lower(): other for other in known}
    return next((folded[near] for near in difflib.get_close_matches(name.lower(), folded, 1, 0.75)), None)


def advice(name: str, known: Iterable[str], otherwise: str) -> str:
    near = nearest(name, known)
    return f'Did you mean "{near}"?' if near else otherwise
