"""Scoring. A signal gives points to some of the matches, and a new one is a function in SIGNALS.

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
from kb.search.retrieval import Matches
from kb.store.index import PRIOR_UNITS, Postings

Signal = Callable[[Matches], Mapping[int, float]]

POINTS_A_LEVEL = 1 / 32
# Fitted by bench/ranking.py, but for `words` and `prior` in the first, which set the scale.
WEIGHTS = {"words": 1.0, "prior": 1.0, "section": 1.25, "coverage": 25.7}
WEIGHTS_WITH_MEANING = {"words": 0.3, "prior": 0.73, "section": 0.14, "coverage": 23.0, "meaning": 34.0}
# Small multilingual models are the weaker judges, so there meaning only adds to the words. This is set by judgement.
_WEIGHTS_IF_MULTILINGUAL = WEIGHTS | {"meaning": 28.0}
_MULTILINGUAL = 0.02  # The share of entries with CJK text from which on a project counts as that.
# Coverage is raised to this power, so that half of a query earns little. A model judges the halves better still.
STEEPNESS, _STEEPNESS_WITH_MEANING = 4, 8
# CJK text matches by pairs of characters, which say more than words do. There, sections and priors count for this.
KEPT_IF_CJK = 0.2
SIGNED_POINTS = 500.0  # Steps, far above what words and priors can add.
NAME_POINTS = 20_000.0
LOOSENESS_POINTS = 500.0
INTERNAL_POINTS = 8000.0
_NONE = Postings((), b"", (), b"")  # A word that nothing has is still part of the query.


def features(matches: Matches) -> dict[str, dict[int, float]]:
    """What the weights multiply, each by the entry's number.

    `words` is BM25F for an entry, and `section` for a page's best section. `coverage` is the share of the query's
    rarity that is in the head of either, and lets an entry that says just what was asked beat a popular one.
    """
    totals, numbers, kept = matches.totals, list(matches.numbers), kept_share(matches)
    points, heads, whole = [0.0] * len(totals.priors), defaultdict[int, float](float), 0.0
    section_points, section_heads = defaultdict[int, float](float), defaultdict[int, float](float)
    for term, weight in matches.weights.items():
        having, levels, sections, section_levels = matches.postings.get(term, _NONE)
        # Each script counts its own entries, so Chinese is not rare just because most of a project is English.
        entries = totals.with_cjk if _is_cjk(term) else totals.entries
        worth = POINTS_A_LEVEL * weight * math.log((entries + 1) / (len(having) + 0.5))
        asked = worth if weight >= 1 and not term.startswith(HINT) else 0
        whole += asked
        for number in min(having, numbers, key=len):
            if level := levels[number]:
                points[number] += worth * level
                if level & 1:
                    heads[number] += asked
        for section, level in zip(sections, section_levels, strict=True):
            section_points[section] += worth * level
            if level & 1:
                section_heads[section] += asked
    best = {section // PLACES: section for section in sorted(sorted(section_points), key=section_points.__getitem__)}
    for number, section in best.items():
        heads[number] = max(heads[number], section_heads[section])
    power = _STEEPNESS_WITH_MEANING if _weights(matches) is WEIGHTS_WITH_MEANING else STEEPNESS
    floor = min(matches.similar.values(), default=0)  # The last similar entry stands for all the others.
    return {
        "words": {number: points[number] for number in numbers},
        "section": {number: kept * section_points[section] for number, section in best.items()},
        "coverage": {number: (own / whole) ** power for number, own in heads.items() if whole and kept == 1},
        "prior": {number: kept * totals.priors[number] / PRIOR_UNITS for number in numbers},
        "meaning": {number: cosine - floor for number, cosine in matches.similar.items()},
    }


def relevance(matches: Matches) -> dict[int, float]:
    found = features(matches)
    points = dict.fromkeys(matches.numbers, 0.0)
    for feature, weight in _weights(matches).items():
        for number in found[feature].keys() & points.keys():
            points[number] += weight * found[feature][number]
    return points


def _weights(matches: Matches) -> dict[str, float]:
    is_multilingual = matches.totals.with_cjk > _MULTILINGUAL * matches.totals.entries
    return _WEIGHTS_IF_MULTILINGUAL if is_multilingual else WEIGHTS_WITH_MEANING if matches.similar else WEIGHTS


def kept_share(matches: Matches) -> float:
    return KEPT_IF_CJK if any(map(is_cjk_run, RUN.findall(matches.words))) else 1


def _is_cjk(term: str) -> bool:
    return term[-1] >= FIRST_CJK or term[0] >= FIRST_CJK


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


SIGNALS: list[Signal] = [relevance, name, signs]
