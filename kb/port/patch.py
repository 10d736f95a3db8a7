"""A ported file's imports, and its patch for `git apply`."""

import ast
import difflib
import io
import os
import re
import tokenize
from bisect import bisect
from collections.abc import Iterator
from itertools import groupby, takewhile
from pathlib import Path

from kb.code.parsing import parse_python
from kb.code.references import Cell, Import
from kb.errors import Unreadable
from kb.names.dotted import library_of
from kb.port.edits import REST_OF_LINE
from kb.port.porter import Piece, PortedFile, joined

_NEEDS_QUOTES = re.compile(rb'["\\\x00-\x1f]')


def file_patch(file: PortedFile, libraries: frozenset[str]) -> bytes:
    """A file's patch in its own encoding, empty if nothing changes. `libraries` are the mapped ones."""
    scanned, source = file.scanned, file.scanned.file
    [cell] = source.cells
    pieces = file.pieces[cell]
    quoted = (one for one in scanned.imports if one.bound in scanned.quoted and library_of(one.name) in libraries)
    left = [(cell.span(one.statement)[0], f"Port the strings that name {one.bound}.") for one in quoted]
    left += [(piece.start, text) for piece in pieces for text in piece.left]
    added = [*_import_pieces(file, cell, libraries), *_todo_pieces(cell, pieces, left)]
    text = joined(cell.text, sorted([*pieces, *added], key=lambda piece: (piece.start, piece.end)), 0, len(cell.text))
    try:
        parse_python(text)
    except SyntaxError as error:
        raise Unreadable("kb could not write its ported code, so it is not patched. Port it from the plan.") from error
    old, new = (io.BytesIO(one.encode(source.encoding, "backslashreplace")).readlines() for one in (cell.text, text))
    path = Path(os.path.relpath(os.path.realpath(source.path), os.path.realpath(os.curdir))).as_posix()
    lines = difflib.diff_bytes(difflib.unified_diff, old, new, _name(f"a/{path}"), _name(f"b/{path}"))
    return b"".join(line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n" for line in lines)


def _name(path: str) -> bytes:
    """A file's name as git writes it, so that `patch` too knows where a name with spaces ends."""
    name = os.fsencode(path)
    if _NEEDS_QUOTES.search(name):
        return b'"' + _NEEDS_QUOTES.sub(lambda match: b"\\%03o" % match[0][0], name) + b'"'
    return name + b"\t" if b" " in name else name


def _todo_pieces(cell: Cell, pieces: list[Piece], left: list[tuple[int, str]]) -> Iterator[Piece]:
    """A comment for each place and text, above the nearest line where one can stand. None is written twice."""
    tokens = tokenize.generate_tokens(io.StringIO(cell.text, newline=None).readline)
    after = (one.start[0] for one in tokens if one.type in (tokenize.NL, tokenize.NEWLINE) and one.string)
    long = [range(piece.start + 1, piece.end) for piece in pieces if "\n" in cell.text[piece.start : piece.end]]
    starts = [0, *(cell.line_starts[line] for line in after)]
    starts = [start for start in starts if not any(start in span for span in long)]
    end = "\r\n" if "\r\n" in cell.text else "\n"
    for start, group in groupby(sorted(left, key=lambda one: one[0]), lambda one: starts[bisect(starts, one[0]) - 1]):
        above = set(takewhile(lambda line: line[:1] == "#", map(str.strip, cell.text[:start].splitlines()[::-1])))
        comments = dict.fromkeys(" ".join(["# TODO:", *text.split()]) for _, text in group)
        indent = "".join(takewhile(" \t".__contains__, cell.text[start:]))
        yield Piece(start, start, "".join(indent + one + end for one in comments if one not in above))


def _import_pieces(file: PortedFile, cell: Cell, libraries: frozenset[str]) -> Iterator[Piece]:
    """The new imports go where the old ones are. Those stay that anything still needs."""
    scanned, pieces = file.scanned, file.pieces[cell]
    ported = {library_of(match.name) for match, use in file.uses if use.replacement is not None}
    old = [one for one in scanned.imports if library_of(one.name) in libraries & ported]
    needed = {one.bound for piece in pieces for one in piece.imports} | scanned.quoted
    left = {library for piece in pieces for library in piece.left.values()}
    used = {reference.via.bound for reference in scanned.references if reference.via}
    # A library keeps an import while any use of it is left, so that a file without one is done.
    unfinished = left - {library_of(one.name) for one in old if one.bound in needed}
    exports = Path(scanned.file.path).stem == "__init__"

    def stays(one: Import) -> bool:
        library = library_of(one.name)
        idle = library in left and (library in unfinished or one.bound not in used)
        return one.bound in needed or idle or (exports and isinstance(one.statement, ast.ImportFrom))

    first = old[0].statement.lineno if old else 0
    top = [one for one in scanned.imports if isinstance(one.parent, ast.Module) and one.statement.lineno <= first]
    new = {library for piece in pieces for library in piece.libraries}
    new -= {one.bound for one in top if one.bound == library_of(one.name) and isinstance(one.statement, ast.Import)}
    served: set[ast.AST] = set()
    for statement in sorted(dict.fromkeys(one.statement for one in old), key=lambda statement: statement.lineno):
        names = [one for one in old if one.statement is statement]
        parent = names[0].parent
        wanted = parent not in served and not any(isinstance(other, ast.Module) for other in served)
        served.add(parent)
        gone = [one.alias for one in names if not stays(one)]
        if gone or (wanted and new):
            block = next(body for _, body in ast.iter_fields(parent) if isinstance(body, list) and statement in body)
            is_last = statement is block[-1] and all(any(one.statement is other for one in old) for other in block)
            yield _statement(cell, statement, gone, sorted(new) if wanted else [], is_last)


def _statement(
    cell: Cell, statement: ast.Import | ast.ImportFrom, gone: list[ast.alias], new: list[str], is_last: bool
) -> Piece:
    """The last statement of a block that has only such imports leaves a `pass`."""
    text, (start, end) = cell.text, cell.span(statement)
    indent, rest = text[cell.line_starts[statement.lineno - 1] : start], REST_OF_LINE.match(text, end)
    alone = rest is not None and not indent.strip()
    lines = [f"import {library}" for library in new]
    if len(gone) < len(statement.names):
        lines.append(_without(cell, statement, gone))
    if lines or not rest or not alone or is_last:
        separator = (rest[2] or "\n") + indent if rest and alone else "; "
        return Piece(start, end, separator.join(lines or ["pass"]))
    return Piece(start, rest.start(1), "") if rest[1] else Piece(start - len(indent), rest.end(), "")


def _without(cell: Cell, statement: ast.Import | ast.ImportFrom, gone: list[ast.alias]) -> str:
    """The statement less some of its names, each with its comma, and with its line if it has one to itself."""
    start, end = cell.span(statement)
    code = cell.text[start:end]
    for alias in reversed(gone):
        first, last = (position - start for position in cell.span(alias))
        before, after = code[:first], re.sub(r"^\s*,[ \t]*", "", code[last:])
        if re.search(r"\n[ \t]*\Z", before) and re.match(r"\r?\n", after):
            before = before.rstrip(" \t").removesuffix("\n").removesuffix("\r")
        code = before + after if after not in ("", ")") or "#" in before else before.rstrip(", \t\r\n\\") + after
    return code
