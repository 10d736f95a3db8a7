"""The parameter table, against the signatures above it."""

import re
from collections.abc import Collection, Iterator

from kb.audit.context import Context
from kb.audit.mapping.sides import Half, halves, halves_of, identifiers
from kb.audit.parameters import takes
from kb.audit.rule import Fault
from kb.audit.source_text import SourceText
from kb.audit.wording import Spellings
from kb.mappings.names import param_names
from kb.model.mappings import MappingRecord

_NEED_NO_TABLE = ("identical", "call-differs", "composite", "deletable", "in-development", "missing")


def not_in_signature(mapping: MappingRecord, context: Context) -> Iterator[Fault]:
    for half in halves(mapping):
        unknown = list(_unknown(half))
        ignored = context.ignored_params(mapping, of_source=half.is_source) if unknown else ()
        untabled = Spellings(_untabled(half, ignored) if unknown else ())
        for name, line in unknown:
            way_out = 'Write "-" for no parameter.' if name == "_" else untabled.advice(name, "Fix one of them.")
            yield Fault(line, f'The table has "{name}", which the signature of {half.side.name} lacks. {way_out}', name)


def _unknown(half: Half) -> Iterator[tuple[str, int]]:
    if half.signatures and not takes("**", half.signatures):
        for cell, line in half.cells():
            for name in param_names(cell):
                # A row such as "Tensor | list" is about the result.
                if name.isascii() and name not in half.names and name != "self" and not re.match("[A-Z][a-z]", name):
                    yield name, line


def _untabled(half: Half, ignored: Collection[str]) -> list[str]:
    done = {"self", "cls", *ignored, *(name for cell, _ in half.cells() for name in identifiers(cell))}
    params = (param.name for signature in half.signatures for param in signature.params)
    return [name for name in dict.fromkeys(params) if name[0] != "*" and name not in done]


def not_in_table(mapping: MappingRecord, context: Context) -> Iterator[Fault]:
    for overload in mapping.overloads:
        if mapping.category in _NEED_NO_TABLE or not overload.rows:
            continue
        half = halves_of(overload)[0]
        if not (untabled := _untabled(half, context.ignored_params(mapping, of_source=True))):
            continue
        spellings, lines = Spellings(untabled), _lines(half)
        mistyped = {spellings.nearest(name) for name, _ in _unknown(half)}
        for name in untabled:
            if name not in mistyped:
                message = f'"{name}" is a parameter of {half.side.name}, but has no row in the table. Add one.'
                yield Fault(lines.get(name, half.side.line), message, name)


def _lines(half: Half) -> dict[str, int]:
    """Where each word first stands among the parameters."""
    found: dict[str, int] = {}
    for code in half.side.signatures:
        for number, line in enumerate(code.text.split("\n")):
            for name in re.findall(r"[(,\s](\w+)", f" {line}" if number else line):
                found.setdefault(name, code.line + number)
    return found


def order(text: SourceText) -> Iterator[Fault]:
    for overload in text.document.mapping.overloads:
        half = halves_of(overload)[0]
        firsts = [(name, line) for cell, line in half.cells() for name in param_names(cell)[:1]]
        rows = [(half.names[name], line) for name, line in firsts if name in half.names]
        if len(half.signatures) != 1 or rows == sorted(rows):
            continue
        pairs = [(now, wanted) for now, wanted in zip(rows, sorted(rows), strict=True) if now != wanted]
        (early, line), (late, _) = pairs[0]
        edits = text.edits({now[1]: text.line(wanted[1]) for now, wanted in pairs})
        is_one_table = all("|" in text.line(number) for number in range(rows[0][1], rows[-1][1]))
        names = list(half.names)
        message = f'The row for "{names[early]}" comes before "{names[late]}". Keep the signature\'s order.'
        yield Fault(line, message, edits=edits if is_one_table else ())
