"""What a page is, and the words that its author attached to it."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kb.model.records import Entry

VERSION_FOLDER = re.compile(r"(?<![^/])(?:versioned_docs/)?(?:v|version-|(?=\d+\.[\dx]))(\d+(?:\.\d+)*)(?:\.x)?/")
_RETIRED = ("superseded", "deprecated", "rejected", "withdrawn", "obsolete")
_KEYWORDS = ("keywords", "keyword", "tags", "tag", "categories")
_LEAST_LISTED, _CHARS_A_LISTED = 2, 120
# What is left in a page where it describes an API: the name, and perhaps the summary.
_API_LINE = re.compile(r"(?m)^ *(?:\w+[.:]+\w[\w.:]*(?:\(.*?\))?|\w+\(.*?\)) - .*")


def genre(entry: Entry) -> str:
    """The words by which people ask for a page of this kind, if it is about the past. A guide has none."""
    if entry.kind != "page":
        return ""
    *folders, file = entry.path.lower().split("/")
    names = [*folders, file.partition(".")[0], entry.title.lower()]
    headings = (section.title for text in entry.texts for section in text.sections)
    if _named("release_notes", names) or (
        _named("maybe_release_notes", names) and any(re.search(r"\d[.-]\d", title) for title in headings)
    ):
        return "release notes changelog"
    if _named("blog", folders):
        return "blog"
    status = entry.status or dict(entry.properties).get("status", "").lower()
    return status if status in _RETIRED else _named("archive", folders)


def _named(kind: str, names: list[str]) -> str:
    """The first of the names that data/cues.yaml has for a kind of page."""
    from kb.cues import cue  # A search imports this module, and must not load YAML.

    return next(filter(re.compile(cue(kind)).fullmatch, names), "")


def keywords(entry: Entry) -> list[str]:
    """The words that its author attached to an entry, and the version in whose folder a page is."""
    versions = [found[0] for found in VERSION_FOLDER.finditer(entry.path) if entry.kind == "page"]
    attached = [value for key, value in entry.properties if key in _KEYWORDS]
    return [*attached, *filter(None, [entry.serial])] + [one.split("/")[-2] for one in versions]


def is_index(entry: Entry, chars: int) -> bool:
    """Whether a page of this length does little but list other pages."""
    links = (link for text in entry.texts for link in text.links if link.kind in ("url", "doc", "ref"))
    listed = len({link.entry_id for link in links} - {None, entry.id})
    return entry.kind == "page" and listed >= _LEAST_LISTED and chars < _CHARS_A_LISTED * listed


def parted(plain: str) -> tuple[str, str]:
    """A section's own text, and the lines that only stand for APIs, each of which is an entry itself."""
    lines = _API_LINE.findall(plain) if " - " in plain else []
    return _API_LINE.sub("", plain) if lines else plain, "\n".join(lines)
