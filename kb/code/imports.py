"""What a name stands for in a repository's own code. A look-up waits for this, so only import statements are read."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

_IMPORT = r"(?m)^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([^)]*\)|(?:.*\\\n)*[^\n;]*)"
_NOT_ITS_OWN = {"pyvenv.cfg", "conda-meta"}
_SKIPPED = {"__pycache__", "node_modules", "site-packages", "build", "dist"}
_MOST_ENTRIES = 50_000  # The folder may turn out to be a whole disk.


def imported_as(name: str, folder: Path) -> list[str]:
    """The qualified names that the code imports under this one or, failing those, reaches through an import."""
    head, dot, rest = name.partition(".")
    if not head.isidentifier():
        return []
    direct, reached = set(), set()
    for text in _texts_with(head, folder):
        bound = dict(_bound_names(text))
        if head in bound:
            direct.add(bound[head] + dot + rest)
        elif f".{head}" in text:
            uses = re.findall(rf"(?<![\w.])(\w+)((?:\.\w+)*)\.{head}\b", text)
            reached |= {f"{bound[first]}{middle}.{name}" for first, middle in uses if first in bound}
    return sorted(direct or reached)


def _bound_names(text: str) -> Iterator[tuple[str, str]]:
    for module, listed in re.findall(_IMPORT, text):
        for name, alias in re.findall(r"([\w.]+)(?:\s+as\s+(\w+))?", re.sub(r"#.*", "", listed)):
            if not module.startswith("."):
                target = name if alias else name.partition(".")[0]
                yield alias or target, f"{module}.{target}" if module else target


def _texts_with(word: str, top: Path) -> Iterator[str]:
    folders, seen = [str(top)], 0
    while folders and seen < _MOST_ENTRIES:
        entries = []
        with suppress(OSError):
            entries = list(os.scandir(folders.pop()))
        seen += len(entries)
        for entry in entries if _NOT_ITS_OWN.isdisjoint(one.name for one in entries) else ():
            if entry.name.endswith(".py") and entry.is_file(follow_symlinks=False):
                with suppress(OSError):
                    if word.encode() in (data := Path(entry).read_bytes()):
                        yield data.decode("utf-8-sig", "replace").replace("\r\n", "\n")
            elif entry.is_dir(follow_symlinks=False) and entry.name[0] != "." and entry.name not in _SKIPPED:
                folders.append(entry.path)
