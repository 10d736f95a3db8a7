"""The files of a source."""

import os
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from pathspec import GitIgnoreSpec

from kb import limits
from kb.errors import KbError
from kb.globs import glob_spec
from kb.model.records import Problem

_NEVER = frozenset({"node_modules", "__pycache__", "site-packages", "__MACOSX", "_build", "_site", "htmlcov"})
_NEVER |= {"ISSUE_TEMPLATE", "PULL_REQUEST_TEMPLATE", "DISCUSSION_TEMPLATE"}
# A folder with one of these in it was made by a tool: an environment, a cache, a built site, or kb's own export.
_MADE = frozenset({"pyvenv.cfg", "conda-meta", "CACHEDIR.TAG", "CMakeCache.txt", ".buildinfo", "kb-search.js"})
_OUTPUT = frozenset({"build", "dist", "site"})
_PROJECT = frozenset({"pyproject.toml", "setup.py", "package.json", "mkdocs.yml", "conf.py"})
_HIDDEN_DOCS = frozenset({".github"})


@dataclass(slots=True)
class Walk:
    files: dict[str, Path] = field(default_factory=dict)  # Those to read, by their path inside the source.
    # All that a link may point at: files, folders, and with a last "/" the folders that were not entered.
    present: set[str] = field(default_factory=set)
    problems: list[Problem] = field(default_factory=list)


_Ignores = list[tuple[str, GitIgnoreSpec]]


def walk(root: Path, exclude: Collection[str], suffixes: Collection[str]) -> Walk:
    found = Walk()
    if root.is_file():
        found.files[root.name] = root
        found.present = set(os.listdir(root.parent))  # noqa: PTH208
        found.present |= {f"{name}/" for name in found.present}
        return found
    excluded = glob_spec(exclude)
    pending: list[tuple[Path, str, _Ignores]] = [(root, "", _ignores_above(root))]
    while pending:
        folder, prefix, ignores = pending.pop()
        try:
            children = sorted(os.scandir(folder), key=lambda child: child.name)
        except OSError as error:
            if not prefix:
                raise KbError(f"{folder}: {error.strerror}. The store is unchanged.") from error
            found.problems.append(Problem(prefix, None, f"cannot list this folder: {error.strerror}."))
            continue
        names = {child.name for child in children}
        if prefix and names & _MADE:
            found.present.add(prefix)
            continue
        if ".gitignore" in names:
            ignores = [*ignores, *_ignore_file(folder)]
        for child in children:
            path = prefix + child.name
            if not _is_unicode(path):
                name = path.encode(errors="backslashreplace").decode()
                found.problems.append(Problem(name, None, "its name is not valid UTF-8. Rename it."))
                continue
            found.present.add(path)
            if child.is_dir(follow_symlinks=False):
                if _is_skipped(child, names) or _is_ignored(f"{path}/", excluded, ignores, root):
                    found.present.add(f"{path}/")
                else:
                    pending.append((Path(child.path), f"{path}/", ignores))
            elif child.is_symlink() and not _is_file_inside(child, root):
                found.present.add(f"{path}/")
            elif (
                f".{child.name.rpartition('.')[2].lower()}" in suffixes
                and child.is_file()
                and not child.name.lower().startswith((".", "issue_template.", "pull_request_template."))
                and not _is_ignored(path, excluded, ignores, root)
            ):
                found.files[path] = Path(child.path)
    found.files = dict(sorted(found.files.items()))
    return found


def read_bytes(path: Path) -> bytes:
    """Raises OSError, for a file past the limit too."""
    with path.open("rb") as file:
        if os.fstat(file.fileno()).st_size > limits.FILE_BYTES:
            raise OSError(0, f"it is larger than {limits.FILE_BYTES // 2**20} MB. Split it, or exclude it")
        return file.read()


def _is_unicode(path: str) -> bool:
    return path.isascii() or not any("\ud800" <= char <= "\udfff" for char in path)


def _is_skipped(folder: os.DirEntry[str], siblings: set[str]) -> bool:
    name = folder.name
    if name in _OUTPUT and siblings & _PROJECT and "__init__.py" not in siblings:
        # Beside a project's file, these are output, unless they hold what only authors write.
        return not any(Path(folder.path).glob("*.md")) and not any(Path(folder.path).glob("*.rst"))
    return name in _NEVER or name.endswith((".egg-info", ".dist-info")) or (name[0] == "." and name not in _HIDDEN_DOCS)


def _is_file_inside(link: os.DirEntry[str], root: Path) -> bool:
    """A linked folder is never entered: it is outside the source, or is read under its own name."""
    target = Path(os.path.realpath(link.path))
    return target.is_relative_to(root) and target.is_file()


def _is_ignored(path: str, excluded: GitIgnoreSpec, ignores: _Ignores, root: Path) -> bool:
    """The last word is `exclude`'s, then that of the nearest .gitignore."""
    verdict = excluded.check_file(path).include if excluded else None
    for base, spec in reversed(ignores):
        if verdict is None:
            verdict = spec.check_file(f"{root.as_posix()}/{path}"[len(base) + 1 :]).include
    return bool(verdict)


def _ignores_above(root: Path) -> _Ignores:
    """Those of the repository that holds the source, unless they ignore the source itself, which was asked for."""
    top = next((index for index, folder in enumerate((root, *root.parents)) if (folder / ".git").exists()), 0)
    found = [pair for folder in reversed(root.parents[:top]) for pair in _ignore_file(folder)]
    return [] if any(spec.match_file(f"{root.as_posix()[len(base) + 1 :]}/") for base, spec in found) else found


def _ignore_file(folder: Path) -> _Ignores:
    file = folder / ".gitignore"
    if file.is_symlink() or not file.is_file() or not os.access(file, os.R_OK):
        return []
    return [(folder.as_posix(), glob_spec(file.read_text("utf-8-sig", "replace").splitlines()))]
