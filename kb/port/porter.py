"""Porting one file: each use in turn, from the inside out."""

import ast
from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache

from kb.code.checker import Typed
from kb.code.references import Argument, Cell, CodeFile, Import, Reference, Role, Route, Scanned
from kb.code.scanner import scan
from kb.names.dotted import library_of
from kb.port.arguments import Ported
from kb.port.catalogue import Catalogue, Match
from kb.port.edits import CannotWrite, Change, Editor
from kb.port.results import Edit, Effort, Use
from kb.port.rules import Target
from kb.port.steps import Judge
from kb.port.values import Given, Shape, expression, given

_LONGEST_CONSTANT = 80


@dataclass(slots=True)
class Piece:
    """A stretch of code as it is after the port, with what it then needs."""

    start: int
    end: int
    text: str
    imports: set[Import] = field(default_factory=set)  # The old ones that it still uses.
    libraries: set[str] = field(default_factory=set)  # The new ones.
    left: set[str] = field(default_factory=set)  # The old libraries of which it still has a use.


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
            if (
                match
                or reference.route is Route.STAR
                or (reference.via and library_of(reference.name) in catalogue.libraries)
            ):
                start, end = reference.cell.span(reference.call or reference.node)
                found.append((end, -start, len(found), reference, match))
        for end, start, _, reference, match in sorted(found):
            _Use(file, reference, types, Piece(-start, end, "")).port(match, self._judge)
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


class _Use:
    """Takes the pieces inside it off its cell's list, and puts its own there."""

    def __init__(self, file: PortedFile, reference: Reference, types: Typed, piece: Piece) -> None:
        self.file, self.reference, self.types, self.piece = file, reference, types, piece
        self.cell, self.pieces = reference.cell, file.pieces[reference.cell]
        first = bisect_left(self.pieces, piece.start, key=lambda inner: inner.start)
        self.inside, self.pieces[first:] = self.pieces[first:], []

    def port(self, match: Match | None, judge: Judge) -> None:
        reference, piece = self.reference, self.piece
        ported = judge.ported(match, reference, self._describe) if match else Ported()
        changes = self._changes(match, ported) if match and not match.likely else None
        count = len(changes) - len(ported.statements) if changes else 0
        own, lines = (changes or [])[:count], (changes or [])[count:]
        position, parts = piece.start, []
        for change in own:
            parts += [self._inner(position, change.start), change.text]
            position = change.end
        piece.text = "".join(parts) + self._inner(position, piece.end)
        if changes is None:
            piece.imports |= {reference.via} if reference.via else set()
            if match and (not match.likely or self._is_nearly_sure(ported)):
                piece.left.add(library_of(match.name))
            piece.left |= set(map(library_of, reference.origins)) if reference.route is Route.STAR else set()
        self.pieces += [piece, *(Piece(change.start, change.end, change.text) for change in lines)]
        if match and (reference.role is not Role.INIT or reference.arguments or ported.steps):
            without_steps = Effort.DIRECT if ported.target else Effort.UNKNOWN
            effort = ported.steps[0].effort if ported.steps else without_steps
            replacement = None if changes is None else "\n".join([piece.text, *(one.text.strip() for one in lines)])
            place = self.file.scanned.file.path, reference.line, self.cell.number
            edits = list(map(self._edit, changes or ()))
            self.file.uses.append((match, Use(*place, reference.code, effort, ported.steps, replacement, edits)))

    def _is_nearly_sure(self, ported: Ported) -> bool:
        """Whether a likely use has an object that comes from the library, or a keyword that must change."""
        keywords = {argument.keyword for argument in self.reference.arguments or ()} - {None}
        is_named = any(step.param in keywords for step in ported.steps)
        return bool(self.types.receiver(self.reference) or self.reference.origins or is_named)

    def _changes(self, match: Match, ported: Ported) -> list[Change] | None:
        """The changes that port a use, or None where kb is not sure."""
        if not (ported.target or ported.whole) or not all(step.kind for step in ported.steps):
            return None
        reference, piece = self.reference, self.piece
        editor = Editor(reference, ported, self._inner, "" if match.whole else reference.name.removeprefix(match.name))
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
        known = given(self.file.scanned.literals.get(argument.value, argument.value))
        if known.shape or argument.stars:
            return Given() if argument.stars else known
        span = self.cell.span(argument.value)
        inner = next((inner for inner in self.inside if (inner.start, inner.end) == span and not inner.left), None)
        kind = self.types.type_of(argument.value)
        if inner and len(inner.text) < _LONGEST_CONSTANT:
            node = expression(inner.text)
            if (known := given(node)).shape is Shape.SCALAR or (inner.libraries and isinstance(node, ast.Attribute)):
                return Given(known.value, known.shape, inner.text)
        is_object = kind and kind.is_instance and "builtins" not in map(library_of, kind.names)
        return Given(shape=Shape.OBJECT if is_object else None)

    def _edit(self, change: Change) -> Edit:
        starts, place = self.cell.line_starts, []
        for position in (change.start, change.end):
            line = bisect_right(starts, position)
            place += [line, position - starts[line - 1] + 1]
        return Edit(change.kind, place[0], place[1], place[2], place[3], change.text)
