"""A package in the project's environment, which need not be kb's own."""

import os
import re
import sys
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from kb.digest import digest
from kb.errors import KbError, MissingSource
from kb.git import may_be_tracked
from kb.ingest.sources import finder
from kb.ingest.sources.editables import text_of
from kb.ingest.sources.environment import Environment, ask_interpreter, interpreter_of
from kb.ingest.sources.environment_choice import environments, watched_paths
from kb.ingest.sources.lenders import lenders
from kb.ingest.sources.walk import walk
from kb.names.dotted import last_part, library_of

_COMPILED = (".so", ".pyd")
_FROM = re.compile(r"^ *from (_?[A-Za-z]\w*)[\w.]* import ", re.MULTILINE)
_STAR = re.compile(r"^ *from (\w+) import \*", re.MULTILINE)
_RENAMED = re.compile(r"^ *import (\w+) as (\w+)", re.MULTILINE)
_EXPORTS = re.compile(r"^__all__\b[^\n\[(]*[\[(][^\])]*", re.MULTILINE)


class NotInstalled(MissingSource):
    """None of the project's environments has the package."""


@dataclass(frozen=True, slots=True)
class Installed:
    name: str  # As it is imported, or NAME-stubs.
    environment: Environment
    place: Path | None  # Its folder, its file or its binary. None where it is built into the interpreter.
    root: Path | None = None  # Where its source is. A binary may have a stub beside it.
    portions: tuple[Path, ...] = ()  # The other folders of a namespace package.
    siblings: tuple[str, ...] = ()  # The packages and modules beside `root` whose objects it re-exports.
    lenders: tuple[str, ...] = ()  # The same for other distributions, of which only those objects are read.
    watched: tuple[Path, ...] = ()

    @property
    def is_standard(self) -> bool:
        """Whether it is part of the standard library."""
        if not self.place or not (library := self.environment.standard_library):
            return not self.place
        return _is_in_library(self.place, library)

    @property
    def is_editable(self) -> bool:
        """Whether it is read from a working copy, and not from where an installer put it."""
        sites = [site.resolve() for site in self.environment.sites]
        return bool(self.place and not self.is_standard and not any(map(self.place.is_relative_to, sites)))

    @property
    def python(self) -> str:
        """The interpreter that imports it. The standard library's is the one that the environment was made from."""
        library = self.environment.standard_library
        if library and self.is_standard and not self.environment.is_active:
            exact = library.parent.with_name("bin") / library.name
            return str(exact if exact.is_file() else interpreter_of(library.parent) or sys.executable)
        return self.environment.python


def _is_in_library(path: Path, library: Path) -> bool:
    is_inside = any(path.is_relative_to(folder.resolve()) for folder in (library, library.with_name("DLLs")))
    return is_inside and not path.is_relative_to(library.resolve() / "site-packages")


def find(name: str, project: Path) -> Installed:
    """The installed module of that name, dotted or not, or the main one of the distribution of that name."""
    if not re.fullmatch(r"\w[\w.-]*", name):
        raise KbError(f'"{name}" is not the name of a package. Give a folder or a file as a path.')
    tried: list[Environment] = []
    for environment in environments(project):
        tried.append(environment)
        found = _installed(name, tried, project)
        for other in [] if found else [*finder.import_names(name, environment)[:1], f"{name}-stubs"]:
            found = found or _installed(other, tried, project)
        if found:
            return found
    is_standard = library_of(name) in sys.stdlib_module_names
    own = ask_interpreter(Path(sys.executable)) if is_standard and not tried else None  # There is no other Python.
    if own and (found := _installed(name, [own], project)):
        return found
    raise _missing(name, tried)


def _missing(name: str, tried: list[Environment]) -> KbError:
    top = library_of(name)
    for archive in (
        entry for one in tried for entry in one.search_path if entry.is_file() and zipfile.is_zipfile(entry)
    ):
        if any((zipfile.Path(archive) / member).exists() for member in (top, f"{top}.py")):
            return KbError(f"{name} is installed inside an archive ({archive}). Unpack it, and add the folder.")
    if top in sys.stdlib_module_names and tried and not tried[0].standard_library:
        cause = f"the standard library of {tried[0].folder} was not found from its pyvenv.cfg"
    elif tried:
        cause = f"{name} is not installed in {' or '.join(f'{one.folder} (Python {one.version})' for one in tried)}"
    else:
        cause = f"{name} is not installed for this project, which has no environment. kb's own does not count"
    return NotInstalled(f"{cause}. Activate the environment that has it, or read its wheel with `kb add pypi:{top}`.")


def distributions(names: list[str], project: Path) -> dict[str, list[Installed]]:
    """The packages of those that are installed, in the first environment that has any of them."""
    for environment in environments(project):
        found = {}
        for name in names:
            packages = (_installed(one, [environment], project) for one in finder.import_names(name, environment))
            found[name] = [package for package in packages if package]
        if any(found.values()):
            return {name: packages for name, packages in found.items() if packages}
    return {}


def python_version(project: Path) -> str:
    """The version of the project's Python, such as 3.12."""
    versions = (one.short_version for one in environments(project) if one.version)
    return next(versions, f"{sys.version_info.major}.{sys.version_info.minor}")


def binaries(found: Installed) -> str:
    """A digest of what importing depends on and no reader sees: the interpreter's version, and the compiled files."""
    files = walk(found.place, (), _COMPILED, published=True).files.values() if found.place else ()
    compiled = [(str(file), file.stat()) for file in files if file.suffix in _COMPILED]
    stamps = [(file, facts.st_size, facts.st_mtime_ns) for file, facts in compiled]
    return digest((found.environment.version, stamps)).hex()


def watched_for(tried: Iterable[Environment], project: Path) -> tuple[Path, ...]:
    """The paths that change when a package or an environment comes or goes."""
    own = (path for one in tried for path in (one.folder / "pyvenv.cfg", *one.search_path))
    return tuple(dict.fromkeys((*watched_paths(project), *own)))


def _installed(name: str, tried: list[Environment], project: Path) -> Installed | None:
    """The module as the last of these environments has it."""
    environment, folders = tried[-1], watched_paths(project)
    if (places := finder.module_places(name, environment)) is None:
        return None
    found = Installed(name, environment, None, watched=watched_for(tried, project))
    if not places:
        return found

    def checked(path: Path) -> Path:
        return _resolved(path, environment, folders[-1])

    # Where an installer links each file, as setuptools' strict mode does, the package is where the links lead.
    first = places[0] / "__init__.py"
    is_linked = first.is_symlink() and first.resolve().parts[-2:] == first.parts[-2:]
    place, *portions = dict.fromkeys([checked(first).parent] if is_linked else map(checked, places))
    root = place if place.is_dir() or place.suffix == ".py" else None
    for stub in () if root else (place.with_name(last_part(name) + end) for end in (".pyi", "-stubs")):
        root = root or (checked(stub) if stub.exists() else None)
    siblings = _reexported_from(root) if root and "." not in name and not portions else []
    found = replace(found, place=place, root=root, portions=tuple(portions), siblings=tuple(siblings))
    is_library = root and root.is_dir() and "." not in name and not found.is_standard and not found.is_editable
    found = replace(found, lenders=lenders(root, siblings)) if root and is_library else found
    for other in (*siblings, *found.lenders):
        checked((root or place).with_name(other.rstrip("/")))
    return found


def _resolved(path: Path, environment: Environment, repository: Path) -> Path:
    """The real path. Reading a package needs no consent, so what came with the repository may not lead out of it."""
    real = Path(os.path.realpath(path))
    library = environment.standard_library
    if real.is_relative_to(repository):
        return real
    if environment.is_tracked:
        if library and _is_in_library(real, library):
            return real
        culprit: Path | None = environment.folder
    else:
        links = (
            one for one in (path, *path.parents) if one.is_symlink() and one.parent.resolve().is_relative_to(repository)
        )
        if not (culprit := next(filter(may_be_tracked, links), None)):
            return real
    raise KbError(
        f"{culprit} came with the repository, and leads outside it, to {real}. If you trust that, add it by its path."
    )


def _reexported_from(root: Path) -> list[str]:
    """The packages and modules beside this one whose objects it re-exports: _pytest for pytest, posixpath for os,
    pydantic_core for pydantic, attr for attrs."""
    text = text_of(root / "__init__.py" if root.is_dir() else root)
    exports = re.findall(r"\w+", " ".join(_EXPORTS.findall(text)))
    own = root.stem
    private = [name for name in _FROM.findall(text) if name.startswith(("_", f"{own}_")) or f"{name}s" == own]
    found = {name for name in private if (root.parent / name / "__init__.py").is_file()}
    modules = [*private, *_STAR.findall(text), *(name for name, alias in _RENAMED.findall(text) if alias in exports)]
    modules += [name for file in root.glob("*.py") for name in _STAR.findall(text_of(file))]
    while modules:
        file = root.with_name(f"{modules.pop()}.py")
        if file.name not in found and file.is_file():
            found.add(file.name)
            modules += _STAR.findall(text_of(file))
    if (stubs := root.with_name(f"{root.name}-stubs")).is_dir() and any(f.suffix in _COMPILED for f in root.glob("*")):
        found.add(stubs.name)
    return sorted(found - {root.name})
