"""Mappings written directly as YAML, in a list under `api_mappings`."""

import re
from collections.abc import Sequence

import yaml

from kb.errors import Unreadable
from kb.mappings.dialect import Dialect
from kb.mappings.names import api_name, cell_text
from kb.mappings.rows import RowContext, read_row
from kb.model.mapping_categories import CATEGORIES
from kb.model.mappings import Action, Code, Example, MappingRecord, Overload, Row, Side
from kb.model.record import replace
from kb.yamlfile import compose_yaml, repeated_keys, tables

_KEY = re.compile(r"""(?:^|[{,])[ \t-]*["']?api_mappings["']?\s*:""", re.MULTILINE)
_MAPPING_KEYS = (
    *("source_api", "target_api", "category", "alias_of", "remark", "summary", "source_url", "target_url"),
    *("source_signature", "target_signature", "params", "examples"),
)


class _Fields:
    """One YAML table. Its values stay as typed, so `value: False` and `source: on` are text."""

    def __init__(self, node: yaml.Node, what: str, keys: Sequence[str]) -> None:
        self.line = _line(node)
        if not isinstance(node, yaml.MappingNode):
            raise Unreadable(f"{what} must be keys with values. Use some of: {', '.join(keys)}.", self.line)
        self.nodes: dict[str, yaml.Node] = {}
        for key, value in node.value:
            if key.value not in keys:
                raise Unreadable(
                    f'{what} cannot have the key "{key.value}". Use one of: {", ".join(keys)}.', _line(key)
                )
            if not value.tag.endswith(":null"):
                self.nodes[key.value] = value

    def code(self, key: str) -> Code | None:
        return _code(self.nodes[key], key) if key in self.nodes else None

    def text(self, key: str) -> str:
        code = self.code(key)
        return code.text if code else ""

    def choice(self, key: str, choices: Sequence[str]) -> str | None:
        if (text := self.text(key)) and text not in choices:
            raise Unreadable(f'"{text}" is no {key}. Use one of: {", ".join(choices)}.', _line(self.nodes[key]))
        return text or None

    def items(self, key: str) -> list[yaml.Node]:
        node = self.nodes.get(key)
        if node is None:
            return []
        return node.value if isinstance(node, yaml.SequenceNode) else [node]

    def side(self, side: str) -> Side:
        key = f"{side}_signature"
        signatures = tuple(_code(node, key) for node in self.items(key))
        return Side(self.text(f"{side}_api"), self.line, self.text(f"{side}_url") or None, signatures)


def _line(node: yaml.Node) -> int:
    return int(node.start_mark.line) + 1


def _code(node: yaml.Node, key: str) -> Code:
    if not isinstance(node, yaml.ScalarNode):
        raise Unreadable(f'"{key}" must be text. Put it in quotes.', _line(node))
    return Code(node.value.strip(), _line(node) + (node.style in ("|", ">")))


def read_structured(text: str, dialect: Dialect) -> list[MappingRecord | Unreadable] | None:
    """Return the mappings, or None for other YAML. A faulty item gives its error, so that the rest are still read."""
    if not _KEY.search(text):
        return None
    root = compose_yaml(text)
    lists = [
        value
        for table in tables(root)
        for key, value in table.value
        if key.value == "api_mappings" and (table is root or _has_mappings(value))
    ]
    found: list[MappingRecord | Unreadable] = []
    for listed in lists:
        if not isinstance(listed, yaml.SequenceNode):
            found.append(Unreadable('"api_mappings" must be a list. Start each item with "- ".', _line(listed)))
            continue
        for node in listed.value:
            found += repeated_keys(node)
            try:
                found.append(_mapping(_Fields(node, "a mapping", _MAPPING_KEYS), dialect))
            except Unreadable as error:
                found.append(error)
    return found if lists else None


def _has_mappings(node: yaml.Node) -> bool:
    """Below the top of a file, `api_mappings` may be a setting of some other program."""
    return any(key.value == "source_api" for table in tables(node) for key, _ in table.value)


def _mapping(fields: _Fields, dialect: Dialect) -> MappingRecord:
    source, target = fields.side("source"), fields.side("target")
    if api_name(source.name) != source.name:
        raise Unreadable('a mapping needs the name of an API. Add one, as in "source_api: numpy.sum".', fields.line)
    category = fields.choice("category", list(CATEGORIES))
    overload = Overload(
        source=source,
        target=target if cell_text(target.name) else None,
        summary=fields.text("summary"),
        rows=tuple(_row(node, dialect) for node in fields.items("params")),
        examples=tuple(map(_example, fields.items("examples"))),
    )
    return MappingRecord(
        source_api=source.name,
        target_api=cell_text(target.name),
        category=category,
        alias_of=fields.text("alias_of") or None,
        label=dialect.categories.first(category),
        remark=dialect.translated(fields.text("remark")),
        overloads=(overload,),
        line=fields.line,
    )


def _row(node: yaml.Node, dialect: Dialect) -> Row:
    fields = _Fields(node, "a parameter", ("source", "target", "note", "action", "value", "opposite"))
    source, target = cell_text(fields.text("source")), cell_text(fields.text("target"))
    if not source and not target:
        raise Unreadable('a parameter has neither "source" nor "target". Add one of them.', fields.line)
    row = read_row(source, target, fields.text("note"), fields.line, RowContext(dialect))
    value = fields.text("value") or ("None" if any(key.value == "value" for key, _ in node.value) else None)
    opposite = row.opposite or fields.choice("opposite", ("true", "false", "True", "False")) in ("true", "True")
    implied = Action.REWRITE if opposite else row.action
    implied = Action.SET_VALUE if value else implied
    action = Action(fields.choice("action", list(Action)) or implied)
    differs = row.default_differs or bool(source and target and action is Action.SET_VALUE)
    return replace(row, action=action, value=value or row.value, default_differs=differs, opposite=opposite)


def _example(node: yaml.Node) -> Example:
    fields = _Fields(node, "an example", ("title", "note", "before", "after"))
    return Example(fields.text("title"), fields.line, fields.code("before"), fields.code("after"), fields.text("note"))
