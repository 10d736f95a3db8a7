"""The sources that a repository suggests: its own documents and packages, and its installed dependencies."""

import posixpath
import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatch
from itertools import takewhile
from pathlib import Path, PurePosixPath
from typing import Any

from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from kb.config.model import Source
from kb.config.project import DEPENDENCY_FILES, dependency_folder
from kb.errors import KbError
from kb.ingest.formats import PYTHON, YAML, Takes, suffixes
from kb.ingest.python.conventions import conventions_of
from kb.ingest.sites.mkdocs import SETTINGS_FILES
from kb.ingest.sites.unpublished import escaped
from kb.ingest.sources import finder, installed
from kb.ingest.sources.walk import walk
from kb.yamlfile import shipped

_NAME = re.compile(r"([A-Za-z0-9][\w.-]*)\s*(?:$|[\[(<>=!~;@]|--)")
_FILE_OR_EGG = re.compile(
    r".*[#&]egg=([\w.-]+)"
    r"|(?:.*/)?([\w.]+)-\d[^/]*\.(?:whl|tar\.gz|zip)\b"
    r"|git\+(?>.+?//.*?/)[^@]*?(?<![\w-])([\w-]++)(?:\.git)?/?(?:[@#]|$)"
)
_VERSIONS = re.compile(r"(?:[<>]=?|[=!~]=)\s*\d[\w.*+!]*")
_INCLUDE = re.compile(r"(?:-r|--requirement[\s=])\s*(.+)")
_FOR_DEVELOPERS = re.compile(r"(?i)dev|test|doc|lint|typ(e|ing)|mypy|build|bench|release|^ci$|^qa$")


@dataclass(frozen=True, slots=True)
class _Dependency:
    name: str
    is_required: bool  # And not an extra's, or one for some platforms only.
    versions: str = ""  # Such as ">=1,<2".


def discover(folder: Path) -> list[Source]:
    """One source for each package, and one for the rest, so that the documents' links to each other resolve."""
    wanted = set(suffixes(Takes.PAGE, Takes.CODE)).difference(PYTHON)  # Python's files go by their packages.
    files = [PurePosixPath(path) for path in walk(folder, (), (*wanted, *PYTHON, *YAML)).files]
    packages = _packages(files)
    fixtures = _fixture_pages(files)
    sources = [
        Source(name or folder.name, path=str(path), exclude=_patterns(fixtures, path))
        for name, path in packages.items()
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
        sources.insert(0, Source("docs", path=str(top), exclude=exclude))
    return sources


def _fixture_pages(files: list[PurePosixPath]) -> dict[PurePosixPath, PurePosixPath]:
    """The pages that tests take as input, each with the outermost folder of tests that it is in."""
    known = shipped("sites")["fixtures"]
    with_code = {up for file in files if file.suffix in PYTHON or file.name in SETTINGS_FILES for up in file.parents}
    found = {}
    for page in (file for file in files if file.suffix.lower() in suffixes(Takes.PAGE)):
        folders = list(takewhile(lambda folder: folder.name.lower() not in known["manuals"], reversed(page.parents)))
        tests = [folder for folder in folders if any(fnmatch(folder.name, name) for name in known["tests"])]
        is_sure = len(tests) > 1 or any(folder in with_code or folder.name in known["only_tests"] for folder in tests)
        if is_sure:
            found[page] = tests[0]
    return found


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
        if not is_aside and not folders.intersection(folder.parents):
            found.setdefault(folder.name, folder)
    return found


def _is_loose_module(file: PurePosixPath) -> bool:
    is_near = file.suffix in PYTHON and str(file.parent) in (".", "src")
    return is_near and file.stem not in ("setup", "conf", "conftest", "noxfile")


def dependency_sources(project: Path, *, inspect: bool, log: Callable[[str], object]) -> list[Source]:
    """A source for each package of each dependency. What is left out is logged."""
    here = Path.cwd()
    starts = (here,) if here.is_relative_to(project) else (project, here)
    if not (folder := next(filter(None, map(dependency_folder, starts)), None)):
        raise KbError(f"there is no {' or '.join(DEPENDENCY_FILES)} in {starts[0]} or above it.")
    named = [*_of_pyproject(folder / "pyproject.toml"), *_of_requirements(folder / "requirements.txt", set(), log)]
    found = installed.distributions(list(dict.fromkeys(one.name for one in named)), project)
    missing = dict.fromkeys(one.name for one in named if one.is_required and one.name not in found)
    if not found:
        cause = f"none is installed ({', '.join(missing)}). Install them, or activate their environment"
        raise KbError(f"of the dependencies in {folder}, {cause}." if missing else f"{folder} names no dependencies.")
    _check_not_kbs_own(named, found)
    if missing:
        log(f"warning: skipped, since they are not installed: {', '.join(missing)}.")
    # Stubs describe a package that is a dependency itself.
    packages = {one.name: one for each in found.values() for one in each if not one.name.endswith("-stubs")}
    binaries = [name for name, package in packages.items() if not package.root and not inspect]
    if skipped := [name for name, each in found.items() if all(one.name in binaries for one in each)]:
        log(f"warning: skipped, since they have no Python source: {', '.join(skipped)}. --inspect reads them.")
    return [Source(name, package=name) for name in packages if name not in binaries]


def _check_not_kbs_own(named: list[_Dependency], found: dict[str, list[installed.Installed]]) -> None:
    """Refuse the environment that kb runs in if it has a version that the project rules out."""
    for wanted in (one for one in named if one.is_required and one.name in found):
        environment = found[wanted.name][0].environment
        if environment.is_kbs and (copy := finder.distribution(wanted.name, environment)):
            with suppress(ValueError):
                if not SpecifierSet(wanted.versions).contains(copy.version, prereleases=True):
                    raise KbError(
                        f"the project needs {wanted.name}{wanted.versions}, and {environment.folder}, where kb is "
                        f"installed, has {copy.version}. Activate the project's environment, or install that version."
                    )


def _of_pyproject(file: Path) -> Iterator[_Dependency]:
    """Its dependencies and those of its extras, except extras for development, such as `dev` and `docs`."""
    if not file.is_file():
        return
    try:
        settings: Any = tomllib.loads(_text(file))
        project, poetry = settings.get("project", {}), settings.get("tool", {}).get("poetry", {})
        extras = project.get("optional-dependencies", {})
        found = [_dependency(text) for text in project.get("dependencies", ())]
        found += [_dependency(f"{text};") for key in extras if not _FOR_DEVELOPERS.search(key) for text in extras[key]]
        for name, value in poetry.get("dependencies", {}).items():
            is_plain = isinstance(value, str) or set(map(str, value)) <= {"version", "extras", "source"}
            found.append(_Dependency(canonicalize_name(name), is_plain))
        own = canonicalize_name(project.get("name", "python"))
    except (tomllib.TOMLDecodeError, AttributeError, TypeError) as error:
        raise KbError(f"{file}: cannot read its dependencies: {error}.") from error
    yield from (one for one in found if one and one.name not in (own, "python"))


def _of_requirements(file: Path, seen: set[Path], log: Callable[[str], object]) -> Iterator[_Dependency]:
    if file.resolve() in seen or not (seen or file.is_file()):
        return
    seen.add(file.resolve())
    for written in re.sub(r"\\\r?\n", " ", _text(file)).splitlines():
        line = re.sub(r"(^|\s)#.*|^\s*(-e|--editable)[\s=]*", "", written).strip()
        if included := _INCLUDE.fullmatch(line):
            if (other := file.parent / included[1].strip("'\"")).is_file():
                yield from _of_requirements(other, seen, log)
            else:
                log(f"warning: {file.name} includes a file that is not on this machine, which is skipped.")
        elif not line.startswith("-") and (found := _dependency(line)):
            yield found


def _dependency(text: str) -> _Dependency | None:
    """The dependency that a requirement names, or None for a folder, such as the project's own."""
    named = _NAME.match(text.strip())
    match = named if named and not named[1].endswith((".whl", ".gz", ".zip")) else _FILE_OR_EGG.match(text)
    if not match:
        return None
    versions = ",".join(_VERSIONS.findall(text)) if match is named and "@" not in text else ""
    return _Dependency(canonicalize_name(match[match.lastindex or 1]), ";" not in text, versions)


def _text(file: Path) -> str:
    try:
        return file.read_text("utf-8-sig")
    except UnicodeError as error:
        raise KbError(f"{file}: not UTF-8. Save it as UTF-8; PowerShell's `>` writes UTF-16.") from error
