"""Files as GitHub shows them. It also stands in for a generator that kb does not know, since most copy its anchors."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import ClassVar

from kb.ingest.sites.site import Heading, Site, unique

_LINES_OR_FOOTNOTE = re.compile(r"L\d+(C\d+)?(-L\d+(C\d+)?)?|readme|(user-content-)?(fn(ref)?-.+|footnote-label)")
_JOINERS = "\u200c\u200d"


@dataclass(frozen=True)
class GitHub(Site):
    shows_files: ClassVar[bool] = True

    def address(self, path: str) -> str:
        return path

    def anchors(self, headings: Sequence[Heading], path: str) -> list[str]:
        return github_anchors(headings)

    def fragments(self, fragment: str) -> Iterator[str]:
        """The page's script adds the prefix that every id has there, and tries lower case too."""
        bare = fragment.removeprefix("user-content-")
        yield from (fragment, bare, re.sub(f"[{_JOINERS}]", "", bare.lower()))

    def makes_anchor(self, fragment: str) -> bool:
        return bool(_LINES_OR_FOOTNOTE.fullmatch(fragment))


GITHUB = GitHub()


def github_anchors(headings: Sequence[Heading]) -> list[str]:
    return unique(headings, _choices)


def _choices(title: str) -> Iterator[str]:
    slug = re.sub(r"[^a-z0-9_ -]", _kept, title.lower()).replace(" ", "-")
    yield slug
    yield from (f"{slug}-{number}" for number in count(1))


def _kept(match: re.Match[str]) -> str:
    """Letters, digits and marks stay. So an emoji goes, but leaves the variation selector that follows it."""
    category = unicodedata.category(match[0])
    return match[0] if category[0] in "LM" or category in ("Nd", "Nl", "Pc") else ""
