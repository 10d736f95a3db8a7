"""YAML from anywhere, within limits."""

import re
from collections.abc import Iterator
from typing import Any, ClassVar

import yaml

from kb import limits
from kb.errors import Unreadable

_Loader: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class _Lenient(_Loader):  # type: ignore[misc]
    """Reads a tag that it does not know, such as MkDocs's `!ENV`, as null, and a date as its text."""


_Lenient.add_constructor(None, lambda loader, node: None)
_Lenient.add_constructor("tag:yaml.org,2002:timestamp", lambda loader, node: node.value)


class _AsTyped(_Lenient):
    """Reads `3.10`, `No`, `12:30` and `010` as text, where YAML would make 3.1, False, 750 and 8 of them."""

    yaml_implicit_resolvers: ClassVar[dict[str, object]] = {}


_AsTyped.add_implicit_resolver("tag:yaml.org,2002:null", re.compile(r"(?:~|null|)$"), ["~", "n", ""])
_AsTyped.add_implicit_resolver("tag:yaml.org,2002:merge", re.compile(r"<<$"), ["<"])


def load_yaml(text: str, *, as_typed: bool = False) -> Any:
    """Return plain data. Raises Unreadable, with the line, for YAML that is invalid or past a limit."""
    try:
        _check_size(text)
        return yaml.load(text, _AsTyped if as_typed else _Lenient)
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


def compose_yaml(text: str) -> yaml.Node | None:
    """The nodes, which know their lines, of YAML that `load_yaml` accepted."""
    node: yaml.Node | None = yaml.compose(text, _Lenient)
    return node


def tables(node: yaml.Node | None) -> Iterator[yaml.MappingNode]:
    """Every table at or below a node, outer ones first."""
    if isinstance(node, yaml.MappingNode):
        yield node
        for _, value in node.value:
            yield from tables(value)
    elif isinstance(node, yaml.SequenceNode):
        for item in node.value:
            yield from tables(item)


def repeated_keys(node: yaml.Node) -> Iterator[Unreadable]:
    """A warning for each key that a later one of the same table replaces."""
    for table in tables(node):
        seen = set()
        for key, _ in table.value:
            if (name := str(key.value)) in seen and name != "<<":
                message = f'"{name}" is given twice, and only the last was read. Remove one, or add the missing "- ".'
                yield Unreadable(message, key.start_mark.line + 1)
            seen.add(name)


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
