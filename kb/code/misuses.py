"""Which uses of a library are wrong. The type checker says what each value is, and the store adds what it lacks."""

import ast
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from textwrap import shorten

from kb.code.calls import bad_arguments
from kb.code.checker import MISSING, Diagnostic, Typed
from kb.code.findings import Findings, Misuse, MisuseKind
from kb.code.references import Cell, Import, Reference, Role, Route, arguments_of
from kb.code.unknown_names import Known
from kb.cues import saying
from kb.model.records import Entry, Problem
from kb.names.dotted import last_part, library_of, owner_of, prefixes
from kb.names.existence import Answer, exists

_MEANT_TO_FAIL = r"^( *)with .*(?:raises|Raises|warns|deprecated_call)\w*\(.*(?:\n\1 .*)*|^.*# *(?:type|kb): *ignore"
_SHOWN_TO_FAIL = rf"{_MEANT_TO_FAIL}|^[^#\n]*+#.*(?:Error\b|\b(?i:error|raises|fails|wrong)\b|{saying('fails')})"
_NO_API = re.compile(r"[_*]|(?i:xx+)$")  # A private name, or a placeholder.
_LANGUAGE = ("", "builtins", "typing", "types", "collections", "_typeshed")  # Faults with these are type errors.
_ABSTRACT = re.compile("(?:Base|Abstract)[A-Z]")  # A value of such a class is one of a subclass.
_LONGEST_ADVICE = 300
_COROUTINES = {"typing.Coroutine", "types.CoroutineType"}


class Judge:
    def __init__(self, typed: Typed, known: Known) -> None:
        self._typed, self._scanned, self._known = typed, typed.scanned, known
        meanings = defaultdict(set)
        for imported in typed.scanned.imports:
            meanings[imported.bound].add(imported.name if imported.alias.asname else library_of(imported.name))
        # Examples that stand side by side may each import their own `nn`.
        self._reused = {bound for bound, names in meanings.items() if len(names) > 1}
        self._failed: set[str] = set()  # Imports, whose uses need no finding of their own.
        self._set = {last_part(one.name) for one in typed.scanned.references if one.role is Role.ASSIGN}
        self._set.update(re.findall(r"""(?:has|set)attr\(.+?, *["'](\w+)""", "".join(typed.scanned.texts.values())))
        self._guarded = {(cell, line) for cell in typed.scanned.texts for line in self._guarded_lines(cell)}
        self._said: dict[tuple[Cell, int], list[Diagnostic]] = defaultdict(list)  # By the end of what it is about.
        for diagnostic in typed.diagnostics:
            self._said[diagnostic.cell, diagnostic.end].append(diagnostic)
        self._is_library = cache(self._is_of_library)
        self._awaitable: dict[object, str] = {}  # The library's function, by its call or by the result's variable.

    def add_to(self, found: Findings) -> None:
        path = self._scanned.file.path
        misuses = [misuse for imported in self._scanned.imports for misuse in self._of_import(imported, found)]
        for reference in self._scanned.references:
            if reference.role is Role.ASSIGN or (reference.cell, reference.node.lineno) in self._guarded:
                continue
            via, names = reference.via, self._typed.names(reference)
            is_unclear = not reference.certain or (via and via.bound in self._reused and via.cell is not reference.cell)
            used = [name for name in names if self._is_library(name) and not is_unclear]
            judged = self._of_reference(reference, used) if used and reference.route is not Route.STAR else None
            misuses += [*self._not_awaited(reference, used), *(judged or ())]
            found.checked += judged is not None
            if judged is not None or not reference.call or reference.name == "__call__":
                continue
            # A member of a value that another of the user's files gives has a name, which says nothing of its class.
            is_unknown = not self._typed.receiver(reference) and (not names or self._typed.is_untyped(reference))
            if used or is_unclear or is_unknown or (names and library_of(names[0]) in found.not_found):
                code = reference.cell.text[slice(*reference.cell.span(reference.node))]
                found.unchecked.append(Problem(path, reference.line, "".join(code.split())[-60:]))
        found += (replace(one, path=path) for one in sorted(dict.fromkeys(misuses), key=lambda one: one.line))
        found.problems += self._scanned.problems

    def _is_of_library(self, name: str) -> bool:
        library, find, libraries = library_of(name), self._known.find, self._known.libraries
        is_read = libraries.is_installed(library) or (library in sys.stdlib_module_names and libraries.is_read(library))
        return library not in _LANGUAGE and bool(is_read or find(library) or find(name))

    def _of_import(self, imported: Import, found: Findings) -> Iterator[Misuse]:
        cell, library = imported.cell, library_of(imported.name)
        outside = {library} - sys.stdlib_module_names - {""}
        if not self._is_library(imported.name):
            found.not_found |= set() if self._known.libraries.has(library) else outside
            return
        found.checked += 1
        found.libraries |= outside
        (start, end), (first, last) = cell.span(imported.statement), cell.span(imported.alias)
        said = [one for one in self._typed.diagnostics if one.cell is cell and start <= one.start < end]
        is_from = isinstance(imported.statement, ast.ImportFrom) and imported.bound != "*"
        lacks_module = is_from and any(one.kind == "missing-import" for one in said)
        is_missing = lacks_module or any(one.kind in MISSING and first <= one.start < last for one in said)
        name = owner_of(imported.name) if lacks_module and self._known.libraries.is_read(library) else imported.name
        if misuse := self._unknown(self._known.first_gone(name), imported.line, is_missing=is_missing):
            self._failed.add(misuse.name)
            if not isinstance(imported.parent, ast.Try) and (cell, imported.alias.lineno) not in self._guarded:
                yield misuse  # Inside `try`, it may be for another version.

    def _of_reference(self, reference: Reference, names: list[str]) -> list[Misuse] | None:
        """None where kb cannot tell."""
        known, receiver = self._known, self._typed.receiver(reference)
        apis = [(name, api) for name in names if (api := known.current(name))]
        is_own = reference.route is Route.SELF or any(map(self._typed.is_own, receiver.names if receiver else ()))
        is_exact = not is_own and (not receiver or len(receiver.names) == 1)
        said = self._said.get((reference.cell, reference.cell.span(reference.node)[1]), [])
        if not apis:
            missing = [one.message for one in said if one.kind in MISSING or one.kind == "not-callable"]
            # A class of the code's own is judged only by what it is asked to do.
            if (reference.call or not is_own) and (misuse := self._missing(reference, names, missing, is_exact)):
                return [misuse]
            is_vague = missing or known.is_dynamic(owner_of(names[0])) or self._typed.is_untyped(reference)
            if is_vague or not known.libraries.is_read(library_of(names[0])):
                return [] if exists(names[0], known.find) is Answer.YES else None
        used, api = apis[0] if apis else (names[0], None)
        name, deprecated, misuses = self._shown(used, reference), api and api.deprecated, []
        warned = (one.message.partition("\n")[2] for one in said if one.kind == "deprecated")
        if (why := deprecated.message if deprecated else next(warned, None)) is not None:
            since = f" since {deprecated.since}" if deprecated and deprecated.since else ""
            message = f"{name} is deprecated{since}. {shorten(why, _LONGEST_ADVICE, placeholder=' …')}"
            misuses.append(Misuse(MisuseKind.DEPRECATED, reference.line, name, message.strip()))
        entries, is_exact = [api for _, api in apis], is_exact or len(apis) > 1
        if reference.route is Route.IMPORT and receiver and receiver.is_instance and used != reference.name:
            reference = replace(reference, route=Route.VALUE)  # An imported object gives itself to its method.
        wrong = self._of_call(reference, used, entries, is_exact)
        if wrong and entries and receiver and receiver.is_instance:
            wrong = self._of_call(reference, used, entries + known.in_subclasses(used), is_exact)
        return misuses + wrong

    def _of_call(self, reference: Reference, used: str, apis: list[Entry], is_exact: bool) -> list[Misuse]:
        if not (call := reference.call):
            return []
        cell, name = reference.cell, self._shown(used, reference)
        ends = {cell.span(call)[1], *(cell.span(one.node)[1] for one in arguments_of(call))}
        ends |= {cell.span(one)[0] + len(one.arg or "") for one in call.keywords}
        said = [one for end in sorted(ends) for one in self._said.get((cell, end), ())]
        title, bodies = apis[0].title if apis else used, self._known.bodies
        found = bad_arguments(reference, apis, said, lambda keyword: bodies(title).given(title, keyword), is_exact)
        return [Misuse(kind, line, name, f"{name} {why}", argument) for kind, line, argument, why in found]

    def _missing(self, reference: Reference, names: list[str], said: list[str], is_exact: bool) -> Misuse | None:
        """Of a union, every class must lack the member."""
        known, receiver, line = self._known, self._typed.receiver(reference), reference.line
        lacking = {one for text in said for one in re.findall(r"class `(\w+)`|module|Class|callable", text)}
        is_missing = len(lacking - {"NoneType"}) >= (len(receiver.names) if receiver else 1)
        if any("callable" in text for text in said):  # What a `__getattr__` gives, or else a type error.
            is_missing &= known.is_dynamic(owner_of(names[0]))
        if not is_exact and not is_missing:
            return None
        if reference.route is Route.IMPORT and not is_missing:  # An earlier part may be what is missing.
            if (gone := known.first_gone(reference.name)) != reference.name:
                return self._unknown(gone, line, is_missing=False)
            inner: ast.expr = reference.node
            for owner in filter(self._is_library, prefixes(reference.name)):
                inner = inner.value if isinstance(inner, ast.Attribute) else inner
                about = self._said.get((reference.cell, reference.cell.span(inner)[1]), ())
                if any(one.kind in MISSING and "in module" in one.message for one in about):
                    return self._unknown(owner, line, is_missing=True)
        shown = [self._shown(name, reference) for name in names]
        found = [self._unknown(name, line, is_missing=is_missing, is_called=bool(reference.call)) for name in shown]
        if not found[0] or not all(found):
            return None
        if receiver and receiver.is_instance:
            is_abstract = is_exact and _ABSTRACT.match(last_part(owner_of(names[0])))
            if is_abstract or any(map(known.in_subclasses, names)):
                return None
        hint = re.search(r"Did you mean `\w+`\?", "".join(said)) if found[0].message.endswith("`.") else None
        return replace(found[0], message=f"{found[0].message} {hint[0]}") if hint else found[0]

    def _unknown(self, name: str, line: int, *, is_missing: bool, is_called: bool = False) -> Misuse | None:
        if _NO_API.match(last_part(name)) or last_part(name) in self._set or self._failed & {name, *prefixes(name)}:
            return None
        misuse = self._known.unknown(name, line, is_missing=is_missing, is_called=is_called)
        return None if misuse and misuse.kind is MisuseKind.UNKNOWN_NAME and self._known.is_set(name) else misuse

    def _not_awaited(self, reference: Reference, used: list[str]) -> Iterator[Misuse]:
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
            message = f"{name} is async. Put `await` before its call."
            yield Misuse(MisuseKind.MISSING_AWAIT, reference.line, name, message)

    def _shown(self, name: str, reference: Reference) -> str:
        """A member's name under its class's public name."""
        if name == reference.name:
            return name
        holder = self._known.find(owner_of(name))
        return f"{holder.title}.{last_part(name)}" if holder else re.sub(r"\._\w+(?=\.\w+\.)", "", name)

    def _guarded_lines(self, cell: Cell) -> Iterator[int]:
        """The lines that may fail: under `pytest.raises`, or in an example with a comment that says so."""
        is_shown = cell.number is not None and not self._scanned.file.is_notebook
        first, counted = 1, 0
        for block in re.finditer(_SHOWN_TO_FAIL if is_shown else _MEANT_TO_FAIL, cell.text, re.MULTILINE):
            first, counted = first + cell.text.count("\n", counted, block.start()), block.start()
            yield from range(first, first + block[0].count("\n") + 1)
        yield from (line for lines in self._scanned.attempts.get(cell, ()) for line in lines)
