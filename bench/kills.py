"""Kills kb at random moments, and checks the store after each.

    python bench/kills.py DOCS [--kills 50] [--meaning MODEL] [--format-1 CHECKOUT [--look-up]]

Each round changes the pages and kills the build that follows. The store must then pass SQLite's check and answer
wholly as the old build or as the new one, and the next build must finish.

With --meaning, the next build must not embed again what the killed one had stored. With --format-1, the kb in that
checkout makes the store that each round starts from, and must still read it unless it was upgraded. With --look-up,
the process that is killed is a search, which upgrades the store.
"""

import argparse
import json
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

OLD, NEW = "markerbcd", "markerfgh"


class Trial:
    def __init__(self, scratch: Path, options: argparse.Namespace) -> None:
        self.options, self.saved = options, scratch / "saved"
        docs = shutil.copytree(options.docs, scratch / "docs", copy_function=shutil.copyfile)
        self.project = new_project(scratch / "project", docs)
        pages = sorted([*docs.rglob("*.md"), *docs.rglob("*.rst")])
        self.pages = {page: page.read_bytes() for page in pages[:: 1 if options.meaning else 3]}
        self.command = kb_command(self.project, *(("search", OLD) if options.look_up else ("build",)))
        self.mark(OLD)
        if options.format_1:
            self.release("build")  # It knows no `meaning`.
            self.released = self.release("search", OLD, "--json")
        if options.meaning:
            settings = json.loads((self.project / "kb.yaml").read_text())
            (self.project / "kb.yaml").write_text(json.dumps(settings | {"meaning": options.meaning}))
        if not options.format_1:
            cost_of(self.command)
        shutil.copytree(self.project / ".kb", self.saved)
        self.old = self.answers()
        self.reset()
        self.mark(NEW)
        self.seconds = cost_of(self.command).wall
        self.new = self.answers()
        if not self.old[0] or options.look_up != (self.old == self.new):
            sys.exit("the marks do not show in the store. Give a folder of Markdown or reStructuredText.")

    def mark(self, word: str) -> None:
        """At the top, since a page's vector is that of its opening."""
        for page, data in self.pages.items():
            page.write_bytes(f"{word}\n\n".encode() + data)

    def reset(self) -> None:
        shutil.rmtree(self.project / ".kb")
        shutil.copytree(self.saved, self.project / ".kb")

    def release(self, *arguments: str) -> bytes:
        checkout = self.options.format_1.resolve()
        environment = ENVIRONMENT | {"PYTHONPATH": str(checkout), "PYTHONDONTWRITEBYTECODE": "1"}
        command = kb_command(self.project / ".kb/kb.db" if "search" in arguments else self.project, *arguments)
        return subprocess.run(command, cwd=checkout, env=environment, capture_output=True, check=True).stdout

    def rows(self, query: str) -> list[tuple]:
        with closing(sqlite3.connect(self.project / ".kb/kb.db")) as db:
            return db.execute(query).fetchall()

    def answers(self) -> tuple:
        """Asking upgrades a store of format 1."""
        with kb.open(self.project) as base:
            totals = [base.search(f'"{word}"', limit=0, meaning=False).total for word in (OLD, NEW)]
            by_meaning = base.model(), bool(base.search("how do I add two arrays").hits)
        vectors = (
            "select id, digest from (select id, number from entries) natural join entry_vectors natural join vectors"
        )
        return *totals, by_meaning, sorted(self.rows("select id, digest from entries")), sorted(self.rows(vectors))

    def vectors(self) -> set[tuple]:
        """One that is embedded again gets another rowid."""
        has_table = self.rows("select 1 from sqlite_master where name = 'vectors'")
        return set(self.rows("select rowid, digest from vectors") if has_table else ())

    def outcome(self, share: float) -> str:
        """Of a kill after this share of the time. A fault is in capitals."""
        self.reset()
        before = self.vectors()
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(self.command, env=ENVIRONMENT, **quiet) as process:
            time.sleep(share * self.seconds)
            process.kill()
        log = self.project / ".kb/kb.db-wal"
        was_writing = log.exists() and log.stat().st_size
        if self.rows("pragma integrity_check") != [("ok",)]:
            return "DAMAGED"
        kept, is_format_1 = self.vectors() - before, self.rows("pragma user_version") == [(1,)]
        if is_format_1 and self.release("search", OLD, "--json") != self.released:
            return "CHANGED FOR THE RELEASE"
        if (found := self.answers()) not in (self.old, self.new):
            return "NEITHER OLD NOR NEW"
        if not self.options.look_up:
            cost_of(self.command)
            if self.answers() != self.new:
                return "NOT FINISHED"
        if not kept <= self.vectors():
            return "EMBEDDED AGAIN"
        if not is_format_1 and found == self.new:
            return "new" if process.returncode else "new, since it had ended"
        state = "format 1" if is_format_1 else "old"
        if kept:
            return f"{state}, with new vectors kept"
        return f"{state}, killed while writing" if was_writing else state


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("docs", type=Path)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--meaning", metavar="MODEL")
    parser.add_argument("--format-1", type=Path, metavar="CHECKOUT")
    parser.add_argument("--look-up", action="store_true")
    options, chance = parser.parse_args(), random.Random(1)
    if options.look_up and not options.format_1:
        parser.error("--look-up needs --format-1")
    with tempfile.TemporaryDirectory() as scratch:
        trial = Trial(Path(scratch), options)
        shares = (0.3 + 0.75 * (number + chance.random()) / options.kills for number in range(options.kills))
        outcomes = Counter(map(trial.outcome, shares))
    print(f"{options.kills} kills: " + "; ".join(f"{count} {outcome}" for outcome, count in outcomes.items()))
    sys.exit(any(outcome.isupper() for outcome in outcomes))


if __name__ == "__main__":
    main()
