"""How the terminal UI's cost grows with what it shows.

    python bench/browse.py PROJECT [--long paddle.Tensor] [--short paddle.abs] [--lang zh]

Each figure is a median, in a terminal of 200 by 50, where all panes show. Actions are in CPU time.
"""

import argparse
import asyncio
import fcntl
import os
import pty
import struct
import subprocess
import sys
import termios
import time
from collections.abc import Callable, Iterator
from statistics import median
from tempfile import TemporaryDirectory

from measuring import compare, kb_command

import kb
from kb.model.results.overviews import CategoryNode
from kb.tui.app import Browser
from kb.tui.history import Place
from kb.tui.library import Library
from kb.tui.screens.browse import BrowseScreen
from kb.tui.subsets import Subset, category_subset

COLUMNS, LINES = 200, 50
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("nothing here")
Empty().run()
"""


def until_shown(command: list[str], words: list[str], bytecode: str) -> tuple[float, float]:
    """CPU and wall seconds from a process's start until it has written all the words to its terminal."""
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", LINES, COLUMNS, 0, 0))
    settings = {**os.environ, "COLUMNS": str(COLUMNS), "LINES": str(LINES), "TERM": "xterm-256color"}
    settings |= {"PYTHONPYCACHEPREFIX": bytecode, "PYTHONDONTWRITEBYTECODE": ""}  # As an installed package has it.
    start, shown = time.perf_counter(), b""
    process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=settings)
    os.close(theirs)
    while not all(word.encode() in shown for word in words):
        shown += os.read(ours, 1 << 16)
    wall = time.perf_counter() - start
    process.kill()
    usage = os.wait4(process.pid, 0)[2]
    os.close(ours)
    return usage.ru_utime + usage.ru_stime, wall


def first_screen(project: str, runs: int) -> None:
    with kb.open(project) as base:
        entry = base.entries(limit=2).entries[-1]
    words = ["Mappings", (entry.name or entry.title)[-20:], "Where to start"]  # One from each pane.
    browse = kb_command(project, "browse")
    bare = [sys.executable, "-c", EMPTY_APP]
    with TemporaryDirectory() as bytecode:
        _, *pairs = [
            (until_shown(browse, words, bytecode), until_shown(bare, ["nothing here"], bytecode))
            for _ in range(runs + 1)
        ]
    for index, clock in enumerate(("CPU", "wall")):
        ours, empty = (median(pair[side][index] for pair in pairs) for side in (0, 1))
        compare(f"first screen ({clock})", ours, "an empty Textual app", empty, 2)


async def cost(app: Browser, action: Callable[[], object]) -> float:
    """CPU seconds, of all threads, until the action's queries have run and its result is painted."""
    start, quiet = time.process_time(), 0
    action()
    while quiet < 3:
        quiet = 0 if len(app.workers) else quiet + 1
        await asyncio.gather(*(worker.wait() for worker in app.workers), return_exceptions=True)
        painted = asyncio.Event()
        app.screen.call_after_refresh(painted.set)
        await painted.wait()
    return time.process_time() - start


def walk(nodes: list[CategoryNode]) -> Iterator[CategoryNode]:
    for node in nodes:
        yield node
        yield from walk(node.children)


async def actions(options: argparse.Namespace) -> None:
    with kb.open(options.project) as base:
        nodes = list(walk(base.tree().categories))
        large = min((node for node in nodes if node.count >= 1500), key=lambda node: node.count)
        small = min((node for node in walk(large.children) if node.count >= 30), key=lambda node: node.count)
        app = Browser(Library(base, options.lang))
        async with app.run_test(size=(COLUMNS, LINES)):
            screen = app.screen
            assert isinstance(screen, BrowseScreen)

            async def moves(subset: Subset) -> list[float]:
                entering = await cost(app, lambda: screen.choose(subset))
                steps = [await cost(app, lambda: screen.entries.action_move(1)) for _ in range(15)]
                await cost(app, lambda: screen.entries.action_end(False))
                paging = await cost(app, lambda: screen.entries.action_turn(1))
                return [entering, sum(steps) / 15, paging, await cost(app, lambda: screen.entries.action_end(True))]

            async def opening(name: str) -> list[float]:
                opened = await cost(app, lambda: screen.reader.preview(Place(name)))
                return [opened, await cost(app, lambda: screen.reader.page.action_end(True))]

            await cost(app, lambda: None)
            subsets = [category_subset(large), category_subset(small)]
            moved = [[await moves(subset) for subset in subsets] for _ in range(options.runs)]
            for index, what in enumerate(("enter a category", "down", "page down", "to the end")):
                sides = (median(run[side][index] for run in moved) for side in (0, 1))
                compare(f"{what}, {large.count:,} entries", next(sides), f"{small.count} entries", next(sides), 3)
            opened = [[await opening(name) for name in (options.long, options.short)] for _ in range(options.runs)]
            for index, what in enumerate(("open", "to the end of")):
                sides = (median(run[side][index] for run in opened) for side in (0, 1))
                compare(f"{what} {options.long}", next(sides), options.short, next(sides), 3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("project", help="A built project with a category of 1,500 entries or more.")
    parser.add_argument("--long", default="paddle.Tensor", help="An entry with a very long page.")
    parser.add_argument("--short", default="paddle.abs", help="An entry with a short one.")
    parser.add_argument("--lang", default="zh", help="The language of those pages.")
    parser.add_argument("--runs", type=int, default=7)
    options = parser.parse_args()
    first_screen(options.project, options.runs)
    asyncio.run(actions(options))


if __name__ == "__main__":
    main()
