"""kb diff beside griffe's comparison: time, removals found, and false ones.

python bench/diff.py OLD NEW --pythons OLD_PYTHON NEW_PYTHON --namespace NAME... [--runs 3]

OLD and NEW are the package's own folders, as in unpacked wheels. Each interpreter has that version installed, and
importing the namespaces in both gives the true removals. The tools take turns, each in a fresh process with no cache.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from measuring import ENVIRONMENT, compare, kb_command

GRIFFE = """
import griffe, json, logging, pathlib, sys
logging.disable()
old, new = (griffe.load(path.name, search_paths=[path.parent], allow_inspection=False, resolve_aliases=True)
            for path in map(pathlib.Path, sys.argv[1:3]))
removed = [one.obj for one in griffe.find_breaking_changes(old, new) if one.kind is griffe.BreakageKind.OBJECT_REMOVED]

def paths(thing):
    yield thing.path
    try:
        yield thing.canonical_path
    except Exception:
        pass

# griffe reports an object once, under one of its paths, so each name that leads to that object counts.
gone = {path for thing in removed for path in ([thing.path] if thing.parent.is_module else paths(thing))}
names = {thing.path for thing in removed}
for space in sys.argv[3:]:
    try:
        owner = old[space.partition(".")[2]] if "." in space else old
        members = owner.all_members if owner.is_class else owner.members
    except Exception:
        continue
    names |= {f"{space}.{name}" for name, thing in members.items() if owner.is_class and gone & set(paths(thing))}
print(json.dumps(sorted(names)))
"""
IMPORTING = """
import inspect, json, pkgutil, sys, warnings
warnings.simplefilter("ignore")
names = []
for space in sys.argv[1:]:
    owner = pkgutil.resolve_name(space)
    listed = getattr(owner, "__all__", None) if inspect.ismodule(owner) else None
    for name in listed or dir(owner):
        thing = getattr(owner, name, None)
        is_own = listed or not inspect.ismodule(owner) or (getattr(thing, "__module__", "") or space).startswith(space)
        if name[0] != "_" and thing is not None and not inspect.ismodule(thing) and is_own:
            names.append(f"{space}.{name}")
print(json.dumps(names))
"""


def timed(command: list[str], folder: str) -> tuple[float, str]:
    start = time.perf_counter()
    done = subprocess.run(command, cwd=folder, env=ENVIRONMENT, capture_output=True, encoding="utf-8")
    if not done.stdout:
        sys.exit(f"failed: {done.stderr[-400:]}")
    return time.perf_counter() - start, done.stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs=2, type=Path, metavar="FOLDER")
    parser.add_argument("--pythons", nargs=2, required=True, metavar="PYTHON")
    parser.add_argument("--namespace", nargs="+", required=True, metavar="NAME")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    folders = [str(folder.resolve()) for folder in options.folders]
    with tempfile.TemporaryDirectory() as empty:
        commands = (
            kb_command(empty, "diff", *folders, "--json"),
            [sys.executable, "-c", GRIFFE, *folders, *options.namespace],
        )
        ours, theirs = zip(*([timed(one, empty) for one in commands] for _ in range(options.runs)), strict=True)
        imports = ([python, "-c", IMPORTING, *options.namespace] for python in options.pythons)
        before, after = (set(json.loads(timed(command, empty)[1])) for command in imports)
    times = [median(seconds for seconds, _ in side) for side in (ours, theirs)]
    met = compare(f"diff of {options.folders[0].name}", times[0], "griffe", times[1], 1)
    removals = [change for change in json.loads(ours[0][1])["changes"] if change["change"] == "removed"]
    said = {
        "kb": {name for one in removals for name in (one["name"], *one["aliases"])},
        "griffe": json.loads(theirs[0][1]),
    }
    for tool, names in said.items():
        found, false = (f"{len(part & set(names))} of {len(part)}" for part in (before - after, before & after))
        print(f"  {tool}: {found} removals found, and {false} kept names called removed")
    sys.exit(not met)


if __name__ == "__main__":
    main()
