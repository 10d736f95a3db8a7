"""The built-in and standard functions that shape an API."""

from dataclasses import replace

from kb.ingest.python import builtin_types as builtin
from kb.ingest.python.evaluator import World
from kb.ingest.python.imports import absolute
from kb.ingest.python.modules import MISSING, exported
from kb.ingest.python.values import (
    RECEIVER,
    UNKNOWN,
    UNLISTED,
    Api,
    Bound,
    Instance,
    Module,
    Partial,
    Reference,
    Scope,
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


def call_standard(dotted: str, arguments: list[Value], named: dict[str, Value], scope: Scope, world: World) -> Value:
    """NotImplemented for a function that is not modelled here."""
    name = dotted.removeprefix("builtins.")
    match name, arguments:
        case "globals", []:
            return scope.module.members
        case "locals" | "vars", []:
            return scope.names
        case "getattr", [owner, member, *default]:
            if not is_name(member := world.data(member)):
                return UNKNOWN
            # With a default, the call is no proof that a binary has such a member.
            if default and (has := _has(world.modules.resolve(owner), member, world)) is not True:
                return default[0] if has is False else UNKNOWN
            return world.attribute(owner, str(member))
        case "hasattr", [owner, member] if is_name(member := world.data(member)):
            return _has(world.data(owner), member, world)
        case "setattr", [owner, member, value]:
            world.patch(owner, str(member) if is_name(member := world.data(member)) else UNLISTED, value)
            return None
        case "exec", _:
            scope.module.members[UNLISTED] = UNKNOWN
        case "isinstance", [value, wanted]:
            return _is_instance(world.data(value), wanted, world)
        case "callable", [value] if isinstance(known := world.data(value), (*builtin.SCALARS, Api)):
            return is_function(known) or is_class(known)
        case "type", [value] if isinstance(instance := world.data(value), Instance):
            return instance.of
        case "super", _:
            instance, owner = scope.find(RECEIVER) if RECEIVER in scope.names else (None, None)
            return replace(instance, after=owner) if isinstance(instance, Instance) else UNKNOWN
        case "map", [function, items]:
            items = builtin.items_of(world.data(items), world.budget)
            return [world.call("", function, [item], {}, scope) for item in items]
        case "functools.partial", [function, *given]:
            return Partial(function, given, named)
        case "importlib.import_module", [module, *package] if getattr(module := world.data(module), "whole", True):
            package = world.data(package[0] if package else named.get("package", ""))
            is_known = isinstance(module, str) and isinstance(package, str)
            return Reference(absolute(str(module), package)) if is_known else UNKNOWN
        case "inspect.getdoc", [owner]:
            return builtin.dedented(world.data(world.attribute(owner, "__doc__")), world.budget, clean=True)
        case "inspect.signature", [function]:
            return Bound(function, "signature")
        case "inspect.cleandoc", [text]:
            return builtin.dedented(world.data(text), world.budget, clean=True)
        case "textwrap.indent", [text, str(margin)] if isinstance(text := world.data(text), str):
            lines = [part for line in text.splitlines(keepends=True) for part in (margin, line)]
            return builtin.joined(lines, world.budget, text)
        case "delattr", [owner, member] if owner == Reference(scope.module.name) and is_name(member):
            scope.module.members.pop(member, None)
            return None
        case "dir", [owner]:
            module = world.data(owner)
            return builtin.items_of(exported(module), world.budget) if isinstance(module, Module) else UNKNOWN
        case "dict", _:
            return builtin.dictionary(map(world.data, arguments), named, world.budget)
        case "len", [value] if isinstance(sized := world.data(value), str | list | tuple | dict):
            return len(sized)
        case "str", [value]:
            return builtin.joined([world.data(value)], world.budget)
        case _, [items] if name in _SEQUENCES:
            return builtin.items_of(world.data(items), world.budget)
        case "zip", _:
            return list(zip(*(builtin.items_of(world.data(items), world.budget) for items in arguments), strict=False))
        case "re.compile", [str(pattern)]:
            return builtin.simple_pattern(str(pattern))
        case "re.split", [str(pattern), text] if isinstance(text := world.data(text), str):
            parts = builtin.call_method(builtin.simple_pattern(str(pattern)), "split", [text], {}, world.budget)
            return [builtin.joined([text, UNKNOWN], world.budget)] if parts is UNKNOWN else parts
        case "re.sub", [_, _, text, *_] if isinstance(text := world.data(text), str):
            return builtin.joined([text, UNKNOWN], world.budget)  # Most of it stays as it is.
        case "functools.wraps", [wrapped, *_]:
            return Bound(wrapped, "wraps")
        case "functools.update_wrapper", [wrapper, wrapped, *_]:
            return wrapping(wrapper, world.data(wrapped))
        case "typing.cast", [_, value]:
            return value
        case "staticmethod" | "classmethod", [value]:
            function = world.data(value)
            return replace(function, method_kind=METHOD_KINDS[name]) if is_function(function) else value
        case "property", _:
            getter = world.data(arguments[0] if arguments else named.get("fget"))
            text = world.data(arguments[3] if len(arguments) > 3 else named.get("doc"))
            made = replace(getter, name="", type="property") if is_function(getter) else Api("", "property")
            if text is not None:
                world.patch(made, "__doc__", text)
            return made
    return NotImplemented


def wrapping(wrapper: Value, wrapped: Value) -> Value:
    """As `functools.wraps` does, and `inspect.signature` after it."""
    if is_function(wrapper) and (is_function(wrapped) or is_class(wrapped)):
        members = {} if is_class(wrapped) else {"__name__": last_part(wrapped.name) or UNKNOWN, **wrapped.members}
        return replace(wrapped, name="", members=members, scope=None)
    return wrapper


def _has(owner: Value, name: str, world: World) -> Value:
    """A class may gain members from a module that is read later, but not private ones."""
    if world.modules.find(owner, name) is not MISSING:
        return True
    if isinstance(owner, Api) and not owner.native and name.startswith("_") and not name.startswith("__"):
        return False
    return False if isinstance(owner, builtin.SCALARS) and not hasattr(str, name) else UNKNOWN


def _is_instance(value: Value, wanted: Value, world: World) -> Value:
    if isinstance(wanted, list):
        answers = [_is_instance(value, one, world) for one in wanted if not isinstance(one, list)]
        return True if True in answers else UNKNOWN if UNKNOWN in answers else False
    if not isinstance(value, (*builtin.SCALARS, list, dict, Instance, Api)) or getattr(value, "native", False):
        return UNKNOWN
    if isinstance(wanted, Reference) and wanted.dotted in _TYPES:
        kind = _TYPES[wanted.dotted]
        return getattr(value, "type", None) == kind if isinstance(kind, str) else isinstance(value, kind)
    if not is_class(wanted := world.data(wanted)) or wanted.native:
        return UNKNOWN
    return isinstance(value, Instance) and wanted in world.modules.ancestry(value.of)


def is_standard(callee: Value) -> bool:
    return isinstance(callee, Reference) and callee.module in _STANDARD
