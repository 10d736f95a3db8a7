"""What `KnowledgeBase.search` returns."""

from dataclasses import dataclass, field

from kb.model.results import Result
from kb.model.results.summaries import Summary, Version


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
