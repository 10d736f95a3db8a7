"""The changes between two versions: of one name, or of all."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property

from kb.changes.advice import Notes, advised
from kb.changes.parameters import Parameters
from kb.changes.versions import PackageVersion, dynamic_names
from kb.model.records import Entry
from kb.model.results.changes import Change, ChangeKind
from kb.names.dotted import depth, last_part, library_of, owner_of, prefixes
from kb.names.existence import Answer, names_without_entry

_PLAIN_DECORATOR = re.compile(r"(?:class|static|abstract)method|final|override|deprecat")
_DEFERRED = re.compile(r"Awaitable|Coroutine|Future|Task|Async[A-Z]|Callable|Accessor")


class Comparison:
    def __init__(self, old: PackageVersion, new: PackageVersion, notes: Notes) -> None:
        self.old, self.new, self._notes = old, new, notes
        self.of = cache(self._of)

    def changes(self) -> list[Change]:
        """Every change, once for all of an API's names. What a removed or added class or module holds is left out."""
        found = [change for name in self.old.public_names for change in self.of(name)]
        moved = {change.new_name for change in found if change.change is ChangeKind.REMOVED}
        for name in self.new.public_names:
            is_new = self.old.has(name).works is not Answer.YES and self.old.find(owner_of(name))
            if is_new and name not in moved and name not in self._old_dynamic_names and self.new.find(name):
                found.append(Change(name, ChangeKind.ADDED, False, "Added."))
        return self.finished(found)

    def finished(self, changes: Iterable[Change]) -> list[Change]:
        """The changes joined by API, with advice, and in order."""
        groups: dict[object, dict[str, list[Change]]] = defaultdict(lambda: defaultdict(list))
        for change in changes:
            groups[self._home(change), change.change, change.param, change.message][change.name].append(change)
        joined = []
        for group in groups.values():
            home = self._home(next(iter(group.values()))[0])
            first, *others = sorted(group, key=lambda name: (name != home, depth(name), name))
            uses = dict.fromkeys(use for alike in group.values() for change in alike for use in change.uses)
            placed = sorted(uses, key=lambda use: (use.path, use.line))
            joined.append(
                advised(replace(group[first][0], aliases=others, uses=placed), self.old, self.new, self._notes)
            )
        kinds = list(ChangeKind)
        return sorted(joined, key=lambda change: (not change.breaking, kinds.index(change.change), change.name))

    def _home(self, change: Change) -> str:
        return (self.new if change.change is ChangeKind.ADDED else self.old).home(change.name)

    def _of(self, name: str) -> list[Change]:
        """The changes that code which uses this name may meet. They may be those of its module or class."""
        old, new = self.old.find(name), self.new.find(name)
        if old and new:
            return [*self._of_kept(name, old, new), *Parameters(name, self.old, self.new).changes(old, new)]
        if new:
            return []
        lost = [one for one in (*reversed(prefixes(name)), name) if self._had(one) and not self.new.find(one)]
        for one in lost:
            answer, said = self.new.has(one, self.old)
            if answer is not Answer.YES or (said and one == name):
                return [self._lost(one, answer, said)] if one == name else self.of(one)
        return []

    def _of_kept(self, name: str, old: Entry, new: Entry) -> Iterator[Change]:
        if new.deprecated and not old.deprecated:
            since = f" since {new.deprecated.since}" if new.deprecated.since else ""
            yield Change(name, ChangeKind.DEPRECATED, False, f"Deprecated{since}.")
        before, after = _how_used(old), _how_used(new)
        if before and after and before != after:
            trees = (side.bodies.tree(name) for side in (self.old, self.new))
            was, now = ({ast.unparse(one) for one in tree.decorator_list} if tree else set() for tree in trees)
            is_sure = all(map(_PLAIN_DECORATOR.search, was ^ now))
            doubt = "" if is_sure else " Whether a decorator makes up for that is not known."
            yield Change(name, ChangeKind.CALL_CHANGED, is_sure, f"It was {before}, and is now {after}.{doubt}")

    def _had(self, name: str) -> bool:
        return bool(self.old.find(name)) or last_part(name) in names_without_entry(self.old.find(owner_of(name)))

    def _lost(self, name: str, answer: Answer, said: str | None) -> Change:
        """`said` is the error or warning that the new version has for this very name."""
        if answer is Answer.YES:
            return Change(name, ChangeKind.DEPRECATED, False, "Deprecated.", advice=said)
        if answer is Answer.NOT_KNOWN:
            message = f"Not seen. Whether {owner_of(name)} has it at run time is not known."
            return Change(name, ChangeKind.NOT_SEEN, False, message)
        elsewhere = None if said else self._elsewhere(name)
        message = f"Moved to {elsewhere}." if elsewhere else "Removed."
        return Change(name, ChangeKind.REMOVED, True, message, new_name=elsewhere, advice=said)

    def _elsewhere(self, name: str) -> str | None:
        """Another of its names that still works, or a new API of its name and type in another module."""
        old, owner = self.old.find(name), self.old.find(owner_of(name))
        if not old or not owner or owner.type != "module":
            return None
        kept = (found for other in (old.title, *old.aliases) if (found := self.new.find(other)))
        new = (entry for entry in self._new_in_modules(last_part(name)) if entry.type == old.type)
        candidates = [*kept, *(entry for entry in new if not self.old.find(entry.title) and _is_alike(old, entry))]
        return next((entry.title for entry in candidates if not entry.internal and "._" not in entry.title), None)

    def _new_in_modules(self, last: str) -> Iterator[Entry]:
        for name in sorted({row.own_name for row in self.new.names.apis_ending_in(last)}):
            entry, owner = self.new.find(name), self.new.find(owner_of(name))
            if entry and owner and owner.type == "module":
                yield entry

    @cached_property
    def _old_dynamic_names(self) -> set[str]:
        return {name for entry in self.old.apis for name in dynamic_names(entry)}


def _is_alike(old: Entry, new: Entry) -> bool:
    """Whether two APIs have parameters in common. Many modules may each have a `load`."""
    before, after = ({p.name for signature in entry.signatures for p in signature.params} for entry in (old, new))
    return library_of(old.title) == library_of(new.title) and len(before & after) * 2 >= min(len(before), len(after))


def _how_used(entry: Entry) -> str | None:
    """None where its definition does not tell, as when a plain function returns something to await or to call."""
    if not entry.facts or entry.facts.is_async is None or (entry.native and entry.type == "property"):
        return None
    if entry.facts.is_async:
        return "an async property" if entry.type == "property" else "an async function"
    if any(_DEFERRED.search(signature.returns or "") for signature in entry.signatures):
        return None
    return {"property": "a property", "method": "a plain function", "function": "a plain function"}.get(
        entry.type or ""
    )


def any_breaking(changes: Sequence[Change]) -> bool:
    """Whether a change breaks code. Where the changes are some code's, one that it only may meet does not count."""
    return any(one.breaking and (not one.uses or any(use.certain for use in one.uses)) for one in changes)
