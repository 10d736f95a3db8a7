"""Whether a store may have fallen behind its sources, told in a few milliseconds and without reading any of them.

A build records when it started, and the files and folders that it went by. If none of those has changed since, the
store is current. Otherwise only a build can tell.
"""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import kb
from kb.base import KnowledgeBase
from kb.config.project import change_time
from kb.errors import KbError
from kb.project.context import Context

if TYPE_CHECKING:
    from kb.ingest.watched import Watched

QUICK_PATHS = 1000  # A look-up checks this many, which takes about 3 ms.
_RECORD = "inputs.jsonl"
_ENVIRONMENT = ("VIRTUAL_ENV", "CONDA_PREFIX", "UV_PROJECT_ENVIRONMENT", "PYTHONPATH")


def record(context: Context, build: str, started: int, watched: "Watched") -> None:
    settings, files = watched.settings, watched.files
    present = [path for path in settings if os.path.exists(path)]  # noqa: PTH110
    first = {
        "key": _key(context, build),
        "environment": _environment() if watched.has_packages else None,
        "started": started,
        "absent": sorted(set(settings) - set(present)),
        "paths": [*present, *files[:QUICK_PATHS]],
        "folders": watched.folders,
    }
    draft = context.paths.state / f"{_RECORD}.{os.getpid()}.tmp"
    with suppress(OSError):  # Without the record, the next look-up only takes longer.
        draft.write_text(f"{json.dumps(first)}\n{json.dumps(files[QUICK_PATHS:])}\n", "ascii")
        draft.replace(context.paths.state / _RECORD)


def forget(context: Context) -> None:
    with suppress(OSError):
        (context.paths.state / _RECORD).unlink()


def is_current(
    context: Context,
    base: KnowledgeBase,
    *,
    only: Iterable[tuple[str, str]] | None = None,
    thorough: bool = False,
    again: bool = False,
    any_environment: bool = False,
) -> bool:
    """Check the first paths of the record; or all; or `only` these files, each given by its source and path.

    `again` says that the first have just been checked.
    """
    try:
        with (context.paths.state / _RECORD).open("rb") as file:
            known: dict[str, Any] = json.loads(file.readline())
            paths = ([] if again else known["paths"]) + (json.loads(file.readline()) if thorough else [])
        if known["key"] != _key(context, base.build_id()):
            return False
        # A program with no active environment, as an assistant's client often starts it, takes the build's.
        if not any_environment and any(now := _environment()) and known["environment"] not in (None, now):
            return False
        if only is not None:
            folders = known["folders"]
            files = {f"{folders[source]}/{path}" for source, path in only if source in folders}
            paths = [file if os.path.exists(file) else os.path.dirname(file) for file in files]  # noqa: PTH110, PTH120
        latest = max(map(change_time, paths), default=0)
        return latest < known["started"] and not any(map(os.path.exists, known["absent"]))
    except (KbError, OSError, ValueError, LookupError, TypeError):
        return False


def _key(context: Context, build: str) -> list[object]:
    return [kb.__version__, context.paths.seal(), build, repr(context.settings)]


def _environment() -> list[str | None]:
    """What decides which environment's packages are read."""
    return [os.environ.get(name) for name in _ENVIRONMENT]
