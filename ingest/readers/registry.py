"""Reads one file with the first reader that recognises it, and adds what its site decides."""

import msgspec

from kb.errors import Unreadable
from kb.ingest.files import SourceFile
from kb.ingest.formats import PAGES, READERS, Takes
from kb.ingest.markup.anchors import anchored
from kb.ingest.sites.unpublished import marked, reason_in
from kb.model.record import replace
from kb.model.records import Problem, Reading


def read_file(file: SourceFile) -> Reading:
    """Return what a file says. It never raises: one bad file is one warning."""
    try:
        readers = (r for r in READERS if r.takes is not Takes.SOURCE and file.suffix in r.suffixes)
        readings = (reader.load().read(file) for reader in readers)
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
    # YAML or JSON that is not UTF-8 may be any program's data, so it is no sign of a document that was missed.
    is_document = file.suffix in PAGES or 0 not in file.data
    return Reading(problems=(replace(problem, unread=is_document),))
