"""Edits to the text of kb.yaml that leave every other character alone.

ruamel.yaml would be less code, but it indents the whole file anew, rejects a tab before a comment, and ties a comment
to the item before it, so that a removal takes the next section's comment along."""

import json
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any

import yaml

Settings = dict[str, Any]
_Pair = tuple[yaml.Node, yaml.Node]


def with_source(text: str, settings: Settings) -> str:
    text = _ended(text)
    root = _compose(text)
    if not isinstance(root, yaml.MappingNode):
        return re.sub(r"(?m)^(?:\.\.\.|null|~)\n", "", text) + f"sources:\n{_block(settings, 2)}"
    if not (pair := _pair(root, "sources")):
        if root.flow_style:
            return _with_last(text, root, f"sources: [{_flow(settings)}]")
        margin = _margin(root)
        return _with_line(text, _end(root), f"{' ' * margin}sources:\n{_block(settings, margin + 2)}")
    key, listed = pair
    if isinstance(listed, yaml.SequenceNode) and listed.value and not listed.flow_style:
        return _with_line(text, _end(listed), _block(settings, _dash(text, listed.value[0])[1]))
    if isinstance(listed, yaml.SequenceNode) and (listed.value or root.flow_style):
        return _with_last(text, listed, _flow(settings))
    return _with_line(_with_value(text, pair, ""), _end(key), _block(settings, key.start_mark.column + 2))


def without_source(text: str, index: int) -> str:
    """Comments on lines of their own stay. Those at the ends of the source's lines go with it."""
    text = _unshared(_ended(text), _sources(text).value[index])
    listed = _sources(text)
    item = listed.value[index]
    if listed.flow_style:
        return _without_item(text, item.start_mark.index, _end(item))
    return _without_lines(text, _dash(text, item)[0], _end(item), keep_trailing=False)


def with_setting(text: str, index: int, key: str, value: object) -> str:
    item = _sources(text).value[index]
    if not (pair := _pair(item, key)):
        return _with_pair(_ended(text), item, f"{key}: {_flow(value)}")
    text = _unshared(_ended(text), pair[1])
    return _with_new_value(text, _pair(_sources(text).value[index], key) or pair, value)


def with_top_setting(text: str, key: str, value: object) -> str:
    """One that is no source's. `text` has sources already."""
    root = _compose(text := _ended(text))
    pair = _pair(root, key)
    return _with_new_value(text, pair, value) if pair else _with_pair(text, root, f"{key}: {_flow(value)}")


def with_label(text: str, key: str, tags: tuple[str, ...]) -> str:
    """`text` has sources already. A label that is there keeps its place and its comments."""
    text = _ended(text)
    root = _compose(text)
    label = f"{json.dumps(key, ensure_ascii=False)}: {_flow(tags)}"
    below = f"{' ' * _margin(root)}  {label}"
    if not (pair := _pair(root, "labels")):
        return _with_pair(text, root, f"labels: {{{label}}}" if root.flow_style else f"labels:\n{below}")
    if old := _label(text, key):
        text = _unshared(text, old[1])
        return _with_new_value(text, _label(text, key) or old, tags)
    if isinstance(pair[1], yaml.MappingNode):
        return _with_pair(text, pair[1], label)
    if root.flow_style:
        return _with_value(text, pair, f"{{{label}}}")
    return _with_line(_with_value(text, pair, ""), _end(pair[0]), f"{below}\n")


def without_label(text: str, key: str) -> str:
    if not (old := _label(text, key)):
        return text
    text = _unshared(_ended(text), old[1])
    name, labels = _pair(_compose(text), "labels") or old
    first, last = _pair(labels, key) or old
    if labels.flow_style:  # type: ignore[attr-defined]
        return _without_item(text, first.start_mark.index, _end(last))
    is_bare = text[name.start_mark.index : first.start_mark.index].strip() == "labels:"
    return _without_lines(text, (name if is_bare and len(labels.value) == 1 else first).start_mark.index, _end(last))


class _Loader(yaml.SafeLoader):
    """An alias is a node of its own, at the place where it is written. A node with an anchor is in `named`."""

    def __init__(self, text: str) -> None:
        super().__init__(text.replace("\t", " "))  # The C parser, which reads the file, takes tabs between values.
        self.named: dict[str, yaml.Node] = {}
        self.aliases: list[yaml.Node] = []

    def compose_node(self, parent: Any, index: Any) -> Any:
        event = self.peek_event()  # type: ignore[no-untyped-call]
        node: Any = super().compose_node(parent, index)
        if isinstance(event, yaml.AliasEvent):
            node = yaml.ScalarNode("alias", f"*{event.anchor}", event.start_mark, event.end_mark)  # type: ignore[arg-type]
            self.aliases.append(node)
        elif event.anchor:
            self.named[event.anchor] = node
        return node


def _compose(text: str) -> Any:
    return _Loader(text).get_single_node()


def _sources(text: str) -> Any:
    return next(value for key, value in _compose(text).value if key.value == "sources")


def _label(text: str, key: str) -> _Pair | None:
    labels = _pair(_compose(text), "labels")
    return labels and _pair(labels[1], key)


def _pair(node: yaml.Node, name: str) -> _Pair | None:
    pairs = node.value if isinstance(node, yaml.MappingNode) else ()
    return next((pair for pair in pairs if pair[0].value == name), None)


def _unshared(text: str, node: yaml.Node) -> str:
    """Move each anchor of a list or a word in this node to its first alias outside, so that others keep their values.

    The node's anchors become spaces, and the aliases come after it, so its own place does not change."""
    loader = _Loader(text)
    loader.get_single_node()
    start, end = node.start_mark.index, _end(node)
    first = {alias.value[1:]: alias for alias in reversed(loader.aliases) if alias.start_mark.index >= end}
    for name, alias in sorted(first.items(), key=lambda item: -item[1].start_mark.index):
        named = loader.named[name]
        if start <= (at := named.start_mark.index) < end and not isinstance(named, yaml.MappingNode):
            items = [loader.named[i.value[1:]] if i.tag == "alias" else i for i in _items(named)]
            value = [item.value for item in items] if isinstance(named, yaml.SequenceNode) else named.value
            own = text[at : alias.start_mark.index].replace(f"&{name}", " " * len(f"&{name}"), 1)
            text = f"{text[:at]}{own}&{name} {_flow(value)}{text[_end(alias) :]}"
    return text


def _items(node: yaml.Node) -> list[yaml.Node]:
    return node.value if isinstance(node, yaml.SequenceNode) else []


def _with_new_value(text: str, pair: _Pair, value: object) -> str:
    """A list that has a line for each item stays so, and the items that remain keep their lines."""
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
    """The first comment inside the old value ends the new one's line, and the others follow."""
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


def _without_item(text: str, start: int, end: int) -> str:
    """Remove an item, and its comma, from a collection that is written with brackets."""
    kept = "".join(f" {comment}\n " for comment, _ in _comments(text, start, end))
    return text[:start] + kept + re.sub(r"\A((?:\s|#.*\n)*), ?", r"\1", text[end:])


def _comments(text: str, start: int, end: int) -> Iterator[tuple[str, str]]:
    """Each comment in this span, with what its line has before it."""
    if "#" not in text[start:end]:
        return
    tokens: list[Any] = [token for token in yaml.scan(text, _Loader) if isinstance(token, yaml.ScalarToken)]
    while (at := text.find("#", start, end)) >= 0:
        start = at + 1
        if not any(token.start_mark.index <= at < token.end_mark.index for token in tokens):
            start = text.index("\n", at)
            yield text[at:start], text[text.rfind("\n", 0, at) + 1 : at]


def _with_pair(text: str, mapping: Any, pair: str) -> str:
    if mapping.flow_style:
        return _with_last(text, mapping, pair)
    return _with_line(text, _end(mapping), f"{' ' * _margin(mapping)}{pair}\n")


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


def _end(node: yaml.Node) -> int:
    """Where its last value ends. A block's own mark lies past the comments that follow it."""
    if isinstance(node, yaml.CollectionNode) and not node.flow_style:
        last = node.value[-1]
        return max(map(_end, last if isinstance(last, tuple) else [last]))
    return int(node.end_mark.index) - (isinstance(node, yaml.ScalarNode) and node.style in ("|", ">"))


def _margin(mapping: yaml.Node) -> int:
    """That of its keys. Its own mark is at its anchor, if it has one."""
    return int(mapping.value[0][0].start_mark.column) if mapping.value else 0


def _dash(text: str, item: yaml.Node) -> tuple[int, int]:
    """Where the line with this item's dash starts, and the dash's column."""
    *_, dash = re.finditer(r"(?m)^( *)-(?=\s|\Z)", text[: item.start_mark.index])
    return dash.start(), len(dash[1])


def _ended(text: str) -> str:
    return text + "\n" * (bool(text) and not text.endswith("\n"))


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
