"""The built-in and standard functions that shape an API."""

from dataclasses import replace

from kb.ingest.python import builtin_types as builtin
from kb.ingest.python.evaluator import Runtime
from kb.ingest.python.imports import absolute
from kb.ingest.python.modules import MISSING, exported
from kb.ingest.python.values import (
    RECEIVER,
    UNKNOWN,
    UNLISTED,
    Api,
    Bound,
    Instance,
    LexicalScope,
    Module,
    Partial,
    Reference,
    Value,
    is_class,
    is_function,
    is_name,
)
from kb.model.apis import MethodKind
from kb.names.dotted import last_part

METHOD_KINDS = {"classmethod": MethodKind.CLASS, "staticmethod": MethodKind.STATIC}
_STANDARD = frozenset({"builtins", "functools", "importlib", "re", "textwrap", "inspect", "typing"})
_TYPES: dict[str, type | str] = {
    "builtins.str": str,
    "builtins.dict": dict,
    "builtins.type": "class",
    "builtins.property": "property",
}
_SEQUENCES = frozenset({"list", "tuple", "set", "frozenset", "sorted", "reversed"})


def call_standard(
    dotted: str, arguments: list[Value], named: dict[str, Value], scope: LexicalScope, runtime: Runtime
) -> Value:
    """The result of a standard function, or NotImplemented for one that is not modelled here."""
    name = dotted.removeprefix("builtins.")
    match name, arguments:
        case "globals", []:
            return scope.module.members
        case "locals" | "vars", []:
            return scope.names
        case "getattr", [owner, member, *default]:
            if not is_name(member := runtime.data(member)):
                return UNKNOWN
            # With a default, the call is no proof that a binary has such a member.
            if default and (has := _has(runtime.modules.resolve(owner), member, runtime)) is not True:
                return default[0] if has is False else UNKNOWN
            return runtime.attribute(owner, str(member))
        case "hasattr", [owner, member] if is_name(member := runtime.data(member)):
            return _has(runtime.data(owner), member, runtime)
        case "setattr", [owner, member, value]:
            runtime.patch(owner, str(member) if is_name(member := runtime.data(member)) else UNLISTED, value)
            return None
        case "exec", _:
            scope.module.members[UNLISTED] = UNKNOWN
        case "isinstance", [value, wanted]:
            return _is_instance(runtime.data(value), wanted, runtime)
        case "callable", [value] if isinstance(known := runtime.data(value), (*builtin.SCALARS, Api)):
            return is_function(known) or is_class(known)
        case "type", [value] if isinstance(instance := runtime.data(value), Instance):
            return instance.of
        case "super", _:
            instance, owner = scope.find(RECEIVER) if RECEIVER in scope.names else (None, None)
            return replace(instance, after=owner) if isinstance(instance, Instance) else UNKNOWN
        case "map", [function, items]:
            items = builtin.items_of(runtime.data(items), runtime.budget)
            return [runtime.call("", function, [item], {}, scope) for item in items]
        case "functools.partial", [function, *given]:
            return Partial(function, given, named)
        case "importlib.import_module", [module, *package] if getattr(module := runtime.data(module), "whole", True):
            package = runtime.data(package[0] if package else named.get("package", ""))
            is_known = isinstance(module, str) and isinstance(package, str)
            return Reference(absolute(str(module), package)) if is_known else UNKNOWN
        case "inspect.getdoc", [owner]:
            return builtin.dedented(runtime.data(runtime.attribute(owner, "__doc__")), runtime.budget, clean=True)
        case "inspect.signature", [function]:
            return Bound(function, "signature")
        case "inspect.cleandoc", [text]:
            return builtin.dedented(runtime.data(text), runtime.budget, clean=True)
        case "textwrap.indent", [text, str(margin)] if isinstance(text := runtime.data(text), str):
            lines = [part for line in text.splitlines(keepends=True) for part in (margin, line)]
            return builtin.joined(lines, runtime.budget, text)
        case "delattr", [owner, member] if owner == Reference(scope.module.name) and is_name(member):
            scope.module.members.pop(member, None)
            return None
        case "dir", [owner]:
            module = runtime.data(owner)
            return builtin.items_of(exported(module), runtime.budget) if isinstance(module, Module) else UNKNOWN
        case "dict", _:
            return builtin.dictionary(map(runtime.data, arguments), named, runtime.budget)
        case "len", [value] if isinstance(sized := runtime.data(value), str | list | tuple | dict):
            return len(sized)
        case "str", [value]:
            return builtin.joined([runtime.data(value)], runtime.budget)
        case _, [items] if name in _SEQUENCES:
            return builtin.items_of(runtime.data(items), runtime.budget)
        case "zip", _:
            columns = [builtin.items_of(runtime.data(items), runtime.budget) for items in arguments]
            return list(zip(*columns, strict=False))
        case "re.compile", [str(pattern)]:
            return builtin.simple_pattern(str(pattern))
        case "re.split", [str(pattern), text] if isinstance(text := runtime.data(text), str):
            parts = builtin.call_method(builtin.simple_pattern(str(pattern)), "split", [text], {}, runtime.budget)
            return [builtin.joined([text, UNKNOWN], runtime.budget)] if parts is UNKNOWN else parts
        case "re.sub", [_, _, text, *_] if isinstance(text := runtime.data(text), str):
            return builtin.joined([text, UNKNOWN], runtime.budget)  # Most of it stays as it is.
        case "functools.wraps", [wrapped, *_]:
            return Bound(wrapped, "wraps")
        case "functools.update_wrapper", [wrapper, wrapped, *_]:
            return wrapping(wrapper, runtime.data(wrapped))
        case "typing.cast", [_, value]:
            return value
        case "staticmethod" | "classmethod", [value]:
            function = runtime.data(value)
            return replace(function, method_kind=METHOD_KINDS[name]) if is_function(function) else value
        case "property", _:
            getter = runtime.data(arguments[0] if arguments else named.get("fget"))
            text = runtime.data(arguments[3] if len(arguments) > 3 else named.get("doc"))
            made = replace(getter, name="", type="property") if is_function(getter) else Api("", "property")
            if text is not None:
                runtime.patch(made, "__doc__", text)
            return made
    return NotImplemented


def wrapping(wrapper: Value, wrapped: Value) -> Value:
    """The wrapper as `functools.wraps` leaves it, and as `inspect.signature` then sees it."""
    if is_function(wrapper) and (is_function(wrapped) or is_class(wrapped)):
        members = {} if is_class(wrapped) else {"__name__": last_part(wrapped.name) or UNKNOWN, **wrapped.members}
        return replace(wrapped, name="", members=members, scope=None)
    return wrapper


def _has(owner: Value, name: str, runtime: Runtime) -> Value:
    """`hasattr`, or UNKNOWN. A class may gain members from a module that is read later, but not private ones."""
    if runtime.modules.find(owner, name) is not MISSING:
        return True
    if isinstance(owner, Api) and not owner.native and name.startswith("_") and not name.startswith("__"):
        return False
    return False if isinstance(owner, builtin.SCALARS) and not hasattr(str, name) else UNKNOWN


def _is_instance(value: Value, wanted: Value, runtime: Runtime) -> Value:
    if isinstance(wanted, list):
        answers = [_is_instance(value, one, runtime) for one in wanted if not isinstance(one, list)]
        return next((answer for answer in (True, UNKNOWN) if answer in answers), False)
    if not isinstance(value, (*builtin.SCALARS, list, dict, Instance, Api)) or getattr(value, "native", False):
        return UNKNOWN
    if isinstance(wanted, Reference) and wanted.dotted in _TYPES:
        kind = _TYPES[wanted.dotted]
        return getattr(value, "type", None) == kind if isinstance(kind, str) else isinstance(value, kind)
    if not is_class(wanted := runtime.data(wanted)) or wanted.native:
        return UNKNOWN
    return isinstance(value, Instance) and wanted in runtime.modules.ancestry(value.of)


def is_standard(callee: Value) -> bool:
    return isinstance(callee, Reference) and callee.module in _STANDARD
