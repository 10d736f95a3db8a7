"""The signatures that definitions give."""

import re
from collections.abc import Iterable, Iterator

from kb.code.signatures import POSITIONAL, python_signature, with_kinds
from kb.ingest.python.conventions import Conventions
from kb.ingest.python.fields import Fields
from kb.ingest.python.modules import Modules
from kb.ingest.python.statements import TYPE_ALIAS, Assign, Function, Parameter
from kb.ingest.python.values import Api, Reference, is_class
from kb.model.apis import MethodKind
from kb.model.records import Origin, Signature
from kb.model.results.details import Param
from kb.names.dotted import NAME, library_of, parts

_LONGEST_VALUE = 80
_UNPACKED = re.compile(r"(?:\w+\.)?Unpack\[([\w.]+)\]")


def is_catch_all(signature: Signature) -> bool:
    return [param.name.count("*") for param in signature.params] == [1, 2]


def type_names(api: Api, signatures: Iterable[Signature]) -> Iterator[tuple[str, str]]:
    """Each name in the annotations that is bound where the API is defined, with its qualified name."""
    types = (kind for one in signatures for kind in (one.returns, *(param.type for param in one.params)) if kind)
    for name in sorted(set(map(library_of, re.findall(NAME, " ".join(types))))):
        value = api.scope.find(name) if api.scope else None
        if isinstance(value, Reference) and value.module != "builtins":
            yield name, value.dotted
        elif isinstance(value, Api) and value.name:
            yield name, value.name


class Signatures:
    def __init__(self, modules: Modules, conventions: Conventions) -> None:
        self._modules, self._fields = modules, Fields(modules, conventions)
        self._interfaces = conventions.interfaces

    def of(self, api: Api, name: str, *, is_member: bool) -> list[Signature]:
        if api.type == "class":
            return list(dict.fromkeys(self._constructors(api, name + (api.statement.generic if api.statement else ""))))
        if api.type == "property":
            returns = api.definitions[0].returns if api.definitions else None
            return [Signature(f"{name}: {returns}", Origin.CODE, (), returns)] if returns else []
        if api.assignment:
            return _variable(api.assignment, name)
        has_receiver = api.has_receiver if api.method_kind else is_member
        if api.method_kind is MethodKind.INSTANCE and api.scope and is_class(owner := api.scope.owner):
            has_receiver = not any(self._interfaces.match(base.name) for base in self._modules.ancestry(owner)[1:])
        found = (
            _signature(name + each.generic, parameters, each.returns, has_receiver)
            for each in api.definitions
            for parameters in self._spellings(each, api)
        )
        return list(dict.fromkeys(found))

    def _constructors(self, api: Api, name: str) -> Iterator[Signature]:
        ancestry = self._modules.ancestry(api)
        for index, ancestor in enumerate(ancestry):
            methods = (self._modules.resolve(ancestor.members.get(member)) for member in ("__new__", "__init__"))
            defined = [method for method in methods if isinstance(method, Api) and method.definitions]
            if ancestor.fields or not index:
                fields = self._fields.of_class(ancestry[index:])
                if fields and "__init__" not in ancestor.members:
                    yield _signature(name, fields, None, False)
                    return
            if defined:
                # As for inspect.signature, __new__ counts first, unless it only passes its arguments on.
                method = defined[0 if defined[0].names_its_parameters else -1]
                for each in method.definitions:
                    yield from (_signature(name, one, None, True) for one in self._spellings(each, method))
                return
        # With an ancestor that cannot be seen, the parameters are unknown, which is not the same as none.
        if all(a.name in ("builtins.object", "abc.ABC", "typing.Generic") or not a.native for a in ancestry):
            yield _signature(name, (), None, False)

    def _spellings(self, definition: Function, function: Api) -> list[list[Parameter]]:
        """The parameters as written, and for `**options: Unpack[Options]`, also with that TypedDict's keys.

        The first gives an entry its parameters, so the keys come first only where they are described."""
        parameters = self._fields.of_function(function, definition.parameters, definition.decorators)
        last = parameters[-1] if parameters else Parameter("")
        if not last.name.startswith("**") or not function.scope or not (match := _UNPACKED.fullmatch(last.type or "")):
            return [parameters]
        table = self._modules.resolve(Reference(function.scope.module.name, tuple(parts(match[1]))))
        keys = self._fields.of_class(self._modules.ancestry(table)) if is_class(table) else None
        if not keys or any(
            api.native and not api.name.endswith(("TypedDict", "Generic")) for api in self._modules.ancestry(table)
        ):
            return [parameters]
        named = {parameter.name for parameter in parameters}
        unpacked = [*parameters[:-1], *(key for key in keys if key.name not in named)]
        return [unpacked, parameters] if any(key.description for key in keys) else [parameters, unpacked]


def _signature(name: str, parameters: Iterable[Parameter], returns: str | None, has_receiver: bool) -> Signature:
    params = with_kinds(Param(p.name, p.type, p.default, p.description) for p in parameters)
    if params and params[0].kind in POSITIONAL and (has_receiver or params[0].name == "self"):
        params = params[1:]
    return python_signature(name, params, returns)


def _variable(assignment: Assign, name: str) -> list[Signature]:
    value = assignment.value.text if assignment.value else ""
    shown = value if len(value) <= _LONGEST_VALUE and "\n" not in value and value != "..." else ""
    if assignment.is_type_alias:
        generic = (assignment.type or "").removeprefix(TYPE_ALIAS)
        return [Signature(f"type {name}{generic} = {' '.join(value.split())}", Origin.CODE)]
    text = name + (f": {assignment.type}" if assignment.type else "") + (f" = {shown}" if shown else "")
    return [Signature(text, Origin.CODE, (), assignment.type)] if text != name else []
