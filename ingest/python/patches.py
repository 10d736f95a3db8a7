"""What one module does to another's objects. It is applied when all have been read, so their order does not matter."""

from collections import deque
from dataclasses import replace

from msgspec import structs

from kb.ingest.python.modules import Modules
from kb.ingest.python.statements import Function
from kb.ingest.python.values import (
    UNKNOWN,
    UNLISTED,
    Api,
    Bound,
    Instance,
    Module,
    PlacedText,
    Reference,
    Value,
    is_class,
    is_function,
    placed_text,
)
from kb.names.dotted import owner_of


class Patches:
    def __init__(self, modules: Modules) -> None:
        self.foreign: dict[str, PlacedText] = {}  # Docstrings attached to other packages' names.
        self.typing_only: set[str] = set()  # Modules that only describe a binary's class to type checkers.
        self._modules = modules
        self._patched: dict[tuple[Api, str], Api] = {}
        self._declarations: deque[tuple[Api, str, Value]] = deque()
        self._members: deque[tuple[Value, str, Value]] = deque()
        self._docstrings: deque[tuple[Value, Value]] = deque()

    def declare(self, owner: Api, name: str, declared: Value) -> None:
        """Record what a stub or a TYPE_CHECKING block says that a member is."""
        self._declarations.append((owner, name, declared))

    def set(self, owner: Value, name: str, value: Value) -> None:
        if isinstance(owner, Instance):
            owner.members[name] = value
        elif name == "__doc__":
            if isinstance(owner, Api) and not isinstance(value, Reference):
                self._document(owner, value)
            else:
                self._docstrings.append((owner, value))
        elif isinstance(owner, Api) and owner.type in ("function", "property"):
            owner.members[name] = value
            if isinstance(value, Bound) and name == "__signature__":
                model = self._modules.resolve(value.receiver)
                if is_function(model) and model.definitions:
                    owner.definitions, owner.scope = model.definitions, None
                    owner.path, owner.line = model.path, model.line
        elif is_class(owner) and name.startswith("_") and isinstance(value, list | dict):
            owner.members[name] = value
        elif is_class(owner) and (isinstance(value, Api) or name == UNLISTED) and not owner.native:
            self._add(owner, name, value)  # A decorator of the next class may read it.
        elif isinstance(value, Api | Reference) or name == UNLISTED:
            self._members.append((owner, name, value))

    @property
    def are_waiting(self) -> bool:
        return bool(self._declarations or self._members or self._docstrings)

    def apply(self) -> None:
        resolve = self._modules.resolve
        while self.are_waiting:  # Resolving reads modules, which add more.
            if self._declarations:
                self._merge(*self._declarations.popleft())
                self._modules.forget_ancestries()
            elif self._members:
                owner, name, value = self._members.popleft()
                self._add(resolve(owner), name, value)
            else:
                owner, text = self._docstrings.popleft()
                text = resolve(text)
                text = text.value if isinstance(text, Api) else text
                if isinstance(owner, Reference) and self._modules.is_foreign(owner.module):
                    if isinstance(text, PlacedText) and owner.module != "builtins":
                        self.foreign[owner.dotted] = text
                else:
                    self._infer_member(owner)
                    self._document(resolve(owner), text)

    def document_early(self) -> None:
        """Attach the docstrings of what is already known to exist. They stay waiting, for what is not."""
        for owner, text in list(self._docstrings):
            if (
                isinstance(text, PlacedText)
                and isinstance(owner, Reference)
                and not self._modules.is_foreign(owner.module)
            ):
                self._document(self._modules.resolve(owner), text)

    def _document(self, api: Value, text: Value) -> None:
        if not isinstance(api, Api):
            return
        if isinstance(text, PlacedText) and (text.strip() or not api.docstring):
            api.docstring = text if text.strip() else placed_text("", text.path, text.line, whole=text.whole)
        elif text is UNKNOWN or not getattr(text, "whole", True):
            old = api.docstring or placed_text("", api.path, api.line)
            api.docstring = placed_text(old, old.path, old.line, whole=False)

    def _infer_member(self, documented: Value) -> None:
        """Add the member that an attached docstring shows to exist: one that a star import from a binary brought, or
        one that a class's stub only inherits."""
        if isinstance(documented, Reference) and documented.attributes:
            *path, name = documented.attributes
            owner = self._modules.resolve(Reference(documented.module, tuple(path)))
            found = self._modules.resolve(documented)
            if not isinstance(owner, Api) or not isinstance(found, Api) or name in owner.members:
                return
            if isinstance(owner, Module) and owner.binaries:
                owner.members[name] = found
            elif owner.type == "class" and found.native:
                owner.members[name] = replace(found, name=f"{owner.name}.{name}")

    def _add(self, owner: Value, name: str, value: Value) -> None:
        if not isinstance(owner, Api) or (owner.name and self._modules.is_foreign(owner.name)):
            return
        if name == UNLISTED:
            owner.members[name] = UNKNOWN
            return
        present, value = owner.members.get(name), self._modules.resolve(value)
        if not isinstance(value, Api) or value.type in ("attribute", "module"):
            return
        # What replaces a def or an export is nearly always a mode that is off by default, such as tracing.
        is_open = present is None or (isinstance(present, Api) and present.native and not isinstance(owner, Module))
        is_open |= isinstance(present, Api) and isinstance(present.value, Instance) and present.value.is_followed
        # Of two patches, either may be the later. The documented one is what its authors want to be seen.
        rival = self._patched.get((owner, name))
        if is_open or (rival and value.docstring and not rival.docstring):
            owner.members[name] = self._patched[owner, name] = value
            if present and not value.docstring and not value.name:
                value.docstring = present.docstring

    def _merge(self, owner: Api, name: str, declared: Value) -> None:
        actual, declared = self._modules.resolve(owner.members.get(name, UNKNOWN)), self._modules.resolve(declared)
        if not isinstance(declared, Api) or actual is declared or declared.type in (None, "module"):
            return
        if not isinstance(actual, Api) or (actual.type == "attribute" and declared.type != "attribute"):
            declared.docstring = getattr(actual, "docstring", None) or declared.docstring
            owner.members[name] = declared
        elif actual.type is None and not self._modules.is_foreign(actual.name):
            actual.same, declared.native = declared, True
            if declared.type == "class" and not declared.name.startswith(f"{owner.name}.{name}"):
                self.typing_only.add(owner_of(declared.name))
            declared.docstring = actual.docstring or declared.docstring
        elif actual.type == declared.type and not isinstance(actual, Module):
            actual.docstring = actual.docstring or declared.docstring or actual.docstring  # Empty may mean unknown.
            if actual.native and actual.type == "class":
                declared.same, actual.bases = actual, declared.bases or actual.bases
            # A def that names its parameters says it better than a stub's overloads for each type.
            if not actual.definitions or _takes_any(actual.definitions[0]):
                actual.definitions += declared.definitions
            elif len(declared.definitions) == 1:
                actual.definitions = (_typed(actual.definitions[0], declared.definitions[0]), *actual.definitions[1:])
            for member, value in declared.members.items():
                # A stub may give a constructor to a class that inherits its own.
                if actual.native or member in actual.members or not member.startswith("__"):
                    self.declare(actual, member, value)


def _typed(definition: Function, stub: Function) -> Function:
    """The definition with the types that only its stub gives."""
    types = {parameter.name: parameter.type for parameter in stub.parameters}
    parameters = tuple(structs.replace(own, type=own.type or types.get(own.name)) for own in definition.parameters)
    return structs.replace(definition, parameters=parameters, returns=definition.returns or stub.returns)


def _takes_any(definition: Function) -> bool:
    return any(parameter.name.count("*") == 1 and parameter.name != "*" for parameter in definition.parameters)
