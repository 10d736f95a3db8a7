"""A whole build of some packages, store and index included, beside the time that griffe needs just to load them.

    python bench/harvest.py FOLDER... [--most 1.5] [--megabytes 500] [--runs 3]

Each FOLDER is a package's own, as in an unpacked wheel. kb and griffe take turns, each in a fresh process and with no
cache. For pandas, NumPy, SciPy, Matplotlib and scikit-image together, the targets are --most 1 --megabytes 1500.
"""

import argparse
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from measuring import Cost, compare, cost_of, kb_command, new_project

GRIFFE = """
import griffe, logging, pathlib, sys
logging.disable()
loaded = [
    griffe.load(folder.name, search_paths=[folder.parent], allow_inspection=False)
    for folder in map(pathlib.Path, sys.argv[1:])
]
"""


def one_turn(packages: Sequence[Path]) -> tuple[Cost, Cost]:
    with tempfile.TemporaryDirectory() as folder:
        return (
            cost_of(kb_command(new_project(Path(folder), *packages), "build"), folder),
            cost_of([sys.executable, "-c", GRIFFE, *map(str, packages)], folder),
        )


def measure(packages: Sequence[Path], most: float, megabytes: int = 500, runs: int = 3) -> list[bool]:
    """Print the figures, and return whether the time and the memory meet their targets."""
    ours, theirs = zip(*(one_turn(packages) for _ in range(runs)), strict=True)
    walls = [median(cost.wall for cost in side) for side in (ours, theirs)]
    cpus = [median(cost.cpu for cost in side) for side in (ours, theirs)]
    peaks = [max(cost.megabytes for cost in side) for side in (ours, theirs)]
    name = packages[0].name if len(packages) == 1 else f"{len(packages)} packages"
    is_quick = compare(f"full build of {name}", walls[0], "griffe, loading only", walls[1], most)
    print(f"  CPU time: {cpus[0]:.1f} s, and griffe {cpus[1]:.1f} s")
    print(f"  memory: {peaks[0]:.0f} MB (under {megabytes}), and griffe {peaks[1]:.0f} MB")
    return [is_quick, peaks[0] < megabytes]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--most", type=float, default=1.5, help="The ratio of the times that passes.")
    parser.add_argument("--megabytes", type=int, default=500, help="The memory that passes.")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    packages = [folder.resolve() for folder in options.folders]
    sys.exit(not all(measure(packages, options.most, options.megabytes, options.runs)))


if __name__ == "__main__":
    main()
