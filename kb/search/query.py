"""A query as terms to score and a condition to meet."""

from __future__ import annotations

import sqlite3
from typing import NamedTuple

from kb.index.analysis import FIRST_CJK, HINT, RUN, analyse, has_sign, heading_hint, hints, is_cjk_run, term
from kb.store import index
from kb.store.filters import Condition

FIELD_NAMES = ("kind", "tag", "source", "lang", "language", "status", "name", "param")
# They are indexed, and found when they are all that is asked. In a question they only favour English over Chinese.
_GRAMMAR = "a an and are as at be by can do does for from how i in into is it my of on or that the to what when where"
QUESTION_WORDS = frozenset(map(term, f"{_GRAMMAR} which why with".split()))
# What a term counts for, beside a word's 1. A dotted name or a word with its signs says far more than its parts.
EMPHASIS = {"exact": 3.0, "heading": 1.5, "hint": 0.17, "character": 0.5, "synonym": 0.7}


class Query(NamedTuple):
    text: str  # All of it, tidied.
    words: str  # Its plain words: what to look up as a name, to correct, and to find the meaning of.
    terms: tuple[str, ...] = ()  # Those of its operators. One that ends in "*" stands for all that start so.
    condition: Condition | None = None
    names_source: bool = False  # Then older versions of an entry are not left out.


def weighted_terms(db: sqlite3.Connection, words: str, more: tuple[str, ...]) -> dict[str, float]:
    """The terms and hints of some plain words, then `more`, then those of the words' synonyms."""
    ordered = analyse(words).ordered
    weights = {
        found: _emphasis(found) for found in (*query_terms(words), *more, *hints(ordered), *heading_hint(ordered))
    }
    for synonym in index.synonyms_in(db, f" {' '.join(ordered)} "):
        terms = query_terms(synonym)
        # Its words are meant together, so each pair of them counts as a word does.
        pairs = [hint for hint in hints(analyse(synonym).ordered) if hint[-1] < FIRST_CJK]
        for found in (*([found for found in terms if len(found) > 1] or terms), *pairs):
            weights.setdefault(found, EMPHASIS["synonym"])
    return weights


def query_terms(text: str) -> tuple[str, ...]:
    terms: list[str] = []
    for run in RUN.findall(text):
        parts, wholes, _ = analyse(run)
        terms += (parts[:-1] or [f"{parts[0]}*"]) if is_cjk_run(run) else parts + wholes
    telling = [found for found in terms if found not in QUESTION_WORDS]
    return tuple(dict.fromkeys(telling or terms))


def _emphasis(found: str) -> float:
    if found.startswith(HINT):
        return EMPHASIS["heading" if found.startswith(2 * HINT) else "hint" if found[-1] < FIRST_CJK else "character"]
    return EMPHASIS["exact"] if "." in found or has_sign(found) else 1
