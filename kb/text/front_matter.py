"""The YAML or TOML at the top of a page."""

import re
import tomllib
from typing import Any

from kb.errors import Unreadable
from kb.yamlfile import load_yaml

# After a blank line, only a key tells front matter from prose between two rules.
_YAML = re.compile(r"\s*---[ \t]*\n(?:(?!\s*\n)|(?=\s*[a-z_-]+:\s))((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_TOML = re.compile(r"\s*\+\+\+[ \t]*\n((?:.*\n)*?)\+\+\+[ \t]*(?:\n|\Z)")  # Hugo's and Zola's.
_UNCLOSED = re.compile(r"\s*(?:---[ \t]*\n[a-z_-]+:\s|\+\+\+[ \t]*\n[\w-]+ *=)")


class BadFrontMatter(Unreadable):
    """`end` is the offset at which the rest of the page starts."""

    def __init__(self, message: str, line: int, end: int) -> None:
        super().__init__(message, line)
        self.end = end


def front_matter(page: str) -> tuple[dict[Any, Any], int]:
    """Return its values, with YAML's as they were typed, and the offset at which the rest of the page starts."""
    front = _YAML.match(page) or _TOML.match(page)
    if not front:
        if _UNCLOSED.match(page):
            raise BadFrontMatter("never closed. End it with a line like its first", 1, 0)
        return {}, 0
    try:
        values = load_toml(front[1]) if front.re is _TOML else load_yaml(front[1], as_typed=True)
    except Unreadable as error:
        line = page.count("\n", 0, front.start(1)) + (error.line or 1)
        raise BadFrontMatter(str(error), line, front.end()) from error
    if not isinstance(values, dict):
        return {}, front.end() if values is None else 0  # Anything else is prose between two rules.
    if front.re is _TOML and isinstance(values.get("taxonomies"), dict):
        values = values["taxonomies"] | values
    return values, front.end()


def load_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text, parse_float=str)
    except tomllib.TOMLDecodeError as error:
        message, _, place = str(error).partition(" (at ")
        line = re.search(r"\d+", place)
        raise Unreadable(f"not valid TOML: {message}", int(line[0]) if line else None) from error
    except RecursionError as error:
        raise Unreadable("not valid TOML: it is nested too deeply") from error
    except ValueError as error:
        raise Unreadable("not valid TOML: a number has too many digits") from error
