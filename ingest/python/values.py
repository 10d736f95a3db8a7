"""What a name can stand for while a package is read. Plain data stands for itself."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum
from typing import Any

from msgspec import Struct

from ingest.python.statements import Assign, Code, Function

Value = Any


class Unknown(Enum):
    """What only running the code would tell."""

    UNKNOWN = "unknown"


UNKNOWN = Unknown.UNKNOWN


class Written(str):
    """Text that knows where it was written. One that is not `whole` lacks a part that could not be worked out."""

    __slots__ = ("line", "path", "whole")
    path: str
    line: int
    whole: bool


def written(text: str, path: str, line: int, *, whole: bool = True) -> Written:
    result = Written(text)
    result.path, result.line, result.whole = path, line, whole
    return result


def docstring_in(path: str, code: Code | None) -> Written | None:
    return written(code.text, path, code.line) if code and code.text.strip() else None


def is_name(value: Value) -> bool:
    return isinstance(value, str) and getattr(value, "whole", True) and value.isidentifier()


class Reference(Struct, frozen=True, gc=False):
    """Something in another module. Following it is put off, so that a module is read only when it is needed."""

    module: str
    attributes: tuple[str, ...] = ()

    @property
    def dotted(self) -> str:
        return ".".join((self.module, *self.attributes))


@dataclass(eq=False, slots=True)
class Api:
    """A module, class, function, property or variable. With no `type`, it is in a binary and has no stub."""

    name: str  # Where it is defined. Empty for what a function makes.
    type: str | None = None
    path: str = ""
    line: int = 1
    docstring: Written | None = None
    native: bool = False
    members: dict[str, Value] = field(default_factory=dict)
    same: Api | None = None  # What this turned out to be, as a type checker's stand-in does.
    # Of a class.
    bases: tuple[Value, ...] = ()
    fields: list[Assign] | None = None  # Set where the constructor is made from them, as a dataclass's is.
    # Of a function.
    definitions: tuple[Function, ...] = ()  # The implementation, then the overloads.
    is_overload: bool = False
    has_receiver: bool | None = None  # None outside a class.
    scope: Scope | None = None
    # Of a variable.
    assignment: Assign | None = None
    value: Value = UNKNOWN


@dataclass(eq=False, slots=True)
class Module(Api):
    package: str = ""  # What a relative import starts from.
    is_stub: bool = False
    running: bool = False
    imports: dict[str, int] = field(default_factory=dict)  # The names that imports bind, with their lines.
    passed_on: set[str] = field(default_factory=set)  # Those that came by `import *` or `import x as x`.
    plain_imports: set[str] = field(default_factory=set)  # Those that came by `import x` or `import x as y`.
    binaries: list[Api] = field(default_factory=list)  # Star imports whose names cannot all be listed.


@dataclass(frozen=True, slots=True)
class Instance:
    of: Api


@dataclass(frozen=True, slots=True)
class Bound:
    """A method of plain data, or a built-in function that has had its first argument."""

    receiver: Value
    name: str


@dataclass(slots=True)
class Scope:
    module: Module
    names: dict[str, Value]
    parent: Scope | None = None
    owner: Api | None = None  # The module or class whose body this is.

    def find(self, name: str) -> Value:
        scope: Scope | None = self
        while scope:
            if name in scope.names:
                return scope.names[name]
            scope = scope.parent
        return self.module.name if name == "__name__" else Reference("builtins", (name,))

    def inner(self, names: dict[str, Value], owner: Api | None = None) -> Scope:
        # A class's names are not visible from inside its methods.
        outer = self.parent if self.owner and self.owner.type == "class" else self
        return Scope(self.module, names, outer, owner)


class Exhausted(Exception):
    """A statement asks for more work than any docstring needs."""


class Budget:
    """Steps that may still be taken. Making or scanning data costs by its size, so this bounds memory too."""

    def __init__(self, steps: int) -> None:
        self.steps = steps

    def spend(self, steps: int = 1) -> None:
        if steps > self.steps:
            raise Exhausted
        self.steps -= steps

    def spend_on_text(self, characters: int) -> None:
        self.spend(characters // 64)
