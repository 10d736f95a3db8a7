"""A tree as plain text: what a pipe receives, and what search indexes and quotes."""

import re
from collections.abc import Iterable
from textwrap import indent

from kb.model import tree
from kb.model.records import LinkKind
from kb.render.terminal import aligned
from kb.text.language import unwrapped

_SMALL_DIGITS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def plain(blocks: Iterable[tree.Block], separator: str = "\n\n") -> str:
    return separator.join([text for block in blocks if (text := _block(block, separator)).strip()])


def inline(nodes: tree.Inlines) -> str:
    """The text of a paragraph, heading or cell. Only a break makes a line."""
    text = unwrapped(_inline(nodes))
    return "\n".join(filter(None, map(str.strip, text.split("\r")))) if "\r" in text else text.strip()


def words(nodes: tree.Inlines) -> str:
    """The text of inline nodes, on one line."""
    return " ".join(inline(nodes).split())


def without_example(nodes: tree.Blocks, example: str | None) -> tree.Blocks:
    """The nodes without a docstring's Examples, where those are only the one that stands above already."""

    def is_repeat(node: tree.Block) -> bool:
        return type(node) is tree.Topic and node.kind == "examples" and plain(node.children).split() == shown

    shown = (example or "").split()
    return tuple(node for node in nodes if not is_repeat(node)) if shown else nodes


def without_opening(nodes: tree.Blocks, sentence: str) -> tree.Blocks:
    """The nodes without a sentence that stands above them already, if their prose opens with it."""
    index = next(
        (n for n, node in enumerate(nodes) if not isinstance(node, tree.Anchor | tree.Heading | tree.Admonition)), 0
    )
    first = nodes[index] if nodes else None
    if not sentence or not isinstance(first, tree.Paragraph) or not words(first.children).startswith(sentence):
        return nodes
    for count, child in enumerate(first.children, 1):
        if len(read := words(first.children[:count])) >= len(sentence):
            # A sentence ends inside a run of text, unless it ends with the paragraph.
            extra = read[len(sentence) :]
            if extra and not isinstance(child, str):
                return nodes
            space = " " if isinstance(child, str) and child[-1:].isspace() else ""
            return (*nodes[:index], *tree.paragraph(extra + space, *first.children[count:]), *nodes[index + 1 :])
    return nodes


def label(link: tree.Reference) -> tree.Inlines:
    """A link's words. Where it has none and the linker found no title, its target stands in."""
    return link.children or (() if link.kind is LinkKind.URL else (link.target,))


def script(node: tree.Styled) -> str:
    """A superscript or subscript. 2^10 and not 2¹⁰, which search would fold to 210."""
    text = words(node.children)
    if not text[:1].isalnum() and not re.match(r"[-+−]\w", text):
        return text  # A mark, such as ® or [1].
    if node.style == "sub" and text.isdigit():
        return text.translate(_SMALL_DIGITS)
    if text in ("st", "nd", "rd", "th"):
        return text
    return ("^" if node.style == "sup" else "_") + (text if re.fullmatch(r"[-−]?[\w.]+", text) else f"({text})")


def marker(items: tree.List, index: int) -> str:
    checked = items.children[index].checked
    box = {None: "", True: "[x] ", False: "[ ] "}[checked]
    return ("- " if items.start is None else f"{items.start + index}. ") + box


def _inline(nodes: tree.Inlines) -> str:
    parts = []
    for node in nodes:
        match node:
            case str():
                parts.append(node)
            case tree.Code():
                parts.append(node.text)
            case tree.Styled():
                parts.append(script(node) if node.style in ("sup", "sub") else _inline(node.children))
            case tree.Reference():
                parts.append(_inline(label(node)))
            case tree.Math():
                parts.append(node.plain)
            case tree.Break():
                parts.append("\r")
            case tree.Image():
                parts.append(node.alt)
            case tree.FootnoteReference():
                parts.append(f"[{node.label}]")
    return "".join(parts)


def _block(node: tree.Block, separator: str) -> str:
    match node:
        case tree.Paragraph() | tree.Heading():
            return inline(node.children)
        case tree.CodeBlock():
            return indent(node.text, "    ")
        case tree.List():
            return "\n".join([_hanging(marker(node, n), item.children) for n, item in enumerate(node.children)])
        case tree.FieldList():
            return _block(tree.as_list(node), separator)
        case tree.Topic():
            return plain([tree.Paragraph(node.head), *node.children], separator)
        case tree.Admonition():
            return indent(plain([tree.Paragraph(node.head), *node.children], separator), "  ")
        case tree.Quote():
            return indent(plain(node.children), "  ")
        case tree.Definition():
            return f"{inline(node.head)}\n{indent(plain(node.children), '  ')}".rstrip()
        case tree.MathBlock():
            return indent(node.plain, "    ")
        case tree.Table():
            return _table(node)
        case tree.Footnote():
            return _hanging(f"[{node.label}] ", node.children)
    return ""


def _hanging(bullet: str, blocks: tree.Blocks) -> str:
    text = plain(blocks, "\n")
    return bullet + (indent(text, " " * len(bullet)) if "\n" in text else text).lstrip(" ")


def _table(table: tree.Table) -> str:
    rows = [[words(tree.as_inlines(cell.children)) if cell else "" for cell in row] for row in tree.grid(table)]
    head = sum(map(any, rows[: table.header_rows]))
    lines = aligned([row for row in rows if any(row)], header=bool(head)).split("\n")
    if head > 1:
        lines.insert(head, lines.pop(1))
    return "\n".join(lines)
