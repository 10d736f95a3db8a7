"""A whole build of a package, store and index included, beside the time that griffe needs just to load it.

    python bench/harvest.py FOLDER [--most 1.5] [--runs 3]

FOLDER is the package's own, as in an unpacked wheel. The two take turns, each in a fresh process and with no cache.
"""

import argparse
import sys
import tempfile
from pathlib import Path
from statistics import median

from measuring import Cost, compare, cost_of, kb_command, new_project

MOST_MEGABYTES = 500
GRIFFE = """
import griffe, logging, sys
logging.disable()
griffe.load(sys.argv[1], search_paths=[sys.argv[2]], allow_inspection=False)
"""


def one_turn(package: Path) -> tuple[Cost, Cost]:
    with tempfile.TemporaryDirectory() as folder:
        return (
            cost_of(kb_command(new_project(Path(folder), package), "build"), folder),
            cost_of([sys.executable, "-c", GRIFFE, package.name, str(package.parent)], folder),
        )


def measure(package: Path, most: float, runs: int = 3) -> list[bool]:
    """Print the figures, and return whether the time and the memory meet their targets."""
    ours, theirs = zip(*(one_turn(package) for _ in range(runs)), strict=True)
    walls = [median(cost.wall for cost in side) for side in (ours, theirs)]
    cpus = [median(cost.cpu for cost in side) for side in (ours, theirs)]
    peaks = [max(cost.megabytes for cost in side) for side in (ours, theirs)]
    is_quick = compare(f"full build of {package.name}", walls[0], "griffe, loading only", walls[1], most)
    print(f"  CPU time: {cpus[0]:.1f} s, and griffe {cpus[1]:.1f} s")
    print(f"  memory: {peaks[0]:.0f} MB (under {MOST_MEGABYTES}), and griffe {peaks[1]:.0f} MB")
    return [is_quick, peaks[0] < MOST_MEGABYTES]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--most", type=float, default=1.5, help="The ratio of the times that passes.")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    sys.exit(not all(measure(options.folder.resolve(), options.most, options.runs)))


if __name__ == "__main__":
    main()
