"""Which uses of a library are wrong. The type checker says what each value is, and the store adds what it lacks."""

import ast
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from enum import StrEnum
from functools import partial
from textwrap import shorten

from kb.code.bodies import Bodies, Outcome
from kb.code.calls import bad_arguments
from kb.code.checker import MISSING, Diagnostic, Typed
from kb.code.pyrefly import Libraries
from kb.code.references import Cell, Import, Reference, Role, Route
from kb.cues import saying
from kb.model.records import Entry, Problem
from kb.names.dotted import last_part, library_of, owner_of, prefixes
from kb.names.existence import Answer, FindApi, exists, needs_import
from kb.names.resolver import Resolver

_MEANT_TO_FAIL = r"^( *)with .*(?:raises|Raises|warns|deprecated_call)\w*\(.*(?:\n\1 .*)*|^.*# *(?:type|kb): *ignore"
_SHOWN_TO_FAIL = rf"{_MEANT_TO_FAIL}|^[^#\n]*+#.*(?:Error\b|\b(?i:error|raises|fails|wrong)\b|{saying('fails')})"
_NO_API = re.compile(r"[_*]|(?i:xx+)$")  # A private name, or a placeholder.
_LANGUAGE = ("", "builtins", "typing", "types", "collections", "_typeshed")  # Faults with these are type errors.
_ABSTRACT = re.compile("(?:Base|Abstract)[A-Z]")  # A value of such a class is one of a subclass.
_LONGEST_ADVICE = 300
_COROUTINES = {"typing.Coroutine", "types.CoroutineType"}
BodiesOf = Callable[[str], Bodies]  # By the library.


class MisuseKind(StrEnum):
    UNKNOWN_NAME = "unknown-name"
    BAD_ARGUMENT = "bad-argument"
    MISSING_AWAIT = "missing-await"
    DEPRECATED = "deprecated"


@dataclass(frozen=True, slots=True)
class Misuse:
    kind: MisuseKind
    line: int
    name: str  # Of the API, as the code reaches it.
    message: str
    argument: str = ""  # The keyword or the position, for a bad argument.
    path: str = ""


class Findings(list[Misuse]):
    """The misuses, and how much was looked at."""

    def __init__(self) -> None:
        self.checked = 0  # Uses of libraries.
        self.unchecked: list[Problem] = []  # Calls that may be such uses. The message is the name that is called.
        self.libraries: set[str] = set()  # Those that were checked against, less the standard library.
        self.not_found: set[str] = set()  # Imported libraries that are neither installed nor stored.
        self.problems: list[Problem] = []  # What could not be read.

    @property
    def faults(self) -> list[Misuse]:
        """Those at which the code fails."""
        return [one for one in self if one.kind is not MisuseKind.DEPRECATED]

    def coverage(self, most: int | None = 10) -> str:
        """How much was checked, and the first things that were not."""
        calls = [f"{one.message} ({f'{one.path}:' if one.path else 'line '}{one.line})" for one in self.unchecked]
        more = f", and {len(calls) - most:,} more" if most and len(calls) > most else ""
        lines = [f"Checked {self.checked:,} {'use' if self.checked == 1 else 'uses'} of libraries."]
        if self.not_found:
            lines.append(f"Not checked: {', '.join(sorted(self.not_found))}. kb has no code for that.")
        if calls:
            lines.append(f"Not checked, since kb cannot tell what is called: {', '.join(calls[:most])}{more}.")
        return "\n".join(lines)


class Judge:
    def __init__(
        self,
        typed: Typed,
        names: Resolver,
        find: FindApi,
        libraries: Libraries,
        bodies: BodiesOf = lambda library: Bodies(),
    ) -> None:
        self._bodies = bodies
        self._typed, self._scanned, self._names, self._find = typed, typed.scanned, names, find
        self._libraries, imports, references = libraries, typed.scanned.imports, typed.scanned.references
        meanings = defaultdict(set)
        for imported in imports:
            meanings[imported.bound].add(imported.name if imported.alias.asname else library_of(imported.name))
        # Examples that stand side by side may each import their own `nn`.
        self._reused = {bound for bound, names in meanings.items() if len(names) > 1}
        self._failed: set[str] = set()  # Imports, whose uses need no finding of their own.
        self._set = {last_part(one.name) for one in references if one.role is Role.ASSIGN}
        self._set.update(re.findall(r"""(?:has|set)attr\(.+?, *["'](\w+)""", "".join(typed.scanned.texts.values())))
        self._guarded = {(cell, line) for cell in typed.scanned.texts for line in self._guarded_lines(cell)}
        self._said: dict[tuple[Cell, int], list[Diagnostic]] = defaultdict(list)  # By the end of what it is about.
        for diagnostic in typed.diagnostics:
            self._said[diagnostic.cell, diagnostic.end].append(diagnostic)
        self._awaitable: dict[object, str] = {}  # The library's function, by its call or by the result's variable.

    def add_to(self, found: Findings) -> None:
        path, misuses = self._scanned.file.path, []
        for imported in self._scanned.imports:
            misuses += self._of_import(imported, found)
        for reference in self._scanned.references:
            via, names = reference.via, self._typed.names(reference)
            is_unclear = not reference.certain or (via and via.bound in self._reused and via.cell is not reference.cell)
            used = [name for name in names if self._is_library(name) and not is_unclear]
            if reference.role is Role.ASSIGN or (reference.cell, reference.node.lineno) in self._guarded:
                continue
            misuses += self._not_awaited(reference, used)
            judged = self._of_reference(reference, used) if used and reference.route is not Route.STAR else None
            misuses += judged or ()
            found.checked += judged is not None
            is_open = used or is_unclear or not names or library_of(names[0]) in found.not_found
            if judged is None and is_open and reference.call and reference.name != "__call__":
                found.unchecked.append(Problem(path, reference.line, ast.unparse(reference.node)[-80:]))
        found += (Misuse(*one, path=path) for one in sorted(dict.fromkeys(misuses), key=lambda one: one[1]))
        found.problems += self._scanned.problems

    def _is_library(self, name: str) -> bool:
        library = library_of(name)
        if library in _LANGUAGE:
            return False
        is_standard = library in sys.stdlib_module_names and bool(self._libraries.sites)
        return bool(self._find(library) or self._find(name)) or is_standard or self._libraries.is_installed(library)

    def _of_import(self, imported: Import, found: Findings) -> Iterator["_Fault"]:
        cell, library = imported.cell, library_of(imported.name)
        if not self._is_library(imported.name):
            if library and library not in sys.stdlib_module_names and not self._libraries.has(library):
                found.not_found.add(library)
            return
        (start, end), (_, own_end) = cell.span(imported.statement), cell.span(imported.alias)
        said = [one for one in self._typed.diagnostics if one.cell is cell and start <= one.start < end]
        is_missing = any(one.kind in MISSING and (one.end == own_end or one.kind == "missing-import") for one in said)
        found.checked += 1
        found.libraries |= {library} - sys.stdlib_module_names
        is_module = isinstance(imported.statement, ast.ImportFrom) and any(o.kind == "missing-import" for o in said)
        name = owner_of(imported.name) if is_module and imported.bound != "*" else imported.name
        if fault := self._unknown(self._first_gone(name), imported.line, is_missing=is_missing, is_called=False):
            self._failed.add(fault[2])
            if not isinstance(imported.parent, ast.Try) and (cell, imported.alias.lineno) not in self._guarded:
                yield fault  # Inside `try`, it may be for another version.

    def _of_reference(self, reference: Reference, names: list[str]) -> list["_Fault"] | None:
        """None where kb cannot tell."""
        cell, node, line = reference.cell, reference.node, reference.line
        apis = [(self._shown(name, reference), api) for name in names if (api := self._current(name))]
        receiver, end = self._typed.receiver(reference), cell.span(node)[1]
        is_exact = reference.route is Route.IMPORT or bool(receiver and len(receiver.names) == 1)
        is_exact &= not (receiver and self._typed.is_own(receiver.names[0]))
        said = self._said.get((cell, end), [])
        if not apis:
            missing = [one.message for one in said if one.kind in MISSING or one.kind == "not-callable"]
            if fault := self._missing_member(reference, names, missing, is_exact=is_exact):
                return [fault]
            if missing or not self._libraries.is_read(library_of(names[0])):
                return None if exists(names[0], self._find) is not Answer.YES else []
        name, api = apis[0] if apis else (self._shown(names[0], reference), None)
        faults: list[_Fault] = []
        warned = (one.message.partition("\n")[2] for one in said if one.kind == "deprecated")
        if (why := api.deprecated.message if api and api.deprecated else next(warned, None)) is not None:
            since = f" since {api.deprecated.since}" if api and api.deprecated and api.deprecated.since else ""
            message = f"{name} is deprecated{since}. {shorten(why, _LONGEST_ADVICE, placeholder=' …')}"
            faults.append((MisuseKind.DEPRECATED, line, name, message.strip(), ""))
        if reference.call:
            ends = {cell.span(reference.call)[1], *(cell.span(one.node)[1] for one in reference.arguments or ())}
            ends |= {cell.span(one)[0] + len(one.arg or "") for one in reference.call.keywords}
            about = [one for place in ends for one in self._said.get((cell, place), ())]
            others = self._in_subclasses(names[0]) if receiver and receiver.is_instance else []
            entries = [api for _, api in apis] + others * bool(apis)
            given = partial(self._bodies(library_of(names[0])).given, api.title if api else names[0])
            for is_old, at, argument, why in bad_arguments(reference, entries, about, given, is_exact or len(apis) > 1):
                kind = MisuseKind.DEPRECATED if is_old else MisuseKind.BAD_ARGUMENT
                faults.append((kind, at, name, f"{name} {why}", argument))
        return faults

    def _missing_member(
        self, reference: Reference, names: list[str], missing: list[str], *, is_exact: bool
    ) -> "_Fault | None":
        """Of a union, every class must lack it. A class of the code's own is judged only by what it is asked to do."""
        receiver, line, is_called = self._typed.receiver(reference), reference.line, bool(reference.call)
        lacking = {one for text in missing for one in re.findall(r"class `(\w+)`|module|Class|callable", text)}
        is_missing = len(lacking - {"NoneType"}) >= (len(receiver.names) if receiver else 1)
        if any("callable" in text for text in missing):  # What a `__getattr__` gives, or else a type error.
            is_missing &= is_called and bool(self._find(owner_of(names[0])))
        is_own = not receiver or any(map(self._typed.is_own, receiver.names))
        if not is_exact and not (is_missing and (is_called or not is_own)):
            return None
        is_abstract = not is_own and any(_ABSTRACT.match(last_part(owner_of(name))) for name in names)
        if receiver and receiver.is_instance and (is_abstract or any(map(self._in_subclasses, names))):
            return None
        if reference.route is Route.IMPORT and not is_missing:  # The checker may stop at an earlier part.
            if (gone := self._first_gone(reference.name)) != reference.name:
                return self._unknown(gone, line, is_missing=False, is_called=False)
            inner: ast.expr = reference.node
            for owner in prefixes(reference.name):
                inner = inner.value if isinstance(inner, ast.Attribute) else inner
                said = self._said.get((reference.cell, reference.cell.span(inner)[1]), ())
                if any(one.kind in MISSING and "NoneType" not in one.message for one in said):
                    return self._unknown(owner, line, is_missing=self._is_library(owner), is_called=False)
        faults = [self._unknown(self._shown(one, reference), line, is_missing, is_called) for one in names]
        fault = faults[0] if all(faults) else None
        hint = re.search(r"Did you mean `\w+`\?", "".join(missing))
        return (*fault[:3], f"{fault[3]} {hint[0]}", "") if fault and hint and "?" not in fault[3] else fault

    def _unknown(self, name: str, line: int, is_missing: bool, is_called: bool) -> "_Fault | None":
        """The fault, if the store or the checker knows that a name does not exist, and the docs do not show it."""
        if self._current(name) or self._failed & {name, *prefixes(name)}:
            return None
        owner, member, old = owner_of(name), last_part(name), self._find(name)
        holder, answer = self._find(owner), Answer.NOT_KNOWN if old else exists(name, self._find)
        if not owner or _NO_API.match(member) or member in self._set or answer is Answer.YES:
            return None
        is_dynamic = holder and holder.type == "module" and holder.facts and holder.facts.dynamic
        asked = self._bodies(library_of(name)).asked_for(name) if is_dynamic and not old else Outcome()
        if asked.works is Answer.YES:
            message = f"{name} is deprecated. {asked.message}"
            return (MisuseKind.DEPRECATED, line, name, message, "") if asked.message else None
        answer = Answer.NO if asked.works is Answer.NO else answer
        is_seen = is_missing and self._libraries.is_read(library_of(name)) and not needs_import(holder and holder.facts)
        # Any code may set an attribute of an object, so the store alone judges only its methods.
        is_known = holder and (answer is Answer.NO or old) and (is_called or holder.type != "class")
        if not is_seen and not (is_known and not (old and self._libraries.is_read(library_of(name)))):
            return None
        message = f"{owner} has no `{member}`."
        if old:
            message += f" It was removed after {old.version}. {old.deprecated.message if old.deprecated else ''}"
        return (
            MisuseKind.UNKNOWN_NAME,
            line,
            name,
            " ".join([*message.split(), *([asked.message] if asked.message else self._instead(name))]),
            "",
        )

    def _first_gone(self, name: str) -> str:
        """The shortest part of a name that the store knows not to exist, or else all of it."""
        return next((one for one in reversed(prefixes(name)) if exists(one, self._find) is Answer.NO), name)

    def _instead(self, name: str) -> list[str]:
        """A member that is spelled alike, or else the same name elsewhere in its library."""
        owner, member = owner_of(name), last_part(name)
        rows = [match.row for match in self._names.near(name) if library_of(match.row.name) == library_of(name)]
        words = member.split("_")
        shorter = ("_".join(words[a:b]) for a in range(len(words)) for b in range(a + 1, len(words) + 1))
        alike = [one for one in {*(last_part(row.name) for row in rows), *shorter} if self._current(f"{owner}.{one}")]
        moved = (row.own_name for row in rows if last_part(row.name) == member and row.type != "method" and not row.age)
        is_module = not (holder := self._find(owner)) or holder.type == "module"
        return [f"Did you mean `{one}`?" for one in get_close_matches(member, alike, 1, 0.5) or [*moved][:is_module]]

    def _not_awaited(self, reference: Reference, used: list[str]) -> Iterator["_Fault"]:
        node, call, receiver = reference.node, reference.call, self._typed.receiver(reference)
        name = None
        if call and used:
            targets = [one.id for one in getattr(reference.parent, "targets", ()) if isinstance(one, ast.Name)]
            self._awaitable |= dict.fromkeys([call, *targets], self._shown(used[0], reference))
            said = self._said.get((reference.cell, reference.cell.span(call)[1]), ())
            name = self._awaitable[call] if any(one.kind == "unused-coroutine" for one in said) else None
        elif receiver and isinstance(node, ast.Attribute) and _COROUTINES.issuperset(receiver.names):
            is_own = node.attr in ("close", "send", "throw") or node.attr.startswith(("cr_", "_"))
            name = None if is_own else self._awaitable.get(getattr(node.value, "id", node.value))
        if name:
            yield MisuseKind.MISSING_AWAIT, reference.line, name, f"{name} is async. Put `await` before its call.", ""

    def _current(self, name: str) -> Entry | None:
        """Its entry, unless only an older version of its library has one."""
        api = self._find(name)
        return None if api and api.age and (top := self._find(library_of(name))) and top.age < api.age else api

    def _in_subclasses(self, name: str) -> list[Entry]:
        """A value may be of a subclass of the class that its annotation names."""
        if not (holder := self._find(owner_of(name))):
            return []
        owners = (self._find(owner_of(row.name)) for row in self._names.apis_ending_in(last_part(name)))
        heirs = {one.title for one in owners if one and holder.title in self._names.bases(one.id)}
        return [api for heir in sorted(heirs) if (api := self._find(f"{heir}.{last_part(name)}"))]

    def _shown(self, name: str, reference: Reference) -> str:
        """A member's name under its class's public name."""
        if name == reference.name:
            return name
        holder = self._find(owner_of(name))
        return f"{holder.title}.{last_part(name)}" if holder else re.sub(r"\._\w+(?=\.\w+\.)", "", name)

    def _guarded_lines(self, cell: Cell) -> Iterator[int]:
        """The lines that may fail: under `pytest.raises`, or in an example with a comment that says so."""
        is_shown = cell.number is not None and not self._scanned.file.is_notebook
        first, counted = 1, 0
        for block in re.finditer(_SHOWN_TO_FAIL if is_shown else _MEANT_TO_FAIL, cell.text, re.MULTILINE):
            first, counted = first + cell.text.count("\n", counted, block.start()), block.start()
            yield from range(first, first + block[0].count("\n") + 1)
        yield from (line for lines in self._scanned.attempts.get(cell, ()) for line in lines)


_Fault = tuple[MisuseKind, int, str, str, str]
