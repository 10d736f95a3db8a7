"""What an audit costs: a project's against its full build, and one file's against a look-up.

    python bench/audit.py PROJECT FILE... [--name paddle.abs]

It rebuilds PROJECT. Figures are CPU seconds, workers and git included; those of one file are medians.
"""

import argparse
import os
import resource
import subprocess
import sys
from statistics import median
from tempfile import TemporaryDirectory

from measuring import compare

RUNS = 9


def seconds(arguments: list[str], environment: dict[str, str]) -> float:
    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    start = spent()
    done = subprocess.run([sys.executable, "-m", "kb", *arguments], env=environment, capture_output=True, text=True)
    # An audit that finds errors exits with 1.
    if done.returncode > (arguments[0] == "audit"):
        sys.exit(done.stderr)
    return spent() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project")
    parser.add_argument("files", nargs="+")
    parser.add_argument("--name", default="paddle.abs", help="the entry that kb show looks up")
    options = parser.parse_args()
    with TemporaryDirectory() as bytecode:  # As an installed package has it.
        settings = {"KB_PROJECT": options.project, "PYTHONPYCACHEPREFIX": bytecode, "PYTHONDONTWRITEBYTECODE": ""}
        environment = {**os.environ, **settings}
        build = seconds(["build", "--full"], environment)
        met = [compare("kb audit", seconds(["audit"], environment), "kb build --full", build, 1)]
        for file in options.files:
            commands = (["audit", file], ["show", options.name])
            runs = [[seconds(command, environment) for command in commands] for _ in range(RUNS)]
            audit, show = map(median, zip(*runs, strict=True))
            met.append(compare(f"kb audit {file.rpartition('/')[2]}", audit, "kb show", show, 5))
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
