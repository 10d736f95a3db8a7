"""The other distributions from which an installed package may re-export. Reading its code tells which names it does."""

import re
from pathlib import Path

from kb.ingest.sources.editables import text_of

_IMPORT = re.compile(r"\n *from ([A-Za-z]\w*)[\w.]* import (\([^)]*|.*)")
_NAME = re.compile(r"(\*|\w+)(?: as (\w+))?|#.*")
_FACADE_BYTES = 4000  # A module that only offers imports is small.


def lenders(root: Path, siblings: list[str]) -> tuple[str, ...]:
    """The packages, as `name/`, and the modules beside the package at `root` that it imports from without need."""
    below = (file for file in root.glob("*/*.py") if file.parent.name != "tests" and file.is_file())
    inner = (file for file in below if file.name == "__init__.py" or file.stat().st_size < _FACADE_BYTES)
    # A backport of the standard library is no API of those who pass it on.
    seen, found = {root.name, "typing_extensions", *(name.removesuffix(".py") for name in siblings)}, []
    for file in (*root.glob("*.py"), *inner):
        text = "\n" + text_of(file)
        for library, imported in _IMPORT.findall(text):
            if library in seen:
                continue
            places = [name for name in (f"{library}/", f"{library}.py") if (root.parent / name).exists()]
            if not places or any(_may_offer(name, alias, text) for name, alias in _NAME.findall(imported) if name):
                seen.add(library)
                found += places[:1]
    return tuple(sorted(found))


def _may_offer(name: str, alias: str, text: str) -> bool:
    bound = alias or name
    is_listed = "__all__" in text and any(f"{quote}{bound}{quote}" in text for quote in "'\"")
    return name in ("*", alias) or is_listed or len(re.findall(rf"{bound}\b", text)) == 1
