"""Queries made from a project's own entries, and kb's time for each."""

import random
import time
from collections.abc import Callable
from pathlib import Path
from statistics import quantiles

import kb
from kb.index.analysis import PART


def made_from(project: Path, count: int = 300) -> list[str]:
    """A sixth each of names, names in words and mistyped names; and half that are summaries, as questions are."""
    with kb.open(project) as base:
        entries = base.entries().entries
    chance = random.Random(1)
    lasts = [entry.name.rpartition(".")[2] for entry in entries if entry.name] or [entry.title for entry in entries]
    summaries = [entry.summary[:40] for entry in entries if entry.summary and entry.kind != "mapping"]
    names, words, typos = (chance.choices(lasts, k=count // 6) for _ in range(3))
    queries = (
        names + [" ".join(PART.findall(name)) or name for name in words] + [f"{name[:2]}q{name[3:]}" for name in typos]
    )
    return [query.replace('"', " ") for query in queries + chance.choices(summaries, k=count // 2)]


def query_times(project: Path, queries: list[str]) -> list[float]:
    with kb.open(project) as base:
        return times_in_turns([base.search], queries)[0]


def times_in_turns(searches: list[Callable[[str], object]], queries: list[str]) -> list[list[float]]:
    """For each search, the better of two passes, so that its index is warm and a busy moment does not count."""
    passes: list[list[float]] = [[] for _ in searches]
    for search, times in 2 * list(zip(searches, passes, strict=True)):
        for query in queries:
            start = time.perf_counter()
            search(query)
            times.append(time.perf_counter() - start)
    return [list(map(min, times, times[len(queries) :])) for times in passes]


def slow_end(times: list[float]) -> float:
    """The 95th percentile."""
    return quantiles(times, n=20)[-1]
