"""Globs as .gitignore writes them."""

import re
from collections.abc import Iterable

from pathspec import GitIgnoreSpec


def glob_spec(patterns: Iterable[str]) -> GitIgnoreSpec:
    return GitIgnoreSpec.from_lines(filter(_is_pattern, patterns))


def _is_pattern(line: str) -> bool:
    """Git passes over a line such as a lone "!" or "[z-a]", on which pathspec raises."""
    try:
        GitIgnoreSpec.from_lines([line])
    except (ValueError, re.error):
        return False
    return True
