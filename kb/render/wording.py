"""The words by which every front end names an entry."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kb.render.blocks import Link, Span

if TYPE_CHECKING:
    from kb.model.results.details import Detail, Related
    from kb.model.results.hits import Hit
    from kb.model.results.summaries import Summary


def headline(entry: Summary | Related) -> str:
    return entry.name or entry.title


def is_built_page(path: str) -> bool:
    return path.lower().endswith((".html", ".htm", ".xhtml"))


def place(source: str, path: str, line: int) -> str:
    """A built page has no lines that kb counts."""
    return f"{source}:{path}" if is_built_page(path) else f"{source}:{path}:{line}"


def handle(entry: Summary | Related) -> str:
    """What to give `kb show`."""
    return entry.name or (entry.id if entry.kind == "thread" else f"{entry.source}:{entry.path}")


def kind_text(entry: Summary) -> str:
    """What an entry is, such as "class" or "page, draft"."""
    return ", ".join(filter(None, [entry.type or entry.kind, entry.status, entry.unpublished]))


def marked(entry: Summary, words: str) -> str:
    """Words about an entry in a list, after the reason that its site does not publish it, if there is one."""
    return f"({entry.unpublished}) {words}".rstrip() if entry.unpublished else words


def with_status(entry: Summary | Related, words: str) -> str:
    """Words about a design doc in a list, with its status unless it stands."""
    return words if entry.status in (None, "accepted") else f"{words} ({entry.status})"


def other_versions(entry: Detail | Hit) -> list[Span]:
    others = (other for other in entry.versions if other.id not in (None, entry.id))
    return [Span(f"{one.source} ({one.version})" if one.version else one.source, "", Link(one.id)) for one in others]
