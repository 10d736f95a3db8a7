"""The index's terms, with the postings that the store holds."""

import sqlite3
from collections import defaultdict
from collections.abc import Generator, Mapping
from functools import partial
from itertools import pairwise

import msgspec

from kb.export.folder import File, fingerprint
from kb.export.parallel import in_workers
from kb.export.selection import Selection
from kb.export.static.cache import Cache
from kb.export.static.keys import as_text, gaps
from kb.export.static.schema import Table
from kb.export.static.shards import Shards, cut, in_order, shard_bytes, starts_of
from kb.index.fields import LEVELS, PLACES, unpacked
from kb.store import index
from kb.store.index import ROWS

_POSTING_BYTES = 8  # What a posting counts for, beside the letters of terms, when shards are cut.
_MOST_EDITED = 200  # Entries, or a tenth of all. To list the terms of more takes longer than to write every shard.


def term_table(
    selection: Selection, keys: Mapping[str, int], places: Mapping[str, Mapping[str, int]], cache: Cache
) -> Generator[File, None, tuple[Table, list[str]]]:
    """Yield the table's files, and return it with the terms in it. A shard with no edited term is taken over."""
    db, stored = selection.db, index.numbers_by_id(selection.db)
    edited = _edited_terms({(keys[one], index.packed_terms(db, stored[one])) for one in stored}, cache)
    inside: dict[str, list[int]] = defaultdict(list)
    for entry_id in sorted(places, key=keys.__getitem__):
        for term, bits in places[entry_id].items():
            inside[term] += (keys[entry_id], bits)
    sizes = {term: len(term) + _POSTING_BYTES * (count + 1) for term, count in index.every_term(db).items()}

    # Half the usual size: a query fetches many of these, and only a part of their list.
    groups = {
        fingerprint(msgspec.json.encode([group, [*map(inside.get, group)]])): group
        for group in cut({term: sizes[term] for term in in_order(sizes)}, shard_bytes(sum(sizes.values()) // 4))
    }
    same = [key for key, group in groups.items() if edited is not None and edited.isdisjoint(group)]
    kept = {key: found for key in same if (found := cache.get(key, str))}
    missing = [{term: inside.get(term, []) for term in group} for key, group in groups.items() if key not in kept]
    shifts = {number: (keys[entry_id] - number) * ROWS for entry_id, number in stored.items()}
    made = in_workers(db, selection.mapper, partial(_shard, shifts), missing, size=16)

    names = []
    for key in groups:
        name, files = kept.get(key) or cache.put(key, *next(made))
        yield from files
        names.append(name)
    return Table(starts_of(groups.values()), names), list(sizes)


def _edited_terms(entries: set[tuple[int, bytes]], cache: Cache) -> set[str] | None:
    """Given each entry's key and packed terms, the terms whose postings the last export had otherwise. None is any."""
    before = cache.get("entries", set[tuple[int, bytes]])
    cache.put("entries", entries, [])
    if not before or len(before.value ^ entries) > max(_MOST_EDITED, len(entries) // 10):
        return None
    postings: set[tuple[int, int, str]] = set()
    for key, packed in before.value ^ entries:
        postings ^= {(key, level, term) for level, terms in unpacked(packed)[0] for term in terms.split()}
    return {term for *_, term in postings}


def _shard(shifts: Mapping[int, int], db: sqlite3.Connection, inside: dict[str, list[int]]) -> tuple[str, list[File]]:
    """A shard with a row for each term. `shifts` turn the store's rowids from entries' numbers to their keys."""
    postings = index.postings_between(db, min(inside), max(inside))
    rows = {term: _row(sorted([row + shifts[row // ROWS] for row in postings[term]]), inside[term]) for term in inside}
    shards = Shards()
    return shards.add(rows, packed=True), shards.take()


def _row(postings: list[int], parts: list[int]) -> str:
    """The steps to a term's entries and sections, its level in each, its long entries, and its parts of those.

    An odd step leads so many keys on, to the whole of an entry. An even one leads so many places on, to a section.
    """
    places = [posting // LEVELS for posting in postings]
    steps = [
        2 * (place - last) if place % PLACES else 2 * (place // PLACES - last // PLACES) + 1
        for last, place in pairwise([0, *places])
    ]
    return as_text(steps, [posting % LEVELS for posting in postings], gaps(parts[::2]), parts[1::2])
