"""A document as a tree, which every renderer and reader walks."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

BLOCKS = frozenset({"paragraph", "heading", "code_block", "math_block", "list", "quote", "table", "rule", "group"})


@dataclass(slots=True)
class Node:
    """`tag` is one of BLOCKS; item, row or cell inside those; or inline: text, code, math, strong, emphasis, strike,
    link, image, anchor, break."""

    tag: str
    text: str = ""  # Of a leaf: text, code or LaTeX.
    info: str = ""  # A link's target, a fence's info string, a heading's or anchor's id, a quote's kind.
    number: int | None = None  # A heading's level; the first number of an ordered list.
    line: int = 0  # Counted from 0, in the Markdown.
    children: list[Node] = field(default_factory=list)

    def walk(self) -> Iterator[Node]:
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            if node.children:
                pending += node.children[::-1]

    def words(self) -> str:
        """The text inside, on one line, with formulas as written."""
        return " ".join("".join(" " if node.tag == "break" else node.text for node in self.walk()).split())


def as_blocks(nodes: list[Node]) -> list[Node]:
    """Gather inline nodes, as a tight list item has them, into paragraphs."""
    blocks: list[Node] = []
    loose = None
    for node in nodes:
        if node.tag in BLOCKS:
            blocks.append(node)
            loose = None
        elif loose:
            loose.children.append(node)
        elif node.tag != "text" or node.text.strip():
            loose = Node("paragraph", line=node.line, children=[node])
            blocks.append(loose)
    return blocks
