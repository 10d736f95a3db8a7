"""What the linker is given."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from kb.config.model import Source
from kb.ingest.link.drafts import Drafts
from kb.ingest.sites.finder import Sites
from kb.model.records import Reading


@dataclass(frozen=True)
class ReadSource:
    """All that was read from one source."""

    source: Source
    drafts: Drafts
    readings: Mapping[str, Reading]  # By path, without their drafts. The harvest of its code is under "".
    present: frozenset[str]  # As in Walk.
    sites: Sites
    version: str | None = None
    code: frozenset[str] = frozenset()  # The digests of its Python files.
    is_partial: bool = False  # As in Survey.
    inventory: bytes = b""  # Its objects.inv.
    includers: Mapping[str, Sequence[str]] = field(default_factory=dict)  # As in Survey.
