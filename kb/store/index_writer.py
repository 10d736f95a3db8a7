"""Writing the search index. kb/store/index.py reads it.

Beside the postings, it has each entry's terms in order, every word for completing and correcting what is typed, the
synonyms, and one row of totals, whose `priors` has a byte for each entry's number.
"""

import json
import sqlite3
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations

from msgspec import msgpack

from kb.digest import digest
from kb.index import priors
from kb.index.analysis import phrase
from kb.index.fields import Terms, unpacked
from kb.store.index import PRIOR_UNITS, ROWS
from kb.store.names import short_names
from kb.yamlfile import shipped

_FACTS = "number, kind, type, source, path, unlisted, internal, deprecated_message is not null, superseded, is_aside"


class IndexWriter:
    """Writes the index in one build, which calls `remove`, then `add`, then `finish`."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._words: Counter[str] = Counter()

    def remove(self, numbers: Iterable[int]) -> None:
        for number in sorted(numbers):
            (packed,) = self._db.execute("select terms from search_terms where number = ?", (number,)).fetchone()
            levels, words = unpacked(packed)
            self._words.subtract(words)
            self._db.execute("delete from search_entries where number = ?", (number,))
            self._db.execute("delete from search_terms where number = ?", (number,))
            self._db.executemany(
                "insert into search_postings (search_postings, rowid, terms) values ('delete', ?, ?)",
                ((number * ROWS + level, terms) for level, terms in levels),
            )

    def add(self, rows: Iterable[tuple[int, Terms]]) -> None:
        """Index entries. Give them by rising number: FTS5 starts a new segment whenever a rowid falls."""
        for number, terms in rows:
            self._words.update(terms.words)
            facts = (number, terms.has_cjk, terms.chars, terms.calls, terms.is_aside)
            self._db.execute("insert into search_entries values (?, ?, ?, ?, ?)", facts)
            self._db.execute("insert into search_terms values (?, ?)", (number, terms.packed))
            self._db.executemany(
                "insert into search_postings (rowid, terms) values (?, ?)",
                [(number * ROWS + level, line) for level, line in terms.levels],
            )

    def evidence(self, ids: Iterable[str]) -> set[object]:
        """All that these entries add to the evidence for priors, beside their lengths."""
        chosen, given = "in (select value from json_each(?))", (json.dumps(list(ids)),)
        queries = (
            f"select id, {_FACTS}, calls from entries natural join search_entries where id {chosen}",
            f"select entry_id, name, alias from names where entry_id {chosen}",
            f"""select texts.entry_id, links.entry_id from texts cross join links on text_id = texts.id
                where texts.entry_id {chosen} and links.kind != 'use' and links.entry_id is not null""",
        )
        return {row for query in queries for row in self._db.execute(query, given)}

    def finish(self, synonyms: Sequence[Sequence[str]], *, has_same_evidence: bool = False) -> None:
        """Write what depends on all entries. Call it when the other tables are up to date."""
        db = self._db
        changes = sorted((word, change) for word, change in self._words.items() if change)
        db.executemany(
            "insert into search_words values (?1, ?2) on conflict (word) do update set entries = entries + ?2", changes
        )
        fewer = [(word,) for word, change in changes if change < 0]
        db.executemany("delete from search_words where word = ? and not entries", fewer)
        groups = [*shipped("synonyms"), *synonyms]
        pairs = {(phrase(typed), other) for group in groups for typed, other in permutations(group, 2)}
        db.execute("delete from search_synonyms")
        db.executemany("insert into search_synonyms values (?, ?)", sorted(pair for pair in pairs if pair[0]))
        (kept,) = db.execute("select prior_parts from search_totals").fetchone() if has_same_evidence else (None,)
        parts = msgpack.decode(kept) if kept else priors.priors(entry_facts(db), dict(reversed(short_names(db))))
        db.execute("delete from search_totals")
        stamp = digest(db.execute("select number, digest from entries order by number").fetchall())
        query = "insert into search_totals select count(*), total(has_cjk), ?, ?, ? from search_entries"
        db.execute(query, (stamp, _priors(db, parts), kept or msgpack.encode(parts)))

    def optimise(self) -> None:
        self._db.execute("insert into search_postings (search_postings) values ('optimize')")


def _priors(db: sqlite3.Connection, parts: Mapping[int, Sequence[float]]) -> bytes:
    packed = array("b", bytes(max(parts, default=0) + 1))
    for number, kind, chars in db.execute("select number, kind, chars from entries natural join search_entries"):
        prior = parts[number][0] + parts[number][1] * priors.length(kind, chars)
        packed[number] = max(-128, min(127, round(prior * PRIOR_UNITS)))
    return packed.tobytes()


def entry_facts(db: sqlite3.Connection) -> list[priors.Evidence]:
    names = defaultdict(list)
    for entry_id, name in db.execute("select entry_id, name from names order by entry_id, alias"):
        names[entry_id].append(name)
    # A text's id is its entry's, a dot and a number.
    query = """select entry_id, count(distinct substr(text_id, 1, instr(text_id, '.'))) from links
        where entry_id is not null and kind != 'use' and substr(text_id, 1, instr(text_id, '.') - 1) != entry_id
        group by entry_id"""
    links = dict(db.execute(query))
    rows = db.execute(f"select id, {_FACTS}, chars, calls from entries natural join search_entries")
    return [priors.Evidence._make((*row[1:], links.get(row[0], 0), names[row[0]])) for row in rows]
