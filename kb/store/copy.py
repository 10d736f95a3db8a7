"""A copy of a store that holds a part of its corpus."""

import sqlite3
from collections import deque
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from kb.model.records import Corpus, Entry
from kb.store import index, overviews, vectors
from kb.store.format import build_id
from kb.store.writer import Inputs, Writer


def write_copy(db: sqlite3.Connection, path: Path, part: Corpus, whole: Sequence[Entry]) -> None:
    """Only the entries that differ from those of `whole` are indexed again. The file's free pages keep the old rows."""
    places: list[Any] = [one for entry in part.entries for one in (entry, *entry.texts, *entry.contributions)]
    places += part.listings
    files = {(one.source, one.path) for one in places}
    names = {source for source, _ in files} | {version.source for entry in part.entries for version in entry.versions}
    sources = db.execute("select name, position, location, folder, url from sources order by position")
    inputs = Inputs(
        build_id(db),
        overviews.builder(db),
        [source for source in sources if source[0] in names],
        [(*file, digest) for file, digest in overviews.files(db).items() if file in files],
        index.synonym_pairs(db),
        _embedded(db, part.entries, whole),
    )
    with closing(sqlite3.connect(path)) as copy:
        copy.execute("pragma synchronous = off")
        db.backup(copy)
        entries = deque(part.entries)
        Writer(copy, path).write(entries, part, inputs, lambda work, items, _: map(work, items), full=False)


def _embedded(db: sqlite3.Connection, part: Sequence[Entry], whole: Sequence[Entry]) -> vectors.Embedded | None:
    """Return the vectors of the entries whose words are all still there."""
    if not (embedded := vectors.embedded(db)):
        return None
    before = {entry.id: _words(entry) for entry in whole}
    same = {entry.id for entry in part if _words(entry) == before[entry.id]}
    return embedded._replace(digests=[pair for pair in embedded.digests if pair[0] in same])


def _words(entry: Entry) -> object:
    return entry.title, entry.summary, entry.signatures, [(text.summary, text.sections) for text in entry.texts]
