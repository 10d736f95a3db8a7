"""The dependencies that a repository declares, in any of the usual files. Nothing is run to find them."""

import ast
import configparser
import os
import re
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from packaging.markers import Marker
from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from kb.config.project import boundary
from kb.errors import KbError
from kb.ingest.sources import finder
from kb.ingest.sources.environment import Environment
from kb.limits import read_bytes

# What pip takes in place of a name.
_FILE_OR_EGG = re.compile(
    r".*[#&]egg=([\w.-]+)"
    r"|(?:.*/)?([\w.]+)-\d[^/]*\.(?:whl|tar|tgz|zip)\b"
    r"|git\+(?>.+?//.*?/)[^@]*?(?<![\w-])([\w-]++)(?:\.git)?/?(?:[@#]|$)"
)
_FAULTS = (OSError, ValueError, SyntaxError, AttributeError, TypeError, LookupError, RecursionError, configparser.Error)
_INCLUDE = re.compile(r"(?:-r|--requirement[\s=]|file:)\s*(.+)")
_FOR_DEVELOPERS = re.compile(
    r"(?i)(?<![a-z])(?:dev(?:el|elop|elopment|tools)?|(?:py)?test(?:s|ing)?|docs?|documentation|lint(?:ers?|ing)?|types?"
    r"|typing|typecheck(?:ing)?|mypy|coverage|build|bench(?:marks?)?|release|ci|qa|constraints)(?![a-z])"
)


@dataclass(frozen=True, slots=True)
class Dependency:
    name: str
    is_required: bool  # And not an extra's or a group's.
    versions: str = ""  # Such as ">=1,<2".


class Declared:
    """What a folder declares for this environment, less what only its developers need."""

    def __init__(self, folder: Path, environment: Environment | None, log: Callable[[str], object]) -> None:
        self.files: list[Path] = []  # Those that were read, and the folders in which more would be.
        self._environment, self._log, self._top = environment, log, boundary(folder)
        self._own = {"python"}
        found = list(self._of_folder(folder))
        self.dependencies = [one for one in found if one.name not in self._own]

    def _of_folder(self, folder: Path) -> Iterator[Dependency]:
        self.files += [folder, folder / "requirements"]
        named = {"pyproject.toml": self._pyproject, "setup.cfg": self._setup_cfg, "setup.py": self._setup_py}
        readers: dict[Path, Callable[[Path], Iterator[Dependency]]]
        readers = {folder / name: read for name, read in (named | {"Pipfile": self._pipfile}).items()}
        lists = [*folder.glob("*requirements*.*"), *folder.glob("requirements/*.*")]
        for file in sorted(file for file in lists if file.suffix in (".txt", ".in")):
            # What pip-compile writes beside NAME.in has the dependencies of the dependencies too.
            if not _FOR_DEVELOPERS.search(file.stem) and (file.suffix == ".in" or file.with_suffix(".in") not in lists):
                readers[file] = partial(self._of_file, is_required=file.stem in ("requirements", "base"))
        for file, read in readers.items():
            try:
                yield from read(file) if file.is_file() else ()
            except _FAULTS as error:
                cause = " ".join(str(getattr(error, "strerror", error))[:200].split())
                raise KbError(f"{file}: cannot read its dependencies: {cause}.") from error

    def _pyproject(self, file: Path) -> Iterator[Dependency]:
        settings: Any = tomllib.loads(self._text(file))
        project, tool = settings.get("project", {}), settings.get("tool", {})
        poetry, workspace = tool.get("poetry", {}), tool.get("uv", {}).get("workspace", {})
        if file.parent == self.files[0]:  # A member of a workspace may be another's dependency.
            self._own.add(canonicalize_name(project.get("name", "python")))
        yield from self._of_lines(project.get("dependencies", ()), file, is_required=True)
        groups = settings.get("dependency-groups", {})
        wanted = _for_users(groups)
        for group in wanted:  # The list grows while it is read.
            included = (groups.get(one.get("include-group"), ()) for one in group if isinstance(one, dict))
            wanted += [other for other in included if other not in wanted]
        for group in (*_for_users(project.get("optional-dependencies", {})), *wanted):
            yield from self._of_lines((one for one in group if isinstance(one, str)), file, is_required=False)
        if "dependencies" in project.get("dynamic", ()):
            yield from self._dynamic(file, project.get("name", ""), tool)
        yield from self._of_table(poetry.get("dependencies", {}), is_required=True)
        for group in _for_users(poetry.get("group", {})):
            yield from self._of_table(group.get("dependencies", {}), is_required=False)
        members, excluded = (_folders(file.parent, workspace.get(key, ())) for key in ("members", "exclude"))
        for member in sorted(members - excluded):
            yield from self._of_folder(member) if member not in self.files else ()

    def _dynamic(self, file: Path, name: str, tool: Any) -> Iterator[Dependency]:
        """The files that setuptools or hatchling would read, or else what the project's own install recorded."""
        hook = tool.get("hatch", {}).get("metadata", {}).get("hooks", {}).get("requirements_txt", {})
        named = tool.get("setuptools", {}).get("dynamic", {}).get("dependencies", {}).get("file") or hook.get("files")
        lines = [f"-r {one}" for one in ([named] if isinstance(named, str) else named or ())]
        if not lines and self._environment and (own := finder.distribution(name, self._environment)):
            lines = own.requires or []
        return self._of_lines(lines, file, is_required=True)

    def _setup_cfg(self, file: Path) -> Iterator[Dependency]:
        parser = configparser.ConfigParser(interpolation=None, strict=False)
        parser.read_string(re.sub(r"(?<=\S)[^\S\n]+", " ", self._text(file)), file.name)  # It is slow on many spaces.
        required = parser.get("options", "install_requires", fallback="")
        yield from self._of_lines(required.splitlines(), file, is_required=True)
        for extra in _for_users(dict(parser).get("options.extras_require", {})):
            yield from self._of_lines(extra.splitlines(), file, is_required=False)

    def _setup_py(self, file: Path) -> Iterator[Dependency]:
        """The texts that `install_requires` lists, in place or by a variable."""
        nodes = list(ast.walk(ast.parse(text))) if "install_requires" in (text := self._text(file)) else []
        variables = {ast.unparse(node.targets[0]): node.value for node in nodes if isinstance(node, ast.Assign)}
        for given in (node.value for node in nodes if isinstance(node, ast.keyword) and node.arg == "install_requires"):
            items = getattr(variables.get(ast.unparse(given), given), "elts", ())
            lines = (str(item.value) for item in items if isinstance(item, ast.Constant))
            yield from self._of_lines(lines, file, is_required=True)

    def _pipfile(self, file: Path) -> Iterator[Dependency]:
        return self._of_table(tomllib.loads(self._text(file)).get("packages", {}), is_required=True)

    def _of_table(self, table: Mapping[str, Any], *, is_required: bool) -> Iterator[Dependency]:
        """Poetry's or Pipenv's, in which any other key may make a dependency optional."""
        for name, value in table.items():
            if not isinstance(value, dict) or "markers" not in value or self._holds(Marker(value["markers"])):
                is_plain = isinstance(value, str) or set(map(str, value)) <= {"version", "extras", "source", "markers"}
                yield Dependency(canonicalize_name(name), is_required and is_plain)

    def _of_file(self, file: Path, *, is_required: bool) -> Iterator[Dependency]:
        if file.resolve() not in self.files:
            lines = self._text(file).replace("\\\n", " ").splitlines()
            yield from self._of_lines(lines, file, is_required=is_required)

    def _of_lines(self, lines: Iterable[str], file: Path, *, is_required: bool) -> Iterator[Dependency]:
        for written in lines:
            line = re.sub(r"(^|\s)#.*|^\s*(-e|--editable)[\s=]*|\s--(hash|config-settings).*", "", written).strip()
            if included := _INCLUDE.fullmatch(line):
                # Before Python 3.14, Path.is_file raises an error for a name that is too long.
                if os.path.isfile(other := file.parent / included[1].strip("'\"")):  # noqa: PTH113
                    yield from self._of_file(other, is_required=is_required)
                elif line.startswith("-"):
                    self._log(f"warning: {file.name} includes a file that is not on this machine, which is skipped.")
            elif (found := _requirement(line)) and (not found.marker or self._holds(found.marker)):
                yield Dependency(canonicalize_name(found.name), is_required, str(found.specifier))
            elif not found and re.fullmatch(r"[^-./\\][^/\\]*", line):  # It is no option, folder or address.
                self._log(f"warning: {file.name}: {line[:60]!r} is not a requirement, and is skipped. Correct it.")

    def _holds(self, marker: Marker) -> bool:
        python = self._environment if self._environment and self._environment.version else None
        known = {"python_version": python.short_version, "python_full_version": python.version} if python else {}
        return marker.evaluate(known)

    def _text(self, file: Path) -> str:
        self.files.append(real := file.resolve())
        if not real.is_relative_to(self._top):  # Warnings quote its lines, and a repository can name any file.
            self._log(f"warning: {real} is outside {self._top}, and is skipped. Add its packages with `kb add`.")
            return ""
        try:
            return re.sub(r"\r\n?", "\n", read_bytes(file).decode("utf-8-sig"))
        except UnicodeError as error:
            raise KbError(f"{file}: not UTF-8. Save it as UTF-8; PowerShell's `>` writes UTF-16.") from error


def _for_users(groups: Mapping[str, Any]) -> list[Any]:
    return [group for name, group in groups.items() if not _FOR_DEVELOPERS.search(name)]


def _folders(top: Path, patterns: Iterable[str]) -> set[Path]:
    inside = (pattern for pattern in patterns if Path(pattern).parts and not Path(pattern).is_absolute())
    return {found.resolve() for pattern in inside for found in top.glob(pattern) if found.is_dir()}


def _requirement(line: str) -> Requirement | None:
    """None for an option, or for a folder such as the project's own."""
    with suppress(InvalidRequirement):
        if not (found := Requirement(line)).name.endswith((".whl", ".gz", ".bz2", ".xz", ".tgz", ".zip")):
            return found
    with suppress(InvalidRequirement):
        if not line.startswith("-") and (match := _FILE_OR_EGG.match(line)):
            return Requirement(match[match.lastindex or 1])
    return None
