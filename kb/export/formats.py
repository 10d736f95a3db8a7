"""The formats, and an export from start to end."""

import sqlite3
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from kb.errors import KbError
from kb.export import documents, inventory, llms, mkdocs, whoosh_index
from kb.export.folder import File, write_folder
from kb.export.selection import Selection
from kb.export.static import site
from kb.store import overviews

FORMATS: dict[str, Callable[[Selection], Iterator[File]]] = {
    "static": site.files,
    "feed": documents.feed_files,
    "mkdocs": mkdocs.stock_files,
    "material": mkdocs.material_files,
    "ndjson": documents.ndjson_files,
    "whoosh": whoosh_index.files,
    "llms": llms.files,
    "inventory": inventory.files,
}


@dataclass(frozen=True)
class Exported:
    format: str
    entries: int
    files: int
    bytes: int
    notes: list[str]


def check_format(format: str) -> None:
    if format not in FORMATS:
        raise KbError(f'there is no format "{format}". Use one of: {", ".join(FORMATS)}.')


def check_folder(db: sqlite3.Connection, store: Path, folder: Path, format: str) -> None:
    """Refuse a folder that is no place for an export. `db` reads all of `store`."""
    target = folder.resolve()
    better = f"Export into a folder of its own, such as {folder / 'search'}."
    if target in store.resolve().parents:
        raise KbError(f"{folder} holds the store, which has the unpublished pages too. {better}")
    for source, root in overviews.source_folders(db).items() if format == "static" else ():
        if root.resolve() in target.parents:
            prefix = f"{target.relative_to(root.resolve()).as_posix()}/"
            if any(name == source and path.startswith(prefix) for name, path in overviews.files(db)):
                raise KbError(
                    f'{folder} holds documents of the source "{source}", and a build skips a folder with an '
                    f"export in it. {better}"
                )


def export(selection: Selection, format: str) -> Exported:
    written = write_folder(selection.folder, format, FORMATS[format](selection))
    return Exported(format, len(selection.ids) - selection.skipped, written.files, written.bytes, selection.notes)
