"""Waiting for a project's files to change."""

import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import watchfiles
from watchfiles._rust_notify import WatchfilesRustInternalError

from kb.config.load import load_config
from kb.config.project import ProjectPaths
from kb.errors import KbError
from kb.ingest.sources.locate import full_path

_QUIET_MS = 500


def changes(project: ProjectPaths) -> Iterator[None]:
    """Yield whenever the store may have fallen behind. A change to kb.yaml may change what is watched."""
    while True:
        try:
            yield from _until_replaced(project)
        except (WatchfilesRustInternalError, FileNotFoundError):  # A name that is not UTF-8, or a folder that has gone.
            time.sleep(_QUIET_MS / 1000)


def _until_replaced(project: ProjectPaths) -> Iterator[None]:
    """A watch is on a folder and not on its name, so it ends when a folder comes, goes or is made again."""
    roots = _roots(project)
    events = watchfiles.watch(
        *roots or [project.folder],
        watch_filter=watchfiles.DefaultFilter(ignore_paths=[project.state]),
        step=20,  # An editor's steps in saving a file come closer together than this many milliseconds.
        rust_timeout=_QUIET_MS,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    for index, changed in enumerate(events):
        # A new folder may get the old one's inode, so the events count too.
        if not roots or _roots(project) != roots or any(Path(path) in roots for _, path in changed):
            return
        # The first turn catches what was saved before the watch began.
        if changed or not index:
            yield


def _roots(project: ProjectPaths) -> dict[Path, int]:
    """The folders to watch that exist, each with its inode."""
    paths = [project.folder]
    with suppress(KbError):
        for source in load_config(project).sources:
            for path in (full_path(given, project.folder) for given in (source.path, source.built) if given):
                paths.append(path.parent if path.is_file() else path)  # Editors save a file by replacing it.
    roots = {}
    for path in paths:
        with suppress(OSError):
            roots[path] = path.stat().st_ino
    return roots
