"""Which version of its package a source holds. Nothing is run to find out."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from kb.code.parsing import decode_python
from kb.config.model import Source
from kb.errors import Unreadable
from kb.ingest.files import SourceFile
from kb.ingest.sources.editables import text_of
from kb.ingest.sources.locate import Located
from kb.names.dotted import library_of

_NUMBER = r"v?(\d+(?:\.\d+)+[\w.+!-]*)"
VERSION_FILE = re.compile(r"(?:__init__|__about__|_*version\w*(?:/__init__)?)\.py")
_VARIABLE = r"(?:__version__|full_version|version|VERSION)\s*(?::\s*str\s*)?=\s*(?:\w+\s*=\s*)*"
_ASSIGNED = rf"""(?m)^(?:{_VARIABLE}| "version": )['"]{_NUMBER}['"]"""  # Or versioneer's JSON.


def source_version(source: Source, located: Located, files: Sequence[SourceFile], project: Path) -> str | None:
    """The version of the source's package or, if it has no code, the version that its settings name."""
    return source.version or next(filter(None, _clues(source, located, files, project)), None)


def _clues(source: Source, located: Located, files: Sequence[SourceFile], project: Path) -> Iterator[str | None]:
    """The version by each clue, the surest first."""
    yield _found(rf"==\s*{_NUMBER}$", source.pypi)
    yield _found(r"(?:^|/)\w+-(\d[^-/]*)-[^/]*\.whl$", source.path)
    code = sorted((file for file in files if file.path.endswith(".py")), key=lambda file: file.path.count("/"))
    if located.root and (located.package or source.package or source.pypi):
        yield _installed(located.root, library_of(located.package or source.package or ""))
    yield located.python_version
    if code and located.root:
        top = next((file for file in code if file.path.endswith("__init__.py")), code[0]).path.rpartition("/")[0]
        for file in code:
            if VERSION_FILE.fullmatch(file.path.removeprefix(top).lstrip("/")):
                with suppress(Unreadable):  # Its reader warns of that.
                    yield _found(_ASSIGNED, decode_python(file.data)[0])
        above = [folder for folder in located.root.parents[:2] if folder.is_relative_to(project)]
        yield from (_declared(folder / "pyproject.toml") for folder in (located.root, *above))
    yield _found(f"^{_NUMBER}$", source.ref)


def _found(pattern: str, text: str | None) -> str | None:
    return match[1] if text and (match := re.search(pattern, text)) else None


def _installed(root: Path, package: str) -> str | None:
    """The version in the name of the `.dist-info` folder whose distribution holds the package."""
    folders = sorted(info for folder in (root, root.parent) for info in folder.glob("*.dist-info"))
    own = [info for info in folders if not package or info.name.lower().startswith(f"{package.lower()}-")]
    for info in own or folders:
        if own or re.search(rf"(?m)^{package}(/|\.py)", text_of(info / "RECORD")):
            return info.stem.partition("-")[2]
    return None


def _declared(pyproject: Path) -> str | None:
    with suppress(OSError, ValueError, AttributeError):
        settings = tomllib.loads(pyproject.read_text("utf-8-sig"))
        poetry = settings.get("tool", {}).get("poetry", {})
        version = settings.get("project", {}).get("version") or poetry.get("version")
        return version if isinstance(version, str) else None
    return None
