"""The index's terms and words, for the entries that are exported."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from operator import sub

import msgspec

from kb.export.folder import File, fingerprint
from kb.export.parallel import in_workers
from kb.export.selection import Selection
from kb.export.static.cache import Cache
from kb.export.static.schema import Table
from kb.export.static.shards import Shards, cut, in_order, shard_bytes, start_of
from kb.index.fields import LEVELS, PLACES
from kb.store import index
from kb.store.index import ROWS

_POSTING_BYTES = 6


def term_table(
    selection: Selection, places: Mapping[int, Mapping[str, int]], shards: Shards, cache: Cache
) -> tuple[Table, set[str]]:
    """The table, and the terms in it.

    A shard is the same as in the last export if each term is as common as it was, and no edited entry has one.
    """
    db, stored = selection.db, index.numbers_by_id(selection.db)
    numbers = {stored[entry_id]: number for entry_id, number in selection.numbers.items()}
    numbering = fingerprint(" ".join(selection.ids).encode())
    edited = {term for entry_id in _edited(db, cache, numbering) for term in index.terms_of(db, stored[entry_id])}
    inside: dict[str, list[int]] = defaultdict(list)
    for number in sorted(places):
        for term, bits in places[number].items():
            inside[term] += (number, bits)
    sizes = {term: len(term) + _POSTING_BYTES * (count + 1) for term, count in index.every_term(db).items()}

    # Half the usual size: a query fetches many of these, and only a part of their list.
    groups = {
        fingerprint(msgspec.json.encode([numbering, [(term, sizes[term], inside.get(term)) for term in group]])): group
        for group in cut({term: sizes[term] for term in in_order(sizes)}, shard_bytes(sum(sizes.values()) // 4))
    }
    kept = {key: cache.get(key, str) if edited.isdisjoint(group) else None for key, group in groups.items()}
    missing = [{term: inside.get(term, []) for term in group} for key, group in groups.items() if not kept[key]]
    made = in_workers(db, selection.mapper, partial(_shard, numbers), missing, size=8)

    table, last = Table([], []), None
    for key, group in groups.items():
        name, files = kept[key] or cache.put(key, *next(made))
        shards.include(files)
        table.starts.append("" if last is None else start_of(group[0], last))
        table.files.append(name)
        last = group[-1]
    return table, set(sizes)


def _edited(db: sqlite3.Connection, cache: Cache, numbering: str) -> list[str]:
    """The entries that changed since the last export, or none if its numbering differed and so no shard is kept."""
    before, now = cache.get(numbering, dict[str, bytes]), index.digests_by_id(db)
    cache.put(numbering, now, [])
    return [entry_id for entry_id in now if now[entry_id] != before.value.get(entry_id)] if before else []


def _shard(numbers: Mapping[int, int], db: sqlite3.Connection, inside: dict[str, list[int]]) -> tuple[str, list[File]]:
    """A shard with a row for each term: its entries with its levels, its long entries' parts, and its sections."""
    postings, rows = index.postings_between(db, min(inside), max(inside)), {}
    for term, parts in inside.items():
        levels, sections = {}, {}
        for posting in postings[term]:
            number, level = numbers[posting // ROWS], posting % ROWS
            if level < LEVELS:
                levels[number] = level
            else:
                sections[number * PLACES + level // LEVELS] = level % LEVELS
        row = _with_gaps(levels)
        rows[term] = (*row, parts, *_with_gaps(sections)) if sections or parts else row
    shards = Shards()
    return shards.add(rows, packed=True), shards.take()


def _with_gaps(levels: Mapping[int, int]) -> tuple[list[int], list[int]]:
    having = sorted(levels)
    return gaps(having), [levels[number] for number in having]


def gaps(numbers: Sequence[int]) -> list[int]:
    return list(map(sub, numbers, [0, *numbers]))


def by_length(words: Iterable[str]) -> Iterable[tuple[str, list[str]]]:
    """The words by their length, since a word with typos is about as long as the right one."""
    found = defaultdict(list)
    for word in words:
        found[f"{len(word):03}"].append(word)
    return found.items()
