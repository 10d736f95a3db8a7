"""Which API each message belongs to. Calls are followed by name alone, which is enough for a package's own helpers."""

from bisect import bisect
from collections import defaultdict
from functools import cache

from kb.ingest.python.modules import Modules
from kb.ingest.python.names import Names
from kb.model.records import Message
from kb.names.dotted import last_part, owner_of, prefixes

_MOST_OWNERS, _MOST_STEPS = 3, 4


def messages_by_api(names: Names, modules: Modules) -> dict[str, tuple[Message, ...]]:
    """The messages in the modules that were read, by the name of an entry."""
    owners = _Owners(names, modules)
    found: dict[str, dict[Message, None]] = defaultdict(dict)
    for module, bodies in sorted(modules.bodies.items()):
        for body in bodies:
            for text, exception in body.messages:
                for owner in owners.of(module + body.name, exception):
                    found[owner][Message(text, exception, module + body.name)] = None
    return {name: tuple(messages) for name, messages in found.items()}


class _Owners:
    def __init__(self, names: Names, modules: Modules) -> None:
        self._entries = {api.name: names.best(api) for api in names.exported}
        self._public = {api.name for api in names.exported if names.is_public(api) and api.type != "module"}
        self._classes = {last_part(api.name): names.best(api) for api in names.exported if api.type == "class"}
        self._modules = modules.bodies
        self._callers: dict[str, list[str]] = defaultdict(list)
        self._definitions: dict[str, set[str]] = defaultdict(set)
        self._callers_of = cache(self._public_callers)
        for module, bodies in modules.bodies.items():
            for body in filter(lambda body: body.name, bodies):
                self._definitions[last_part(body.name)].add(module + body.name)
                for called in body.calls.split():
                    self._callers[called].append(module + body.name)
        for callers in self._callers.values():
            callers.sort()

    def of(self, place: str, exception: str) -> list[str]:
        """The API itself, its few public callers, its class, the package's exception, some callers, or its module."""
        callers = [self._entries[name] for name in self._callers_of(place)]
        if 0 < len(callers) <= _MOST_OWNERS:
            return callers
        if owner_of(place) in self._public:
            return [self._entries[owner_of(place)]]
        if exception in self._classes:
            return [self._classes[exception]]
        around = [self._entries[name] for name in (place, *prefixes(place)) if name in self._entries]
        return sorted(callers, key=lambda name: (len(name), name))[:_MOST_OWNERS] or around[:1]

    def _public_callers(self, place: str) -> list[str]:
        """All, or the nearest of many. A class counts as calling its special methods, its bases and its metaclass."""
        seen, level = {place}, {place}
        found: list[str] = []
        for _ in range(_MOST_STEPS + 1):
            level |= {owner_of(name) for name in level - self._public if name.endswith("__")}
            more = sorted((level & self._public) - set(found))
            if len(found) + len(more) > _MOST_OWNERS:
                return found or more
            found += more
            level = {caller for name in level - self._public for caller in self._direct_callers(name)} - seen
            seen |= level
        return found

    def _direct_callers(self, name: str) -> list[str]:
        owner, last = owner_of(name), last_part(name)
        if name not in self._definitions[last] or last.endswith("__"):
            return []
        # Outside its class or module, `get(` is more likely a dictionary's.
        is_distinct = len(self._definitions[last]) == 1 and ("_" in last or owner in self._modules)
        callers = self._callers.get(last, [])  # In order, and "/" comes right after ".".
        return callers if is_distinct else callers[bisect(callers, f"{owner}.") : bisect(callers, f"{owner}/")]
