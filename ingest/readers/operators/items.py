"""A registry's YAML or JSON as items that know their lines, with each value as it was typed."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import yaml

from kb.errors import Unreadable
from kb.ingest.files import SourceFile
from kb.yamlfile import compose_yaml, repeated_keys, typed_values


@dataclass(frozen=True, slots=True)
class Item:
    fields: dict[str, Any]
    line: int
    repeats: tuple[Unreadable, ...] = ()  # A warning for each key that is given twice.

    def text(self, key: str) -> str:
        value = self.fields.get(key)
        if isinstance(value, dict | list):
            raise Unreadable(f'"{key}" must be text. Put it in quotes.', self.line)
        return "" if value is None else str(value).strip()

    def texts(self, key: str) -> list[str]:
        """One value may stand for a list of one."""
        return [text for value in self._list(key) if (text := Item({key: value}, self.line).text(key))]

    def items(self, key: str) -> list["Item"]:
        values: list[Any] = [{} if value is None else value for value in self._list(key)]
        if not all(isinstance(value, dict) for value in values):
            raise Unreadable(f'each of "{key}" must be keys with values, as in "name: x".', self.line)
        return [Item(value, self.line) for value in values]

    def flag(self, key: str) -> bool | None:
        return yaml.SafeLoader.bool_values.get(self.text(key).lower())

    def _list(self, key: str) -> list[Any]:
        value = self.fields.get(key)
        if value is None:
            return []
        return value if isinstance(value, list) else [value]


def items(file: SourceFile) -> list[Item]:
    """The tables that could be definitions: the file's one, and those that its lists hold, under any keys."""
    text = file.text()
    return list(_json_items(text) if file.suffix == ".json" else _yaml_items(text))


def _yaml_items(text: str) -> Iterator[Item]:
    root = compose_yaml(text)
    for node in (root, *_listed_nodes(root)):
        if isinstance(node, yaml.MappingNode):
            yield Item(typed_values(node, lambda tag, value: value), node.start_mark.line + 1, (*repeated_keys(node),))


def _listed_nodes(node: yaml.Node | None) -> Iterator[yaml.Node]:
    if isinstance(node, yaml.SequenceNode):
        yield from node.value
    elif isinstance(node, yaml.MappingNode):
        for _, value in node.value:
            yield from _listed_nodes(value)


def _listed_values(value: object) -> Iterator[object]:
    if isinstance(value, list):
        yield from value
    elif isinstance(value, dict):
        for inner in value.values():
            yield from _listed_values(inner)


def _json_items(text: str) -> Iterator[Item]:
    try:
        root = json.loads(text, parse_float=str, parse_int=str)
    except json.JSONDecodeError as error:
        raise Unreadable(f"not valid JSON: {error.msg}.", error.lineno) from error
    # json tells no positions, so an item stands where its "type" is first written.
    lines: dict[str, int] = {}
    for number, line in enumerate(text.split("\n"), 1):
        for name in re.findall(r'"type"\s*:\s*"([^"]*)"', line):
            lines.setdefault(name, number)
    for value in (root, *_listed_values(root)):
        if isinstance(value, dict):
            yield Item(value, lines.get(str(value.get("type")), 1))
