"""Entries in short: in a list, or as hits."""

from dataclasses import dataclass, field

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


@dataclass(frozen=True, eq=False, repr=False)
class Hit(Summary):
    """`url`, `section`, `anchor` and `lang` are those of the best section."""

    section: str | None
    anchor: str | None
    lang: str | None
    snippet: str
    highlights: list[list[int]]  # Start and end in the snippet, counted in code points.
    score: float
    versions: list[Version] = field(default_factory=list)  # Newest first, where the project has several.


@dataclass(frozen=True, eq=False, repr=False)
class SearchResult(Result):
    """One page of hits, and how many there are in all."""

    query: str
    total: int
    hits: list[Hit]
    corrected: str | None = None  # What was searched for, where the query has a typo.
    notice: str | None = None  # For the person who asked, about words that nothing has, or search by meaning.
