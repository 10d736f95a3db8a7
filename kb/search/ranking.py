"""Which entries match a query, best first. A score is the sum of each field's weighted BM25, plus a step for a name."""

import sqlite3
from dataclasses import dataclass

from kb.search.analysis import CJK_RUN, RUN, run_terms
from kb.search.query import Query, fts_term
from kb.store import names
from kb.store.filters import ANYTHING, Condition, all_of

WEIGHTS = {"title": 0.6, "lead": 0.8, "body": 1.0}
_NAME_SCORE = 10_000.0  # Far above any BM25.


@dataclass(frozen=True, slots=True)
class Ranking:
    """`sql` selects the number and score of each match."""

    sql: str
    values: tuple[object, ...]
    terms: tuple[str, ...]  # As they were searched for.
    by_name: frozenset[int]


def rank(db: sqlite3.Connection, query: Query, condition: Condition | None) -> Ranking:
    terms, matches = _completed(db, query)
    parts = [f"select {match.number:d} as number, {name_score(match):f} as score" for match in matches[:400]]
    values: list[object] = []
    if terms:
        for field, weight in WEIGHTS.items():
            table = f"search_{field}"
            parts.append(f"select rowid as number, {-weight} * bm25({table}) as score from {table}(?)")
            values.append(" OR ".join(map(fts_term, terms)))
    if not query.needs_term or not parts:
        parts.append(f"select number, 0 as score from entries where {bool(query.condition):d}")
    sql = f"select number, sum(score) as score from ({' union all '.join(parts)}) group by number"
    if where := all_of([condition, query.condition]):
        sql = f"select number, score from ({sql}) cross join entries e using (number) where {where.sql}"
    return Ranking(sql, (*values, *(where or ANYTHING).values), terms, frozenset(match.number for match in matches))


def name_score(match: names.Named) -> float:
    """The closer match first; then an API before a mapping, a short name before a long, a name before an alias."""
    return _NAME_SCORE - 500 * match.looseness - 200 * match.is_mapping - 20 * min(match.depth, 8) - 10 * match.is_alias


def top(db: sqlite3.Connection, ranking: Ranking, limit: int, offset: int) -> tuple[int, list[tuple[str, int, float]]]:
    """The number of matches, and a page of their ids, numbers and scores."""
    scores = db.execute(f"{ranking.sql} order by score desc", ranking.values).fetchall()
    end = min(offset + limit, len(scores))
    # Numbers differ between a full build and one that only caught up, so they must not break ties.
    while 0 < end < len(scores) and scores[end - 1][1] - scores[end][1] < 1e-6:
        end += 1
    query = "select coalesce(name, title), id from entries where number = ?"
    rows = [(-round(score, 6), *db.execute(query, (number,)).fetchone(), number) for number, score in scores[:end]]
    page = sorted(rows)[offset : offset + limit]
    return len(scores), [(entry_id, number, -score) for score, _, entry_id, number in page]


def _completed(db: sqlite3.Connection, query: Query) -> tuple[tuple[str, ...], list[names.Named]]:
    """A last word that no entry has is half typed, or mistyped."""
    matches = names.named(db, query.words) if query.words else []
    runs = RUN.findall(query.words)
    if matches or not runs or CJK_RUN.match(runs[-1]):
        return query.terms, matches
    word = runs[-1].rpartition(".")[2]
    parts, wholes = run_terms(word)
    is_known = not parts or _occurs(db, (wholes or parts)[-1])
    is_name = len(runs) == 1 and not query.words.endswith(".")
    if is_name and not (is_known and _occurs(db, query.terms[-1] if query.terms else "")):
        matches = names.mistyped(db, query.words)
    return (query.terms if is_known else (*query.terms, f"{names.letters(word)}*")), matches


def _occurs(db: sqlite3.Connection, found: str) -> bool:
    return bool(db.execute("select 1 from search_body(?) limit 1", (fts_term(found),)).fetchone())
