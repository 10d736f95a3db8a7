"""The index's terms and words, for the entries that are exported."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from operator import sub

import msgspec

from kb.export.folder import fingerprint
from kb.export.static.cache import Cache
from kb.export.static.records import Table
from kb.export.static.shards import Shards, shard_bytes, split
from kb.index.fields import LEVELS


def term_table(
    postings: Mapping[str, str], places: Mapping[int, Mapping[str, int]], shards: Shards, cache: Cache
) -> Table:
    """`postings` are as the store gives them. They are read only for a shard that the last export did not have."""
    inside: dict[str, list[int]] = defaultdict(list)
    for number in sorted(places):
        for term, bits in places[number].items():
            inside[term] += (number, bits)
    table = Table([], [])
    size = shard_bytes(sum(map(len, postings)) + sum(map(len, postings.values())))
    for start, group in split(((term, msgspec.Raw(rows)) for term, rows in postings.items()), size):
        key = fingerprint(msgspec.json.encode([group, [inside.get(term) for term in group]]))
        if not (made := cache.get(key, str)):
            own = Shards()
            name = own.add({term: _row(postings[term], inside.get(term)) for term in group}, packed=True)
            made = cache.put(key, name, own.take())
        shards.include(made.files)
        table.starts.append(start)
        table.files.append(made.value)
    return table


def _row(postings: str, inside: list[int] | None) -> list[list[int]]:
    """The gaps between its entries' numbers, its levels in them, and where long entries have it."""
    rows = sorted(msgspec.json.decode(postings))
    row = [gaps([found // LEVELS for found in rows]), [found % LEVELS for found in rows]]
    return [*row, inside] if inside else row


def gaps(numbers: Sequence[int]) -> list[int]:
    return list(map(sub, numbers, [0, *numbers]))


def by_length(words: Iterable[str]) -> Iterable[tuple[str, list[str]]]:
    """A word with typos is about as long as the right one."""
    found = defaultdict(list)
    for word in words:
        found[f"{len(word):03}"].append(word)
    return found.items()
