"""What `kb init`, `kb add` and `kb remove` share."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from filelock import FileLock

from ingest.sources.settings import SourceEdit, SourceList
from kb.atomic import write_atomically
from kb.cli.building import BuildReport
from kb.cli.output import say, say_json
from kb.config.load import config_text
from kb.config.project import Project

_WORDS = {"added": "Added", "changed": "Changed", "unchanged": "Already there:", "removed": "Removed"}


@dataclass(frozen=True, slots=True)
class SourcesReport:
    project: str
    sources: list[SourceEdit]
    build: BuildReport


@contextmanager
def editing_sources(project: Project) -> Iterator[SourceList]:
    """If the block fails, kb.yaml is as it was, and a project that was to be new leaves nothing behind."""
    new_folders = [folder for folder in (project.state, *project.state.parents) if not folder.exists()]
    try:
        with FileLock(project.make_state() / "config.lock"):
            exists = project.config.exists()
            before = config_text(project.config) if exists else ""
            listed = SourceList(before, project.folder)
            yield listed
            if listed.text != before or not exists:
                line_end = "\r\n" if exists and b"\r\n" in project.config.read_bytes() else "\n"
                write_atomically(project.config, (listed.text or "sources:\n").replace("\n", line_end).encode())
    except BaseException:
        if new_folders and not project.config.exists():
            shutil.rmtree(project.state, ignore_errors=True)
            with suppress(OSError):
                for folder in new_folders[1:]:
                    folder.rmdir()
        raise


def report(project: Project, edits: list[SourceEdit], build: BuildReport, as_json: bool) -> None:
    if as_json:
        return say_json(SourcesReport(str(project.folder), edits, build))
    for edit in edits:
        say(f"{_WORDS[edit.change]} {edit.name}" + (f" ({edit.location})." if edit.location != edit.name else "."))
    return None
