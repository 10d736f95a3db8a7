"""Pages with their tags and the reasons: as a list to work through, and as an inventory in Markdown."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import quote

from kb import KnowledgeBase
from kb.model.results.overviews import CategoryNode, Triage
from kb.render.markdown import code, escape, link
from kb.render.terminal import counted


def verdict(row: Triage) -> str:
    if not row.tag:
        return "no tag"
    tags = " > ".join(filter(None, [row.tag + ("" if row.sure else "?"), ", ".join(row.topics)]))
    return f"{tags} ({row.confidence:.0%}, {row.by})"


def triage_text(rows: Sequence[Triage]) -> str:
    def lines(row: Triage) -> list[str]:
        return [
            f"{row.source}:{row.path}  {row.title}",
            row.summary,
            verdict(row),
            *(f"- {why}" for why in row.reasons),
        ]

    return "\n\n".join("\n  ".join(filter(None, lines(row))) for row in rows)


def inventory(base: KnowledgeBase) -> str:
    """Every page under each of its tags and topics. A guess stands where it would go, and is marked."""
    rows = {row.id: row for row in base.triage(everything=True)}
    guesses = [row for row in rows.values() if row.tag and not row.sure]
    untagged = [row for row in rows.values() if not row.tag]
    folders = {source.name: Path(source.folder) for source in base.status().sources}

    def items(pages: Sequence[Triage]) -> Iterator[str]:
        if pages:
            yield "\n".join(_item(row, folders[row.source]) for row in pages)

    def section(node: CategoryNode) -> Iterator[str]:
        sure = [rows[entry.id] for entry in base.tree(node.path).entries]
        unsure = [row for row in guesses if node.slug == next(iter(row.topics), row.tag)]
        blocks = [*items([*sure, *unsure]), *(block for child in node.children for block in section(child))]
        if blocks:
            title = " · ".join(dict.fromkeys([node.title, *node.labels]))
            yield f"#{'#' * len(node.path)} {escape(title)}"
            yield from blocks

    counts = (
        f"{len(rows) - len(guesses) - len(untagged):,} tagged, {len(guesses):,} unsure, {len(untagged):,} with no tag"
    )
    blocks = ["# Documentation inventory", f"{counted(len(rows), 'page')}: {counts}."]
    blocks += [block for node in base.tree().categories if node.branch == "tag" for block in section(node)]
    return "\n\n".join([*blocks, *(["## No tag", *items(untagged)] if untagged else [])])


def _item(row: Triage, folder: Path) -> str:
    """A page that is not published is linked from the current folder, which is where the inventory is likely saved."""
    target = row.url or quote(Path(os.path.relpath(folder / row.path)).as_posix())
    line = f"- {link(escape(row.title), target)} {code(f'{row.source}:{row.path}')}"
    if row.tag and not row.sure:
        return f"{line} **unsure** ({row.confidence:.0%}): {escape('; '.join(row.reasons))}"
    return line
