"""Which files git ignores. git itself is asked, and its patterns are matched here only where it cannot answer."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from pathspec import GitIgnoreSpec

from kb.git import GitFailed, git_output, repository_of, run_git
from kb.globs import composed, glob_spec


@dataclass(frozen=True, slots=True)
class _IgnoreFile:
    path: Path
    base: str  # The folder to which its patterns are relative, with a last "/".
    patterns: GitIgnoreSpec

    def verdict(self, path: str) -> bool | None:
        return self.patterns.check_file(composed(path.removeprefix(self.base))).include


@dataclass(frozen=True, slots=True)
class Ignores:
    """The rules that hold in one folder. A path is absolute, and a folder's path ends in "/"."""

    kept: frozenset[str] | None = None  # All that git does not ignore, if git answered.
    tracked: frozenset[str] = frozenset()
    files: tuple[_IgnoreFile, ...] = ()  # Used if git did not answer. The last one that matches decides.
    failure: GitFailed | None = None

    def inside(self, folder: Path, names: set[str]) -> "Ignores":
        """The rules for a folder that holds these names. A submodule or a nested clone has its own."""
        rules = self
        if ".git" in names:
            own = _of_repository(folder, folder)
            rules = replace(own, files=self.files + own.files)
        if rules.kept is None and ".gitignore" in names:
            return replace(rules, files=rules.files + _gitignore(folder))
        return rules

    def reason(self, path: str) -> str | None:
        """Why the path is ignored, if it is."""
        if self.kept is not None and composed(path) not in self.kept:
            return "holds nothing that git tracks or would add" if path.endswith("/") else "is ignored by git"
        for file in reversed(() if self.is_tracked(path) else self.files):
            if (verdict := file.verdict(path)) is not None:
                return f"matches {file.path}, and git does not track it" if verdict else None
        return None

    def is_tracked(self, path: str) -> bool:
        return composed(path) in self.tracked


def ignores_above(root: Path) -> Ignores:
    """The rules that a source inherits from its repository."""
    top = repository_of(root)
    return _of_repository(top, root) if top and top != root else Ignores()


def _of_repository(top: Path, root: Path) -> Ignores:
    """The rules of the repository at `top`, unless they ignore `root` itself, which the user asked for."""
    try:
        if root != top and run_git(top, "check-ignore", "--", f"./{root.relative_to(top).as_posix()}"):
            return Ignores()
        listed = run_git(root, "ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard").split("\0")[:-1]
    except GitFailed as failure:
        files = _shared_files(top)
        for folder in reversed(root.parents):
            files += _gitignore(folder) if folder.is_relative_to(top) else ()
        is_ignored = root != top and any(file.verdict(as_folder(root)) for file in files)
        return Ignores(files=() if is_ignored else files, failure=failure)
    tracked = _with_folders(root, [line[2:] for line in listed if line[0] != "?"])
    return Ignores(tracked | _with_folders(root, [line[2:] for line in listed if line[0] == "?"]), tracked)


def as_folder(path: Path) -> str:
    return f"{path.as_posix().rstrip('/')}/"


def _with_folders(root: Path, files: list[str]) -> frozenset[str]:
    """The files and the folders above them. Each also counts as a folder, since git lists a submodule as a file."""
    parents = {file[: file.rfind("/") + 1] for file in files}
    folders = {parent[: slash.end()] for parent in parents for slash in re.finditer("/", parent)}
    base = as_folder(root)
    return frozenset(composed(base + path) for path in (*files, *(f"{file}/" for file in files), *folders))


def _shared_files(top: Path) -> tuple[_IgnoreFile, ...]:
    """The user's global ignore file, and the repository's info/exclude."""
    personal = Path(os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"), "git/ignore")  # noqa: PTH111
    personal = Path(git_output(top, "config", "--path", "core.excludesFile").rstrip("\n") or personal)
    state = top / ".git"
    with suppress(OSError):  # In a worktree or a submodule, .git is a file that names the folder.
        state = top / os.fsdecode(state.read_bytes()).removeprefix("gitdir:").strip()
        state /= os.fsdecode((state / "commondir").read_bytes()).strip()
    return _read(top / personal, top) + _read(state / "info/exclude", top)


def _gitignore(folder: Path) -> tuple[_IgnoreFile, ...]:
    file = folder / ".gitignore"
    return () if file.is_symlink() else _read(file, folder)


def _read(file: Path, base: Path) -> tuple[_IgnoreFile, ...]:
    if not os.access(file, os.R_OK) or not file.is_file():
        return ()
    lines = file.read_text("utf-8-sig", "surrogateescape").splitlines()  # To git, a pattern is bytes, as a name is.
    return (_IgnoreFile(file, as_folder(base), glob_spec(lines)),)
