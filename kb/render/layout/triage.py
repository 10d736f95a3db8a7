"""Pages with their tags and the reasons: as a list to work through, and as an inventory."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import quote

from kb import KnowledgeBase
from kb.model.results.overviews import CategoryNode, Triage
from kb.render.blocks import Block, Heading, Item, Link, Note, Paragraph, Span
from kb.render.terminal import counted


def triage_blocks(rows: Sequence[Triage]) -> Iterator[Block]:
    for row in rows:
        notes = [row.summary, _verdict(row), *(f"- {why}" for why in row.reasons)]
        yield Item(f"{row.source}:{row.path}  {row.title}", [*map(Note, notes)])


def _verdict(row: Triage) -> str:
    if not row.tag:
        return "no tag"
    tags = " > ".join(filter(None, [row.tag + ("" if row.sure else "?"), ", ".join(row.topics)]))
    return f"{tags} ({row.confidence:.0%}, {row.by})"


def inventory_blocks(base: KnowledgeBase) -> Iterator[Block]:
    """Every page under each of its tags and topics. A guess stands where it would go, and is marked."""
    rows = {row.id: row for row in base.triage(everything=True)}
    guesses = [row for row in rows.values() if row.tag and not row.sure]
    untagged = [row for row in rows.values() if not row.tag]
    folders = {source.name: Path(source.folder) for source in base.status().sources}

    def section(node: CategoryNode) -> list[Block]:
        pages = [rows[entry.id] for entry in base.tree(node.path).entries]
        pages += [row for row in guesses if node.slug == next(iter(row.topics), row.tag)]
        blocks: list[Block] = [_item(row, folders[row.source]) for row in pages]
        blocks += [block for child in node.children for block in section(child)]
        title = " · ".join(dict.fromkeys([node.title, *node.labels]))
        return [Heading(title, len(node.path) + 1), *blocks] if blocks else []

    tagged = len(rows) - len(guesses) - len(untagged)
    counts = f"{tagged:,} tagged, {len(guesses):,} unsure, {len(untagged):,} with no tag"
    yield Heading("Documentation inventory", 1)
    yield Paragraph(f"{counted(len(rows), 'page')}: {counts}.")
    yield from (block for node in base.tree().categories if node.branch == "tag" for block in section(node))
    if untagged:
        yield Heading("No tag")
        yield from (_item(row, folders[row.source]) for row in untagged)


def _item(row: Triage, folder: Path) -> Item:
    """A page that is not published is linked from the current folder, which is where the inventory is likely saved."""
    target = row.url or quote(Path(os.path.relpath(folder / row.path)).as_posix())
    line = [Span(row.title, "", Link(url=target)), Span(" "), Span(f"{row.source}:{row.path}", "name")]
    if row.tag and not row.sure:
        line += [Span(" "), Span("unsure", "strong"), Span(f" ({row.confidence:.0%}): {'; '.join(row.reasons)}")]
    return Item(line)
