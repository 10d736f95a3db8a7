"""The two halves of a mapping, in the one shape that its rules need."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from kb.audit.parameters import names_in
from kb.code.signatures import parse_signature
from kb.mappings.names import is_class
from kb.model.mappings import Code, MappingRecord, Overload, Side
from kb.model.records import Origin, Signature
from kb.names.dotted import last_part, owner_of

_NAME = re.compile(r"(?<![\w.])[A-Za-z_]\w*", re.ASCII)


@dataclass(frozen=True)
class Half:
    """One API of an overload, the source or the target, with its share of the table and of the examples."""

    side: Side
    overload: Overload
    is_source: bool
    signatures: tuple[Signature, ...]  # Only those that are calls.

    @cached_property
    def names(self) -> dict[str, int]:
        """Its parameters, each with its position."""
        return {name: position for position, name in enumerate(names_in(self.signatures))}

    def cells(self) -> Iterator[tuple[str, int]]:
        """Its column of the table, with each row's line."""
        for row in self.overload.rows:
            if not row.returns and (cell := row.source if self.is_source else row.target):
                yield cell, row.line

    def code(self) -> Iterator[Code]:
        """Its part of each example that says which part is whose."""
        for example in self.overload.examples:
            if example.marked and (code := example.before if self.is_source else example.after):
                yield code


def halves(mapping: MappingRecord) -> Iterator[Half]:
    return (half for overload in mapping.overloads for half in halves_of(overload))


def halves_of(overload: Overload) -> list[Half]:
    """The source's half, then the target's if there is one."""
    sides = [side for side in (overload.source, overload.target) if side]
    return [Half(side, overload, side is overload.source, _calls(side.signatures)) for side in sides]


@lru_cache(maxsize=64)
def _calls(signatures: tuple[Code, ...]) -> tuple[Signature, ...]:
    texts = (re.sub(r"#[^'\"\n]*$", "", code.text, flags=re.MULTILINE) for code in signatures)
    return tuple(parse_signature(text, Origin.MAPPING) for text in texts if re.search("[(（]", text))


def is_method(name: str) -> bool:
    return is_class(owner_of(name)) and not is_class(last_part(name))


def identifiers(text: str) -> list[str]:
    return _NAME.findall(text)
