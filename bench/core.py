"""Building and looking up, each beside its peer.

python bench/core.py DOCS [--package FOLDER] [--pydoc-python PYTHON] [--runs 5]
"""

import argparse
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import peer
import rich
from measuring import ENVIRONMENT, compare, in_turns, kb_command, new_project, seconds_of

import kb

EDIT = 0.06  # The most that one edit should take, of a full build.


def builds(project: Path, docs: Path, runs: int) -> list[bool]:
    turns = [_one_turn(project, docs, number) for number in range(runs)]
    full, indexing, unchanged, *edits = map(median, zip(*turns, strict=True))
    kinds = ("a sentence added", "a heading added", "a page added")
    return [
        compare("full build", full, "plain Whoosh, indexing only", indexing, 0.65),
        compare("build, nothing changed", unchanged, "full build", full, EDIT),
        *(compare(f"build, {kind}", own, "full build", full, EDIT) for kind, own in zip(kinds, edits, strict=True)),
    ]


def _one_turn(project: Path, docs: Path, number: int) -> tuple[float, ...]:
    for folder in (".kb", "whoosh"):
        shutil.rmtree(project / folder, ignore_errors=True)
    build = kb_command(project, "build")
    full, unchanged = seconds_of(build), seconds_of(build)
    _edit(docs, number, "\nOne more sentence.\n")
    sentence = seconds_of(build)
    page = _edit(docs, number, "\nOne more heading\n----------------\n")
    heading = seconds_of(build)
    page.with_name(f"added{number}.md").write_text("# One more page\n\nIt has one sentence.\n")
    added = seconds_of(build)
    return full, peer.build(project / "whoosh", peer.documents(project)), unchanged, sentence, heading, added


def _edit(docs: Path, number: int, added: str) -> Path:
    page = random.Random(number).choice(sorted([*docs.rglob("*.md"), *docs.rglob("*.rst")]))
    page.write_bytes(page.read_bytes() + added.encode())
    return page


def docstring(project: Path, package: Path, runs: int) -> bool:
    """`project` has the package among its sources, and is not built yet."""
    build, opening = kb_command(project, "build"), b':\n    """'
    full, times = seconds_of(build), []
    modules = [file for file in sorted(package.rglob("*.py")) if opening in file.read_bytes()]
    for module in random.Random(0).choices(modules, k=runs):
        module.write_bytes(module.read_bytes().replace(opening, opening + b"One more sentence. ", 1))
        times.append(seconds_of(build))
    return compare("build, a docstring edited", median(times), f"full build with {package.name}", full, EDIT)


def watched(project: Path, docs: Path, edits: int = 21) -> bool:
    """From saving a page until a search finds the word that was added."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    times = []
    with subprocess.Popen(kb_command(project, "build", "--watch"), env=ENVIRONMENT, **quiet) as watcher:
        with kb.open(project) as base:
            for number in range(edits):
                time.sleep(1)
                _edit(docs, 100 + number, f"\nOne more sentence, with marker{number}.\n")
                start = time.perf_counter()
                while not base.search(f'"marker{number}"').total and time.perf_counter() - start < 10:
                    time.sleep(0.01)
                times.append(time.perf_counter() - start)
        watcher.terminate()
    print(f"{sum(own <= 0.3 for own in times)} of {edits} watched edits were searchable in 300 ms")
    return compare("watch, one file edited", median(times), "300 ms", 0.3, 1)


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
    parser.add_argument("--package", type=Path, default=Path(rich.__path__[0]), help="Whose docstrings to edit.")
    parser.add_argument("--pydoc-python", metavar="PYTHON", help="An interpreter that can import --pydoc-name.")
    parser.add_argument("--pydoc-name", metavar="NAME", default="torch.svd")
    parser.add_argument("--runs", type=int, default=5, help="Of each build. The figures are their medians.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        docs = shutil.copytree(options.docs, Path(scratch, "docs"), copy_function=shutil.copyfile)
        project = new_project(Path(scratch, "project"), docs)
        met = builds(project, docs, options.runs)
        package = shutil.copytree(options.package, Path(scratch, options.package.name), copy_function=shutil.copyfile)
        met.append(docstring(new_project(Path(scratch, "with-code"), docs, package), package, options.runs))
        met.append(watched(project, docs))
        met += look_ups(project, options.pydoc_python, options.pydoc_name)
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
