"""An entry's texts as passages, less what its page shows above them already. A tree is unpacked only on demand."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from textwrap import indent
from typing import TYPE_CHECKING

from kb.names.dotted import ends_with
from kb.render import wording
from kb.render.blocks import Block, Group, Link, Paragraph, Passage, Span

if TYPE_CHECKING:
    from kb.model.results.details import Detail, EntryText, Remark, TextSection
    from kb.model.tree import Blocks

_STUB_CHARS = _LEAD_CHARS = 200
_LINES_IN_VIEW, _COLUMNS = 8, 80


def chosen_texts(entry: Detail) -> list[EntryText]:
    """The texts in the first one's language, less the stubs that aliases have beside a full text."""
    if entry.kind == "mapping" and entry.mappings:
        return []  # The mapping says the same, better laid out.
    texts = [text for text in entry.texts if text.lang == entry.texts[0].lang]

    def is_stub(text: EntryText) -> bool:
        return text.name in entry.aliases and sum(len(section.plain) for section in text.sections) <= _STUB_CHARS

    return [text for text in texts if not is_stub(text)] or texts[:1]


def lacks_params(entry: Detail) -> bool:
    """Whether parameters have descriptions, and the texts that are shown have none of them."""
    described = ["".join(param.description.split())[:12] for param in entry.params if param.description]
    if not described or entry.kind == "mapping":
        return False
    said = "".join(_whole_text(entry).split())
    return not any(start in said for start in described)


def lead_example(entry: Detail) -> str | None:
    """The example to show first, unless the text is so short that its own is on the first screen."""
    first = next((line for line in (entry.example or "").split("\n") if line != "…"), None)
    above, found, _ = _whole_text(entry).partition(first) if first else ("", "", "")
    above = above.removeprefix(entry.summary)  # It stands above either example.
    is_in_view = found and sum(1 + len(line) // _COLUMNS for line in above.split("\n")) < _LINES_IN_VIEW
    return None if is_in_view else entry.example


def _whole_text(entry: Detail) -> str:
    return "\n\n".join(section.plain for text in chosen_texts(entry) for section in text.sections)


def passages(entry: Detail, summary: str, example: str | None) -> Iterator[Block]:
    """A passage for each section. `summary` and `example` stand above them, and are not said again."""
    repeat = "\n\nExamples\n\n" + indent(example or "", "    ")
    for position, text in enumerate(chosen_texts(entry)):
        if position or text.name != entry.name:
            whose = f"{text.name or text.origin} · {wording.place(text.source, text.path, text.line)}"
            yield Paragraph(Span(whose, "", Link(url=text.url)), "caption")
        for index, section in enumerate(text.sections):
            title = section.title if index or not _repeats_title(entry, section.title) else ""
            plain = section.plain.removesuffix(repeat)
            above, found, below = plain.partition(summary) if summary else ("", "", "")
            if found and not above[-2:].strip("\n") and all(line[:1] in " " for line in above.split("\n")):
                plain = (above + below.lstrip(" ").lstrip("\n")).rstrip(
                    "\n"
                )  # Only notes, which are indented, precede it.
            yield Passage(title, plain, partial(_nodes, section, bool(title), summary, example), text, section)
            summary = ""


def _repeats_title(entry: Detail, title: str) -> bool:
    called = title.partition("(")[0].strip()
    return title in (entry.title, entry.title.rpartition(": ")[2]) or any(
        ends_with(name, called) for name in (entry.title, *entry.aliases)
    )


def _nodes(section: TextSection, has_title: bool, summary: str = "", example: str | None = None) -> Blocks:
    """A section's tree, which starts with the anchor that hits and links name."""
    from kb.model import tree
    from kb.render.plain.document import without_example, without_opening

    nodes = tree.unpack(section)
    heading = nodes[0] if nodes and isinstance(nodes[0], tree.Heading) else None
    body = without_opening(without_example(nodes[1:] if heading else nodes, example), summary)
    if heading and has_title:
        return (tree.Heading(heading.level, heading.children, id=section.anchor or heading.id), *body)
    return (tree.Anchor(section.anchor), *body) if section.anchor else body


def opening(entry: Detail) -> Passage:
    """The first text's opening paragraph or, if that is long, its first sentence. It may be empty."""
    from kb.model import tree
    from kb.render.plain.document import words
    from kb.text.sentences import first_sentence

    first = next((block for block in passages(entry, "", None) if isinstance(block, Passage)), None)
    node = next((node for node in first.nodes() if not isinstance(node, tree.Anchor)), None) if first else None
    inlines = node.children if isinstance(node, tree.Paragraph) else ()
    if len(said := words(inlines)) > _LEAD_CHARS:
        inlines = (said := first_sentence(said),)
    return Passage("", said, partial(tree.paragraph, *inlines), first.text if first else None, is_lead=True)


def comment_block(comment: Remark) -> Group:
    place = f"line {comment.line}" if comment.line and not comment.reply else ""
    byline = " · ".join(filter(None, [comment.author or "(unknown)", (comment.date or "")[:10], place]))
    body = Passage("", comment.plain, partial(_comment_nodes, comment))
    blocks: list[Block] = [Paragraph(Span(byline, "", Link(url=comment.url)), "byline"), body]
    return Group(blocks, "reply" if comment.reply else "comment")


def _comment_nodes(comment: Remark) -> Blocks:
    """A comment's tree. In its thread it has a heading, the lines that it is about, and its words in a quote."""
    from kb.model import tree

    nodes = tree.unpack(comment)[1:]
    return (*nodes[:-1], *nodes[-1].children) if nodes and isinstance(nodes[-1], tree.Quote) else nodes
