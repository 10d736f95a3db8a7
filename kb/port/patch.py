"""A ported file's imports, and its patch for `git apply`."""

import ast
import difflib
import io
import os
import re
from collections.abc import Iterator
from pathlib import Path

from kb.code.parsing import parse_code
from kb.code.references import Cell, Import
from kb.errors import Unreadable
from kb.names.dotted import library_of
from kb.port.porter import Piece, PortedFile, joined

_REST_OF_LINE = re.compile(r"[ \t]*(#[^\r\n]*)?(\r\n?|\n|\Z)")
_NEEDS_QUOTES = re.compile(rb'["\\\x00-\x1f]')


def file_patch(file: PortedFile, libraries: frozenset[str]) -> bytes:
    """A file's patch in its own encoding, empty if nothing changes. `libraries` are the mapped ones."""
    source = file.scanned.file
    [cell] = source.cells
    pieces = file.pieces[cell]
    if all(piece.text == cell.text[piece.start : piece.end] for piece in pieces):
        return b""
    every = sorted([*pieces, *_import_pieces(file, cell, libraries)], key=lambda piece: (piece.start, piece.end))
    text = joined(cell.text, every, 0, len(cell.text))
    try:
        parse_code(text)
        old, new = (io.BytesIO(one.encode(source.encoding)).readlines() for one in (cell.text, text))
    except (Unreadable, UnicodeError) as error:
        raise Unreadable(
            "kb could not write its ported code, so it is not in the patch. Port it from the plan."
        ) from error
    path = Path(os.path.relpath(os.path.realpath(source.path), os.path.realpath(os.curdir))).as_posix()
    lines = difflib.diff_bytes(difflib.unified_diff, old, new, _name(f"a/{path}"), _name(f"b/{path}"))
    return b"".join(line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n" for line in lines)


def _name(path: str) -> bytes:
    """A file's name as git writes it, so that `patch` too knows where a name with spaces ends."""
    name = os.fsencode(path)
    if _NEEDS_QUOTES.search(name):
        return b'"' + _NEEDS_QUOTES.sub(lambda match: b"\\%03o" % match[0][0], name) + b'"'
    return name + b"\t" if b" " in name else name


def _import_pieces(file: PortedFile, cell: Cell, libraries: frozenset[str]) -> Iterator[Piece]:
    """The new imports go where the old ones are. Those stay that anything still needs."""
    scanned, pieces = file.scanned, file.pieces[cell]
    ported = {library_of(match.name) for match, use in file.uses if use.replacement is not None}
    old = [one for one in scanned.imports if library_of(one.name) in libraries & ported]
    needed = {one.bound for piece in pieces for one in piece.imports} | scanned.quoted
    left = {library for piece in pieces for library in piece.left}
    used = {reference.via.bound for reference in scanned.references if reference.via}
    # A library keeps an import while any use of it is left, so that a file without one is done.
    unfinished = left - {library_of(one.name) for one in old if one.bound in needed}
    exports = Path(scanned.file.path).stem == "__init__"

    def stays(one: Import) -> bool:
        library = library_of(one.name)
        idle = library in left and (library in unfinished or one.bound not in used)
        return one.bound in needed or idle or (exports and isinstance(one.statement, ast.ImportFrom))

    first = old[0].statement.lineno if old else 0
    top = [
        one for one in scanned.imports if isinstance(one.parent, ast.Module) and isinstance(one.statement, ast.Import)
    ]
    new = {library for piece in pieces for library in piece.libraries}
    new -= {one.bound for one in top if one.bound == library_of(one.name) and one.statement.lineno <= first}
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
    indent, rest = text[cell.line_starts[statement.lineno - 1] : start], _REST_OF_LINE.match(text, end)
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
