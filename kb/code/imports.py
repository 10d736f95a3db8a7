"""What a name stands for in a repository's own code. A look-up waits for this, so only import statements are read."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from stat import S_ISREG

from kb.names.dotted import library_of, split_first

_IMPORT = r"(?m)^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([^)]*\)|(?:.*\\\n)*[^\n;]*)"
_VARIABLE = r"\b{}(?:: | = (?:await )?)(\w+)((?:\.\w+)*)"
_SKIPPED = {"__pycache__", "node_modules", "site-packages", "build", "dist"}
_MOST_FOLDERS = 5000  # The folder may turn out to be a whole disk.


def imported_as(name: str, folder: Path) -> list[str]:
    """The qualified names that the code imports under this one or, failing those, reaches through an import.

    After `bp = Blueprint()`, `bp.route` gives `flask.Blueprint.route`, and `.route` in case that is no API."""
    head, dot, rest = split_first(name)
    direct, reached = set(), set()
    for text in texts_with(head, folder) if head.isidentifier() else ():
        bound = dict(_bound_names(text))
        if head in bound:
            direct.add(bound[head] + dot + rest)
        elif f".{head}" in text:
            uses = re.findall(rf"(?<![\w.])(\w+)((?:\.\w+)*)\.{head}\b", text)
            reached |= {f"{bound[first]}{middle}.{name}" for first, middle in uses if first in bound}
        for first, middle in re.findall(_VARIABLE.format(head), text) if dot else ():
            direct |= {f".{rest}", f"{bound[first]}{middle}.{rest}"} if first in bound else {f".{rest}"}
    return sorted(direct or reached)


def _bound_names(text: str) -> Iterator[tuple[str, str]]:
    for module, listed in re.findall(_IMPORT, text):
        for name, alias in re.findall(r"([\w.]+)(?:\s+as\s+(\w+))?", re.sub(r"#.*", "", listed)):
            if not module.startswith("."):
                target = name if alias else library_of(name)
                yield alias or target, f"{module}.{target}" if module else target


def texts_with(word: str, top: Path) -> Iterator[str]:
    for folder, inner, names in islice(os.walk(top), _MOST_FOLDERS):
        is_own = "pyvenv.cfg" not in names and "conda-meta" not in inner
        inner[:] = [name for name in inner if is_own and name[0] != "." and name not in _SKIPPED]
        for file in (Path(folder, name) for name in names if is_own and name.endswith(".py")):
            with suppress(OSError):
                if S_ISREG(file.lstat().st_mode) and word.encode() in (data := file.read_bytes()):
                    yield data.decode("utf-8-sig", "replace").replace("\r\n", "\n")
