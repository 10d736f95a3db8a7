"""The sources that a repository suggests: its own documents and packages, and its installed dependencies."""

import posixpath
from collections.abc import Callable
from contextlib import suppress
from fnmatch import fnmatch
from itertools import takewhile
from pathlib import Path, PurePosixPath

from packaging.specifiers import SpecifierSet

from kb.config.model import Source
from kb.config.project import dependency_folder
from kb.errors import KbError
from kb.ingest.classify.places import Places
from kb.ingest.classify.taxonomy import load_taxonomy
from kb.ingest.formats import PYTHON, YAML, Takes, suffixes
from kb.ingest.python.conventions import conventions_of
from kb.ingest.sites.mkdocs import SETTINGS_FILES
from kb.ingest.sites.unpublished import escaped
from kb.ingest.sources import finder, installed
from kb.ingest.sources.declared import Declared, Dependency
from kb.ingest.sources.environment import Environment
from kb.ingest.sources.environment_choice import environments
from kb.ingest.sources.walk import walk
from kb.yamlfile import shipped


def discover(folder: Path) -> list[Source]:
    """One source for each package, and one for the rest, so that the documents' links to each other resolve."""
    wanted = set(suffixes(Takes.PAGE, Takes.CODE)).difference(PYTHON)  # Python's files go by their packages.
    files = [PurePosixPath(path) for path in walk(folder, (), (*wanted, *PYTHON, *YAML)).files]
    packages = _packages(files)
    fixtures = _fixture_pages(files)
    sources = [
        Source(name or folder.name, path=str(path), exclude=_patterns(fixtures, path))
        for name, path in packages.items()
        if not any(_is_one_of(part, "always") for part in path.parent.parts)
    ]
    rest = [
        file
        for file in files
        if (file.suffix.lower() in wanted or file.name in SETTINGS_FILES or _is_loose_module(file))
        and not any(map(file.is_relative_to, packages.values()))
        and file not in fixtures
    ]
    if rest:
        top = PurePosixPath(posixpath.commonpath([file.parent for file in rest]))
        inside = [path.relative_to(top) for path in packages.values() if path.is_relative_to(top)]
        others = {page: tests for page, tests in fixtures.items() if {*packages.values()}.isdisjoint(page.parents)}
        exclude = (*(escaped(f"/{path}/") for path in inside), *_patterns(others, top))
        sources.insert(0, Source(_name(folder, top), path=str(top), exclude=exclude))
    return sources


def _name(folder: Path, top: PurePosixPath) -> str:
    """A source's name is evidence for its pages' tags, so a folder such as `decisions` keeps its own."""
    taxonomy = load_taxonomy(None)
    return next(filter(Places(taxonomy.tags, taxonomy).named, reversed((folder.name, *top.parts))), "docs")


def _fixture_pages(files: list[PurePosixPath]) -> dict[PurePosixPath, PurePosixPath]:
    """The pages that belong to tests or to a demo, each with the outermost such folder that it is in."""
    known = shipped("sites")["fixtures"]
    with_code = {up for file in files if file.suffix in PYTHON or file.name in SETTINGS_FILES for up in file.parents}
    found = {}
    for page in (file for file in files if file.suffix.lower() in suffixes(Takes.PAGE)):
        folders = list(takewhile(lambda folder: folder.name.lower() not in known["manuals"], reversed(page.parents)))
        tests = [folder for folder in folders if _is_one_of(folder.name, "tests", "always")]
        if len(tests) > 1 or any(folder in with_code or _is_one_of(folder.name, "always") for folder in tests):
            found[page] = tests[0]
    return found


def _is_one_of(name: str, *lists: str) -> bool:
    return any(fnmatch(name, pattern) for key in lists for pattern in shipped("sites")["fixtures"][key])


def _patterns(fixtures: dict[PurePosixPath, PurePosixPath], root: PurePosixPath) -> tuple[str, ...]:
    """What to exclude of the source at `root`. Only pages, since a folder `test` may also hold an API."""
    inside = {(tests.relative_to(root), page.suffix) for page, tests in fixtures.items() if root in tests.parents}
    return tuple(f"/{escaped(str(tests))}/**/*{suffix}" for tests, suffix in sorted(inside))


def _packages(files: list[PurePosixPath]) -> dict[str, PurePosixPath]:
    """The outermost folders with __init__.py, by name. Of two with one name, the nearer is the real one."""
    conventions = conventions_of(Source(""))
    folders = {file.parent for file in files if file.stem == "__init__" and file.suffix in PYTHON}
    found: dict[str, PurePosixPath] = {}
    for folder in sorted(folders, key=lambda folder: (len(folder.parts), folder)):
        is_aside = any(conventions.no_api.match(part) or conventions.scripts.match(part) for part in folder.parts)
        is_aside |= any(map(conventions.maybe_tests.match, folder.parent.parts))
        if not is_aside and not folders.intersection(folder.parents):
            found.setdefault(folder.name, folder)
    return found


def _is_loose_module(file: PurePosixPath) -> bool:
    is_near = file.suffix in PYTHON and str(file.parent) in (".", "src")
    return is_near and file.stem not in ("setup", "conf", "conftest", "noxfile")


def dependency_sources(project: Path, *, inspect: bool, log: Callable[[str], object]) -> list[Source]:
    """The sources for the dependencies of the repository that the user is in, or else of the project's."""
    here = Path.cwd()
    starts = (here,) if here.is_relative_to(project) else (project, here)
    if not (folder := next(filter(None, map(dependency_folder, starts)), None)):
        raise KbError(f"there is no pyproject.toml or requirements.txt in {starts[0]} or above it.")
    if not (named := Declared(folder, next(environments(project), None), log).dependencies):
        raise KbError(f"{folder} names no dependencies.")
    return sources_for(named, project, inspect=inspect, log=log)


def sources_for(named: list[Dependency], project: Path, *, inspect: bool, log: Callable[[str], object]) -> list[Source]:
    """A source for each package of each dependency. What is left out is logged."""
    found = installed.distributions(list(dict.fromkeys(one.name for one in named)), project)
    missing = dict.fromkeys(one.name for one in named if (one.is_required or not found) and one.name not in found)
    if not found:
        cause = f"none is installed ({', '.join(missing)}). Install them, or activate their environment"
        raise KbError(f"of the repository's dependencies, {cause}.")
    check_not_kbs_own(named, next(iter(found.values()))[0].environment)
    if missing:
        log(f"warning: skipped, since they are not installed: {', '.join(missing)}.")
    # Stubs describe a package that is a dependency itself.
    packages = {one.name: one for each in found.values() for one in each if not one.name.endswith("-stubs")}
    binaries = [name for name, package in packages.items() if not package.root and not inspect]
    if skipped := [name for name, each in found.items() if all(one.name in binaries for one in each)]:
        log(f"warning: skipped, since they have no Python source: {', '.join(skipped)}. --inspect reads them.")
    return [Source(name, package=name) for name in packages if name not in binaries]


def check_not_kbs_own(named: list[Dependency], environment: Environment) -> None:
    """Refuse the environment that kb runs in if it has a version that the project rules out."""
    for wanted in (one for one in named if one.is_required and environment.is_kbs):
        copy = finder.distribution(wanted.name, environment)
        with suppress(ValueError):
            if copy and not SpecifierSet(wanted.versions).contains(copy.version, prereleases=True):
                raise KbError(
                    f"the project needs {wanted.name}{wanted.versions}, and {environment.folder}, where kb is "
                    f"installed, has {copy.version}. Activate the project's environment, or install that version."
                )
