"""What kb.Project returns."""

from dataclasses import dataclass

from kb.model.results.overviews import BuildWarning


@dataclass(frozen=True, slots=True)
class BuildReport:
    files: int
    added: int  # This and the next two count entries.
    changed: int
    removed: int
    warnings: list[BuildWarning]


@dataclass(frozen=True, slots=True)
class SourceEdit:
    name: str
    location: str
    change: str  # added, changed, unchanged or removed


@dataclass(frozen=True, slots=True)
class SourcesReport:
    project: str
    sources: list[SourceEdit]
    build: BuildReport
    inspectable: list[str]  # Those of the packages just added that importing would tell more about.


@dataclass(frozen=True, slots=True)
class StaleFile:
    source: str
    path: str
    change: str  # new, changed or deleted


@dataclass(frozen=True, slots=True)
class Staleness:
    reason: str | None  # None where the store is up to date.
    files: list[StaleFile]


@dataclass(frozen=True, slots=True)
class FileStatus:
    source: str | None  # None for a file in no source.
    path: str  # Inside the source, or else as it was given.
    entries: int  # How many in the store come from it.
    reason: str | None  # Why it gives none, or why the next build will drop those.
    warnings: list[BuildWarning]
    unpublished: str | None = None  # Why its site does not publish it, such as "draft".
    superseded: bool = False  # Whether a newer version has it too.
    joined_with: str | None = None  # For a built page, the source page whose entry has its text.
