"""Finding a category by what people call it."""

import json
import re
import sqlite3
from collections.abc import Sequence

from kb.errors import KbError, NotFound


def find_categories(
    db: sqlite3.Connection, given: str | Sequence[str], branch: str | None = None
) -> list[tuple[int, int]]:
    """The first and last id of each category that is meant: by its path, the end of it, its slug or a label."""
    wanted = [given] if isinstance(given, str) else list(given)
    exact = db.execute("select id, last_id from categories where path = ?", (json.dumps(wanted, ensure_ascii=False),))
    if not branch and (found := exact.fetchall()):
        return found
    rows = db.execute(
        "select id, last_id, path, slug, labels from categories where ? is null or branch = ?", (branch, branch)
    ).fetchall()
    names = [[json.loads(path), slug, json.loads(labels)] for _, _, path, slug, labels in rows]
    for separator in (r"(?!)", r"\s*>\s*", "/", r"\."):
        steps = [_folded(step) for step in (re.split(separator, wanted[0]) if len(wanted) == 1 else wanted)]
        for by_title in (False, True):
            found = [
                (first, last)
                for (first, last, *_), (path, slug, labels) in zip(rows, names, strict=True)
                if steps[-1] in map(_folded, [path[-1]] if by_title else [slug or "\0", *labels])
                and [_folded(title) for title in path[-len(steps) : -1]] == steps[:-1]
            ]
            if found:
                return found
    if branch:
        slugs = ", ".join(slug for path, slug, _ in names if slug)
        raise KbError(f'there is no {branch} "{wanted[-1]}". Use one of: {slugs}.')
    from difflib import get_close_matches

    near = get_close_matches(wanted[-1], sorted({path[-1] for path, *_ in names}), 5)
    raise NotFound(f'there is no category "{" > ".join(wanted)}". `kb tree` lists them.', near)


def _folded(title: str) -> str:
    return " ".join(title.casefold().replace("-", " ").split())
