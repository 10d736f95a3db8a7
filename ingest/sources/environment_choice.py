"""Which environments are the project's. The one that kb is installed in counts only if the user works in it."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from importlib import metadata
from itertools import tee
from pathlib import Path

from kb.config.project import dependency_folder
from kb.git import may_be_tracked, repository_of
from kb.ingest.sources.environment import (
    Environment,
    ask_interpreter,
    interpreter_in,
    interpreter_of,
    is_environment,
    is_kbs,
    read_environment,
)

_USUAL_NAMES = (".venv", "venv", "default")
_FOR_TOOLS = {".tox", ".nox", ".git", "node_modules", "test", "tests"}
_INSTALLERS = {"pip", "setuptools", "wheel", "uv"}
_remembered: ContextVar[dict[Path, Iterator[Environment]]] = ContextVar("environments")


@contextmanager
def remembering() -> Iterator[None]:
    """Meanwhile, look for a project's environments once, and not for each package. That starts a process or two."""
    token = _remembered.set({})
    try:
        yield
    finally:
        _remembered.reset(token)


def environments(project: Path) -> Iterator[Environment]:
    """The active environment and those in the project or, with none, that of the `python` on PATH and kb's own."""
    known = _remembered.get({})
    known[project], found = tee(known.get(project) or _environments(project))
    return found


def _environments(project: Path) -> Iterator[Environment]:
    active = _active()
    python = interpreter_of(active) if active and not is_kbs(active) else None
    asked = ask_interpreter(python) if python else None
    if asked:
        yield asked
    inside = _in_project(project)
    yield from (one for one in inside if not asked or one.folder.resolve() != asked.folder.resolve())
    if not asked and not inside:
        yield from _around(is_kbs_active=bool(active and is_kbs(active)))


def watched_paths(project: Path) -> list[Path]:
    """The folders in which a new environment would appear."""
    project = project.resolve()
    top = repository_of(project) or dependency_folder(project) or project
    return [folder for folder in (project, *project.parents) if folder.is_relative_to(top)]


def _active() -> Path | None:
    """The active environment's folder. conda's base does not count, since every shell starts in it."""
    conda = os.environ.get("CONDA_PREFIX") if os.environ.get("CONDA_DEFAULT_ENV") != "base" else None
    if folder := os.environ.get("VIRTUAL_ENV") or conda:
        if not (is_kbs(Path(folder)) and _is_made_by_an_installer()):
            return Path(folder).absolute()
        # pre-commit activates the hook's environment. The one that the user had activated is still on PATH.
        if (python := _on_path()) and is_environment(python.parent.parent):
            return python.parent.parent
    return None


def _in_project(project: Path) -> list[Environment]:
    """The project's environments, the nearest and the usual names first, or else those a folder further down."""
    places = watched_paths(project)
    named = [place / name for place in places if (name := os.environ.get("UV_PROJECT_ENVIRONMENT"))]
    found = _read([*named, *(child for place in places for child in _children(place))])
    if not found:  # Only under the project's own folder, since a sibling's environment is another project's.
        holders = [*_children(places[0]), places[0] / ".pixi/envs"]
        found = _read([child for holder in holders if holder.resolve() == holder for child in _children(holder)])
    return [one for one in found if not one.is_kbs or one.folder.name in _USUAL_NAMES] or found


def _children(folder: Path) -> list[Path]:
    try:
        with os.scandir(folder) as children:
            names = [one.name for one in children if one.name not in _FOR_TOOLS and (one.is_symlink() or one.is_dir())]
    except OSError:
        return []
    return [folder / name for name in sorted(names, key=lambda name: (name not in _USUAL_NAMES, name))]


def _read(folders: list[Path]) -> list[Environment]:
    candidates = filter(is_environment, dict.fromkeys(folders))
    found = (read_environment(folder, is_tracked=may_be_tracked(folder)) for folder in candidates)
    return [one for one in found if one and not (one.is_kbs and _is_made_by_an_installer())]


def _around(*, is_kbs_active: bool) -> Iterator[Environment]:
    python = Path(sys.executable) if is_kbs_active else _on_path()
    if found := ask_interpreter(python) if python else None:
        yield found
        if found.is_kbs or (found.folder / "pyvenv.cfg").is_file():
            return
    if not _is_made_by_an_installer() and not _holds_only_kb() and (own := ask_interpreter(Path(sys.executable))):
        yield own


def _on_path() -> Path | None:
    folders = [folder for folder in map(Path, os.get_exec_path()) if folder.is_absolute()]
    if _is_made_by_an_installer():
        folders = [folder for folder in folders if not is_kbs(folder.parent)]
    return interpreter_in(*folders)


def _is_made_by_an_installer() -> bool:
    """Whether pipx, `uv tool`, uvx, pre-commit, prek or Homebrew made kb's environment, for kb alone."""
    folder = Path(sys.prefix)
    has_receipt = any(
        (folder / name).is_file() for name in ("pipx_metadata.json", "uv-receipt.toml", ".prek-hook.json")
    )
    is_uvx = folder.resolve().parent.name.startswith("archive-v") and not os.environ.get("UV_RUN_RECURSION_DEPTH")
    return has_receipt or is_uvx or folder.name.startswith("py_env-") or folder.name == "libexec"


def _holds_only_kb() -> bool:
    """Whether all that is installed beside kb is there because kb or one of its extras needs it."""
    from packaging.requirements import InvalidRequirement, Requirement
    from packaging.utils import canonicalize_name

    installed: dict[str, metadata.Distribution] = {
        canonicalize_name(one.name): one for one in metadata.distributions() if one.name
    }
    needed = [("docs-kb", "all")]
    for name, extra in needed:  # The list grows while it is read.
        for text in (installed[name].requires or ()) if name in installed else ():
            try:
                wanted = Requirement(text)
            except InvalidRequirement:
                continue
            if not wanted.marker or wanted.marker.evaluate({"extra": extra}):
                pairs = ((canonicalize_name(wanted.name), one) for one in ("", *wanted.extras))
                needed += [pair for pair in pairs if pair not in needed]
    return installed.keys() <= _INSTALLERS | {name for name, _ in needed}
