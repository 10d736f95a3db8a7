"""What the names in some Python code stand for, as far as reading it can tell."""

from __future__ import annotations

import ast
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Imported:
    name: str  # Qualified. What a relative import gives starts with a dot.


@dataclass(frozen=True, slots=True)
class Value:
    """An object. `origin` is the qualified name of its class or of the function that made it, where known."""

    origin: str | None = None


@dataclass(frozen=True, slots=True)
class Class:
    """A class of the code's own. The fields take in its ancestors in the same file."""

    bases: tuple[str, ...]  # The imported ones.
    members: frozenset[str]
    inherited: frozenset[str] = frozenset()  # The members that `super()` has.


@dataclass(frozen=True, slots=True)
class Instance:
    """An object of such a class, `self` and `super()` among them."""

    of: Class


Meaning = Imported | Value | Class | Instance
BUILTIN = Value("builtins")


@dataclass(slots=True)
class Scope:
    parent: Scope | None = None
    names: dict[str, Meaning] = field(default_factory=dict)
    own_class: Class | None = None  # Set for the body of a class.
    method_of: Class | None = None

    def find(self, name: str) -> Meaning | None:
        if name in self.names:
            return self.names[name]
        return self.parent.find(name) if self.parent else None

    def child(self, own_class: Class | None = None) -> Scope:
        """The names in a class's body are not visible inside its methods."""
        parent = self.parent if self.own_class else self
        return Scope(parent, own_class=own_class, method_of=self.own_class or self.method_of)


def defined_members(node: ast.ClassDef) -> set[str]:
    """What the class's body defines, and what its methods assign to an attribute of `self`."""
    members = {item.name for item in node.body if isinstance(item, ast.FunctionDef | ast.AsyncFunctionDef)}
    for item in node.body:
        targets = (
            item.targets if isinstance(item, ast.Assign) else [item.target] if isinstance(item, ast.AnnAssign) else []
        )
        members.update(target.id for target in targets if isinstance(target, ast.Name))
    for inner in ast.walk(node):
        match inner:
            case ast.Attribute(ast.Name("self"), name, ast.Store()):
                members.add(name)
    return members
