"""Building, searching and looking up, each beside its peer.

python bench/core.py DOCS [--pydoc-python PYTHON]
"""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

import peer
import queries
from measuring import compare, cost_of, in_turns, kb_command, new_project

import kb


def builds(project: Path, docs: Path) -> list[bool]:
    command = kb_command(project, "build")
    full = cost_of(command).wall
    indexing = peer.build(project / "whoosh", peer.documents(project))
    (unchanged,) = in_turns(command, runs=3)
    edited = []
    for page in sorted([*docs.rglob("*.md"), *docs.rglob("*.rst")])[:3]:
        page.write_bytes(page.read_bytes() + b"\nOne more sentence.\n")
        edited.append(cost_of(command).wall)
    return [
        compare("full build", full, "Whoosh, indexing only", indexing, 0.75),
        compare("build, nothing changed", unchanged, "full build", full, 0.1),
        compare("build, one file edited", sorted(edited)[len(edited) // 2], "full build", full, 0.2),
    ]


def searches(project: Path) -> list[bool]:
    asked = queries.made_from(project)
    ours, theirs = queries.query_times(project, asked), peer.query_times(project / "whoosh", asked)
    return [compare("warm query, 95th percentile", queries.slow_end(ours), "Whoosh", queries.slow_end(theirs), 0.4)]


def look_ups(project: Path, python: str | None, name: str) -> list[bool]:
    with kb.open(project) as base:
        api, mapping = (base.entries(kind=kind).entries for kind in ("api", "mapping"))
        middle = (api or base.entries().entries)[len(api) // 2]
    commands = {"show": middle.name or middle.id, "search": middle.summary[:12] or middle.title}
    commands |= {"map": mapping[len(mapping) // 2].name} if mapping else {}
    bare, *times = in_turns(
        [sys.executable, "-c", "import typer, sqlite3"], *(kb_command(project, *pair) for pair in commands.items())
    )
    met = [compare(f"kb {c}", own, "import typer, sqlite3", bare, 1.4) for c, own in zip(commands, times, strict=True)]
    if python:
        ours, theirs = in_turns(kb_command(project, "show", name), [python, "-m", "pydoc", name], runs=5)
        met.append(compare(f"kb show {name}", ours, f"pydoc {name}", theirs, 0.15))
    return met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("docs", type=Path)
    parser.add_argument("--pydoc-python", metavar="PYTHON", help="An interpreter that can import --pydoc-name.")
    parser.add_argument("--pydoc-name", metavar="NAME", default="torch.svd")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        docs = shutil.copytree(options.docs, Path(scratch, "docs"), copy_function=shutil.copyfile)
        project = new_project(Path(scratch, "project"), docs)
        met = builds(project, docs) + searches(project) + look_ups(project, options.pydoc_python, options.pydoc_name)
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
