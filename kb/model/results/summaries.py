"""Entries in short."""

from dataclasses import dataclass

from kb.model.results import Result


@dataclass(frozen=True, eq=False, repr=False)
class Summary(Result):
    """An entry in short."""

    id: str
    kind: str
    name: str | None
    title: str
    summary: str
    type: str | None
    source: str
    path: str
    line: int
    url: str | None
    unpublished: str | None  # Why its site does not publish it, such as "draft".
    status: str | None  # A design doc's: proposed, accepted, rejected, deprecated or superseded.
    tags: list[str]
    categories: list[list[str]]


@dataclass(frozen=True, eq=False, repr=False)
class Version(Result):
    """One version of an entry's package, in a project that has several."""

    source: str
    version: str | None
    id: str | None  # The entry in that version, or None where it has none.


@dataclass(frozen=True, eq=False, repr=False)
class EntryList(Result):
    """One page of entries, and how many there are in all."""

    total: int
    entries: list[Summary]
