"""A mapping as its document gives it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class MappingRecord:
    source_api: str
    target_api: str | None
    category: str | None
    alias_of: str | None = None
