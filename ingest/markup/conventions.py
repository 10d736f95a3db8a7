"""What data/markup.yaml says of the ways in which people write."""

from functools import cache
from typing import Any

from kb.resources import DATA
from kb.yamlfile import load_yaml


@cache
def conventions() -> dict[str, Any]:
    return dict(load_yaml((DATA / "markup.yaml").read_text("utf-8")))


def cue(name: str) -> str:
    """A regular expression for any of the words of one cue."""
    return f"(?i:{'|'.join(conventions()['cues'][name])})"
