"""kb port on many small files, with --diff beside without.

python bench/port.py PROJECT [--files 10000] [--runs 3]

PROJECT is a built project that has Paddle's PyTorch mappings. Every file has uses that the patch rewrites.
"""

import argparse
import sys
import tempfile
from pathlib import Path
from statistics import median

from measuring import compare, cost_of, kb_command

SCRIPT = """import torch
from torch import nn


def layers_{0}(width, x):
    pool = nn.AvgPool2d({1}, padding=1)  # The default differs.
    both = torch.cat([x, torch.zeros({1}, width)], dim=1)
    return nn.Linear(width, {0}, bias=False), pool(both.sum(dim=0))
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("project", type=Path)
    parser.add_argument("--files", type=int, default=10_000)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    plan = kb_command(options.project.resolve(), "port", ".")
    with tempfile.TemporaryDirectory() as folder:
        for number in range(options.files):
            Path(folder, f"model_{number}.py").write_text(SCRIPT.format(number, number % 5 + 2))
        turns = [(cost_of([*plan, "--diff"], folder), cost_of(plan, folder)) for _ in range(options.runs)]
    walls, cpus = ([median(getattr(turn[side], what) for turn in turns) for side in (0, 1)] for what in ("wall", "cpu"))
    met = compare(f"port --diff, {options.files:,} files", walls[0], "without --diff", walls[1], 1.5)
    print(f"  CPU time: {cpus[0]:.1f} s, and without {cpus[1]:.1f} s")
    sys.exit(not met)


if __name__ == "__main__":
    main()
