"""Which mapped API a reference in someone's code means, and what the store knows of its target."""

import re
import sqlite3
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from kb.code.checker import Typed, check_types, own_roots
from kb.code.pyrefly import Libraries
from kb.code.references import BUILTIN_MEMBERS, Reference, Route, Scanned
from kb.code.stubs import OPERATORS, Declared, declared_apis, stub_files, words_in
from kb.cues import saying
from kb.mappings.names import is_class
from kb.model.results.details import Detail
from kb.model.results.mappings import Mapping
from kb.names.dotted import depth, last_part, library_of, owner_of, prefixes
from kb.names.existence import Answer, exists
from kb.port.forms import Form, forms_of, is_attribute
from kb.store.corpus import api_reader
from kb.store.details import detail
from kb.store.mappings import examples_with, mapped_apis, mappings_from
from kb.store.names import resolver

_SEVERAL = re.compile(rf"{saying('several')}|\n[^\S\n]*- | - \w+ ?[(（]", re.IGNORECASE)
_WORD = re.compile(r"[A-Za-z_]\w*", re.ASCII)


@dataclass(frozen=True, slots=True)
class Match:
    name: str
    mappings: list[Mapping]  # Empty for an API of a mapped library that has no mapping.
    likely: bool = False
    whole: bool = True  # False where the code goes on to a member of the API, so that a call is not the API's.


class Catalogue:
    """The mappings of the `imported` libraries. With `sources`, only their mappings count."""

    def __init__(self, db: sqlite3.Connection, sources: list[str], imported: frozenset[str]) -> None:
        self._db, self._sources, self._names = db, sources, resolver(db)
        self._api = api_reader(db)
        mapped = [(name, target) for name, target in mapped_apis(db, sources) if library_of(name) in imported]
        self.libraries = frozenset(library_of(name) for name, _ in mapped)
        self.targets = frozenset(library_of(target) for _, target in mapped if target and depth(target))
        self._target_apis = {target for _, target in mapped}
        self._documented = cache(self._has_entries)
        self._mapped = {name for name, _ in mapped}
        self._namespaces = {prefix for name in self._mapped for prefix in prefixes(name)}
        self._members: dict[str, Counter[str]] = defaultdict(Counter)  # Where the members of each class go.
        for name, target in sorted(mapped, key=str):
            if is_class(owner_of(name)):
                self._members[owner_of(name)][owner_of(target or "")] += 1
        self._main_class = max(self._members, key=lambda name: self._members[name].total(), default=None)
        self.mappings, self.forms, self.entry = cache(self._mappings), cache(self._forms), cache(self._entry)
        self.constant, self._ending_in = cache(self._constant), cache(self._mapped_ending_in)
        self._returns, self._bases = cache(self._returned_class), cache(self._implied_bases)

    def match(self, reference: Reference, types: Typed) -> Match | None:
        """The API that a reference means, or None if it has nothing to do with a mapped library."""
        if reference.route is Route.IMPORT:
            return self._imported(reference.name, reference.arguments is not None)
        receiver = types.receiver(reference)
        names = [] if receiver and len(receiver.names) > 1 else types.names(reference)
        for name in (name for name in names if library_of(name) in self.libraries):
            for member in (name, *(f"{base}.{reference.name}" for base in self._bases(owner_of(name)))):
                if mappings := self.mappings(member):
                    return Match(member, mappings)
        if reference.route is Route.STAR:
            return None
        if reference.name == "__call__":
            return Match(names[0], []) if names and library_of(names[0]) in self.libraries else None
        if reference.route is Route.VALUE and names:
            if library_of(names[0]) not in self.libraries:
                return None if library_of(names[0]) == "builtins" else self._likely(reference)
            inherited = None if owner_of(names[0]) == self._main_class else self._likely(reference, names)
            return inherited or Match(names[0], [])
        return self._likely(reference)

    def with_types(self, files: Sequence[Scanned]) -> list[Typed]:
        """The checker gets stubs of the mapped libraries: what the store has of them, and what the mappings imply."""
        words = words_in(text for one in files for text in one.texts.values())
        references = [reference for one in files for reference in one.references]
        names = {name for name in self._mapped if last_part(name) in words}
        names |= {one.name for one in references if library_of(one.name) in self.libraries and self.mappings(one.name)}
        stored = [*declared_apis(words, self.libraries, self._names, self._api)]
        stubs = stub_files([*self._declared(sorted(names)), *(one for one in stored if one.gives != "Any")])
        arguments = {argument.value for one in references for argument in one.arguments or () if not argument.stars}
        return check_types(files, Libraries(stubs, own_roots(one.file for one in files)), arguments)

    def _declared(self, names: list[str]) -> Iterator[Declared]:
        """Operators keep the class that has most of the members."""
        for name in names:
            gives = self._returns(name) or "Any"
            kind = "attribute" if is_attribute(self.forms(name)[0].source_signature) else "function"
            yield Declared(name, "class" if is_class(name) and gives != "Any" else kind, gives)
        for name in {*self._members, *filter(None, map(self._returns, names))} - {"Self"}:
            yield Declared(name, "class", name, self._bases(name))
        if main := self._main_class:
            yield from (Declared(f"{main}.{operator}", "function", main) for operator in OPERATORS)

    def _implied_bases(self, name: str) -> tuple[str, ...]:
        """The classes whose targets are bases of its own target."""
        mappings = self.mappings(name)
        target = self._names.api(mappings[0].target_api or "") if mappings else None
        ids = [base.id for base in map(self._names.api, self._names.bases(target.id) if target else ()) if base]
        targets = {one: self._names.api(goes.most_common(1)[0][0]) for one, goes in self._members.items()}
        return tuple(one for key in ids for one, found in targets.items() if found and found.id == key and one != name)

    def target_class(self, name: str) -> str | None:
        """What a class is called as a type: where its members go, if a function stands in for its constructor."""
        target = self.mappings(name)[0].target_api
        if target and is_class(target):
            return target
        return next((owner for owner, _ in self._members.get(name, Counter()).most_common(1) if is_class(owner)), None)

    def may_be_called(self, name: str) -> bool:
        """Whether ported code may call a name: not if its library is documented here and does not show it."""
        library = library_of(name)
        if library not in self.targets or name in self._target_apis or not self._documented(library):
            return True
        return exists(name, self._api) is Answer.YES

    def lacking(self, name: str) -> str | None:
        """The package and version whose code is here, if that has no such name."""
        package = self._api(library_of(name))
        lacks = package and package.version and exists(name, self._api) is Answer.NO
        return f"{package.name} {package.version}" if package and lacks else None

    def is_only_for_objects(self, api: str | None, param: str | None) -> bool | None:
        """Whether the target's documentation gives a parameter a mapped class as its one type. None if it is silent."""
        entry = self.entry(api) if api else None
        kind = next((one.type for one in entry.params if one.name == param), None) if entry else None
        words = set(_WORD.findall(kind or "")) - {"optional", "Optional", "None", library_of(api or "")}
        classes = {last_part(owner) for owners in self._members.values() for owner in owners if is_class(owner)}
        return None if not words or (words & classes and not words <= classes) else words <= classes

    def _mappings(self, name: str) -> list[Mapping]:
        own = self._names.api(name)
        same = [other for other in self._ending_in(last_part(name)) if _same_class(name, other)]
        names = [name, *([own.own_name] if own else []), *same]
        found = next(filter(None, (mappings_from(self._db, one, self._sources) for one in names)), [])
        # An alias has a copy of what its own source says, which another source may override.
        named = mappings_from(self._db, found[0].alias_of, self._sources) if found and found[0].alias_of else []
        return [named[0], *found] if named and named[0].source != found[0].source else found

    def _has_entries(self, library: str) -> bool:
        return any(self._names.api(name) for name in self._target_apis if name and library_of(name) == library)

    def _forms(self, name: str) -> list[Form]:
        return forms_of(self.mappings(name)[0])

    def _entry(self, name: str) -> Detail | None:
        found = self._names.api(name)
        return detail(self._db, found.id, None) if found else None

    def _mapped_ending_in(self, last: str) -> list[str]:
        names = {match.row.name for match in self._names.matches(last)}
        return sorted(name for name in names & self._mapped if last_part(name) == last)

    def _constant(self, name: str) -> str | None:
        """The target's name for a constant that has no mapping, where the examples of others keep its name."""
        examples = examples_with(self._db, name, self._sources)
        for other in (library + name.removeprefix(library_of(name)) for library in sorted(self.targets)):
            old, new = (re.compile(rf"(?<![\w.]){re.escape(one)}(?![\w.(])") for one in (name, other))
            if any(old.search(before) and new.search(after) for before, after in examples):
                return other
        return None

    def _returned_class(self, name: str) -> str | None:
        mapping = self.mappings(name)[0]
        if is_class(name) and (not mapping.target_api or is_class(mapping.target_api)):
            return mapping.alias_of or mapping.source_api
        if mapping.category == "deletable" and is_class(owner_of(name)):
            return owner_of(name)
        alike = mapping.category not in ("return-differs", "composite") and not any(r.returns for r in mapping.params)
        for api in filter(None, [name, alike and mapping.target_api]):
            entry = self.entry(api)
            said = entry and (entry.returns or next((form.returns for form in entry.forms), None))
            if said and not _SEVERAL.search(said):
                words = [word for word in _WORD.findall(said) if is_class(word) or word in ("bool", "int", "float")]
                if words[:1] == ["Self"] and is_class(owner_of(name)):
                    return "Self"
                named = (owner for owner in self._members if [last_part(owner)] == words[:1])
                return next((owner for owner in named if library_of(owner) == library_of(name)), None)
        return None

    def _imported(self, name: str, called: bool) -> Match | None:
        if library_of(name) not in self.libraries:
            return None
        if mappings := self.mappings(name):
            return Match(name, mappings)
        is_namespace = name in self._namespaces and not called and not is_class(name)
        if is_namespace or library_of(name) in sys.stdlib_module_names:
            return None
        # In `torch.__version__.startswith(...)`, the API is the value. A class's members are APIs of their own.
        value = next((prefix for prefix in prefixes(name) if prefix in self._mapped), None)
        if value and not is_class(value) and is_attribute(self.forms(value)[0].source_signature):
            return Match(value, self.mappings(value), whole=False)
        return Match(name, [])

    def _likely(self, reference: Reference, origins: list[str] | None = None) -> Match | None:
        origins = origins or [*reference.origins]
        candidates = [name for name in self._ending_in(reference.name) if self.forms(name)[0].is_member]
        if origins:
            # What a class inherits comes from its base's package, and a value from its maker's library.
            depth = 2 if reference.route is Route.SELF else 1
            candidates = [name for name in candidates if _nearness(name, origins) >= depth]
        if not candidates:
            return None
        sizes = {name: self._members.get(owner_of(name), Counter()).total() for name in candidates}
        name = max(candidates, key=lambda name: (_nearness(name, origins), sizes[name]))
        if not origins and _may_be_builtin(reference, owner_of(name) == self._main_class):
            return None
        if (reference.arguments is None) != is_attribute(self.forms(name)[0].source_signature):
            return None
        return Match(name, self.mappings(name), likely=True)


def _same_class(one: str, other: str) -> bool:
    """A class is often published above the module that is named after it: `nn.Conv2d`, `nn.modules.conv.Conv2d`."""
    short, long = sorted((one, other), key=len)
    module = last_part(owner_of(long)).replace("_", "")
    inside = owner_of(short) in prefixes(long) and depth(long) > depth(short)
    return inside and is_class(long) and module in last_part(long).lower()


def _nearness(name: str, origins: list[str]) -> int:
    """How many leading parts the name shares with one of the origins."""
    return max((len({*prefixes(name)} & {origin, *prefixes(origin)}) for origin in origins), default=0)


def _may_be_builtin(reference: Reference, of_main_class: bool) -> bool:
    """`name.split(".")` and `table.values()` are no tensor's methods, while `x.split(2, dim=1)` may well be."""
    if reference.name not in BUILTIN_MEMBERS:
        return False
    arguments = reference.arguments or ()
    if not of_main_class or any(argument.text.lstrip("rbf")[:1] in ("'", '"') for argument in arguments):
        return True
    return not any(
        argument.keyword not in (None, "key", "reverse", "sep", "maxsplit") or argument.text.lstrip("-")[:1].isdigit()
        for argument in arguments
    )
