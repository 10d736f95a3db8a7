"""The manifest's `search`: all that kb-search.js needs to rank as the terminal does."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from kb import limits
from kb.export.selection import Selection
from kb.export.static.keys import gaps
from kb.export.static.schema import Table
from kb.export.static.shards import Shards, encoded, shard_bytes
from kb.index.analysis import FIRST_CJK
from kb.index.fields import PLACES
from kb.index.letters import simplifications
from kb.model.results.overviews import CategoryNode
from kb.names.dotted import dotted, last_part
from kb.names.table import letters
from kb.search import signals
from kb.search.query import EMPHASIS, QUESTION_WORDS
from kb.search.retrieval import ENOUGH, OWNED_SHARE
from kb.store import filters, index, names

_CLOSED = ("kind", "status")  # Each of their values may be asked for, even if no entry has it.
_MOST_LISTED = 200  # Files of terms. Up to these, their list in the manifest costs less than one more request.


def search_index(
    selection: Selection, keys: Mapping[str, int], runs: str, table: Table, terms: list[str], shards: Shards
) -> dict[str, Any]:
    """The manifest's `search`, with the table of `terms`. What few queries need is in a file that it only names."""
    db, stored = selection.db, index.numbers_by_id(selection.db)
    numbers = {stored[entry_id]: number for entry_id, number in selection.numbers.items()}
    words = index.every_word(db)
    named = _names(selection, keys)
    synonyms = index.every_synonym(db)
    characters = {found[0] for found in terms if found >= FIRST_CJK}.union(*(typed for typed, _ in synonyms))
    priors = index.totals(db).priors
    totals = {
        "priors": [priors[number] for number in numbers],
        "runs": runs,
        "with_cjk": len(index.with_cjk(db)),
        "synonyms": synonyms,
        "short_names": names.short_names(db),
    }
    translations = [[numbers[number] for number in group] for group in index.translations(db, numbers)]
    simplified = {chr(old): new for old, new in simplifications().items() if new in characters}
    return {
        "terms": _nested(table, shards) if len(table.files) > _MOST_LISTED else table,
        "words": shards.add(_table(shards, ((word, 1) for word in words))),
        "words_by_length": shards.add(_table(shards, _by_length(words))),
        "names": _table(shards, named.items()),
        "spellings": _table(shards, _by_length(named)),
        "params": shards.add(_table(shards, _params(selection, numbers))),
        "filters": shards.add(_filters(selection), packed=True),
        "translations": shards.add(translations, packed=True) if translations else None,
        "totals": shards.add(totals, packed=True),
        "simplifications": shards.add(simplified, packed=True),
        "points": {
            "level": signals.POINTS_A_LEVEL,
            "section": signals.WEIGHTS["section"],
            "coverage": signals.WEIGHTS["coverage"],
            "steepness": signals.STEEPNESS,
            "kept_if_cjk": signals.KEPT_IF_CJK,
            "prior": 1 / index.PRIOR_UNITS,
            "name": signals.NAME_POINTS,
            "looseness": signals.LOOSENESS_POINTS,
            "internal": signals.INTERNAL_POINTS,
            "owner": signals.OWNER_POINTS,
            "signed": signals.SIGNED_POINTS,
        },
        "places": PLACES,
        "emphasis": EMPHASIS,
        "enough": ENOUGH,
        "owned_share": OWNED_SHARE,
        "question_words": sorted(QUESTION_WORDS),
        "query_chars": limits.QUERY_CHARS,
    }


def _table(shards: Shards, rows: Iterable[tuple[str, object]]) -> Table:
    sized = [(key, encoded(value)) for key, value in rows]
    total = sum(len(key) + len(value) for key, value in sized)
    return shards.table(sized, shard_bytes(total), packed=True)


def _nested(table: Table, shards: Shards) -> dict[str, object]:
    """A table whose files are the parts of a long one, so that a query fetches only some of that one's list."""
    size = math.isqrt(len(table.files)) + 1
    parts = [
        Table(table.starts[at : at + size], table.files[at : at + size]) for at in range(0, len(table.files), size)
    ]
    return {"starts": [part.starts[0] for part in parts], "files": list(map(shards.add, parts)), "nested": True}


def _by_length(words: Iterable[str]) -> Iterable[tuple[str, list[str]]]:
    """The words by their length, since a word with typos is about as long as the right one."""
    found = defaultdict(list)
    for word in words:
        found[f"{len(word):03}"].append(word)
    return found.items()


def _names(selection: Selection, keys: Mapping[str, int]) -> dict[str, list[tuple[str, int, int, int, int]]]:
    """The exported entries' names, by the letters of their last part."""
    found = defaultdict(list)
    for row in names.every_name(selection.db):
        if spelling := letters(last_part(row.name)):
            facts = (signals.name_cost(row), int(row.is_mapping), int(row.is_internal))
            found[spelling].append((dotted(row.name), keys[row.id], *facts))
    return found


def _params(selection: Selection, numbers: Mapping[int, int]) -> Iterator[tuple[str, list[int]]]:
    having = defaultdict(list)
    for name, number in index.every_parameter(selection.db):
        having[name].append(numbers[number])
    return ((name, gaps(sorted(found))) for name, found in having.items())


def _filters(selection: Selection) -> dict[str, Any]:
    """For each value of each field, the gaps between its entries' numbers; and the other names of tags."""
    counts = selection.status.counts
    tags = list(_tags(selection.tree))
    values = {"kind": filters.KINDS, "tag": [tag.slug or tag.title for tag in tags]}
    values |= {"source": list(counts.source), "lang": list(counts.lang), "status": filters.STATUSES}
    values["language"] = filters.programming_languages(selection.db)
    found = {field: {value: selection.having(field, value) for value in values[field]} for field in values}
    return {
        "fields": {
            field: {value: gaps(numbers) for value, numbers in having.items() if numbers or field in _CLOSED}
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
