"""Porting one file: each use in turn, from the inside out."""

import ast
import sys
from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache

from kb.code.checker import Typed
from kb.code.references import Argument, Cell, CodeFile, Import, Reference, Role, Route, Scanned
from kb.code.scanner import scan
from kb.names.dotted import last_part, library_of, owner_of
from kb.port.arguments import Ported
from kb.port.catalogue import Catalogue, Match
from kb.port.edits import CannotWrite, Change, Editor
from kb.port.results import Edit, Effort, Use
from kb.port.rules import Target
from kb.port.steps import Judge
from kb.port.values import Given, Shape, expression, given
from kb.yamlfile import shipped

_LONGEST_CONSTANT = 80


@dataclass(slots=True)
class Piece:
    """A stretch of code as it is after the port, with what it then needs."""

    start: int
    end: int
    text: str
    imports: set[Import] = field(default_factory=set)  # The old ones that it still uses.
    libraries: set[str] = field(default_factory=set)  # The new ones.
    left: dict[str, str] = field(default_factory=dict)  # What is still to do, each with its old library.


@dataclass(slots=True)
class PortedFile:
    scanned: Scanned
    uses: list[tuple[Match, Use]] = field(default_factory=list)
    pieces: dict[Cell, list[Piece]] = field(default_factory=lambda: defaultdict(list))  # The outermost, in order.


class Porter:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._ported_code, self._porting = cache(self._port_code), set[str]()
        target = Target(catalogue.targets, lambda node: self._ported_code(ast.unparse(node)), catalogue.may_be_called)
        self._judge = Judge(catalogue, target)

    def port(self, types: Typed) -> PortedFile:
        catalogue, file = self._catalogue, PortedFile(types.scanned)
        found: list[tuple[int, int, int, Reference, Match | None]] = []
        for reference in types.scanned.references:
            match = catalogue.match(reference, types)
            is_imported = reference.via and library_of(reference.name) in catalogue.libraries
            if match or is_imported or reference.route is Route.STAR:
                start, end = reference.cell.span(reference.call or reference.node)
                found.append((end, -start, len(found), reference, match))
        for end, start, _, reference, match in sorted(found):
            _Use(file, reference, types, Piece(-start, end, ""), catalogue.libraries).port(match, self._judge)
        return file

    def _port_code(self, code: str) -> str | None:
        """An expression of an example or a default, if it uses a mapped library and all of it can be ported."""
        if code in self._porting:  # An example that has its own API as an argument.
            return None
        self._porting.add(code)
        cell = Cell(code)
        file = self.port(Typed(scan(CodeFile("", (cell,)), {name: name for name in self._catalogue.libraries})))
        self._porting.remove(code)
        pieces = file.pieces[cell]
        return joined(code, pieces, 0, len(code)) if pieces and not any(piece.left for piece in pieces) else None


def joined(text: str, pieces: list[Piece], start: int, end: int) -> str:
    parts = []
    for piece in pieces:
        parts += [text[start : piece.start], piece.text]
        start = piece.end
    return "".join(parts) + text[start:end]


def _left(match: Match | None, reference: Reference, ported: Ported) -> dict[str, str]:
    """What to do about a use that stays as it is, with its library. A likely one may be the same in both."""
    if not match:
        library = library_of(reference.origins[0] if reference.route is Route.STAR else reference.name)
        text = f"{reference.code} may stand for any API of {library}."
        return {} if library in sys.stdlib_module_names else {text: library}
    if match.likely and not ported.steps and last_part(ported.target or "") == reference.name:
        return {}
    lead, reasons = f"{match.name} has no mapping.", [step.text for step in ported.steps]
    if mapping := next(iter(match.mappings), None):
        lead = match.name + (f" -> {mapping.target_api}" if mapping.target_api else "")
        lead += f", if the object is an instance of {owner_of(match.name)}" if match.likely else ""
        reasons += [] if match.likely or not all(step.kind for step in ported.steps) else ["kb cannot write that here."]
        reasons.append(f"See {mapping.url or f'{mapping.source}:{mapping.path}'}")
    return {" | ".join([lead, *reasons]): library_of(match.name)}


class _Use:
    """Takes the pieces inside it off its cell's list, and puts its own there."""

    def __init__(self, file: PortedFile, reference: Reference, types: Typed, piece: Piece, old: frozenset[str]) -> None:
        self.file, self.reference, self.types, self.piece, self.libraries = file, reference, types, piece, old
        self.cell, self.pieces = reference.cell, file.pieces[reference.cell]
        first = bisect_left(self.pieces, piece.start, key=lambda inner: inner.start)
        self.inside, self.pieces[first:] = self.pieces[first:], []

    def port(self, match: Match | None, judge: Judge) -> None:
        reference, piece = self.reference, self.piece
        ported = judge.ported(match, reference, self._describe) if match else Ported()
        changes = self._changes(ported) if match and not match.likely else None
        count = len(changes) - len(ported.statements) if changes else 0
        own, lines = (changes or [])[:count], (changes or [])[count:]
        position, parts = piece.start, []
        for change in own:
            parts += [self._inner(position, change.start), change.text]
            position = change.end
        piece.text = "".join(parts) + self._inner(position, piece.end)
        if changes is None:
            piece.imports |= {reference.via} if reference.via else set()
            piece.left |= _left(match, reference, ported)
        self.pieces += [piece, *(Piece(change.start, change.end, change.text) for change in lines)]
        if match and (reference.role is not Role.INIT or reference.arguments or ported.steps):
            without_steps = Effort.DIRECT if ported.target else Effort.UNKNOWN
            effort = ported.steps[0].effort if ported.steps else without_steps
            replacement = None if changes is None else "\n".join([piece.text, *(one.text.strip() for one in lines)])
            place = self.file.scanned.file.path, reference.line, self.cell.number
            edits = list(map(self._edit, changes or ()))
            self.file.uses.append((match, Use(*place, reference.code, effort, ported.steps, replacement, edits)))

    def _changes(self, ported: Ported) -> list[Change] | None:
        """The changes that port a use, or None where kb is not sure."""
        if not (ported.target or ported.whole) or not all(step.kind for step in ported.steps):
            return None
        reference, piece = self.reference, self.piece
        editor = Editor(reference, ported, self._inner)
        try:
            changes = editor.changes()
        except CannotWrite:
            return None
        if editor.libraries & self.file.scanned.assigned or (reference.in_string and not self._suits_string(changes)):
            return None
        piece.libraries |= editor.libraries
        return changes

    def _suits_string(self, changes: list[Change]) -> bool:
        """Before Python 3.12, places inside an f-string can be wrong, and quotes there can end it."""
        node = self.reference.call or self.reference.node
        found = expression(self.cell.text[self.piece.start : self.piece.end])
        added = "".join(change.text for change in changes)
        return found is not None and ast.dump(found) == ast.dump(node) and not set(added) & set("'\"{}\\\n:!")

    def _inner(self, start: int, end: int) -> str:
        """Only what is written out again needs its imports."""
        inside = [inner for inner in self.inside if start <= inner.start and inner.end <= end]
        for inner in inside:
            self.piece.imports |= inner.imports
            self.piece.libraries |= inner.libraries
            self.piece.left |= inner.left
        return joined(self.cell.text, inside, start, end)

    def _describe(self, argument: Argument) -> Given:
        known = given(argument.value)
        if known.shape or argument.stars:
            return Given() if argument.stars else known
        span = self.cell.span(argument.value)
        inner = next((inner for inner in self.inside if (inner.start, inner.end) == span and not inner.left), None)
        kind = self.types.type_of(argument.value)
        if inner and len(inner.text) < _LONGEST_CONSTANT:
            node = expression(inner.text)
            if (known := given(node)).shape is Shape.SCALAR or (inner.libraries and isinstance(node, ast.Attribute)):
                return Given(known.value, known.shape, inner.text)
        names = kind.names if kind and kind.is_instance else ()
        shapes = {shipped("shapes").get(one, library_of(one) in self.libraries and "OBJECT") for one in names}
        return Given(shape=Shape[shapes.pop()] if len(shapes) == 1 and all(shapes) else None)

    def _edit(self, change: Change) -> Edit:
        starts, place = self.cell.line_starts, []
        for position in (change.start, change.end):
            line = bisect_right(starts, position)
            place += [line, position - starts[line - 1] + 1]
        return Edit(change.kind, place[0], place[1], place[2], place[3], change.text)
