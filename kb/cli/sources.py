"""What `kb init`, `kb add` and `kb remove` share."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from ingest.sources.settings import SourceEdit, SourceList
from kb.cli.building import BuildReport
from kb.cli.output import say, say_json
from kb.config.edit import editing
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
        with editing(project) as config:
            listed = SourceList(config.text, project.folder)
            yield listed
            config.text = listed.text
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
