"""The formats, and an export from start to end."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from kb.errors import KbError
from kb.export import documents, inventory, llms, mkdocs, whoosh_index
from kb.export.assets import PageSettings
from kb.export.folder import File, write_folder
from kb.export.selection import Filters, Selection
from kb.export.static import site
from kb.store import overviews
from kb.store.connections import reading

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


def export(store: Path, folder: Path, format: str, filters: Filters, settings: PageSettings) -> Exported:
    with reading(store) as db:
        selection = Selection(store, db, filters, folder, settings)
        if format == "static":
            _check_hides_nothing(selection)
        written = write_folder(folder, format, FORMATS[format](selection))
    return Exported(format, len(selection.ids) - selection.skipped, written.files, written.bytes, selection.notes)


def _check_hides_nothing(selection: Selection) -> None:
    """A build skips a folder that holds an export, and with it any document in there."""
    folder, target = selection.folder, selection.folder.resolve()
    for source in selection.status.sources:
        root = Path(source.folder).resolve()
        if root in target.parents:
            prefix = f"{target.relative_to(root).as_posix()}/"
            if any(name == source.name and path.startswith(prefix) for name, path in overviews.files(selection.db)):
                raise KbError(
                    f'{folder} holds documents of the source "{source.name}", and a build skips a folder with an '
                    f"export in it. Export into a folder of its own, such as {folder / 'search'}."
                )
