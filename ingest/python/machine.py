"""Keeps the building machine out of what `inspect` finds, since that is stored, exported and served."""

import getpass
import os
import re
import socket
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

# What Python and its libraries need in order to load. No other variable is passed on, so no secret is ever seen.
_PASSED = (
    *("PATH", "HOME", "PYTHONPATH", "PYTHONHOME", "PYTHONUSERBASE", "VIRTUAL_ENV", "CONDA_PREFIX"),
    *("LD_LIBRARY_PATH", "LD_PRELOAD", "DYLD_LIBRARY_PATH", "DYLD_FALLBACK_LIBRARY_PATH"),
    *("CUDA_HOME", "CUDA_PATH", "JAVA_HOME", "SYSTEMROOT", "USERPROFILE", "APPDATA", "LOCALAPPDATA"),
)
# These are alike on every machine, and documents name them for that reason.
_COMMON = re.compile(
    r"(?:/usr(?:/local)?|/opt)?(?:/s?bin|/lib(?:64)?)?/?|/(?:home|Users|tmp|var|var/tmp)|\w:/(?:Users)?"
)


def minimal_variables(scratch: Path) -> dict[str, str]:
    """The environment variables of the process that imports a package."""
    variables = {name: value for name in _PASSED if (value := os.environ.get(name))}
    if "PYTHONPATH" in variables:  # The process starts in another folder.
        variables["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, variables["PYTHONPATH"].split(os.pathsep)))
    variables |= dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(scratch))
    variables |= dict.fromkeys(("USER", "LOGNAME", "USERNAME"), "user")
    return variables | {"LANG": "C.UTF-8", "PYTHONUTF8": "1"}


def redactor(scratch: Path, places: Iterable[str]) -> Callable[[str], str]:
    """A function that puts placeholders for this machine's paths and names. `places` are those that the import used."""
    variables = {name: value for name, value in minimal_variables(scratch).items() if name in _PASSED}
    entries = (entry for value in variables.values() for entry in value.split(os.pathsep))
    paths = [Path(one) for one in (*places, *entries) if os.path.isabs(one)]  # noqa: PTH117
    paths += [path.resolve() for path in paths]
    placeholders = {folder: "<path>" for path in paths for folder in (path, *path.parents)}
    placeholders |= {path: "<site-packages>" for path in placeholders if path.name.endswith("-packages")}
    placeholders |= dict.fromkeys((scratch, scratch.resolve(), scratch.parent), "<temp>")
    placeholders[Path(os.path.expanduser("~"))] = "~"  # noqa: PTH111

    texts = {value: f"${name}" for name, value in variables.items() if os.pathsep in value}
    for path, placeholder in placeholders.items():
        if not _COMMON.fullmatch(path.as_posix()):
            spellings = (str(path), repr(str(path))[1:-1], path.as_posix(), quote(path.as_posix()))
            texts |= dict.fromkeys(spellings, placeholder)
    # The probe gives Python other names for these. This catches those that a binary or a program reported, unless
    # they are plain words, such as the "root" of a square root.
    with suppress(OSError, KeyError):
        names = {socket.gethostname(): "localhost", getpass.getuser(): "user"}
        texts |= {name: placeholder for name, placeholder in names.items() if len(name) > 3 and not name.isalpha()}
    alternatives = "|".join(map(re.escape, sorted(texts, key=len, reverse=True)))
    pattern = re.compile(rf"(?:(?<!\w)|(?<=-[IL])|(?<=\\[nt]))(?:{alternatives})(?![\w-])")
    return lambda text: pattern.sub(lambda match: texts[match[0]], text)
