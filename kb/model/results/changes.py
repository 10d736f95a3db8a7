"""What `kb diff` reports."""

from dataclasses import dataclass, field
from enum import StrEnum


class ChangeKind(StrEnum):
    """The kinds of change, in the order of a report."""

    REMOVED = "removed"
    CALL_CHANGED = "call-changed"  # It must now be awaited or called, or must no longer be.
    PARAM_REMOVED = "param-removed"
    PARAM_REQUIRED = "param-required"
    PARAM_KEYWORD_ONLY = "param-keyword-only"
    PARAM_POSITIONAL_ONLY = "param-positional-only"
    PARAM_REORDERED = "param-reordered"
    DEFAULT_CHANGED = "default-changed"
    NOT_SEEN = "not-seen"  # Reading the new version does not show it, but it may be made at run time.
    DEPRECATED = "deprecated"
    PARAM_ADDED = "param-added"
    ADDED = "added"


@dataclass(frozen=True, slots=True)
class ChangeUse:
    """A place in someone's code that a change concerns."""

    path: str
    line: int
    cell: int | None
    code: str
    certain: bool  # False where the object's type is unknown, or the arguments are unpacked.


@dataclass(frozen=True, slots=True)
class Change:
    name: str
    change: ChangeKind
    breaking: bool
    message: str
    param: str | None = None
    aliases: list[str] = field(default_factory=list)  # The API's other names, of those that the change concerns.
    new_name: str | None = None  # Where a removed API has moved, or what a removed parameter is renamed to.
    advice: str | None = None
    advice_from: str | None = None  # SOURCE:PATH:LINE.
    uses: list[ChangeUse] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Compared:
    source: str
    version: str | None

    def __str__(self) -> str:
        return self.version or self.source


@dataclass(frozen=True, slots=True)
class VersionChange:
    """A change of one API, with the version that brought it."""

    source: str
    version: str | None
    change: Change


@dataclass(frozen=True, slots=True)
class Diff:
    package: str
    old: Compared
    new: Compared
    changes: list[Change]  # Breaking ones first.
    warnings: list[str]
    skipped: list[str] = field(default_factory=list)  # The files of the code that could not be read, in whole or part.
    unmet: int = 0  # How many changes there are, where the code meets none of them.
