"""A mapping document as it was typed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from kb.audit.rule import Edit
from kb.errors import Unreadable
from kb.mappings.dialect import Dialect
from kb.mappings.document import Document, parse_document

Kind = TypeVar("Kind")


@dataclass(frozen=True, slots=True)
class SourceText:
    document: Document
    lines: list[str]

    def blocks(self, kind: type[Kind]) -> Iterator[Kind]:
        return (block for block in self.document.blocks if isinstance(block, kind))

    def line(self, number: int) -> str:
        return self.lines[number - 1]

    def edit(self, number: int, new: str) -> Edit:
        return Edit(number, self.line(number), new)


def read_source_text(text: str, dialects: Sequence[Dialect]) -> SourceText | None:
    try:
        document = parse_document(text, dialects)
    except Unreadable:  # The build has warned of it.
        return None
    return SourceText(document, text.split("\n")) if document else None
