"""The parameter table, against the signatures above it."""

import re
from collections.abc import Iterator

from kb.audit.context import Context
from kb.audit.mapping.sides import Half, halves, halves_of, identifiers
from kb.audit.mapping.source_text import SourceText
from kb.audit.parameters import takes
from kb.audit.rule import Fault
from kb.audit.wording import advice, nearest
from kb.mappings.names import param_names
from kb.model.mappings import MappingRecord

_NEED_NO_ROW = ("name", "self", "cls")
_NEED_NO_TABLE = ("identical", "call-differs", "composite", "deletable", "in-development", "missing")


def not_in_signature(mapping: MappingRecord, context: Context) -> Iterator[Fault]:
    for half in halves(mapping):
        for name, line in _unknown(half):
            way_out = (
                'Write "-" for no parameter.' if name == "_" else advice(name, _untabled(half), "Mend one of them.")
            )
            yield Fault(line, f'The table has "{name}", which the signature of {half.side.name} lacks. {way_out}', name)


def _unknown(half: Half) -> Iterator[tuple[str, int]]:
    if half.signatures and not takes("**", half.signatures):
        for cell, line in half.cells():
            for name in param_names(cell):
                # A row such as "Tensor | list" is about the result.
                if name.isascii() and name not in (*half.names, "self") and not re.match("[A-Z][a-z]", name):
                    yield name, line


def _untabled(half: Half) -> list[str]:
    tabled = {name for cell, _ in half.cells() for name in identifiers(cell)}
    params = (param.name for signature in half.signatures for param in signature.params)
    return [name for name in dict.fromkeys(params) if name[0] != "*" and name not in (*tabled, *_NEED_NO_ROW)]


def not_in_table(mapping: MappingRecord, context: Context) -> Iterator[Fault]:
    for overload in mapping.overloads:
        if mapping.category in _NEED_NO_TABLE or not overload.rows:
            continue
        half = halves_of(overload)[0]
        untabled = _untabled(half)
        slips = {nearest(name, untabled) for name, _ in _unknown(half)}
        for name in untabled:
            if name not in slips:
                message = f'"{name}" is a parameter of {half.side.name}, but has no row in the table. Add one.'
                yield Fault(_line_of(name, half), message, name)


def _line_of(name: str, half: Half) -> int:
    for code in half.side.signatures:
        if found := re.search(rf"[(,\s]{re.escape(name)}\b", code.text):
            return code.line + code.text.count("\n", 0, found.end())
    return half.side.line


def order(written: SourceText) -> Iterator[Fault]:
    for overload in written.document.mapping.overloads:
        half = halves_of(overload)[0]
        rows = [
            (half.names.index(n[0]), line)
            for cell, line in half.cells()
            if (n := param_names(cell))
            if n[0] in half.names
        ]
        if len(half.signatures) != 1 or rows == sorted(rows):
            continue
        pairs = [(now, wanted) for now, wanted in zip(rows, sorted(rows), strict=True) if now != wanted]
        (early, line), (late, _) = pairs[0]
        edits = tuple(written.edit(now[1], written.line(wanted[1])) for now, wanted in pairs)
        is_one_table = all("|" in written.line(number) for number in range(rows[0][1], rows[-1][1]))
        message = f'The row for "{half.names[early]}" stands before "{half.names[late]}". Keep the signature\'s order.'
        yield Fault(line, message, edits=edits if is_one_table else ())
