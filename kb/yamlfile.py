"""YAML from anywhere, within limits."""

import re
from typing import Any

import yaml

from kb import limits
from kb.errors import Unreadable

_Loader: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class _Lenient(_Loader):  # type: ignore[misc]
    """Reads a tag that it does not know, such as MkDocs's `!ENV`, as null, and a date as its text."""


_Lenient.add_constructor(None, lambda loader, node: None)
_Lenient.add_constructor("tag:yaml.org,2002:timestamp", lambda loader, node: node.value)


def load_yaml(text: str) -> Any:
    """Return plain data. Raises Unreadable, with the line, for YAML that is invalid or past a limit."""
    try:
        _check_size(text)
        return yaml.load(text, _Lenient)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        raise Unreadable(f"not valid YAML: {error.problem}{_advice(text, line)}", line) from error
    except (yaml.YAMLError, ValueError) as error:
        raise Unreadable(f"not valid YAML: {str(error).splitlines()[0]}") from error


def _advice(text: str, line: int | None) -> str:
    written = "".join(text.split("\n")[line - 1 : line]) if line else ""
    if re.match(r" *\t", written):
        return ". Indent with spaces, not tabs"
    return ". Put that value in quotes" if re.search(r"[:,\[-] *[*@`%]|: [^'\"{\[]*: ", written) else ""


def compose_yaml(text: str) -> yaml.Node | None:
    """The nodes, which know their lines, of YAML that `load_yaml` accepted."""
    node: yaml.Node | None = yaml.compose(text, _Lenient)
    return node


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
