"""A project of many large packages against one of a few, with about a tenth of the entries.

    python bench/large.py --large FOLDER... --small FOLDER... [--keep DIR]

Each FOLDER is a package's own, as in an unpacked wheel. Queries are made from each project's entries, and timed twice:
the small project's on both, which shows what more entries cost one query; and each project's own, which is what its
users wait for. The large project's would be unfair to ask of the small one, where most of its names are typos.
"""

import argparse
import sys
import tempfile
from pathlib import Path

import queries
from measuring import compare, cost_of, kb_command, new_project

import kb

MOST_BUILD, MOST_QUERY = 12, 3  # Times those of the small project.


def builds(large: Path, small: Path) -> list[bool]:
    costs = [cost_of(kb_command(project, "build")) for project in (large, small)]
    for project, cost in zip((large, small), costs, strict=True):
        print(f"{project.name}: {cost.cpu:.0f} s of CPU time, and at most {cost.megabytes:,.0f} MB")
    return [compare("large: build", costs[0].wall, "small", costs[1].wall, MOST_BUILD)]


def searches(large: Path, small: Path) -> list[bool]:
    of_large, of_small = queries.made_from(large), queries.made_from(small)
    with kb.open(large) as big, kb.open(small) as little:
        many, few = big.status().entries, little.status().entries
        print(f"{many:,} entries against {few:,}: {many / few:.1f} times as many")
        shared, usual = map(queries.slow_end, queries.times_in_turns([big.search, little.search], of_small))
    own = queries.slow_end(queries.query_times(large, of_large))
    return [
        compare("large: p95 of the small's queries", shared, "small", usual, MOST_QUERY),
        compare("large: p95 of its own queries", own, "small", usual, MOST_QUERY),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for size in ("large", "small"):
        parser.add_argument(f"--{size}", type=Path, nargs="+", required=True, metavar="FOLDER")
    parser.add_argument(
        "--keep", type=Path, metavar="DIR", help="Keep both projects here. A later run then times only the queries."
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        large, small = (
            new_project(Path(options.keep or scratch, size), *map(Path.resolve, getattr(options, size)))
            for size in ("large", "small")
        )
        met = [] if any((project / ".kb").exists() for project in (large, small)) else builds(large, small)
        met += searches(large, small)
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
