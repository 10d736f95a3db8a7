"""How well questions are answered, with the ranking's weights fitted again and cross-validated across projects.

    python bench/ranking.py PROJECT QUESTIONS [PROJECT QUESTIONS]...

QUESTIONS has a JSON object a line: a `query`, its `set`, and the `answers`, which are names, or the paths of pages. A
row may have a `weight` for its set, and a `fold` to name the project that it is about, if PROJECT holds several. A
project with vectors is asked twice, with and without them. It needs NumPy, which the extra `meaning` brings.
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kb.config.project import find_store
from kb.index import priors
from kb.search import ranking, signals
from kb.search.meaning import Meaning
from kb.search.searching import Request, find_matches
from kb.store import index, index_writer, names, vectors
from kb.store.connections import reading

CANDIDATES, STEPS = 100, 100
HOPELESS = 0.2  # A question whose answers are less likely than this counts for less and less.
BY_WORDS = {name: signals.WEIGHTS[name] for name in ("section", "coverage")} | priors.WEIGHTS


class Question(NamedTuple):
    set: str
    fold: str
    weight: float
    features: np.ndarray  # For each of its best matches, what each weight multiplies.
    fixed: np.ndarray  # The points that no fitted weight changes.
    right: np.ndarray


def questions_of(project: Path, file: Path, meaning: Meaning | None) -> Iterator[Question]:
    weights = signals.WEIGHTS_WITH_MEANING if meaning else BY_WORDS
    with reading(find_store(project)) as db:
        if meaning and not vectors.model(db):
            return
        facts = index_writer.entry_facts(db)
        own = priors.features(facts, dict(reversed(names.short_names(db))))
        evidence = {entry.number: found for entry, found in zip(facts, own, strict=True)}
        called = dict(db.execute("select number, coalesce(name, path) from entries"))
        for row in map(json.loads, file.read_text("utf-8").splitlines()):
            matches = find_matches(db, Request(row["query"], None, False, meaning))
            scores, (words, found) = ranking.scores(matches), signals.features(matches)
            kept, totals = signals.kept_share(matches), matches.totals
            share = kept * priors.scale(totals.entries)
            features, fixed = np.zeros((CANDIDATES, len(weights))), np.full(CANDIDATES, -1e6)
            right = np.zeros(CANDIDATES, bool)
            for at, number in enumerate(sorted(scores, key=scores.__getitem__, reverse=True)[:CANDIDATES]):
                values = {name: share * value for name, value in evidence[number].items()}
                values |= {name: points.get(number, 0) for name, points in found.items()}
                values |= {"words": words[number], "prior": kept * totals.priors[number] / index.PRIOR_UNITS}
                features[at] = [values.get(name, 0) for name in weights]
                fixed[at] = scores[number] - features[at] @ [*weights.values()]
                right[at] = called[number] in row["answers"]
            yield Question(row["set"], row.get("fold", project.name), row.get("weight", 1), features, fixed, right)


def fitted(counts: np.ndarray, features: np.ndarray, fixed: np.ndarray, right: np.ndarray) -> np.ndarray:
    """The weights under which the right entries are likeliest, by Adam. It starts from no knowledge of today's."""
    spread = features.std(1).mean(0) + 1e-3
    weights, mean, square = np.zeros(len(spread)), 0, 0
    for step in range(1, STEPS + 1):
        points = features @ weights + fixed
        shares = np.exp(np.maximum(points - points.max(1, keepdims=True), -40))
        shares /= shares.sum(1, keepdims=True)
        found = (shares * right).sum(1, keepdims=True)
        slope = np.tensordot(counts[:, None] * shares * (right - found) / (found + HOPELESS), features)
        mean, square = 0.8 * mean + 0.2 * slope, 0.98 * square + 0.02 * slope**2
        weights += 0.2 * (1 - step / STEPS) * mean / (np.sqrt(square / (1 - 0.98**step)) + 1e-9) / spread
    return weights


def reciprocal_ranks(features: np.ndarray, fixed: np.ndarray, right: np.ndarray, weights: np.ndarray) -> np.ndarray:
    points = features @ weights + fixed
    ranks = 1 + (points > np.where(right, points, -np.inf).max(1, keepdims=True)).sum(1)
    return np.where(ranks <= 10, 1 / ranks, 0)


def report(questions: list[Question], weights: dict[str, float]) -> None:
    sets, folds, counts, *data = map(np.array, zip(*questions, strict=True))
    counts = counts / (sets[:, None] == sets).sum(1)  # However many questions a set has, it counts for its weight.
    best = fitted(counts, *data)
    ranks = {
        "as it is": reciprocal_ranks(*data, np.array([*weights.values()])),
        "fitted": reciprocal_ranks(*data, best),
    }
    ranks["held out"] = np.zeros(len(questions))
    for held in (folds == fold for fold in set(folds)):
        others = fitted(counts[~held], *(part[~held] for part in data))
        ranks["held out"][held] = reciprocal_ranks(*(part[held] for part in data), others)
    print(f"{'MRR@10':<24}" + "".join(f"{name:>10}" for name in ranks))
    for name in dict.fromkeys(sets):
        means = "".join(f"{found[sets == name].mean():10.3f}" for found in ranks.values())
        print(f"{f'{name} ({(sets == name).sum()})':<24}{means}")
    for (name, now), value in zip(weights.items(), best, strict=True):
        print(f"weight of {name:<14}{now:10.2f}{value:10.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pairs", type=Path, nargs="+", metavar="PROJECT QUESTIONS")
    given = parser.parse_args().pairs
    pairs = list(zip(given[::2], given[1::2], strict=True))
    report([one for pair in pairs for one in questions_of(*pair, None)], BY_WORDS)
    if by_meaning := [one for project, file in pairs for one in questions_of(project, file, Meaning(project))]:
        print("\nWith meaning")
        report(by_meaning, signals.WEIGHTS_WITH_MEANING)


if __name__ == "__main__":
    main()
