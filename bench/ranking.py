"""How well real questions are answered, with each weight of the ranking fitted again and cross-validated.

    python bench/ranking.py PROJECT QUESTIONS [PROJECT QUESTIONS]...

QUESTIONS has a JSON object a line: a `query`, the `names` or `paths` that answer it, and perhaps a `set`. A project
with vectors is asked twice, with and without them. It needs NumPy, which the extra `meaning` brings.
"""

import argparse
import json
import random
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kb.config.project import find_store
from kb.errors import NotFound
from kb.index import priors
from kb.search import ranking, signals
from kb.search.meaning import Meaning
from kb.search.searching import Request, find_matches
from kb.store import index, index_writer, names, vectors
from kb.store.connections import reading

CANDIDATES, FOLDS, STEPS, SUMMARIES = 150, 5, 200, 120
PRIORS = list(priors.WEIGHTS)
COLUMNS = ["words", "words beside meaning", "meaning", *PRIORS]


class Question(NamedTuple):
    set: str
    fold: int
    features: np.ndarray  # For each of its best matches, a value in each of COLUMNS.
    fixed: np.ndarray  # The points that no fitted weight changes.
    right: np.ndarray


def questions_of(project: Path, file: Path) -> Iterator[Question]:
    rows = [json.loads(line) for line in file.read_text("utf-8").splitlines()]
    with reading(find_store(project)) as db:
        rows += _summaries(db)
        facts = index_writer.entry_facts(db)
        features = np.zeros((len(index.totals(db).priors), len(PRIORS)))
        for entry, found in zip(facts, priors.features(facts, dict(reversed(names.short_names(db)))), strict=True):
            features[entry.number] = [found.get(name, 0) * priors.scale(len(facts)) for name in PRIORS]
        fixed = np.array(index.totals(db).priors) / index.PRIOR_UNITS - features @ [*priors.WEIGHTS.values()]
        numbers = index.numbers_by_id(db)
        for meaning in [None, Meaning(project)] if vectors.model(db) else [None]:
            for row in rows:
                matches = find_matches(db, Request(row["query"], None, False, meaning))
                scores = ranking.scores(matches)
                best = sorted(scores, key=scores.__getitem__, reverse=True)[:CANDIDATES]
                words, close = signals.words(matches), signals.meaning(matches)
                steps = ranking.scores(matches, [signals.name, signals.signs])
                right = {numbers[entry_id] for entry_id in _answers(db, row)}
                table = np.zeros((CANDIDATES, len(COLUMNS) + 2))
                table[:, -2] = -1e6
                for at, number in enumerate(best):
                    by_words = (0, words[number]) if matches.similar else (words[number], 0)
                    rest = (fixed[number] + steps[number], number in right)
                    table[at] = (*by_words, close.get(number, 0), *features[number], *rest)
                label = f"{project.name} {row.get('set', file.stem)}"
                if meaning:
                    label += ", with meaning"
                fold = zlib.crc32(row["query"].encode()) % FOLDS
                yield Question(label, fold, table[:, :-2], table[:, -2], table[:, -1] > 0)


def _summaries(db) -> list[dict]:
    """Five words of an API's own summary should find it, however rarely it is used."""
    query = "select name, summary from entries where kind = 'api' and not internal and length(summary) > 40 order by id"
    apis = [(name, [*filter(str.isalpha, summary.lower().split())][1:6]) for name, summary in db.execute(query)]
    rows = [{"set": "summaries", "query": " ".join(words), "names": [name]} for name, words in apis if len(words) == 5]
    return random.Random(1).sample(rows, min(len(rows), SUMMARIES))


def _answers(db, row: dict) -> Iterator[str]:
    for path in row.get("paths", ()):
        yield from (found for (found,) in db.execute("select id from entries where path = ?", (path,)))
    for name in row["names"]:
        try:
            yield names.resolve(db, name)[0]
        except NotFound:
            continue


def fitted(features: np.ndarray, fixed: np.ndarray, right: np.ndarray, start: np.ndarray) -> np.ndarray:
    """The weights under which the right entries are likeliest, by Adam. A hopeless question counts for little."""
    weights, mean, square = start.copy(), 0, 0
    for step in range(1, STEPS + 1):
        points = features @ weights + fixed
        shares = np.exp(points - points.max(1, keepdims=True))
        shares /= shares.sum(1, keepdims=True)
        found = (shares * right).sum(1, keepdims=True)
        slope = np.einsum("qc,qcw->w", shares * (right - found) / (found + 0.05), features)
        mean, square = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
        weights += 0.03 * (1 - step / STEPS) * mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-9)
    return weights


def reciprocal_ranks(features: np.ndarray, fixed: np.ndarray, right: np.ndarray, weights: np.ndarray) -> np.ndarray:
    points = features @ weights + fixed
    ranks = 1 + (points > np.where(right, points, -np.inf).max(1, keepdims=True)).sum(1)
    return np.where(ranks <= 10, 1 / ranks, 0)


def report(questions: list[Question]) -> None:
    sets, folds, *data = map(np.array, zip(*questions, strict=True))
    today = np.array([1, 1, 1, *priors.WEIGHTS.values()], float)
    blank = today * [name not in PRIORS for name in COLUMNS]
    ranks = {"as it is": reciprocal_ranks(*data, today), "no fitted prior": reciprocal_ranks(*data, blank)}
    ranks["cross-validated"] = np.zeros(len(questions))
    for held in (folds == fold for fold in range(FOLDS)):
        weights = fitted(*(part[~held] for part in data), blank)
        ranks["cross-validated"][held] = reciprocal_ranks(*(part[held] for part in data), weights)
    print(f"{'MRR@10':<40}" + "".join(f"{name:>18}" for name in ranks))
    for name in dict.fromkeys(sets):
        means = "".join(f"{found[sets == name].mean():18.3f}" for found in ranks.values())
        print(f"{f'{name} ({(sets == name).sum()})':<40}{means}")
    print("\nWeights: as they are, and fitted to all questions. The first three multiply their signal's points.")
    for name, now, best in zip(COLUMNS, today, fitted(*data, blank), strict=True):
        print(f"{name:<22}{now:6.2f}{best:7.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pairs", type=Path, nargs="+", metavar="PROJECT QUESTIONS")
    given = parser.parse_args().pairs
    report([one for pair in zip(given[::2], given[1::2], strict=True) for one in questions_of(*pair)])


if __name__ == "__main__":
    main()
