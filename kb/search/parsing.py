"""From what a person typed to a query."""

import re
import sqlite3

from kb import limits
from kb.errors import KbError
from kb.index.analysis import normalised
from kb.search.query import FIELD_NAMES, Query
from kb.store import filters, names

_OPERATOR = re.compile(
    rf"""\s(OR|AND)\s | (^|[\s(])NOT\s+\S | \S\s+-["(]?[^\W\d] | (^|[\s(])-["(]?[^\W\d].*\s\S
    | (^|[\s(-])({"|".join(FIELD_NAMES)}):[^\s:] | (^|[\s(])"[^"]+"($|[\s)]) | [^\W_][._]?\*($|[\s)])""",
    re.VERBOSE,
)


def parse_query(db: sqlite3.Connection, text: str) -> Query:
    if len(text) > limits.QUERY_CHARS:
        raise KbError(f"the query has more than {limits.QUERY_CHARS:,} characters. Shorten it.")
    text = " ".join(normalised(text).replace("“", '"').replace("”", '"').split())
    if _OPERATOR.search(text):
        from kb.search.operators import parse_operators

        return parse_operators(db, text)
    source, name = (None, text) if " " in text else names.split_source(db, text)
    return Query(text, name, (), filters.by_field(db, "source", source) if source else None, bool(source))
