"""What single elements of HTML say in their attributes and classes: an id, a language, a formula, a kind."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from selectolax.lexbor import LexborNode

from kb.model import tree
from kb.text.elements import characters, math, math_block
from kb.text.hidden import UNSEARCHED

_LANGUAGE = re.compile(
    r"(?:^|\s)(?:language-|lang-|highlight-(?:source-)?|sourceCode |(?=rust rust-example))([\w+#.-]+)"
)
_NO_LANGUAGE = ("default", "none", "fallback")
_DELIMITED = re.compile(r"\\\((.*)\\\)|\\\[(.*)\\\]|\$\$(.*)\$\$|\$(.*)\$", re.DOTALL)
_KIND = re.compile(
    r"(?<![a-z])(deprecated|version-?(?:added|changed|removed)|seealso|danger|error|warning|caution|attention|important"
    r"|tip|hint|info|note|example|question|success|failure|bug|abstract|quote|todo)(?![a-z])"
)
_MATHML = {"msup": "%s^{%s}", "msub": "%s_{%s}", "msubsup": "%s_{%s}^{%s}", "munderover": "%s_{%s}^{%s}"}
_MATHML |= {"mfrac": r"\frac{%s}{%s}", "msqrt": r"\sqrt{%s}"}
_LOOK_BACK = 64
_WIDEST_SPAN = 100


def number(node: LexborNode, attribute: str) -> int:
    given = (node.attributes.get(attribute) or "").strip()
    return int(given) if given and re.fullmatch(r"[0-9]{1,6}", given) else 1


def spans(cell: LexborNode) -> tuple[int, int]:
    return max(1, min(number(cell, "colspan"), _WIDEST_SPAN)), max(1, number(cell, "rowspan"))


def is_checked(item: LexborNode) -> bool | None:
    """None for an item of a list that is no task list."""
    node = item.first_child
    while node and (node.tag in ("p", "label") or node.is_empty_text_node):
        node = node.next if node.is_text_node else node.first_child
    is_box = node and node.tag == "input" and node.attributes.get("type") == "checkbox"
    return "checked" in node.attributes if node and is_box else None


def image(node: LexborNode, line: int, column: int) -> tree.Image:
    target, alt, width = (node.attributes.get(name) or "" for name in ("src", "alt", "width"))
    return tree.Image("data:," if target.startswith("data:") else target, " ".join(alt.split()), line, column, width)


def typed(element: LexborNode, is_skipped: Callable[[LexborNode], bool]) -> str:
    """The text of code in which a break or the end of a <div> may be all that ends a line."""
    parts = ["\n"]
    pending: list[LexborNode | None] = [*reversed(list(element.iter(include_text=True)))]
    is_after_line = False
    while pending:
        if (node := pending.pop()) is None:
            parts += [] if parts[-1].endswith("\n") else ["\n"]
        elif node.is_text_node:
            parts += [] if is_after_line and node.is_empty_text_node else [node.text_content or ""]
        elif node.tag == "br":
            parts.append("\n")
        elif not is_skipped(node):
            pending += [None] if node.tag == "div" else []
            pending += list(node.iter(include_text=True))[::-1]
        is_after_line = node is None
    return "".join(parts[1:])


def language(block: LexborNode) -> str:
    for node in _around_code(block):
        attributes = node.attributes
        found = _LANGUAGE.search(attributes.get("class") or "")
        if name := attributes.get("data-lang") or attributes.get("data-language") or (found and found[1]):
            return "" if name in _NO_LANGUAGE or not re.fullmatch(r"[\w+#.-]+", name) else name
    return ""


def _around_code(block: LexborNode) -> Iterator[LexborNode]:
    """The elements that may name a block's language: its <code>, itself, and the few that wrap nothing else."""
    yield from (child for child in block.iter() if child.tag == "code")
    yield block
    node, wrappers = block.parent, 0
    while node and node.tag in ("div", "figure", "td", "tr", "tbody", "table") and wrappers < 4:
        if any(child.tag in ("p", "h1", "h2") for child, _ in zip(node.iter(), range(8), strict=False)):
            return
        yield node
        wrappers += node.tag == "div"
        node = node.parent


def formula(node: LexborNode, text_of: Callable[[LexborNode], str]) -> list[tree.Math | tree.MathBlock]:
    """From its LaTeX where the page keeps that, and else from its MathML. With no line, the audit skips it."""
    markup, picture = node.css_first("math"), node.css_first("img[alt]")
    source = node.css_first('annotation[encoding*="tex"], script[type^="math/tex"]')
    given = source.text() if source else (markup and markup.attributes.get("alttext"))
    text = (given or (picture and picture.attributes["alt"]) or (_latex(markup) if markup else text_of(node))).strip()
    delimited = _DELIMITED.fullmatch(text)
    latex = delimited[delimited.lastindex or 0].strip() if delimited else text
    is_display = node.tag == "div" or node.css_first('.katex-display, math[display="block"], [type*="mode=display"]')
    is_block = is_display or text.startswith(("\\[", "$$"))
    return [(math_block if is_block else math)(latex, 0)] if latex else []


def _latex(markup: LexborNode) -> str:
    parts = [_latex(child) for child in markup.iter()]
    form = _MATHML.get(markup.tag or "", "")
    return form % tuple(parts) if form and form.count("%") == len(parts) else " ".join(parts) or markup.text()


def admonition(node: LexborNode, blocks: tree.Blocks) -> tree.Admonition:
    named = _KIND.findall((node.attributes.get("class") or "").lower())
    kind = min(named, key="hint".__eq__, default="note").replace("-", "")  # Some themes call every box a hint.
    index = next((n for n, block in enumerate(blocks) if type(block) is not tree.Anchor), 0)
    head: tree.Inlines = (kind.capitalize(),)
    if blocks and isinstance(title := blocks[index], tree.Topic | tree.Heading):
        head = title.head if isinstance(title, tree.Topic) else title.children
        blocks = blocks[:index] + blocks[index + 1 :]
    version = kind.startswith(("version", "deprecated")) and re.search(r"\d+(?:\.\w+)*", characters(head))
    return tree.Admonition(kind, head, blocks, version[0] if version else "")


def last_shown(nodes: Sequence[Any]) -> int:
    """The index of the last node that is more than a gap or an anchor, or -1. It looks back only a little way."""
    index, stop = len(nodes) - 1, max(0, len(nodes) - _LOOK_BACK)
    while index >= stop and (nodes[index] is None or nodes[index] == " " or type(nodes[index]) is tree.Anchor):
        index -= 1
    return index


def heading(node: LexborNode, children: tree.Inlines, before: Sequence[Any], line: int) -> Sequence[tree.Block]:
    """Its id is its own, or else one in it or just before it, as a section's is. A permalink chooses among those."""
    inside = [name for inner in node.css("[id], a[name]") if (name := inner.id or inner.attributes.get("name"))]
    above = [part.name for part in before[last_shown(before) + 1 :][::-1] if type(part) is tree.Anchor]
    names = [] if line else [*inside, *above]  # In a source, the site's generator has yet to give it one.
    linked = [(link.attributes["href"] or "")[1:] for link in node.css('a[href^="#"]')]

    def unlinked(part: tree.Node) -> tree.Inlines | None:
        """A link from a heading to itself or to the contents is a permalink sign, or else it is the heading's words."""
        if not isinstance(part, tree.Reference) or not part.target.startswith("#") or line:
            return None
        return part.children if re.search(r"\w", characters(part.children)) else ()

    title = tree.merged(tree.transformed(children, unlinked))
    if not title or all(type(part) is tree.Anchor for part in title):
        return [tree.Anchor(name) for name in inside]
    own = node.id or next((name for name in linked if name in names), None) or next(iter(names), "")
    return [tree.Heading(int((node.tag or "h1")[1]), title, line, own, UNSEARCHED in node.attributes)]
