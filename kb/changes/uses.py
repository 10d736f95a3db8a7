"""Which changes some code meets, and where."""

import ast
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from kb.changes.comparison import Comparison
from kb.changes.parameters import overloads_of
from kb.code.binding import best_bindings
from kb.code.references import BUILTIN, Reference, Role, Route, Scanned
from kb.code.types import BUILTIN_MEMBERS, Types
from kb.model.records import Entry, Origin
from kb.model.results.changes import Change, ChangeKind, ChangeUse
from kb.names.dotted import last_part, library_of, owner_of, prefixes

_ITSELF = re.compile(r"Self|_?\w*T(?:_co)?")  # Or a type variable, such as FrameT.
_OPTIONAL = re.compile(r"\s*\|\s*None\b|\bNone\s*\|\s*|Optional\[|[\]'\"]")


def changes_met(comparison: Comparison, files: Sequence[Scanned]) -> list[Change]:
    finder = _Finder(comparison)
    is_used = any(library_of(one.name) in comparison.old.libraries for file in files for one in file.imports)
    return comparison.finished(change for file in files if is_used for change in finder.in_file(file))


class _Finder:
    def __init__(self, comparison: Comparison) -> None:
        self._comparison, self._old = comparison, comparison.old

    def in_file(self, file: Scanned) -> Iterator[Change]:
        path, types = file.file.path, Types(self._result)
        for one in file.imports:
            # An import inside `try` is often there for the very version that lacks it.
            use = ChangeUse(
                path, one.line, one.cell.number, ast.unparse(one.statement), not isinstance(one.parent, ast.Try)
            )
            yield from (replace(change, uses=[use]) for change in self._comparison.of(one.name) if not change.param)
        for reference in file.references:
            names = [name for name in types.names(reference) if library_of(name) in self._old.libraries]
            known = next((name for name in names if self._old.find(name) or self._comparison.of(name)), None)
            is_guess = not known and reference.route is Route.VALUE and not types.of(reference.owner)
            guesses = self._guesses(reference) if is_guess else []
            for name in [known] if known else guesses:
                for change in self._comparison.of(name):
                    if change.name != name and reference.via and change in self._comparison.of(reference.via.name):
                        continue  # The import of that module is the line to change.
                    met = self._meets(change, name, reference)
                    if met is not None and not (is_guess and not _is_telling(change, reference)):
                        certain = met and reference.certain and not is_guess
                        use = ChangeUse(path, reference.line, reference.cell.number, reference.code, certain)
                        yield replace(change, uses=[use])

    def _meets(self, change: Change, name: str, reference: Reference) -> bool | None:
        """Whether a call meets a change: True where it surely does, False where it may, and None where it does not."""
        entry, arguments = self._old.find(name), reference.arguments
        if not change.param:
            return True if reference.role is not Role.ASSIGN else None
        if not entry or arguments is None or change.change is ChangeKind.PARAM_ADDED:
            return None
        owner = self._old.find(owner_of(name))
        if reference.route is Route.IMPORT and entry.type == "method" and owner and arguments:
            # On the class, the first argument may be the object. Keywords are sure either way.
            arguments = tuple(one for one in arguments if one.keyword or one.stars)
        binding = best_bindings(overloads_of(entry), arguments)[0][1]
        passed = binding.passed.get(change.param, [])
        passed = passed or [one for one in arguments if one.keyword == change.param]
        by_name, by_place = (any(bool(one.keyword) is wanted for one in passed) for wanted in (True, False))
        stars = {one.stars for one in binding.hidden}
        match change.change:
            case ChangeKind.PARAM_REMOVED if change.param.startswith("*"):
                new = self._comparison.new.find(name)
                return True if passed and new and best_bindings(overloads_of(new), arguments)[0][1].strays else None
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

    def _guesses(self, reference: Reference) -> list[str]:
        """The API that a member of an untyped value may be: the largest class's. `append` is likelier a list's."""
        from_library = any(library_of(origin) in self._old.libraries for origin in reference.origins)
        if not from_library and (reference.origins or (reference.name in BUILTIN_MEMBERS and not _keywords(reference))):
            return []
        names = [name for name in self._members[reference.name] if _fits(self._old.find(name), reference)]
        # Where most classes keep the member as it was, nothing speaks for the one that does not.
        changed = [name for name in names if any(_is_telling(one, reference) for one in self._comparison.of(name))]
        is_likely = bool(changed) and len(changed) * 2 > len(names)
        return [max(changed, key=lambda name: self._sizes[owner_of(name)])] if is_likely else []

    @cached_property
    def _sizes(self) -> Counter[str]:
        return Counter(map(owner_of, self._old.public_names))

    @cached_property
    def _members(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for name in self._old.public_names:
            if (owner := self._old.find(owner_of(name))) and owner.type != "module" and owner.title == owner_of(name):
                found[last_part(name)].append(name)
        return found

    def _result(self, name: str, reference: Reference | None) -> str | None:
        """The class of what an API gives, by the old version's annotations or else by its docstring."""
        entry = self._old.find(name) if reference and library_of(name) != BUILTIN.name else None
        if not entry or not reference:
            return None
        if not reference.call:
            if entry.type != "property":
                return None
            is_accessor = any(one.startswith(f"{name}.") for one in self._accessors)
            return name if is_accessor else self._class(self._returns(entry, reference), entry, name)
        return name if entry.type == "class" else self._class(self._returns(entry, reference), entry, name)

    @cached_property
    def _accessors(self) -> list[str]:
        owners = {owner_of(name) for name in self._old.public_names}
        return [f"{owner}." for owner in owners if (entry := self._old.find(owner)) and entry.type == "property"]

    def _returns(self, entry: Entry, reference: Reference) -> set[str]:
        signatures = [signature for signature in entry.signatures if signature.origin is Origin.CODE]
        if len(signatures) > 1:
            best = best_bindings([signature.params for signature in signatures], reference.arguments or ())
            signatures = [signatures[index] for index, _ in best]
        return {_OPTIONAL.sub("", one.returns) for one in signatures if one.returns and one.returns != "None"}

    def _class(self, annotations: set[str], entry: Entry, name: str) -> str | None:
        """The class that all these results have in common. Overloads differ by the values of arguments too."""
        options = [{part.strip() for part in annotation.split("|")} for annotation in annotations]
        common = set.intersection(*options) if options else set()
        if len(common) != 1:
            return None
        [written] = common
        scopes = (scope for known in (entry.title, *entry.aliases) for scope in prefixes(known))
        found = (self._old.find(f"{scope}.{last_part(written)}") for scope in scopes)
        named = next((one.title for one in found if one and one.type == "class"), None)
        is_member = (owner := self._old.find(owner_of(name))) is not None and owner.type == "class"
        return named or (owner_of(name) if is_member and _ITSELF.fullmatch(written) else None)


def _fits(member: Entry | None, reference: Reference) -> bool:
    if not member or reference.arguments is None:
        return member is not None and member.type != "method"
    bindings = best_bindings(overloads_of(member), reference.arguments)
    return member.type == "method" and all(binding.fits for _, binding in bindings)


def _keywords(reference: Reference) -> set[str]:
    return {one.keyword for one in reference.arguments or () if one.keyword}


def _is_telling(change: Change, reference: Reference) -> bool:
    """A guess is worth a line where the name itself is gone, or the call names the parameter that is."""
    is_named = change.change in (ChangeKind.PARAM_REMOVED, ChangeKind.NOT_SEEN) and change.param in _keywords(reference)
    return is_named or (change.change is ChangeKind.REMOVED and last_part(change.name) == reference.name)
