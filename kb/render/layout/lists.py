"""Hits, lists of entries, and the tree of categories."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from kb.render import wording
from kb.render.blocks import Block, Entries, Group, Item, Note, Paragraph, Row, Span, separated, text_of

if TYPE_CHECKING:
    from kb.model.results.details import Related
    from kb.model.results.hits import Hit, SearchResult
    from kb.model.results.overviews import CategoryNode, Tree
    from kb.model.results.summaries import Summary


def hit_blocks(result: SearchResult, *, counted: bool = False) -> Iterator[Block]:
    """An item for each hit. With `counted`, a last line says how many more hits there are."""
    for hit in result.hits:
        others = text_of(separated(wording.other_versions(hit)))
        place = [wording.kind_text(hit), f"{hit.source}:{hit.path}", hit.section and f"§ {hit.section}"]
        place.append(others and f"also in {others}")
        yield Item(Span(wording.headline(hit), "name"), [Note(_snippet(hit))], " · ".join(filter(None, place)))
    if counted and result.total > len(result.hits):
        yield Paragraph(Span(f"{len(result.hits)} of {result.total:,} matches. --limit shows more.", "quiet"))


def _snippet(hit: Hit) -> list[Span]:
    parts, done = [], 0
    for start, end in hit.highlights:
        parts += [Span(hit.snippet[done:start]), Span(hit.snippet[max(start, done) : end], "match")]
        done = max(end, done)
    return [*parts, Span(hit.snippet[done:])]


def entry_row(entry: Summary | Related) -> Row:
    title = wording.with_status(entry, wording.headline(entry))
    return Row(entry.id, title, entry.summary, None if entry.name else wording.handle(entry))


def listed_row(entry: Summary) -> Row:
    """A row that also says why the entry is not published. A name stays as `kb show` takes it."""
    row = entry_row(entry)
    if row.handle:
        return row.replace(title=wording.marked(entry, row.title))
    return row.replace(summary=wording.marked(entry, row.summary))


def entries_block(entries: Sequence[Summary]) -> Entries:
    return Entries([*map(listed_row, entries)], cut=True)


def tab_separated(entries: Sequence[Summary]) -> str:
    """A list for other programs: each line has an entry's kind, its name or path, and its summary or title."""
    lines = ((entry.kind, listed_row(entry)) for entry in entries)
    return "\n".join(
        f"{kind}\t{row.handle or row.title}\t{row.title if row.handle else row.summary}" for kind, row in lines
    )


def tree_blocks(tree: Tree, depth: int, *, paths: bool) -> Iterator[Block]:
    """A category and what it holds. With `paths`, a page is listed with its path in place of its summary."""
    if tree.path:
        yield Paragraph(Span(" > ".join(tree.path), "strong"))
    if tree.introduction:
        yield Paragraph(tree.introduction)
    if lines := list(_branches(tree.categories, depth, "" if tree.path else None)):
        yield Group(lines)
    if tree.entries:
        rows = [*map(listed_row, tree.entries)]
        yield Entries(rows if paths else [row.replace(handle=None) for row in rows], cut=True)


def _branches(nodes: Sequence[CategoryNode], depth: int, margin: str | None) -> Iterator[Paragraph]:
    """A line for each category down to a depth. No margin means the top of the whole tree, which has no lines."""
    filled = [node for node in nodes if node.count]
    for node in filled:
        fork, below = ("└─ ", "   ") if node is filled[-1] else ("├─ ", "│  ")
        fork, below = ("", "") if margin is None else (margin + fork, margin + below)
        title = " · ".join([node.title, *(label for label in node.labels if label.lower() != node.title.lower())])
        yield Paragraph(
            [Span(fork, "quiet"), Span(title, "" if fork else "strong"), Span(f" ({node.count:,})", "quiet")]
        )
        if depth > 1:
            yield from _branches(node.children, depth - 1, below)
