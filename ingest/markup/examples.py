"""Examples: the one to show first, and the markers with which a page asks for the one in a docstring."""

import re
from collections.abc import Sequence

from kb.code.examples import is_python, without_flags
from kb.ingest.markup.rst_inline import Places
from kb.ingest.markup.text import searched_blocks
from kb.model import tree
from kb.model.records import LinkKind

_LINES = 10


def lead_example(blocks: Sequence[tree.Block], names: Sequence[str]) -> str:
    """A few lines of the first example that uses one of the names, or else of the first under "Examples"."""
    blocks = searched_blocks(blocks)
    topic = next((block.children for block in blocks if type(block) is tree.Topic and block.kind == "examples"), ())
    # Code inside a parameter's description or a warning may show what not to do.
    loose = (block for block in blocks if type(block) is tree.CodeBlock)
    titled, others = (
        [node.text for node in nodes if type(node) is tree.CodeBlock and is_python(node)]
        for nodes in (tree.walk(topic), loose)
    )
    for code in (*titled, *others):
        lines = _lines(code) if any(name in code for name in names) else []
        is_session = any(line.startswith(">>>") for line in lines)
        for index, line in enumerate(lines):
            is_input = line.startswith((">>>", "...")) or not is_session
            if is_input and not re.match(r"[>. ]*(#|import |from )", line) and any(_uses(line, name) for name in names):
                return _around(lines, index, is_session)
    return _around(_lines(titled[0]), 0, False) if titled else ""


def _uses(line: str, name: str) -> bool:
    return name in line and name in re.findall(r"\w+", line)


def _lines(code: str) -> list[str]:
    return [line for line in without_flags(code).split("\n") if line.strip() not in ("", ">>>")]


def _around(lines: list[str], use: int, is_session: bool) -> str:
    """Cut an excerpt that starts with a whole statement, late enough to leave room for the use and its result."""
    starts = [
        n for n, line in enumerate(lines[: use + 1]) if line.startswith(">>>") or not (is_session or line[0] in " )]}")
    ]
    fits = len(lines) <= _LINES
    latest = starts[-1] if starts else use
    start = 0 if fits else next((n for n in starts if use - n < _LINES // 2), latest)
    before = ["…"] if start else []
    after = ["…"] if start + _LINES < len(lines) else []
    return "\n".join([*before, *lines[start : start + _LINES], *after])


def with_example_links(blocks: tree.Blocks, markers: Sequence[str], places: Places) -> tree.Blocks:
    """Each marker and name become a paragraph that is one link, which the linker replaces with the code."""
    pattern = re.compile(rf"(?:{'|'.join(map(re.escape, markers))})\s*([\w.]+(?::[\w.-]+)?)\S*", re.ASCII)

    def change(node: tree.Node) -> tree.Blocks | None:
        if not isinstance(node, tree.Paragraph):
            return None
        names = [name for text in node.children if isinstance(text, str) for name in pattern.findall(text)]
        if not names:
            return (node,)
        rest = (pattern.sub("", child) if isinstance(child, str) else child for child in node.children)
        return (*tree.paragraph(*rest, line=node.line), *(_link(name, *places.find(name, node.line)) for name in names))

    return tree.transformed(blocks, change)


def _link(name: str, line: int, column: int) -> tree.Paragraph:
    label = ("From the docstring of ", tree.Code(name.partition(":")[0]))
    return tree.Paragraph((tree.Reference(LinkKind.EXAMPLE, name, label, line, column),), line)
