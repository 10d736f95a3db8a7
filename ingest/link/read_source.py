"""What the linker is given."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from kb.config.model import Source
from kb.ingest.formats import HTML, PAGES
from kb.ingest.link.translations import marked_languages
from kb.ingest.sites.finder import Sites
from kb.model.records import Reading


@dataclass(frozen=True)
class ReadSource:
    """All that was read from one source."""

    source: Source
    readings: dict[str, Reading]  # By path. The harvest of its Python packages is under "".
    present: frozenset[str]  # As in Walk.
    sites: Sites
    version: str | None = None
    code: frozenset[str] = frozenset()  # The digests of its Python files.
    is_partial: bool = False  # As in Survey.
    inventory: bytes = b""  # Its objects.inv.
    includers: Mapping[str, Sequence[str]] = field(default_factory=dict)  # As in Survey.

    @cached_property
    def languages(self) -> dict[str, str]:
        """The language of each page whose path tells it."""
        return marked_languages(path for path in self.present if path.lower().endswith((*PAGES, *HTML)))
