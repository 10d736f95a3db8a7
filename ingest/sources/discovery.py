"""The sources that a new project starts with."""

import posixpath
import re
from pathlib import Path, PurePosixPath

from ingest.python.conventions import conventions_of
from ingest.readers.suffixes import PYTHON
from ingest.sources.walk import walk
from kb.config.model import Source

_DOCUMENTS = frozenset({".md", ".markdown", ".mdx", ".rst", ".ipynb"})
_SITE_FILES = frozenset({"mkdocs.yml", "mkdocs.yaml"})


def discover(folder: Path) -> list[Source]:
    """One source for each package, and one for the rest, so that the documents' links to each other resolve."""
    files = [PurePosixPath(path) for path in walk(folder, (), _DOCUMENTS | PYTHON | {".yml", ".yaml"}).files]
    packages = _packages(files)
    sources = [Source(name or folder.name, path=str(path)) for name, path in packages.items()]
    rest = [
        file
        for file in files
        if (file.suffix.lower() in _DOCUMENTS or file.name in _SITE_FILES or _is_loose_module(file))
        and not any(map(file.is_relative_to, packages.values()))
    ]
    if rest:
        top = PurePosixPath(posixpath.commonpath([file.parent for file in rest]))
        inside = [path.relative_to(top) for path in packages.values() if path.is_relative_to(top)]
        exclude = tuple(re.sub(r"[*?\[]", r"\\\g<0>", f"/{path}/") for path in inside)
        sources.insert(0, Source("docs", path=str(top), exclude=exclude))
    return sources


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
