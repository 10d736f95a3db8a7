"""The markers with which a page asks for the example in a docstring. The linker puts the code in their place."""

import re
from collections.abc import Sequence

from ingest.markup.rst_inline import Places
from kb.model import tree
from kb.model.records import LinkKind


def with_example_links(blocks: tree.Blocks, markers: Sequence[str], places: Places) -> tree.Blocks:
    """Each marker and name become a paragraph that is one link."""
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
