"""A Python environment, as the places in which its interpreter looks for modules.

An active environment's interpreter is asked. Any other environment is read from its files and nothing in it runs,
since it may have come with a clone."""

import ast
import os
import re
import site
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from kb.ingest.sources.editables import hooked_modules, path_entries, text_of

_TIME_LIMIT = 30  # Seconds.
# It imports only what start-up has loaded already, so no file in the current folder can stand in for a module.
_QUESTION = (
    "import os, sys; sys.stdout.write('\\n' + ascii((sys.version.split()[0], sys.prefix, sys.executable, "
    "os.path.dirname(os.__file__), [one for one in sys.path if one], sys.builtin_module_names)))"
)
_SITE_NAMES = ("site-packages", "dist-packages")


@dataclass(frozen=True, slots=True)
class Environment:
    folder: Path  # Its sys.prefix.
    python: str
    version: str  # Such as 3.12.4, or 3.12 where its files say no more.
    standard_library: Path | None
    search_path: tuple[Path, ...]  # Its sys.path.
    built_in: frozenset[str]  # The modules that may be compiled into its interpreter.
    is_active: bool = False
    is_tracked: bool = False  # Whether it came with the repository, so that all it says is a stranger's word.

    @property
    def short_version(self) -> str:
        return ".".join(self.version.split(".")[:2])

    @property
    def sites(self) -> list[Path]:
        return [folder for folder in self.search_path if folder.name in _SITE_NAMES]

    @property
    def is_kbs(self) -> bool:
        """Whether kb itself runs in it."""
        return is_kbs(self.folder)

    def hooked_modules(self) -> dict[str, Path]:
        return {name: place for folder in reversed(self.sites) for name, place in hooked_modules(folder).items()}


def is_kbs(folder: Path) -> bool:
    return os.path.realpath(folder) == os.path.realpath(sys.prefix)


def is_environment(folder: Path) -> bool:
    return os.path.isfile(folder / "pyvenv.cfg") or os.path.isdir(folder / "conda-meta")  # noqa: PTH112, PTH113


def interpreter_in(*folders: Path) -> Path | None:
    """The first Python in these folders. Links are not followed, since a virtual environment's Python is one."""
    files = (folder / name for folder in folders for name in ("python", "python3", "python.exe"))
    return next((file for file in files if os.access(file, os.X_OK) and file.is_file()), None)


def interpreter_of(environment: Path) -> Path | None:
    return interpreter_in(environment / "bin", environment / "Scripts", environment)


def ask_interpreter(python: Path) -> Environment | None:
    """The interpreter's environment, or None if it does not answer, as a version manager's idle shim does not."""
    command = [str(python), "-B", "-c", _QUESTION]
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_TIME_LIMIT)
        answer = ast.literal_eval(done.stdout.splitlines()[-1].decode())
        version, prefix, executable, standard, search_path, built_in = answer
    except (OSError, ValueError, SyntaxError, IndexError, TypeError, subprocess.TimeoutExpired):
        return None
    folders = tuple(Path(folder).absolute() for folder in search_path)
    return Environment(Path(prefix), executable, version, Path(standard), folders, frozenset(built_in), is_active=True)


def read_environment(folder: Path, *, is_tracked: bool) -> Environment | None:
    """A virtual or conda environment, from its files. None if it has no Python packages."""
    lines = (line.partition("=") for line in text_of(folder / "pyvenv.cfg").splitlines())
    settings = {key.strip().lower(): value.strip() for key, _, value in lines}
    version = _version(folder, settings)
    short = ".".join(version.split(".")[:2])
    sites = [library / "site-packages" for library in _libraries(folder, short)]
    if not any(map(os.path.isdir, sites)):
        return None
    python = interpreter_of(folder) or folder / "bin/python"
    standard = next((library for library in _base_libraries(folder, settings, short) if _has_os(library)), None)
    if is_tracked and standard and standard.resolve() != Path(sysconfig.get_path("stdlib")).resolve():
        standard = None
    shares_sites = settings.get("include-system-site-packages", "").lower() == "true"
    if not is_tracked and not settings:  # A conda environment is a whole installation, which sees the user's packages.
        sites.insert(0, _user_site(short))
    elif not is_tracked and shares_sites and standard:
        sites += [_user_site(short), *_system_sites(standard)]
    search_path = [Path(one).absolute() for one in os.environ.get("PYTHONPATH", "").split(os.pathsep) if one]
    found = Environment(folder, str(python), version, standard, (), frozenset(), is_tracked=is_tracked)
    if standard:
        search_path += [standard, standard / "lib-dynload", standard.with_name("DLLs")]
        found = replace(found, built_in=_built_in(standard))
    search_path += [entry for one in sites for entry in (one, *path_entries(one))]
    return replace(found, search_path=tuple(dict.fromkeys(search_path)))


def _version(folder: Path, settings: dict[str, str]) -> str:
    """Its Python's version. venv writes `version`, uv and virtualenv `version_info`, and conda a file."""
    clues = [settings.get("version", ""), settings.get("version_info", "")]
    clues += [file.name for file in folder.glob("conda-meta/python-[0-9]*.json")]
    clues += sorted((site.parent.name for site in folder.glob("lib/*/site-packages")), key=len, reverse=True)
    return next((match[0] for clue in clues if (match := re.search(r"\d+\.\d+(\.\d+)?", clue))), "")


def _libraries(prefix: Path, version: str) -> list[Path]:
    """The library folders that it has for this version: on Unix, with or without the GIL, and on Windows."""
    names = (f"python{version}", f"python{version}t", f"pypy{version}")
    folders = [*(prefix / lib / name for lib in ("lib", "lib64") for name in names), prefix / "Lib"]
    return list(filter(os.path.isdir, folders))


def _base_libraries(folder: Path, settings: dict[str, str], version: str) -> Iterator[Path]:
    """Where its standard library may be: above the real executable, which `home` holds or links to."""
    if not settings:
        yield from _libraries(folder, version)
    elif home := settings.get("home"):
        executables = (folder / home / name for name in (f"python{version}", "python"))
        for executable in (Path(os.path.realpath(one)) for one in executables if "\0" not in home):
            for prefix in executable.parents[:2]:
                yield from _libraries(prefix, version)


def _has_os(library: Path) -> bool:
    return os.path.isfile(library / "os.py")  # noqa: PTH113


def _user_site(version: str) -> Path:
    own = ".".join(map(str, sys.version_info[:2]))
    *base, name, last = Path(site.getusersitepackages()).parts
    name = name.replace(own, version) if own in name else name.replace(own.replace(".", ""), version.replace(".", ""))
    return Path(*base, name, last)


def _system_sites(standard: Path) -> list[Path]:
    """The system's site-packages: the usual one, then those of Debian and Fedora."""
    local = standard.parent.parent / "local/lib" / standard.name
    others = [*(local / name for name in _SITE_NAMES), standard.with_name("python3") / "dist-packages"]
    return [standard / "site-packages", *filter(os.path.isdir, others)]


def _built_in(standard: Path) -> frozenset[str]:
    """The modules that a build of 3.11 or later records as compiled, and the core ones of kb's own Python."""
    recorded = "".join(map(text_of, standard.glob("_sysconfigdata*.py")))
    compiled = re.findall(r"""MODULE_(\w+)_STATE['"]: ['"]yes""", recorded)
    return frozenset((*sys.builtin_module_names, *map(str.lower, compiled)))
