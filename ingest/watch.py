"""Waiting for a project's files to change."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import watchfiles

from ingest.build import staleness
from ingest.sources.locate import locate
from kb.config.load import load_config
from kb.config.project import Project
from kb.errors import KbError

_QUIET_MS = 500


def changes(project: Project) -> Iterator[None]:
    """Yield whenever the store has fallen behind. A change to kb.yaml may change what is watched."""
    while True:
        roots = _roots(project)
        events = watchfiles.watch(
            *roots,
            watch_filter=watchfiles.DefaultFilter(ignore_paths=[project.state]),
            rust_timeout=_QUIET_MS,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
        for index, changed in enumerate(events):
            # The first turn catches what was saved before the watch began.
            if (changed or not index) and staleness(project).reason:
                yield
                if _roots(project) != roots:
                    break


def _roots(project: Project) -> set[Path]:
    roots = {project.folder}
    with suppress(KbError):
        for source in load_config(project).sources:
            if source.path and (root := locate(source, project.folder).root):
                roots.add(root if root.is_dir() else root.parent)  # Editors save a file by replacing it.
    return roots
