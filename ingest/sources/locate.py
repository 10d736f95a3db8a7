"""From a source in kb.yaml to a folder or file on this machine."""

import os
import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from kb.config.model import Source, is_url
from kb.errors import KbError, MissingSource
from kb.ingest.formats import HTML, PYTHON
from kb.ingest.runner import Progress
from kb.ingest.sites.built import is_built_site
from kb.ingest.sources import archives, git, installed, wheels
from kb.ingest.sources.docset import pages_of
from kb.ingest.sources.downloads import Download, downloaded
from kb.ingest.sources.editables import text_of
from kb.ingest.sources.inventory import inventory_bytes
from kb.ingest.sources.walk import Walk, walk
from kb.model.record import replace
from kb.names.dotted import owner_of

_NO_NAMESPACES = ("src", "python", "py", "lib", "libs", "main", "packages", "test", "tests")
_PROJECT_FILES = ("pyproject.toml", "setup.py", "setup.cfg", ".git")


@dataclass(frozen=True, slots=True)
class Located:
    root: Path | None  # A folder or one file. None for a module that exists only in a binary.
    package: str | None = None  # The import name of the folder that is `root`, or that holds it.
    python: str | None = None  # The interpreter that has it installed.
    binaries: str | None = None  # For `inspect`: changes when the interpreter or the package's compiled files do.
    parts: tuple[str, ...] = ()  # The folders and files of `root` that are the source, where not all are.
    published: bool = False  # A download, of which git's ignore rules hide nothing.
    is_installed_copy: bool = False  # Nor do they hide anything of a package that is installed and not editable.
    python_version: str | None = None  # For a module of the standard library.
    portions: tuple[Path, ...] = ()  # The other folders of a namespace package, read as if they were in `root`.
    lenders: tuple[str, ...] = ()  # The packages that it re-exports from, by paths from `root` that start with a dot.
    inventory: bytes = b""  # Its objects.inv.
    # For an installed package: the paths whose mtime changes when it is upgraded or removed, or when another
    # environment would be chosen. Some may not exist yet.
    watched: tuple[Path, ...] = ()
    is_built: bool = False  # A built site. Only its HTML is read, whatever git would ignore.
    is_docset: bool = False  # Then `root` is the folder of its pages.
    built: "Located | None" = None  # Its built site. One that does not exist has no root.

    def walk(self, exclude: Collection[str], suffixes: Collection[str]) -> Walk:
        if self.is_built and self.root:
            return walk(self.root, exclude, HTML, published=True, is_built=True)
        found = self._walk_root(exclude, suffixes)
        for portion in self.portions:
            found.files = walk(portion, exclude, suffixes).files | found.files
        for lender in self.lenders if self.root else ():
            place = Path(os.path.normpath(f"{self.root}/{lender}"))
            files = walk(place, (), [one for one in suffixes if one in PYTHON], published=True).files
            found.files |= {lender + path if place.is_dir() else lender: file for path, file in files.items()}
        return found

    def _walk_root(self, exclude: Collection[str], suffixes: Collection[str]) -> Walk:
        is_whole = self.published or self.is_installed_copy
        if not self.root or not self.parts:
            return walk(self.root, exclude, suffixes, published=is_whole) if self.root else Walk()
        found = Walk(present=set(self.parts))
        for name in sorted(self.parts):
            if (self.root / name).is_file():
                found.files[name] = self.root / name
                continue
            part = walk(self.root / name, exclude, suffixes, published=is_whole)
            found.files.update((f"{name}/{path}", file) for path, file in part.files.items())
            found.present.update(f"{name}/{path}" for path in part.present)
            found.skipped.update((f"{name}/{path}", reason) for path, reason in part.skipped.items())
            found.problems += [replace(problem, path=f"{name}/{problem.path}") for problem in part.problems]
        return found


def locate(
    source: Source, folder: Path, *, refresh: bool = False, offline: bool = False, progress: Progress | None = None
) -> Located:
    """Find a source of the project in `folder`. Only a first download and `refresh` use the network."""
    if source.build and source.built:
        find = partial(locate, folder=folder, refresh=refresh, offline=offline, progress=progress)
        is_missing = not is_url(source.built) and not full_path(source.built, folder).exists()
        return replace(find(replace(source, built=None)), built=Located(None) if is_missing else find(source.build))
    try:
        inventory = inventory_bytes(source, folder, refresh=refresh, offline=offline, progress=progress)
        if source.package:
            return replace(_installed(source, source.package, folder), inventory=inventory)
        if download := _download(source, folder):
            root = _inside(downloaded(download, refresh=refresh, progress=progress, offline=offline), source)
        else:
            root = _existing(source, full_path(source.path or "", folder) / _subdir(source))
        if pages := pages_of(root):
            return Located(pages, inventory=inventory, is_built=True, is_docset=True)
    except KbError as error:
        raise type(error)(f'source "{source.name}": {error}') from error
    package = package_name(root if root.suffix not in (".py", ".pyi") else root.parent)
    return Located(root, package, published=bool(download), inventory=inventory, is_built=is_built_site(source, root))


def full_path(written: str, folder: Path) -> Path:
    return (folder / Path(written.replace("\\", "/")).expanduser()).resolve()


def package_name(root: Path) -> str | None:
    """The import name of a folder with __init__.py, inside any packages and namespaces above it."""
    parts: list[str] = []
    top = root
    while _is_package(root):
        parts.insert(0, root.name.removesuffix("-stubs"))
        top, root = root, root.parent
    if parts:
        return ".".join([*_namespaces(top), *parts])
    inner = next(filter(_is_package, sorted(root.glob("*"))), None)
    return (".".join(_namespaces(inner)) or None) if inner else None


def _is_package(folder: Path) -> bool:
    is_named = folder.name.removesuffix("-stubs").isidentifier()
    return is_named and any(os.path.isfile(folder / f"__init__.{suffix}") for suffix in ("py", "pyi"))  # noqa: PTH113


def _namespaces(package: Path) -> list[str]:
    """The folders above it that are part of its name, as its place under `src` or its imports of itself show."""
    names: list[str] = []
    for folder in package.parents[:3]:
        if not folder.name.isidentifier() or folder.name in (*_NO_NAMESPACES, package.name) or _is_project(folder):
            break
        names.insert(0, folder.name)
        if folder.parent.name == "site-packages" or (folder.parent.name == "src" and _is_project(folder.parent.parent)):
            return names
        own_import = re.compile(rf"^[ \t]*(?:from|import) {'[.]'.join([*names, package.name])}\b", re.MULTILINE)
        if any(own_import.search(text_of(file)) for file in sorted(package.glob("*.py"))[:20]):
            return names
    return []


def _is_project(folder: Path) -> bool:
    return any(os.path.exists(folder / name) for name in _PROJECT_FILES)  # noqa: PTH110


def _download(source: Source, folder: Path) -> Download | None:
    if source.git:
        address = source.git if git.is_address(source.git) else str(full_path(source.git, folder))
        return git.clone(address, source.ref)
    if source.pypi:
        return wheels.from_index(source.pypi)
    if source.path and is_url(source.path):
        return archives.from_url(source.path)
    if source.path and source.is_packed and (file := _existing(source, full_path(source.path, folder))).is_file():
        return wheels.from_file(file) if source.path.endswith(".whl") else archives.from_file(file)
    return None


def _installed(source: Source, name: str, folder: Path) -> Located:
    try:
        found = installed.find(name, folder)
    except MissingSource as error:
        raise type(error)(f"{error} If you no longer use it, run `kb remove {source.name}`.") from error
    if source.subdir:
        raise KbError(f'an installed package takes no subdir. Name a submodule, as in "package: {name}.core".')
    if not found.root and not source.inspect:
        raise KbError(f'{name} has no Python source. To import it and read that, set "inspect: true" (--inspect).')
    is_folder = found.root and found.root.is_dir()
    located = Located(
        found.root,
        package=found.name.removesuffix("-stubs") if is_folder else owner_of(found.name) or None,
        python=found.python,
        binaries=installed.binaries(found) if source.inspect else None,
        is_installed_copy=not found.is_editable,
        python_version=found.environment.version if found.is_standard else None,
        portions=found.portions,
        lenders=tuple(f"./{name}" if found.siblings else f"../{name}" for name in found.lenders),
        watched=found.watched,
    )
    if found.root and found.siblings:
        return replace(located, root=found.root.parent, package=None, parts=(found.root.name, *found.siblings))
    return located


def _subdir(source: Source) -> str:
    return (source.subdir or "").replace("\\", "/").strip("/")


def _existing(source: Source, path: Path) -> Path:
    if not path.exists():
        raise MissingSource(
            f"{path} does not exist. Restore it, fix its path in kb.yaml, "
            f"or run `kb remove {source.name}`. The store is unchanged."
        )
    return path.resolve()


def _inside(copy: Path, source: Source) -> Path:
    """An archive's `subdir` may start with the archive's one top folder, or inside it."""
    if source.path and not source.path.endswith(".whl") and not (source.subdir and (copy / _subdir(source)).exists()):
        copy = archives.top_folder(copy)
    root = (copy / _subdir(source)).resolve()
    if not root.is_relative_to(copy.resolve()):
        raise KbError(f'its subdir "{source.subdir}" leads outside the download. Give a folder inside it.')
    if not root.exists():
        folders = ", ".join(sorted(path.name for path in copy.glob("[!.]*") if path.is_dir())[:20]) or "none"
        raise KbError(f'the download has no "{source.subdir}". Fix its subdir. The folders at its top: {folders}.')
    return root
