"""What the linker is given."""

from dataclasses import dataclass

from ingest.markup.anchors import site_of
from kb.config.model import Site, Source
from kb.records import Reading


@dataclass(frozen=True, slots=True)
class Shelf:
    """All that was read from one source."""

    source: Source
    readings: dict[str, Reading]  # By path. The harvest of its Python packages is under "".
    present: frozenset[str]  # As in Walk.

    def site(self, path: str) -> Site:
        return site_of(path, self.source.known_site)

    def site_root(self, path: str) -> str:
        """The folder, with its last "/", from which the site that holds a file counts its paths."""
        parts = path.split("/")
        for depth in reversed(range(len(parts))):
            folder = "".join(f"{part}/" for part in parts[:depth])
            if f"{folder}conf.py" in self.present:
                return folder
            if parts[depth] == "docs" and f"{folder}mkdocs.yml" in self.present:
                return f"{folder}docs/"
        return ""
