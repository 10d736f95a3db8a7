"""Which names a module's `__getattr__` can answer, where its code says."""

import ast
from collections.abc import Sequence
from contextlib import suppress

from ingest.python import statements as kept
from ingest.python.evaluator import Evaluator, expression
from ingest.python.interpreter import Interpreter
from ingest.python.statements import Statement
from ingest.python.values import Api, Budget, Exhausted, is_function, is_name

_STEPS = 5_000


def served_names(module: Api, interpreter: Interpreter) -> list[str] | None:
    """None unless each `return` stands under a test of the name, as in `if name == "old"` or `if name in OLD`."""
    hook = interpreter.modules.resolve(module.members.get("__getattr__"))
    if not is_function(hook) or not hook.scope or not hook.definitions or not hook.definitions[0].parameters:
        return None
    asked, scope = hook.definitions[0].parameters[0].name, hook.scope.inner({})

    def tested(node: ast.expr | None, line: int) -> list[str] | None:
        match node:
            case ast.BoolOp(ast.And(), parts):
                return next((names for part in parts if (names := tested(part, line)) is not None), None)
            case ast.Compare(ast.Name(name), [ast.Eq() | ast.In() as test], [other]) if name == asked:
                value = interpreter.data(Evaluator(scope, interpreter, line).value(other))
                names = [value] if isinstance(test, ast.Eq) else value
                if isinstance(names, list | tuple | set | dict) and all(map(is_name, names)):
                    return list(map(str, names))
        return None

    def served(body: Sequence[Statement]) -> list[str] | None:
        found: list[str] = []
        for statement in body:
            inner: list[str] | None = []
            if isinstance(statement, kept.Jump) and statement.keyword == "return":
                return None
            if isinstance(statement, kept.If):
                inner, otherwise = served(statement.body), served(statement.otherwise)
                inner = tested(expression(statement.test.text), statement.test.line) if inner is None else inner
                inner = None if inner is None or otherwise is None else inner + otherwise
            elif isinstance(statement, kept.Try | kept.For):
                inner = served([*statement.body, *getattr(statement, "handlers", ())])
            if inner is None:
                return None
            found += inner
        return found

    interpreter.budget = Budget(_STEPS)
    with suppress(Exhausted, RecursionError):
        return served(body) if (body := interpreter.calls.body(hook)) else None
    return None
