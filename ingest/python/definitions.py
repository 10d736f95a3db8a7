"""The statements that make an API: `def`, `class` and assignments, with their decorators."""

import ast
import re
from collections.abc import Callable, Sequence

from kb.ingest.python import builtin_types as builtin
from kb.ingest.python import statements as kept
from kb.ingest.python.calls import Calls
from kb.ingest.python.conventions import Conventions
from kb.ingest.python.evaluator import Evaluator, Runtime, evaluate, expression
from kb.ingest.python.standard_library import METHOD_KINDS, is_standard
from kb.ingest.python.statements import Code, Statement
from kb.ingest.python.values import (
    UNKNOWN,
    UNLISTED,
    Api,
    Instance,
    LexicalScope,
    OverBudget,
    PlacedText,
    Reference,
    Value,
    docstring_in,
    is_class,
    is_function,
)
from kb.model.apis import MethodKind
from kb.names.dotted import last_part, parts

_OWN_MEMBERS = re.compile(r"\b(?:dir|vars)\(cls\)|\bcls\.__dict__")


class Definitions:
    def __init__(self, runtime: Runtime, calls: Calls, conventions: Conventions) -> None:
        self._runtime, self._calls, self._conventions = runtime, calls, conventions

    def assign(self, statement: kept.Assign, scope: LexicalScope) -> None:
        runtime, owner = self._runtime, scope.owner
        try:
            value = evaluate(statement.value, scope, runtime) if statement.value else UNKNOWN
        except OverBudget:
            if not owner:
                raise
            value = UNKNOWN  # A huge table is a variable all the same.
        if is_class(owner) and (statement.type or (statement.value and self._is_field(statement.value))):
            owner.fields.append(statement)
        for target in statement.targets:
            if statement.adds:
                before = evaluate(Code(target, statement.line), scope, runtime)
                value = builtin.added(runtime.data(before), runtime.data(value), runtime.budget)
            if not owner or not target.isidentifier():
                Evaluator(scope, runtime, statement.line).assign(expression(target), value)
            elif target == "__doc__":
                runtime.patch(owner, target, value)
                scope.names[target] = value
            elif isinstance(value, Api | Reference) and not statement.docstring and not statement.is_type_alias:
                self._bind(target, value, scope)
            elif value is not UNKNOWN or not is_function(scope.names.get(target)):
                self._bind(target, self._variable(target, value, statement, scope), scope)

    def define_function(self, statement: kept.Function, scope: LexicalScope) -> None:
        function = self._new(statement.name, "function", statement.line, statement.docstring, scope)
        function.definitions, function.scope = (statement,), scope
        marks = [bare_name(code) for code in statement.decorators]
        previous = scope.names.get(statement.name)
        if is_class(scope.owner):
            function.method_kind = next((METHOD_KINDS[m] for m in marks if m in METHOD_KINDS), MethodKind.INSTANCE)
        if any(map(self._conventions.properties.match, marks)):
            if isinstance(previous, Api) and previous.type == "property":
                return
            function.type = "property"
            if self._conventions.accessors.match(returned := (statement.returns or "").partition("[")[0]):
                function.accessor = Reference(scope.module.name, tuple(parts(returned)))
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
        self._define(statement, function, scope)

    def define_class(
        self, statement: kept.Class, scope: LexicalScope, run: Callable[[Sequence[Statement], LexicalScope], object]
    ) -> None:
        made = self._new(statement.name, "class", statement.line, statement.docstring, scope)
        bases = (Code(base.text.partition("[")[0], base.line) for base in statement.bases)
        made.bases = tuple(evaluate(base, scope, self._runtime) for base in bases)
        made.statement, made.scope = statement, scope
        inner = scope.inner(made.members, made)
        run(statement.body, inner)
        for name, member in list(made.members.items()):
            if isinstance(member, Api) and isinstance(member.value, Instance):
                self._calls.method(member.value, "__set_name__", [made, name])
        self._define(statement, made, scope)

    def _define(self, statement: kept.Function | kept.Class, api: Api, scope: LexicalScope) -> None:
        try:
            api = self._decorated(api, statement.decorators, scope)
        except OverBudget:
            self._runtime.patch(api, "__doc__", UNKNOWN)
            raise
        finally:
            self._bind(statement.name, api, scope)

    def _is_field(self, value: Code) -> bool:
        return "(" in value.text and bool(self._conventions.fields.match(bare_name(value)))

    def _variable(self, name: str, value: Value, statement: kept.Assign, scope: LexicalScope) -> Api:
        variable = self._new(name, "attribute", statement.line, statement.docstring, scope)
        variable.assignment, variable.scope = statement, scope
        variable.value = value = self._runtime.data(value) if isinstance(value, Api | Reference) else value
        if isinstance(value, Instance) and not variable.docstring and "__doc__" in value.members:
            self._runtime.patch(variable, "__doc__", value.members["__doc__"] or UNKNOWN)
        if is_class(scope.owner) and statement.value:
            variable.docstring = variable.docstring or self._described(statement.value, scope)
            if isinstance(value, Instance):  # A descriptor that stands for a class is an accessor.
                seen = self._calls.method(value, "__get__", [None, scope.owner])
                variable.accessor = seen if isinstance(seen, Reference) or is_class(seen) else None
        return variable

    def _described(self, value: Code, scope: LexicalScope) -> PlacedText | None:
        """The description that a descriptor is given, as in `index = AxisProperty(doc="The labels.")`."""
        keywords = self._conventions.description_keywords
        is_likely = any(f"{keyword}=" in value.text for keyword in keywords)
        if is_likely and isinstance(call := expression(value.text), ast.Call):
            for keyword in call.keywords:
                if keyword.arg in keywords:
                    text = self._runtime.data(Evaluator(scope, self._runtime, value.line).value(keyword.value))
                    return text if isinstance(text, PlacedText) and text.strip() else None
        return None

    def _new(self, name: str, kind: str, line: int, docstring: Code | None, scope: LexicalScope) -> Api:
        qualified = f"{scope.owner.name}.{name}" if scope.owner and scope.owner.name else ""
        path = scope.module.path
        return Api(qualified, kind, path, line, docstring_in(path, docstring), scope.module.is_stub)

    def _bind(self, name: str, value: Value, scope: LexicalScope) -> None:
        scope.names[name] = value
        if scope.owner is scope.module:
            scope.module.imports.pop(name, None)

    def _decorated(self, api: Api, decorators: tuple[Code, ...], scope: LexicalScope) -> Api:
        """The API after its decorators. Only its docstring changes, since the definition says more than a wrapper."""
        runtime = self._runtime
        for code in reversed(decorators):
            head = evaluate(Code(code.text.partition("(")[0], code.line), scope, runtime)
            if is_standard(head):
                if head.dotted == "functools.wraps" and (not scope.owner or not api.docstring):
                    wrapper = runtime.call("", evaluate(code, scope, runtime), [api], {}, scope)
                    if isinstance(wrapper, Api) and scope.owner:
                        api.docstring = wrapper.docstring
                    elif isinstance(wrapper, Api):
                        api = wrapper
                continue
            decorator = runtime.data(head)
            if self._calls.may_change_api(decorator) or (is_class(api) and is_function(decorator)):
                result = runtime.call("", evaluate(code, scope, runtime), [api], {}, scope)
                if UNLISTED in api.members and self._only_replaces(decorator):
                    del api.members[UNLISTED]
                if isinstance(result, Api) and result.docstring is not None and result is not api:
                    runtime.patch(api, "__doc__", result.docstring)
        return api

    def _only_replaces(self, decorator: Value) -> bool:
        """Whether a class decorator goes through the members that the class has, and so adds none."""
        source = self._runtime.modules.source(decorator) if is_function(decorator) and decorator.definitions else ""
        return bool(_OWN_MEMBERS.search(source))


def bare_name(code: Code) -> str:
    """The last name in a decorator or a base: `dataclass` for `dataclasses.dataclass(frozen=True)`."""
    return last_part(code.text.partition("(")[0].partition("[")[0])
