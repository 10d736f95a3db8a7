"""Layer definitions: `type`, `inputs`, and attributes with their defaults and ranges."""

import json
import re
from collections.abc import Iterator
from typing import Any

from kb.errors import Unreadable
from kb.ingest.readers.operators.items import Item
from kb.ingest.readers.operators.model import Argument, Attributes, Operator

SIGNS = (rb"\btype['\"]? *:", rb"\b(?:(?:layer|parameter|bias)_attr|seq_nested_level|data_type)['\"]? *:")

_ATTRIBUTES = frozenset({"layer_attr", "parameter_attr", "bias_attr"})
_NUMBER = re.compile(r"[-+]?(?:\d++\.?\d*|\.\d+)(?:e[-+]?\d+)?", re.IGNORECASE)
_WORDS = {"true": "True", "false": "False", "none": "None"}


def operators(item: Item) -> Iterator[Operator]:
    if not _is_layer(item):
        return
    inputs = [_input(found) for found in item.items("inputs")]
    weights = item.items("parameter_attr")
    if len(weights) > len(inputs):
        raise Unreadable('it has more of "parameter_attr" than of "inputs". Give at most one for each input.')
    groups = [
        Attributes(owner.name, f"Attributes of the weights of {owner.name}", _attributes(found, "attributes"))
        for owner, found in zip(inputs, weights, strict=False)
    ]
    groups += [
        Attributes("bias", "Attributes of the bias", _attributes(b, "attributes")) for b in item.items("bias_attr")
    ]
    yield Operator(
        item.text("type"),
        item.line,
        (*inputs, *_attributes(item, "layer_attr")),
        description=item.text("description"),
        groups=tuple(group for group in groups if group.attributes),
    )


def _is_layer(item: Item) -> bool:
    """Workflows and pipelines have a type and inputs too."""
    inputs = item.fields.get("inputs")
    keys = {key for found in inputs if isinstance(found, dict) for key in found} if isinstance(inputs, list) else set()
    is_typed = "seq_nested_level" in keys or ("data_type" in keys and "description" in item.fields)
    return "type" in item.fields and (is_typed or bool(_ATTRIBUTES & item.fields.keys()))


def _input(item: Item) -> Argument:
    levels = item.texts("seq_nested_level")
    facts = [
        item.text("description"),
        "May be several." if item.flag("repeatable") else "",
        f"Sequence nesting: {', '.join(levels)}." if levels else "",
    ]
    description = " ".join(fact if fact[-1] in ".。!?" else f"{fact}." for fact in facts if fact)
    return Argument(_name(item), " | ".join(item.texts("data_type")) or None, description=description)


def _attributes(item: Item, key: str) -> tuple[Argument, ...]:
    return tuple(map(_attribute, item.items(key)))


def _attribute(item: Item) -> Argument:
    kind, fields = item.text("type"), item.fields
    default = _literal(fields["default_value"], kind) if "default_value" in fields else None
    low, high = (_literal(fields[end]) if fields.get(end) else None for end in ("min_value", "max_value"))
    return Argument(_name(item), kind or None, default, item.text("description"), low, high)


def _name(item: Item) -> str:
    if name := item.text("name"):
        return name
    raise Unreadable('one of its inputs or attributes has no "name". Add one.')


def _literal(value: Any, kind: str = "") -> str:
    if isinstance(value, dict) and len(value) == 1:  # Protobuf's JSON wraps a value: {"f_value": 0.5}.
        (value,) = value.values()
    if isinstance(value, list):
        return f"[{', '.join(_literal(part, kind) for part in value)}]"
    if value is None or isinstance(value, bool):
        return str(value)
    if isinstance(value, str) and not kind.lower().startswith("str"):
        words = _WORDS | ({"yes": "True", "no": "False"} if kind.lower().startswith("bool") else {})
        if _NUMBER.fullmatch(value) or value.lower() in words:
            return words.get(value.lower(), value)
    return json.dumps(value, ensure_ascii=False)
