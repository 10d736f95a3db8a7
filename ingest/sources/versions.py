"""Which version of its package a source holds. Nothing is run to find out."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from kb.code.parsing import decode_python
from kb.config.model import Source
from kb.errors import Unreadable
from kb.ingest.files import SourceFile
from kb.ingest.sources.editables import text_of
from kb.ingest.sources.locate import Located
from kb.text.front_matter import load_toml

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
    if located.package or source.package or source.pypi:
        yield from (info.stem.partition("-")[2] for info in dist_infos(located))
    yield located.python_version
    if code and located.root:
        top = next((file for file in code if file.path.endswith("__init__.py")), code[0]).path.rpartition("/")[0]
        for file in code:
            if VERSION_FILE.fullmatch(file.path.removeprefix(top).lstrip("/")):
                with suppress(Unreadable):  # Its reader warns of that.
                    yield _found(_ASSIGNED, decode_python(file.data)[0])
        above = [folder for folder in located.root.parents[:2] if folder.is_relative_to(project)]
        for real in (Path(os.path.realpath(folder / "pyproject.toml")) for folder in (located.root, *above)):
            if real.is_relative_to(located.root) or real.is_relative_to(project.resolve()):
                yield _declared(real)
    yield _found(f"^{_NUMBER}$", source.ref)


def _found(pattern: str, text: str | None) -> str | None:
    return match[1] if text and (match := re.search(pattern, text)) else None


def dist_infos(located: Located) -> list[Path]:
    """The folders of metadata that belong to the package. A working copy, or the standard library, has none."""
    own = Path(located.root or "", *located.parts[:1])
    site = next((folder for folder in (own, *own.parents) if any(folder.glob("*.dist-info"))), None)
    if not site or located.python_version or not located.root:
        return []
    infos, path = sorted(site.glob("*.dist-info")), own.relative_to(site).as_posix().removesuffix(".py")
    named = [info for info in infos if located.published or info.name.lower().startswith(f"{path.lower()}-")]
    return named or [info for info in infos if re.search(rf"(?m)^{re.escape(path)}(/|\.py)", text_of(info / "RECORD"))]


def _declared(pyproject: Path) -> str | None:
    with suppress(Unreadable, AttributeError):
        settings = load_toml(text_of(pyproject))
        poetry = settings.get("tool", {}).get("poetry", {})
        version = settings.get("project", {}).get("version") or poetry.get("version")
        return version if isinstance(version, str) else None
    return None
