"""Markdown to a tree, through pyromark."""

import re
from bisect import bisect_right
from typing import Any

import pyromark

from kb import limits
from kb.errors import Unreadable
from kb.model.tree import Node, as_blocks
from kb.text.html import html_blocks, inline_html
from kb.text.language import is_cjk

_OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_MATH
    | pyromark.Options.ENABLE_GFM
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_HEADING_ATTRIBUTES
)
_CONTAINERS = {
    "Paragraph": "paragraph",
    "Heading": "heading",
    "BlockQuote": "quote",
    "CodeBlock": "code_block",
    "HtmlBlock": "html",
    "List": "list",
    "Item": "item",
    "Table": "table",
    "TableHead": "row",
    "TableRow": "row",
    "TableCell": "cell",
    "Emphasis": "emphasis",
    "Strong": "strong",
    "Strikethrough": "strike",
    "Link": "link",
    "Image": "image",
}
_LEAVES = {
    "Text": "text",
    "Html": "text",
    "Code": "code",
    "InlineMath": "math",
    "DisplayMath": "math_block",
    "SoftBreak": "soft",
    "HardBreak": "break",
    "Rule": "rule",
}


def parse(markdown: str) -> Node:
    """The result's children are blocks. HTML becomes the nodes that it stands for, or stays as text."""
    data = markdown.encode()
    line_ends = [match.end() for match in re.finditer(b"\n", data)]
    stack = [Node("group")]
    events: Any = pyromark.events_with_range(markdown, options=_OPTIONS)
    for event, span in events:
        kind, value = _unpack(event)
        if kind == "End":
            node = stack.pop()
            stack[-1].children.append(_closed(node))
            continue
        line = bisect_right(line_ends, span["start"])
        if kind == "Start":
            stack.append(_opened(*_unpack(value), line, data[span["start"] : span["end"]]))
            if len(stack) > 2 * limits.NESTING:  # A list and its item are two nodes.
                raise Unreadable(f"nested more than {limits.NESTING} levels deep. Flatten it.", line + 1)
        elif kind == "InlineHtml":
            stack[-1].children.extend(inline_html(value, line))
        elif kind in _LEAVES:
            stack[-1].children.append(Node(_LEAVES[kind], value or "", line=line))
    return stack[0]


def _unpack(event: Any) -> tuple[str, Any]:
    return (event, None) if isinstance(event, str) else next(iter(event.items()))


def _opened(kind: str, value: Any, line: int, source: bytes) -> Node:
    node = Node(_CONTAINERS.get(kind, "group"), line=line)
    if kind == "Heading":
        node.number, node.info = int(value["level"][1]), value["id"] or ""
        # Braces with no id in them are part of the title, as in "GET /users/{id}".
        if not node.info and (braces := re.search(r" ?\{[^{}:.][^{}]*\}$", source.decode().rstrip())):
            node.text = braces[0]
    elif kind in ("Link", "Image"):
        node.info = ("mailto:" if value["link_type"] == "Email" else "") + value["dest_url"]
    elif kind == "CodeBlock" and value != "Indented":
        node.info = value["Fenced"]
    elif kind == "List":
        node.number = value
    elif kind == "BlockQuote":
        node.info = value or ""
    return node


def _closed(node: Node) -> Node:
    children = node.children
    for index, child in enumerate(children):
        if child.tag == "soft":
            # A line end between Chinese characters is no space, and a word may span it.
            before = children[index - 1].text[-1:] if index else ""
            after = children[index + 1].text[:1] if index + 1 < len(children) else ""
            child.tag, child.text = "text", "" if is_cjk(before) and is_cjk(after) else " "
    if node.tag == "heading" and node.text:
        children.append(Node("text", node.text, line=node.line))
        node.text = ""
    elif node.tag in ("code_block", "html"):
        text = "".join(child.text for child in children)
        if node.tag == "html":
            return Node("group", line=node.line, children=html_blocks(text, node.line))
        tag = "math_block" if node.info in ("math", "{math}") else "code_block"
        return Node(tag, text.rstrip("\n"), node.info, line=node.line)
    elif node.tag == "item":
        node.children = as_blocks(children)
    elif node.tag == "paragraph" and any(child.tag == "math_block" for child in children):
        return Node("group", line=node.line, children=as_blocks(children))
    return node
