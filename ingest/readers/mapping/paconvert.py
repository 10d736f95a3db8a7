"""PaConvert's tables of APIs, attributes and aliases, read as data. What its matchers do in code cannot be read."""

import json
import re
from collections.abc import Iterator
from pathlib import PurePosixPath

import msgspec

from kb.errors import Unreadable
from kb.ingest.files import SourceFile
from kb.mappings.dialect import Dialect
from kb.mappings.names import is_qualified
from kb.model.mappings import Action, Code, MappingRecord, Overload, Row, Side
from kb.names.dotted import library_of
from kb.yamlfile import shipped

_ALIASES, _ATTRIBUTES = "api_alias_mapping", "attribute_mapping"
_KEY = re.compile(r'"([\w.]+)"\s*:')
_KNOWN = shipped("paconvert")
_LIBRARIES, _DROPPED, _REWRITTEN = _KNOWN["libraries"], _KNOWN["dropped"], _KNOWN["rewritten"]


class _Item(msgspec.Struct, rename={"matcher": "Matcher"}):
    matcher: str | None = None
    paddle_api: str | None = None
    args_list: list[str] | None = None
    kwargs_change: dict[str, str | list[str]] = {}
    unsupport_args: list[str] = []
    paddle_default_kwargs: dict[str, str | float | int | bool | None] = {}


def read_paconvert(file: SourceFile, dialect: Dialect) -> list[MappingRecord | Unreadable] | None:
    """Return the mappings, or None for other JSON. A faulty item gives its error, so that the rest are still read."""
    stem = PurePosixPath(file.path).stem
    if not stem.endswith(_ALIASES) and not file.has(b'"Matcher"'):
        return None
    text = file.text()
    try:
        table = json.loads(text, parse_int=str)  # `int` refuses a huge number.
    except json.JSONDecodeError as error:
        if not stem.endswith("mapping"):
            return None
        raise Unreadable(f"not valid JSON: {error.msg}. Fix it.", error.lineno) from error
    if not isinstance(table, dict) or not any(map(is_qualified, table)):
        return None
    lines = {name: number for number, line in enumerate(text.split("\n"), 1) for name in _KEY.findall(line)}
    found: list[MappingRecord | Unreadable] = []
    for name, value in table.items():
        line = lines.get(name, 1)
        try:
            if not name.strip():
                found.append(Unreadable("an item with no name is skipped. Give it its API's name.", line))
            elif stem.endswith(_ALIASES):
                alias_of, overloads = msgspec.convert(value, str), (Overload(Side(name, line)),)
                found.append(MappingRecord(name, None, None, alias_of, overloads=overloads, line=line, listed=True))
            elif (item := msgspec.convert(value, _Item)).matcher:  # An empty item is an API that is still to be done.
                found.append(_mapping(name, item, line, stem.endswith(_ATTRIBUTES), dialect))
        except msgspec.ValidationError as error:
            found.append(Unreadable(f'"{name}" is skipped: {error}. Fix it.', line))
    return found


def _mapping(name: str, item: _Item, line: int, is_attribute: bool, dialect: Dialect) -> MappingRecord:
    target, remark = item.paddle_api, ""
    rows: tuple[Row, ...] = ()
    source_signature = f"{name}({', '.join(item.args_list)})" if item.args_list else None
    source_signature = name if is_attribute else source_signature
    target_signature = None
    if item.matcher == "ChangePrefixMatcher" and library_of(name) in _LIBRARIES:
        category, target = "identical", _LIBRARIES[library_of(name)] + name.removeprefix(library_of(name))
    elif item.matcher == "ChangeAPIMatcher" and target:
        category, source_signature = "call-differs", name if is_attribute else None
    elif item.matcher in ("Attribute2Func", "Func2Attribute") and target:
        category = "call-differs"
        source_signature, target_signature = (name, f"{target}()") if is_attribute else (f"{name}()", target)
    elif item.matcher == "GenericMatcher" and target:
        rows = tuple(_rows(item, line))
        category = _category(rows)
    else:
        category = "usage-differs" if target else "composite"
        remark = f"PaConvert ports it with code of its own, {item.matcher}."
    source = _side(name, source_signature, line)
    ported = _side(target, target_signature, line) if target else None
    label, overloads = dialect.categories.first(category), (Overload(source, ported, rows=rows),)
    return MappingRecord(name, target, category, None, label, remark, overloads, line, listed=True)


def _side(api: str, signature: str | None, line: int) -> Side:
    return Side(api, line, None, (Code(signature, line),) if signature else ())


def _rows(item: _Item, line: int) -> Iterator[Row]:
    defaults = {name: str(value) for name, value in item.paddle_default_kwargs.items()}
    for name in (name for name in item.args_list or () if name.strip("*/")):
        target = item.kwargs_change.get(name, None if name in _DROPPED + _REWRITTEN else name)
        if name in item.unsupport_args:
            yield Row(name, None, "", Action.UNSUPPORTED, line)
        elif isinstance(target, list):
            yield Row(name, ", ".join(target), "", Action.REWRITE, line)
        elif not target:
            yield Row(name, None, "", Action.REWRITE if target is None and name in _REWRITTEN else Action.DROP, line)
        elif target in defaults:
            yield Row(name, target, "", Action.SET_VALUE, line, defaults.pop(target), default_differs=True)
        else:
            yield Row(name, target, "", Action.SAME if target == name else Action.RENAME, line)
    yield from (Row(None, name, "", Action.SET_VALUE, line, value) for name, value in defaults.items())


def _category(rows: tuple[Row, ...]) -> str:
    tests = {
        "usage-differs": any(row.action is Action.REWRITE and row.target for row in rows),
        "source-more-args": any(not row.target for row in rows),
        "default-differs": any(row.default_differs for row in rows),
        "target-more-args": any(not row.source for row in rows),
        "args-renamed": any(row.action is Action.RENAME for row in rows),
        "same-args": bool(rows),
    }
    return next((category for category, holds in tests.items() if holds), "no-args")
