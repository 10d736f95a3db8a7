"""Finds a module's files in an environment as its import system would, without importing anything."""

import os
import re
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from kb.ingest.sources.editables import hooked_modules, path_entries
from kb.ingest.sources.environment import Environment
from kb.names import dotted

_NOT_SHIPPED_ON_PURPOSE = {"test", "tests", "testing", "doc", "docs", "example", "examples", "benchmarks", "scripts"}
_NOT_SHIPPED_ON_PURPOSE |= {"setup", "conftest", "noxfile"}


def module_places(name: str, environment: Environment) -> list[Path] | None:
    """A package's folders or a module's file. It is empty for what is built in, and None for what is not there."""
    top, *rest = dotted.parts(name)
    if top == "__main__" or not all(map(str.isidentifier, (top.removesuffix("-stubs"), *rest))):
        return None
    version, hooked = environment.short_version, environment.hooked_modules()
    places: list[Path] = list(environment.search_path)
    for depth, part in enumerate((top, *rest), 1):
        prefix = ".".join((top, *rest)[:depth])
        places = _first([folder / part for folder in places], version)
        if prefix in hooked and not any(_is_module(place, version) for place in places):
            places = _first([hooked[prefix]], version) or places
    if places:
        return places
    return [] if name in environment.built_in else None


def _first(candidates: list[Path], version: str) -> list[Path]:
    """The first package or module among paths that lack a suffix, or else all the folders of a namespace package."""
    for candidate in candidates:
        if _file(candidate / "__init__", version):
            return [candidate]
        if file := _file(candidate, version):
            return [file]
    return list(filter(os.path.isdir, candidates))


def _is_module(place: Path, version: str) -> bool:
    return place.is_file() or bool(_file(place / "__init__", version))


def _file(stem: Path, version: str) -> Path | None:
    """The extension module for this version of Python, or else the source."""
    tag = rf"\.(?:abi3t?|(?:cpython-|cp|pypy){version.replace('.', '')}[a-z]*-[\w-]+)"
    fits = re.compile(rf"{re.escape(stem.name)}(?:(?:{tag})?\.(?:so|pyd)|\.py)").fullmatch
    try:
        names = [name for name in os.listdir(stem.parent) if fits(name)]  # noqa: PTH208
    except (OSError, ValueError):
        return None
    files = (stem.with_name(name) for name in sorted(names, key=lambda name: (name.endswith(".py"), name)))
    return next(filter(os.path.isfile, files), None)


def distribution(name: str, environment: Environment) -> metadata.Distribution | None:
    folders = list(map(str, environment.search_path))
    return next(iter(metadata.distributions(name=name, path=folders)), None) if name else None


def import_names(name: str, environment: Environment) -> list[str]:
    """What a distribution such as PyYAML is imported as, the largest first. In a namespace, only its own part."""
    if not (found := distribution(name, environment)):
        return []
    try:
        files, listed = found.files or [], (found.read_text("top_level.txt") or "").split()
    except (ValueError, TypeError):  # Its RECORD is damaged.
        files, listed = [], []
    own = name.lower().replace("-", "_")
    names = _public(_names_of([file.parts for file in files if file.suffix in (".py", ".pyi", ".so", ".pyd")]))
    if not names:  # An editable install lists none of its modules, but only a .pth file that leads to them.
        site, pths = Path(str(found.locate_file(""))), [file.name for file in files if file.suffix == ".pth"]
        names = [hooked for pth in pths for hooked in hooked_modules(site, pth)] or listed
        names = _public(names or (one for pth in pths for folder in path_entries(site, pth) for one in _in(folder)))
        return sorted(set(names or [own]), key=lambda one: (one != own, one))
    return sorted(set(names), key=lambda one: (-names.count(one), one))


def _names_of(files: list[tuple[str, ...]]) -> list[str]:
    """For each file, the outermost package that holds it, or else its own module."""
    packages = {parts[:-1] for parts in files if parts[-1].startswith("__init__.")}
    names = []
    for parts in files:
        holder = next((parts[:depth] for depth in range(1, len(parts)) if parts[:depth] in packages), None)
        names.append(".".join(holder or (*parts[:-1], parts[-1].partition(".")[0])))
    return names


def _in(folder: Path) -> list[str]:
    """The packages of a project's folder, or else its modules, or else the packages in its namespaces."""
    for pattern in ("*/__init__.py", "*.py", "*/*/__init__.py"):
        if names := _public(_names_of([file.relative_to(folder).parts for file in folder.glob(pattern)])):
            return names
    return []


def _public(names: Iterable[str]) -> list[str]:
    return [
        name
        for name in names
        if all(part.removesuffix("-stubs").isidentifier() and part[0] != "_" for part in dotted.parts(name))
        and dotted.library_of(name) not in _NOT_SHIPPED_ON_PURPOSE
    ]
