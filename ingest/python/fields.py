"""What code says of a parameter beside its name: in `Field(...)`, `Annotated[...]` and the fields of a dataclass."""

import ast
import re
from dataclasses import dataclass, field, replace
from inspect import cleandoc

from kb.ingest.python.conventions import Conventions
from kb.ingest.python.definitions import bare_name
from kb.ingest.python.evaluator import expression
from kb.ingest.python.modules import Modules
from kb.ingest.python.parsing import annotated, storable
from kb.ingest.python.statements import Assign, Code, Parameter
from kb.ingest.python.values import Api, LexicalScope, Reference, is_function
from kb.names.dotted import last_part

_NO_DEFAULT = ("NOTHING", "MISSING", "PydanticUndefined", "Undefined", "NODEFAULT")
_BLOCKS = re.compile(r"\n *(?:\n|[-*+] |\d+\. |```|>>>)")


@dataclass(frozen=True, slots=True)
class _Call:
    name: str = ""
    arguments: list[ast.expr] = field(default_factory=list)
    options: dict[str, ast.expr] = field(default_factory=dict)

    def is_set(self, option: str, value: bool) -> bool:
        return getattr(self.options.get(option), "value", None) is value


class Fields:
    def __init__(self, modules: Modules, conventions: Conventions) -> None:
        self._modules, self._conventions = modules, conventions

    def explained(self, parameter: Parameter, scope: LexicalScope | None) -> Parameter:
        """The parameter with the default and description from its `Annotated[...]`, or from a call such as `Field`."""
        kind, default, description = parameter.type, parameter.default, parameter.description
        if not parameter.notes and "(" not in (default or "") and not (kind or "")[:1].isupper():
            return parameter
        for node in [*map(expression, parameter.notes)] or self._notes_of_alias(kind, scope):
            call = _call_of(node)
            said = self._text(call.arguments[0] if call.name == "Doc" and call.arguments else node, scope)
            description = said or self._description(call, scope) or description
            if self._conventions.fields.match(call.name):
                default = default or _default(call, by_position=call.name == "Field")
        if (call := self._field_call(parameter.default)).name:
            kind = kind or (ast.unparse(call.options["type"]) if "type" in call.options else None)
            default, description = _default(call, by_position=True), self._description(call, scope) or description
        return Parameter(parameter.name, kind, default, (), description)

    def of_function(
        self, function: Api, parameters: tuple[Parameter, ...], decorators: tuple[Code, ...]
    ) -> list[Parameter]:
        """The parameters, with what a decorator such as `@option("--age", default=3, help=...)` says of them."""
        options = {}
        for code in decorators:
            if self._conventions.parameter_decorators.match(bare_name(code)):
                call = _call_of(expression(code.text))
                names = [text.partition("/")[0] for node in call.arguments if (text := self._text(node, None))]
                options.update(dict.fromkeys((name.lstrip("-").replace("-", "_") for name in names), call))
        found = [self.explained(parameter, function.scope) for parameter in parameters]
        for index, parameter in enumerate(found if options else ()):
            if option := options.get(parameter.name):
                kind = parameter.type or (ast.unparse(option.options["type"]) if "type" in option.options else None)
                default = parameter.default or _default(option, by_position=False)
                found[index] = Parameter(parameter.name, kind, default, (), self._description(option, function.scope))
        return found

    def of_class(self, ancestry: list[Api]) -> list[Parameter]:
        """The parameters of the constructor that a class's fields make, if they make one."""
        makers = self._makers(ancestry) if any(api.fields for api in ancestry) else {}
        found: dict[str, tuple[Parameter, bool]] = {}
        for api, maker in makers.items() if ancestry[0] in makers else ():
            by_keyword = maker.is_set("kw_only", True) or bool(self._conventions.keyword_only.match(maker.name))
            for assignment in api.fields:
                by_keyword |= (assignment.type or "").endswith("KW_ONLY")
                call = self._field_call(assignment.value.text if assignment.value else None)
                if parameter := self._parameter(assignment, call, maker):
                    is_named = call.is_set("kw_only", True) or (by_keyword and not call.is_set("kw_only", False))
                    found[assignment.targets[0]] = (self.explained(parameter, api.scope), is_named)
        named = [parameter for parameter, is_named in found.values() if is_named]
        positional = [parameter for parameter, is_named in found.values() if not is_named]
        return [*positional, *([Parameter("*")] if named else []), *named]

    def _makers(self, ancestry: list[Api]) -> dict[Api, _Call]:
        """For each class, the farthest first, the decorator or the base with its keywords that makes a constructor."""
        found = {}
        inherited, has_constructor = None, False
        for api in reversed(ancestry):
            if not api.statement:
                continue
            decorator, base = (
                next((code for code in codes if self._conventions.dataclasses.match(bare_name(code))), None)
                for codes in (api.statement.decorators, api.statement.bases)
            )
            if base or inherited == "NamedTuple":  # A subclass of a named tuple adds no fields.
                inherited = bare_name(base) if base else None
            own = api.members.get("__init__")
            has_constructor |= is_function(own) and own.names_its_parameters  # Its subclasses inherit that one.
            if decorator:
                found[api] = replace(_call_of(expression(decorator.text)), name=bare_name(decorator))
            elif inherited and not has_constructor:
                found[api] = _Call(inherited, [], {name: expression(value) for name, value in api.statement.keywords})
        return found

    def _parameter(self, assignment: Assign, call: _Call, maker: _Call) -> Parameter | None:
        name, annotation = assignment.targets[0], assignment.type or ""
        if "ClassVar" in annotation or annotation.endswith("KW_ONLY") or call.is_set("init", False):
            return None
        if name.startswith("_") and maker.name != "dataclass":
            # A model's is a private attribute. attrs names the argument without the underscore.
            name = "" if self._conventions.keyword_only.match(maker.name) else name.lstrip("_")
        if name == "model_config" or not name.isidentifier():
            return None
        alias = self._text(call.options.get("alias"), None) or ""
        is_optional = annotation.startswith("NotRequired[") or (
            maker.is_set("total", False) and "Required[" not in annotation
        )
        default = "..." if is_optional else None
        if assignment.value:
            default = storable(ast.unparse(expression(assignment.value.text)))
        # A field with a docstring has an entry of its own, with the rest.
        description = _laid_out(assignment.docstring.text).partition("\n\n")[0] if assignment.docstring else None
        return Parameter(
            alias if alias.isidentifier() else name, assignment.type, default, assignment.notes, description
        )

    def _field_call(self, default: str | None) -> _Call:
        if not default or "(" not in default or not self._conventions.fields.match(bare_name(Code(default, 0))):
            return _Call()
        call = _call_of(expression(default))
        # `Path("out")` is more likely pathlib's than a web framework's.
        return call if call.options or call.name not in ("Path", "File") else _Call()

    def _notes_of_alias(self, kind: str | None, scope: LexicalScope | None) -> list[ast.expr]:
        """The annotations of `Age = Annotated[int, ...]`, for the type `Age`."""
        alias = scope.find(kind) if scope and kind and kind[0].isupper() and kind.isidentifier() else None
        if isinstance(alias, Reference):  # Reading the module of every type would be slow.
            location = self._modules.locations.get(alias.module)
            is_likely = location and location.file and b"Annotated[" in location.file.data
            alias = self._modules.resolve(alias) if is_likely else None
        value = alias.assignment.value if isinstance(alias, Api) and alias.assignment else None
        return annotated(expression(value.text))[1:] if value and "Annotated[" in value.text else []

    def _description(self, call: _Call, scope: LexicalScope | None) -> str | None:
        options = dict(call.options)
        if isinstance(table := options.get("metadata"), ast.Dict):
            options |= {self._text(key, None) or "": value for key, value in zip(table.keys, table.values, strict=True)}
        texts = (self._text(options.get(keyword), scope) for keyword in self._conventions.description_keywords)
        return next(filter(None, texts), None)

    def _text(self, node: ast.expr | None, scope: LexicalScope | None) -> str | None:
        match node:
            case ast.Call(func=ast.Name("_" | "dedent") | ast.Attribute(attr="dedent"), args=[inner]):
                return self._text(inner, scope)
            case ast.Constant(value=str(text)):
                return storable(_laid_out(text))
            case ast.Name(name) if scope:
                value = getattr(self._modules.resolve(scope.find(name)), "value", None)
                return _laid_out(value) if isinstance(value, str) else None
        return None


def _laid_out(text: str) -> str:
    """A description on one line, unless it has paragraphs, a list or code."""
    text = cleandoc(text)
    return text if _BLOCKS.search(text) else " ".join(text.split())


def _call_of(node: ast.expr) -> _Call:
    if not isinstance(node, ast.Call):
        return _Call()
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
