"""Joins the files of one thread, and finds the page that each inline comment was made on."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import PurePosixPath
from urllib.parse import unquote

from kb.ingest.readers.thread_text import in_order
from kb.model.record import replace
from kb.model.records import WRITTEN_AS_FILES, Draft, Entry, Kind, Text

_IN_EVERY_FOLDER = ("readme", "index")


def merge_thread(drafts: Sequence[Draft]) -> Draft:
    """`gh` writes a pull request's inline comments apart from the rest. The fullest copy of the rest leads."""
    ranked = sorted(drafts, key=lambda draft: (draft.comments[0].url != draft.key, -len(draft.comments), draft.path))
    first = ranked[0]
    if len(ranked) == 1 or not first.text:
        return first
    texts = [(draft, draft.text) for draft in ranked if draft.text]
    parts = in_order(
        (part for draft, text in texts for part in zip(draft.comments, text.sections, strict=True)), first.key
    )
    text = replace(
        first.text,
        summary=next((text.summary for _, text in texts if text.summary), ""),
        sections=tuple(section for _, section in parts),
        links=tuple(dict.fromkeys(link for _, text in texts for link in text.links)),
    )
    return replace(first, text=text, comments=tuple(comment for comment, _ in parts))


def attach_comments(entries: Sequence[Entry]) -> list[Entry]:
    """Set `about` on each inline comment whose file is the text of an entry."""
    names = {comment.path.rpartition("/")[2] for entry in entries for comment in entry.comments if comment.path}
    if not names:
        return list(entries)
    by_name: dict[str, list[tuple[Entry, Text]]] = defaultdict(list)
    for entry in entries:
        for text in entry.texts:
            if text.origin in WRITTEN_AS_FILES and (name := text.path.rpartition("/")[2]) in names:
                by_name[name].append((entry, text))

    @cache
    def about(path: str) -> str | None:
        ranks: dict[tuple[int, bool], set[str]] = defaultdict(set)
        for entry, text in by_name[path.rpartition("/")[2]]:
            if fit := _fit(path, text):
                ranks[fit, entry.kind is Kind.PAGE].add(entry.id)
        best = ranks[max(ranks)] if ranks else set()
        return best.pop() if len(best) == 1 else None

    return [
        replace(entry, comments=tuple(replace(c, about=about(c.path)) if c.path else c for c in entry.comments))
        if entry.comments
        else entry
        for entry in entries
    ]


def _fit(path: str, text: Text) -> int:
    """How many parts of a repository's path a text accounts for. A source may start below or above the repository."""
    theirs, ours = path.split("/"), text.path.split("/")
    if text.url and "/blob/" in text.url:
        return len(theirs) + 1 if unquote(text.url).partition("#")[0].endswith(f"/{path}") else 0
    shared = min(len(theirs), len(ours))
    if theirs[-shared:] != ours[-shared:]:
        return 0
    if theirs == ours or theirs[-shared - 1 :] == [text.source, *ours]:
        return shared + 1
    if shared == 1 and PurePosixPath(path).stem.lower() in _IN_EVERY_FOLDER:
        return shared if theirs[:-1] in (["docs"], ["doc"]) else 0
    return shared
