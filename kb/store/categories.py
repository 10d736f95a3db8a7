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
    exact = db.execute(
        """select id, last_id from categories where path = ?1 or instr(paths, ', ' || ?1 || ']')
        order by path != ?1 limit 1""",
        (json.dumps(wanted, ensure_ascii=False),),
    )
    if not branch and (found := exact.fetchall()):
        return found
    query = "select id, last_id, path, paths, slug, labels from categories where ?1 is null or branch = ?1"
    rows = [
        (first, last, titles, slug, json.loads(labels))
        for first, last, path, paths, slug, labels in db.execute(query, (branch,))
        for titles in (json.loads(path), *(titles for _, titles in json.loads(paths)))
    ]
    for separator in (r"(?!)", r"\s*>\s*", "/", r"\."):
        steps = [_folded(step) for step in (re.split(separator, wanted[0]) if len(wanted) == 1 else wanted)]
        for by_title in (False, True):
            found = [
                (first, last)
                for first, last, path, slug, labels in rows
                if steps[-1] in map(_folded, [path[-1]] if by_title else [slug or "\0", *labels])
                and [_folded(title) for title in path[-len(steps) : -1]] == steps[:-1]
            ]
            if found:
                return list(dict.fromkeys(found))
    if branch:
        slugs = ", ".join(slug for *_, slug, _ in rows if slug)
        raise KbError(f'there is no {branch} "{wanted[-1]}". Use one of: {slugs}.')
    from difflib import get_close_matches

    near = get_close_matches(wanted[-1], sorted({path[-1] for _, _, path, *_ in rows}), 5)
    raise NotFound(f'there is no category "{" > ".join(wanted)}". `kb tree` lists them.', near)


def path_in(lang: str | None, path: str, paths: str) -> list[str]:
    """A category's path in a language, from its columns."""
    return list(dict(json.loads(paths)).get(lang) or json.loads(path))


def _folded(title: str) -> str:
    return " ".join(title.casefold().replace("-", " ").split())
