"""Which changes some code meets, and where. A type checker reads the code once against each version."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from kb.changes.comparison import Comparison
from kb.changes.parameters import Parameters, overloads_of
from kb.changes.versions import PackageVersion
from kb.code.binding import best_bindings
from kb.code.checker import MISSING, Typed, check_types, own_roots
from kb.code.pyrefly import Libraries
from kb.code.references import BUILTIN_MEMBERS, Argument, Cell, Node, Reference, Role, Route, Scanned
from kb.code.stubs import declared_apis, stub_files, words_in
from kb.model.records import Entry
from kb.model.results.changes import Change, ChangeKind, ChangeUse
from kb.names.dotted import depth, last_part, library_of, owner_of
from kb.names.existence import Answer, names_without_entry


class Uses:
    def __init__(self, comparison: Comparison, files: Sequence[Scanned], sites: Sequence[Path]) -> None:
        """`sites` have the other packages that the code imports."""
        self._comparison, self._old, self._new = comparison, comparison.old, comparison.new
        self.unknown: list[str] = []  # The places that may meet a break, but whose class is not known.
        self._attributes: dict[str, set[str]] = defaultdict(set)  # Those with no entry, by their last parts.
        for api in (api for api in self._old.apis if api.type == "class"):
            for name in names_without_entry(api):
                self._attributes[name].add(self._old.home(f"{api.title}.{name}"))
        sides = (check_types(files, _libraries(side, files, sites)) for side in (self._old, self._new))
        self.changes = comparison.finished(one for pair in zip(*sides, strict=True) for one in self._in_file(*pair))

    def _in_file(self, before: Typed, after: Typed) -> Iterator[Change]:
        path = before.scanned.file.path
        for one in (one for one in before.scanned.imports if library_of(one.name) in self._old.libraries):
            # An import inside `try` is often there for the very version that lacks it.
            is_certain = not isinstance(one.parent, ast.Try)
            use = ChangeUse(path, one.line, one.cell.number, ast.unparse(one.statement), is_certain)
            for change in self._comparison.of(one.name) or _private(one.name, one.cell, one.statement, before, after):
                if not change.param and change.change is not ChangeKind.CALL_CHANGED:
                    yield replace(change, uses=[use])
        for reference in (one for one in before.scanned.references if one.role is not Role.ASSIGN):
            for change, met in self._at(reference, before, after):
                use = ChangeUse(path, reference.line, reference.cell.number, reference.code, met and reference.certain)
                yield replace(change, uses=[use])

    def _at(self, reference: Reference, before: Typed, after: Typed) -> Iterable[tuple[Change, bool]]:
        """The changes that a reference meets, each with whether it surely does."""
        was, now = before.names(reference), after.names(reference)
        if reference.route is Route.VALUE and not was and not now:
            return self._by_name_alone(reference, before.scanned.file.path)
        was, now = ([name for name in names if library_of(name) in self._old.libraries] for names in (was, now))
        if (
            was
            and not self._had(was[0])
            and (private := _private(was[0], reference.cell, reference.node, before, after))
        ):
            return [(private[0], True)]
        if reference.route is Route.STAR or (reference.name in was and self._had(reference.name)):
            name = reference.name if reference.name in was else next(filter(self._had, was), "")
            imported = self._comparison.of(reference.via.name) if reference.via else []
            # Where a whole module is gone, its import is the line to change.
            return [pair for pair in self._met(name, reference) if pair[0].name == name or pair[0] not in imported]
        # The new version's class is the one that counts. The old one may be gone, or may not be annotated.
        was, names = list(filter(self._had, was)), list(filter(self._had, map(self._in_old, now)))
        if was and now and not names:
            is_gone = all(self._new.has(name).works is Answer.NO for name in now)
            message = f"Removed. The object is now of the class {owner_of(now[0])}."
            return [(Change(self._old.home(was[0]), ChangeKind.REMOVED, True, message), True)] * is_gone
        found = [[pair for pair in self._met(name, reference) if pair[0].name == name] for name in names or was]
        is_shared = all(found)  # Of a union, only some classes may have changed.
        return [(change, met and is_shared) for change, met in next(filter(None, found), ())]

    def _had(self, name: str) -> bool:
        return bool(self._old.find(name) or self._comparison.of(name))

    def _in_old(self, name: str) -> str:
        """A member of a new class, under a name that the old version has for that class."""
        owner = self._new.find(owner_of(name))
        known = (one for one in (owner.title, *owner.aliases) if self._old.find(one)) if owner else ()
        return f"{next(iter(known), owner_of(name))}.{last_part(name)}"

    def _met(self, name: str, reference: Reference) -> Iterator[tuple[Change, bool]]:
        entry, new, arguments = self._old.find(name), self._new.find(name), reference.arguments
        for change in self._comparison.of(name):
            if change.change is ChangeKind.CALL_CHANGED:
                yield change, arguments is not None or (entry is not None and entry.type == "property")
            elif not change.param:
                yield change, True
            elif change.change is not ChangeKind.PARAM_ADDED and (met := self._meets(change, reference)) is not None:
                yield replace(change, breaking=True) if change.param[0] == "*" else change, met
        if entry and new and arguments is not None and overloads_of(entry) and overloads_of(new) and not new.native:
            yield from ((change, True) for change in self._refused(name, entry, new, arguments) if change.breaking)

    def _refused(self, name: str, old: Entry, new: Entry, arguments: Sequence[Argument]) -> Iterator[Change]:
        """What only the new version's body refuses: a keyword, a value, or every call."""
        works, said = self._new.bodies.called(name, {})
        if works is Answer.NO:
            if new.type == "function" and self._old.bodies.called(name, {}).works is not Answer.NO:
                yield Change(name, ChangeKind.REMOVED, True, "Removed. It now only raises.", advice=said)
            return  # A method that only raises is there to be overridden.
        before, after = ({param.name for params in overloads_of(one) for param in params} for one in (old, new))
        for keyword, value in ((one.keyword, one.value) for one in arguments if one.keyword):
            if keyword not in before | after and self._old.bodies.given(name, keyword).works is not Answer.NO:
                is_open = any(param.startswith("**") for param in after)
                yield from Parameters(name, self._old, self._new).unnamed(keyword, None, is_open=is_open)
            elif keyword in before & after and isinstance(value, ast.Constant):
                given: dict[str, object] = {keyword: value.value}
                works, said = self._new.bodies.called(name, given)
                if works is Answer.NO and self._old.bodies.called(name, given).works is not Answer.NO:
                    message = f"{keyword} can no longer be {value.value!r}."
                    yield Change(name, ChangeKind.PARAM_REMOVED, True, message, keyword, advice=said)

    def _meets(self, change: Change, reference: Reference) -> bool | None:
        """Whether a call meets a change: True where it surely does, False where it may, and None where it does not."""
        entry, new, arguments = self._old.find(change.name), self._new.find(change.name), reference.arguments
        if not entry or not new or not change.param or arguments is None:
            return None
        if reference.route is Route.IMPORT and entry.type == "method" and self._old.find(owner_of(change.name)):
            # On the class, the first argument may be the object. Keywords are sure either way.
            arguments = tuple(one for one in arguments if one.keyword or one.stars)
        binding = best_bindings(overloads_of(entry), arguments)[0][1]
        passed = binding.passed.get(change.param) or [one for one in arguments if one.keyword == change.param]
        by_name, by_place = (any(bool(one.keyword) is wanted for one in passed) for wanted in (True, False))
        stars = {one.stars for one in binding.hidden}
        now = best_bindings(overloads_of(new), arguments)[0][1]
        takers = {name for name, taken in now.passed.items() if passed and passed[0] in taken}
        had = {param.name for param in binding.params if param.name[0] != "*"}
        match change.change:
            case ChangeKind.PARAM_REMOVED if change.param.startswith("*"):
                return (by_place and any(not one.keyword for one, _ in now.strays)) or None
            case ChangeKind.PARAM_REMOVED | ChangeKind.PARAM_KEYWORD_ONLY if by_place and takers - had:
                return None if change.new_name else False  # A new parameter takes it, and may mean the same.
            case ChangeKind.PARAM_REMOVED:
                surely, perhaps = by_name or (by_place and not change.new_name), bool(stars) and not passed
            case ChangeKind.PARAM_KEYWORD_ONLY | ChangeKind.PARAM_REORDERED:
                surely, perhaps = by_place, "*" in stars and not passed
            case ChangeKind.PARAM_POSITIONAL_ONLY | ChangeKind.NOT_SEEN | ChangeKind.DEPRECATED:
                surely, perhaps = by_name, "**" in stars and not passed
            case _:
                later = bool(stars) or reference.role is Role.PARTIAL
                surely, perhaps = not passed and not later, not passed
        return surely if surely or perhaps else None

    def _by_name_alone(self, reference: Reference, path: str) -> Iterator[tuple[Change, bool]]:
        """A member of a value of no known type is blamed on a class only if no other class had it."""
        if reference.name in BUILTIN_MEMBERS:
            return
        rows = self._old.names.apis_ending_in(reference.name)
        names = {row.own_name for row in rows if getattr(self._old.find(owner_of(row.own_name)), "type", "") == "class"}
        names = names or self._attributes[reference.name]
        keywords = {None, *(one.keyword for one in reference.arguments or ())}
        met = (one for name in sorted(names, key=depth) for one, _ in self._met(name, reference))
        breaks = [(one, False) for one in met if one.breaking and one.name in names and one.param in keywords]
        if len(names) == 1:
            yield from breaks
        elif breaks:
            self.unknown.append(f"{path}:{reference.line} ({reference.name})")


def _libraries(version: PackageVersion, files: Sequence[Scanned], sites: Sequence[Path]) -> Libraries:
    """The checker reads a version's source or, where only the store has it, stubs."""
    roots, words = version.bodies.roots(), words_in(text for file in files for text in file.texts.values())
    stubs = {} if roots else stub_files(declared_apis(words, version.libraries, version.names, version.find))
    return Libraries(stubs, [*roots, *own_roots(one.file for one in files)], sites)


def _private(name: str, cell: Cell, node: Node, before: Typed, after: Typed) -> list[Change]:
    """A private name has no entry. It is removed if the checker misses it in the new version alone."""
    if "._" not in name:
        return []
    start, end = cell.span(node)
    old, new = (
        [one for one in side.diagnostics if one.kind in MISSING and one.cell is cell and start <= one.start < end]
        for side in (before, after)
    )
    is_named = any(f"`{last_part(name)}`" in one.message or one.kind == "missing-import" for one in new)
    return [Change(name, ChangeKind.REMOVED, True, "Removed.")] if is_named and not old else []
