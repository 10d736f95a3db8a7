"""The files that hold entries: their records, pages, pictures and plain texts.

Rendering is most of an export's time. So entries are written in batches, and the next export takes over each batch
in which nothing has changed.
"""

import re
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import msgspec

from kb.export.folder import File, fingerprint
from kb.export.parallel import in_workers
from kb.export.pictures import Pictures
from kb.export.selection import Selection, own_texts
from kb.export.static import passages
from kb.export.static.cache import Cache, Made, Stamps
from kb.export.static.schema import Card, Table, entry_page, summary_of
from kb.export.static.shards import Shards, groups, starts_of
from kb.model.results.details import Detail
from kb.render.html.entry import entry_html
from kb.store.bulk import joined_digests
from kb.store.details import detail
from kb.store.index import numbers_by_id, packed_terms
from kb.store.summaries import summaries

_BATCH_ENTRIES = 16  # On average.
_PAGES_BYTES = 96_000
_TEXTS_BYTES = 2_000
# Optional fields, where they say nothing. A quote inside a string is escaped, so this matches no text.
_UNSET = re.compile(rb',"opposite":false(?:,"description":null)?|,"(?:overridden_by|source_id|target_id)":null')


@dataclass(frozen=True, slots=True)
class Batch:
    records: str
    pages: Table
    cards: dict[str, bytes]  # As JSON.
    places: dict[str, dict[str, int]]  # For a long entry, the parts that have each term.
    problems: list[str]  # With pictures.


def batches(selection: Selection, cache: Cache) -> Iterator[Made[Batch]]:
    """The batches, in no order."""
    digests, numbers = joined_digests(selection.db), numbers_by_id(selection.db)
    folders = {source.name: source.folder for source in selection.status.sources}
    shared = (folders, selection.settings.image_hosts)
    missing = {}
    for ids in _batched(sorted(selection.ids)):
        key = fingerprint(repr((shared, [digests[entry_id] for entry_id in ids])).encode())
        if kept := cache.get(key, Batch):
            yield kept
        else:
            missing[key] = {entry_id: numbers[entry_id] for entry_id in ids}
    made = in_workers(selection.db, selection.mapper, partial(_batch, *shared), list(missing.values()), size=1)
    for key, result in zip(missing, made, strict=True):
        yield cache.put(key, *result)


def tables(found: list[Batch]) -> tuple[Table, Table]:
    """The table of all records, and that of all pages."""
    found = sorted(found, key=lambda batch: min(batch.cards))
    records = Table(starts_of(sorted(batch.cards) for batch in found), [batch.records for batch in found])
    pages = Table([], [])
    for start, batch in zip(records.starts, found, strict=True):
        pages.starts.extend([start, *batch.pages.starts[1:]])
        pages.files.extend(batch.pages.files)
    return records, pages


def _batched(ids: list[str]) -> Iterator[list[str]]:
    """The ids in batches. An id alone decides whether it ends one, so a new entry changes only its own batch."""
    batch: list[str] = []
    for entry_id in ids:
        batch.append(entry_id)
        if not zlib.crc32(entry_id.encode()) % _BATCH_ENTRIES or entry_id == ids[-1]:
            yield batch
            batch = []


def _batch(
    folders: dict[str, str], image_hosts: Sequence[str], db: sqlite3.Connection, numbers: dict[str, int]
) -> tuple[Batch, list[File], Stamps]:
    """`numbers` has the batch's entries, with their numbers in the store."""
    pictures = Pictures(folders, image_hosts)
    shards = Shards(name_chars=14)  # A batch cannot check its names against those of the others.
    entries = [detail(db, entry_id, None) for entry_id in numbers]
    whole = msgspec.json.encode({entry.id: entry_page(entry) for entry in entries})
    records = shards.add(msgspec.Raw(_UNSET.sub(b"", whole)))
    html = {entry.id: str(entry_html(entry, pictures.find)) for entry in entries}
    pages = shards.table(html.items(), _PAGES_BYTES, packed=True)
    parts, places = {}, {}
    for entry in entries:
        own = passages.of(own_texts(db, entry))
        parts[entry.id] = passages.parts(own)
        if len(parts[entry.id]) > 1:
            places[entry.id] = passages.places(own, parts[entry.id], packed_terms(db, numbers[entry.id]))
    cards = {card.id: msgspec.json.encode(card) for card in _cards(db, entries, _text_files(parts, shards))}
    files = [*pictures.files.values(), *shards.take()]
    return Batch(records, pages, cards, places, pictures.problems), files, pictures.stamps


def _text_files(parts: dict[str, list[list[passages.Passage]]], shards: Shards) -> dict[str, list[str]]:
    """The file that has each part of each entry."""
    rows = ((f"{key}/{number}", part) for key, found in parts.items() for number, part in enumerate(found) if part)
    names: dict[str, list[str]] = {key: [] for key in parts}
    for group in groups(rows, _TEXTS_BYTES):
        name = shards.add(group, packed=True)
        for key in group:
            names[key.partition("/")[0]].append(name)
    return names


def _cards(db: sqlite3.Connection, entries: list[Detail], texts: dict[str, list[str]]) -> Iterator[Card]:
    others: dict[str, dict[str, str]] = {entry.id: {} for entry in entries}
    for lang in sorted({text.lang for entry in entries for text in entry.texts}):
        having = {entry.id: entry.summary for entry in entries if any(text.lang == lang for text in entry.texts)}
        for said in summaries(db, list(having), lang):
            if said.summary != having[said.id]:
                others[said.id][lang] = said.summary
    return (Card(**summary_of(entry), summaries=others[entry.id], texts=texts[entry.id]) for entry in entries)
