"""A query's hits."""

import sqlite3
from typing import Any

from kb.model.results.summaries import Hit, SearchResult
from kb.search.query import parse_query
from kb.search.ranking import find_matches, top
from kb.search.snippets import Snippets
from kb.store.filters import Condition, among
from kb.store.summaries import summaries


def search(
    db: sqlite3.Connection,
    text: str,
    condition: Condition | None,
    lang: str | None,
    only_lang: bool,
    limit: int,
    offset: int,
) -> SearchResult:
    matches = find_matches(db, parse_query(db, text), condition)
    page = top(db, matches, limit, offset)
    snippets = Snippets(matches.terms)
    hits = []
    for entry, (_, number, score) in zip(summaries(db, [row[0] for row in page], lang), page, strict=True):
        if number in matches.named or not matches.terms:
            best = snippets.of_summary(entry.summary)
        else:
            best = snippets.best(db, entry.id, entry.summary, lang if only_lang else None)
        found: dict[str, Any] = vars(entry) | {"url": best.url or entry.url}
        found |= {"section": best.section, "anchor": best.anchor, "lang": best.lang}
        hits.append(Hit(**found, snippet=best.text, highlights=best.highlights, score=round(score, 3)))
    return SearchResult(text, len(matches.numbers), hits)


def matching(db: sqlite3.Connection, text: str, condition: Condition | None) -> Condition:
    return among(find_matches(db, parse_query(db, text), condition).numbers)
