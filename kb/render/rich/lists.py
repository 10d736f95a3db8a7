"""Hits, entries and categories as Rich renderables."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len, set_cell_size
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from kb.model.results.overviews import Tree
from kb.model.results.summaries import Hit, SearchResult, Summary
from kb.render import wording
from kb.render.rich.document import Beside, spaced
from kb.render.rich.entry import words
from kb.render.rich.wrapping import Prose
from kb.render.terminal import harmless


def snippet_text(hit: Hit, style: str = "bold yellow") -> Text:
    text = words(hit.snippet)
    for start, end in hit.highlights:
        text.stylize(style, start, end)
    return text


def hits_view(result: SearchResult, width: int) -> RenderableType:
    parts: list[RenderableType] = []
    for hit in result.hits:
        head, place = words(wording.headline(hit), "bold cyan"), words(wording.hit_place(hit), "dim")
        below = [snippet_text(hit)] if hit.snippet else []
        if head.cell_len + place.cell_len + 2 <= width:
            head = Text.assemble(head, "  ", place)
        else:
            below.insert(0, place)
        parts.append(Group(Prose(head), *(Beside("  ", "  ", Prose(text)) for text in below)))
    if result.total > len(result.hits):
        parts.append(words(f"{len(result.hits)} of {result.total:,} matches. --limit shows more.", "dim"))
    return spaced(parts)


def entries_view(entries: Sequence[Summary], width: int) -> RenderableType:
    """One line each. Built by hand, since a Table of thousands of rows takes seconds."""
    names = [entry.name or entry.title for entry in entries]
    column = min(max(map(cell_len, names), default=0), width // 2)
    lines = Text(no_wrap=True, overflow="ellipsis")
    for entry, name in zip(entries, names, strict=True):
        lines.append_text(words(name if cell_len(name) > column else set_cell_size(name, column), "cyan"))
        about = wording.marked(entry, entry.summary if entry.name else wording.handle(entry))
        lines.append_text(words(f"  {about}\n", "" if entry.name else "dim"))
    lines.rstrip()
    return lines


def tree_view(tree: Tree, depth: int, width: int) -> RenderableType:
    levels = [
        Text.assemble(words(lines, "dim"), words(title, "" if lines else "bold"), words(f" {count:,}", "dim"))
        for lines, title, count in wording.branches(tree, depth)
    ]
    parts: list[RenderableType] = [words(" > ".join(tree.path), "bold")] if tree.path else []
    parts += [Prose(words(tree.introduction))] if tree.introduction else []
    parts += [Group(*levels)] if levels else []
    return spaced([*parts, *([entries_view(tree.entries, width)] if tree.entries else [])])


def indented_view(lines: Iterable[tuple[int, str, str]]) -> RenderableType:
    """Each line has its indent, its text and its style."""
    texts = ((depth, Text(harmless(text), style, overflow="fold")) for depth, text, style in lines)
    return Group(*(Padding(text, (0, 0, 0, depth), expand=False) if depth else text for depth, text in texts))
