"""Building and looking up, each beside its peer.

python bench/core.py DOCS [--pydoc-python PYTHON] [--runs 5]
"""

import argparse
import random
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median

import peer
from measuring import compare, in_turns, kb_command, new_project, seconds_of

import kb


def builds(project: Path, docs: Path, runs: int) -> list[bool]:
    turns = [_one_turn(project, docs, number) for number in range(runs)]
    full, indexing, unchanged, edited = map(median, zip(*turns, strict=True))
    return [
        compare("full build", full, "Whoosh, indexing only", indexing, 0.7),
        compare("build, nothing changed", unchanged, "full build", full, 0.1),
        compare("build, one file edited", edited, "full build", full, 0.08),
    ]


def _one_turn(project: Path, docs: Path, number: int) -> tuple[float, float, float, float]:
    for folder in (".kb", "whoosh"):
        shutil.rmtree(project / folder, ignore_errors=True)
    build = kb_command(project, "build")
    full, unchanged = seconds_of(build), seconds_of(build)
    page = random.Random(number).choice(sorted([*docs.rglob("*.md"), *docs.rglob("*.rst")]))
    page.write_bytes(page.read_bytes() + b"\nOne more sentence.\n")
    edited = seconds_of(build)
    return full, peer.build(project / "whoosh", peer.documents(project)), unchanged, edited


def look_ups(project: Path, python: str | None, name: str) -> list[bool]:
    with kb.open(project) as base:
        api, mapping = (base.entries(kind=kind).entries for kind in ("api", "mapping"))
        middle = (api or base.entries().entries)[len(api) // 2]
    commands = {"show": middle.name or middle.id, "search": middle.summary[:12] or middle.title}
    commands |= {"map": mapping[len(mapping) // 2].name} if mapping else {}
    bare, *times = in_turns(
        [sys.executable, "-c", "import typer, sqlite3"], *(kb_command(project, *pair) for pair in commands.items())
    )
    met = [compare(f"kb {c}", own, "import typer, sqlite3", bare, 1.2) for c, own in zip(commands, times, strict=True)]
    if python:
        ours, theirs = in_turns(kb_command(project, "show", name), [python, "-m", "pydoc", name], runs=5)
        met.append(compare(f"kb show {name}", ours, f"pydoc {name}", theirs, 0.15))
    return met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("docs", type=Path)
    parser.add_argument("--pydoc-python", metavar="PYTHON", help="An interpreter that can import --pydoc-name.")
    parser.add_argument("--pydoc-name", metavar="NAME", default="torch.svd")
    parser.add_argument("--runs", type=int, default=5, help="Of each build. The figures are their medians.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        docs = shutil.copytree(options.docs, Path(scratch, "docs"), copy_function=shutil.copyfile)
        project = new_project(Path(scratch, "project"), docs)
        met = builds(project, docs, options.runs)
        met += look_ups(project, options.pydoc_python, options.pydoc_name)
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
