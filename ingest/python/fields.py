"""What code says of a parameter beside its name: in `Field(...)`, `Annotated[...]` and the fields of a dataclass."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from msgspec.structs import replace as replace_struct

from ingest.python.conventions import Conventions
from ingest.python.definitions import bare_name
from ingest.python.evaluator import expression
from ingest.python.outline import storable
from ingest.python.statements import Assign, Code, Parameter
from ingest.python.values import Api, Value, is_function
from kb.names.dotted import last_part

_NO_DEFAULT = ("NOTHING", "MISSING", "PydanticUndefined", "Undefined", "NODEFAULT")


@dataclass(frozen=True, slots=True)
class _Call:
    name: str
    arguments: list[ast.expr] = field(default_factory=list)
    options: dict[str, ast.expr] = field(default_factory=dict)

    def is_set(self, option: str, value: bool) -> bool:
        return getattr(self.options.get(option), "value", None) is value


def explained(parameter: Parameter, conventions: Conventions) -> Parameter:
    """With the default and the description that stand inside its `Annotated[...]`, or inside a call such as `Field`."""
    for note in parameter.notes:
        node = expression(note)
        call = _call_of(node)
        description = _text(node) or _description(call, conventions)
        if call.name == "Doc" and call.arguments:
            description = _text(call.arguments[0])
        default = _default(call, by_position=call.name == "Field") if conventions.fields.match(call.name) else None
        parameter = replace_struct(
            parameter, default=parameter.default or default, description=description or parameter.description
        )
    if not (call := _field_call(parameter.default, conventions)).name:
        return parameter
    kind = call.options.get("type")
    return replace_struct(
        parameter,
        type=parameter.type or (kind and ast.unparse(kind)),
        default=_default(call, by_position=True),
        description=_description(call, conventions) or parameter.description,
    )


def field_parameters(ancestry: list[Api], conventions: Conventions) -> list[Parameter] | None:
    """The parameters of the constructor that a class's fields make. None for a class whose fields make none."""
    makers = _makers(ancestry, conventions) if any(api.fields for api in ancestry) else {}
    if ancestry[0] not in makers:
        return None
    found: dict[str, tuple[Parameter, bool]] = {}
    for api, maker in makers.items():
        by_keyword = maker.is_set("kw_only", True) or bool(conventions.keyword_only.match(maker.name))
        for assignment in api.fields:
            by_keyword |= (assignment.type or "").endswith("KW_ONLY")
            name = assignment.targets[0]
            for parameter, call in _parameter(assignment, maker, conventions):
                found[name] = (
                    parameter,
                    call.is_set("kw_only", True) or (by_keyword and not call.is_set("kw_only", False)),
                )
    named = [parameter for parameter, by_keyword in found.values() if by_keyword]
    positional = [parameter for parameter, by_keyword in found.values() if not by_keyword]
    return [*positional, *([Parameter("*")] if named else []), *named]


def _makers(ancestry: list[Api], conventions: Conventions) -> dict[Api, _Call]:
    """From the farthest ancestor on: the decorator, or the base with its keywords, that makes a constructor."""
    found = {}
    inherited, has_constructor = None, False
    for api in reversed(ancestry):
        if not api.statement:
            continue
        decorator, base = (
            next((code for code in codes if conventions.dataclasses.match(bare_name(code))), None)
            for codes in (api.statement.decorators, api.statement.bases)
        )
        inherited = bare_name(base) if base else None if inherited == "NamedTuple" else inherited
        has_constructor |= _names_its_parameters(api.members.get("__init__"))  # Its subclasses inherit that one.
        if decorator:
            found[api] = replace(_call_of(expression(decorator.text)), name=bare_name(decorator))
        elif inherited and not has_constructor:
            found[api] = _Call(inherited, [], {name: expression(value) for name, value in api.statement.keywords})
    return found


def _names_its_parameters(constructor: Value) -> bool:
    parameters = constructor.definitions[0].parameters if is_function(constructor) and constructor.definitions else ()
    return any(not parameter.name.startswith(("*", "/")) for parameter in parameters[1:])


def _parameter(assignment: Assign, maker: _Call, conventions: Conventions) -> Iterator[tuple[Parameter, _Call]]:
    name, annotation = assignment.targets[0], assignment.type or ""
    default = ast.unparse(expression(assignment.value.text)) if assignment.value else None
    call = _field_call(default, conventions)
    if "ClassVar" in annotation or annotation.endswith("KW_ONLY") or call.is_set("init", False):
        return
    if name.startswith("_") and maker.name != "dataclass":
        if conventions.keyword_only.match(maker.name):
            return  # A private attribute of a model.
        name = name.lstrip("_")  # As attrs names the argument.
    if name == "model_config" or not name.isidentifier():
        return
    alias = _text(call.options.get("alias"))
    description = " ".join(assignment.docstring.text.split()) if assignment.docstring else None
    parameter = Parameter(
        alias if alias and alias.isidentifier() else name, assignment.type, default, assignment.notes, description
    )
    if not default and (maker.is_set("total", False) or annotation.startswith("NotRequired[")):
        parameter = replace_struct(parameter, default=None if annotation.startswith("Required[") else "...")
    yield parameter, call


def _field_call(default: str | None, conventions: Conventions) -> _Call:
    if not default or "(" not in default or not conventions.fields.match(bare_name(Code(default, 0))):
        return _Call("")
    call = _call_of(expression(default))
    # `Path("out")` is more likely pathlib's than a web framework's.
    return call if call.options or call.name not in ("Path", "File") else _Call("")


def _call_of(node: ast.expr) -> _Call:
    if not isinstance(node, ast.Call):
        return _Call("")
    options = {keyword.arg: keyword.value for keyword in node.keywords if keyword.arg}
    return _Call(last_part(ast.unparse(node.func)), node.args, options)


def _default(call: _Call, *, by_position: bool) -> str | None:
    factory = call.options.get("default_factory") or call.options.get("factory")
    if factory := factory or (call.arguments[0] if call.name == "Factory" and call.arguments else None):
        return ast.unparse(factory.body) if isinstance(factory, ast.Lambda) else f"{ast.unparse(factory)}()"
    node = call.options.get("default") or (call.arguments[0] if call.arguments and by_position else None)
    if node and (inner := _call_of(node)).name == "Factory":
        return _default(inner, by_position=False)
    text = ast.unparse(node) if node else None
    return None if not text or text == "..." or last_part(text) in _NO_DEFAULT else text


def _description(call: _Call, conventions: Conventions) -> str | None:
    options = dict(call.options)
    if isinstance(table := options.get("metadata"), ast.Dict):
        options |= {_text(key) or "": value for key, value in zip(table.keys, table.values, strict=True)}
    return next(filter(None, (_text(options.get(keyword)) for keyword in conventions.description_keywords)), None)


def _text(node: ast.expr | None) -> str | None:
    if (
        isinstance(node, ast.Call)
        and len(node.args) == 1
        and ast.unparse(node.func) in ("_", "dedent", "textwrap.dedent")
    ):
        node = node.args[0]
    return (
        storable(" ".join(node.value.split()))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
        else None
    )
