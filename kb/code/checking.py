"""Checking code against the stored APIs, without running it."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import takewhile
from textwrap import dedent

from kb.code.binding import Misfit, best_bindings
from kb.code.parsing import parse_code
from kb.code.references import Argument, Cell, CodeFile, Reference, Role, Route, Scanned
from kb.code.scanner import scan
from kb.code.signatures import python_signature
from kb.code.types import Types
from kb.cues import saying
from kb.errors import KbError, Unreadable
from kb.model.apis import MethodKind
from kb.model.records import Entry, Origin
from kb.model.results.details import Param, ParamKind
from kb.names.dotted import last_part, library_of, owner_of
from kb.names.existence import Answer, FindApi, exists
from kb.names.languages import PYTHON
from kb.yamlfile import shipped

_PROMPT = re.compile(r"\s*(?:>>>|In \[\d+\]:)(?: |$)")
_CONTINUED = re.compile(r"\s*\.\.\.+:?(?: |$)")
_FAILURE = re.compile(r"\s*(?:Traceback \(|[\w.]*(?:Error|Exception|Warning)\b:)")
_EXPECTS_ERROR = re.compile(
    r"^( *)with .*(?:raises|Raises|warns|deprecated_call)\w*\(.*(?:\n\1 .*)*"
    rf"|^[^#\n]*+#.*(?:Error\b|\b(?i:error|raises|fails|wrong)\b|{saying('fails')})",
    re.MULTILINE,
)
_NO_API = re.compile(r"[_*]|(?i:xx+)$")  # A private name, or a placeholder.
_FIRST_PART = re.compile(r"(?<![\w.])(\w+)\.\w|\b(?:from|import) +(\w+)")
_LONGEST_SIGNATURE = 160


class MisuseKind(StrEnum):
    UNKNOWN_NAME = "unknown-name"
    BAD_ARGUMENT = "bad-argument"
    DEPRECATED = "deprecated"


@dataclass(frozen=True, slots=True)
class Misuse:
    kind: MisuseKind
    line: int
    name: str  # Of the API, as the code reaches it.
    message: str
    argument: str = ""  # The keyword or the position, for a bad argument.


def cells_of(code: str, line: int = 1) -> list[Cell]:
    """Code as it is shown to people: a script, or a session at a prompt, less the statements shown to fail."""
    lines = code.split("\n")
    starts = [index for index, text in enumerate(lines) if _PROMPT.match(text)]
    if not starts:
        return [Cell(dedent(code), line, 1)]
    cells = []
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        more = list(takewhile(_CONTINUED.match, lines[start + 1 : end]))
        if not any(map(_FAILURE.match, lines[start + 1 + len(more) : end])):
            typed = [_PROMPT.sub("", lines[start], 1), *(_CONTINUED.sub("", text, 1) for text in more)]
            cells.append(Cell(dedent("\n".join(typed)), line + start, 1))
    return cells


def check_code(cells: Sequence[Cell], find: FindApi, known: Mapping[str, str] | None = None) -> list[Misuse]:
    """The cells share their names, and one that is not Python is skipped. `known` are names that need no import.

    Only packages whose code was read are judged. Where kb cannot know, as under a `__getattr__`, it says nothing.
    """

    def find_in_python(name: str) -> Entry | None:
        return api if (api := find(name)) and api.language == PYTHON else None

    checker = _Checker(scan(CodeFile("", tuple(cells)), known), find_in_python)
    return sorted(dict.fromkeys(checker.misuses()), key=lambda misuse: misuse.line)


def check_snippet(code: str, find: FindApi) -> list[Misuse]:
    """Code that somebody gave to be checked. What is not Python is an error and not a pass."""
    cells = cells_of(code.replace("\r\n", "\n"))
    for cell in cells:
        try:
            parse_code(cell.text, magics=True)
        except Unreadable as error:
            raise KbError(f"line {cell.line + (error.line or 1) - 1} is {error}") from error
    return check_code(cells, find, usual_names(cells, find))


def usual_names(cells: Sequence[Cell], find: FindApi) -> dict[str, str]:
    """The stored packages that the code names, and short forms such as `np`. Examples often leave out the import."""
    firsts = {"".join(parts) for cell in cells for parts in _FIRST_PART.findall(cell.text)}
    usual = {short: names[0] for short, names in shipped("short-names").items() if len(names) == 1}
    meant = ((first, usual.get(first, first)) for first in firsts)
    return {first: name for first, name in meant if (module := find(name)) and module.type == "module"}


class _Checker:
    def __init__(self, scanned: Scanned, find: FindApi) -> None:
        self._scanned, self._find, self._types = scanned, find, Types(self._result)
        meanings = defaultdict(set)
        for imported in scanned.imports:
            meanings[imported.bound].add(imported.name if imported.alias.asname else library_of(imported.name))
        # Examples that stand side by side may each import their own `nn`.
        self._reused = {bound for bound, names in meanings.items() if len(names) > 1}
        # Names that the code sets itself, or whose import failed or may fail.
        self._excused = {reference.name for reference in scanned.references if reference.role is Role.ASSIGN}
        self._set = set(map(last_part, self._excused))
        self._guarded = {(cell, line) for cell in scanned.file.cells for line in _guarded_lines(cell.text)}

    def misuses(self) -> Iterator[Misuse]:
        for imported in self._scanned.imports:
            if misuse := self._unknown(imported.name, imported.line):
                self._excused.add(misuse.name)
                if not isinstance(imported.parent, ast.Try):  # There, it may be for another version.
                    yield misuse
        for reference in self._scanned.references:
            via = reference.via
            is_unclear = via and via.bound in self._reused and via.cell is not reference.cell
            if reference.certain and not is_unclear and (reference.cell, reference.node.lineno) not in self._guarded:
                yield from self._of_reference(reference)

    def _of_reference(self, reference: Reference) -> Iterator[Misuse]:
        if reference.role is Role.ASSIGN or reference.route not in (Route.IMPORT, Route.VALUE):
            return
        for name in self._types.names(reference):
            if api := self._find(name):
                yield from self._deprecated(api, name, reference.line)
                yield from self._bad_arguments(api, name, reference)
            elif misuse := self._unknown(name, reference.line, is_called=bool(reference.call)):
                yield misuse

    def _unknown(self, name: str, line: int, *, is_called: bool = False) -> Misuse | None:
        """The misuse, if a name does not exist. A class's attributes are not judged, since any code may set one."""
        if self._find(name):
            return None
        while owner_of(name) and not self._find(owner_of(name)):
            name, is_called = owner_of(name), False
        holder = self._find(owner_of(name)) if owner_of(name) else None
        if (
            not holder
            or name in self._excused
            or _NO_API.match(last_part(name))
            or exists(name, self._find) is not Answer.NO
        ):
            return None
        if holder.type == "class" and (not is_called or last_part(name) in self._set):
            return None
        return Misuse(MisuseKind.UNKNOWN_NAME, line, name, f'{owner_of(name)} has no "{last_part(name)}".')

    def _deprecated(self, api: Entry, name: str, line: int) -> Iterator[Misuse]:
        if api.deprecated:
            since = f" since {api.deprecated.since}" if api.deprecated.since else ""
            message = f"{name} is deprecated{since}. {' '.join(api.deprecated.message.split())}"
            yield Misuse(MisuseKind.DEPRECATED, line, name, message.strip())

    def _bad_arguments(self, api: Entry, name: str, reference: Reference) -> Iterator[Misuse]:
        # A page, a docstring or a stub often leaves out forms that a binary takes.
        overloads = [one.params for one in api.signatures if one.origin is Origin.CODE and not api.native]
        if not overloads or not reference.arguments or api.type not in ("function", "method", "class"):
            return
        holder = self._find(owner_of(name))
        # Through its class, a method is given its instance too. An older store does not have the kind of method.
        is_bound = api.facts is not None and api.facts.method_kind in (MethodKind.CLASS, MethodKind.STATIC)
        is_member = bool(holder and holder.type != "module" and api.type != "class") and not is_bound
        counts = not is_member or (api.type == "method" and reference.route is Route.VALUE)
        arguments = [one for one in reference.arguments if one.keyword or (counts and not _has_dots(reference))]
        binding = best_bindings(overloads, arguments)[0][1]
        # A decorator or a `__new__` may take more than the signature shows, and then the docstring tells of it.
        documented = {param.name for text in api.texts if text.origin is Origin.DOCSTRING for param in text.params}
        for argument, misfit in binding.strays:
            if misfit is Misfit.UNKNOWN_KEYWORD and argument.keyword in documented:
                continue
            line = reference.cell.line + argument.node.lineno - 1
            message = f"{name} {_why(argument, misfit, binding.params)}"
            shown = python_signature(last_part(name), tuple(binding.params), types=False).text
            message += f" It is {shown}." if len(shown) <= _LONGEST_SIGNATURE and len(overloads) == 1 else ""
            yield Misuse(MisuseKind.BAD_ARGUMENT, line, name, message, argument.keyword or "*")
            if misfit is Misfit.TOO_MANY:
                break

    def _result(self, name: str, reference: Reference | None) -> str | None:
        """The class that a constructor makes. An annotation may name a base class, whose subclasses take more."""
        api = self._find(name) if reference and reference.call else None
        return name if api and api.type == "class" else None


def _guarded_lines(code: str) -> Iterator[int]:
    """The lines that are meant to fail: under `with pytest.raises(TypeError):`, or with a comment that says so."""
    first, counted = 1, 0
    for block in _EXPECTS_ERROR.finditer(code):
        first, counted = first + code.count("\n", counted, block.start()), block.start()
        yield from range(first, first + block[0].count("\n") + 1)


def _has_dots(reference: Reference) -> bool:
    """People write `...` for any number of arguments."""
    return any(isinstance(one.value, ast.Constant) and one.value.value is ... for one in reference.arguments or ())


def _why(argument: Argument, misfit: Misfit, params: Sequence[Param]) -> str:
    if misfit is Misfit.TOO_MANY:
        most = sum(param.kind is not ParamKind.KEYWORD_ONLY and param.name[0] != "*" for param in params)
        return f"takes at most {most} positional {'argument' if most == 1 else 'arguments'}."
    if misfit is Misfit.UNKNOWN_KEYWORD:
        return f'takes no argument "{argument.keyword}".'
    if misfit is Misfit.TWICE:
        return f'gets "{argument.keyword}" twice.'
    return f'takes "{argument.keyword}" only by position.'
