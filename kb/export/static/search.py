"""The manifest's `search`: all that kb-search.js needs to rank as the terminal does."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from kb import limits
from kb.export.selection import Selection
from kb.export.static import terms
from kb.export.static.records import Table
from kb.export.static.shards import Shards, encoded
from kb.model.results.overviews import CategoryNode
from kb.search.query import QUESTION_WORDS
from kb.search.ranking import ENOUGH, name_score
from kb.store import filters, postings
from kb.store.names import Named

_LEAST_SHARD_BYTES = 4096
_LOOSENESSES = 16


def search_index(selection: Selection, places: Mapping[int, Mapping[str, int]], shards: Shards) -> dict[str, Any]:
    names: dict[str, list[tuple[str, int, float]]] = defaultdict(list)
    for letters, named in postings.all_names(selection.db):
        if letters and named.id in selection.numbers:
            names[letters].append((named.name, selection.numbers[named.id], name_score(named)))
    spellings = defaultdict(list)
    for letters in names:
        spellings[f"{len(letters):03}"].append(letters)
    exact = Named(0, False, 0, False, False, "", "", 0)
    return {
        "terms": _table(shards, terms.postings(selection, places)),
        "names": _table(shards, names.items()),
        "spellings": _table(shards, spellings.items()),
        "filters": shards.add(_filters(selection)),
        "score_units": terms.SCORE_UNITS,
        "looseness_costs": [
            name_score(exact) - name_score(exact._replace(looseness=looseness)) for looseness in range(_LOOSENESSES)
        ],
        "enough": ENOUGH,
        "question_words": sorted(QUESTION_WORDS),
        "query_chars": limits.QUERY_CHARS,
    }


def _table(shards: Shards, rows: Iterable[tuple[str, object]]) -> Table:
    """A first query pays for the list of all shards and for a few of them. The square root keeps their sum least."""
    sized = [(key, encoded(value)) for key, value in rows]
    total = sum(len(key) + len(value) for key, value in sized)
    return shards.table(sized, max(_LEAST_SHARD_BYTES, 2 * math.isqrt(total)))


def _filters(selection: Selection) -> dict[str, Any]:
    """For each value of each field, the gaps between its entries' numbers; and the other names of tags."""
    counts = selection.status.counts
    tags = list(_tags(selection.tree))
    values = {"kind": filters.KINDS, "tag": [tag.slug or tag.title for tag in tags]}
    values |= {"source": list(counts.source), "lang": list(counts.lang)}
    found = {field: {value: selection.having(field, value) for value in values[field]} for field in values}
    return {
        "fields": {
            field: {value: terms.gaps(numbers) for value, numbers in having.items() if numbers or field == "kind"}
            for field, having in found.items()
        },
        "labels": {
            label.lower(): slug
            for tag in tags
            if found["tag"][slug := tag.slug or tag.title]
            for label in (tag.title, *tag.labels)
        },
    }


def _tags(nodes: list[CategoryNode]) -> Iterator[CategoryNode]:
    for node in nodes:
        if node.branch == "tag":
            yield node
            yield from _tags(node.children)
