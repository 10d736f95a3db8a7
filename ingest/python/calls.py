"""The built-in and standard functions that shape an API."""

from dataclasses import replace
from typing import TypeGuard

from ingest.python import plain
from ingest.python.evaluator import World
from ingest.python.values import UNKNOWN, Api, Bound, Module, Reference, Scope, Value, is_name

_STANDARD = frozenset({"builtins", "functools", "re", "textwrap", "inspect", "typing"})
_SEQUENCES = frozenset({"list", "tuple", "set", "frozenset", "sorted", "reversed"})


def call_standard(dotted: str, arguments: list[Value], named: dict[str, Value], scope: Scope, world: World) -> Value:
    """NotImplemented for a function that is not modelled here."""
    name = dotted.removeprefix("builtins.")
    match name, arguments:
        case "globals", []:
            return scope.module.members
        case "locals" | "vars", []:
            return scope.names
        case "getattr", [owner, member, *_]:
            return world.attribute(owner, str(member)) if is_name(member := world.data(member)) else UNKNOWN
        case "setattr", [owner, member, value]:
            if is_name(member := world.data(member)):
                world.patch(owner, str(member), value)
            return None
        case "delattr", [owner, member] if owner == Reference(scope.module.name) and is_name(member):
            scope.module.members.pop(member, None)
            return None
        case "dir", [owner]:
            module = world.data(owner)
            return plain.items_of(exported(module), world.budget) if isinstance(module, Module) else UNKNOWN
        case "dict", _:
            return plain.dictionary(map(world.data, arguments), named, world.budget)
        case "len", [value] if isinstance(sized := world.data(value), str | list | tuple | dict):
            return len(sized)
        case "str", [value]:
            return plain.joined([world.data(value)], world.budget)
        case _, [items] if name in _SEQUENCES:
            return plain.items_of(world.data(items), world.budget)
        case "zip", _:
            return list(zip(*(plain.items_of(world.data(items), world.budget) for items in arguments), strict=False))
        case "re.compile", [str(pattern)]:
            return plain.simple_pattern(str(pattern))
        case "re.split", [str(pattern), text]:
            return plain.call_method(plain.simple_pattern(str(pattern)), "split", [world.data(text)], {}, world.budget)
        case _, [value] if name in plain.TEXT_FUNCTIONS and isinstance(text := world.data(value), str):
            return plain.joined([plain.TEXT_FUNCTIONS[name](text.replace("\t", " "))], world.budget, text)
        case "functools.wraps", [wrapped, *_]:
            return Bound(wrapped, "wraps")
        case "functools.update_wrapper", [wrapper, wrapped, *_]:
            return wrapping(wrapper, world.data(wrapped))
        case "typing.cast", [_, value]:
            return value
        case "staticmethod" | "classmethod", [value]:
            function = world.data(value)
            return replace(function, has_receiver=name == "classmethod") if is_function(function) else value
        case "property", _:
            getter = world.data(arguments[0] if arguments else named.get("fget"))
            text = world.data(arguments[3] if len(arguments) > 3 else named.get("doc"))
            made = replace(getter, name="", type="property") if is_function(getter) else Api("", "property")
            world.patch(made, "__doc__", text)
            return made
    return NotImplemented


def wrapping(wrapper: Value, wrapped: Value) -> Value:
    """As `functools.wraps` does, and `inspect.signature` after it."""
    if is_function(wrapper) and isinstance(wrapped, Api) and wrapped.type in ("function", "class"):
        return replace(wrapped, name="", members={}, scope=None)
    return wrapper


def is_function(value: Value) -> TypeGuard[Api]:
    return isinstance(value, Api) and value.type == "function"


def declared_exports(module: Module) -> list[Value] | None:
    """`__all__`. An item that is no text stands for names that could not be worked out."""
    declared = module.members.get("__all__")
    if declared is None:
        return None
    items = declared.value if isinstance(declared, Api) else declared
    return list(items) if isinstance(items, list | tuple) else [UNKNOWN]


def exported(module: Module) -> list[str]:
    """The names that `from module import *` brings."""
    declared = declared_exports(module)
    names = [str(name) for name in declared or () if is_name(name)]
    if declared is None or len(names) < len(declared):
        hidden = module.imports.keys() - module.passed_on if module.is_stub else ()
        names += [name for name in module.members if is_name(name) and name[0] != "_" and name not in hidden]
    return list(dict.fromkeys(names))


def is_standard(callee: Value) -> bool:
    return isinstance(callee, Reference) and callee.module in _STANDARD
