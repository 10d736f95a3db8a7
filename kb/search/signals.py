"""Scoring. `relevance` gives points to every match, and each function in SIGNALS adds a step to some of them.

Points are added. The weights are fitted so that each point makes an entry e times as likely to be the one wanted.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping

from kb.index.analysis import FIRST_CJK, HINT, RUN, has_sign, is_cjk_run
from kb.index.fields import PLACES
from kb.names.dotted import depth
from kb.names.resolver import WHOLE, Match
from kb.names.table import Name
from kb.search.retrieval import ENOUGH, Matches
from kb.store.index import PRIOR_UNITS

Signal = Callable[[Matches], Mapping[int, float]]

POINTS_A_LEVEL = 1 / 32
# Fitted by bench/ranking.py, but for `words` and `prior` in the first, which set the scale.
WEIGHTS = {"words": 1.0, "prior": 1.0, "section": 1.39, "coverage": 24.15}
WEIGHTS_WITH_MEANING = {"words": 0.27, "prior": 0.62, "section": 0.14, "coverage": 18.9, "meaning": 28.1}
# Small multilingual models are the weaker judges, so there meaning only adds to the words. This is set by judgement.
_WEIGHTS_IF_MULTILINGUAL = WEIGHTS | {"meaning": 28.0}
_MULTILINGUAL = 0.02  # The share of entries with CJK text from which on a project counts as that.
# Coverage is raised to this power, so that half of a query earns little. A model judges the halves better still.
STEEPNESS, _STEEPNESS_WITH_MEANING = 4, 8
# CJK text matches by pairs of characters, which say more than words do. There, sections and priors count for this.
KEPT_IF_CJK = 0.2
OWNER_POINTS = 16.0
SIGNED_POINTS = 500.0  # Steps, far above what words and priors can add.
NAME_POINTS = 20_000.0
MESSAGE_POINTS = 1000.0
LOOSENESS_POINTS = 500.0
INTERNAL_POINTS = 8000.0


def features(matches: Matches) -> tuple[list[float], dict[str, dict[int, float]]]:
    """What the weights multiply, by the entry's number: BM25F for its words, and what only some entries have.

    `section` is BM25F for a page's best section. `coverage` is the share of the query's rarity that is in the head of
    the entry or of that section, and lets an entry that says just what was asked beat a popular one.
    """
    numbers, kept = list(matches.numbers), kept_share(matches)
    worths, words = _worths(matches), [0.0] * len(matches.totals.priors)
    for term, found in matches.postings.items():
        worth, levels = worths[term], found.levels
        for number in min(found.numbers, numbers, key=len):
            words[number] += worth * levels[number]
    best = _best_sections(matches, worths)
    floor = min(matches.similar.values(), default=0)  # The last similar entry stands for all the others.
    return words, {
        "section": {section // PLACES: kept * own for section, own in best.items()},
        "coverage": _coverage(matches, worths, set(best)) if kept == 1 else {},
        "meaning": {number: cosine - floor for number, cosine in matches.similar.items()},
    }


def _worths(matches: Matches) -> dict[str, float]:
    """The points for a level of each term. Chinese is not rare just because most of a project is English."""
    worths = {}
    for term, weight in matches.weights.items():
        is_cjk = term[-1] >= FIRST_CJK or term[0] >= FIRST_CJK
        entries = matches.totals.with_cjk if is_cjk else matches.totals.entries
        having = len(matches.postings[term].numbers) if term in matches.postings else 0
        worths[term] = POINTS_A_LEVEL * weight * math.log((entries + 1) / (having + 0.5))
    return worths


def _best_sections(matches: Matches, worths: dict[str, float]) -> dict[int, float]:
    """The best section of each page, with its points. Where the terms are common, the rarer ones choose sections."""
    points: dict[int, float] = {}
    for term in matches.terms:
        worth, levels = worths[term], matches.postings[term].sections
        if not points or len(points) + len(levels) <= ENOUGH:
            points.update({section: points.get(section, 0) + worth * level for section, level in levels.items()})
        else:
            for section in points.keys() & levels.keys():
                points[section] += worth * levels[section]
    best = {section // PLACES: section for section in sorted(sorted(points), key=points.__getitem__)}
    return {section: points[section] for section in best.values()}


def _coverage(matches: Matches, worths: dict[str, float], sections: set[int]) -> dict[int, float]:
    asked = {term: worth for term, worth in worths.items() if matches.weights[term] >= 1 and term[0] != HINT}
    entries, parts = defaultdict[int, float](float), defaultdict[int, float](float)
    for term in filter(matches.postings.__contains__, asked):
        found = matches.postings[term]
        for number in matches.numbers & found.heads:
            entries[number] += asked[term]
        for section in found.sections.keys() & sections:
            parts[section] += asked[term] * (found.sections[section] & 1)
    for section, own in parts.items():
        entries[section // PLACES] = max(own, entries[section // PLACES])
    whole = sum(asked.values()) or 1
    power = _STEEPNESS_WITH_MEANING if _weights(matches) is WEIGHTS_WITH_MEANING else STEEPNESS
    return {number: (own / whole) ** power for number, own in entries.items()}


def relevance(matches: Matches) -> dict[int, float]:
    (words, others), weights, priors = features(matches), _weights(matches), matches.totals.priors
    by_words, by_prior = weights["words"], weights["prior"] * kept_share(matches) / PRIOR_UNITS
    points = {number: by_words * words[number] + by_prior * priors[number] for number in matches.numbers}
    for feature, values in others.items():
        for number in values.keys() & points.keys():
            points[number] += weights[feature] * values[number]
    return points


def _weights(matches: Matches) -> dict[str, float]:
    is_multilingual = matches.totals.with_cjk > _MULTILINGUAL * matches.totals.entries
    return _WEIGHTS_IF_MULTILINGUAL if is_multilingual else WEIGHTS_WITH_MEANING if matches.similar else WEIGHTS


def kept_share(matches: Matches) -> float:
    return KEPT_IF_CJK if not matches.words.isascii() and any(map(is_cjk_run, RUN.findall(matches.words))) else 1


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


def owner(matches: Matches) -> dict[int, float]:
    """Points for lying in a module or class that the query names, or for a page about it. A mention earns half."""
    points: dict[int, float] = defaultdict(float)
    for term, members in matches.owners.items():
        found = matches.postings[term]
        pages = {section // PLACES for section in found.sections}
        for number in matches.numbers.intersection(found.numbers):
            points[number] += OWNER_POINTS if members.levels[number] or number in pages else OWNER_POINTS / 2
    return points


def message(matches: Matches) -> dict[int, float]:
    """Points for a pasted message: first the likeliest API to raise it, then the others, then what explains it."""
    steps = {row.number: len(matches.raisers) + 1 - place for place, row in enumerate(matches.raisers)}
    return dict.fromkeys(matches.explaining, MESSAGE_POINTS) | {n: MESSAGE_POINTS * step for n, step in steps.items()}


SIGNALS: list[Signal] = [name, signs, owner, message]
