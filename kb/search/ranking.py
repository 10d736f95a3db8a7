"""Which entries match a query, best first.

An entry's score is its boost times the sum of each field's weighted BM25, plus a step for a name that matches.
"""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from kb.search.analysis import RUN, is_cjk_run, run_terms, script_of
from kb.search.query import Query, fts_term
from kb.store import names
from kb.store.filters import Condition, all_of

WEIGHTS = {"title": 0.3, "lead": 0.3, "opening": 0.45, "hints": 0.2, "body": 1.2}
# Each occurrence counts as this many. BM25 then saturates sooner, so that more of the terms beats one term more often.
OCCURRENCES = {"title": 1, "lead": 1, "opening": 2, "hints": 2, "body": 3}
# The rarest terms choose the matches until they have this many, or a tenth of it where the next term is very common.
# The other terms only rank those, which keeps a query's cost from growing with the corpus.
ENOUGH = 600
_NAME_SCORE = 10_000.0  # Far above any BM25.


class Matches(NamedTuple):
    numbers: frozenset[int]
    terms: tuple[str, ...]  # As they were searched for, less those that no entry has.
    hints: tuple[str, ...]
    named: dict[int, float]  # The step of each entry whose name matches.


def find_matches(db: sqlite3.Connection, query: Query, condition: Condition | None) -> Matches:
    terms, named = _completed(db, query)
    counts = {found: _count(db, found) for found in terms}
    terms = tuple(found for found in terms if counts[found])
    where = all_of([condition, query.condition])
    numbers = _meeting(db, where, {match.number for match in named})
    if query.needs_term:
        # The 2 and the d of conv2d are in far too much to be a reason for a match.
        telling = [found for found in terms if len(found) > 1] or terms
        for found in sorted(telling, key=lambda found: (counts[found], found)):
            if len(numbers) >= ENOUGH or (len(numbers) >= ENOUGH // 10 and counts[found] > 2 * ENOUGH):
                break
            having = db.execute(f"select rowid from search_body_{script_of(found)}(?)", (fts_term(found),))
            numbers |= _meeting(db, where, {row[0] for row in having})
    elif query.condition:
        numbers = _meeting(db, where, None)
    steps = {match.number: name_score(match) for match in named if match.number in numbers}
    return Matches(frozenset(numbers), terms, query.hints, steps)


def emphasis(found: str) -> int:
    """How many times a term counts. A dotted name or a whole heading says far more than its words apart."""
    return 16 if found.endswith("++") else 3 if "." in found else 1


def name_score(match: names.Named) -> float:
    """The closer match first; then an API before a mapping, a short name before a long, a name before an alias."""
    return _NAME_SCORE - 500 * match.looseness - 200 * match.is_mapping - 20 * min(match.depth, 8) - 10 * match.is_alias


def top(db: sqlite3.Connection, matches: Matches, limit: int, offset: int) -> list[tuple[str, int, float]]:
    """A page of the matches: their ids, numbers and scores."""
    scores = sorted(_scores(db, matches).items(), key=lambda pair: -pair[1])
    end = min(offset + limit, len(scores))
    # Numbers differ between a full build and one that only caught up, so they must not break ties.
    while 0 < end < len(scores) and scores[end - 1][1] - scores[end][1] < 1e-6:
        end += 1
    query = "select coalesce(name, title), id from entries where number = ?"
    rows: list[Any] = [
        (-round(score, 6), *db.execute(query, (number,)).fetchone(), number) for number, score in scores[:end]
    ]
    return [(entry_id, number, -score) for score, _, entry_id, number in sorted(rows)[offset : offset + limit]]


def _scores(db: sqlite3.Connection, matches: Matches) -> dict[int, float]:
    chosen = json.dumps(sorted(matches.numbers))
    sums: dict[int, float] = defaultdict(float)
    for field, weight in WEIGHTS.items():
        terms = {"title": matches.terms + matches.hints, "hints": matches.hints}.get(field, matches.terms)
        for script, expression in _expressions(terms if matches.numbers else ()):
            table = f"search_{field}_{script}"
            # The plus sign keeps FTS5 from running the query anew for each number.
            query = f"select rowid, bm25({table}, ?) from {table}(?) where +rowid in (select value from json_each(?))"
            for number, score in db.execute(query, (OCCURRENCES[field], expression, chosen)):
                sums[number] -= weight * score
    boosts = db.execute("select number, boost from json_each(?) cross join search_boosts on number = value", (chosen,))
    return {number: boost * sums[number] + matches.named.get(number, 0) for number, boost in boosts}


def _expressions(terms: Iterable[str]) -> list[tuple[str, str]]:
    scripts: dict[str, list[str]] = defaultdict(list)
    for found in terms:
        scripts[script_of(found)] += [fts_term(found)] * emphasis(found)
    return [(script, " OR ".join(quoted)) for script, quoted in scripts.items()]


def _meeting(db: sqlite3.Connection, where: Condition | None, numbers: set[int] | None) -> set[int]:
    if not where or numbers == set():
        return numbers or set()
    among = "entries e" if numbers is None else "json_each(?) cross join entries e on e.number = value"
    values = where.values if numbers is None else (json.dumps(sorted(numbers)), *where.values)
    return {row[0] for row in db.execute(f"select e.number from {among} where {where.sql}", values)}


def _completed(db: sqlite3.Connection, query: Query) -> tuple[tuple[str, ...], list[names.Named]]:
    """A last word that no entry has is half typed, or mistyped."""
    named = names.named(db, query.words) if query.words else []
    runs = RUN.findall(query.words)
    if named or not runs or is_cjk_run(runs[-1]):
        return query.terms, named
    word = runs[-1].rpartition(".")[2]
    parts, wholes = run_terms(word)
    is_known = not parts or _count(db, (wholes or parts)[-1])
    is_name = len(runs) == 1 and not query.words.endswith(".")
    if is_name and not (is_known and all(_count(db, found) for found in query.terms)):
        named = names.mistyped(db, query.words)
    return (query.terms if is_known else (*query.terms, f"{names.letters(word)}*")), named


def _count(db: sqlite3.Connection, found: str) -> int:
    return int(db.execute(f"select count(*) from search_body_{script_of(found)}(?)", (fts_term(found),)).fetchone()[0])
