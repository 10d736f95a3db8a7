"""The names that a module loads on first use, through its `__getattr__`."""

import ast
import re

from kb.ingest.python.calls import Calls
from kb.ingest.python.evaluator import Evaluator, Runtime, expression
from kb.ingest.python.modules import declared_exports
from kb.ingest.python.statements import Assign, ParsedModule
from kb.ingest.python.values import Api, LexicalScope, Module, Reference, Value, is_function, is_name

_MOST_NAMES = 5_000


def bind_lazy_names(scope: LexicalScope, parsed: ParsedModule, runtime: Runtime, calls: Calls) -> None:
    module = scope.module
    if module.is_stub:
        return
    hook = module.members["__getattr__"]
    if is_function(hook) and hook.definitions:
        found = _names_from_hook(module, hook, runtime, calls)
    else:
        found = _names_from_attach(scope, parsed, runtime)
    for name, value in found.items():
        if name not in module.members:
            module.members[name], module.imports[name] = value, getattr(hook, "line", 1)
            module.reexported.add(name)


def _names_from_attach(scope: LexicalScope, parsed: ParsedModule, runtime: Runtime) -> dict[str, Value]:
    """The names of lazy_loader's `__getattr__, ... = attach(...)`, from a stub or from a table of modules."""
    module = scope.module
    if stub := runtime.modules.stub(module):
        if "__all__" in stub.members:
            module.members["__all__"] = stub.members["__all__"]
        return {name: stub.members[name] for name in stub.imports if name in stub.members}
    found: dict[str, Value] = {}
    for statement in parsed.body:
        if not isinstance(statement, Assign) or not any("__getattr__" in target for target in statement.targets):
            continue
        if statement.value and isinstance(call := expression(statement.value.text), ast.Call):
            evaluator = Evaluator(scope, runtime, statement.line)
            for node in (*call.args, *(keyword.value for keyword in call.keywords)):
                table = runtime.data(evaluator.value(node))
                for child, names in table.items() if isinstance(table, dict) else ():
                    for name in filter(is_name, names if isinstance(names, list) else ()):
                        found[str(name)] = Reference(f"{module.name}.{str(child).lstrip('.')}", (str(name),))
    return found


def _names_from_hook(module: Module, hook: Api, runtime: Runtime, calls: Calls) -> dict[str, Value]:
    """Ask the function for each name in `__all__`, and in the tables that it mentions."""
    source = runtime.modules.source(hook)
    if "import" not in source or re.search("deprecat|warn", source, re.IGNORECASE):
        return {}  # The second kind only keeps old names working.
    names = list(declared_exports(module) or ())
    for word in dict.fromkeys(re.findall(r"\w+", source)):
        table = module.members.get(word)
        table = table.value if isinstance(table, Api) else table
        if isinstance(table, dict | list):
            names += table
    wanted = dict.fromkeys(str(name) for name in names if is_name(name) and name not in module.members)
    answers = {name: calls.run(hook, [name], {}) for name in list(wanted)[:_MOST_NAMES]}
    return {name: value for name, value in answers.items() if isinstance(value, Reference)}
