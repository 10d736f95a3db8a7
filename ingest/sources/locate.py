"""From a source in kb.yaml to a folder or file on this machine."""

from dataclasses import dataclass
from pathlib import Path

from kb.config.model import Source
from kb.errors import KbError


@dataclass(frozen=True, slots=True)
class Located:
    root: Path | None  # A folder or one file. None for a module that exists only in a binary.
    package: str | None = None  # The import name, where `root` is a package's folder.
    python: str | None = None  # The interpreter that has it installed.


def locate(source: Source, folder: Path, *, refresh: bool = False) -> Located:
    """`folder` is the project's."""
    if not source.path:
        raise KbError(f'source "{source.name}" needs a path.')
    root = (folder / Path(source.path.replace("\\", "/")).expanduser() / (source.subdir or "")).resolve()
    if not root.exists():
        raise KbError(
            f'source "{source.name}": {root} does not exist. Bring it back, mend its path in kb.yaml, '
            f"or run `kb remove {source.name}`. The store is unchanged."
        )
    return Located(root, package_name(root))


def package_name(root: Path) -> str | None:
    """A folder with __init__.py is a package of its name, inside any packages above it."""
    parts: list[str] = []
    while root.name.isidentifier() and any((root / f"__init__.{suffix}").is_file() for suffix in ("py", "pyi")):
        parts.insert(0, root.name)
        root = root.parent
    return ".".join(parts) or None
