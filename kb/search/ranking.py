"""Fusion: the signals' points added up, and a page of the matches in that order."""

import sqlite3
from typing import NamedTuple

from kb.search.retrieval import Matches
from kb.search.signals import SIGNALS, relevance
from kb.store import filters, index

_DIGITS = 6


class Ranked(NamedTuple):
    id: str
    number: int
    score: float


def scores(matches: Matches) -> dict[int, float]:
    totals = relevance(matches)
    for signal in SIGNALS:
        for number, points in signal(matches).items():
            if number in totals:
                totals[number] += points
    return totals


def fold_translations(db: sqlite3.Connection, scored: dict[int, float], lang: str) -> None:
    """Leave one of a page's translations, with the best of their scores: that in `lang`, or else the best."""
    groups = index.translations(db, scored)
    own = index.meeting(db, filters.written_in(lang), [number for group in groups for number in group])
    for group in groups:
        points = {number: round(scored.pop(number), _DIGITS) for number in group}
        scored[max(group, key=lambda number: (number in own, points[number]))] = max(points.values())


def page(db: sqlite3.Connection, scored: dict[int, float], limit: int, offset: int) -> list[Ranked]:
    """One page of the matches. Entries' numbers depend on earlier builds, so names break ties."""
    numbers = sorted(scored, key=scored.__getitem__, reverse=True)
    end = min(offset + limit, len(numbers))
    while 0 < end < len(numbers) and scored[numbers[end - 1]] - scored[numbers[end]] < 10**-_DIGITS:
        end += 1
    titles = index.titles(db, numbers[:end])
    best = sorted(titles, key=lambda number: (-round(scored[number], _DIGITS), titles[number]))
    return [Ranked(titles[number][1], number, scored[number]) for number in best[offset : offset + limit]]
