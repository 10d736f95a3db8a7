"""A tree as plain text: what a pipe receives, and what search indexes and quotes."""

from collections.abc import Iterable
from textwrap import indent

from kb.model.tree import Node
from kb.render.formulas import readable
from kb.render.terminal import aligned


def plain(blocks: Iterable[Node], separator: str = "\n\n") -> str:
    return separator.join(text for block in blocks if (text := _block(block)).strip())


def inline(node: Node) -> str:
    """The text of a paragraph, heading or cell. Only a hard break makes a line."""
    return "\n".join(filter(None, (line.strip(" ") for line in _inline(node).split("\n")))).strip()


def _inline(node: Node) -> str:
    if node.tag == "text":
        return node.text
    if node.tag in ("math", "math_block"):
        return readable(node.text).replace("\n", "; ")
    if node.tag == "break":
        return "\n"
    return node.text + "".join(map(_inline, node.children))


def _block(node: Node) -> str:
    match node.tag:
        case "code_block":
            return indent(node.text, "    ")
        case "math_block":
            return indent(readable(node.text), "    ")
        case "list":
            return "\n".join(_item(item, marker(node, index)) for index, item in enumerate(node.children))
        case "quote":
            return (f"{node.info}:\n" if node.info else "") + indent(plain(node.children), "  ")
        case "table":
            rows = [[" ".join(inline(cell).split()) for cell in row.children] for row in node.children]
            return aligned([row for row in rows if any(row)], header=bool(rows and any(rows[0])))
        case "group":
            return plain(node.children)
    return inline(node)


def marker(items: Node, index: int) -> str:
    return "- " if items.number is None else f"{items.number + index}. "


def _item(item: Node, bullet: str) -> str:
    return bullet + indent(plain(item.children, "\n"), " " * len(bullet))[len(bullet) :]
