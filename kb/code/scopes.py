"""What the names in some Python code stand for, as far as reading it can tell."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from kb.code.references import Class, Import


@dataclass(frozen=True, slots=True)
class Imported:
    name: str  # Qualified. What a relative import gives starts with a dot.
    via: Import | None = field(default=None, compare=False)
    certain: bool = field(default=True, compare=False)


@dataclass(frozen=True, slots=True)
class Instance:
    """An object of such a class, `self` and `super()` among them."""

    of: Class


Meaning = Imported | Class | Instance | None


@dataclass(slots=True)
class _Variable:
    last: Meaning
    block: object
    varies: bool = False


@dataclass(slots=True, eq=False)
class Namespace:
    parent: Namespace | None = None
    own_class: Class | None = None  # Set for the body of a class.
    method_of: Class | None = None
    inline: bool = False  # A comprehension, which runs where it stands, as a function does not.
    variables: dict[str, _Variable] = field(default_factory=dict)
    shared: set[str] = field(default_factory=set)  # Declared global or nonlocal.
    _blocks: list[object] = field(default_factory=lambda: [None])  # The branches that are being read, outermost first.

    def bind(self, name: str, meaning: Meaning) -> None:
        if name in self.shared and self.parent:
            with self.parent.branch():
                return self.parent.bind(name, meaning)
        variable = self.variables.setdefault(name, _Variable(meaning, None))
        variable.varies |= variable.last != meaning
        variable.last, variable.block = meaning, self._blocks[-1]
        return None

    def has(self, name: str) -> bool:
        return name in self.variables or bool(self.parent and self.parent.has(name))

    def find(self, name: str, later: bool = False) -> Meaning:
        """Its last assignment. An import is not certain if another assignment may have been the last to run."""
        if not (variable := self.variables.get(name)):
            return self.parent.find(name, later or not self.inline) if self.parent else None
        last, is_last = variable.last, not later and variable.block in self._blocks
        return replace(last, certain=False) if isinstance(last, Imported) and variable.varies and not is_last else last

    @contextmanager
    def branch(self) -> Iterator[None]:
        self._blocks.append(object())
        yield
        self._blocks.pop()

    def child(self, own_class: Class | None = None) -> Namespace:
        """The names in a class's body are not visible inside its methods."""
        parent = self.parent if self.own_class else self
        return Namespace(parent, own_class, self.own_class or self.method_of)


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
