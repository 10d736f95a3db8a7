"""Operations on strings, lists and dictionaries. Each pays for its result before it makes it."""

import inspect
import re
import textwrap
import warnings
from collections.abc import Iterable, Mapping, Sequence
from operator import ge, gt, le, lt
from string import Formatter

from kb.ingest.python.values import UNKNOWN, Budget, PlacedText, Value, placed_text

SCALARS = (str, int, float, type(None))
_ORDERS = {"Lt": lt, "LtE": le, "Gt": gt, "GtE": ge}
_PERCENT = re.compile(r"%(?:\(([^()\n]+)\))?([srd%])")
_TEXT_METHODS = frozenset(
    {"strip", "lstrip", "rstrip", "lower", "upper", "title", "capitalize", "removeprefix", "removesuffix"}
    | {"split", "rsplit", "splitlines", "partition", "rpartition", "startswith", "endswith", "isupper", "islower"}
    | {"find", "rfind", "count"}
)
GAP = placed_text("…", "", 0, whole=False)  # Stands in a text for a field that could not be worked out.
_SIZE_OF_A_NAME = 40  # The place of a joined text is that of its first part that is longer.


def joined(parts: Sequence[Value], budget: Budget, template: Value = None) -> Value:
    """Concatenate. A part that is unknown is left out, since most of a docstring is better than none."""
    texts = [part if isinstance(part, str) else str(part) for part in parts if isinstance(part, SCALARS)]
    budget.spend_on_text(sum(map(len, texts)))
    whole = len(texts) == len(parts) and all(getattr(text, "whole", True) for text in (template, *texts))
    places = [text for text in (template, *texts) if isinstance(text, PlacedText) and text.path]
    if not places:
        return "".join(texts) if whole else UNKNOWN
    place = next((text for text in places if len(text) > _SIZE_OF_A_NAME), places[0])
    return placed_text("".join(texts), place.path, place.line, whole=whole)


def added(left: Value, right: Value, budget: Budget) -> Value:
    if isinstance(left, str) or isinstance(right, str):
        return joined([part if isinstance(part, str) else UNKNOWN for part in (left, right)], budget)
    if isinstance(left, list | tuple) or isinstance(right, list | tuple):
        # An unknown item marks the list as incomplete.
        return [item for part in (left, right) for item in items_of(part, budget)]
    return UNKNOWN


def repeated(value: Value, times: Value, budget: Budget) -> Value:
    if not isinstance(times, int) or not isinstance(value, str | list):
        return UNKNOWN
    budget.spend(max(times, 0) * (len(value) + 1) // 4)
    return _placed(value * times, value) if isinstance(value, str) else value * times


def dedented(text: Value, budget: Budget, *, clean: bool = False) -> Value:
    """The text as `textwrap.dedent` gives it or, with `clean`, as `inspect.cleandoc` does."""
    if not isinstance(text, str):
        return None if text is None else UNKNOWN
    return joined([(inspect.cleandoc if clean else textwrap.dedent)(text.replace("\t", " "))], budget, text)


def items_of(value: Value, budget: Budget) -> list[Value]:
    if not isinstance(value, list | tuple | dict):
        return [UNKNOWN]
    budget.spend(len(value) // 4)
    return list(value)


def template_keys(template: str) -> list[str]:
    return [key for key, _ in _PERCENT.findall(template) if key]


def percent_formatted(template: str, values: Value, budget: Budget, *, indents: bool = False) -> Value:
    """`template % values`. With `indents`, each line of a value is indented as far as the line that asks for it."""
    positional = iter(values if isinstance(values, list | tuple) else [values])
    named = values if isinstance(values, dict) else {}
    budget.spend(template.count("%"))
    parts: list[Value] = []
    pieces = _PERCENT.split(template)
    for text, key, conversion in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=False):
        value: Value = "%"
        if conversion != "%":
            value = named.get(key, UNKNOWN) if key else next(positional, UNKNOWN)
        if indents and isinstance(value, str) and (line := text.rpartition("\n")[2]).startswith(" "):
            margin = " " * (len(line) - len(line.lstrip()))
            value = _text_method(value, "replace", ["\n", f"\n{margin}"], {}, budget)
        parts += [text, value if isinstance(value, SCALARS) else GAP]
    return joined([*parts, pieces[-1]], budget, template)


def call_method(receiver: Value, name: str, arguments: list[Value], named: dict[str, Value], budget: Budget) -> Value:
    """The result of a method of plain data. It may raise what the real method would for wrong arguments."""
    if isinstance(receiver, str):
        budget.spend_on_text(len(receiver))
        return _text_method(receiver, name, arguments, named, budget)
    match receiver, name, arguments:
        case list(), "append" | "add", [item]:
            receiver.append(item)
        case list(), "extend" | "update", [items]:
            receiver.extend(items_of(items, budget))
        case list(), "remove", [str(item)]:
            receiver[:] = [
                other for other in items_of(receiver, budget) if not (isinstance(other, str) and other == item)
            ]
        case list(), "copy", []:
            return items_of(receiver, budget)
        case dict(), "keys" | "values" | "items" | "copy", []:
            budget.spend(len(receiver))
            return receiver.copy() if name == "copy" else list(getattr(receiver, name)())
        case dict(), "get", [str(key), *default]:
            return receiver.get(key, default[0] if default else None)
        case dict(), "pop", [str(key), *default]:
            return receiver.pop(key, default[0] if default else UNKNOWN)
        case dict(), "setdefault", [str(key), value] if _exact(key):
            return receiver.setdefault(key, value)
        case dict(), "update", _:
            receiver.update(dictionary(arguments, named, budget))
        case re.Pattern(), "split", [str(text)]:
            budget.spend_on_text(len(text) * 8)
            return [_placed(part, text) for part in items_of(receiver.split(text), budget)]
    return UNKNOWN


def dictionary(sources: Iterable[Value], named: Mapping[str, Value], budget: Budget) -> dict[Value, Value]:
    pairs = [
        pair
        for source in sources
        for pair in items_of(list(source.items()) if isinstance(source, dict) else source, budget)
    ]
    valid = (pair for pair in pairs if isinstance(pair, list | tuple) and len(pair) == 2)
    return {key: value for key, value in valid if isinstance(key, SCALARS)} | dict(named)


def simple_pattern(pattern: str) -> Value:
    """The compiled pattern, if it has next to nothing to backtrack over, since matching cannot be interrupted."""
    if len(pattern) > 40 or re.search(r"[*+]|\{(?!\d\})|\)\{", pattern) or sum(map(pattern.count, "?|")) > 3:
        return UNKNOWN
    with warnings.catch_warnings(action="ignore"):
        return re.compile(pattern)


def compared(operator: str, left: Value, right: Value, budget: Budget) -> Value:
    if operator in ("Is", "IsNot", "Eq", "NotEq"):
        if UNKNOWN in (left, right) or not (left is None or right is None or _exact(left, right)):
            return UNKNOWN
        return (left == right) is (operator in ("Is", "Eq"))
    if operator in _ORDERS and isinstance(left, int) and isinstance(right, int):
        return _ORDERS[operator](left, right)
    if operator not in ("In", "NotIn") or not _exact(left):
        return UNKNOWN
    if isinstance(right, str) and isinstance(left, str):
        budget.spend_on_text(len(right))
        return (left in right) is (operator == "In")
    items = items_of(right, budget)
    return (left in items) is (operator == "In") if _exact(*items) else UNKNOWN


def _exact(*values: Value) -> bool:
    return all(isinstance(value, SCALARS) and getattr(value, "whole", True) for value in values)


def _text_method(text: str, name: str, arguments: list[Value], named: dict[str, Value], budget: Budget) -> Value:
    match name, arguments:
        case "format", _:
            return _formatted(text, arguments, named, budget)
        case "format_map", [dict(values)]:
            return _formatted(text, [], values, budget)
        case "join", [items]:
            texts = [item if isinstance(item, str) else UNKNOWN for item in items_of(items, budget)]
            return joined([part for item in texts for part in (text, item)][1:], budget)
        case "replace", [str(old), str(new), *count]:
            budget.spend_on_text(text.count(old) * len(new))
            return _placed(text.replace(old, new, *count), text)
        case "replace", _:
            return joined([text, UNKNOWN], budget)
        case "expandtabs", _:
            return text
    if name not in _TEXT_METHODS:
        return UNKNOWN
    result = getattr(text, name)(*arguments)
    if isinstance(result, list | tuple):
        return [_placed(part, text) for part in items_of(result, budget)]
    return _placed(result, text)


def _formatted(template: str, arguments: list[Value], named: dict[str, Value], budget: Budget) -> Value:
    """The template with its fields filled. `str.format` is unsafe: it reaches attributes, and pads without limit."""
    values = {str(index): value for index, value in enumerate(arguments)} | named
    budget.spend(template.count("{"))
    parts: list[Value] = []
    position = 0
    for text, field, _, _ in Formatter().parse(template):
        parts.append(text)
        if field is not None:
            value = values.get(field or str(position), UNKNOWN)
            placeholder = f"{{{field}}}" if field else ""
            parts += [value] if isinstance(value, SCALARS) else [placeholder, UNKNOWN]
            position += not field
    return joined(parts, budget, template)


def _placed(result: Value, origin: str) -> Value:
    if isinstance(result, str) and isinstance(origin, PlacedText):
        return placed_text(result, origin.path, origin.line, whole=origin.whole)
    return result
