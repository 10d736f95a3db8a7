"""Kills a build at random moments, and checks the store after each.

    python bench/kills.py DOCS [--kills 50]

Each round marks a third of the pages with a new word and kills the build that follows. The store must then pass
SQLite's check and have the word in none of those pages or in all, and the next build must finish.
"""

import argparse
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

from measuring import ENVIRONMENT, cost_of, kb_command, new_project

import kb


def mark(pages: dict[Path, bytes], number: int) -> str:
    word = "marker" + "".join("bcdfghjkmp"[int(digit)] for digit in f"{number:03}")
    for page, data in pages.items():
        page.write_bytes(data + f"\n\n{word}\n".encode())
    return word


def having(project: Path, word: str) -> int:
    with closing(sqlite3.connect(project / ".kb/kb.db")) as db:
        if db.execute("pragma integrity_check").fetchall() != [("ok",)]:
            sys.exit("the store failed its integrity check")
    with kb.open(project) as base:
        return base.search(f'"{word}"', limit=0).total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("docs", type=Path)
    parser.add_argument("--kills", type=int, default=50)
    options, chance, outcomes = parser.parse_args(), random.Random(1), Counter[str]()
    with tempfile.TemporaryDirectory() as scratch:
        docs = shutil.copytree(options.docs, Path(scratch, "docs"), copy_function=shutil.copyfile)
        project = new_project(Path(scratch, "project"), docs)
        pages = {page: page.read_bytes() for page in sorted([*docs.rglob("*.md"), *docs.rglob("*.rst")])[::3]}
        build = kb_command(project, "build")
        cost_of(build)
        word = mark(pages, 0)
        duration, marked = cost_of(build).wall, having(project, word)
        for number in range(1, options.kills + 1):
            old, word = word, mark(pages, number)
            with subprocess.Popen(build, env=ENVIRONMENT, stderr=subprocess.DEVNULL) as process:
                time.sleep(chance.uniform(0.3, 1.05) * duration)
                process.kill()
            found = having(project, old), having(project, word)
            outcomes[{(marked, 0): "the old build", (0, marked): "the new build"}.get(found, "NEITHER")] += 1
            cost_of(build)
            outcomes["NOT FINISHED"] += having(project, word) != marked
    print(f"{options.kills} kills: " + ", ".join(f"{count} {outcome}" for outcome, count in (+outcomes).items()))
    sys.exit(bool(outcomes["NEITHER"] or outcomes["NOT FINISHED"]))


if __name__ == "__main__":
    main()
