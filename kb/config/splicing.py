"""Edits to the text of kb.yaml that leave every other character alone.

ruamel.yaml would be less code, but it indents the whole file anew, rejects a tab before a comment, and ties a comment
to the item before it, so that a removal takes the next section's comment along."""

import json
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any

import yaml

from kb.config.project import CONFIG_NAME
from kb.errors import KbError

Settings = dict[str, Any]
_Pair = tuple[yaml.Node, yaml.Node]


def with_source(text: str, settings: Settings) -> str:
    root = _compose(text := _ended(text))
    if not isinstance(root, yaml.MappingNode):
        return re.sub(r"(?m)^(?:\.\.\.|null|~)\n", "", text) + f"sources:\n{_block(settings, 2)}"
    _require_lines(root, "settings")
    if not (pair := _pair(root, "sources")):
        margin = _margin(root)
        return _with_line(text, _end(root), f"{' ' * margin}sources:\n{_block(settings, margin + 2)}")
    key, listed = pair
    if isinstance(listed, yaml.SequenceNode) and listed.value:
        _require_lines(listed, "sources")
        return _with_line(text, _end(listed), _block(settings, _dash(text, listed.value[0])[1]))
    return _with_line(_with_value(text, pair, ""), _end(key), _block(settings, key.start_mark.column + 2))


def without_source(text: str, index: int) -> str:
    """Remove a source. Comments on lines of their own stay, and those at the ends of its lines go with it."""
    listed = _sources(text := _ended(text))
    _require_lines(listed, "sources")
    item = listed.value[index]
    return _without_lines(text, _dash(text, item)[0], _end(item), keep_trailing=False)


def with_setting(text: str, index: int, key: str, value: object) -> str:
    return _with_key(text := _ended(text), _sources(text).value[index], key, value)


def with_top_setting(text: str, key: str, value: object) -> str:
    """Set what is no source's setting. `text` has sources already."""
    return _with_key(text := _ended(text), _compose(text), key, value)


def with_label(text: str, key: str, tags: tuple[str, ...]) -> str:
    """Set a label. One that is there keeps its place and its comments. `text` has sources already."""
    root = _compose(text := _ended(text))
    _require_lines(root, "settings")
    label = f"{json.dumps(key, ensure_ascii=False)}: {_flow(tags)}"
    below = f"{' ' * _margin(root)}  {label}"
    if not (pair := _pair(root, "labels")):
        return _with_pair(text, root, f"labels:\n{below}")
    if old := _pair(pair[1], key):
        return _with_new_value(text, old, tags)
    if isinstance(pair[1], yaml.MappingNode) and pair[1].value:
        _require_lines(pair[1], "labels")
        return _with_pair(text, pair[1], label)
    return _with_line(_with_value(text, pair, ""), _end(pair[0]), f"{below}\n")


def without_label(text: str, key: str) -> str:
    pair = _pair(_compose(text), "labels")
    if not pair or not (old := _pair(pair[1], key)):
        return text
    (name, labels), (first, last) = pair, old
    _require_lines(labels, "labels")
    is_bare = text[name.start_mark.index : first.start_mark.index].strip() == "labels:"
    start = name if is_bare and len(labels.value) == 1 else first
    return _without_lines(_ended(text), start.start_mark.index, _end(last))


def _require_lines(collection: Any, what: str) -> None:
    if collection.flow_style:
        advice = "Make this edit by hand, or give each of them a line of its own."
        raise KbError(f"kb does not edit {what} that {CONFIG_NAME} has inside brackets. {advice}")


class _Loader(yaml.SafeLoader):
    """Makes an alias a node of its own, at the place where it is written."""

    def __init__(self, text: str) -> None:
        super().__init__(text.replace("\t", " "))  # The C parser, which reads the file, takes tabs between values.

    def compose_node(self, parent: Any, index: Any) -> Any:
        event = self.peek_event()  # type: ignore[no-untyped-call]
        node: Any = super().compose_node(parent, index)
        if isinstance(event, yaml.AliasEvent):
            return yaml.ScalarNode("alias", f"*{event.anchor}", event.start_mark, event.end_mark)  # type: ignore[arg-type]
        return node


def _compose(text: str) -> Any:
    return _Loader(text).get_single_node()


def _sources(text: str) -> Any:
    return next(value for key, value in _compose(text).value if key.value == "sources")


def _pair(node: yaml.Node, name: str) -> _Pair | None:
    pairs = node.value if isinstance(node, yaml.MappingNode) else ()
    return next((pair for pair in pairs if pair[0].value == name), None)


def _with_key(text: str, mapping: yaml.Node, key: str, value: object) -> str:
    pair = _pair(mapping, key)
    return _with_new_value(text, pair, value) if pair else _with_pair(text, mapping, f"{key}: {_flow(value)}")


def _with_new_value(text: str, pair: _Pair, value: object) -> str:
    """Replace a value. A list that has a line for each item stays so, and the items that remain keep their lines."""
    old = pair[1]
    if not (isinstance(old, yaml.SequenceNode) and not old.flow_style and isinstance(value, tuple) and value):
        return _with_value(text, pair, _flow(value))
    starts = [_dash(text, item)[0] for item in old.value] + [text.index("\n", _end(old)) + 1]
    margin = " " * _dash(text, old.value[0])[1]
    changes = SequenceMatcher(None, [item.value for item in old.value], value).get_opcodes()
    for _, first, last, new_first, new_last in reversed([change for change in changes if change[0] != "equal"]):
        rest = _without_lines(text, starts[first], _end(old.value[last - 1])) if first < last else text
        lines = "".join(f"{margin}- {_plain(item)}\n" for item in value[new_first:new_last])
        text = rest[: starts[first]] + lines + rest[starts[first] :]
    return text


def _with_value(text: str, pair: _Pair, written: str) -> str:
    """Replace a value by this text. The old one's first comment ends the new one's line, and the others follow."""
    start, end = _end(pair[0]), _end(pair[1])
    inside = [comment for comment, _ in _comments(text, start, end)]
    rest, _, below = text[end:].partition("\n")
    if inside and rest.lstrip().startswith("#"):
        inside, rest = [*inside, rest.lstrip()], ""
    lines = [f": {written}".rstrip() + rest + "".join(f"  {comment}" for comment in inside[:1])]
    lines += [f"{' ' * pair[0].start_mark.column}  {comment}" for comment in inside[1:]]
    return "\n".join([text[:start] + lines[0], *lines[1:], below])


def _without_lines(text: str, start: int, end: int, *, keep_trailing: bool = True) -> str:
    """Remove the lines from that of `start` to that of `end`, but for their comments."""
    start, end = text.rfind("\n", 0, start) + 1, text.index("\n", end)
    kept = [
        f"{before[: len(before) - len(before.lstrip())]}{comment}\n"
        for comment, before in _comments(text, start, end)
        if keep_trailing or not before.strip()
    ]
    return text[:start] + "".join(kept) + text[end + 1 :]


def _comments(text: str, start: int, end: int) -> Iterator[tuple[str, str]]:
    """Yield each comment in this span, with what its line has before it."""
    if "#" not in text[start:end]:
        return
    tokens: list[Any] = [token for token in yaml.scan(text, _Loader) if isinstance(token, yaml.ScalarToken)]
    while (at := text.find("#", start, end)) >= 0:
        start = at + 1
        if not any(token.start_mark.index <= at < token.end_mark.index for token in tokens):
            start = text.index("\n", at)
            yield text[at:start], text[text.rfind("\n", 0, at) + 1 : at]


def _with_pair(text: str, mapping: Any, pair: str) -> str:
    if mapping.flow_style and mapping.value:  # As in a source on one line.
        end = _end(mapping.value[-1][1])
        return f"{text[:end]}, {pair}{text[end:]}"
    return _with_line(text, _end(mapping), f"{' ' * _margin(mapping)}{pair}\n")


def _with_line(text: str, after: int, lines: str) -> str:
    rest, _, below = text[after:].partition("\n")
    return f"{text[:after]}{rest}\n{lines}{below}"


def _end(node: yaml.Node) -> int:
    """Return where the node's last value ends. A block's own mark lies past the comments that follow it."""
    if isinstance(node, yaml.CollectionNode) and not node.flow_style:
        last = node.value[-1]
        return max(map(_end, last if isinstance(last, tuple) else [last]))
    takes_line_end = isinstance(node, yaml.ScalarNode) and node.style in ("|", ">")
    return int(node.end_mark.index - 1 if takes_line_end else node.end_mark.index)


def _margin(mapping: yaml.Node) -> int:
    """Return the column of a table's keys. Its own mark is at its anchor, if it has one."""
    return int(mapping.value[0][0].start_mark.column) if mapping.value else 0


def _dash(text: str, item: yaml.Node) -> tuple[int, int]:
    """Return where the line with this item's dash starts, and the dash's column."""
    *_, dash = re.finditer(r"(?m)^( *)-(?=\s|\Z)", text[: item.start_mark.index])
    return dash.start(), len(dash[1])


def _ended(text: str) -> str:
    return f"{text}\n" if text and not text.endswith("\n") else text


def _flow(value: object) -> str:
    written = yaml.safe_dump([value], default_flow_style=True, allow_unicode=True, sort_keys=False, width=2**20)
    return written.strip()[1:-1]


def _block(settings: Settings, margin: int) -> str:
    # Outside brackets, an address needs no quotes for its colon.
    values = (_flow(v) if isinstance(v, tuple | dict) else _plain(v) for v in settings.values())
    lines = [f"{key}: {value}\n" for key, value in zip(settings, values, strict=True)]
    return f"{' ' * margin}- " + f"{' ' * margin}  ".join(lines)


def _plain(value: object) -> str:
    return yaml.safe_dump([value], allow_unicode=True, width=2**20).strip().removeprefix("- ")
