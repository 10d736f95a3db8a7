"""A package in the user's active environment, which need not be kb's own."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from kb.digest import digest
from kb.errors import KbError, MissingSource
from kb.git import repository_of

_FINDER = Path(__file__).with_name("finder.py")
_TIME_LIMIT = 30  # Seconds.
_COMPILED = (".so", ".pyd")
_FROM = re.compile(r"^ *from (_?[A-Za-z]\w*)[\w.]* import ", re.MULTILINE)
_STAR = re.compile(r"^ *from (\w+) import \*", re.MULTILINE)
_RENAMED = re.compile(r"^ *import (\w+) as (\w+)", re.MULTILINE)
_EXPORTS = re.compile(r"^__all__\b[^\n\[(]*[\[(][^\])]*", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class _Answer:
    name: str
    places: list[str]
    version: str


@dataclass(frozen=True, slots=True)
class _Environment:
    python: str
    # Those of an environment that is not active. kb's own Python searches them, so that nothing of the project's runs.
    folders: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Installed:
    name: str  # As it is imported, or NAME-stubs.
    python: str
    python_version: str
    place: Path | None  # Its folder, its file or its binary. None where it is built into the interpreter.
    portions: tuple[Path, ...] = ()  # The other folders of a namespace package.

    @property
    def root(self) -> Path | None:
        """Where its source is. A binary may have a stub beside it."""
        if not self.place or self.place.is_dir() or self.place.suffix == ".py":
            return self.place
        stubs = (self.place.with_name(f"{self.name.rpartition('.')[2]}{end}") for end in (".pyi", "-stubs"))
        return next((stub for stub in stubs if stub.exists()), None)


def find(name: str, project: Path) -> Installed:
    """`name` is a module's, dotted or not, or that of the distribution that holds it."""
    environments = _environments(project)
    for environment in environments:
        if found := _ask(environment, "module", [name]).get(name):
            if found[0].place and not found[0].place.exists():
                raise KbError(
                    f"{name} is installed inside an archive ({found[0].place}). Unpack it, and add the folder."
                )
            return found[0]
    raise MissingSource(
        f"{name} is not installed for {' or '.join(dict.fromkeys(one.python for one in environments))}. "
        f"Activate the environment that has it, or read its wheel with `kb add pypi:{name.partition('.')[0]}`."
    )


def distributions(names: list[str], project: Path) -> dict[str, list[Installed]]:
    """The packages of those that are installed, in the first environment that has any of them."""
    return next(filter(None, (_ask(one, "distribution", names) for one in _environments(project))), {})


def python_version(project: Path) -> str:
    """That of the active environment, such as 3.12."""
    made_for = [re.search(r"python(\d+\.\d+)", folder) for folder in _environments(project)[0].folders[:1]]
    return made_for[0][1] if made_for and made_for[0] else ".".join(find("sys", project).python_version.split(".")[:2])


def lenders(root: Path) -> list[str]:
    """The packages and modules beside this one whose objects it offers: _pytest for pytest, posixpath for os,
    pydantic_core for pydantic, attr for attrs."""
    text = source_text(root / "__init__.py" if root.is_dir() else root)
    exports = re.findall(r"\w+", " ".join(_EXPORTS.findall(text)))
    own = root.stem
    private = [name for name in _FROM.findall(text) if name.startswith(("_", f"{own}_")) or f"{name}s" == own]
    found = {name for name in private if (root.parent / name / "__init__.py").is_file()}
    modules = [*private, *_STAR.findall(text), *(name for name, alias in _RENAMED.findall(text) if alias in exports)]
    modules += [name for file in root.glob("*.py") for name in _STAR.findall(source_text(file))]
    while modules:
        file = root.with_name(f"{modules.pop()}.py")
        if file.name not in found and file.is_file():
            found.add(file.name)
            modules += _STAR.findall(source_text(file))
    if (stubs := root.with_name(f"{root.name}-stubs")).is_dir() and any(f.suffix in _COMPILED for f in root.glob("*")):
        found.add(stubs.name)
    return sorted(found - {root.name})


def binaries(found: Installed) -> str:
    """Changes with what importing depends on and no reader sees."""
    place = found.place
    files = [] if not place else sorted(place.rglob("*")) if place.is_dir() else [place]
    compiled = [(str(file), file.stat()) for file in files if file.suffix in _COMPILED and file.exists()]
    return digest((found.python_version, [(file, facts.st_size, facts.st_mtime_ns) for file, facts in compiled])).hex()


def source_text(file: Path) -> str:
    try:
        return file.read_text("utf-8-sig", "replace")
    except OSError:  # A namespace package has no file, and the survey warns of one that cannot be read.
        return ""


def _environments(project: Path) -> list[_Environment]:
    """The active one, the project's own, then kb's. Links are not followed: an environment's python is one."""
    if os.environ.get("PRE_COMMIT") and Path(sys.prefix).name.startswith("py_env-"):
        return _around_hook(project) or [_Environment(sys.executable)]
    active = os.environ.get("VIRTUAL_ENV")
    found = shutil.which("python", path=active and _programs(Path(active))) or shutil.which("python3")
    is_other = found and Path(found).absolute().parent != Path(sys.executable).parent
    pythons = [str(Path(found).absolute()), sys.executable] if found and is_other else [sys.executable]
    first, *rest = map(_Environment, pythons)
    own = _inactive(project)  # Also where one is active, which may be kb's own, activated only to have the command.
    return [first, *own, *rest] if active else [*own, first, *rest]


def _inactive(project: Path) -> list[_Environment]:
    """A .venv or venv in the project's folder, or at the top of its repository."""
    for folder in (
        place / name for place in (project, repository_of(project) or project) for name in (".venv", "venv")
    ):
        for site in (*folder.glob("lib/python*/site-packages"), *folder.glob("Lib/site-packages")):
            lines = [line.strip() for file in sorted(site.glob("*.pth")) for line in source_text(file).splitlines()]
            editable = [site / line for line in lines if line and not line.startswith(("#", "import "))]
            python = shutil.which("python", path=_programs(folder)) or sys.executable
            return [_Environment(python, tuple(map(str, (site, *editable))))]
    return []


def _programs(environment: Path) -> str:
    return os.pathsep.join(str(environment / name) for name in ("bin", "Scripts"))


def _around_hook(project: Path) -> list[_Environment]:
    """pre-commit activates an environment of the hook's own, which holds kb's dependencies and not the project's.

    The one that was active is still on PATH. A commit from an editor has none.
    """
    rest = os.pathsep.join(folder for folder in os.get_exec_path() if Path(folder) != Path(sys.executable).parent)
    if not (found := shutil.which("python", path=rest) or shutil.which("python3", path=rest)):
        return _inactive(project)
    python = Path(found).absolute()
    is_active = any((python.parent.parent / sign).exists() for sign in ("pyvenv.cfg", "conda-meta"))
    return [_Environment(str(python)), *_inactive(project)][:: 1 if is_active else -1]


def _ask(environment: _Environment, kind: str, names: list[str]) -> dict[str, list[Installed]]:
    def installed(answer: _Answer) -> Installed:
        places = tuple(dict.fromkeys(Path(place).resolve() for place in answer.places))
        return Installed(answer.name, environment.python, answer.version, places[0] if places else None, places[1:])

    python = sys.executable if environment.folders else environment.python
    command = [python, "-B", "-c", _FINDER.read_text("utf-8"), kind, os.pathsep.join(environment.folders), *names]
    # An interpreter that does not start, such as a version manager's idle shim, has nothing installed.
    with suppress(OSError, ValueError, subprocess.TimeoutExpired, msgspec.DecodeError):
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_TIME_LIMIT)
        answers = msgspec.json.decode(done.stdout.strip().rpartition(b"\n")[2], type=dict[str, list[_Answer]])
        return {name: list(map(installed, found)) for name, found in answers.items() if found}
    return {}
