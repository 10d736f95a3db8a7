"""How the parameters of one function differ between two versions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from functools import partial

from kb.changes.defaults import Default, differs, is_same_code
from kb.changes.versions import PackageVersion
from kb.code.signatures import POSITIONAL
from kb.model.records import Entry, Origin
from kb.model.results.changes import Change, ChangeKind
from kb.model.results.details import Param, ParamKind
from kb.names.existence import Answer
from kb.names.table import letters

_ALIKE = 0.75


def overloads_of(entry: Entry) -> list[tuple[Param, ...]]:
    """The parameters of each signature in code. One in a docstring or on a page changes whenever it is corrected."""
    is_called = entry.type in ("function", "method", "class")
    return [signature.params for signature in entry.signatures if signature.origin is Origin.CODE and is_called]


class Parameters:
    """Those of one function."""

    def __init__(self, name: str, old: PackageVersion, new: PackageVersion) -> None:
        self._name, self._old, self._new = name, old.bodies, new.bodies
        self._old_keywords = dict(entry.facts.old_keywords if (entry := new.find(name)) and entry.facts else ())

    def changes(self, old: Entry, new: Entry) -> list[Change]:
        before, after = overloads_of(old), overloads_of(new)
        if not before or not after or before == after:
            return []
        # A stub names a binary's parameters as its author likes, and leaves defaults out.
        if len(before) == len(after) == 1 and not (old.native or new.native):
            return list(self._of_signatures(before[0], after[0]))
        return list(self._of_overloads(before, after))

    def unnamed(self, keyword: str, renamed: str | None, *, is_open: bool) -> Iterator[Change]:
        """What comes of a keyword that the new signature does not name. `is_open` says that ** may take it."""
        works, said = self._new.given(self._name, keyword)
        if keyword in self._old_keywords or (works is Answer.YES and said):
            message = f"{keyword} is deprecated{self._old_keywords.get(keyword, '.')}".replace("`", "")
            yield Change(self._name, ChangeKind.DEPRECATED, False, message, keyword, new_name=renamed, advice=said)
        elif works is Answer.YES:
            return
        elif works is Answer.NO or not is_open:
            yield replace(self._removed(keyword, renamed), advice=said)
        else:
            message = f"{keyword} is not in the signature. Whether its ** parameter takes it is not known."
            yield Change(self._name, ChangeKind.NOT_SEEN, False, message, keyword, new_name=renamed)

    def _of_overloads(self, before: list[tuple[Param, ...]], after: list[tuple[Param, ...]]) -> Iterator[Change]:
        """Overloads cannot be paired, so only what holds for all of them is said."""
        old, new = ([param for params in side for param in params] for side in (before, after))
        is_open = _takes_any(new, ParamKind.VAR_KEYWORD)
        old_names, new_names = (dict.fromkeys(p.name for p in side if p.name[0] != "*") for side in (old, new))
        for name in old_names:
            was, now = ({param.kind for param in side if param.name == name} for side in (old, new))
            if not now and was != {ParamKind.POSITIONAL_ONLY}:
                renamed = _most_alike(name, [other for other in new_names if other not in old_names])
                found = self.unnamed(name, renamed, is_open=is_open)
                yield from (change for change in found if change.change is not ChangeKind.NOT_SEEN)
            elif now == {ParamKind.KEYWORD_ONLY} and ParamKind.KEYWORD_ONLY not in was:
                yield self._keyword_only(name)

    def _of_signatures(self, before: tuple[Param, ...], after: tuple[Param, ...]) -> Iterator[Change]:
        old, new = ({param.name: param for param in side if param.name[0] != "*"} for side in (before, after))
        old_places, new_places = ([p.name for p in side if p.kind in POSITIONAL] for side in (before, after))
        any_keyword, any_count = (_takes_any(after, kind) for kind in (ParamKind.VAR_KEYWORD, ParamKind.VAR_POSITIONAL))
        gone, come = [name for name in old if name not in new], [name for name in new if name not in old]
        for param in before:
            if param.name[0] == "*" and not _takes_any(after, param.kind or ParamKind.VAR_POSITIONAL):
                # Where a wrapper gives way to a real signature, what it passed on is now named.
                yield replace(self._removed(param.name, None), breaking=not come)
        for name, param in old.items():
            place = old_places.index(name) if name in old_places else None
            if name not in gone:
                yield from self._of_one(param, new[name], place, new_places)
                continue
            in_its_place = [other for other in come if place is not None and new_places[place : place + 1] == [other]]
            is_plain_swap = param.default is None or len(gone) == len(come) == 1
            swapped = [other for other in in_its_place if is_plain_swap and new[other].default == param.default]
            declared = [other for other in come if f"`{other}`" in self._old_keywords.get(name, "")]
            renamed = next(iter(declared), None) or _most_alike(name, come) or next(iter(swapped), None)
            come = [other for other in come if other != renamed]
            if param.kind is ParamKind.POSITIONAL_ONLY and (renamed or any_count):
                continue
            is_open = any_keyword and not (renamed and new[renamed].default is None)
            yield from (found := list(self.unnamed(name, renamed, is_open=is_open)))
            is_replaced = renamed in in_its_place or (renamed and not declared)
            if place is not None and not (any_count or is_replaced or any(change.breaking for change in found)):
                yield self._keyword_only(name)
        for name in come:
            if new[name].default is None and not any(param.name[0] == "*" for param in before):
                yield Change(self._name, ChangeKind.PARAM_REQUIRED, True, f"{name} is new, and required.", name)
            else:
                yield Change(self._name, ChangeKind.PARAM_ADDED, False, f"{name} is new.", name)

    def _of_one(self, old: Param, new: Param, place: int | None, new_places: list[str]) -> Iterator[Change]:
        name = old.name
        change = partial(Change, self._name, breaking=True, param=name)
        if place is not None and name not in new_places:
            yield self._keyword_only(name)
        elif place is not None and (now := new_places.index(name)) != place:
            yield change(ChangeKind.PARAM_REORDERED, message=f"{name} moves from position {place + 1} to {now + 1}.")
        if new.kind is ParamKind.POSITIONAL_ONLY and old.kind is not new.kind:
            yield change(ChangeKind.PARAM_POSITIONAL_ONLY, message=f"{name} can no longer be passed by keyword.")
        if old.default and not new.default:
            yield change(ChangeKind.PARAM_REQUIRED, message=f"{name} is now required. It was {old.default}.")
        elif old.default and new.default and not is_same_code(old.default, new.default):
            sides = ((old.default, self._old), (new.default, self._new))
            answer = differs(*(Default(code, name, self._name, bodies) for code, bodies in sides))
            message = f"The default of {name} changes from {old.default} to {new.default}."
            if answer is Answer.YES:
                yield change(ChangeKind.DEFAULT_CHANGED, message=message)
            elif answer is Answer.NOT_KNOWN:
                yield change(ChangeKind.DEFAULT_CHANGED, breaking=False, message=f"{message} The effect is not known.")

    def _removed(self, name: str, renamed: str | None) -> Change:
        message = f"{name} is renamed to {renamed}." if renamed else f"{name} is removed."
        return Change(self._name, ChangeKind.PARAM_REMOVED, True, message, name, new_name=renamed)

    def _keyword_only(self, name: str) -> Change:
        message = f"{name} can no longer be passed by position."
        return Change(self._name, ChangeKind.PARAM_KEYWORD_ONLY, True, message, name)


def _takes_any(params: Sequence[Param], kind: ParamKind) -> bool:
    return any(param.kind is kind for param in params)


def _most_alike(name: str, others: list[str]) -> str | None:
    likeness = {other: SequenceMatcher(None, letters(name), letters(other)).ratio() for other in others}
    return max((other for other in others if likeness[other] >= _ALIKE), key=likeness.__getitem__, default=None)
