"""Markdown to a Text. Every format ends here: the others are first written as Markdown."""

import re
from collections.abc import Iterator
from functools import lru_cache

from kb import limits
from kb.errors import Unreadable
from kb.model.records import Formula, Link, LinkKind, Origin, Section, Text
from kb.model.tree import Node
from kb.render.plain.document import inline, plain
from kb.text.language import language_of
from kb.text.markdown import parse

_DATA_URI = re.compile(r"data:[\w.+-]+/[\w.+-]+(?:;[\w=.-]+)*;base64,[A-Za-z0-9+/=%]*(?:\n *[A-Za-z0-9+/=%]{40,})*")
_DOTTED = re.compile(r"(?<![\w./-])[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)+", re.ASCII)
_DOT = re.compile(r"\.[A-Za-z_]")  # Far quicker to look for.
_SENTENCE_END = re.compile(r"[。！？]|(?<!\be\.g)(?<!\bi\.e)(?<!\betc)(?<!\bvs)(?<!\bal)[.!?](?= +[^a-z ]|$)")
_DELIMITER_ROW = re.compile(r"^[ >]*\|?\s*:?-+:?\s*(\|\s*:?-+:?\s*)*\|?\s*$")
# After a heading's marks, a Mac keyboard or a Chinese input method types another space than Markdown wants.
_WIDE_SPACE = re.compile("^(#{1,6})[\u00a0\u3000]", re.MULTILINE)
_PIPE = re.compile(r"(?<!\\)\|")
_SCHEMES = {kind.value: kind for kind in (LinkKind.LABEL, LinkKind.DOCUMENT, LinkKind.API, LinkKind.EXAMPLE)}
_SUMMARY_CHARS = 200


@lru_cache(maxsize=1)
def parsed(markdown: str) -> Node:
    """For those who read the text that was just read. They must not change the tree."""
    return parse(markdown)


def read_text(markdown: str, origin: Origin, path: str, line: int = 1) -> Text:
    """`line` is where the Markdown starts in its file."""
    markdown = _WIDE_SPACE.sub(r"\1 ", without_embedded_files(markdown))
    root = parsed(markdown)
    if (mended := _with_whole_rows(markdown, root)) != markdown:
        markdown, root = mended, parse(mended)
    nodes = list(root.walk())
    return Text(
        origin=origin,
        path=path,
        line=line,
        lang=language_of(" ".join(node.text for node in nodes if node.tag == "text")),
        summary=_summary(root),
        sections=tuple(_sections(root, markdown, line)),
        links=(*_links(nodes, line), *_mentions(nodes, line)),
        formulas=tuple(
            Formula(node.text, line + node.line, node.tag == "math_block")
            for node in nodes
            if node.tag in ("math", "math_block")
        ),
    )


def without_embedded_files(text: str) -> str:
    """Drop base64 data, keeping the line count, and refuse what is still too long."""
    text = _DATA_URI.sub(lambda match: "data:," + "\n" * match[0].count("\n"), text)
    if len(text) > limits.TEXT_CHARS:
        raise Unreadable(f"has more than {limits.TEXT_CHARS:,} characters of text. Split it, or exclude it.")
    return text


def first_sentence(prose: str) -> str:
    prose = " ".join(prose.split())
    end = _SENTENCE_END.search(prose)
    sentence = prose[: end.end()] if end else prose
    return sentence if len(sentence) <= _SUMMARY_CHARS else sentence[: _SUMMARY_CHARS - 1].rstrip() + "…"


def _with_whole_rows(markdown: str, root: Node) -> str:
    """Escape the pipes that give a row more cells than its header, since GFM drops those cells."""
    if "|" not in markdown:
        return markdown
    lines = markdown.split("\n")
    for table in (node for node in root.walk() if node.tag == "table"):
        if table.line + 1 >= len(lines) or not _DELIMITER_ROW.match(lines[table.line + 1]):
            continue  # An HTML table.
        columns = len(table.children[0].children)
        for row in table.children[1:]:
            text = lines[row.line]
            if len(_inner_pipes(text)) >= columns:
                text = re.sub(r"`[^`]+`|\$[^$]+\$", lambda span: _PIPE.sub(r"\\|", span[0]), text)
                for position in reversed(_inner_pipes(text)[columns - 1 :]):
                    text = f"{text[:position]}\\{text[position:]}"
                lines[row.line] = text
    return "\n".join(lines)


def _inner_pipes(row: str) -> list[int]:
    start, end = len(row) - len(row.lstrip(" >")), len(row.rstrip(" |\t"))
    return [match.start() for match in _PIPE.finditer(row, start + 1, end)]


def _sections(root: Node, markdown: str, first_line: int) -> Iterator[Section]:
    lines = re.findall(r"[^\n]*\n|[^\n]+", markdown)
    groups: list[list[Node]] = []
    for block in root.children:
        if block.tag == "heading" or not groups:
            groups.append([])
        groups[-1].append(block)
    # Badges, comments and anchors above the first heading are no section of their own.
    if len(groups) > 1 and groups[0][0].tag != "heading" and not _has_prose(groups[0]):
        lead = groups.pop(0)
        groups[0][1:1] = lead
    starts = [0, *(group[0].line for group in groups[1:]), len(lines)]
    for blocks, start, end in zip(groups, starts, starts[1:], strict=False):
        heading = blocks[0] if blocks[0].tag == "heading" else None
        own = "".join(lines[start:end])
        yield Section(
            title=" ".join(inline(heading).split()) if heading else "",
            level=(heading.number or 0) if heading else 0,
            line=first_line + blocks[0].line,
            markdown=own,
            plain=plain(blocks[1:] if heading else blocks),
            anchor=(heading.info or None) if heading else None,
            labels=tuple(n.info for block in blocks * ("<" in own) for n in block.walk() if n.tag == "anchor"),
        )


def _has_prose(nodes: list[Node]) -> bool:
    return any(node.tag != "image" and (node.text.strip() or _has_prose(node.children)) for node in nodes)


def _summary(root: Node) -> str:
    """The first sentence of the first paragraph that is more than links and pictures, or else of a quote or list."""
    top = [block for block in root.children if block.tag == "paragraph"]
    nested = (node for node in root.walk() if node.tag == "paragraph")
    for paragraphs in (top, nested):
        for paragraph in paragraphs:
            own = [node for node in paragraph.children if node.tag not in ("link", "image")]
            if re.search(r"\w", Node("group", children=own).words()) and paragraph.words() != "[TOC]":
                return first_sentence(inline(paragraph))
    return ""


def _links(nodes: list[Node], first_line: int) -> Iterator[Link]:
    for node in nodes:
        if node.tag in ("link", "image") and node.info and not node.info.startswith("data:"):
            scheme, colon, rest = node.info.partition(":")
            if colon and scheme in _SCHEMES:
                yield Link(_SCHEMES[scheme], rest, first_line + node.line)
            else:
                yield Link(LinkKind.URL if node.tag == "link" else LinkKind.IMAGE, node.info, first_line + node.line)


def _mentions(nodes: list[Node], first_line: int) -> list[Link]:
    lines: dict[str, int] = {}
    for node in nodes:
        if node.children:
            # The parser splits text at each character that might be markup, the underscore among them.
            text = "".join([child.text if child.tag == "text" else f" {child.text} " for child in node.children])
            for name in _DOTTED.findall(text) if _DOT.search(text) else ():
                lines.setdefault(name, first_line + next((c.line for c in node.children if name in c.text), node.line))
    return [Link(LinkKind.MENTION, name, line) for name, line in lines.items()]
