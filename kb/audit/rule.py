"""What a rule is, and what it yields."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kb.audit.context import Context
    from kb.audit.source_text import SourceText
    from kb.model.mappings import MappingRecord
    from kb.model.records import Entry, Listing, Text


class Severity(StrEnum):
    ERROR = "error"  # A reader is misled, or finds nothing.
    WARNING = "warning"  # A matter of form, or a fault that kb cannot be sure of.
    NOTE = "note"


@dataclass(frozen=True, slots=True)
class Edit:
    """One whole line, without its end, for another."""

    line: int
    old: str
    new: str


@dataclass(frozen=True, slots=True)
class Fault:
    line: int
    message: str
    subject: str = ""  # Baselines keep it, so it must not depend on a line's number or a message's wording.
    text: Text | None = None  # The text that holds it, where that may be in another file than its entry.
    severity: Severity | None = None  # Where it is milder than its rule.
    edits: tuple[Edit, ...] = ()
    author: str | None = None  # Where the rule knows better than git blame.


@dataclass(frozen=True, slots=True)
class Rule:
    """A rule has a check for each thing that it looks at."""

    name: str
    severity: Severity
    entry: Callable[[Entry, Context], Iterable[Fault]] | None = None
    listing: Callable[[Listing, Context], Iterable[Fault]] | None = None
    mapping: Callable[[MappingRecord, Context], Iterable[Fault]] | None = None
    document: Callable[[SourceText], Iterable[Fault]] | None = None
    example: str | None = None  # A `MisuseKind`. The rules for examples share one pass over the code.
    on_request: bool = False  # It runs only where `select` matches it, and its findings get no git blame.
