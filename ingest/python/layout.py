"""Which files are which modules."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from kb.config.model import Source
from kb.ingest.files import SourceFile
from kb.ingest.python.conventions import Conventions
from kb.names import dotted
from kb.names.dotted import library_of

LENT = ("../", "./")  # How the path of a file starts that is not the source's own, but another distribution's.
_DECLARES_EXPORTS = re.compile(rb"^__all__\b", re.MULTILINE)
_TESTS = re.compile(rb"^[ \t]*(?:async )?def test(?:_|[A-Z])", re.MULTILINE)
_RUNS = re.compile(rb"^(?:if __name__\b|for |while |with |[\w.]+\(.*\)\s*$)", re.MULTILINE)


@dataclass(slots=True)
class Location:
    """A module's files. A namespace folder has neither."""

    code: SourceFile | None = None
    stub: SourceFile | None = None
    is_package: bool = False
    wanted: bool = True  # Not a test, a script or vendored code.
    is_shipped: bool = True  # The same, though it may be in a package beside the source's own, as _pytest is.

    @property
    def file(self) -> SourceFile | None:
        return self.code or self.stub


def locate(
    source: Source, files: Sequence[SourceFile], package: str | None, conventions: Conventions
) -> dict[str, Location]:
    """The modules by import name, in order."""
    parts = {file.path: tuple(re.sub(r"^\.\.?/", "", file.path).rpartition(".")[0].split("/")) for file in files}
    packages = {path[:-1] for path in parts.values() if path[-1] == "__init__"}
    installed = bool(source.pypi or source.package)
    own, tops = library_of(source.package or ""), {path[0] for path in parts.values() if not package}
    is_library = (
        installed
        or (source.path or "").endswith((".py", ".pyi"))
        or any(len(parts[file.path]) == 1 and _DECLARES_EXPORTS.search(file.data) for file in files)
    )
    tested = {
        parts[file.path][:length]
        for file in files
        if any(map(conventions.maybe_tests.match, parts[file.path])) and _TESTS.search(file.data)
        for length in range(1, len(parts[file.path]) + 1)
    }
    found: dict[str, Location] = {}
    roots: dict[str, tuple[str, ...]] = {}
    # Of two packages with one name, the nearer to the root is the real one, and the other a copy or a fixture.
    for file in sorted(files, key=lambda file: (file.path.count("/"), file.path)):
        path = parts[file.path]
        start = 0 if package else _import_root(path, packages, installed=installed)
        if start is None or (not package and len(path) == 1 and not is_library and _is_script(file)):
            continue
        names = [*(dotted.parts(package) if package else ()), *path[start:]]
        is_package = names[-1] == "__init__"
        if is_package:
            names.pop()
        if not names or not all(name.isidentifier() for name in names[1:]):
            continue
        names[0] = names[0].removesuffix("-stubs").replace("-", "_")
        if roots.setdefault(names[0], path[:start]) != path[:start]:
            continue
        is_asked_for = package or installed or (source.path or "").endswith(file.path)
        outside = () if is_asked_for else path[: start + 1]
        wanted = not any(map(conventions.no_api.match, path)) and not any(map(conventions.scripts.match, outside))
        doubtful = [length for length, part in enumerate(path, 1) if conventions.maybe_tests.match(part)]
        wanted &= not any(path[:length] in tested or (length <= start + 1 and not package) for length in doubtful)
        is_own = not source.package or names[0] == own or own not in tops  # The others only lend it their objects.
        is_shipped, wanted = wanted, wanted and is_own
        for length in range(1, len(names)):
            folder = found.setdefault(".".join(names[:length]), Location(is_package=True, wanted=wanted))
            folder.wanted |= wanted and not folder.file
        location = found.setdefault(".".join(names), Location())
        location.wanted, location.is_package = wanted, location.is_package or is_package
        location.is_shipped = is_shipped
        if file.suffix == ".pyi":
            location.stub = file
        else:
            location.code = file
    return dict(sorted(found.items()))


def _import_root(path: tuple[str, ...], packages: set[tuple[str, ...]], *, installed: bool) -> int | None:
    """How many folders of the path stand before the import name. None for a loose file in some folder."""
    if len(path) == 1 or (installed and path[0].isidentifier()):
        return 0
    if path[0] == "src" and path[:1] not in packages:
        return 1
    return next((length - 1 for length in range(1, len(path)) if path[:length] in packages), None)


def _is_script(file: SourceFile) -> bool:
    return b'"""' not in file.data or bool(_RUNS.search(file.data))
