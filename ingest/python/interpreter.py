"""Follows a module's statements as importing would, on stand-ins for its objects. No code of the source runs.

Where a condition is unknown, both branches are followed and the first one wins."""

from collections.abc import Sequence

from ingest.python import plain
from ingest.python import statements as kept
from ingest.python.calls import call_standard, is_function, is_standard, wrapping
from ingest.python.conventions import Conventions
from ingest.python.evaluator import Evaluator, evaluate, expression
from ingest.python.functions import Functions
from ingest.python.imports import Imports
from ingest.python.layout import Location
from ingest.python.modules import Modules
from ingest.python.patches import Patches
from ingest.python.statements import Code, Outline, Statement
from ingest.python.values import (
    UNKNOWN,
    Api,
    Bound,
    Budget,
    Exhausted,
    Instance,
    Module,
    Reference,
    Scope,
    Value,
    docstring_in,
    is_name,
)
from ingest.runner import Runner
from kb.model.records import Problem
from kb.names.dotted import last_part

_STATEMENT_STEPS = 100_000
_MODULE_STEPS = 500_000
_CALL_DEPTH = 6
_PROPERTIES = ("property", "getter", "setter", "deleter")
_RETURNED = "<returned>"


class Interpreter:
    def __init__(self, locations: dict[str, Location], conventions: Conventions, runner: Runner, label: str) -> None:
        self.modules = Modules(locations, runner, label, self._run_module)
        self.patches = Patches(self.modules)
        self.budget = Budget(0)
        self._conventions = conventions
        self._functions = Functions(self.modules, conventions.attaching)
        self._imports = Imports(self.modules)
        self._depth = 0

    def settle(self) -> bool:
        """Do what was put off until all modules had been read. Return whether there was anything."""
        has_work = self._imports.complete() or self.patches.are_waiting
        self.patches.apply()
        return has_work

    def data(self, value: Value) -> Value:
        value = self.modules.resolve(value)
        if isinstance(value, Api) and value.type in ("attribute", None):
            return value.value
        return value

    def attribute(self, value: Value, name: str) -> Value:
        if isinstance(value, Reference):
            self.budget.spend(len(value.attributes))
            return Reference(value.module, (*value.attributes, name))
        return self.modules.member(value, name)

    def patch(self, owner: Value, name: str, value: Value) -> None:
        is_variable = isinstance(value, Api) and value.type == "attribute"
        self.patches.set(owner, name, value.value if is_variable else value)

    def call(self, name: str, callee: Value, arguments: list[Value], named: dict[str, Value], scope: Scope) -> Value:
        names = {name, last_part(callee.dotted)} if isinstance(callee, Reference) else {name}
        if names & self._conventions.docstring_functions and len(arguments) == 2 and not isinstance(arguments[0], str):
            self.patch(arguments[0], "__doc__", arguments[1])
            return arguments[0]
        if names & self._conventions.docstring_by_name_functions and len(arguments) > 2:
            self._document_by_name(*map(self.data, arguments[:3]))
            return None
        if is_standard(callee):
            result = call_standard(callee.dotted, arguments, named, scope, self)
            if result is not NotImplemented:
                return result
            if callee.module == "builtins" or callee.attributes == ("partial",):
                return UNKNOWN
        callee = self.data(callee)
        if isinstance(callee, Bound):
            if callee.name == "wraps" and arguments:
                return wrapping(arguments[0], self.data(callee.receiver))
            if isinstance(callee.receiver, str) or callee.name in ("extend", "update", "split"):
                arguments, named = list(map(self.data, arguments)), {k: self.data(v) for k, v in named.items()}
            return plain.call_method(callee.receiver, callee.name, arguments, named, self.budget)
        if isinstance(callee, Api) and callee.type == "class":
            return Instance(callee)
        is_followed = is_function(callee) and self._depth < _CALL_DEPTH and self._functions.is_worth(callee, arguments)
        result = self._run_function(callee, arguments, named) if is_followed else UNKNOWN
        # What takes one function, and gives we know not what, is a decorator.
        if len(arguments) == 1 and is_function(wrapped := arguments[0]):
            if not is_function(result):
                return wrapped
            if not result.docstring and not result.name:
                return wrapping(result, wrapped)
        return result

    def _document_by_name(self, module: Value, name: Value, text: Value) -> None:
        if isinstance(module, str) and is_name(name):
            match text:
                case [str(member), docstring]:
                    self.patch(Reference(str(module), (str(name), str(member))), "__doc__", docstring)
                case _:
                    self.patch(Reference(str(module), (str(name),)), "__doc__", text)

    def _run_function(self, function: Api, arguments: list[Value], named: dict[str, Value]) -> Value:
        assert function.scope
        scope = function.scope.inner({})
        rest, named = [UNKNOWN] * bool(function.has_receiver) + arguments, dict(named)
        for parameter in function.definitions[0].parameters:
            name = parameter.name.lstrip("*")
            if parameter.name.startswith("**"):
                scope.names[name] = named
            elif parameter.name.startswith("*"):
                scope.names[name], rest = rest, []
            elif name in named:
                scope.names[name] = named.pop(name)
            elif rest and name != "/":
                scope.names[name] = rest.pop(0)
            else:
                scope.names[name] = evaluate(Code(parameter.default or "...", function.line), function.scope, self)
        before = self.budget.steps
        self._depth += 1
        try:
            self._block(self._functions.body(function), scope)
        finally:
            self._depth -= 1
            self._functions.note_cost(function, before - self.budget.steps)
        return scope.names.get(_RETURNED, UNKNOWN)

    def _run_module(self, module: Module, outline: Outline) -> None:
        outer, self._depth = (self.budget, self._depth), 0
        scope, steps, gave_up = Scope(module, module.members, None, module), _MODULE_STEPS, False
        for statement in outline.body:
            allowed = min(steps, _STATEMENT_STEPS)
            self.budget = Budget(allowed)
            try:
                self._block([statement], scope)
            except Exhausted:
                gave_up |= allowed < _STATEMENT_STEPS
            except RecursionError:
                gave_up = True
            except Exception as error:  # One odd file must not stop a build.
                message = f"kb failed on a statement here ({type(error).__name__}: {error}). Report it."
                self.modules.problems.append(Problem(module.path, getattr(statement, "line", None), message))
            steps -= allowed - self.budget.steps
        self.budget, self._depth = outer
        if gave_up:
            message = "computes too much to follow without running it, so some names or docstrings may be missing."
            self.modules.problems.append(Problem(module.path, None, f'{message} "inspect: true" imports instead.'))

    def _block(self, statements: Sequence[Statement], scope: Scope) -> str | None:
        """Return the keyword of the jump that ended it, if one did."""
        for statement in statements:
            self.budget.spend()
            jump = None
            match statement:
                case kept.Function():
                    self._define_function(statement, scope)
                case kept.Import():
                    self._imports.bind(statement, scope)
                case kept.Assign():
                    self._assign(statement, scope)
                case kept.Class():
                    self._define_class(statement, scope)
                case kept.Call():
                    evaluate(statement.code, scope, self)
                case kept.Delete():
                    for name in statement.names:
                        scope.names.pop(name, None)
                case kept.If():
                    jump = self._branch(statement, scope)
                case kept.Try():
                    self._block([s for s in statement.handlers if not isinstance(s, kept.Assign | kept.Call)], scope)
                    jump = self._block(statement.body, scope)
                case kept.For():
                    jump = self._loop(statement, scope)
                case kept.Jump():
                    if statement.value:
                        scope.names[_RETURNED] = evaluate(statement.value, scope, self)
                    jump = statement.keyword
            if jump:
                return jump
        return None

    def _branch(self, statement: kept.If, scope: Scope) -> str | None:
        test = statement.test.text
        if test.endswith("TYPE_CHECKING"):
            typed, actual = statement.body, statement.otherwise
            if test.startswith("not "):
                typed, actual = actual, typed
            before = dict(scope.names)
            self._block(typed, scope)
            for name, value in scope.names.items():
                if scope.owner and value is not before.get(name) and (actual or name in before):
                    self.patches.declare(scope.owner, name, value)
            scope.names.update(before)
            return self._block(actual, scope)
        known = Evaluator(scope, self, statement.test.line).test(expression(test))
        if known is not None:
            return self._block(statement.body if known else statement.otherwise, scope)
        jumps = {self._block(statement.otherwise, scope), self._block(statement.body, scope)}
        return jumps.pop() if len(jumps) == 1 else None

    def _loop(self, statement: kept.For, scope: Scope) -> str | None:
        evaluator = Evaluator(scope, self, statement.items.line)
        for item in plain.items_of(self.data(evaluate(statement.items, scope, self)), self.budget):
            self.budget.spend(1 + len(statement.body))
            evaluator.assign(expression(statement.target), item)
            jump = self._block(statement.body, scope)
            if jump in ("return", "break"):
                return jump if jump == "return" else None
        return None

    def _assign(self, statement: kept.Assign, scope: Scope) -> None:
        owner = scope.owner
        try:
            value = evaluate(statement.value, scope, self) if statement.value else UNKNOWN
        except Exhausted:
            if not owner:
                raise
            value = UNKNOWN  # A huge table is a variable all the same.
        if owner and owner.fields is not None and statement.type:
            owner.fields.append(statement)
        for target in statement.targets:
            if statement.adds:
                before = evaluate(Code(target, statement.line), scope, self)
                value = plain.added(self.data(before), self.data(value), self.budget)
            if not owner or not target.isidentifier():
                Evaluator(scope, self, statement.line).assign(expression(target), value)
            elif target == "__doc__":
                self.patch(owner, target, value)
                scope.names[target] = value
            elif isinstance(value, Api | Reference) and not statement.docstring:
                self._bind(target, value, scope)
            elif value is not UNKNOWN or not is_function(scope.names.get(target)):
                variable = self._new(target, "attribute", statement.line, statement.docstring, scope)
                variable.assignment = statement
                variable.value = self.data(value) if isinstance(value, Api | Reference) else value
                self._bind(target, variable, scope)

    def _new(self, name: str, kind: str, line: int, docstring: Code | None, scope: Scope) -> Api:
        qualified = f"{scope.owner.name}.{name}" if scope.owner and scope.owner.name else ""
        path = scope.module.path
        return Api(qualified, kind, path, line, docstring_in(path, docstring), scope.module.is_stub)

    def _bind(self, name: str, value: Value, scope: Scope) -> None:
        scope.names[name] = value
        if scope.owner is scope.module:
            scope.module.imports.pop(name, None)

    def _define_function(self, statement: kept.Function, scope: Scope) -> None:
        function = self._new(statement.name, "function", statement.line, statement.docstring, scope)
        function.definitions, function.scope = (statement,), scope
        marks = [_mark(code) for code in statement.decorators]
        previous = scope.names.get(statement.name)
        if scope.owner and scope.owner.type == "class":
            function.has_receiver = "staticmethod" not in marks
        if any(mark.lower().endswith("property") or mark in _PROPERTIES for mark in marks):
            if isinstance(previous, Api) and previous.type == "property":
                return
            function.type = "property"
        function.is_overload = any(mark.lstrip("_") == "overload" for mark in marks)
        if isinstance(previous, Api) and previous.is_overload:
            if function.is_overload:
                previous.definitions += function.definitions
                previous.docstring = previous.docstring or function.docstring
                return
            function.definitions += previous.definitions
            function.docstring = function.docstring or previous.docstring
        elif is_function(previous) and previous.name == function.name:
            function.docstring = function.docstring or previous.docstring
        self._bind(statement.name, self._decorated(function, statement.decorators, scope), scope)

    def _define_class(self, statement: kept.Class, scope: Scope) -> None:
        made = self._new(statement.name, "class", statement.line, statement.docstring, scope)
        bases = (Code(base.text.partition("[")[0], base.line) for base in statement.bases)
        made.bases = tuple(evaluate(base, scope, self) for base in bases)
        marks = map(_mark, statement.decorators + statement.bases)
        if any(mark in ("dataclass", "define", "frozen", "NamedTuple", "TypedDict") for mark in marks):
            made.fields = []
        self._block(statement.body, scope.inner(made.members, made))
        self._bind(statement.name, self._decorated(made, statement.decorators, scope), scope)

    def _decorated(self, api: Api, decorators: tuple[Code, ...], scope: Scope) -> Api:
        """The definition as written stays, since it says more than a wrapper. Its docstring may change."""
        for code in reversed(decorators):
            head = evaluate(Code(code.text.partition("(")[0], code.line), scope, self)
            if is_standard(head):
                if head.dotted == "functools.wraps" and not scope.owner:
                    api = self.call("", evaluate(code, scope, self), [api], {}, scope)
            elif is_function(decorator := self.data(head)) and self._functions.is_shaping(decorator):
                result = self.call("", evaluate(code, scope, self), [api], {}, scope)
                if isinstance(result, Api) and result.docstring:
                    api.docstring = result.docstring
        return api


def _mark(code: Code) -> str:
    """The bare name of a decorator or a base: `dataclass` for `dataclasses.dataclass(frozen=True)`."""
    return last_part(code.text.partition("(")[0])
