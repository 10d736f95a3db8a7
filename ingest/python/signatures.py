"""The signatures that definitions give."""

import ast
from collections.abc import Iterable, Iterator

from ingest.python.evaluator import expression
from ingest.python.modules import Modules
from ingest.python.statements import Assign, Parameter
from ingest.python.values import Api
from kb.code.signatures import POSITIONAL, signature_text, with_kinds
from kb.model.records import Origin, Signature
from kb.model.results.details import Param

_LONGEST_VALUE = 80


def signatures_of(api: Api, name: str, modules: Modules, *, is_member: bool) -> list[Signature]:
    if api.type == "class":
        return list(_constructors(api, name, modules))
    if api.type == "property":
        returns = api.definitions[0].returns if api.definitions else None
        return [Signature(f"{name}: {returns}", Origin.CODE, (), returns)] if returns else []
    if api.assignment:
        return _variable(api.assignment, name)
    has_receiver = is_member if api.has_receiver is None else api.has_receiver
    found = (_signature(name, d.parameters, d.returns, has_receiver=has_receiver) for d in api.definitions)
    return list(dict.fromkeys(found))


def says_nothing(signature: Signature) -> bool:
    return [param.name.count("*") for param in signature.params] == [1, 2]


def _constructors(api: Api, name: str, modules: Modules) -> Iterator[Signature]:
    ancestry = modules.ancestry(api)
    for ancestor in ancestry:
        if ancestor.fields and "__init__" not in ancestor.members:
            fields = {a.targets[0]: a for owner in reversed(ancestry) for a in owner.fields or ()}
            yield _signature(name, filter(None, map(_field, fields.values())), None, has_receiver=False)
            return
        methods = (modules.resolve(ancestor.members.get(member)) for member in ("__new__", "__init__"))
        if defined := [method for method in methods if isinstance(method, Api) and method.definitions]:
            # As for inspect.signature, __new__ counts first, unless it only passes its arguments on.
            method = defined[-1 if _passes_on(defined[0].definitions[0].parameters) else 0]
            yield from dict.fromkeys(
                _signature(name, d.parameters, None, has_receiver=True) for d in method.definitions
            )
            return
    # With an ancestor that cannot be seen, the parameters are unknown, which is not the same as none.
    if all(a.name in ("builtins.object", "abc.ABC", "typing.Generic") or not a.native for a in ancestry):
        yield _signature(name, (), None, has_receiver=False)


def _passes_on(parameters: tuple[Parameter, ...]) -> bool:
    return all(parameter.name.startswith(("*", "/")) for parameter in parameters[1:])


def _field(assignment: Assign) -> Parameter | None:
    name, annotation = assignment.targets[0], assignment.type or ""
    if "ClassVar" in annotation:
        return None
    if annotation.endswith("KW_ONLY"):
        return Parameter("*")
    if not assignment.value:
        return Parameter(name, annotation)
    value = expression(assignment.value.text)
    if not isinstance(value, ast.Call) or not ast.unparse(value.func).endswith("field"):
        return Parameter(name, annotation, ast.unparse(value))
    options = {keyword.arg: ast.unparse(keyword.value) for keyword in value.keywords}
    default = f"{options['default_factory']}()" if "default_factory" in options else options.get("default")
    return None if options.get("init") == "False" else Parameter(name, annotation, default)


def _variable(assignment: Assign, name: str) -> list[Signature]:
    value = assignment.value.text if assignment.value else ""
    shown = value if len(value) <= _LONGEST_VALUE and "\n" not in value and value != "..." else ""
    text = name + (f": {assignment.type}" if assignment.type else "") + (f" = {shown}" if shown else "")
    return [Signature(text, Origin.CODE, (), assignment.type)] if text != name else []


def _signature(name: str, parameters: Iterable[Parameter], returns: str | None, *, has_receiver: bool) -> Signature:
    params = with_kinds(Param(p.name, p.type, p.default) for p in parameters)
    if params and params[0].kind in POSITIONAL and (has_receiver or params[0].name == "self"):
        params = params[1:]
    return Signature(signature_text(name, params, returns), Origin.CODE, params, returns)
