"""Scoring. A signal gives points to some of the matches, and a new one is a function in SIGNALS.

Points are added, and each makes an entry about e times as likely to be the one that is wanted.
"""

import math
from collections.abc import Callable, Mapping

from kb.index.analysis import FIRST_CJK, HINT, RUN, has_sign
from kb.names.dotted import depth
from kb.names.resolver import WHOLE, Match
from kb.names.table import Name
from kb.search.retrieval import Matches
from kb.store.index import PRIOR_UNITS

Signal = Callable[[Matches], Mapping[int, float]]

POINTS_A_LEVEL = 1 / 28
SIGNED_POINTS = 500.0  # Steps, far above what words and priors can add.
NAME_POINTS = 20_000.0
LOOSENESS_POINTS = 500.0
INTERNAL_POINTS = 8000.0
MEANING_POINTS = 24.0  # For a cosine of 1.
_FULL_MATCH = 1.2  # About the points for each unit of rarity in a term that an entry opens with.
_KEPT_IF_MULTILINGUAL = 0.85  # Of the words' points. Small multilingual models are the weaker judges.
_MULTILINGUAL = 0.02  # The share of entries with CJK text from which on a project counts as that.


def words(matches: Matches) -> dict[int, float]:
    """BM25F. Each script counts its own entries, so Chinese is not rare just because most of a project is English."""
    totals, numbers = matches.totals, list(matches.numbers)
    points = [0.0] * len(totals.priors)
    for term, (having, levels) in matches.postings.items():
        entries = totals.with_cjk if term[-1] >= FIRST_CJK or term[0] >= FIRST_CJK else totals.entries
        worth = POINTS_A_LEVEL * matches.weights[term] * math.log((entries + 1) / (len(having) + 0.5))
        for number in min(having, numbers, key=len):
            points[number] += worth * levels[number]
    found = {number: points[number] for number in numbers}
    return _beside_meaning(matches, found) if matches.similar else found


def _beside_meaning(matches: Matches, points: dict[int, float]) -> dict[int, float]:
    """The words' points, scaled by their share of a full match. Common words say less than the model does."""
    totals = matches.totals
    terms = sum(weight for term, weight in matches.weights.items() if not term.startswith(HINT))
    full = _FULL_MATCH * terms * math.log(totals.entries + 1)
    kept = _KEPT_IF_MULTILINGUAL if totals.with_cjk > _MULTILINGUAL * totals.entries else 0
    return {number: own * (kept + own / (full or 1)) for number, own in points.items()}


def prior(matches: Matches) -> dict[int, float]:
    priors = matches.totals.priors
    return {number: priors[number] / PRIOR_UNITS for number in matches.numbers}


def name(matches: Matches) -> dict[int, float]:
    return {number: name_points(match) for number, match in matches.names.items()}


def name_points(match: Match) -> float:
    """Points for a name's closeness. An internal comes after every public name, unless it was typed whole."""
    points = NAME_POINTS - LOOSENESS_POINTS * match.looseness - name_cost(match.row)
    return points - INTERNAL_POINTS if match.row.is_internal and match.looseness != WHOLE else points


def name_cost(row: Name) -> int:
    """The points that put an API before a mapping, a short name before a long, and a name before an alias."""
    return (200 if row.is_mapping else 0) + 20 * min(depth(row.name), 8) + (10 if row.is_alias else 0)


def signs(matches: Matches) -> dict[int, float]:
    """Points for having a query such as --dry-run or C++ exactly as it is written."""
    signed = filter(has_sign, matches.terms) if RUN.fullmatch(matches.words) else ()
    return {number: SIGNED_POINTS for term in signed for number in matches.postings[term].numbers}


def meaning(matches: Matches) -> dict[int, float]:
    """Points for a cosine above that of the last similar entry, which stands for all the others."""
    floor = min(matches.similar.values(), default=0)
    return {number: MEANING_POINTS * (cosine - floor) for number, cosine in matches.similar.items()}


SIGNALS: list[Signal] = [words, prior, name, signs, meaning]
