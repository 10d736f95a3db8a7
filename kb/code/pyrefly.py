"""Running Pyrefly, the type checker, on some texts. It reads libraries, and runs no code."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import msgspec

from kb.errors import KbError

TIME_LIMIT = 300  # Seconds.


@dataclass(frozen=True)
class Libraries:
    """Where imports are found, in this order. Pyrefly's own stubs of well-known packages come before `sites`."""

    stubs: Mapping[str, str] = field(default_factory=dict)  # Texts by their paths, from `kb.code.stubs`.
    roots: Sequence[Path] = ()  # Folders that hold packages, such as the user's own or an unpacked wheel.
    sites: Sequence[Path] = ()  # An environment's site-packages.
    python: str = f"{sys.version_info.major}.{sys.version_info.minor}"

    def has(self, library: str) -> bool:
        return library in self._own or library in self._installed

    def is_installed(self, library: str) -> bool:
        return library in self._installed and library not in self._own

    def place(self, library: str) -> Path | None:
        """The folder or the file of an installed library's Python code."""
        places = (site / name for site in self.sites for name in (library, f"{library}.py"))
        return next(filter(Path.exists, places), None) if self.is_installed(library) else None

    def is_read(self, library: str) -> bool:
        """Whether the checker sees its real code or stubs, so that what it says of the library counts."""
        return self.has(library) or (library in sys.stdlib_module_names and bool(self.sites))

    @cached_property
    def _installed(self) -> set[str]:
        return {re.split(r"\.|-stubs", child.name)[0] for folder in self.sites for child in folder.glob("*")}

    @cached_property
    def _own(self) -> set[str]:
        """A folder with no `__init__.py` yields to an installed package of its name."""
        children = [child for folder in self.roots for child in folder.glob("*")]
        regular = {one.stem for one in children if one.suffix == ".py" or os.path.exists(one / "__init__.py")}  # noqa: PTH110
        return regular | {one.name for one in children if one.name not in self._installed and one.is_dir()}


class Report(msgspec.Struct):
    """A diagnostic as Pyrefly writes it. Lines and columns count from 1, and columns count characters."""

    path: str
    name: str
    description: str
    line: int
    column: int
    stop_line: int
    stop_column: int


class _Output(msgspec.Struct):
    errors: list[Report]


def run(modules: Sequence[tuple[str, str]], libraries: Libraries, kinds: Sequence[str]) -> list[list[Report]]:
    """The diagnostics of these kinds, for each module's name and text.

    Pyrefly sees only kb's settings and an empty PATH, so a repository cannot make it start an interpreter.
    """
    with tempfile.TemporaryDirectory(prefix="kb-check-") as name:
        folder = Path(name).resolve()
        paths = [f"code/{n}{'/__init__' * one.endswith('.')}.py" for n, (one, _) in enumerate(modules)]
        settings = {
            "search-path": [str(folder / "stubs"), *map(os.path.abspath, filter(os.path.isdir, libraries.roots))],
            "site-package-path": [*map(os.path.abspath, filter(os.path.isdir, libraries.sites))],
            "python-version": libraries.python,
            "python-platform": "all",
            "skip-interpreter-query": True,
            "disable-search-path-heuristics": True,
            "disable-project-excludes-heuristics": True,
            "use-ignore-files": False,
            "enabled-ignores": [],
        }
        files = {
            "pyrefly.toml": "".join(f"{k} = {json.dumps(v, ensure_ascii=False)}\n" for k, v in settings.items()),
            "names.json": json.dumps({path: one.rstrip(".") for path, (one, _) in zip(paths, modules, strict=True)}),
            "stubs/py.typed": "",
            **{f"stubs/{path}": text for path, text in libraries.stubs.items()},
            **{path: text for path, (_, text) in zip(paths, modules, strict=True)},
        }
        for path, text in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(text.encode(errors="replace"))
        found: list[list[Report]] = [[] for _ in modules]
        for report in _reports(folder, kinds):
            found[int(re.findall(r"\d+", report.path)[-1])].append(report)
        return found


def _program() -> str:
    """The one that was installed with kb, before any on PATH."""
    schemes = (sysconfig.get_default_scheme(), sysconfig.get_preferred_scheme("user"))
    folders = [*(sysconfig.get_path("scripts", one) for one in schemes), *filter(os.path.isabs, os.get_exec_path())]
    if not (program := shutil.which("pyrefly", path=os.pathsep.join(folders))):
        raise KbError("no code was checked: Pyrefly, the type checker, is not installed. Run: pip install pyrefly")
    return program


def _reports(folder: Path, kinds: Sequence[str]) -> list[Report]:
    command = [_program(), "check", "code", "--config=pyrefly.toml"]
    command += ["--module-names=names.json", "--output-format=json", "--summary=none", "--min-severity=info"]
    command += [f"--only={','.join(kinds)}", "--reveal-type-qualified-names"]
    variables = {key: value for key, value in os.environ.items() if not key.startswith("PYREFLY")} | {"PATH": ""}
    try:
        done = subprocess.run(
            command, cwd=folder, env=variables, stdin=subprocess.DEVNULL, capture_output=True, timeout=TIME_LIMIT
        )
        return msgspec.json.decode(done.stdout, type=_Output).errors
    except OSError as error:
        cause = f"could not be started ({error.strerror}). Install kb again."
    except subprocess.TimeoutExpired:
        cause = f"did not finish in {TIME_LIMIT} seconds. Give it fewer files."
    except msgspec.DecodeError:
        said = done.stderr.decode(errors="replace").strip().partition("\n")[0][:200]
        cause = f"crashed with status {done.returncode} ({said or 'no message'}). Leave out files to find the cause."
    raise KbError(f"no code was checked: Pyrefly, the type checker, {cause}")
