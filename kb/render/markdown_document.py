"""A tree as GitHub's Markdown. What that has no mark for, such as a superscript or a merged cell, is HTML."""

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import pairwise

from kb.model import tree
from kb.render import markdown as writing
from kb.render.plain.document import label, marker

_MARKS = {"strong": "**", "em": "*", "del": "~~"}
# Markdown takes these two for no part of a heading's title. "GET /users/{id}" is read as it stands.
_CLOSING_MARKS = re.compile(r"(?<![^ \t])#+$")
_ATTRIBUTES_END = re.compile(r"(\{\w+\})$|\}$")


def markdown(blocks: Iterable[tree.Block]) -> str:
    return "\n\n".join(filter(None, map(_block, blocks)))


def _block(node: tree.Block) -> str:
    match node:
        case tree.Paragraph():
            return writing.paragraph(_inline(node.children))
        case tree.Heading():
            title = _one_line(tuple(child for child in node.children if not isinstance(child, tree.Anchor)))
            return f"{'#' * node.level} " + _ATTRIBUTES_END.sub(
                lambda end: end[1] or "&#125;", _CLOSING_MARKS.sub(r"\\\g<0>", title)
            )
        case tree.CodeBlock():
            return writing.fence(node.text, f"{node.language} {node.options}")
        case tree.List():
            return "\n".join([_item(marker(node, n), item) for n, item in enumerate(node.children)])
        case tree.FieldList():
            return _block(tree.as_list(node))
        case tree.Topic() | tree.Definition():
            return _titled(node.head, node.children)
        case tree.Admonition():
            return writing.quote(_titled(node.head, node.children))
        case tree.Quote():
            return writing.quote(markdown(node.children))
        case tree.MathBlock():
            return writing.fence(node.latex, "math")
        case tree.Table():
            return _table(node)
        case tree.Footnote():
            return f"[^{node.label}]: " + writing.item(markdown(node.children), "    ").lstrip()
        case tree.Rule():
            return "---"
    return ""  # A label between blocks is Sphinx's or MyST's, and means nothing in Markdown.


def _titled(head: tree.Inlines, blocks: tree.Blocks) -> str:
    return markdown([*(tree.paragraph(tree.Styled("strong", head)) if head else ()), *blocks])


def _item(bullet: str, item: tree.Item) -> str:
    bullet, _, box = bullet.partition(" ")
    return writing.item(box + markdown(item.children), f"{bullet} ")


def _table(table: tree.Table) -> str:
    cells = [cell for row in table.children for cell in row.children]
    if table.header_rows <= 1 and all(cell.columns == cell.rows == 1 for cell in cells):
        rows = [[_one_line(tree.as_inlines(cell.children)) for cell in row.children] for row in table.children]
        return writing.table(rows, header=bool(table.header_rows))
    lines = (
        "<tr>" + "".join(_cell(cell, "th" if index < table.header_rows else "td") for cell in row.children) + "</tr>"
        for index, row in enumerate(table.children)
    )
    return "\n".join(["<table>", *lines, "</table>"])


def _cell(cell: tree.Cell, name: str) -> str:
    spans = "".join(f' {key}span="{size}"' for key, size in (("col", cell.columns), ("row", cell.rows)) if size > 1)
    text = markdown(cell.children)
    # Inside HTML, Markdown counts only between blank lines.
    return f"<{name}{spans}>" + (f"\n\n{text}\n\n" if re.search(r"[\\`*\[<$~\n]", text) else text) + f"</{name}>"


def _one_line(nodes: tree.Inlines) -> str:
    return _inline(nodes, "<br>").replace("\n", " ")


def _inline(nodes: tree.Inlines, line_break: str = "\\\n", within: tuple[str, ...] = ()) -> str:
    """Inline nodes as Markdown. `within` are the styles around the nodes."""
    nodes = tuple(_without_styles(nodes, within)) if within else nodes
    parts: list[str] = []
    for index, node in enumerate(nodes):
        match node:
            case str():
                parts.append(writing.escape(node.lstrip() if parts and parts[-1] == line_break else node))
            case tree.Code():
                parts.append(writing.code(node.text))
            case tree.Styled():
                after = nodes[index + 1] if index + 1 < len(nodes) else ""
                around = (parts[-1][-1:] if parts else "", after[:1] if isinstance(after, str) else "")
                parts.append(_styled(node.style, _inline(node.children, line_break, (*within, node.style)), *around))
            case tree.Reference():
                if parts and parts[-1].endswith("!"):
                    parts[-1] = parts[-1][:-1] + "\\!"
                parts.append(writing.link(_inline(label(node), line_break, within), node.href))
            case tree.Math():
                parts.append(writing.math(node.latex))
            case tree.Break():
                parts[-1:] = [
                    *(part if part == line_break else part.rstrip() for part in parts[-1:] if part),
                    line_break,
                ]
            case tree.Image():
                parts.append("!" + writing.link(writing.escape(node.alt), node.target))
            case tree.FootnoteReference():
                parts.append(f"[^{node.label}]")
            case tree.Anchor() if " " not in node.name:
                parts.append(f'<a id="{html.escape(node.name)}"></a>')
    return _joined(parts) if len(parts) > 1 else "".join(parts)


def _without_styles(nodes: tree.Inlines, styles: tuple[str, ...]) -> Iterator[tree.Inline]:
    """Inside itself a style adds nothing, and its marks would pair wrongly."""
    for node in nodes:
        if isinstance(node, tree.Styled) and node.style in styles and node.style in _MARKS:
            yield from _without_styles(node.children, styles)
        else:
            yield node


def _joined(parts: list[str]) -> str:
    """Side by side, the marks of two code spans or two formulas would count as one, and neither would end."""
    parts = list(filter(None, parts))
    gaps = (" " if part[0] in "`$" and before.endswith(part[0]) else "" for before, part in pairwise(["", *parts]))
    return "".join(map(str.__add__, gaps, parts))


def _styled(style: str, text: str, before: str, after: str) -> str:
    """Markdown's marks do not count beside a space, nor between punctuation and a letter, as in **注意：**形状."""
    if not text.strip():
        return text
    joins_marks = "*" in (text[0], text[-1]) and "*" in text.strip("*")
    fits = (
        text == text.strip()
        and not joins_marks
        and not any(
            outer in ("*", "~") or (_is_of_a_word(outer) and not inner.isalnum())
            for outer, inner in ((before, text[0]), (after, text[-1]))
        )
    )
    return f"{_MARKS[style]}{text}{_MARKS[style]}" if fits and style in _MARKS else f"<{style}>{text}</{style}>"


def _is_of_a_word(char: str) -> bool:
    """Whether Markdown takes it for part of a word: all but spaces, punctuation and symbols."""
    return char not in "\t\n" and unicodedata.category(char)[0] not in "ZPS"
