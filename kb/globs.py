"""Globs as .gitignore writes them, and as a shell does."""

import fnmatch
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache

from pathspec import GitIgnoreSpec


def composed(path: str) -> str:
    """The form in which paths are compared. A file's name may have "é" as one character or, from macOS, as two."""
    return unicodedata.normalize("NFC", path)


def glob_spec(patterns: Iterable[str]) -> GitIgnoreSpec:
    """The patterns, compiled. They match paths that are `composed`."""
    return GitIgnoreSpec.from_lines(filter(_is_pattern, map(composed, patterns)))


@cache
def shell_regex(glob: str) -> str:
    """As `fnmatch.translate`, which takes quadratic time if it sees many a "[" that nothing closes."""
    closed, end, rest = glob.rpartition("]")
    return fnmatch.translate(closed + end + rest.replace("[", "\0")).replace("\0", r"\[")


def shell_matches(name: str, glob: str) -> bool:
    return bool(re.match(shell_regex(glob), name))


def pattern_for(path: str) -> str:
    """The pattern that matches only this file."""
    return ("" if "/" in path else "/") + re.sub(r"[][*?\\]|^[#!]", r"\\\g<0>", path)


def encoding_of(path: str, setting: str | Mapping[str, str] | None) -> str | None:
    """A file's encoding by its source's setting. In a table, the last pattern that matches wins."""
    if not isinstance(setting, Mapping):
        return setting
    return next(
        (setting[pattern] for pattern in reversed([*setting]) if _one(pattern).match_file(composed(path))), None
    )


@cache
def _one(pattern: str) -> GitIgnoreSpec:
    return glob_spec([re.sub(r"^\./", "/", pattern)])


def _is_pattern(line: str) -> bool:
    """Whether pathspec takes the line. It raises on a lone "!" or "[z-a]", which git skips."""
    try:
        GitIgnoreSpec.from_lines([line])
    except (ValueError, re.error):
        return False
    return True
