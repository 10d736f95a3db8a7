"""Hits, entries and categories as plain text."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from kb.model.results.summaries import SearchResult, Summary
from kb.render.terminal import aligned
from kb.render.wording import branches, handle, headline, hit_place, marked

if TYPE_CHECKING:
    from kb.model.results.overviews import Tree


def hits_text(result: SearchResult) -> str:
    hits = ("\n  ".join(filter(None, [headline(hit), hit_place(hit), hit.snippet])) for hit in result.hits)
    return "\n\n".join(hits)


def entries_text(entries: Sequence[Summary]) -> str:
    """One line an entry, with tabs between its kind, its name or path, and its summary or title."""
    return "\n".join(
        f"{entry.kind}\t{handle(entry)}\t{marked(entry, entry.summary if entry.name else entry.title)}"
        for entry in entries
    )


def tree_text(tree: Tree, depth: int) -> str:
    levels = "\n".join(f"{lines}{title} ({count:,})" for lines, title, count in branches(tree, depth))
    entries = aligned([[entry.name or entry.title, marked(entry, entry.summary)] for entry in tree.entries])
    return "\n\n".join(filter(None, [" > ".join(tree.path), tree.introduction, levels, entries]))
