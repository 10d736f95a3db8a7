"""The settings in Sphinx's conf.py, as far as they show without running it."""

import ast
import re
from collections.abc import Sequence
from typing import Any

from kb.code.parsing import parse_python

UNKNOWN = ...  # A value, or a part of one, that only running the file would give.
_LONGEST = 10_000


def read_conf(text: str) -> dict[str, Any] | None:
    """Return the settings by name, or None for invalid Python. "*" stands for a star import, which may bring any."""
    settings: dict[str, Any] = {}
    try:
        _run(parse_python(text).body, settings, is_certain=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    return settings


def certain_values(text: str) -> dict[str, Any]:
    """The settings that a valid conf.py gives however it is run. "tags" lists those that it adds."""
    settings: dict[str, Any] = {"tags": []}
    for statement in parse_python(text).body:
        if isinstance(statement, ast.Assign | ast.AnnAssign | ast.Expr) and "tags.remove" not in ast.unparse(statement):
            _run([statement], settings, is_certain=True)
            continue
        for node in ast.walk(statement):
            match node:
                case ast.Name(name, ast.Store() | ast.Del()) | ast.Attribute(ast.Name("tags" as name), "remove"):
                    settings[name] = UNKNOWN
                case ast.alias(name, other):
                    settings = {} if name == "*" else settings | {other or name: UNKNOWN}
    return settings


def _run(statements: Sequence[ast.AST], settings: dict[str, Any], *, is_certain: bool) -> None:
    for node in statements:
        match node:
            case ast.Assign(targets, value):
                for target in targets:
                    _assign(target, _value(value, settings), settings, is_certain)
            case ast.AnnAssign(target, _, ast.expr() as value):
                _assign(target, _value(value, settings), settings, is_certain)
            case ast.AugAssign(ast.Name(name), ast.Add() | ast.BitOr(), value):
                settings[name] = _sum(settings.get(name, UNKNOWN), _value(value, settings))
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "append" | "insert" | "add"), [*_, value])):
                if name in settings:
                    settings[name] = _sum(settings[name], [_value(value, settings)])
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "extend" | "update"), [value])) if name in settings:
                settings[name] = _sum(settings[name], _value(value, settings))
            case ast.FunctionDef(name):
                settings[name] = UNKNOWN
            case ast.ImportFrom(_, names):
                settings.update((alias.asname or alias.name, UNKNOWN) for alias in names)
            case ast.If() | ast.Try() | ast.ExceptHandler() | ast.With() | ast.For():
                _run(list(ast.iter_child_nodes(node)), settings, is_certain=False)


def _assign(target: ast.expr, value: Any, settings: dict[str, Any], is_certain: bool) -> None:
    match target:
        case ast.Name(name) if is_certain or settings.get(name, value) == value:
            settings[name] = value
        case ast.Name(name):  # Of two branches, kb takes all that either lists, and neither's word or number.
            settings[name] = _sum(settings[name], value) if isinstance(value, list | dict) else UNKNOWN
        case ast.Subscript(ast.Name(name), ast.Constant() as key) if isinstance(settings.get(name), dict):
            settings[name] = {**settings[name], _value(key, settings): value}


def _value(node: ast.expr | None, settings: dict[str, Any]) -> Any:
    match node:
        case ast.Constant(value):  # An escape can make half a character, which no store holds.
            return UNKNOWN if isinstance(value, str) and re.search("[\ud800-\udfff]", value) else value
        case ast.Name(name):
            return settings.get(name, UNKNOWN)
        case ast.List(items) | ast.Tuple(items) | ast.Set(items):
            found: list[Any] = []
            for item in items:
                inner = _value(item.value, settings) if isinstance(item, ast.Starred) else [_value(item, settings)]
                found += inner if isinstance(inner, list) and len(found) < _LONGEST else [UNKNOWN]
            return found
        case ast.Dict(keys, values):
            names = (_value(key, settings) if isinstance(key, ast.Constant) else UNKNOWN for key in keys)
            return {name: _value(item, settings) for name, item in zip(names, values, strict=True)}
        case ast.Call(ast.Name("dict"), [], keywords):
            return {keyword.arg or UNKNOWN: _value(keyword.value, settings) for keyword in keywords}
        case ast.BinOp(left, ast.Add() | ast.BitOr(), right):
            return _sum(_value(left, settings), _value(right, settings))
    return UNKNOWN


def _sum(left: Any, right: Any) -> Any:
    if isinstance(left, dict) or isinstance(right, dict):
        return {key: item for side in (left, right) for key, item in _as(dict, side, {UNKNOWN: UNKNOWN}).items()}
    if isinstance(left, list) or isinstance(right, list):
        return [*_as(list, left, [UNKNOWN]), *_as(list, right, [UNKNOWN])][:_LONGEST]
    return (left + right)[:_LONGEST] if isinstance(left, str) and isinstance(right, str) else UNKNOWN


def _as(kind: type, value: Any, otherwise: Any) -> Any:
    return value if isinstance(value, kind) else otherwise
