"""Follows one call through a function's body, to tell whether it raises. No code runs."""

import ast
import re
from collections.abc import Sequence
from enum import Enum, auto

from kb.ingest.python.evaluator import Evaluator
from kb.ingest.python.imports import absolute
from kb.ingest.python.interpreter import Interpreter
from kb.ingest.python.parsing import function_tree
from kb.ingest.python.standard_library import is_standard
from kb.ingest.python.values import UNKNOWN, Api, Bound, Reference, Value, is_function

_DEPTH = 4
_WARNS = re.compile(r"warn|deprecat", re.IGNORECASE)
_READING = ("get", "keys", "values", "items", "copy")
_PURE = ("len", "list", "tuple", "set", "frozenset", "sorted", "dict", "str", "isinstance")


class End(Enum):
    """How some statements may end."""

    NEXT = auto()
    RETURN = auto()
    RAISE = auto()
    LOOP = auto()  # With `break` or `continue`.


class _Raises(Exception):
    """Evaluating an expression would surely raise. The argument is the message."""


class Trial(Evaluator):
    """One call. Its `message` is what it raises, or else what it surely warns of."""

    def __init__(
        self, function: Api, given: dict[str, Value], interpreter: Interpreter, callers: Sequence[Api] = ()
    ) -> None:
        assert function.scope
        definition = function.definitions[0]
        unknown = dict.fromkeys((parameter.name.lstrip("*") for parameter in definition.parameters), UNKNOWN)
        super().__init__(function.scope.inner(unknown | given), interpreter, definition.line)
        self._interpreter, self._stack, self._given = interpreter, (*callers, function), list(given.values())
        self._is_guessing = False
        self.message: str | None = None
        tree = function_tree(interpreter.modules.source(function))
        self.ends = self._block(tree.body) if tree else set(End)

    def _block(self, body: Sequence[ast.stmt]) -> set[End]:
        ends = {End.NEXT}
        for statement in body:
            if End.NEXT in ends:
                try:
                    ends = ends - {End.NEXT} | self._statement(statement)
                except _Raises as error:
                    ends, self.message = ends - {End.NEXT} | {End.RAISE}, error.args[0]
                self._forget_keys(statement)
        return ends

    def _statement(self, node: ast.stmt) -> set[End]:
        match node:
            case ast.Return() | ast.Expr():
                self.value(node.value or ast.Constant(None))
                return {End.RETURN if isinstance(node, ast.Return) else End.NEXT}
            case ast.Raise():
                raise _Raises(self._text(node.exc))
            case ast.Break() | ast.Continue():
                return {End.LOOP}
            case ast.If() if (holds := self.test(node.test)) is not None:
                return self._block(node.body if holds else node.orelse)
            case ast.If():
                return self._either(node, node.body, node.orelse)
            case ast.With():
                return {End.NEXT} | ends if End.RAISE in (ends := self._block(node.body)) else ends  # It may suppress.
            case ast.Try():
                ends = self._block(node.body)
                if End.RAISE in ends and node.handlers:
                    self.message, handlers = None, [handler.body for handler in node.handlers]
                    is_sure = ends == {End.RAISE} and len(handlers) == 1
                    return self._block(handlers[0]) if is_sure else ends | self._either(node, *handlers)
                return ends - {End.NEXT} | self._block(node.orelse + node.finalbody) if End.NEXT in ends else ends
            case ast.For() if UNKNOWN not in (items := self._items(self._data(node.iter))) and not node.orelse:
                return self._loop(node, items)
            case ast.For() | ast.While():
                self._forget(node)
                return self._either(node, node.body, node.orelse) - {End.LOOP} | {End.NEXT}
            case ast.Match():
                return self._either(node, [], *(case.body for case in node.cases))
            case ast.Assign(targets=[ast.Name() | ast.Tuple() as target]) | ast.AnnAssign(ast.Name() as target):
                self.assign(target, self.value(node.value or ast.Constant(...)))
            case ast.ImportFrom():
                module = absolute("." * node.level + (node.module or ""), self._scope.module.package)
                self._scope.names |= {one.asname or one.name: Reference(module, (one.name,)) for one in node.names}
            case _:
                self._forget(node)
        return {End.NEXT}

    def _loop(self, node: ast.For, items: list[Value]) -> set[End]:
        ends = {End.NEXT}
        for item in items:
            self.assign(node.target, item)
            once = self._block(node.body)
            if End.LOOP in once and any(isinstance(part, ast.Break) for part in ast.walk(node)):
                return ends | once - {End.LOOP} | self._either(node, node.body) - {End.LOOP}
            ends |= once - {End.LOOP}
            if not once & {End.NEXT, End.LOOP}:
                return ends - {End.NEXT}
        return ends

    def _either(self, node: ast.stmt, *branches: Sequence[ast.stmt]) -> set[End]:
        """Follow each branch. What they assign is then not known."""
        before, ends = (self._is_guessing, self.message), set()
        names = dict(self._scope.names)
        for branch in branches:
            self._is_guessing = True
            self._scope.names.update(names)
            ends |= self._block(branch)
        self._is_guessing, self.message = before
        self._forget(node)
        return ends

    def _forget(self, node: ast.stmt) -> None:
        for part in ast.walk(node):
            match part:
                case ast.Name(name, ast.Store()) | ast.Subscript(ast.Name(name), ctx=ast.Store() | ast.Del()):
                    self._scope.names[name] = UNKNOWN

    def assign(self, target: ast.expr, value: Value) -> None:
        if isinstance(target, ast.Name | ast.Tuple):
            super().assign(target, value)

    def _data(self, node: ast.expr) -> Value:
        """A module's empty table is there to be filled at run time."""
        value = super()._data(node)
        is_shared = isinstance(node, ast.Name | ast.Attribute) and getattr(node, "id", "") not in self._scope.names
        return UNKNOWN if is_shared and value in ({}, []) else value

    def _subscript(self, node: ast.Subscript) -> Value:
        table, key = self._data(node.value), self._data(node.slice)
        if isinstance(table, dict) and isinstance(key, str) and key in self._given and key not in table:
            raise _Raises(None)
        return super()._subscript(node)

    def _call(self, node: ast.Call) -> Value:
        callee = self.value(node.func)
        if is_standard(callee) and callee.dotted.removeprefix("builtins.") in _PURE:
            return super()._call(node)
        match callee := UNKNOWN if is_standard(callee) else self._runtime.data(callee):
            case Bound(receiver, name):
                is_own = any(receiver is value for value in self._scope.names.values())
                return super()._call(node) if isinstance(receiver, str) or name in _READING or is_own else UNKNOWN
        if _WARNS.search(ast.unparse(node.func)) and not self._is_guessing:
            self.message = self.message or self._text(node)
        elif (
            is_function(callee)
            and callee.definitions
            and callee.scope
            and not (callee.native or callee.method_kind)
            and len(self._stack) <= _DEPTH
            and not any(callee is caller for caller in self._stack)
        ):
            self._enter(callee, node)
        else:
            self._sequence(node.args)  # An argument may raise.
        return UNKNOWN

    def _enter(self, callee: Api, node: ast.Call) -> None:
        """Follow a function that is given what this call is about."""
        names = [one.name for one in callee.parameters if one.name not in "/*"]
        given = {name: self._data(value) for name, value in zip(names, node.args, strict=False) if name[0] != "*"}
        given |= {one.arg: self._data(one.value) for one in node.keywords if one.arg in names}
        tables = (self._data(one.value) for one in node.keywords if not one.arg)
        unpacked = {key: value for table in tables if isinstance(table, dict) for key, value in table.items()}
        strays = {key: value for key, value in unpacked.items() if key not in names}
        rest = next((name[2:] for name in names if name.startswith("**")), None)
        is_wrapped = any("(" in code.text for code in callee.definitions[0].decorators)
        if strays and not rest and not is_wrapped:
            raise _Raises(None)
        given |= {rest: strays} if rest and strays else {}
        if strays or any(value is own for value in given.values() for own in self._given):
            inner = Trial(callee, given, self._interpreter, self._stack)
            if inner.ends == {End.RAISE}:
                raise _Raises(inner.message)
            self.message = self.message or inner.message

    def _forget_keys(self, node: ast.stmt) -> None:
        """Calls that were not followed may have taken keys out of a table."""
        names = self._scope.names
        for call in (part for part in ast.walk(node) if isinstance(part, ast.Call)):
            given = [*call.args, *(one.value for one in call.keywords if one.arg)]
            match call.func, given:
                case ast.Attribute(ast.Name(name), "pop"), [ast.Constant(key), *_] if isinstance(names.get(name), dict):
                    names[name].pop(key, None)
                case ast.Attribute(table, "pop" | "popitem" | "clear"), _:
                    given.append(table)
            names |= {one.id: UNKNOWN for one in given if isinstance(one, ast.Name) and type(names.get(one.id)) is dict}

    def _text(self, node: ast.expr | None) -> str | None:
        text = self._data(node.args[0]) if isinstance(node, ast.Call) and node.args else None
        return " ".join(text.split()) if isinstance(text, str) and " " in text else None
