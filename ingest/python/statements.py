"""What is kept of a module's statements. They are structs, which decode several times faster than dataclasses, since
a large package has hundreds of thousands. An expression stays source text until something needs its value."""

from __future__ import annotations

from msgspec import Struct

from kb.model.records import Problem

TYPE_ALIAS = "TypeAliasType"  # Stands as the type of what a `type` statement defines, before its type parameters.


class _Compact(Struct, frozen=True, array_like=True, gc=False):
    pass


class _Statement(_Compact, frozen=True, tag=True, tag_field="statement"):
    pass


class Code(_Compact, frozen=True):
    text: str
    line: int


class Parameter(_Compact, frozen=True):
    name: str  # With its stars. The markers "/" and "*" are parameters too.
    type: str | None = None
    default: str | None = None
    notes: tuple[str, ...] = ()  # What follows the type in `Annotated[...]`.
    description: str | None = None


class Import(_Statement, frozen=True):
    """`import module [as alias]`, or with a name, `from module import name [as alias]`."""

    module: str  # With its leading dots.
    name: str | None
    alias: str | None
    line: int


class Function(_Statement, frozen=True):
    name: str
    line: int
    last_line: int
    parameters: tuple[Parameter, ...]
    returns: str | None
    decorators: tuple[Code, ...]
    docstring: Code | None
    generic: str = ""  # Its type parameters, in their brackets.
    may_warn: bool = False  # Whether the first lines of its body speak of a warning.
    is_async: bool = False


class Class(_Statement, frozen=True):
    name: str
    line: int
    bases: tuple[Code, ...]
    decorators: tuple[Code, ...]
    docstring: Code | None
    body: tuple[Statement, ...]
    keywords: tuple[tuple[str, str], ...] = ()  # Those among its bases.
    generic: str = ""


class Assign(_Statement, frozen=True):
    targets: tuple[str, ...]
    line: int
    value: Code | None
    type: str | None = None
    docstring: Code | None = None
    adds: bool = False
    notes: tuple[str, ...] = ()  # As a parameter's.

    @property
    def is_type_alias(self) -> bool:
        return bool(self.type and self.type.startswith(TYPE_ALIAS))


class Call(_Statement, frozen=True):
    code: Code


class Delete(_Statement, frozen=True):
    names: tuple[str, ...]


class If(_Statement, frozen=True):
    test: Code
    body: tuple[Statement, ...]
    otherwise: tuple[Statement, ...]


class Try(_Statement, frozen=True):
    body: tuple[Statement, ...]
    handlers: tuple[Statement, ...]


class For(_Statement, frozen=True):
    target: str
    items: Code
    body: tuple[Statement, ...]


class Jump(_Statement, frozen=True):
    keyword: str  # return, continue or break.
    value: Code | None = None


Statement = Import | Function | Class | Assign | Call | Delete | If | Try | For | Jump


class Body(_Compact, frozen=True):
    """A module, class or function, as a place that messages come from."""

    name: str  # In its module, after a dot. Empty for the module.
    calls: str  # The last part of each name that it calls or inherits from, between spaces.
    messages: tuple[tuple[str, str], ...]  # Each with its exception, or with "".


class ParsedModule(_Compact, frozen=True):
    docstring: Code | None = None
    body: tuple[Statement, ...] = ()
    problem: Problem | None = None
    bodies: tuple[Body, ...] = ()
