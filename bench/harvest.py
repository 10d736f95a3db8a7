"""A whole build of a package, store and index included, against the time that griffe needs just to load it.

    python bench/harvest.py FOLDER [--most 1.5] [--runs 3]

FOLDER is the package's own, as in an unpacked wheel. The two take turns, each in a fresh process and with no cache.
Memory is the sum of the peaks of the build and its workers, read from /proc, so this runs on Linux only.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median

MOST_MEGABYTES = 500
GRIFFE = """
import griffe, logging, sys
logging.disable()
griffe.load(sys.argv[1], search_paths=[sys.argv[2]], allow_inspection=False)
"""


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float
    megabytes: float


def note_peaks(pid: int, peaks: dict[int, int]) -> None:
    with suppress(OSError, IndexError):  # It may end at any moment.
        peaks[pid] = int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0])
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in children.read_text().split():
                note_peaks(int(child), peaks)


def cost_of(command: list[str], folder: str) -> Cost:
    start, peaks = time.perf_counter(), dict[int, int]()
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
        note_peaks(process.pid, peaks)
        time.sleep(0.05)
    _, status, usage = ended
    if status:
        sys.exit(f"failed: {command}")
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, sum(peaks.values()) / 1024)


def measure(package: Path) -> tuple[Cost, Cost]:
    """kb's cost and griffe's."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "kb.yaml").write_text(json.dumps({"sources": [{"name": package.name, "path": str(package)}]}))
        return (
            cost_of([sys.executable, "-m", "kb", "--project", folder, "build"], folder),
            cost_of([sys.executable, "-c", GRIFFE, package.name, str(package.parent)], folder),
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--most", type=float, default=1.5, help="The ratio of wall times that passes.")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    pairs = [measure(options.folder.resolve()) for _ in range(options.runs)]
    ratios = {}
    for clock in ("wall", "cpu"):
        ours, theirs = (median(getattr(pair[side], clock) for pair in pairs) for side in (0, 1))
        ratios[clock] = ours / theirs
        print(f"{clock:<7} kb {ours:6.1f} s   griffe {theirs:6.1f} s   {ratios[clock]:.2f}x")
    ours, theirs = (max(pair[side].megabytes for pair in pairs) for side in (0, 1))
    print(f"memory  kb {ours:6.0f} MB  griffe {theirs:6.0f} MB")
    sys.exit(ratios["wall"] > options.most or ours >= MOST_MEGABYTES)


if __name__ == "__main__":
    main()
