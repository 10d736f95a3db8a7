"""A build, with its progress and its report."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import kb
from ingest.build import build
from ingest.runner import Progress
from kb.cli.output import counted, note
from kb.config.model import Config
from kb.config.project import Project
from kb.model.results.overviews import BuildWarning
from kb.render.plain.status import warning_line

_MOST_WARNINGS = 20


@dataclass(frozen=True, slots=True)
class BuildReport:
    files: int
    added: int
    changed: int
    removed: int
    warnings: list[BuildWarning]


def build_and_report(
    project: Project, *, config: Config | None = None, full: bool = False, refresh: bool = False
) -> BuildReport:
    """Reports on standard error. `config` stands in for kb.yaml, so that an edit can be tried before it is saved."""
    start = time.monotonic()
    with progress_bars() as progress:
        built = build(project, config=config, full=full, refresh=refresh, progress=progress, on_wait=_waiting)
    with kb.open(project.folder) as base:
        status = base.status()
    for warning in status.warnings[:_MOST_WARNINGS]:
        note(warning_line(warning))
    if len(status.warnings) > _MOST_WARNINGS:
        note(f"… and {len(status.warnings) - _MOST_WARNINGS:,} more warnings, which `kb status` lists.")
    changes = built.changes
    counts = {"added": changes.added, "changed": changes.changed, "removed": changes.removed}
    what = ", ".join(f"{count:,} {word}" for word, count in counts.items() if count) or "nothing changed"
    size = f"{counted(status.entries, 'entry', 'entries')} from {counted(built.files, 'file')}"
    note(f"{size}: {what} ({time.monotonic() - start:.1f} s).")
    return BuildReport(built.files, changes.added, changes.changed, changes.removed, status.warnings)


def _waiting() -> None:
    note("Another build of this project is running. Waiting for it…")


@contextmanager
def progress_bars() -> Iterator[Progress | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich import progress
    from rich.console import Console

    from kb.render.terminal import harmless

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
    )
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bars:
        task = bars.add_task("Looking for changes", total=None)
        yield lambda label, done, total: bars.update(task, description=harmless(label), completed=done, total=total)
