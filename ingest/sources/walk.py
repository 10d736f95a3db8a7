"""The files of a source, and why the others are skipped."""

import os
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from kb.errors import KbError
from kb.git import GitRefused
from kb.globs import composed, glob_spec
from kb.ingest.formats import PAGES
from kb.ingest.sources.ignored import Ignores, as_folder, ignores_above
from kb.limits import NESTING
from kb.model.records import Problem

_NEVER = frozenset({"node_modules", "__pycache__", "site-packages", "__MACOSX", "_build", "_site", "htmlcov"})
_NEVER |= {"_sources", "jupyter_execute", "ISSUE_TEMPLATE", "PULL_REQUEST_TEMPLATE", "DISCUSSION_TEMPLATE"}
# A folder with one of these in it was made by a tool: an environment, a cache, a built site, or kb's own export.
_MADE = frozenset({"pyvenv.cfg", "conda-meta", "CACHEDIR.TAG", "CMakeCache.txt", ".buildinfo"})
_EXPORT = frozenset({"kb-search.js", ".kb-generated"})
_MADE |= {"environment.pickle", "sitemap.xml.gz", *_EXPORT}
_OUTPUT = frozenset({"build", "dist", "site"})
_PACKAGING = frozenset({"pyproject.toml", "setup.py", "package.json"})
_PROJECT = _PACKAGING | {"mkdocs.yml", "mkdocs.yaml", "conf.py"}
_PACKAGED_COPY = re.compile(r"lib|(?:lib|bdist|temp)\..+")  # In build/.
_HIDDEN_DOCS = frozenset({".github"})


@dataclass(slots=True)
class Walk:
    files: dict[str, Path] = field(default_factory=dict)  # Those to read, by their path inside the source.
    # All that a link may point at: files, folders, and with a last "/" the folders that were not entered.
    present: set[str] = field(default_factory=set)
    problems: list[Problem] = field(default_factory=list)
    skipped: dict[str, str] = field(default_factory=dict)  # Why, for a folder or for a file of a kind that kb reads.
    links: dict[str, str] = field(default_factory=dict)  # From each file that is a symbolic link to its target.


def walk(
    root: Path, exclude: Collection[str], suffixes: Collection[str], *, published: bool = False, is_built: bool = False
) -> Walk:
    """List a source's files. Nothing is ignored in a download or an installed package, which is `published`."""
    if root.is_file():
        beside = set(os.listdir(root.parent))  # noqa: PTH208
        return Walk({root.name: root}, beside | {f"{name}/" for name in beside})
    found, excluded, base = Walk(), glob_spec(exclude), as_folder(root)
    ignored: set[str] = set()
    failures: set[str] = set()

    def left_out(path: str, ignores: Ignores) -> str | None:
        """Why the path is left out, if it is. `exclude` has the last word, so it can take back what git ignores."""
        if excluded and (verdict := excluded.check_file(composed(path)).include) is not None:
            return 'matches "exclude" in kb.yaml' if verdict else None
        if reason := ignores.reason(base + path):
            ignored.add(path.rstrip("/"))
        if ignores.failure and (reason or isinstance(ignores.failure, GitRefused)):
            failures.add(str(ignores.failure))
        return reason

    pending = [(root, "", Ignores() if published else ignores_above(root))]
    while pending:
        folder, prefix, ignores = pending.pop()
        try:
            children = sorted(os.scandir(folder), key=lambda child: child.name)
        except OSError as error:
            if not prefix:
                raise KbError(f"{folder}: {error.strerror}. The store is unchanged.") from error
            found.problems.append(Problem(prefix, None, f"cannot list this folder: {error.strerror}.", unread=True))
            continue
        names = {child.name for child in children}
        if prefix and (signs := names & (_EXPORT if is_built else _MADE)):
            found.present.add(prefix)
            found.skipped[prefix[:-1]] = f"holds {min(signs)}, so it is a generated folder"
            continue
        if not published:
            ignores = ignores.inside(folder, names)
        for child in children:
            path = prefix + child.name
            if not _is_unicode(path):
                name = path.encode(errors="backslashreplace").decode()
                is_wanted = child.is_dir() or Path(name).suffix.lower() in suffixes
                found.problems.append(Problem(name, None, "its name is not valid UTF-8. Rename it.", unread=is_wanted))
                continue
            found.present.add(path)
            reason = None
            if child.is_dir(follow_symlinks=False):
                reason = _by_folder_name(child.name, is_built) or left_out(f"{path}/", ignores)
                if (
                    not reason
                    and not is_built
                    and _is_output(child, names)
                    and not ignores.is_tracked(f"{base}{path}/")
                ):
                    reason = "looks like build output, and git does not track it"
                    if child.name not in _OUTPUT and _has_pages(Path(child.path)):
                        message = f"was skipped with its pages, since it {reason}. Commit it, or exclude it."
                        found.problems.append(Problem(f"{path}/", None, message))
                if not reason and path.count("/") >= NESTING:
                    reason = f"is more than {NESTING} folders deep"
                    found.problems.append(
                        Problem(f"{path}/", None, f"{reason}. Move it up, or exclude it.", unread=True)
                    )
                if reason:
                    found.present.add(f"{path}/")
                else:
                    pending.append((Path(child.path), f"{path}/", ignores))
            elif child.is_symlink() and not _is_file_inside(child, root):
                found.present.add(f"{path}/")
                reason = "is a link to a folder, or to a file outside the source"
            elif f".{child.name.rpartition('.')[2].lower()}" in suffixes:
                reason = _by_file_name(child) or left_out(path, ignores)
                if not reason:
                    found.files[path] = folder / child.name
                    if child.is_symlink():
                        found.links[path] = Path(os.path.realpath(child.path)).relative_to(root).as_posix()
            if reason:
                found.skipped[path] = reason
    found.files = dict(sorted(found.files.items()))
    # A link that git tracks must not publish a file that it ignores.
    for path, target in found.links.copy().items():
        if any(str(name) in ignored for name in (PurePosixPath(target), *PurePosixPath(target).parents)):
            del found.files[path], found.links[path]
            found.skipped[path] = "is a link to a file that git ignores"
    for failure in sorted(failures):
        found.problems.append(Problem(".gitignore", None, f"what it matches is skipped even if tracked: {failure}."))
    return found


def _is_unicode(path: str) -> bool:
    return path.isascii() or not any("\ud800" <= char <= "\udfff" for char in path)


def _by_folder_name(name: str, is_built: bool = False) -> str | None:
    """A built site may well have a page called site-packages."""
    if name in (("node_modules", "__MACOSX") if is_built else _NEVER) or name.endswith((".egg-info", ".dist-info")):
        return "is a generated folder, or a folder of issue templates"
    return "is hidden" if name[0] == "." and name not in _HIDDEN_DOCS else None


def _by_file_name(file: os.DirEntry[str]) -> str | None:
    if file.name.lower().startswith(("issue_template.", "pull_request_template.")):
        return "is a template for issues or pull requests"
    if file.name[0] == ".":
        return "is hidden"
    return None if file.is_file() else "is not a regular file"


def _is_output(folder: os.DirEntry[str], siblings: set[str]) -> bool:
    """Whether it is build output: build/ and its like beside a project's file, unless they hold pages."""
    if folder.name in _OUTPUT:
        return bool(siblings & _PROJECT) and "__init__.py" not in siblings and not _has_pages(Path(folder.path))
    if not _PACKAGED_COPY.fullmatch(folder.name):
        return False
    build = Path(folder.path).parent
    return build.name == "build" and any((build.parent / name).exists() for name in _PACKAGING)


def _has_pages(folder: Path) -> bool:
    for place, folders, files in os.walk(folder):
        if len(Path(place).parts) - len(folder.parts) > NESTING:
            return True  # The walk then warns of its depth.
        is_made = not _MADE.isdisjoint((*folders, *files))
        if not is_made and any(name.lower().endswith(PAGES) for name in files):
            return True
        folders[:] = [name for name in folders if not is_made and not _by_folder_name(name)]
    return False


def _is_file_inside(link: os.DirEntry[str], root: Path) -> bool:
    """Whether the link leads to a file in the source. A linked folder there is read under its own name."""
    target = Path(os.path.realpath(link.path))
    return target.is_relative_to(root) and target.is_file()
