"""Feeds damaged input to kb's parsers, its renderers and whole builds, and prints each distinct failure.

    python bench/fuzz.py [FOLDER...] [--minutes 10] [--seed 0] [--only TARGET...] [--long] [--failures FOLDER]
    python bench/fuzz.py --replay FAILURE...

The inputs are pieces of the files in the folders, of the demo and of the tests' strings, cut, repeated, spliced and
salted with markup. A failure is an exception that is no KbError, a "kb failed" warning, text that became markup or a
terminal's escape, or an input that takes too long. The minutes are of CPU time. It needs a Unix.
"""

import argparse
import json
import re
import resource
import signal
import sys
import time
import traceback
from collections import Counter
from pathlib import Path

from fuzz_inputs import ROOT, Inputs
from fuzz_targets import TARGETS, Files, demo

import kb.ingest.runner
from kb.ingest.python import interpreter
from kb.ingest.python.docstrings import reader
from kb.ingest.readers import registry
from kb.model.records import Problem

_SLOW_SECONDS = 2  # And one more for each 30,000 characters.
_MOST_BYTES = 4 * 2**30


class Slow(BaseException):
    """Like the next, it is no Exception, so that kb cannot turn it into a warning."""


class Swallowed(BaseException):
    pass


def _watch() -> None:
    def checked(path: str, line: int | None, message: str) -> Problem:
        if message.startswith("kb failed"):
            raise Swallowed(message)
        return Problem(path, line, message)

    def stop(*_: object) -> None:
        raise Slow

    for module in (interpreter, reader, registry):  # Those that turn any exception into a warning.
        module.Problem = checked
    signal.signal(signal.SIGPROF, stop)
    resource.setrlimit(resource.RLIMIT_DATA, (_MOST_BYTES, _MOST_BYTES))
    kb.ingest.runner._WORTH_WORKERS = sys.maxsize  # Workers would escape all three.


def failure(target: str, files: Files) -> tuple[str, str] | None:
    """Its place in kb, and its traceback."""
    try:
        signal.setitimer(signal.ITIMER_PROF, _SLOW_SECONDS + sum(map(len, files.values())) / 30_000)
        try:
            TARGETS[target].run(files)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    except (Exception, Slow, Swallowed) as caught:
        error = (isinstance(caught, Swallowed) and caught.__context__) or caught
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if re.search(r"/(kb|ingest)/", frame.filename.removeprefix(str(ROOT)))]
        frame = (own or frames)[-1]
        place = f"{Path(frame.filename).name}:{frame.name}" if own else f"{target}: {str(error).partition(':')[0]}"
        return f"{type(error).__name__} in {place}", "".join(traceback.format_exception(error, limit=-30))
    return None


def fuzz(options: argparse.Namespace) -> int:
    inputs, runs = Inputs(options.folders, long=options.long), Counter[str]()
    spent = dict.fromkeys(options.only, 0.0)
    seen: dict[str, tuple[Path, int]] = {}
    while sum(spent.values()) < options.minutes * 60:
        target, start = min(spent, key=lambda name: spent[name] / TARGETS[name].share), time.process_time()
        inputs.chance.seed(f"{options.seed} {target} {runs[target]}")
        files = TARGETS[target].make(inputs)
        if found := failure(target, files):
            place, size = found[0], sum(map(len, files.values()))
            file, least = seen.get(place, (options.failures / f"{options.seed}-{len(seen) + 1}.json", sys.maxsize))
            if place not in seen:
                print(f"{file}: {place}: {found[1].strip().splitlines()[-1][:200]!a}", flush=True)
            if size < least:  # The smallest input for each place is kept.
                seen[place] = file, size
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text(json.dumps({"target": target, "files": files, "traceback": found[1]}, indent=1))
        spent[target] += time.process_time() - start
        runs[target] += 1
    for target, seconds in spent.items():
        print(f"{target:<12}{runs[target]:>9,} inputs{seconds:>7.0f} s")
    print(f"{runs.total():,} inputs, {len(seen)} distinct failures")
    return len(seen)


def replay(file: Path) -> bool:
    kept = json.loads(file.read_text())
    found = failure(kept["target"], kept["files"])
    print(f"{file}: {found[0] if found else 'passes'}")
    return bool(found)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", type=Path, nargs="*")
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", nargs="+", choices=TARGETS, default=list(TARGETS), metavar="TARGET")
    parser.add_argument("--long", action="store_true", help="Make every input long, in search of quadratic time.")
    parser.add_argument("--failures", type=Path, default=Path("fuzz-failures"), help="Where to keep the inputs.")
    parser.add_argument("--replay", type=Path, nargs="+", metavar="FAILURE", help="Run kept inputs again.")
    options = parser.parse_args()
    _watch()
    demo()  # Built now, so that no input is blamed for its time, or for the imports.
    sys.exit(bool(sum(map(replay, options.replay)) if options.replay else fuzz(options)))


if __name__ == "__main__":
    main()
