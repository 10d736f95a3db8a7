"""Results to standard output, and everything else to standard error."""

import json
import sys
from dataclasses import asdict
from typing import Any

from kb.render.terminal import harmless


def say(text: str) -> None:
    print(harmless(text))


def note(text: str) -> None:
    print(harmless(text), file=sys.stderr)


def say_json(result: Any) -> None:
    """Print a dataclass, or any JSON that holds some."""
    text = json.dumps(result, default=asdict, ensure_ascii=False, indent=2 if is_terminal() else None)
    print(harmless(text) if is_terminal() else text)


def is_terminal() -> bool:
    """Where it is, commands import Rich and use `kb.cli.screen.display`. Elsewhere they print plain text."""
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
        self._bar.update(self._bar.task_ids[0], description=harmless(label), completed=done, total=total)

    def log(self, line: str) -> None:
        self.stop()
        note(line)

    def stop(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None
