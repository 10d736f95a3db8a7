"""How the parameters of one function differ between two versions."""

import ast
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from kb.code.parsing import literal
from kb.code.signatures import POSITIONAL
from kb.model.records import Entry, Origin
from kb.model.results.changes import ChangeKind
from kb.model.results.details import Param, ParamKind
from kb.names.table import letters

_NO_LITERAL = object()
_ALIKE = 0.75


class Difference(NamedTuple):
    kind: ChangeKind
    param: str
    breaking: bool
    message: str
    new_name: str | None = None


def overloads_of(entry: Entry) -> list[tuple[Param, ...]]:
    """The parameters of each signature in code. One in a docstring or on a page changes whenever it is corrected."""
    is_called = entry.type in ("function", "method", "class")
    return [signature.params for signature in entry.signatures if signature.origin is Origin.CODE and is_called]


def differences(old: Entry, new: Entry) -> list[Difference]:
    before, after = overloads_of(old), overloads_of(new)
    if not before or not after or before == after:
        return []
    # A stub names a binary's parameters as its author likes, and leaves defaults out.
    if len(before) == len(after) == 1 and not (old.native or new.native):
        return list(_of_signatures(before[0], after[0]))
    return list(_of_overloads(before, after))


def _takes_any(params: Sequence[Param], kind: ParamKind) -> bool:
    return any(param.kind is kind for param in params)


def _of_overloads(before: list[tuple[Param, ...]], after: list[tuple[Param, ...]]) -> Iterator[Difference]:
    """Overloads cannot be paired, so only what holds for all of them is said."""
    old, new = ([param for params in side for param in params] for side in (before, after))
    if _takes_any(new, ParamKind.VAR_KEYWORD):
        return
    old_names, new_names = (dict.fromkeys(p.name for p in side if p.name[0] != "*") for side in (old, new))
    for name in old_names:
        was, now = ({param.kind for param in side if param.name == name} for side in (old, new))
        if not now and was != {ParamKind.POSITIONAL_ONLY}:
            yield _removed(name, _most_alike(name, [other for other in new_names if other not in old_names]))
        elif now == {ParamKind.KEYWORD_ONLY} and ParamKind.KEYWORD_ONLY not in was:
            yield _keyword_only(name)


def _of_signatures(before: tuple[Param, ...], after: tuple[Param, ...]) -> Iterator[Difference]:
    old, new = ({param.name: param for param in side if param.name[0] != "*"} for side in (before, after))
    old_places, new_places = ([p.name for p in side if p.kind in POSITIONAL] for side in (before, after))
    any_keyword, any_count = (_takes_any(after, kind) for kind in (ParamKind.VAR_KEYWORD, ParamKind.VAR_POSITIONAL))
    gone, come = [name for name in old if name not in new], [name for name in new if name not in old]
    for param in before:
        if param.name[0] == "*" and not _takes_any(after, param.kind or ParamKind.VAR_POSITIONAL):
            # Where a wrapper gives way to a real signature, what it passed on is now named.
            yield _removed(param.name, None)._replace(breaking=not come)
    for name, param in old.items():
        place = old_places.index(name) if name in old_places else None
        if name in gone:
            in_its_place = [other for other in come if place is not None and new_places[place : place + 1] == [other]]
            is_plain_swap = param.default is None or len(gone) == len(come) == 1
            swapped = [other for other in in_its_place if is_plain_swap and new[other].default == param.default]
            renamed = _most_alike(name, come) or next(iter(swapped), None)
            come = [other for other in come if other != renamed]
            if param.kind is ParamKind.POSITIONAL_ONLY and (renamed or any_count):
                continue
            if not any_keyword or (renamed and new[renamed].default is None):
                yield _removed(name, renamed)
                continue
            message = f"{name} is not seen in the signature, but its ** parameter may take it."
            yield Difference(ChangeKind.NOT_SEEN, name, False, message, renamed)
            if place is not None and not any_count and not renamed:
                yield _keyword_only(name)
        else:
            yield from _of_one(param, new[name], place, new_places)
    for name in come:
        if new[name].default is None and not any(param.name[0] == "*" for param in before):
            yield Difference(ChangeKind.PARAM_REQUIRED, name, True, f"{name} is new, and required.")
        else:
            yield Difference(ChangeKind.PARAM_ADDED, name, False, f"{name} is new.")


def _of_one(old: Param, new: Param, place: int | None, new_places: list[str]) -> Iterator[Difference]:
    name = old.name
    if place is not None and name not in new_places:
        yield _keyword_only(name)
    elif place is not None and (now := new_places.index(name)) != place:
        message = f"{name} moves from position {place + 1} to {now + 1}."
        yield Difference(ChangeKind.PARAM_REORDERED, name, True, message)
    if new.kind is ParamKind.POSITIONAL_ONLY and old.kind is not new.kind:
        yield Difference(ChangeKind.PARAM_POSITIONAL_ONLY, name, True, f"{name} can no longer be passed by keyword.")
    if old.default and not new.default:
        yield Difference(ChangeKind.PARAM_REQUIRED, name, True, f"{name} is now required. It was {old.default}.")
    elif old.default and new.default and old.default != new.default and "..." not in (old.default, new.default):
        one, other = literal(old.default, _NO_LITERAL), literal(new.default, _NO_LITERAL)
        are_literals = one is not _NO_LITERAL and other is not _NO_LITERAL
        if one != other if are_literals else _last_name(old.default) != _last_name(new.default):
            # A name, such as a sentinel's, may stand for the same value.
            message = f"The default of {name} changes from {old.default} to {new.default}."
            yield Difference(ChangeKind.DEFAULT_CHANGED, name, are_literals, message)


def _last_name(code: str) -> str:
    """The same for `lib.no_default` and `no_default`, and for code in another layout."""
    try:
        tree = ast.parse(code, mode="eval").body
    except (SyntaxError, ValueError):
        return code
    return tree.attr if isinstance(tree, ast.Attribute) else ast.unparse(tree)


def _most_alike(name: str, others: list[str]) -> str | None:
    likeness = {other: SequenceMatcher(None, letters(name), letters(other)).ratio() for other in others}
    return max((other for other in others if likeness[other] >= _ALIKE), key=likeness.__getitem__, default=None)


def _removed(name: str, renamed: str | None) -> Difference:
    message = f"{name} is renamed to {renamed}." if renamed else f"{name} is removed."
    return Difference(ChangeKind.PARAM_REMOVED, name, True, message, renamed)


def _keyword_only(name: str) -> Difference:
    return Difference(ChangeKind.PARAM_KEYWORD_ONLY, name, True, f"{name} can no longer be passed by position.")
