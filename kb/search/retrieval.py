"""Retrieval: which entries match a query, with all that the signals need to score them."""

import sqlite3
from collections.abc import Callable
from typing import NamedTuple

from kb.index.analysis import HINT, INSIDE, RUN, is_cjk_run
from kb.names.resolver import Match
from kb.search import spelling
from kb.search.query import Query, weighted_terms
from kb.store import filters, index
from kb.store.filters import Condition

# The rarest terms choose the matches until they have this many, or a tenth of it where the next term is very common.
# The other terms only rank those.
ENOUGH = 600
# A word names a module or class if this share of the entries that have it lie there. "pandas" does, and "time" not.
OWNED_SHARE = 0.4
_MOST_BY_MEANING = 200
_LEAST_SIMILARITY = 0.25  # Unrelated texts have cosines below this.

Similar = Callable[[str], dict[int, float]]  # The entries closest in meaning to a text, closest first, with cosines.


class Matches(NamedTuple):
    numbers: frozenset[int]
    typed: str  # The query's plain words, before any correction.
    words: str
    corrected: str | None
    weights: dict[str, float]  # Of each term and hint that was searched for.
    postings: dict[str, index.Postings]  # Of those that some entry has.
    names: dict[int, Match]
    similar: dict[int, float]  # Empty in a search by words alone.
    totals: index.Totals
    owners: dict[str, index.Postings]  # The members of each module or class that a term names.
    has_operators: bool
    raisers: tuple[index.StoredMessage, ...] = ()  # For a pasted message, the likeliest first.
    explaining: frozenset[int] = frozenset()  # And the entries that explain it.

    @property
    def terms(self) -> list[str]:
        return _rarest_first(self.postings)


def retrieve(db: sqlite3.Connection, query: Query, condition: Condition | None, similar: Similar | None) -> Matches:
    reading = spelling.read(db, query)
    weights = weighted_terms(db, reading.words, query.terms + reading.completions)
    totals = index.totals(db)
    postings = {found: listed for found in weights if (listed := index.postings(db, found)).numbers}
    where = filters.all_of([condition, query.condition, None if query.names_source else filters.newest(db)])
    names = {match.row.number: match for match in reading.names}
    cosines = similar(query.words) if similar and _has_meaning(reading) else {}
    if query.words:
        numbers = _by_words(db, postings, where, index.meeting(db, where, names))
        close = index.meeting(db, where, [number for number in cosines if cosines[number] >= _LEAST_SIMILARITY])
        numbers.update([number for number in cosines if number in close][:_MOST_BY_MEANING])
    else:
        numbers = index.meeting(db, where, None) if query.condition else set()
    names = {number: match for number, match in names.items() if number in numbers}
    members = {
        found: index.postings(db, found + INSIDE) for found in postings if weights[found] == 1 and "*" not in found
    }
    owners = {
        found: inside
        for found, inside in members.items()
        if max(3, OWNED_SHARE * len(postings[found].numbers)) <= len(inside.numbers) < totals.entries / 2
    }
    said = (query.words, reading.words, reading.corrected)
    return Matches(frozenset(numbers), *said, weights, postings, names, cosines, totals, owners, bool(query.condition))


def _rarest_first(postings: dict[str, index.Postings]) -> list[str]:
    """The terms, less the hints."""
    terms = (found for found in postings if not found.startswith(HINT))
    return sorted(terms, key=lambda found: (len(postings[found].numbers), found))


def _by_words(
    db: sqlite3.Connection, postings: dict[str, index.Postings], where: Condition | None, numbers: set[int]
) -> set[int]:
    terms = _rarest_first(postings)
    # The 2 and the d of conv2d are in far too much to be a reason for a match.
    for found in [found for found in terms if len(found) > 1] or terms:
        having = postings[found].numbers
        if len(numbers) >= ENOUGH or (len(numbers) >= ENOUGH // 10 and len(having) > 2 * ENOUGH):
            break
        numbers |= index.meeting(db, where, having)
    return numbers


def _has_meaning(reading: spelling.Spelling) -> bool:
    """Whether a query is worth loading a model for. A name, or the start of one, is not."""
    runs = RUN.findall(reading.words)
    if reading.names or len(runs) != 1:
        return bool(runs) and not reading.names
    is_word = runs[0].isalpha() and runs[0][1:].islower() and not reading.completions
    return is_word or is_cjk_run(runs[0])
