"""Which reader takes which file."""

from typing import Protocol

import msgspec

from kb.errors import Unreadable
from kb.ingest.files import SourceFile
from kb.ingest.markup.anchors import anchored
from kb.ingest.readers import markdown, mkdocs, notebook, thread
from kb.ingest.readers.mapping import reader as mapping
from kb.ingest.readers.operators import reader as operators
from kb.ingest.readers.sphinx import reader as sphinx
from kb.ingest.sites.unpublished import marked, reason_in
from kb.model.record import replace
from kb.model.records import Problem, Reading


class Reader(Protocol):
    @property
    def SUFFIXES(self) -> tuple[str, ...]: ...

    def read(self, file: SourceFile) -> Reading | None:
        """Return None for a file that is not of this format. Raise Unreadable for one that is, but is broken."""


# The first that recognises a file reads it.
READERS: list[Reader] = [
    mapping,
    markdown,
    sphinx,
    notebook,
    mkdocs,
    thread,
    operators,
]


def read_file(file: SourceFile) -> Reading:
    """Never raises: one bad file is one warning."""
    try:
        readings = (reader.read(file) for reader in READERS if file.suffix in reader.SUFFIXES)
        reading = next((reading for reading in readings if reading), Reading())
        reading = replace(reading, drafts=anchored(reading.drafts, file.settings.site, file.path))
        if reason := reason_in(file.settings.marks + reading.marks):
            reading = replace(reading, drafts=tuple(marked(draft, reason) for draft in reading.drafts))
        msgspec.msgpack.encode(reading)  # An escape in YAML or JSON can make half a character, which no store holds.
    except Unreadable as error:
        problem = Problem(file.path, error.line, str(error))
    except RecursionError:
        problem = Problem(file.path, None, "nested too deeply to read. Flatten it.")
    except UnicodeEncodeError:
        problem = Problem(file.path, None, "has an escape for half a character (a lone surrogate). Remove it.")
    except Exception as error:
        problem = Problem(file.path, None, f"kb failed on this file ({type(error).__name__}: {error}). Report it.")
    else:
        return reading
    return Reading(problems=(problem,))
