"""A tree to a Text: its sections, summary, links and formulas. Every reader ends here."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import structs

from kb import limits
from kb.code.examples import imported_names, is_python
from kb.errors import Unreadable
from kb.model import tree
from kb.model.record import replace
from kb.model.records import Formula, Link, LinkKind, Origin, Section, Text
from kb.render.markdown_document import markdown
from kb.render.plain.document import inline, plain, words
from kb.text.language import language_of
from kb.text.sentences import first_sentence

BUILT_IN = re.compile(r"\|(?:version|release|today)\|")  # Sphinx's substitutions, which stay where kb lacks the value.
_DATA_URI = re.compile(r"data:[\w.+-]+/[\w.+-]+(?:;[\w=.-]+)*;base64,[A-Za-z0-9+/=%]*(?:\n *[A-Za-z0-9+/=%]{40,})*")
_DOTTED = re.compile(r"(?<![\w./-])[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)+", re.ASCII)
_DOT = re.compile(r"\.[A-Za-z_]")  # Far quicker to look for.
_FIELD = re.compile(r"[a-z]+(?:_[a-z]+)+")  # The label of a field that is meant for a tool, such as ":api_attr:".
_EMPTY_PLACES = 100_000


def text_of(blocks: Sequence[tree.Block], origin: Origin, path: str, line: int = 1, typed: str | None = None) -> Text:
    """`line` is where the text starts in its file. Where its Markdown is given as `typed`, that is kept."""
    found, groups = _Findings(line), list(_groups(blocks))
    taken = [found.take(group) for group in groups]  # First, since it refuses what would take too long to render.
    if typed is None:
        markdowns = [markdown(group) + ("\n" if group is groups[-1] else "\n\n") for group in groups]
    else:
        lines = re.findall(r"[^\n]*\n|[^\n]+", typed)
        starts = [group[0].line - line for group in groups[1:] if isinstance(group[0], tree.Heading)]
        markdowns = ["".join(lines[start:end]) for start, end in pairwise([0, *starts, len(lines)])]
    sections, searched = [], {id(block) for block in searched_blocks([group[0] for group in groups])}
    for group, written, (start, labels) in zip(groups, markdowns, taken, strict=False):
        heading = group[0] if isinstance(group[0], tree.Heading) else tree.Heading(0, (), start)
        title, body = words(heading.children), plain(group[bool(heading.level) :])
        place = (heading.level, heading.line)
        unpublished = id(group[0]) not in searched
        sections.append(
            Section(title, *place, written, body, heading.id or None, labels, tree.pack(group), unpublished)
        )
    mentions = (Link(LinkKind.MENTION, name, at) for name, at in found.mentions.items())
    used = sorted(set(imported_names(found.codes).values()) - found.mentions.keys())
    return Text(
        origin=origin,
        path=path,
        line=line,
        lang=language_of(" ".join(found.prose)),
        summary=summary_of(blocks),
        sections=tuple(sections),
        links=(*found.links, *mentions, *(Link(LinkKind.USE, name, 0) for name in used)),
        formulas=tuple(found.formulas),
    )


def with_blocks(section: Section, blocks: Sequence[tree.Block]) -> Section:
    """The section with this tree, and all that is rendered from it."""
    heading = blocks[0] if blocks and isinstance(blocks[0], tree.Heading) else None
    ending = section.markdown[len(section.markdown.rstrip("\n")) :] or "\n\n"
    return replace(
        section,
        title=words(heading.children) if heading else "",
        markdown=markdown(blocks) + ending,
        plain=plain(blocks[1:] if heading else blocks),
        tree=tree.pack(blocks),
    )


def without_embedded_files(text: str) -> str:
    """Drop base64 data, keeping the line count, and refuse what is still too long."""
    text = _DATA_URI.sub(lambda match: "data:," + "\n" * match[0].count("\n"), text)
    if len(text) > limits.TEXT_CHARS:
        raise Unreadable(f"has more than {limits.TEXT_CHARS:,} characters of text. Split it, or exclude it.")
    return text


def searched_blocks(blocks: Sequence[tree.Block]) -> list[tree.Block]:
    """The blocks but for each section that is kept out of search, with its subsections."""
    kept, hidden_level = [], 0
    for block in blocks:
        if type(block) is tree.Heading and not 0 < hidden_level < block.level:
            hidden_level = block.level if block.unpublished else 0
        if not hidden_level:
            kept.append(block)
    return kept


def summary_of(blocks: Sequence[tree.Block]) -> str:
    """The first sentence of the first paragraph that is more than links and pictures, or else of a quote or list."""
    opening = [block for block in searched_blocks(blocks) if not isinstance(block, tree.Table)]
    # What follows a docstring's "Parameters" or "Returns" sums nothing up.
    end = next((n for n, block in enumerate(opening) if isinstance(block, tree.Topic) and block.kind), None)
    for nodes in (opening[:end], tree.walk(opening[:end])):
        for node in nodes:
            if isinstance(node, tree.Paragraph) and _says_something(node):
                return first_sentence(inline(node.children))
    return ""


def _says_something(paragraph: tree.Paragraph) -> bool:
    own = tuple(node for node in paragraph.children if not isinstance(node, tree.Reference | tree.Image))
    match own:
        case tree.Styled("strong", (str(label),)), str(said), *_ if said[:1] == ":" and _FIELD.fullmatch(label):
            return False
    text = inline(own)
    has_gap = "|" in text and BUILT_IN.search(first_sentence(text))
    return own != ("[TOC]",) and not has_gap and bool(re.search(r"\w", text))


def _groups(blocks: Sequence[tree.Block]) -> Iterator[list[tree.Block]]:
    """The blocks of each section."""
    group: list[tree.Block] = []
    for block in blocks:
        if not isinstance(block, tree.Heading):
            group.append(block)
            continue
        labels: list[tree.Anchor] = []  # One that stands before a heading names that heading.
        while group and isinstance(last := group[-1], tree.Anchor):
            labels.insert(0, last)
            group.pop()
        if _is_section(group):
            yield group
            group = []
        group.insert(0, structs.replace(block, children=(*block.children, *labels)))
    if any(not isinstance(block, tree.Anchor) for block in group):
        yield group


def _is_section(blocks: list[tree.Block]) -> bool:
    """Badges above the first heading are no section of their own."""
    shown = (tree.Heading, tree.Code, tree.CodeBlock, tree.Math, tree.MathBlock)
    return any(node.strip() if isinstance(node, str) else isinstance(node, shown) for node in tree.walk(blocks))


def _check_table(table: tree.Table, line: int) -> None:
    """Every row is laid out as wide as the widest, so a few spans or one long row can make millions of places."""
    width = covered = cells = 0
    freed: Counter[int] = Counter()  # By row, how many columns the cells above it stop covering.
    for index, row in enumerate(table.children):
        for cell in row.children:
            covered += cell.columns
            freed[index + cell.rows] += cell.columns
        width, cells = max(width, covered), cells + len(row.children)
        covered -= freed[index + 1]
    if width * len(table.children) - cells > _EMPTY_PLACES:
        raise Unreadable(f"has a table with more than {_EMPTY_PLACES:,} missing or merged cells. Split it.", line)


class _Findings:
    """All that one walk over the tree gathers."""

    def __init__(self, line: int) -> None:
        self.prose: list[str] = []
        self.links: list[Link] = []
        self.codes: list[str] = []
        self.formulas: list[Formula] = []
        self.mentions: dict[str, int] = {}
        self._line = line

    def take(self, blocks: list[tree.Block]) -> tuple[int, tuple[str, ...]]:
        """Return the first line of the blocks, and their labels."""
        labels, first = [], 0
        for node in tree.walk(blocks):
            if type(node) is str:
                self.prose.append(node)
                if "." in node:
                    self._mention(node)
            elif type(node) is tree.Paragraph or type(node) is tree.Heading:
                self._line = node.line or self._line
                first = first or self._line
            elif type(node) is tree.Code or type(node) is tree.CodeBlock:
                self._line = getattr(node, "line", 0) or self._line
                self._mention(node.text)
                if type(node) is tree.CodeBlock and is_python(node):
                    self.codes.append(node.text)
            elif type(node) is tree.Reference or type(node) is tree.Image:
                if node.target and not node.target.startswith("data:"):
                    kind = node.kind if type(node) is tree.Reference else LinkKind.IMAGE
                    self.links.append(Link(kind, node.target, node.line, column=node.column))
            elif type(node) is tree.Anchor:
                labels.append(node.name)
            elif type(node) is tree.Table:
                _check_table(node, self._line)
            elif (type(node) is tree.Math or type(node) is tree.MathBlock) and node.line:
                self.formulas.append(Formula(node.latex, node.line, type(node) is tree.MathBlock))
        return first or self._line, tuple(labels)

    def _mention(self, text: str) -> None:
        for name in _DOTTED.findall(text) if _DOT.search(text) else ():
            self.mentions.setdefault(name, self._line)
