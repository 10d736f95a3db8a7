"""Names that work though they get no entry, so that a comparison of versions does not call them removed."""

import ast
import re
from collections.abc import Sequence
from itertools import islice, takewhile

from kb.ingest.python import statements as kept
from kb.ingest.python.evaluator import Evaluator, expression
from kb.ingest.python.interpreter import Interpreter
from kb.ingest.python.modules import Modules
from kb.ingest.python.statements import Statement
from kb.ingest.python.values import Api, Module, Reference, is_function, is_name

_STEPS = 5_000
# Each pattern starts with a literal. One pattern with alternatives takes several times as long.
_COMMENT = re.compile(r"#.*")
_INNER_CLASS = re.compile(r"\n( ++)class .*(?:\n(?:\1 .*)?$)*", re.MULTILINE)
_SETTING = (
    re.compile(r"self\.(\w++)(?=(?:, *[\w.]+)*\)? *(?::[^=\n]*[=\[\w]|=(?!=)))"),
    re.compile(r"as self\.(\w+)"),
    re.compile(r"""setattr_*\((?:self, )?["'](\w+)"""),
)


def attribute_names(owner: Api, modules: Modules) -> set[str]:
    """The undocumented variables of a class's own body, and those that its methods set on `self`."""
    members = ((name, modules.resolve(member)) for name, member in owner.members.items() if is_name(name))
    names = {str(name) for name, api in members if not (is_function(api) or (isinstance(api, Api) and api.docstring))}
    if owner.statement and (lines := modules.lines(owner.path)[owner.statement.line - 1 :]):
        inside = (lines[0][: len(lines[0]) - len(lines[0].lstrip())] + " ", "\t", ")", "#")
        body = takewhile(lambda line: not line or line.startswith(inside), islice(lines, 1, None))
        code = "\n".join(["", *body])
        for quotes in ('"""', "'''"):  # A docstring's example is none of its code.
            code = "".join(code.split(quotes)[::2])
        code = _INNER_CLASS.sub("", _COMMENT.sub("", code))
        names.update(*(pattern.findall(code) for pattern in _SETTING))
    slots = getattr(owner.members.get("__slots__"), "value", None)
    names.update(map(str, filter(is_name, slots if isinstance(slots, list | dict) else ())))
    return {name for name in names if name[0] != "_"}


def dynamic_names(module: Api, interpreter: Interpreter) -> list[str] | None:
    """The names that its `__getattr__` answers. None unless each `return` is under a test like `if name in OLD`."""
    hook = interpreter.modules.resolve(module.members.get("__getattr__"))
    if not is_function(hook) or not hook.scope or not hook.parameters:
        return None
    asked, scope = hook.parameters[0].name, hook.scope.inner({})

    def tested(node: ast.expr | None, line: int) -> list[str] | None:
        match node:
            case ast.BoolOp(ast.And(), parts):
                return next((names for part in parts if (names := tested(part, line)) is not None), None)
            case ast.Compare(ast.Name(name), [ast.In()], [ast.Call(ast.Name("dir"), [other])]) if name == asked:
                listed = interpreter.modules.resolve(Evaluator(scope, interpreter, line).value(other))
                return list(map(str, filter(is_name, listed.members))) if isinstance(listed, Module) else None
            case ast.Compare(ast.Name(name), [ast.Eq() | ast.In() as test], [other]) if name == asked:
                value = interpreter.data(Evaluator(scope, interpreter, line).value(other))
                names = [value] if isinstance(test, ast.Eq) else value
                if isinstance(names, list | tuple | set | dict) and names and all(map(is_name, names)):
                    return list(map(str, names))
        return None

    def answered(body: Sequence[Statement]) -> list[str] | None:
        found: list[str] = []
        for statement in body:
            inner: list[str] | None = []
            if isinstance(statement, kept.Jump) and statement.keyword == "return":
                return None
            if isinstance(statement, kept.Import) and statement.alias and not statement.name:
                scope.names[statement.alias] = Reference(statement.module, ())
            elif isinstance(statement, kept.If):
                inner, otherwise = answered(statement.body), answered(statement.otherwise)
                inner = tested(expression(statement.test.text), statement.test.line) if inner is None else inner
                inner = None if inner is None or otherwise is None else inner + otherwise
            elif isinstance(statement, kept.Try | kept.For):
                inner = answered([*statement.body, *getattr(statement, "handlers", ())])
            if inner is None:
                return None
            found += inner
        return found

    with interpreter.limited_to(_STEPS):
        return answered(body) if (body := interpreter.calls.body(hook)) else None
    return None
