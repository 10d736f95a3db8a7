"""What a person typed, as terms to score and a condition to meet."""

from __future__ import annotations

import re
import sqlite3
from typing import NamedTuple

from kb import limits
from kb.errors import KbError
from kb.search.analysis import RUN, analyse, heading_hint, hints, is_cjk_run, normalised, run_terms, term
from kb.store.filters import Condition

FIELD_NAMES = ("kind", "tag", "source", "lang", "name", "param")
_OPERATOR = re.compile(
    rf"""\s(OR|AND)\s | (^|[\s(])NOT\s+\S | \S\s+-["(]?[^\W\d] | (^|[\s(])-["(]?[^\W\d].*\s\S
    | (^|[\s(-])({"|".join(FIELD_NAMES)}):[^\s:] | (^|[\s(])"[^"]+"($|[\s)]) | [^\W_][._]?\*($|[\s)])""",
    re.VERBOSE,
)
# They are indexed, and found when they are all that is asked. In a question they only favour English over Chinese.
_GRAMMAR = "a an and are as at be by can do does for from how i in into is it my of on or that the to what when where"
QUESTION_WORDS = frozenset(map(term, f"{_GRAMMAR} which why with".split()))


class Query(NamedTuple):
    words: str  # What to look up as a name.
    terms: tuple[str, ...]  # One that ends in "*" stands for all that start so.
    hints: tuple[str, ...] = ()
    condition: Condition | None = None
    needs_term: bool = True  # False where the condition alone decides what matches.


def parse_query(db: sqlite3.Connection, text: str) -> Query:
    if len(text) > limits.QUERY_CHARS:
        raise KbError(f"the query has more than {limits.QUERY_CHARS:,} characters. Shorten it.")
    text = " ".join(normalised(text).replace("“", '"').replace("”", '"').split())
    if _OPERATOR.search(text):
        from kb.search.operators import parse_operators

        return parse_operators(db, text)
    return Query(text, query_terms(text), query_hints(text))


def query_hints(text: str) -> tuple[str, ...]:
    ordered = analyse(text)[0]
    return tuple(dict.fromkeys(hints(ordered) + heading_hint(ordered)))


def query_terms(text: str) -> tuple[str, ...]:
    terms: list[str] = []
    for run in RUN.findall(text):
        parts, wholes = run_terms(run)
        if is_cjk_run(run):
            terms += parts[:-1] or [f"{run}*"]
        else:
            terms += parts + wholes
    telling = [found for found in terms if found not in QUESTION_WORDS]
    return tuple(dict.fromkeys(telling or terms))


def fts_term(found: str) -> str:
    """Terms hold only letters, digits, dots and plus signs, so quoting one needs no escape."""
    return f'"{found[:-1]}"*' if found.endswith("*") else f'"{found}"'
