"""Results to standard output, and everything else to standard error."""

import json
import shutil
import sys
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from kb.render.blocks import Block
from kb.render.terminal import printable

_WIDEST = 140  # Longer lines of prose are hard to read.


def say(text: str) -> None:
    print(printable(text))


def note(text: str) -> None:
    print(printable(text), file=sys.stderr)


def say_patch(patch: str) -> None:
    """A pipe gets each file's own bytes, line ends included, so that the patch applies."""
    data = patch.encode("utf-8", "surrogateescape")
    if not is_terminal():
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    elif patch:
        say(data.decode(errors="backslashreplace").replace("\r\n", "\n").removesuffix("\n"))


def show(blocks: Iterable[Block], *, markdown: bool = False) -> None:
    """Print a layout: as Markdown if that is asked for, with Rich on a terminal, and otherwise as plain text."""
    if markdown:
        from kb.render.markdown_blocks import Renderer

        say(Renderer(relative_urls=True).page(blocks))
    elif is_terminal():
        from kb.cli.screen import display

        display(blocks, columns())
    else:
        from kb.render.plain.blocks import blocks_text

        say(blocks_text(blocks))


def columns() -> int:
    """The width that output has on a terminal."""
    return min(shutil.get_terminal_size().columns, _WIDEST)


def say_json(result: Any) -> None:
    """Print a dataclass, or any JSON that holds some."""
    text = json.dumps(result, default=asdict, ensure_ascii=False, indent=2 if is_terminal() else None)
    print(printable(text) if is_terminal() else text)


def is_terminal() -> bool:
    return sys.stdout.isatty()


class ProgressBar:
    """A bar on standard error, from the first step until the next line is logged."""

    def __init__(self) -> None:
        self._bar: Any = None

    def step(self, label: str, done: int, total: int) -> None:
        if not self._bar:
            from rich import progress
            from rich.console import Console

            text = progress.TextColumn("{task.description}", markup=False)
            columns = (text, progress.BarColumn(), progress.MofNCompleteColumn())
            self._bar = progress.Progress(*columns, console=Console(stderr=True), transient=True)
            self._bar.add_task("")
            self._bar.start()
        self._bar.update(self._bar.task_ids[0], description=printable(label), completed=done, total=total)

    def log(self, line: str) -> None:
        self.stop()
        note(line)

    def stop(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None
