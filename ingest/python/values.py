"""What a name can stand for while a package is read. Plain data stands for itself."""

from __future__ import annotations

import ast
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, TypeGuard

from msgspec import Struct

from kb.ingest.python.statements import Assign, Class, Code, Function, Parameter, Statement
from kb.model.apis import MethodKind

Value = Any


class Unknown(Enum):
    """The type of a value that only running the code would tell."""

    UNKNOWN = "unknown"


UNKNOWN = Unknown.UNKNOWN
# Keys of a scope or of an object's members, which no name can collide with.
RETURNED = "<returned>"
RECEIVER = "<receiver>"  # A method's first argument, and the class that defines the method.
UNLISTED = "<unlisted>"  # Stands for members whose names only running the code would tell.


class PlacedText(str):
    """Text that knows where it was written. One that is not `whole` lacks a part that could not be worked out."""

    __slots__ = ("line", "path", "whole")
    path: str
    line: int
    whole: bool


def placed_text(text: str, path: str, line: int, *, whole: bool = True) -> PlacedText:
    result = PlacedText(text)
    result.path, result.line, result.whole = path, line, whole
    return result


def docstring_in(path: str, code: Code | None) -> PlacedText | None:
    return placed_text(code.text, path, code.line) if code and code.text.strip() else None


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
    docstring: PlacedText | None = None  # Empty and not whole, where running the code would give one.
    native: bool = False
    members: dict[str, Value] = field(default_factory=dict)
    scope: LexicalScope | None = None  # In which it is defined.
    same: Api | None = None  # What this turned out to be, as a type checker's stand-in does.
    # Of a class.
    bases: tuple[Value, ...] = ()
    statement: Class | None = None
    fields: list[Assign] = field(default_factory=list)  # What a dataclass would make its constructor from.
    # Of a function.
    definitions: tuple[Function, ...] = ()  # The implementation, then the overloads.
    is_overload: bool = False
    method_kind: MethodKind | None = None  # None outside a class.
    # Of a variable.
    assignment: Assign | None = None
    value: Value = UNKNOWN
    # Of a property.
    accessor: Value = None  # The class whose members it has, as `Series.str` has those of `StringMethods`.

    @property
    def parameters(self) -> tuple[Parameter, ...]:
        return self.definitions[0].parameters if self.definitions else ()

    @property
    def names_its_parameters(self) -> bool:
        """Whether a method has more than its receiver, `*args` and `**kwargs`."""
        return any(not parameter.name.startswith(("*", "/")) for parameter in self.parameters[1:])

    @property
    def has_receiver(self) -> bool:
        return self.method_kind in (MethodKind.INSTANCE, MethodKind.CLASS)


@dataclass(eq=False, slots=True)
class Module(Api):
    package: str = ""  # What a relative import starts from.
    is_stub: bool = False
    running: bool = False
    imports: dict[str, int] = field(default_factory=dict)  # The names that imports bind, with their lines.
    reexported: set[str] = field(default_factory=set)  # Those that came by `import *` or `import x as x`.
    plain_imports: set[str] = field(default_factory=set)  # Those that came by `import x` or `import x as y`.
    named_children: set[str] = field(default_factory=set)  # Submodules that it imports as modules.
    imported: list[str] = field(default_factory=list)  # The modules that Python would have run by now.
    opening: tuple[Statement, ...] = ()  # Its statements up to the first definition.
    binaries: list[Api] = field(default_factory=list)  # Star imports whose names cannot all be listed.


def is_function(value: Value) -> TypeGuard[Api]:
    return isinstance(value, Api) and value.type == "function"


def is_class(value: Value) -> TypeGuard[Api]:
    return isinstance(value, Api) and value.type == "class"


@dataclass(eq=False, slots=True)
class Instance:
    of: Api
    members: dict[str, Value] = field(default_factory=dict)
    is_followed: bool = False  # Whether its constructor was, so that its members are known.
    after: Api | None = None  # As `super()` gives it: only the ancestors after this one count.


@dataclass(eq=False, slots=True)
class Partial:
    function: Value
    arguments: list[Value]
    named: dict[str, Value]


@dataclass(eq=False, slots=True)
class Lambda:
    node: ast.Lambda
    scope: LexicalScope
    line: int


@dataclass(frozen=True, slots=True)
class Bound:
    """A method of plain data, or a built-in function that has had its first argument."""

    receiver: Value
    name: str


@dataclass(slots=True)
class LexicalScope:
    module: Module
    names: dict[str, Value]
    parent: LexicalScope | None = None
    owner: Api | None = None  # The module or class whose body this is.

    def find(self, name: str) -> Value:
        scope: LexicalScope | None = self
        while scope:
            if name in scope.names:
                return scope.names[name]
            scope = scope.parent
        return self.module.name if name == "__name__" else Reference("builtins", (name,))

    def inner(self, names: dict[str, Value], owner: Api | None = None) -> LexicalScope:
        # A class's names are not visible from inside its methods.
        outer = self.parent if self.owner and self.owner.type == "class" else self
        return LexicalScope(self.module, names, outer, owner)


class OverBudget(Exception):
    """Raised when a statement asks for more work than any docstring needs."""


class Budget:
    """Steps that may still be taken. Making or scanning data costs by its size, so this bounds memory too."""

    def __init__(self, steps: int) -> None:
        self.steps = steps

    def spend(self, steps: int = 1) -> None:
        if steps > self.steps:
            raise OverBudget
        self.steps -= steps

    def spend_on_text(self, characters: int) -> None:
        self.spend(characters // 64)
