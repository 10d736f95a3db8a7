"""The edits that turn one use into its ported form, and keep its comments and layout."""

import ast
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from kb.code.references import Argument, Reference, Role, Route, arguments_of
from kb.names.dotted import last_part, library_of
from kb.port.arguments import Ported
from kb.port.forms import RECEIVER
from kb.port.results import EditKind
from kb.port.templates import CALL, Template, is_primary, is_simple
from kb.port.values import expression

_COMMENT = re.compile(r"#[^\r\n]*")
REST_OF_LINE = re.compile(r"[ \t]*(#[^\r\n]*)?(\r\n?|\n|\Z)")
_TAKE_ANY_EXPRESSION = (ast.stmt, ast.keyword, ast.List, ast.Tuple, ast.Dict, ast.withitem)


class Change(NamedTuple):
    start: int
    end: int
    text: str
    kind: EditKind


class CannotWrite(Exception):
    """The place of a use does not allow its edits, or they would lose a comment."""


@dataclass(frozen=True, slots=True)
class _Place:
    """Where an argument stands, with any parentheses around it."""

    argument: Argument
    start: int
    end: int
    comma: int | None


class Editor:
    """`inner(start, end)` is that text with the uses in it ported."""

    def __init__(self, reference: Reference, ported: Ported, inner: Callable[[int, int], str]) -> None:
        self.reference, self.ported, self.inner = reference, ported, inner
        self.cell, self.text, self.call = reference.cell, reference.cell.text, reference.call
        self.start, self.end = self.cell.span(reference.call or reference.node)
        self.libraries: set[str] = set()
        self._uses: Counter[str] = Counter()

    def changes(self) -> list[Change]:
        """The changes in the order of the text. Only a statement that is added lies outside the use."""
        ported, role = self.ported, self.reference.role
        reshaped = ported.whole or ported.wrappers or ported.statements or ported.takes_receiver
        if (reshaped or ported.called is not None) and role not in (Role.CALL, Role.VALUE):
            raise CannotWrite
        if ported.whole:
            self._check_no_comment()
            code = self._outermost(self._filled(ported.whole), ported.whole)
            changes = [Change(self.start, self.end, code, EditKind.REPLACE)]
        else:
            changes = [*self._name(), *self._arguments()]
            changes = self._wrapped(sorted(changes, key=lambda change: change[:2]))
        repeated = (ported.holes[name] for name, count in self._uses.items() if count > 1)
        if not all(isinstance(node, str) or is_simple(node) for node in repeated):
            raise CannotWrite
        return [*changes, *map(self._statement, ported.statements)]

    def _name(self) -> Iterator[Change]:
        reference, ported, target = self.reference, self.ported, self.ported.target or ""
        start, end = self.cell.span(reference.node)
        opening = "()" if ported.called else ""
        if ported.takes_receiver:
            self._check_no_comment(start, end)
            self.libraries.add(library_of(target))
            receiver = self._hole(RECEIVER, tight=False)
            separator = ", " if ported.slots or ported.values else ""
            rest = separator if self.call else ")"
            end = self._masked(end, self.end).index("(") + end + 1 if self.call else end
            yield Change(start, end, f"{target}({receiver}{rest}", EditKind.NAME)
        elif reference.role is Role.INIT:
            return
        elif reference.route in (Route.IMPORT, Route.STAR):
            self.libraries.add(library_of(target))
            yield Change(start, end, target + opening, EditKind.NAME)
        elif last_part(target) + opening != reference.name:
            yield Change(end - len(reference.name), end, last_part(target) + opening, EditKind.NAME)
        if ported.called is False:
            self._check_no_comment()
            yield Change(self.cell.span(reference.node)[1], self.end, "", EditKind.DROP)

    def _arguments(self) -> Iterator[Change]:
        ported, arguments = self.ported, self.reference.arguments or ()
        if not self.call or ported.called is False:
            return
        if not (ported.keywords or ported.values or ported.packed) and len(ported.slots) == len(arguments):
            return
        opening, places = self._places()
        own = set(arguments)
        kept = [place for place in places if place.argument in ported.slots or place.argument not in own]
        for place in kept:
            yield from self._kept(place)
        yield from self._dropped(places, kept)
        unpassed = (name for name in ported.values if name not in ported.slots.values())
        added = [f"{name}={self._filled(ported.values[name])}" for name in unpassed]
        if added:
            yield self._added(added, kept[-1] if kept else None, opening)

    def _kept(self, place: _Place) -> Iterator[Change]:
        ported, argument = self.ported, place.argument
        if keyword := ported.keywords.get(argument):
            old = len(argument.keyword or "")
            yield Change(place.start, place.start + old, keyword if old else f"{keyword}=", EditKind.KEYWORD)
        if value := ported.values.get(ported.slots.get(argument, "")):
            yield Change(*self.cell.span(argument.value), self._filled(value), EditKind.VALUE)
        if [argument] == ported.packed[:1]:
            yield Change(place.start, place.start, "[", EditKind.VALUE)
        if [argument] == ported.packed[-1:]:
            yield Change(place.end, place.end, "]", EditKind.VALUE)

    def _dropped(self, places: list[_Place], kept: list[_Place]) -> Iterator[Change]:
        if not places:
            return
        last, tail = places[-1], kept[-1].end if kept else places[0].start
        if [last] != kept[-1:] and last.comma is None and "#" not in self.text[tail : last.end]:
            yield Change(tail, last.end, "", EditKind.DROP)
            places = [place for place in places if place.end <= tail]
        for place in (place for place in places if place not in kept):
            start, end = place.start, place.end if place.comma is None else place.comma + 1
            rest, indent = REST_OF_LINE.match(self.text, end), self._indent(start)
            if rest and not rest[1] and indent is not None:
                start, end = start - len(indent), rest.end()
            else:
                end += len(self.text[end : self.end]) - len(self.text[end : self.end].lstrip(" "))
            yield Change(start, end, "", EditKind.DROP)

    def _added(self, added: list[str], last: _Place | None, opening: int) -> Change:
        if not last:
            return Change(opening + 1, opening + 1, ", ".join(added), EditKind.SET)
        indent, rest = self._indent(last.start), last.comma and REST_OF_LINE.match(self.text, last.comma + 1)
        if indent is not None and rest and self._indent(self.end - 1) is not None:  # One argument to a line.
            return Change(rest.end(), rest.end(), "".join(f"{indent}{one},{rest[2]}" for one in added), EditKind.SET)
        return Change(last.end, last.end, "".join(f", {one}" for one in added), EditKind.SET)

    def _places(self) -> tuple[int, list[_Place]]:
        """Where each argument stands, and where the opening parenthesis does."""
        assert self.call
        own = {argument.node: argument for argument in self.reference.arguments or ()}
        spans = sorted((*self.cell.span(one.node), own.get(one.node, one)) for one in arguments_of(self.call))
        position = self.cell.span(self.call.func)[1]
        ends = [*(start for start, _, _ in spans), self.end - 1]
        found = self._masked(position, ends[0]).find("(")
        if found < 0:  # A generator, whose parentheses are the call's.
            raise CannotWrite
        opening = position = position + found
        places = []
        for (start, end, argument), following in zip(spans, ends[1:], strict=True):
            before = self._masked(position + 1, start).find("(")
            closing, comma, _ = self._masked(end, following).partition(",")
            outer = position + 1 + before if before >= 0 else start
            position = end + len(closing)
            places.append(_Place(argument, outer, end + closing.rfind(")") + 1, position if comma else None))
        return opening, places

    def _wrapped(self, changes: list[Change]) -> list[Change]:
        """A wrapper that starts with the call, as `call.cpu()` does, goes inside one that uses the result."""
        before = after = ""
        wrappers = sorted(self.ported.wrappers, key=lambda wrapper: isinstance(wrapper.parts[0], str))
        for wrapper in wrappers:
            head, *tails = self._filled(wrapper).split("\0")
            if len(tails) != 1:
                raise CannotWrite
            before, after = head + before, after + tails[0]
            if not wrapper.primary and (wrapper is not wrappers[-1] or self._is_operand()):
                before, after = f"({before}", f"{after})"
        opening = [Change(self.start, self.start, before, EditKind.WRAP)] if before else []
        closing = [Change(self.end, self.end, after, EditKind.WRAP)] if after else []
        return [*opening, *changes, *closing]

    def _statement(self, statement: Template) -> Change:
        match self.reference.parent:
            case ast.Assign([ast.Name() | ast.Attribute() as variable], value) as parent if value is self.call:
                start, end = self.cell.span(parent)
                indent, rest = self._indent(start), REST_OF_LINE.match(self.text, end)
                if indent is not None and rest and is_simple(variable):
                    line = self._filled(statement).replace("\0", ast.unparse(variable))
                    return Change(rest.start(2), rest.start(2), f"{rest[2] or chr(10)}{indent}{line}", EditKind.WRAP)
        raise CannotWrite

    def _outermost(self, code: str, made: Template) -> str:
        parent = self.reference.parent
        unpacked = isinstance(parent, ast.Assign) and isinstance(parent.targets[0], ast.Tuple)
        if made.is_tuple and not unpacked and not isinstance(parent, ast.Subscript):
            raise CannotWrite  # The source's result may have named fields, which a tuple lacks.
        return f"({code})" if not made.primary and self._is_operand() else code

    def _is_operand(self) -> bool:
        parent, node = self.reference.parent, self.reference.call or self.reference.node
        is_argument = isinstance(parent, ast.Call) and parent.func is not node
        return not is_argument and not isinstance(parent, _TAKE_ANY_EXPRESSION)

    def _filled(self, made: Template) -> str:
        self.libraries |= made.libraries
        return "".join(part if isinstance(part, str) else self._hole(part.name, part.tight) for part in made.parts)

    def _hole(self, name: str, tight: bool) -> str:
        if name == CALL:
            return "\0"
        if (node := self.ported.holes.get(name)) is None:
            raise CannotWrite
        self._uses[name] += 1
        if isinstance(node, str):
            return f"({node})" if tight and node.startswith("-") else node
        code = self.inner(*self.cell.span(node))
        is_bare = not tight or is_primary(node) or (code.replace(".", "").isdigit() and name != RECEIVER)
        changed = isinstance(node, ast.Call) and tight and not is_primary(expression(f"({code})"))
        return code if is_bare and not changed and ("\n" not in code or is_primary(node) or not tight) else f"({code})"

    def _masked(self, start: int, end: int) -> str:
        """Text between the parts of a call, which has no strings, with its comments blanked."""
        return _COMMENT.sub(lambda comment: " " * len(comment[0]), self.text[start:end])

    def _check_no_comment(self, start: int | None = None, end: int | None = None) -> None:
        if "#" in self.text[start or self.start : end or self.end]:
            raise CannotWrite

    def _indent(self, position: int) -> str | None:
        """What is before this on its line, if that is blank."""
        before = self.text[self.text.rfind("\n", 0, position) + 1 : position]
        return before if not before.strip() else None
