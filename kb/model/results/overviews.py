"""Results that describe the knowledge base as a whole."""

from __future__ import annotations

from dataclasses import dataclass

from kb.model.results.summaries import Summary


@dataclass(frozen=True)
class CategoryNode:
    title: str
    path: list[str]
    branch: str  # What made it: outline, module, folder, mapping or tag.
    slug: str | None
    labels: list[str]
    introduction: str
    count: int  # Distinct entries, here and below.
    children: list[CategoryNode]


@dataclass(frozen=True)
class Tree:
    """One category, or with an empty path the whole tree. `entries` are those directly in it."""

    path: list[str]
    introduction: str
    categories: list[CategoryNode]
    entries: list[Summary]


@dataclass(frozen=True)
class Facets:
    kind: dict[str, int]
    tag: dict[str, int]
    source: dict[str, int]
    lang: dict[str, int]
    status: dict[str, int]


@dataclass(frozen=True)
class Triage:
    id: str
    title: str
    url: str | None
    source: str
    path: str
    tag: str | None
    topics: list[str]
    by: str | None
    confidence: float
    sure: bool
    reasons: list[str]
    summary: str = ""


@dataclass(frozen=True)
class SourceStatus:
    name: str
    location: str  # As kb.yaml gives it.
    folder: str  # Where its files were, on the machine that built the store.
    url: str | None
    files: int
    entries: int
    version: str | None = None
    incomplete: int = 0  # Entries whose text or members exist only at run time, or in a binary.


@dataclass(frozen=True)
class BuildWarning:
    source: str | None
    path: str
    line: int | None
    message: str


@dataclass(frozen=True)
class UnpublishedPage:
    source: str
    path: str
    reason: str  # Such as "draft".


@dataclass(frozen=True)
class Status:
    format: int
    build: str  # Changes whenever a build changes anything.
    entries: int
    counts: Facets
    sources: list[SourceStatus]
    warnings: list[BuildWarning]
    unpublished: list[UnpublishedPage]
