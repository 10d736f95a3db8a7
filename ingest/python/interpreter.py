"""Follows a module's statements as importing would, on stand-ins for its objects. No code of the source runs.

Where a condition is unknown, both branches are followed and the first one wins."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from kb.ingest.python import builtin_types as builtin
from kb.ingest.python import statements as kept
from kb.ingest.python.calls import Calls
from kb.ingest.python.conventions import Conventions
from kb.ingest.python.definitions import Definitions
from kb.ingest.python.evaluator import Evaluator, evaluate, expression
from kb.ingest.python.imports import Imports
from kb.ingest.python.layout import Location
from kb.ingest.python.lazy import bind_lazy_names
from kb.ingest.python.modules import Modules
from kb.ingest.python.patches import Patches
from kb.ingest.python.statements import ParsedModule, Statement
from kb.ingest.python.values import (
    RETURNED,
    UNKNOWN,
    Api,
    Budget,
    Instance,
    LexicalScope,
    Module,
    OverBudget,
    Reference,
    Value,
)
from kb.ingest.runner import Runner
from kb.model.records import Problem

_STATEMENT_STEPS = 100_000
_MODULE_STEPS = 500_000
_LEAST_STEPS = 50  # For each statement after those, which is enough to define something.


class Interpreter:
    def __init__(self, locations: dict[str, Location], conventions: Conventions, runner: Runner, label: str) -> None:
        self.modules = Modules(locations, runner, label, self._run_module)
        self.patches = Patches(self.modules)
        self.budget = Budget(0)
        self.conventions = conventions
        self.calls = Calls(self, conventions, self._block)
        self.call = self.calls.call
        self._definitions = Definitions(self, self.calls, conventions)
        self._imports = Imports(self.modules)
        self._steps = 0  # Left to the current module.
        self._is_guessing = False  # Whether a function is in a branch that it may not take.

    def apply_deferred(self) -> bool:
        """Do what was put off until all modules had been read. Return whether there was anything."""
        has_work = self._imports.complete() or self.patches.are_waiting
        self.patches.apply()
        return has_work

    def limited_to(self, steps: int) -> suppress:
        """A context that is left silently when it has taken that many steps."""
        self.budget = Budget(steps)
        return suppress(OverBudget, RecursionError)

    def data(self, value: Value) -> Value:
        value = self.modules.resolve(value)
        if isinstance(value, Api) and value.type in ("attribute", None):
            return value.value
        return value

    def attribute(self, value: Value, name: str) -> Value:
        if isinstance(value, Reference):
            self.budget.spend(len(value.attributes))
            return Reference(value.module, (*value.attributes, name))
        found = self.modules.member(value, name)
        if found is UNKNOWN and isinstance(instance := self.data(value), Instance) and name not in instance.members:
            return self.calls.method(instance, "__getattr__", [name])
        return found

    def patch(self, owner: Value, name: str, value: Value) -> None:
        if isinstance(value, Api) and value.type == "attribute":
            value = value.value
        if name == "__doc__" and self.calls.depth and not isinstance(owner, Reference):
            # The next decorator reads it, so it cannot wait unless it is not there yet.
            text = self.data(value)
            before = owner.members.get(name) if isinstance(owner, Instance) else self.modules.find(owner, name)
            value = text if isinstance(text, str) or isinstance(owner, Instance) else value
            is_cut = self._is_guessing and isinstance(text, str) and isinstance(before, str) and len(text) < len(before)
            if is_cut or (value is UNKNOWN and isinstance(before, str)):
                value = builtin.joined([before, UNKNOWN], self.budget)
        self.patches.set(owner, name, value)

    def filled(self, template: str, values: Value, *, indents: bool = False) -> Value:
        """`template % values`."""
        values = self.data(values)
        if isinstance(values, dict):
            keys = builtin.template_keys(template)
            if any(key not in values for key in keys):
                self.modules.read_imported()
            values = {key: self.data(values[key]) for key in keys if key in values}
        elif isinstance(values, list):
            values = list(map(self.data, builtin.items_of(values, self.budget)))
        return builtin.percent_formatted(template, values, self.budget, indents=indents)

    def _run_module(self, module: Module, parsed: ParsedModule) -> None:
        outer = (self.calls.depth, self._is_guessing, self._steps)
        self.calls.depth, self._is_guessing, self._steps = 0, False, _MODULE_STEPS
        scope = LexicalScope(module, module.members, None, module)
        self._each(parsed.body, scope)
        if "__getattr__" in module.members:
            with self._limited(module, None, _MODULE_STEPS):
                bind_lazy_names(scope, parsed, self, self.calls)
        self.calls.depth, self._is_guessing, self._steps = outer

    def _each(self, statements: Sequence[Statement], scope: LexicalScope) -> None:
        """Follow the body of a module or a class. A statement that takes too long, or fails, costs only itself."""
        for statement in statements:
            with self._limited(scope.module, getattr(statement, "line", None), _STATEMENT_STEPS):
                self._block([statement], scope, is_once=True)

    @contextmanager
    def _limited(self, module: Module, line: int | None, most: int) -> Iterator[None]:
        allowed = max(min(self._steps, most), _LEAST_STEPS)
        outer, self.budget = self.budget, Budget(allowed)
        try:
            yield
        except (OverBudget, RecursionError) as error:
            if allowed < most or isinstance(error, RecursionError):
                message = "computes too much to follow without running it, so some names or docstrings may be missing."
                self.modules.problems.append(Problem(module.path, None, f'{message} "inspect: true" imports instead.'))
        except Exception as error:  # One odd file must not stop a build.
            message = f"kb failed on a statement here ({type(error).__name__}: {error}). Report it."
            self.modules.problems.append(Problem(module.path, line, message))
        finally:
            self._steps -= allowed - self.budget.steps
            self.budget = outer

    def _block(self, statements: Sequence[Statement], scope: LexicalScope, *, is_once: bool = False) -> str | None:
        """Return the keyword of the jump that ended it, if one did. `is_once` says that no loop or call repeats it."""
        for statement in statements:
            self.budget.spend()
            jump = None
            match statement:
                case kept.Function():
                    self._definitions.define_function(statement, scope)
                case kept.Import():
                    self._imports.bind(statement, scope)
                case kept.Assign():
                    self._definitions.assign(statement, scope)
                case kept.Class():
                    self._definitions.define_class(statement, scope, self._each if is_once else self._block)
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
                        scope.names[RETURNED] = evaluate(statement.value, scope, self)
                    jump = statement.keyword
            if jump:
                return jump
        return None

    def _branch(self, statement: kept.If, scope: LexicalScope) -> str | None:
        test = statement.test.text
        if test.endswith("TYPE_CHECKING"):
            typed, actual = statement.body, statement.otherwise
            if test.startswith("not "):
                typed, actual = actual, typed
            before, imported = dict(scope.names), len(scope.module.imported)
            self._block(typed, scope)
            del scope.module.imported[imported:]
            for name, value in scope.names.items():
                if scope.owner and value is not before.get(name) and (actual or name in before):
                    self.patches.declare(scope.owner, name, value)
            scope.names.update(before)
            return self._block(actual, scope)
        known = Evaluator(scope, self, statement.test.line).test(expression(test))
        if known is not None:
            return self._block(statement.body if known else statement.otherwise, scope)
        was_guessing, self._is_guessing = self._is_guessing, True
        try:
            jumps = {self._block(statement.otherwise, scope), self._block(statement.body, scope)}
        finally:
            self._is_guessing = was_guessing
        return jumps.pop() if len(jumps) == 1 else None

    def _loop(self, statement: kept.For, scope: LexicalScope) -> str | None:
        evaluator = Evaluator(scope, self, statement.items.line)
        for item in builtin.items_of(self.data(evaluate(statement.items, scope, self)), self.budget):
            self.budget.spend(1 + len(statement.body))
            evaluator.assign(expression(statement.target), item)
            jump = self._block(statement.body, scope)
            if jump in ("return", "break"):
                return jump if jump == "return" else None
        return None
