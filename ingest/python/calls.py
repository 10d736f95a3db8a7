"""Calls of a package's own functions and classes. Only those that may shape a docstring or an export are followed."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from kb.ingest.python import builtin_types as builtin
from kb.ingest.python.conventions import Conventions
from kb.ingest.python.evaluator import Evaluator, Runtime, evaluate
from kb.ingest.python.parsing import body_of
from kb.ingest.python.standard_library import call_standard, is_standard, wrapping
from kb.ingest.python.statements import Code, Statement
from kb.ingest.python.values import (
    RECEIVER,
    RETURNED,
    UNKNOWN,
    Api,
    Bound,
    Instance,
    Lambda,
    LexicalScope,
    Partial,
    Reference,
    Value,
    is_class,
    is_function,
    is_name,
)
from kb.names.dotted import last_part

_CALL_DEPTH = 8
_COSTLY_STEPS = 20_000  # A function that took more is filling some registry, and is not followed again.
_SHORT_FUNCTION = 30  # Lines. A longer one is not just putting text together.
_NESTED_DEFINITION = re.compile(r"\n[^\S\n]+(?:class|def) ")
_OWN_ATTRIBUTE = re.compile(r"\bself\.(\w+)(?=(?:, [\w.]+)* [+|]?= )")

_Place = tuple[str, int]
_Named = dict[str, Value]


class Calls:
    def __init__(
        self, runtime: Runtime, conventions: Conventions, run: Callable[[Sequence[Statement], LexicalScope], object]
    ):
        names = "|".join(map(re.escape, sorted({"setattr", "globals", *conventions.attaching})))
        self._changes_api = re.compile(rf"__doc__|__all__|\b(?:{names})\(|^ +[A-Z]\w*\.\w+ = ", re.MULTILINE)
        self._runtime, self._conventions, self._run = runtime, conventions, run
        self._may_change: dict[_Place, bool] = {}
        self._documents: dict[Api, bool] = {}
        self._bodies: dict[_Place, tuple[Statement, ...]] = {}
        self._costly: set[_Place] = set()
        self.depth = 0

    def call(
        self,
        name: str,
        callee: Value,
        arguments: list[Value],
        named: _Named,
        scope: LexicalScope,
        receiver: Value = UNKNOWN,
    ) -> Value:
        """The result of a call. `name` is the callee as written, and `receiver` what stands before that name's dot."""
        runtime = self._runtime
        names = {name, last_part(callee.dotted)} if isinstance(callee, Reference) else {name}
        if (result := self._call_by_name(names, arguments)) is not NotImplemented:
            return result
        if is_standard(callee):
            result = call_standard(callee.dotted, arguments, named, scope, runtime)
            if result is not NotImplemented:
                return result
            if callee.module == "builtins":
                return UNKNOWN
        match callee := runtime.data(callee):
            case Bound(name="wraps") if arguments:
                return wrapping(arguments[0], runtime.data(callee.receiver))
            case Bound():
                return self._call_bound(callee, arguments, named)
            case Partial() if isinstance(callee.function, Api | Reference):
                runtime.budget.spend(len(callee.arguments))
                return self.call("", callee.function, [*callee.arguments, *arguments], callee.named | named, scope)
            case Lambda() if self.depth < _CALL_DEPTH:
                given = dict(zip((argument.arg for argument in callee.node.args.args), arguments, strict=False))
                self.depth += 1
                try:
                    return Evaluator(callee.scope.inner(given), runtime, callee.line).value(callee.node.body)
                finally:
                    self.depth -= 1
            case Instance(is_followed=True):
                receiver, callee = callee, runtime.modules.find(callee, "__call__")
            case Api(type="class"):
                return self._construct(callee, arguments, named)
        result = self._follow(callee, arguments, named, receiver) if is_function(callee) else UNKNOWN
        # A call that takes one function, and whose result is unknown, is taken for a decorator.
        if len(arguments) == 1 and is_function(wrapped := arguments[0]):
            if result is UNKNOWN or (isinstance(result, Instance) and not result.members.get("__doc__")):
                return wrapped
            if is_function(result) and not result.docstring and not result.name and not _is_decorator(result):
                return wrapping(result, wrapped)
        return result

    def method(self, instance: Instance, name: str, arguments: list[Value]) -> Value:
        """Call a special method, if the instance's class has it."""
        function = self._runtime.modules.find(instance, name) if instance.is_followed else None
        return self.run(function, arguments, {}, instance) if is_function(function) else UNKNOWN

    def may_change_api(self, callee: Value) -> bool:
        """Whether calling it may change a docstring, a class or a module's exports."""
        if isinstance(callee, Instance):
            return callee.is_followed
        if isinstance(callee, Partial) and isinstance(callee.function, Api | Reference):
            callee = self._runtime.modules.resolve(callee.function)
        if is_class(callee):
            return self._is_documenting(callee)
        if not is_function(callee) or not callee.definitions:
            return False
        place = (callee.path, callee.line)
        if place not in self._may_change:
            is_tool = self._conventions.docstring_tools.match(callee.definitions[0].name)
            self._may_change[place] = bool(is_tool or self._changes_api.search(self._runtime.modules.source(callee)))
        return self._may_change[place]

    def run(self, function: Api, arguments: list[Value], named: _Named, receiver: Value = UNKNOWN) -> Value:
        if not function.scope or function.scope.module.is_stub or self.depth >= _CALL_DEPTH:
            return UNKNOWN
        scope = function.scope.inner({})
        rest, named = [*self._implicit(function, receiver), *arguments], dict(named)
        if function.has_receiver and rest:
            scope.names[RECEIVER] = (rest[0], function.scope.owner)
        for parameter in function.parameters:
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
                default = Code(parameter.default or "...", function.line)
                scope.names[name] = evaluate(default, function.scope, self._runtime)
        before = self._runtime.budget.steps
        self.depth += 1
        try:
            self._run(self.body(function), scope)
        finally:
            self.depth -= 1
            if before - self._runtime.budget.steps > _COSTLY_STEPS and not self.may_change_api(function):
                self._costly.add((function.path, function.line))
        return scope.names.get(RETURNED, UNKNOWN)

    def body(self, function: Api) -> tuple[Statement, ...]:
        """The function's statements, parsed on demand. Modules are kept without them, since hardly any is needed."""
        place = (function.path, function.line)
        if place not in self._bodies:
            self._bodies[place] = body_of(self._runtime.modules.source(function), function.line)
        return self._bodies[place]

    def _call_bound(self, method: Bound, arguments: list[Value], named: _Named) -> Value:
        data, budget, is_text = self._runtime.data, self._runtime.budget, isinstance(method.receiver, str)
        if is_text or method.name in ("extend", "update", "split"):
            arguments, named = list(map(data, arguments)), {key: data(value) for key, value in named.items()}
        if is_text and method.name == "join":
            arguments = [list(map(data, builtin.items_of(items, budget))) for items in arguments]
        elif is_text and method.name == "format":
            named |= self._dotted_fields(method.receiver, named)
        return builtin.call_method(method.receiver, method.name, arguments, named, budget)

    def _call_by_name(self, names: set[str], arguments: list[Value]) -> Value:
        """The result of a function that data/python.yaml describes, or NotImplemented for any other."""
        runtime, known = self._runtime, self._conventions
        match arguments:
            case [owner, text] if names & known.docstring_functions and not isinstance(owner, str):
                runtime.patch(owner, "__doc__", text)
                return owner
            case [module, name, text, *_] if names & known.docstring_by_name_functions:
                module, name, text = map(runtime.data, (module, name, text))
                *member, text = text if isinstance(text, list) and len(text) == 2 else [text]
                if isinstance(module, str) and all(map(is_name, path := (name, *member))):
                    target = Reference(str(module), tuple(map(str, path)))
                    if not (is_function(found := runtime.modules.resolve(target)) and found.docstring):
                        runtime.patch(target, "__doc__", text)
                return None
            case [text, table] if names & known.template_functions:
                text = runtime.data(text)
                return runtime.filled(text, table, indents=True) if isinstance(text, str) else text
            case [text] if names & known.dedent_functions:
                return builtin.dedented(runtime.data(text), runtime.budget)
        return NotImplemented

    def _dotted_fields(self, template: str, named: _Named) -> _Named:
        """The values of fields such as {params.core.data}, where they lead through the package's own tables."""
        found = {}
        for field in re.findall(r"\{(\w+(?:\.\w+)+)\}", template):
            first, *rest = field.split(".")
            value = named.get(first)
            for name in rest:
                member = self._runtime.attribute(value, name) if isinstance(value, Instance) else UNKNOWN
                value = self._runtime.data(member)
            found[field] = value
        return found

    def _follow(self, function: Api, arguments: list[Value], named: _Named, receiver: Value) -> Value:
        if function.definitions and (function.path, function.line) not in self._costly:
            definition = function.definitions[0]
            docstring = definition.docstring.text.count("\n") if definition.docstring else 0
            is_short = definition.last_line - definition.line - docstring < _SHORT_FUNCTION
            if self.may_change_api(function) or (
                UNKNOWN not in arguments
                and (is_short or _NESTED_DEFINITION.search(self._runtime.modules.source(function)))
            ):
                return self.run(function, arguments, named, receiver)
        if function.definitions and isinstance(instance := self._runtime.data(receiver), Instance):
            changed = _OWN_ATTRIBUTE.findall(self._runtime.modules.source(function))
            instance.members.update(dict.fromkeys(changed, UNKNOWN))
        return UNKNOWN

    def _implicit(self, function: Api, receiver: Value) -> list[Value]:
        """The argument that Python passes for `self` or `cls`."""
        if not function.has_receiver:
            return []
        receiver = self._runtime.data(receiver)
        if any(code.text == "classmethod" for code in function.definitions[0].decorators):
            return [receiver.of if isinstance(receiver, Instance) else receiver]
        if isinstance(receiver, Instance):
            return [replace(receiver, after=None) if receiver.after else receiver]
        return [] if is_class(receiver) else [UNKNOWN]

    def _construct(self, made: Api, arguments: list[Value], named: _Named) -> Value:
        if Reference("builtins", ("dict",)) in made.bases and self.depth:
            return builtin.dictionary(map(self._runtime.data, arguments), named, self._runtime.budget)
        instance = Instance(made, is_followed=self._is_documenting(made))
        if instance.is_followed and is_function(constructor := self._runtime.modules.find(made, "__init__")):
            self.run(constructor, arguments, named, instance)
        return instance

    def _is_documenting(self, made: Api) -> bool:
        """Whether a class's instances handle docstrings, or are descriptors, which may stand for something else."""
        if made not in self._documents:
            self._documents[made] = any(
                "__get__" in ancestor.members
                or self._conventions.docstring_tools.match(last_part(ancestor.name))
                or any(
                    is_function(member) and member.definitions and "__doc__" in self._runtime.modules.source(member)
                    for name, member in list(ancestor.members.items())
                    if name in ("__init__", "__call__") or self._conventions.docstring_tools.match(name)
                )
                for ancestor in self._runtime.modules.ancestry(made)
                if not ancestor.native
            )
        return self._documents[made]


def _is_decorator(function: Api) -> bool:
    """Whether a factory's result is a decorator, which takes the function alone. A wrapper takes any arguments."""
    return len(function.parameters) == 1 and not function.parameters[0].name.startswith("*")
