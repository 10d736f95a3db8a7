"""Which mapped API a reference in someone's code means, and what the store knows of its target."""

import re
import sqlite3
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from kb.code.checker import Typed, check_types
from kb.code.pyrefly import Libraries
from kb.code.references import BUILTIN_MEMBERS, Class, Reference, Route, Scanned
from kb.code.scanner import installed_class
from kb.code.stubs import OPERATORS, Declared, declared_apis, stub_files, words_in
from kb.cues import saying
from kb.mappings.corrections import correction_of
from kb.mappings.names import is_class
from kb.model.results.details import Detail
from kb.model.results.mappings import Mapping, MappingExample
from kb.names.dotted import depth, last_part, library_of, owner_of, prefixes
from kb.names.existence import Answer, exists, is_code
from kb.port.forms import Form, forms_of, is_attribute
from kb.store.corpus import api_reader
from kb.store.details import detail
from kb.store.mappings import examples_with, mapped_apis, mappings_from
from kb.store.names import resolver
from kb.yamlfile import shipped

_SEVERAL = re.compile(rf"{saying('several')}|\n[^\S\n]*- | - \w+ ?[(（]", re.IGNORECASE)
_WORD = re.compile(r"[A-Za-z_]\w*", re.ASCII)


@dataclass(frozen=True, slots=True)
class Match:
    name: str
    mappings: list[Mapping]  # Empty for an API of a mapped library that has no mapping.
    likely: bool = False


class Catalogue:
    """The mappings of the `imported` libraries. With `sources`, only their mappings count."""

    def __init__(self, db: sqlite3.Connection, sources: list[str], imported: set[str], found: Libraries) -> None:
        self._db, self._sources, self._found = db, sources, found
        self._names, self._api = resolver(db), api_reader(db)
        mapped = [(name, target) for name, target in mapped_apis(db, sources) if library_of(name) in imported]
        self.libraries = frozenset(library_of(name) for name, _ in mapped)
        self.targets = frozenset(library_of(target) for _, target in mapped if target and depth(target))
        self.not_installed = {library for library in self.libraries if not found.is_installed(library)}
        self.corrections: dict[str, Any] = defaultdict(dict)  # By the id of the mapping.
        self._target_apis = {target for _, target in mapped}
        self._documented = {library_of(name) for name in self._target_apis if name and self._names.api(name)}
        self._mapped = {name for name, _ in mapped}
        self._namespaces = {prefix for name in self._mapped for prefix in prefixes(name)}
        self._members: dict[str, Counter[str]] = defaultdict(Counter)  # Where the members of each class go.
        self._ending_in: dict[str, list[str]] = defaultdict(list)
        for name, target in sorted(mapped, key=str):
            self._ending_in[last_part(name)].append(name)
            if is_class(owner_of(name)):
                self._members[owner_of(name)][owner_of(target or "")] += 1
        self._main_class = max(self._members, key=lambda name: self._members[name].total(), default=None)
        self.mappings, self.constant, self.entry = cache(self._mappings), cache(self._constant), cache(self._entry)
        self.forms: Callable[[str], list[Form]] = cache(lambda name: forms_of(self.mappings(name)[0]))
        self._returns, self._bases = cache(self._returned_class), cache(self._read_bases)
        self._class: Callable[[str], Class] = cache(lambda name: installed_class(name, found.sites))

    def match(self, reference: Reference, types: Typed) -> Match | None:
        """The API that a reference means, or None if it has nothing to do with a mapped library."""
        if reference.route is Route.IMPORT:
            return self._imported(reference.name, reference.arguments is not None)
        receiver, names = types.receiver(reference), types.names(reference)
        ours = [name for name in names if library_of(name) in self.libraries]
        found = list(filter(None, map(self._inherited, ours)))
        if receiver and len(receiver.names) > 1 and found:  # A union is followed where its classes agree.
            are_ours = ours == names and all(types.holders(one, reference.name) for one in receiver.names)
            if not are_ours or len(set(found)) > 1:
                return self._likely(reference)
        if found:
            return Match(found[0], self.mappings(found[0]))
        if ours and self._is_registered(ours[0]):
            return None
        # An attribute of `self` may be one that the class registers, and `__name__` is Python's.
        is_called = reference.call and reference.route is not Route.STAR and reference.name != "__init__"
        if ours and (is_called or (reference.route is Route.VALUE and not reference.name.startswith("__"))):
            return Match(f"{self._published(owner_of(ours[0]))}.{reference.name}", [])
        return None if names or receiver else self._likely(reference)

    def with_types(self, files: Sequence[Scanned]) -> list[Typed]:
        """A library that is not installed gets stubs: what the store has of it, and what the mappings imply."""
        lacking = self.not_installed
        words = words_in(text for one in files for text in one.texts.values())
        references = [reference for one in files for reference in one.references]
        names = {name for name in self._mapped if last_part(name) in words and library_of(name) in lacking}
        names |= {one.name for one in references if library_of(one.name) in lacking and self.mappings(one.name)}
        stored = (one for one in declared_apis(words, lacking, self._names, self._api) if one.gives != "Any")
        stubs = stub_files(one for one in (*self._declared(sorted(names)), *stored) if library_of(one.name) in lacking)
        arguments = {argument.value for one in references for argument in one.arguments or () if not argument.stars}
        return check_types(files, replace(self._found, stubs=stubs), arguments, calls_forward=True)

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

    def _inherited(self, name: str) -> str | None:
        """The mapped member that this one is, in its own class or the nearest base."""
        owners, member = [owner_of(name)], last_part(name)
        for owner in owners:  # The list grows while it is read.
            if self.mappings(found := f"{self._published(owner)}.{member}"):
                return found
            owners += [base for base in self._bases(owner) if base not in owners] if self._ending_in[member] else []
        return None

    def _is_registered(self, name: str) -> bool:
        """Whether only its class's `__getattr__` could give a member, as it does the user's own layers."""
        owners = [owner_of(name)]
        for owner in owners:
            owners += [base for base in self._bases(owner) if base not in owners]
        members = {member for owner in owners for member in self._class(owner).members}
        return "__getattr__" in members and last_part(name) not in members

    def _published(self, name: str) -> str:
        above = (one for one in (*self._members, *self._ending_in[last_part(name)]) if len(one) < len(name))
        return next((one for one in above if _same_class(one, name)), name)

    def _read_bases(self, name: str) -> tuple[str, ...]:
        """Where its library is not installed, the classes whose targets are bases of its own target."""
        if library_of(name) not in self.not_installed:
            return self._class(name).bases if library_of(name) in self.libraries else ()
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
        if name in self._target_apis or library_of(name) not in self._documented:
            return not self.lacking(name)
        return exists(name, self._api) is Answer.YES

    def lacking(self, name: str) -> str | None:
        """The package whose code is here, with its version, if neither that nor its stubs have this public name."""
        package = None if "._" in name else self._api(library_of(name))
        lacks = package and is_code(package) and exists(name, self._api, earlier=self._api) is Answer.NO
        return f"{package.name} {package.version or ''}".strip() if package and lacks else None

    def is_only_for_objects(self, api: str | None, param: str | None) -> bool | None:
        """Whether the target's documentation gives a parameter a mapped class as its one type. None if it is silent."""
        entry = self.entry(api) if api else None
        kind = next((one.type for one in entry.params if one.name == param), None) if entry else None
        words = set(_WORD.findall(kind or "")) - {"optional", "Optional", "None", library_of(api or "")}
        classes = {last_part(owner) for owners in self._members.values() for owner in owners if is_class(owner)}
        return None if not words or (words & classes and not words <= classes) else words <= classes

    def _mappings(self, name: str) -> list[Mapping]:
        own = self._names.api(name)
        same = [other for other in self._ending_in[last_part(name)] if _same_class(name, other)]
        names = [name, *([own.own_name] if own else []), *same]
        found = next(filter(None, (mappings_from(self._db, one, self._sources) for one in names)), [])
        # An alias has a copy of what its own source says, which another source may override.
        named = mappings_from(self._db, found[0].alias_of, self._sources) if found and found[0].alias_of else []
        found = [named[0], *found] if named and named[0].source != found[0].source else found
        return list(map(self._corrected, found))

    def _corrected(self, mapping: Mapping) -> Mapping:
        fix = correction_of(mapping.alias_of or mapping.source_api, mapping.target_api, mapping.path, self.targets)
        if not fix:
            return mapping
        changes = (fix.get("params", {}).get(row.source or row.target, {}).items() for row in mapping.params)
        rows = [replace(row, **{key: new for key, new in next(changes) if key != "when"}) for row in mapping.params]
        examples = [MappingExample("", "", old, new, 0, mapping.line) for old, new in fix.get("examples", ())]
        self.corrections[mapping.id] = fix
        category = fix.get("category", mapping.category)
        if target := fix.get("instead"):
            forms = [replace(form, target_api=target) for form in mapping.overloads]
            mapping = replace(mapping, target_api=target, overloads=forms)
        return replace(mapping, category=category, params=rows, examples=examples or mapping.examples)

    def _entry(self, name: str) -> Detail | None:
        found = self._names.api(name)
        return detail(self._db, found.id, None) if found else None

    def _constant(self, name: str) -> str | None:
        """The target's name for a constant that has no mapping, if it is listed or examples keep its name."""
        if library_of(listed := shipped("corrections")["constants"].get(name, "")) in self.targets:
            return str(listed)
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
        if library_of(name) in self.libraries and (mappings := self.mappings(name)):
            return Match(name, mappings)
        is_namespace = name in self._namespaces and not called and not is_class(name)
        is_other = library_of(name) not in self.libraries or library_of(name) in sys.stdlib_module_names
        return None if is_namespace or is_other else Match(name, [])

    def _likely(self, reference: Reference) -> Match | None:
        """For a value of unknown type, that member of the class after which it is named, or else of the largest."""
        owners = [owner_of(name) for name in self._ending_in[reference.name] if self.forms(name)[0].is_member]
        owners.sort(key=lambda one: -self._members.get(one, Counter()).total())
        owners.sort(key=lambda one: not reference.code.removeprefix("self.").startswith(last_part(one).lower()))
        if not owners or reference.route is Route.STAR or _may_be_builtin(reference, owners[0] == self._main_class):
            return None
        name = f"{owners[0]}.{reference.name}"
        fits = (reference.arguments is None) == is_attribute(self.forms(name)[0].source_signature)
        return Match(name, self.mappings(name), likely=True) if fits else None


def _same_class(one: str, other: str) -> bool:
    """A class is often published above a private module, or one named after it, as `nn.modules.conv.Conv2d` is."""
    short, long = sorted((one, other), key=len)
    module = last_part(owner_of(long))
    inside = owner_of(short) in prefixes(long) and depth(long) > depth(short) and last_part(one) == last_part(other)
    return inside and is_class(long) and (module[0] == "_" or module.replace("_", "") in last_part(long).lower())


def _may_be_builtin(reference: Reference, is_of_main_class: bool) -> bool:
    """`name.split(".")` and `table.values()` are no tensor's methods, while `x.split(2, dim=1)` may well be."""
    arguments = reference.arguments or ()
    is_plain = all(one.keyword in (None, "key", "reverse", "sep", "maxsplit") for one in arguments)
    takes_number = is_of_main_class and arguments and arguments[0].text.isdigit()
    return reference.name in BUILTIN_MEMBERS and is_plain and not takes_number
