"""The half of the scanner that reads expressions."""

import ast
import builtins
import re
from collections.abc import Iterable
from typing import Any

from kb.code.references import Cell, Class, Reference, Role, Route, arguments_of
from kb.code.scopes import Imported, Instance, Meaning, Namespace

_LITERALS = (ast.Constant, ast.JoinedStr, ast.List, ast.Tuple, ast.Dict, ast.Set, ast.ListComp, ast.DictComp)


class ExpressionReader:
    """Visiting an expression records its references, and returns what it means."""

    cell: Cell

    def __init__(self) -> None:
        self.scope = Namespace()
        self.references: list[Reference] = []
        self.quoted: set[str] = set()
        self.assigned: set[str] = set()
        self.narrowed: set[str] = set()
        self._starred: list[str] = []
        self._path: list[ast.AST] = []
        self._role = Role.VALUE
        self._in_string = False

    def visit(self, node: ast.AST) -> Meaning:
        self._path.append(node)
        meaning: Meaning = getattr(self, f"visit_{type(node).__name__}", self.generic_visit)(node)
        self._path.pop()
        return meaning

    def generic_visit(self, node: ast.AST) -> None:
        self._each(ast.iter_child_nodes(node))

    def _each(self, nodes: Iterable[ast.AST | None]) -> None:
        for node in nodes:
            if node and node._fields:  # An operator has nothing in it.
                self.visit(node)

    def _in_role(self, role: Role, node: ast.expr | None) -> Meaning:
        outer, self._role = self._role, role
        meaning = self.visit(node) if node else None
        self._role = outer
        return meaning

    def _bind(self, name: str, meaning: Meaning) -> None:
        self.assigned.add(name)
        self.scope.bind(name, meaning)

    def visit_ListComp(self, node: ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp) -> None:
        outer, self.scope = self.scope, Namespace(self.scope, method_of=self.scope.method_of, inline=True)
        for generator in node.generators:
            self._each([generator.iter, generator.target, *generator.ifs])
        self._each((node.key, node.value) if isinstance(node, ast.DictComp) else (node.elt,))
        self.scope = outer

    visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_ListComp

    def visit_Constant(self, node: ast.Constant) -> None:
        if self._role is Role.TYPE and isinstance(node.value, str):
            self.quoted.update(re.findall(r"(?<![\w.])\w+", node.value))

    def visit_JoinedStr(self, node: ast.JoinedStr) -> None:
        outer, self._in_string = self._in_string, True
        self._each(node.values)
        self._in_string = outer

    def visit_Name(self, node: ast.Name) -> Meaning:
        if isinstance(node.ctx, ast.Load):
            return self._reference(node, self._role, self._path[-2])
        self._bind(node.id, None)
        return None

    def visit_Attribute(self, node: ast.Attribute) -> Meaning:
        return self._reference(node, self._role if isinstance(node.ctx, ast.Load) else Role.ASSIGN, self._path[-2])

    def visit_Call(self, node: ast.Call) -> Meaning:
        named = self._imported(node.func)
        partial = bool(named and named.name == "functools.partial" and node.args)
        called, role = (node.args[0], Role.PARTIAL) if partial else (node.func, Role.CALL)
        meaning = self._reference(called, role, self._path[-2], node)
        builtin = called.id if isinstance(called, ast.Name) and not self.scope.has(called.id) else None
        for index, child in enumerate([*node.args[partial:], *(keyword.value for keyword in node.keywords)]):
            is_type = index == 1 and builtin in ("isinstance", "issubclass")
            if is_type and isinstance(node.args[0], ast.Attribute):
                self.narrowed.add(node.args[0].attr)
            self._in_role(Role.TYPE if is_type else Role.VALUE, child)
        if partial:
            return None
        if isinstance(meaning, Class):
            return Instance(meaning)
        if builtin == "super" and self.scope.method_of:
            return Instance(Class(self.scope.method_of.bases, self.scope.method_of.inherited))
        is_variable = isinstance(called, ast.Name) and not (builtin or named)
        is_member = getattr(getattr(called, "value", None), "id", "") == "self"
        if node.keywords and isinstance(called, ast.Name | ast.Attribute) and (is_variable or is_member):
            found = ("__call__", Route.VALUE, Role.CALL, self.cell, called, self._path[-2], node, arguments_of(node))
            self.references.append(Reference(*found))
        return None

    def _imported(self, node: ast.expr) -> Imported | None:
        if isinstance(node, ast.Attribute):
            owner = self._imported(node.value)
            return owner and Imported(f"{owner.name}.{node.attr}", owner.via, owner.certain)
        meaning = self.scope.find(node.id) if isinstance(node, ast.Name) else None
        return meaning if isinstance(meaning, Imported) else None

    def _reference(self, node: ast.expr, role: Role, parent: ast.AST, call: ast.Call | None = None) -> Meaning:
        if not isinstance(node, ast.Name | ast.Attribute):
            return self.visit(node)

        def add(name: str, route: Route, role: Role = role, **more: Any) -> None:
            arguments = arguments_of(call)[role is Role.PARTIAL :] if call else None
            found = Reference(name, route, role, self.cell, node, parent, call, arguments, self._in_string, **more)
            self.references.append(found)

        if named := self._imported(node):
            add(named.name, Route.IMPORT, via=named.via, certain=named.certain)
            return named
        if isinstance(node, ast.Name):
            if self._starred and not self.scope.has(node.id) and not hasattr(builtins, node.id):
                add(node.id, Route.STAR, origins=tuple(self._starred))
            return self.scope.find(node.id)
        self._path.append(node)
        owner = self._in_role(Role.VALUE, node.value)
        self._path.pop()
        if isinstance(owner, Instance):
            bases = () if node.attr in owner.of.members else owner.of.bases
            if node.attr == "__init__" and call and len(bases) == 1:
                add(bases[0], Route.IMPORT, Role.INIT)
            elif bases:
                # A base from another of the user's files could derive from anything.
                add(node.attr, Route.SELF, origins=tuple(base for base in bases if base[0] != "."))
        elif not isinstance(owner, Class) and not isinstance(node.value, _LITERALS):
            add(node.attr, Route.VALUE)
        return None
