"""What the linker is given."""

from dataclasses import dataclass
from functools import cached_property

from ingest.markup.anchors import site_of
from kb.config.model import Site, Source
from kb.model.records import Reading


@dataclass(frozen=True)
class ReadSource:
    """All that was read from one source."""

    source: Source
    readings: dict[str, Reading]  # By path. The harvest of its Python packages is under "".
    present: frozenset[str]  # As in Walk.
    has_inventories: bool = False  # Whether its Sphinx site also takes labels from other projects.
    version: str | None = None
    code: frozenset[str] = frozenset()  # The digests of its Python files.

    def site(self, path: str) -> Site:
        return site_of(path, self.source.known_site)

    def is_published(self, path: str) -> bool:
        """False for a file beside the source's site, as a README is."""
        return bool(self.site_root(path)) or not self._has_inner_site

    @cached_property
    def _has_inner_site(self) -> bool:
        marks = (path for path in self.present if path.endswith(("/conf.py", "/docs")) or path == "docs")
        return "conf.py" not in self.present and any(self.site_root(f"{mark}/") for mark in marks)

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
