"""Kills kb at random moments, and checks the store after each.

    python bench/kills.py DOCS [--kills 50] [--meaning MODEL] [--release PYTHON [--look-up]] [--source KIND]

Each round changes the pages and kills the build that follows. The store must then pass SQLite's check and answer
wholly as the old build or as the new one, and the next build must finish. The process has its imports done before it
starts, so that each kill interrupts some work. It needs a Unix.

With --meaning, the next build must not embed again what the killed one had stored. With --release, the older kb that
this Python has makes the store that each round starts from, and must still read it unless it was upgraded. With
--look-up, the process that is killed is a search, which upgrades the store. For format 1, install version 0.1.0
from this repository's history: the parent of the commit that `git log --grep "^Start format 2"` shows.

With --source, the pages are published: as an `archive` on a local server, as a `wheel` on this machine, or on a local
`index` with a wheel and an sdist. The build then downloads, unpacks and writes to the shared cache. A new project
must get a whole version from what the killed build left there.
"""

import argparse
import ctypes
import json
import multiprocessing
import os
import pkgutil
import random
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

from kills_sources import KINDS, Publisher

import kb
import kb.ingest

OLD, NEW = "markerbcd", "markerfgh"
_HOUR = 3600
_PROCESSES = multiprocessing.get_context("forkserver")


def work(project: Path, *, look_up: bool = False, refresh: bool = True) -> None:
    if look_up:
        with kb.open(project / ".kb/kb.db") as base:
            base.search(OLD)
    else:
        kb.Project(project).build(refresh=refresh)


def doomed(project: Path, look_up: bool, timer: int, seconds: float, left: ctypes.c_double) -> None:
    """Nothing handles the timer's signal, so the system ends the process on the spot, as with SIGKILL."""
    signal.setitimer(timer, seconds)
    work(project, look_up=look_up)
    left.value = signal.setitimer(timer, 0)[0]


def rows(project: Path, query: str) -> list[tuple]:
    with closing(sqlite3.connect(project / ".kb/kb.db")) as db:
        return db.execute(query).fetchall()


def answers(project: Path) -> tuple:
    """Asking upgrades a store of an older format."""
    with kb.open(project / ".kb/kb.db") as base:
        totals = [base.search(f'"{word}"', limit=0, meaning=False).total for word in (OLD, NEW)]
        by_meaning = base.model(), bool(base.search("how do I add two arrays").hits)
    vectors = "select id, digest from (select id, number from entries) natural join entry_vectors natural join vectors"
    return *totals, by_meaning, sorted(rows(project, "select id, digest from entries")), sorted(rows(project, vectors))


class Trial:
    def __init__(self, scratch: Path, options: argparse.Namespace) -> None:
        self.options, self.saved, self.project = options, scratch / "saved", scratch / "project"
        self.other = scratch / "other"
        self.states = {"store": self.project / ".kb", "cache": scratch / "cache/kb"}
        for folder in (self.project, self.other, self.states["cache"]):
            folder.mkdir(parents=True)
        os.environ.update(XDG_CACHE_HOME=str(scratch / "cache"), KB_TRUST="1")
        docs = shutil.copytree(options.docs, scratch / "docs", copy_function=shutil.copyfile)
        pages = sorted([*docs.rglob("*.md"), *docs.rglob("*.rst")])
        self.pages = {page: page.read_bytes() for page in pages[:: 1 if options.meaning else 3]}
        self.publisher = Publisher(options.source, docs, scratch / "served")
        settings = {"sources": [self.publisher.source]}
        self.configure(settings)
        self.mark(OLD)
        if options.release:
            self.release(self.project, "build")  # It may know no `meaning`.
            self.released = self.release(self.project / ".kb/kb.db", "search", OLD, "--json")
        self.configure(settings | ({"meaning": options.meaning} if options.meaning else {}))
        if not options.release:
            work(self.project)
        self.format = rows(self.project, "pragma user_version")[0][0]
        for name, folder in self.states.items():
            shutil.copytree(folder, self.saved / name, ignore=shutil.ignore_patterns(".gitignore"))
        self.old = answers(self.project)
        self.mark(NEW)
        self.seconds = self.run(_HOUR)
        self.new = answers(self.project)
        if not self.old[0] or options.look_up != (self.old == self.new):
            sys.exit("the marks do not show in the store. Give a folder of Markdown or reStructuredText.")

    def configure(self, settings: dict) -> None:
        for project in (self.project, self.other):
            (project / "kb.yaml").write_text(json.dumps(settings))

    def mark(self, word: str) -> None:
        """At the top, since a page's vector is that of its opening."""
        for page, data in self.pages.items():
            page.write_bytes(f"{word}\n\n".encode() + data)
        self.publisher.publish(word)

    def reset(self) -> None:
        """The state folder and its .gitignore stay, since by them kb knows a store that was built here."""
        for name, folder in self.states.items():
            for path in folder.glob("[!.]*"):
                shutil.rmtree(path) if path.is_dir() else path.unlink()
            shutil.copytree(self.saved / name, folder, dirs_exist_ok=True)

    def release(self, project: Path, *arguments: str) -> bytes:
        command = [self.options.release.absolute(), "-EB", "-m", "kb", "--project", project, *arguments]
        return subprocess.run(command, cwd=self.project, capture_output=True, check=True).stdout

    def run(self, seconds: float) -> float | None:
        """How long it ran, or None if it was killed. CPU time is the steadier, but stands still while pip runs."""
        self.reset()
        timer = signal.ITIMER_REAL if self.options.source == "index" else signal.ITIMER_PROF
        left = _PROCESSES.RawValue("d")
        process = _PROCESSES.Process(target=doomed, args=(self.project, self.options.look_up, timer, seconds, left))
        process.start()
        process.join()
        if process.exitcode > 0:
            sys.exit("it failed before it was killed.")
        return None if process.exitcode else seconds - left.value

    def vectors(self) -> set[tuple]:
        """One that is embedded again gets another rowid."""
        has_table = rows(self.project, "select 1 from sqlite_master where name = 'vectors'")
        return set(rows(self.project, "select rowid, digest from vectors") if has_table else ())

    def cache_state(self) -> str:
        cache = self.states["cache"]
        if any(cache.glob("downloads/*/scratch")):
            return ", killed while downloading"
        is_writing = any(cache.glob("packages/*-journal")) or any(cache.glob("packages/*.tmp"))
        return ", killed while writing the shared cache" * is_writing

    def outcome(self, share: float) -> str:
        """Of a kill after this share of the time. A fault is in capitals."""
        self.reset()
        before = self.vectors()
        seconds = share * self.seconds
        while (ran := self.run(seconds)) is not None:
            seconds = ran * 0.96
        log = self.project / ".kb/kb.db-wal"
        moment = self.cache_state() or ", killed while writing" * bool(log.exists() and log.stat().st_size)
        if rows(self.project, "pragma integrity_check") != [("ok",)]:
            return "DAMAGED"
        kept = self.vectors() - before
        is_released = self.options.release and rows(self.project, "pragma user_version") == [(self.format,)]
        if is_released and self.release(self.project / ".kb/kb.db", "search", OLD, "--json") != self.released:
            return "CHANGED FOR THE RELEASE"
        if (found := answers(self.project)) not in (self.old, self.new):
            return "NEITHER OLD NOR NEW"
        if self.options.source != "folder":
            shutil.rmtree(self.other / ".kb", ignore_errors=True)
            work(self.other, refresh=False)
            if answers(self.other) not in (self.old, self.new):
                return "CACHE NEITHER OLD NOR NEW"
        if not self.options.look_up:
            work(self.project)
            if answers(self.project) != self.new:
                return "NOT FINISHED"
        if not kept <= self.vectors():
            return "EMBEDDED AGAIN"
        state = f"format {self.format}" if is_released else "new" if found == self.new else "old"
        return f"{state}, with new vectors kept" if kept and state != "new" else state + moment


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("docs", type=Path)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--meaning", metavar="MODEL")
    parser.add_argument("--release", type=Path, metavar="PYTHON")
    parser.add_argument("--look-up", action="store_true")
    parser.add_argument("--source", choices=KINDS, default="folder")
    options, chance = parser.parse_args(), random.Random(1)
    if options.look_up and not options.release:
        parser.error("--look-up needs --release")
    modules = (found.name for found in pkgutil.walk_packages(kb.ingest.__path__, "kb.ingest."))
    readers = (name for name in modules if not name.endswith(("pip_sdist", "probe")) and ".cpp" not in name)
    _PROCESSES.set_forkserver_preload(["kb.project.building", "kb.store.migrations", *readers])
    with tempfile.TemporaryDirectory() as scratch:
        trial = Trial(Path(scratch), options)
        shares = (1.1 * (number + chance.random()) / options.kills for number in range(options.kills))
        outcomes = Counter(map(trial.outcome, shares))
    print(f"{options.kills} kills: " + "; ".join(f"{count} {outcome}" for outcome, count in outcomes.items()))
    sys.exit(any(outcome.isupper() for outcome in outcomes))


if __name__ == "__main__":
    main()
