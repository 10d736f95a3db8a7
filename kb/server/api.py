"""The routes under /api. Each returns what the command of the same job prints with --json."""

from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Path, Query, Request, Response

from kb import limits
from kb.base import KnowledgeBase
from kb.errors import NotFound
from kb.model.results.details import Detail
from kb.model.results.hits import SearchResult
from kb.model.results.mappings import MapResult
from kb.model.results.overviews import Facets, Tree
from kb.model.results.summaries import EntryList
from kb.server.answers import Problem, answer

MOST_HITS = 100
MOST_ENTRIES = 1000

_FAILURES: dict[int | str, dict[str, Any]] = {
    304: {"description": "The build is the one that If-None-Match names."},
    400: {"model": Problem, "description": "The query cannot be read, or a filter names what does not exist."},
    404: {"model": Problem, "description": "Nothing has that name. `suggestions` lists similar names."},
    409: {"model": Problem, "description": "The name is ambiguous. `suggestions` lists a name for each match."},
    422: {"model": Problem, "description": "A parameter is missing, or out of range."},
    503: {"model": Problem, "description": "The store is missing or damaged."},
}
router = APIRouter(prefix="/api", responses=_FAILURES)


Words = Annotated[str, Query(max_length=limits.QUERY_CHARS)]
Name = Annotated[str, Path(min_length=1, max_length=limits.QUERY_CHARS)]
Offset = Annotated[int, Query(ge=0, le=10_000_000, description="How many to skip.")]
EntryLimit = Annotated[int, Query(ge=0, le=MOST_ENTRIES)]
WithFacets = Annotated[bool, Query(description="Add counts by kind, tag, source, language and status.")]
ReadingLang = Annotated[str, Query(max_length=limits.QUERY_CHARS, description="The language to put first: en, zh.")]
Category = Annotated[
    list[str], Query(max_length=limits.NESTING, description="A title or a slug. Repeat it to give a path.")
]


@dataclass(frozen=True)
class FacetedSearchResult(SearchResult):
    facets: Facets | None = None


@dataclass(frozen=True)
class FacetedEntryList(EntryList):
    facets: Facets | None = None


@dataclass(frozen=True)
class SourceCounts:
    name: str
    url: str | None
    files: int
    entries: int


@dataclass(frozen=True)
class ServerStatus:
    """`kb status`, less what tells of the server's disk: folders, and the words of warnings."""

    format: int
    build: str
    entries: int
    counts: Facets
    sources: list[SourceCounts]


def _values(description: str) -> Any:
    return Query(default_factory=list, max_length=limits.NESTING, description=f"{description} Repeat it for either.")


def _filters(
    request: Request,
    kind: Annotated[list[Words], _values("api, page, mapping or thread.")],
    tag: Annotated[list[Words], _values("A tag's slug or label.")],
    source: Annotated[list[Words], _values("A source's name.")],
    lang: Annotated[list[Words], _values("Only entries with a text in this language.")],
    language: Annotated[list[Words], _values("Only APIs in this programming language.")],
    status: Annotated[list[Words], _values("Only design docs with this status, such as accepted.")],
    category: Category = [],  # noqa: B006  # FastAPI copies it.
) -> dict[str, Any]:
    fields = {"kind": kind, "tag": tag, "source": source, "lang": lang, "language": language, "status": status}
    return {**fields, "category": _paths(request.app.state.base, category)}


def _paths(base: KnowledgeBase, titles: list[str]) -> list[list[str]]:
    """Repeated titles are one path if the tree has it, and otherwise each is a category."""
    try:
        if len(titles) > 1:
            base.entries(category=titles, limit=0)
    except NotFound:
        return [[title] for title in titles]
    return [titles]


Filters = Annotated[dict[str, Any], Depends(_filters)]


@router.get("/search", response_model=FacetedSearchResult)
def search(
    request: Request,
    q: Annotated[str, Query(description="Words, a name or a pasted error, with the operators of `kb search`.")],
    filters: Filters,
    limit: Annotated[int, Query(ge=0, le=MOST_HITS)] = 10,
    offset: Offset = 0,
    facets: WithFacets = False,
    reading: ReadingLang = "",
) -> Response:
    """Ranked hits, one for each entry."""

    def ask(base: KnowledgeBase) -> SearchResult:
        result = base.search(q, limit=limit, offset=offset, reading=reading or None, **filters)
        return FacetedSearchResult(**vars(result), facets=base.facets(q, **filters)) if facets else result

    return answer(request, ask)


@router.get("/entries", response_model=FacetedEntryList)
def entries(
    request: Request, filters: Filters, limit: EntryLimit = 100, offset: Offset = 0, facets: WithFacets = False
) -> Response:
    """Entries by kind and name."""

    def ask(base: KnowledgeBase) -> EntryList:
        result = base.entries(limit=limit, offset=offset, **filters)
        return FacetedEntryList(**vars(result), facets=base.facets(**filters)) if facets else result

    return answer(request, ask)


@router.get("/entries/{name:path}", response_model=Detail)
def entry(request: Request, name: Name, lang: ReadingLang = "") -> Response:
    """One entry, by name, end of a name, alias, id or path."""
    return answer(request, lambda base: base.show(name, lang=lang))


@router.get("/map/{name:path}", response_model=MapResult)
def mappings(request: Request, name: Name) -> Response:
    """The mappings from an API, or else to it."""
    return answer(request, lambda base: base.map(name))


@router.get("/tree", response_model=Tree)
def tree(
    request: Request,
    category: Category = [],  # noqa: B006  # FastAPI copies it.
    lang: ReadingLang = "",
    limit: EntryLimit = 100,
    offset: Offset = 0,
) -> Response:
    """All categories, or one with those below it and a page of its own entries."""
    return answer(
        request, lambda base: base.tree(category if any(category) else None, lang=lang, limit=limit, offset=offset)
    )


@router.get("/status", response_model=ServerStatus)
def status(request: Request) -> Response:
    """The build that is being served, and its counts."""

    def ask(base: KnowledgeBase) -> ServerStatus:
        found = base.status()
        sources = [SourceCounts(source.name, source.url, source.files, source.entries) for source in found.sources]
        return ServerStatus(found.format, found.build, found.entries, found.counts, sources)

    return answer(request, ask)
