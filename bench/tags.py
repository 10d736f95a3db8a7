"""Measures tagging on pages whose file names say nothing, leaving one project out at a time.

    python bench/tags.py FOLDER KEY.jsonl [--fit]

Each line of the key has a page's `path` in the folder, its `tag`, its `project`, its `original_path`, and a `group`
that it shares with its translations. To leave a project out, the weights of the cues are fitted afresh on the other
projects, from one starting weight for each part of a page. The words of the cues stay as they ship.
"""

import argparse
import json
import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from kb.digest import digest
from kb.ingest.classify.cues import Cues
from kb.ingest.classify.features import features_of, phrases_of
from kb.ingest.classify.guessing import probabilities
from kb.ingest.classify.tagging import content_of, placed_pages, read_pages, tagged_pages
from kb.ingest.classify.taxonomy import Part, Taxonomy, load_taxonomy
from kb.ingest.files import SourceFile
from kb.ingest.link.decisions import Said
from kb.ingest.readers.registry import read_file
from kb.ingest.runner import Runner
from kb.model.record import replace
from kb.model.records import Entry, Kind, Tagging

STARTING_WEIGHTS = {Part.TITLE: 1.2, Part.OPENING: 0.6, Part.HEADINGS: 0.6, Part.TEXT: 0.3, Part.SHAPE: 0.3}
PULL_TO_START = 0.1
LABELS_A_TAG = 10
DRAWS = 4


@dataclass(frozen=True)
class Row:
    tag: str
    project: str
    group: str
    folder: str  # A meaningless name for the one that its authors put it in.
    entry: Entry
    strengths: dict[int, float]


Result = tuple[Row, Tagging | None]


def read_rows(folder: Path, key: Path, taxonomy: Taxonomy) -> list[Row]:
    cues, phrases = Cues(taxonomy.tags), phrases_of(taxonomy)
    rows = []
    for fields in map(json.loads, key.read_text("utf-8").splitlines()):
        path = fields["path"]
        drafts = read_file(SourceFile(path, (folder / path).read_bytes())).drafts
        draft = next(draft for draft in drafts if draft.kind is Kind.PAGE)
        assert draft.text
        entry = Entry(path, Kind.PAGE, None, draft.title, "", "docs", path, 1, texts=(draft.text,))
        strengths = cues.strengths(features_of(content_of(entry, phrases)))
        own = digest(fields.get("original_path", "").rpartition("/")[0]).hex()[:8]
        rows.append(Row(fields["tag"], fields["project"], fields["group"], own, entry, strengths))
    return rows


def fitted(taxonomy: Taxonomy, rows: Sequence[Row]) -> Taxonomy:
    """Logistic regression by gradient descent. Tags count equally, and a large project less than its size."""
    cues = Cues(taxonomy.tags)
    start = [STARTING_WEIGHTS.get(cue.part, abs(cue.weight)) * (1 if cue.weight > 0 else -1) for _, cue in cues.cues]
    sizes = Counter((row.project, row.tag) for row in rows)
    totals: dict[str, float] = defaultdict(float)
    for (_, tag), size in sizes.items():
        totals[tag] += size**0.5
    weights = list(start)
    for _ in range(150):
        slope = [PULL_TO_START * (weight - first) for weight, first in zip(weights, start, strict=True)]
        for row in rows:
            scores = dict.fromkeys(cues.slugs, 0.0)
            for number, strength in row.strengths.items():
                scores[cues.cues[number][0]] += weights[number] * strength
            chances = probabilities(scores)
            share = sizes[row.project, row.tag] ** -0.5 / totals[row.tag] / len(totals)
            for number, strength in row.strengths.items():
                slug = cues.cues[number][0]
                slope[number] += share * strength * (chances[slug] - (slug == row.tag))
        weights = [weight - 0.4 * step for weight, step in zip(weights, slope, strict=True)]
    new = iter(weights)
    tags = (replace(tag, cues=tuple(replace(cue, weight=next(new)) for cue in tag.cues)) for tag in taxonomy.tags)
    return replace(taxonomy, tags=tuple(tags))


def classified(
    rows: Sequence[Row], taxonomy: Taxonomy, runner: Runner, labels: Mapping[str, tuple[str, ...]] | None = None
) -> list[Result]:
    entries = [row.entry for row in rows]
    placed, _ = placed_pages(entries, (), labels or {}, taxonomy)
    read = dict(read_pages(entries, placed, taxonomy, runner))
    tagged = tagged_pages(placed, read, taxonomy, lambda _: Said([], [], []), {})
    return [(row, next(iter(tagged[row.entry.id].taggings), None)) for row in rows]


def foldered(rows: Sequence[Row]) -> list[Row]:
    return [replace(row, entry=replace(row.entry, path=f"{row.folder}/{row.entry.path}")) for row in rows]


def taught(rows: Sequence[Row], taxonomy: Taxonomy, runner: Runner, seed: int) -> list[Result]:
    """Label at most half the pages of each tag, and return the results for the pages that are no translation of one."""
    shuffled = random.Random(seed).sample(rows, len(rows))
    sizes = Counter(row.tag for row in rows)
    chosen = [
        row for tag, n in sizes.items() for row in [r for r in shuffled if r.tag == tag][: min(LABELS_A_TAG, n // 2)]
    ]
    results = classified(rows, taxonomy, runner, {f"docs:{row.entry.path}": (row.tag,) for row in chosen})
    seen = {row.group for row in chosen}
    return [result for result in results if result[0].group not in seen]


def report(label: str, results: Sequence[Result]) -> None:
    pairs = [(row.tag, guess.tag if guess else None) for row, guess in results]
    truths, guesses = Counter(truth for truth, _ in pairs), Counter(guess for _, guess in pairs)
    macro_f1 = fmean(2 * pairs.count((tag, tag)) / (truths[tag] + guesses[tag]) for tag in truths)
    sure = [guess.tag == row.tag for row, guess in results if guess and guess.sure]
    print(
        f"{label:<44} n={len(pairs):<5} macro-F1 {macro_f1:.3f}  accuracy {fmean(a == b for a, b in pairs):.3f}",
        f" sure of {len(sure) / len(pairs):.0%}" + (f", and right in {fmean(sure):.0%} of those" if sure else ""),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("key", type=Path)
    parser.add_argument("--fit", action="store_true", help="print the weights that all the projects suggest")
    options = parser.parse_args()
    taxonomy = load_taxonomy(None)
    rows = read_rows(options.folder, options.key, taxonomy)
    if options.fit:
        for slug, cue in Cues(fitted(taxonomy, rows).tags).cues:
            print(f"{slug:<16} {cue.part:<9} {cue.weight:5.2f}  {', '.join(cue.words[:4])}")
        return
    projects = {name: [row for row in rows if row.project == name] for name in sorted({row.project for row in rows})}
    with Runner() as runner:
        report("As shipped, all projects in one source", classified(rows, taxonomy, runner))
        apart = [result for own in projects.values() for result in classified(own, taxonomy, runner)]
        report("As shipped, each project alone", apart)
        left_out: list[Result] = []
        for name, own in projects.items():
            results = classified(own, fitted(taxonomy, [row for row in rows if row.project != name]), runner)
            report(f"  leaving out {name}", results)
            left_out += results
        report("Leaving one project out, each alone", left_out)
        in_folders = [result for own in projects.values() for result in classified(foldered(own), taxonomy, runner)]
        report("As shipped, in renamed folders", in_folders)
        draws = [r for own in projects.values() for seed in range(DRAWS) for r in taught(own, taxonomy, runner, seed)]
        report(f"Up to {LABELS_A_TAG} labels a tag, {DRAWS} draws", draws)


if __name__ == "__main__":
    main()
