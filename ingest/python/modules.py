"""A source's modules, read when first needed, and the names inside them."""

import re
from collections.abc import Callable, Iterable
from itertools import takewhile

from kb import limits
from kb.ingest.files import SourceFile
from kb.ingest.python.layout import Location
from kb.ingest.python.parsing import file_lines, parse_file
from kb.ingest.python.statements import Assign, Body, Call, Import, ParsedModule
from kb.ingest.python.values import UNKNOWN, Api, Bound, Instance, Module, Reference, Value, docstring_in, is_name
from kb.ingest.runner import Runner
from kb.model.records import Problem
from kb.names.dotted import last_part, library_of, owner_of, split_last

MISSING = object()
_LICENCE = re.compile(r"[\s#*/]*(?:copyright\b|licensed (?:to|under)\b|spdx-|\(c\) |©)", re.IGNORECASE)


class Modules:
    def __init__(
        self, locations: dict[str, Location], runner: Runner, label: str, run: Callable[[Module, ParsedModule], None]
    ) -> None:
        self.locations = locations
        self.problems: list[Problem] = []
        self.bodies: dict[str, tuple[Body, ...]] = {}  # By module, of those that were parsed.
        self._module_of = {at.code.path: name for name, at in locations.items() if at.code and at.is_shipped}
        self._runner, self._label, self._run = runner, label, run
        self._files = {file.path: file for at in locations.values() for file in (at.code, at.stub) if file}
        self._parsed: dict[str, ParsedModule] = {}
        self.lines = file_lines(self._files)
        self._modules: dict[str, Module] = {}
        self._stubs: dict[str, Module] = {}
        self._binaries: dict[str, Api] = {}
        self._following: set[Reference] = set()
        self._ancestries: dict[Api, list[Api]] = {}
        self._provisional = False
        self._running: list[Module] = []

    def read_ahead(self, names: Iterable[str]) -> list[ParsedModule]:
        """Parse these modules together, which is in parallel."""
        return self._parse([file for name in names if (file := self.locations[name].file)])

    def read_messages(self) -> None:
        """Parse the private modules that no name led to, if they may have messages."""
        files = (self._files[path] for path, name in self._module_of.items() if name not in self.bodies)
        self._parse([file for file in files if b"raise " in file.data or b"warn(" in file.data])

    def source(self, function: Api) -> str:
        definition = function.definitions[0]
        return "\n".join(self.lines(function.path)[definition.line - 1 : definition.last_line])

    def read_imported(self) -> None:
        """Read what the current module has imported so far, which may have added to a table that it shares."""
        imported = self._running[-1].imported if self._running else []
        while imported:
            self.module(imported.pop(0))

    def is_foreign(self, name: str) -> bool:
        return library_of(name) not in self.locations

    def module(self, name: str) -> Api:
        """The module of that name. One with no file is a binary, unless its parent offers it, as os does os.path."""
        if name not in self.locations:
            parent, _, last = split_last(name)
            offered = self.module(parent).members.get(last) if parent in self._modules else None
            return found if isinstance(found := self.resolve(offered), Module) else self.binary(name)
        if name not in self._modules:
            self._load(name, self.locations[name].file, self._modules)
        return self._modules[name]

    def stub(self, module: Module) -> Module | None:
        """The stub beside a module's code."""
        location = self.locations[module.name]
        if module.is_stub or not location.stub:
            return None
        if module.name not in self._stubs:
            self._load(module.name, location.stub, self._stubs)
        return self._stubs[module.name]

    def binary(self, name: str) -> Api:
        if name not in self._binaries:
            self._binaries[name] = Api(name, native=True)
        return self._binaries[name]

    def resolve(self, value: Value) -> Value:
        if isinstance(value, Reference):
            reference = value
            if reference in self._following or len(self._following) > limits.NESTING:
                return UNKNOWN
            self._following.add(reference)
            try:
                value = self.module(reference.module)
                for name in reference.attributes:
                    value = self.member(value, name)
            finally:
                self._following.remove(reference)
        while isinstance(value, Api) and value.same:
            value = value.same
        return value

    def member(self, owner: Value, name: str) -> Value:
        """A member that the code relies on. Where `find` has none, it must come from a binary."""
        if isinstance(owner, Api) and owner.type == "attribute" and name != "__doc__":
            owner = owner.value
        if isinstance(owner, Instance) and not owner.is_followed and name not in owner.members:
            owner = owner.of
        if (found := self.find(owner, name)) is not MISSING:
            return found
        if not isinstance(owner, Api):
            return Bound(owner, name) if isinstance(owner, str | list | dict | re.Pattern) else UNKNOWN
        if isinstance(owner, Module):
            is_unknown = name.startswith("__") or owner.running or owner.members.get(name) is UNKNOWN
            if is_unknown or not (owner.binaries or owner.native):
                return UNKNOWN
            return self.member(owner.binaries[-1], name) if owner.binaries else self.binary(f"{owner.name}.{name}")
        native = next((api for api in self.ancestry(owner) if api.native and api.type in (None, "class")), None)
        if not native or (native is not owner and self.is_foreign(native.name)):
            return UNKNOWN
        native.members[name] = self.binary(f"{native.name}.{name}")
        return self.resolve(native.members[name])

    def find(self, owner: Value, name: str) -> Value:
        """A member that is known to exist, or MISSING."""
        ancestry = []
        if isinstance(owner, Instance):
            if name in owner.members and not owner.after:
                return self.resolve(owner.members[name])
            if name == "__class__":
                return owner.of
            if name == "__doc__":  # Once read, it is the text that the instance's own is made from.
                return owner.members.setdefault(name, self.find(owner.of, name))
            ancestry = self.ancestry(owner.of)
            ancestry = ancestry[ancestry.index(owner.after) + 1 :] if owner.after in ancestry else ancestry
        elif isinstance(owner, Api):
            if name == "__doc__":
                is_unknown = owner.native or not getattr(owner.docstring, "whole", True)
                return owner.docstring or (UNKNOWN if is_unknown else owner.docstring)
            if name in ("__name__", "__qualname__", "__module__") and name not in owner.members:
                return _own_name(owner, name) or UNKNOWN
            if isinstance(owner, Module):
                return self._module_member(owner, name)
            ancestry = self.ancestry(owner)
        return next((self.resolve(api.members[name]) for api in ancestry if name in api.members), MISSING)

    def ancestry(self, api: Api) -> list[Api]:
        """A class and its nearest ancestors. Keeping the last of each repeat gives Python's order for all but odd
        diamonds. Each is worked out once, from its bases', so that a long chain takes linear time."""
        if not api.bases:
            return [api]
        known = self._ancestries
        waiting: list[tuple[Api, list[Api] | None]] = [(api, None)]
        is_final = True
        while waiting:
            current, bases = waiting.pop()
            if bases is not None:
                found = [up for base in bases for up in known.get(base, [base]) if up is not current]
                known[current] = [current, *reversed(dict.fromkeys(reversed(found)))][: limits.NESTING]
            elif current not in known:
                known[current] = [current]  # A class may seem to be its own ancestor.
                bases = [base for base in map(self.resolve, current.bases) if isinstance(base, Api)]
                is_final &= len(bases) == len(current.bases) or not self._running
                waiting += [(current, bases), *((base, None) for base in bases)]
        result = known.get(api, [api])
        if not is_final:  # A base may be in a module that has not ended yet.
            self._provisional = True
        return result

    def forget_ancestries(self) -> None:
        self._ancestries.clear()

    def _module_member(self, module: Module, name: str) -> Value:
        if name in module.members and (found := self.resolve(module.members[name])) is not UNKNOWN:
            return found
        child = f"{module.name}.{name}"
        if child in self.locations or child in self._binaries:
            return self.resolve(self.module(child))
        if not name.startswith("__") and not module.running and (stub := self.stub(module)) and name in stub.members:
            return self.resolve(stub.members[name])
        return MISSING

    def _load(self, name: str, file: SourceFile | None, loaded: dict[str, Module]) -> None:
        location = self.locations[name]
        module = loaded[name] = Module(name, "module", file.path if file else "")
        module.package = name if location.is_package else owner_of(name)
        if file:
            module.is_stub = file is location.stub
            module.native = module.is_stub and not location.code
            [parsed] = self._parse([file])
            del self._parsed[file.path]
            if parsed.docstring and not _LICENCE.match(parsed.docstring.text):
                module.docstring = docstring_in(file.path, parsed.docstring)
            module.opening = tuple(takewhile(lambda kept: isinstance(kept, Import | Assign | Call), parsed.body))
            self.problems += [parsed.problem] if parsed.problem else []
            # A reference that is being followed out there may well be resolvable in here.
            following, self._following, module.running = self._following, set(), True
            self._running.append(module)
            try:
                self._run(module, parsed)
            finally:
                self._running.pop()
                if self._provisional and not self._running:
                    self._provisional = False
                    self.forget_ancestries()
                self._following, module.running = following, False

    def _parse(self, files: list[SourceFile]) -> list[ParsedModule]:
        if missing := [file for file in files if file.path not in self._parsed]:
            results = self._runner.map(self._label, parse_file, missing)
            self._parsed.update(zip((file.path for file in missing), results, strict=True))
            for file in (file for file in missing if file.path in self._module_of):
                self.bodies[self._module_of[file.path]] = self._parsed[file.path].bodies
        return [self._parsed[file.path] for file in files]


def declared_exports(module: Module) -> list[Value] | None:
    """`__all__`. An item that is no text stands for names that could not be worked out."""
    declared = module.members.get("__all__")
    if declared is None:
        return None
    items = declared.value if isinstance(declared, Api) else declared
    return list(items) if isinstance(items, list | tuple) else [UNKNOWN]


def exported(module: Module) -> list[str]:
    """The names that `from module import *` brings."""
    declared = declared_exports(module)
    names = [str(name) for name in declared or () if is_name(name)]
    if declared is None or len(names) < len(declared):
        hidden = module.imports.keys() - module.reexported if module.is_stub else ()
        names += [name for name in module.members if is_name(name) and name[0] != "_" and name not in hidden]
    return list(dict.fromkeys(names))


def _own_name(api: Api, attribute: str) -> str:
    module = api.scope.module.name if api.scope else owner_of(api.name)
    if attribute == "__module__":
        return module
    if api.type == "module":
        return api.name
    return last_part(api.name) if attribute == "__name__" else api.name.removeprefix(f"{module}.")
