"""The words by which kb recognises what a text says, in each human language. They are in data/cues.yaml."""

import re
from collections.abc import Iterable
from typing import Any

from kb.yamlfile import shipped


def cues() -> Any:
    return shipped("cues")


def any_of(words: Iterable[str]) -> str:
    """A regular expression that matches any of the words."""
    return f"(?:{'|'.join(map(re.escape, words))})"


def section_titles() -> dict[str, str]:
    """The usual title of a docstring's section, by each of its spellings in lower case."""
    return {spelling: title for title, spellings in cues()["sections"].items() for spelling in spellings}


def saying(meaning: str) -> str:
    """A regular expression for any of the words that data/cues.yaml has under `says` for this meaning."""
    return any_of(cues()["says"][meaning])


def cue(name: str) -> str:
    """A regular expression for any of the expressions that data/cues.yaml has under `parts` by this name."""
    return f"(?i:{'|'.join(cues()['parts'][name])})"
