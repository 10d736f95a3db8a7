"""Expressions, as far as docstrings and exports need them. Whatever else is UNKNOWN."""

import ast
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Protocol

from kb.code.parsing import parse_python
from kb.ingest.python import builtin_types as builtin
from kb.ingest.python.modules import Modules
from kb.ingest.python.parsing import storable
from kb.ingest.python.statements import Code
from kb.ingest.python.values import (
    UNKNOWN,
    UNLISTED,
    Api,
    Budget,
    Instance,
    Lambda,
    LexicalScope,
    Reference,
    Value,
    is_class,
    is_name,
    placed_text,
)

_REFUSED = (TypeError, ValueError, LookupError, OverflowError, re.error)


class Runtime(Protocol):
    """The part of the interpreter that evaluating an expression needs."""

    budget: Budget
    modules: Modules

    def data(self, value: Value) -> Value: ...
    def attribute(self, value: Value, name: str) -> Value: ...
    def call(
        self,
        name: str,
        callee: Value,
        arguments: list[Value],
        named: dict[str, Value],
        scope: LexicalScope,
        receiver: Value = UNKNOWN,
    ) -> Value: ...
    def filled(self, template: str, values: Value, *, indents: bool = False) -> Value: ...
    def patch(self, owner: Value, name: str, value: Value) -> None: ...


@lru_cache(maxsize=2048)
def expression(text: str) -> ast.expr:
    try:
        statement = parse_python(f"({text}\n)").body[0]
    except SyntaxError:
        return ast.Constant(...)
    return statement.value if isinstance(statement, ast.Expr) else ast.Constant(...)


def evaluate(code: Code, scope: LexicalScope, runtime: Runtime) -> Value:
    if code.text.isidentifier() and code.text not in ("None", "True", "False"):
        return scope.find(code.text)
    return Evaluator(scope, runtime, code.line).value(expression(code.text))


def truth(value: Value) -> bool | None:
    if isinstance(value, Api | Lambda) or (isinstance(value, Instance) and value.is_followed):
        return True
    if value == "" and not getattr(value, "whole", True):
        return None
    return bool(value) if isinstance(value, (*builtin.SCALARS, list, tuple, dict)) else None


class Evaluator:
    def __init__(self, scope: LexicalScope, runtime: Runtime, line: int) -> None:
        self._scope, self._runtime, self._line = scope, runtime, line

    def value(self, node: ast.expr) -> Value:
        self._runtime.budget.spend()
        try:
            return self._value(node)
        except _REFUSED:
            return UNKNOWN

    def assign(self, target: ast.expr, value: Value) -> None:
        match target:
            case ast.Name():
                self._scope.names[target.id] = value
            case ast.Attribute():
                self._runtime.patch(self.value(target.value), target.attr, value)
            case ast.Subscript():
                table, key = self._data(target.value), self._data(target.slice)
                if isinstance(table, dict) and isinstance(key, str) and getattr(key, "whole", True):
                    table[str(key)] = value
                elif table is self._scope.module.members:
                    table[UNLISTED] = UNKNOWN
            case ast.Tuple() | ast.List():
                items = self._items(self._runtime.data(value))
                for index, part in enumerate(target.elts):
                    self.assign(part, items[index] if len(items) == len(target.elts) else UNKNOWN)

    def _data(self, node: ast.expr) -> Value:
        return self._runtime.data(self.value(node))

    def _items(self, value: Value) -> list[Value]:
        return builtin.items_of(value, self._runtime.budget)

    def _value(self, node: ast.expr) -> Value:
        runtime, budget = self._runtime, self._runtime.budget
        match node:
            case ast.Constant(value=str(text)):
                return placed_text(storable(text), self._scope.module.path, self._line + node.lineno - 1)
            case ast.Constant(value=constant):
                return constant if isinstance(constant, builtin.SCALARS) else UNKNOWN
            case ast.Name():
                return self._scope.find(node.id)
            case ast.Attribute():
                return runtime.attribute(self.value(node.value), node.attr)
            case ast.Call():
                return self._call(node)
            case ast.List() | ast.Tuple() | ast.Set():
                return self._sequence(node.elts)
            case ast.Dict():
                pairs = zip(node.keys, node.values, strict=True)
                parts = [[(self._data(key), self.value(value))] if key else self._data(value) for key, value in pairs]
                return builtin.dictionary(parts, {}, budget)
            case ast.JoinedStr():
                place = placed_text(" " * 80, self._scope.module.path, self._line + node.lineno - 1)
                return builtin.joined([self._data(part) for part in node.values], budget, place)
            case ast.FormattedValue():
                value = self._data(node.value)
                return value if isinstance(value, builtin.SCALARS) else builtin.GAP
            case ast.BinOp(op=ast.Add()):
                return builtin.added(self._data(node.left), self._data(node.right), budget)
            case ast.BinOp(op=ast.Mod()) if isinstance(template := self._data(node.left), str):
                return runtime.filled(template, self.value(node.right))
            case ast.BinOp(op=ast.Mult()):
                return builtin.repeated(self._data(node.left), self._data(node.right), budget)
            case ast.Lambda():
                return Lambda(node, self._scope, self._line)
            case ast.NamedExpr():
                self.assign(node.target, value := self.value(node.value))
                return value
            case ast.Subscript():
                return self._subscript(node)
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp():
                return [inner.value(node.elt) for inner in self._loops(node.generators)]
            case ast.DictComp():
                rows = [(inner._data(node.key), inner.value(node.value)) for inner in self._loops(node.generators)]
                return builtin.dictionary([rows], {}, budget)
        return self._logic(node)

    def _logic(self, node: ast.expr) -> Value:
        match node:
            case ast.UnaryOp(op=ast.Not()):
                known = self.test(node.operand)
                return UNKNOWN if known is None else not known
            case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int(number))):
                return -number
            case ast.IfExp():
                return self.value(node.orelse if self.test(node.test) is False else node.body)
            case ast.BoolOp():
                decisive, certain, value = isinstance(node.op, ast.Or), True, None
                for part in node.values:
                    known = truth(value := self._data(part))
                    if known is decisive:
                        return value if certain or not isinstance(value, str) else UNKNOWN
                    certain &= known is not None
                return value if certain else UNKNOWN
            case ast.Compare(ops=[operator], comparators=[right]):
                name = type(operator).__name__
                return builtin.compared(name, self._data(node.left), self._data(right), self._runtime.budget)
        return UNKNOWN

    def test(self, node: ast.expr) -> bool | None:
        """Whether a condition holds, or None. Another module's flag may be set at run time, so it is not followed."""
        value = self.value(node)
        if isinstance(value, Reference) and (self._scope.owner or not isinstance(self._runtime.data(value), str | Api)):
            return None
        return truth(self._runtime.data(value))

    def _sequence(self, nodes: list[ast.expr]) -> list[Value]:
        return [
            item
            for node in nodes
            for item in (self._items(self._data(node.value)) if isinstance(node, ast.Starred) else [self.value(node)])
        ]

    def _call(self, node: ast.Call) -> Value:
        if isinstance(node.func, ast.Attribute):
            name, receiver = node.func.attr, self.value(node.func.value)
            callee = self._runtime.attribute(receiver, name)
        else:
            name, receiver, callee = getattr(node.func, "id", ""), UNKNOWN, self.value(node.func)
        arguments = self._sequence(list(map(self._without_type_arguments, node.args)))
        updates_globals = receiver is self._scope.module.members and name == "update"
        if updates_globals and UNKNOWN in map(self._runtime.data, arguments):
            receiver[UNLISTED] = UNKNOWN
        named: dict[str, Value] = {}
        for keyword in node.keywords:
            if keyword.arg:
                named[keyword.arg] = self.value(keyword.value)
            elif isinstance(table := self._data(keyword.value), dict):
                named |= {key: table[key] for key in self._items(table) if is_name(key)}
        return self._runtime.call(name, callee, arguments, named, self._scope, receiver)

    def _without_type_arguments(self, node: ast.expr) -> ast.expr:
        """The class alone, for an argument such as `Texts["Column"]`."""
        match node:
            case ast.Subscript(value=ast.Name(name)) if name[0].isupper() and is_class(self._data(node.value)):
                return node.value
        return node

    def _subscript(self, node: ast.Subscript) -> Value:
        owner = self.value(node.value)
        if isinstance(owner, Reference) and owner.dotted == "sys.modules":
            return Reference(name) if isinstance(name := self._data(node.slice), str) else UNKNOWN
        if not isinstance(owner := self._runtime.data(owner), str | list | tuple | dict):
            return UNKNOWN
        if not isinstance(node.slice, ast.Slice):
            key = self._data(node.slice)
            if isinstance(owner, dict) and is_name(key) and key not in owner and "doc" in ast.unparse(node.value):
                self._runtime.modules.read_imported()
            return owner[key] if isinstance(key, str | int) else UNKNOWN
        bounds = (self._data(part) if part else None for part in (node.slice.lower, node.slice.upper, node.slice.step))
        part = owner[slice(*bounds)]
        return builtin.joined([part], self._runtime.budget, owner) if isinstance(part, str) else self._items(part)

    def _loops(self, loops: list[ast.comprehension]) -> Iterator["Evaluator"]:
        if not loops:
            yield self
            return
        inner = Evaluator(LexicalScope(self._scope.module, {}, self._scope), self._runtime, self._line)
        for item in self._items(self._data(loops[0].iter)):
            self._runtime.budget.spend()
            inner.assign(loops[0].target, item)
            passes = [inner.test(condition) for condition in loops[0].ifs]
            if False not in passes:
                if None in passes:
                    inner.assign(loops[0].target, UNKNOWN)  # It marks the result as incomplete.
                yield from inner._loops(loops[1:])
