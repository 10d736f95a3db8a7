"""Which mapped API a reference in someone's code means."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache

from kb.code.references import Reference, Route
from kb.mappings.names import is_class
from kb.model.results.mappings import Mapping
from kb.names.dotted import last_part, library_of, owner_of, prefixes

_BUILTIN_MEMBERS = frozenset(name for kind in (str, bytes, list, dict, set, tuple) for name in dir(kind))


@dataclass(frozen=True, slots=True)
class Match:
    name: str
    mappings: list[Mapping]  # Empty for an API of a mapped library that has no mapping.
    likely: bool = False
    whole: bool = True  # False where the code goes on to a member of the API, so that a call is not the API's.


class Catalogue:
    def __init__(self, names: Iterable[str], look_up: Callable[[str], list[Mapping]], imported: frozenset[str]) -> None:
        """`names` are the source APIs. `look_up` gives the mappings from a name, or from an alias of it."""
        self._look_up = cache(look_up)
        self._names = {name for name in names if library_of(name) in imported}
        self._libraries = set(map(library_of, self._names))
        self._namespaces = {prefix for name in self._names for prefix in prefixes(name)}
        self._by_last: dict[str, list[str]] = defaultdict(list)
        for name in sorted(self._names):
            self._by_last[last_part(name)].append(name)
        self._members = Counter(filter(is_class, map(owner_of, self._names)))
        self._main_class = max(sorted(self._members), key=self._members.__getitem__, default=None)

    def match(self, reference: Reference) -> Match | None:
        """None for what has nothing to do with a mapped library."""
        if reference.route is Route.IMPORT:
            return self._imported(reference.name, reference.arguments is not None)
        if reference.route is not Route.VALUE:
            for name in (f"{origin}.{reference.name}" for origin in reference.origins):
                if library_of(name) in self._libraries and (mappings := self._mappings(name)):
                    return Match(name, mappings)
        return None if reference.route is Route.STAR else self._likely(reference)

    def _imported(self, name: str, called: bool) -> Match | None:
        if library_of(name) not in self._libraries:
            return None
        if mappings := self._mappings(name):
            return Match(name, mappings)
        if name in self._namespaces and not called and not is_class(name):
            return None
        # In `torch.__version__.startswith(...)`, the API is the value. A class's members are APIs of their own.
        value = next((prefix for prefix in prefixes(name) if prefix in self._names), None)
        if value and not is_class(value) and (mappings := self._mappings(value)) and _is_attribute(mappings[0]):
            return Match(value, mappings, whole=False)
        return Match(name, [])

    def _mappings(self, name: str) -> list[Mapping]:
        same = (other for other in self._by_last.get(last_part(name), ()) if _same_class(name, other))
        return self._look_up(name) or next((self._look_up(other) for other in same), [])

    def _is_member(self, name: str) -> bool:
        """Of a class, which a capital shows, or a signature that starts with `self`."""
        overloads = (overload for mapping in self._look_up(name) for overload in mapping.overloads)
        return is_class(owner_of(name)) or any("(self" in "".join(overload.source_signatures) for overload in overloads)

    def _likely(self, reference: Reference) -> Match | None:
        candidates = [name for name in self._by_last.get(reference.name, ()) if self._is_member(name)]
        if reference.origins:
            # What a class inherits comes from its base's package, and a value from its maker's library.
            depth = 2 if reference.route is Route.SELF else 1
            candidates = [name for name in candidates if _nearness(name, reference) >= depth]
        if not candidates:
            return None
        name = max(candidates, key=lambda name: (_nearness(name, reference), self._members[owner_of(name)]))
        if not reference.origins and _may_be_builtin(reference, owner_of(name) == self._main_class):
            return None
        mappings = self._look_up(name)
        if not mappings or (reference.arguments is None) != _is_attribute(mappings[0]):
            return None
        return Match(name, mappings, likely=True)


def _is_attribute(mapping: Mapping) -> bool:
    signatures = [signature for overload in mapping.overloads for signature in overload.source_signatures]
    return bool(signatures) and not any("(" in signature for signature in signatures)


def _same_class(one: str, other: str) -> bool:
    """A class is often published above the module that is named after it: `nn.Conv2d`, `nn.modules.conv.Conv2d`."""
    short, long = sorted((one, other), key=len)
    module = last_part(owner_of(long)).replace("_", "")
    inside = long.startswith(owner_of(short) + ".") and long.count(".") > short.count(".")
    return inside and is_class(long) and module in last_part(long).lower()


def _nearness(name: str, reference: Reference) -> int:
    """How many leading parts the name shares with one of the reference's origins."""
    return max((len({*prefixes(name)} & {origin, *prefixes(origin)}) for origin in reference.origins), default=0)


def _may_be_builtin(reference: Reference, of_main_class: bool) -> bool:
    """`name.split(".")` and `table.values()` are no tensor's methods, while `x.split(2, dim=1)` may well be."""
    if reference.name not in _BUILTIN_MEMBERS:
        return False
    arguments = reference.arguments or ()
    if not of_main_class or any(argument.text.lstrip("rbf")[:1] in ("'", '"') for argument in arguments):
        return True
    return not any(
        argument.keyword not in (None, "key", "reverse", "sep", "maxsplit") or argument.text.lstrip("-")[:1].isdigit()
        for argument in arguments
    )
