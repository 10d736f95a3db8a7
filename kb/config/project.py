"""Where a project and its store are."""

import os
from pathlib import Path
from typing import NamedTuple

from kb.errors import KbError

CONFIG_NAME = "kb.yaml"
_DEPENDENCY_FILES = ("pyproject.toml", "setup.cfg", "setup.py", "Pipfile", "*requirements*.txt", "requirements/*.txt")


class ProjectPaths(NamedTuple):
    folder: Path
    other_state: Path | None = None  # In place of .kb.

    @property
    def config(self) -> Path:
        return self.folder / CONFIG_NAME

    @property
    def state(self) -> Path:
        """All that kb makes, and can make again."""
        return self.other_state or self.folder / ".kb"

    @property
    def store(self) -> Path:
        return self.state / "kb.db"

    @property
    def build_lock(self) -> Path:
        return self.state / "build.lock"

    def check_state(self) -> None:
        """kb makes no link in the state folder, so one that is there came with the repository."""
        for file in self.state.glob("*"):
            if file.is_symlink():
                raise KbError(f"{file} is a link, and kb writes through none. Delete it.")

    def seal(self) -> str:
        """A value that a copy or a clone of the state folder does not share, and that a repository cannot choose."""
        try:
            folder, marker = self.state.stat(), (self.state / ".gitignore").stat()
        except OSError:
            return os.urandom(8).hex()
        return f"{folder.st_ino:x}-{marker.st_ino:x}-{marker.st_mtime_ns:x}"

    def make_state(self) -> Path:
        """Make the state folder, which keeps itself out of version control."""
        self.state.mkdir(parents=True, exist_ok=True)
        self.check_state()
        if not (ignore := self.state / ".gitignore").exists():
            ignore.write_text("*\n")
        return self.state


def change_time(path: str | Path) -> int:
    """When a file or a folder last changed. No program can set that time back, but Windows does not keep it."""
    stat = os.stat(path)  # noqa: PTH116
    return stat.st_mtime_ns if os.name == "nt" else stat.st_ctime_ns


def is_set(variable: str) -> bool:
    return os.environ.get(variable, "").strip().lower() not in ("", "0", "false", "no")


def boundary(folder: Path) -> Path:
    """The repository that holds the folder, or else the folder."""
    folder = folder.resolve()
    return project_repository(folder) or folder


def project_repository(folder: Path) -> Path | None:
    """A repository of dotfiles, which is the user's whole home, does not count."""
    found = next((above for above in (folder, *folder.parents) if (above / ".git").exists()), None)
    return None if found and Path.home().is_relative_to(found) else found


def unconfigured_repository(project: Path) -> Path | None:
    """The repository around the current folder, if `project` is not its own."""
    here = Path.cwd()
    return None if here.is_relative_to(project) else project_repository(here) or dependency_folder(here)


def given_path(given: str | os.PathLike[str] | None) -> Path | None:
    chosen = given or os.environ.get("KB_PROJECT")
    return Path(chosen).expanduser().absolute() if chosen else None


def find_project(given: str | os.PathLike[str] | None = None) -> ProjectPaths:
    """The given folder, else KB_PROJECT, else the nearest kb.yaml upward, else the user's own project."""
    if path := given_path(given):
        if path.is_file() and path.name != CONFIG_NAME:
            raise KbError(f"{path} is a file. This needs a project: a folder with {CONFIG_NAME}.")
        return ProjectPaths(path.parent if path.is_file() else path)
    here = Path.cwd()
    for folder in (here, *here.parents):
        if (folder / CONFIG_NAME).is_file():
            return ProjectPaths(folder)
        if (folder / "kb.yml").is_file():
            raise KbError(f"{folder / 'kb.yml'} is not read under that name. Rename it to {CONFIG_NAME}.")
    return personal_project()


def personal_project() -> ProjectPaths:
    import platformdirs

    return ProjectPaths(platformdirs.user_data_path("kb") / "project")


def cache_folder() -> Path:
    import platformdirs

    return platformdirs.user_cache_path("kb")


def find_store(given: str | os.PathLike[str] | None = None) -> Path:
    """The store of the project that `find_project` finds, or the store file that is given."""
    path = given_path(given)
    if path and not path.exists():
        raise KbError(f"{path} does not exist. Give a project's folder, or a store file.")
    return path if path and path.is_file() and path.name != CONFIG_NAME else find_project(given).store


def dependency_folder(start: Path) -> Path | None:
    """The nearest folder upward, within a repository, with a file that names dependencies."""
    for folder in (start, *start.parents):
        if any(any(folder.glob(pattern)) for pattern in _DEPENDENCY_FILES):
            return folder
        if (folder / ".git").exists():
            break
    return None
