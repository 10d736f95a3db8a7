"""Edits to the text of kb.yaml that leave every other character alone.

ruamel.yaml would be less code, but it ties a comment to the item before it, so that a removal takes the next section's
comment along."""

import json
import re
from typing import Any

import yaml

Settings = dict[str, Any]


def with_source(text: str, settings: Settings) -> str:
    text += "\n" * (not text.endswith("\n") and bool(text))
    root = yaml.compose(text, yaml.SafeLoader)
    if not isinstance(root, yaml.MappingNode):
        return re.sub(r"(?m)^(?:\.\.\.|null|~)\n", "", text) + f"sources:\n{_block(settings, 2)}"
    if not (pair := _pair(root, "sources")):
        if root.flow_style:
            return _with_last(text, root, f"sources: [{_flow(settings)}]")
        margin = root.start_mark.column
        return _with_line(text, _end(root), f"{' ' * margin}sources:\n{_block(settings, margin + 2)}")
    key, listed = pair
    if isinstance(listed, yaml.SequenceNode) and listed.value and not listed.flow_style:
        return _with_line(text, _end(listed), _block(settings, listed.start_mark.column))
    if isinstance(listed, yaml.SequenceNode) and (listed.value or root.flow_style):
        return _with_last(text, listed, _flow(settings))
    colon = text.index(":", _end(key)) + 1
    return _with_line(text[:colon] + text[_end(listed) :], colon, _block(settings, key.start_mark.column + 2))


def without_source(text: str, index: int) -> str:
    """Comments on lines of their own stay, but for those inside the source."""
    listed = _listed(text)
    item = listed.value[index]
    start, end = item.start_mark.index, _end(item)
    if listed.flow_style:
        return text[:start] + re.sub(r"\A\s*, *", "", text[end:])
    dash = [match.start() for match in re.finditer(r"(?m)^ *-(?=\s)", text[:start])][-1]
    return text[:dash] + text[end:].partition("\n")[2]


def with_setting(text: str, index: int, key: str, value: object) -> str:
    item = _listed(text).value[index]
    if not (pair := _pair(item, key)):
        if item.flow_style:
            return _with_last(text, item, f"{key}: {_flow(value)}")
        return _with_line(text, _end(item), f"{' ' * item.value[0][0].start_mark.column}{key}: {_flow(value)}\n")
    old = pair[1]
    if isinstance(old, yaml.SequenceNode) and isinstance(value, tuple):  # A list only grows.
        added = [_flow(part) for part in value if part not in [node.value for node in old.value]]
        if old.flow_style:
            return _with_last(text, old, ", ".join(added))
        return _with_line(text, _end(old), "".join(f"{' ' * old.start_mark.column}- {part}\n" for part in added))
    return _with_value(text, pair, value)


def with_label(text: str, key: str, tags: tuple[str, ...]) -> str:
    """`text` has sources already. A label that is there keeps its place and its comment."""
    root: Any = yaml.compose(text, yaml.SafeLoader)
    label = f"{json.dumps(key, ensure_ascii=False)}: {_flow(tags)}"
    margin = " " * root.start_mark.column
    if not (pair := _pair(root, "labels")):
        if root.flow_style:
            return _with_last(text, root, f"labels: {{{label}}}")
        return _with_line(text, _end(root), f"{margin}labels:\n{margin}  {label}\n")
    name, labels = pair
    if isinstance(labels, yaml.MappingNode) and (old := _pair(labels, key)):
        return _with_value(text, old, tags)
    if isinstance(labels, yaml.MappingNode) and labels.flow_style:
        return _with_last(text, labels, label)
    if isinstance(labels, yaml.MappingNode):
        return _with_line(text, _end(labels), f"{' ' * labels.start_mark.column}{label}\n")
    colon = text.index(":", _end(name)) + 1
    if root.flow_style:
        return f"{text[:colon]} {{{label}}}{text[_end(labels) :]}"
    return _with_line(text[:colon] + text[_end(labels) :], colon, f"{margin}  {label}\n")


def without_label(text: str, key: str) -> str:
    root: Any = yaml.compose(text, yaml.SafeLoader)
    name, labels = _pair(root, "labels") or (None, None)
    if not name or not isinstance(labels, yaml.MappingNode) or not (pair := _pair(labels, key)):
        return text
    start, end = pair[0].start_mark.index, _end(pair[1])
    if labels.flow_style:
        return text[:start] + re.sub(r"\A\s*, *", "", text[end:])
    above = text[: text.rfind("\n", 0, start) + 1]
    if len(labels.value) == 1 and above[name.start_mark.index :].strip() == "labels:":
        above = above[: above.rfind("\n", 0, name.start_mark.index) + 1]
    return above + text[end:].partition("\n")[2]


def _listed(text: str) -> Any:
    root: Any = yaml.compose(text, yaml.SafeLoader)
    return next(value for key, value in root.value if key.value == "sources")


def _pair(node: yaml.Node, name: str) -> tuple[yaml.Node, yaml.Node] | None:
    return next((pair for pair in node.value if pair[0].value == name), None)


def _end(node: yaml.Node) -> int:
    """Where its last value ends. A block's own mark lies past the comments that follow it."""
    if isinstance(node, yaml.CollectionNode) and not node.flow_style:
        last = node.value[-1]
        return max(map(_end, last if isinstance(last, tuple) else [last]))
    return int(node.end_mark.index) - (isinstance(node, yaml.ScalarNode) and node.style in ("|", ">"))


def _with_value(text: str, pair: tuple[yaml.Node, yaml.Node], value: object) -> str:
    return f"{text[: text.index(':', _end(pair[0]))]}: {_flow(value)}{text[_end(pair[1]) :]}"


def _with_line(text: str, after: int, lines: str) -> str:
    rest, _, below = text[after:].partition("\n")
    return f"{text[:after]}{rest}\n{lines}{below}"


def _with_last(text: str, node: yaml.Node, item: str) -> str:
    """One more item in a collection that is written with brackets."""
    if not node.value:
        return text[: _end(node) - 1] + item + text[_end(node) - 1 :]
    last = node.value[-1]
    end = _end(last[1] if isinstance(last, tuple) else last)
    return f"{text[:end]}, {item}{text[end:]}"


def _flow(value: object) -> str:
    written = yaml.safe_dump([value], default_flow_style=True, allow_unicode=True, sort_keys=False, width=2**20)
    return written.strip()[1:-1]


def _block(settings: Settings, margin: int) -> str:
    # Outside brackets, an address needs no quotes for its colon.
    values = (_flow(v) if isinstance(v, tuple) else _plain(v) for v in settings.values())
    lines = [f"{key}: {value}\n" for key, value in zip(settings, values, strict=True)]
    return f"{' ' * margin}- " + f"{' ' * margin}  ".join(lines)


def _plain(value: object) -> str:
    return yaml.safe_dump([value], allow_unicode=True, width=2**20).strip().removeprefix("- ")
