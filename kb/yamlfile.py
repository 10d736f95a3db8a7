"""YAML from anywhere, within limits."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from kb import limits
from kb.errors import KbError, Unreadable
from kb.resources import DATA

_Loader: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_STANDARD = "tag:yaml.org,2002:"


class _Lenient(_Loader):  # type: ignore[misc]
    """Reads a tag that it does not know, such as MkDocs's `!ENV`, as null, and a date as its text."""


_Lenient.add_constructor(None, lambda loader, node: None)
_Lenient.add_constructor(f"{_STANDARD}timestamp", lambda loader, node: node.value)


def load_yaml(text: str, *, as_typed: bool = False) -> Any:
    """Return plain data. Raises Unreadable, with the line, for YAML that is invalid or past a limit."""
    if as_typed:
        return typed_values(compose_yaml(text))
    with _checked(text):
        return yaml.load(text, _Lenient)


@cache
def shipped(name: str, *, as_typed: bool = False) -> Any:
    """Return what data/NAME.yaml holds. It is shared, so leave it as it is."""
    return load_yaml((DATA / f"{name}.yaml").read_text("utf-8"), as_typed=as_typed)


def checked_text(file: Path, written: str, check: Callable[[str], object], what: str, way_out: str) -> str:
    """Return the text of a file that kb.yaml names as `written`, if `check` takes it. `what` is what it holds."""
    try:
        check(text := file.read_text("utf-8-sig"))
    except OSError as error:
        raise KbError(f'cannot read the {what} "{written}": {error.strerror}. {way_out}') from error
    except UnicodeError as error:
        raise KbError(f"{written}: not valid UTF-8. Save the {what} as UTF-8.") from error
    except Unreadable as error:
        raise KbError(f"{written}{f':{error.line}' if error.line else ''}: {error}") from error
    return text


def compose_yaml(text: str) -> yaml.Node | None:
    """Return the nodes, which know their lines. Raises Unreadable as `load_yaml` does."""
    with _checked(text):
        node: yaml.Node | None = yaml.compose(text, _Loader)
    return node


def typed_values(node: yaml.Node | None, tagged: Callable[[str, Any], Any] = lambda tag, value: None) -> Any:
    """Return plain data in which `3.10`, `No` and `010` are text, where YAML would make 3.1, False and 8 of them.

    `tagged` gives what a value with a tag of its own, such as MkDocs's `!ENV`, stands for.
    """
    if node is None or (node.tag == f"{_STANDARD}null" and node.value in ("", "~", "null")):
        return None
    value = node.value
    if isinstance(node, yaml.MappingNode):
        value = {key: typed_values(item, tagged) for key, item in pairs(node).items()}
    elif isinstance(node, yaml.SequenceNode):
        value = [typed_values(item, tagged) for item in node.value]
    return value if node.tag.removeprefix(_STANDARD).isalpha() else tagged(node.tag, value)


def pairs(table: yaml.MappingNode) -> dict[str, yaml.Node]:
    """Return a table's values by key, with those that `<<` merges into it."""
    merged: dict[str, yaml.Node] = {}
    own = {}
    for key, value in table.value:
        line = key.start_mark.line + 1
        if not isinstance(key, yaml.ScalarNode):
            raise Unreadable("not valid YAML: a key must be text. Put that value in quotes", line)
        if key.tag != f"{_STANDARD}merge":
            own[key.value] = value
            continue
        for other in value.value if isinstance(value, yaml.SequenceNode) else [value]:
            if not isinstance(other, yaml.MappingNode):
                raise Unreadable("not valid YAML: `<<` can merge only keys with values", line)
            merged = pairs(other) | merged
    return merged | own


@contextmanager
def _checked(text: str) -> Iterator[None]:
    try:
        _check_size(text)
        yield
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        raise Unreadable(f"not valid YAML: {error.problem}{_advice(text, line)}", line) from error
    except (yaml.YAMLError, ValueError) as error:
        raise Unreadable(f"not valid YAML: {str(error).splitlines()[0]}") from error


def _advice(text: str, line: int | None) -> str:
    written = "".join(text.split("\n")[line - 1 : line]) if line else ""
    if space := re.search("(?m)(?:^ *-?|:)[\xa0\u3000]", text):
        number = text.count("\n", 0, space.start()) + 1
        return f". Line {number} has a no-break or full-width space. Type a plain one"
    if written.startswith("```"):
        return ". Remove the Markdown fence"
    if re.match(r" *\t", written):
        return ". Indent with spaces, not tabs"
    return ". Put that value in quotes" if re.search(r"[:,\[-] *[*@`%]|: [^'\"{\[]*: ", written) else ""


def tables(node: yaml.Node | None) -> Iterator[yaml.MappingNode]:
    """Yield every table at or below a node, outer ones first."""
    if isinstance(node, yaml.MappingNode):
        yield node
        for _, value in node.value:
            yield from tables(value)
    elif isinstance(node, yaml.SequenceNode):
        for item in node.value:
            yield from tables(item)


def repeats(node: yaml.Node | None) -> Iterator[yaml.Node]:
    """Yield each key that replaces an earlier one of the same table."""
    for table in tables(node):
        seen = set()
        for key, _ in table.value:
            if (name := str(key.value)) in seen and name != "<<":
                yield key
            seen.add(name)


def repeated_keys(node: yaml.Node) -> Iterator[Unreadable]:
    for key in repeats(node):
        message = f'"{key.value}" is given twice, and only the last was read. Remove one, or add the missing "- ".'
        yield Unreadable(message, key.start_mark.line + 1)


def line_of(node: yaml.Node | None, place: Iterable[str | int]) -> int:
    """Return the line of the value that these keys and indexes lead to, or of the last of them that exists."""
    line = 0
    for step in map(str, place):
        if isinstance(node, yaml.MappingNode):
            key, node = next((pair for pair in reversed(node.value) if pair[0].value == step), (None, None))
            line = key.start_mark.line if key else line
        elif isinstance(node, yaml.SequenceNode) and step.isdigit():
            node = node.value[int(step)]
            line = node.start_mark.line
    return line + 1


def _check_size(text: str) -> None:
    """Count nodes from the event stream, which expands no alias and does not recurse."""
    sizes: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    count = 0
    for event in yaml.parse(text, _Loader):
        line = event.start_mark.line + 1 if event.start_mark else None
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, count))
            sizes[event.anchor] = limits.YAML_NODES  # An alias of an open collection is a loop.
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = opened.pop()
            sizes[anchor] = count - start
        count += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if len(opened) > limits.NESTING:
            raise Unreadable(f"YAML nested more than {limits.NESTING} levels deep. Flatten it.", line)
        if count > limits.YAML_NODES:
            raise Unreadable(f"YAML that expands to more than {limits.YAML_NODES:,} values. Use fewer aliases.", line)
