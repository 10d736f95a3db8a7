"""A source's modules, read when first needed, and the names inside them."""

import re
from collections.abc import Callable, Iterable

from ingest.files import SourceFile
from ingest.python.layout import Location
from ingest.python.outline import read_outline, source_text
from ingest.python.statements import Outline
from ingest.python.values import UNKNOWN, Api, Bound, Instance, Module, Reference, Value, docstring_in
from ingest.runner import Runner
from kb import limits
from kb.errors import Unreadable
from kb.model.records import Problem
from kb.names.dotted import last_part, library_of, owner_of

_LICENCE = re.compile(r"[\s#*/]*(?:copyright\b|licensed (?:to|under)\b|spdx-|\(c\) |©)", re.IGNORECASE)


class Modules:
    def __init__(
        self, locations: dict[str, Location], runner: Runner, label: str, run: Callable[[Module, Outline], None]
    ) -> None:
        self.locations = locations
        self.problems: list[Problem] = []
        self._runner, self._label, self._run = runner, label, run
        self._files = {file.path: file for at in locations.values() for file in (at.code, at.stub) if file}
        self._outlines: dict[str, Outline] = {}
        self._lines: dict[str, list[str]] = {}
        self._modules: dict[str, Module] = {}
        self._stubs: dict[str, Module] = {}
        self._binaries: dict[str, Api] = {}
        self._following: set[Reference] = set()

    def read_ahead(self, names: Iterable[str]) -> list[Outline]:
        """Parse these modules together, which is in parallel."""
        return self._outlines_of([file for name in names if (file := self.locations[name].file)])

    def lines(self, path: str) -> list[str]:
        if path not in self._lines:
            try:
                self._lines[path] = source_text(self._files[path]).split("\n")
            except (KeyError, Unreadable):
                self._lines[path] = []
        return self._lines[path]

    def is_foreign(self, name: str) -> bool:
        return library_of(name) not in self.locations

    def module(self, name: str) -> Api:
        """A module that has no file is taken to be a binary, unless its parent offers one, as os does os.path."""
        if name not in self.locations:
            parent, _, last = name.rpartition(".")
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
        if isinstance(owner, Api) and name == "__doc__":
            return owner.docstring or (UNKNOWN if owner.native else None)
        if isinstance(owner, Api) and owner.type == "attribute":
            owner = owner.value
        if isinstance(owner, Instance):
            owner = owner.of
        if not isinstance(owner, Api):
            return Bound(owner, name) if isinstance(owner, str | list | dict | re.Pattern) else UNKNOWN
        if name == "__name__" and name not in owner.members:
            return (owner.name if owner.type == "module" else last_part(owner.name)) or UNKNOWN
        if isinstance(owner, Module):
            return self._module_member(owner, name)
        ancestry = self.ancestry(owner)
        for ancestor in ancestry:
            if name in ancestor.members:
                return self.resolve(ancestor.members[name])
        native = next((api for api in ancestry if api.native and api.type in (None, "class")), None)
        if not native or (native is not owner and self.is_foreign(native.name)):
            return UNKNOWN
        native.members[name] = self.binary(f"{native.name}.{name}")
        return self.resolve(native.members[name])

    def ancestry(self, api: Api) -> list[Api]:
        """A class and its ancestors. Keeping the last of each repeat gives Python's order for all but odd diamonds."""
        known: dict[Api, list[Api]] = {}

        def line_of(current: Api, depth: int) -> list[Api]:
            if current not in known:
                known[current] = []  # A class may seem to be its own ancestor.
                bases = map(self.resolve, current.bases if depth < limits.NESTING else ())
                found = [up for base in bases if isinstance(base, Api) for up in line_of(base, depth + 1)]
                known[current] = [current, *reversed(dict.fromkeys(reversed(found)))]
            return known[current]

        return line_of(api, 0) if api.bases else [api]

    def _module_member(self, module: Module, name: str) -> Value:
        if name in module.members and (found := self.resolve(module.members[name])) is not UNKNOWN:
            return found
        child = f"{module.name}.{name}"
        if child in self.locations or child in self._binaries:
            return self.resolve(self.module(child))
        if name.startswith("__") or module.running:
            return UNKNOWN
        if (stub := self.stub(module)) and name in stub.members:
            return self.resolve(stub.members[name])
        if module.binaries:
            return self.member(module.binaries[-1], name)
        return self.binary(child) if module.native else UNKNOWN

    def _load(self, name: str, file: SourceFile | None, loaded: dict[str, Module]) -> None:
        location = self.locations[name]
        module = loaded[name] = Module(name, "module", file.path if file else "")
        module.package = name if location.is_package else owner_of(name)
        if file:
            module.is_stub = file is location.stub
            module.native = module.is_stub and not location.code
            [outline] = self._outlines_of([file])
            del self._outlines[file.path]
            if outline.docstring and not _LICENCE.match(outline.docstring.text):
                module.docstring = docstring_in(file.path, outline.docstring)
            self.problems += [outline.problem] if outline.problem else []
            # A reference that is being followed out there may well be resolvable in here.
            following, self._following, module.running = self._following, set(), True
            try:
                self._run(module, outline)
            finally:
                self._following, module.running = following, False

    def _outlines_of(self, files: list[SourceFile]) -> list[Outline]:
        if missing := [file for file in files if file.path not in self._outlines]:
            outlines = self._runner.map(self._label, read_outline, missing)
            self._outlines.update(zip((file.path for file in missing), outlines, strict=True))
        return [self._outlines[file.path] for file in files]
