"""What search by meaning costs: in a build, in a whole process, and in a warm query.

    python bench/meaning.py SOURCE... [--model NAME] [--before FOLDER]

docs/figures.md uses the sources of Python's manual, and the packages pandas and NumPy.
"""

import argparse
import random
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

import queries
from measuring import compare, in_turns, kb_command, new_project, seconds_of

import kb


def embedding_seconds(project: Path, model: str | bool) -> float:
    """From the first vector to the step after the last. The model's download is not in it."""
    steps: list[tuple[str, float]] = []
    kb.Project(project, progress=lambda label, *_: steps.append((label, time.perf_counter()))).set_meaning(model)
    steps.append(("", time.perf_counter()))
    places = [place for place, (label, _) in enumerate(steps) if label == "Embedding"]
    return steps[places[-1] + 1][1] - steps[places[0]][1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sources", type=Path, nargs="+")
    parser.add_argument("--model", help="By default, the one that kb chooses.")
    parser.add_argument("--before", type=Path, metavar="FOLDER", help="A checkout of an older kb, to time a name in.")
    options = parser.parse_args()
    sources = [source.resolve() for source in options.sources]
    with tempfile.TemporaryDirectory() as scratch:
        project = new_project(Path(scratch, "project"), *sources)
        rest = seconds_of(kb_command(project, "build"))
        met = [compare("embedding", embedding_seconds(project, options.model or True), "the rest of a build", rest, 4)]
        with kb.open(project) as base:
            apis = [entry for entry in base.entries(kind="api").entries if len(entry.summary.split()) > 5]
            print(f"{base.status().entries:,} entries, with {base.model()}")
            chosen = random.Random(1).choices(apis, k=100)
            asked = ["how to " + " ".join(filter(str.isalpha, entry.summary.lower().split()[:9])) for entry in chosen]
            both, words = map(median, queries.times_in_turns([base.search, partial(base.search, meaning=False)], asked))
        print(f"a warm sentence by words only takes {words * 1000:.1f} ms")
        met.append(compare("warm sentence, median", both, "the most that feels instant", 0.1, 1))
        commands = [kb_command(project, "search", query) for query in (asked[0], chosen[0].name or "")]
        if options.before:
            old = new_project(Path(scratch, "old"), *sources)
            older = ["env", f"PYTHONPATH={options.before.resolve()}", sys.executable, "-P", *kb_command(old)[1:]]
            seconds_of([*older, "build"])
            commands.append([*older, *commands[1][-2:]])
        bare, sentence, name, *before = in_turns([sys.executable, "-c", "import typer, sqlite3"], *commands)
        met.append(compare("kb search SENTENCE", sentence, "import typer, sqlite3", bare, 8))
        met.append(compare("kb search NAME", name, "import typer, sqlite3", bare, 1.4))
        met += [compare("kb search NAME", name, "the older kb", seconds, 1) for seconds in before]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
