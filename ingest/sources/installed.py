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

_FINDER = Path(__file__).with_name("finder.py")
_TIME_LIMIT = 30  # Seconds.
_COMPILED = (".so", ".pyd")
_FROM_PRIVATE = re.compile(r"^ *from (_[A-Za-z]\w*)[\w.]* import ", re.MULTILINE)
_STAR = re.compile(r"^ *from (\w+) import \*", re.MULTILINE)
_RENAMED = re.compile(r"^ *import (\w+) as (\w+)", re.MULTILINE)
_EXPORTS = re.compile(r"^__all__\b[^\n\[(]*[\[(][^\])]*", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class _Answer:
    name: str
    place: str | None
    version: str


@dataclass(frozen=True, slots=True)
class Installed:
    name: str  # As it is imported.
    python: str
    python_version: str
    place: Path | None  # Its folder, its file or its binary. None where it is built into the interpreter.

    @property
    def root(self) -> Path | None:
        """Where its source is. A binary may have a stub beside it."""
        if not self.place or self.place.is_dir() or self.place.suffix == ".py":
            return self.place
        stub = self.place.with_name(f"{self.name.rpartition('.')[2]}.pyi")
        return stub if stub.is_file() else None


def find(name: str) -> Installed:
    """`name` is a module's, dotted or not, or that of the distribution that holds it."""
    pythons = _interpreters()
    for python in pythons:
        if answer := _ask(python, name):
            place = Path(answer.place).resolve() if answer.place else None
            if place and not place.exists():
                raise KbError(f"{name} is installed inside an archive ({place}). Unpack it, and add the folder.")
            return Installed(answer.name, python, answer.version, place)
    raise MissingSource(
        f"{name} is not installed for {' or '.join(pythons)}. Activate the environment that has it, "
        f"or read its wheel with `kb add pypi:{name.partition('.')[0]}`."
    )


def lenders(root: Path) -> list[str]:
    """The packages and modules beside this one whose objects it offers: _pytest for pytest, posixpath for os."""
    text = _source(root / "__init__.py" if root.is_dir() else root)
    exports = re.findall(r"\w+", " ".join(_EXPORTS.findall(text)))
    private = _FROM_PRIVATE.findall(text)
    found = {name for name in private if (root.parent / name / "__init__.py").is_file()}
    modules = [*private, *_STAR.findall(text), *(name for name, alias in _RENAMED.findall(text) if alias in exports)]
    modules += [name for file in root.glob("*.py") for name in _STAR.findall(_source(file))]
    while modules:
        file = root.with_name(f"{modules.pop()}.py")
        if file.name not in found and file.is_file():
            found.add(file.name)
            modules += _STAR.findall(_source(file))
    return sorted(found - {root.name})


def binaries(found: Installed) -> str:
    """Changes with what importing depends on and no reader sees."""
    place = found.place
    files = [] if not place else sorted(place.rglob("*")) if place.is_dir() else [place]
    compiled = [(str(file), file.stat()) for file in files if file.suffix in _COMPILED and file.exists()]
    return digest((found.python_version, [(file, facts.st_size, facts.st_mtime_ns) for file, facts in compiled])).hex()


def _source(file: Path) -> str:
    try:
        return file.read_text("utf-8-sig", "replace")
    except OSError:  # A namespace package has no file, and the survey warns of one that cannot be read.
        return ""


def _interpreters() -> list[str]:
    """The active environment's, then kb's own. Links are not followed: an environment's python is often one."""
    active = os.environ.get("VIRTUAL_ENV")
    folders = os.pathsep.join(str(Path(active, name)) for name in ("bin", "Scripts")) if active else None
    found = shutil.which("python", path=folders) or shutil.which("python3")
    is_other = found and Path(found).absolute().parent != Path(sys.executable).parent
    return [str(Path(found).absolute()), sys.executable] if found and is_other else [sys.executable]


def _ask(python: str, name: str) -> _Answer | None:
    # An interpreter that does not start, such as a version manager's idle shim, has nothing installed.
    with suppress(OSError, ValueError, subprocess.TimeoutExpired, msgspec.DecodeError):
        command = [python, "-B", "-c", _FINDER.read_text("utf-8"), name]
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_TIME_LIMIT)
        return msgspec.json.decode(done.stdout.strip().rpartition(b"\n")[2], type=_Answer)
    return None
