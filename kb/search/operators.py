"""Queries with operators, through Whoosh's parser. Its import is slow, so plain queries never come here."""

import sqlite3
from dataclasses import dataclass, field
from typing import Any

from whoosh.qparser import QueryParser, plugins, syntax

from kb import limits
from kb.errors import KbError
from kb.search.analysis import analyse, is_cjk_run, script_of, term
from kb.search.index import body_of
from kb.search.query import FIELD_NAMES, Query, fts_term, query_hints, query_terms
from kb.store import filters
from kb.store.filters import Condition

_ADVICE = "Each OR, AND and NOT needs a word to work on; to search for such a word, put it in quotes."


def _parser() -> Any:
    chosen = [
        plugins.WhitespacePlugin(),
        plugins.FieldsPlugin(expr=rf"(?P<text>{'|'.join(FIELD_NAMES)}):(?=[^\s:])", remove_unknown=False),
        plugins.PhrasePlugin(expr='"(?P<text>[^"]*)"(?P<slop>(?!))?'),
        plugins.GroupPlugin(),
        plugins.OperatorsPlugin(
            Not=r"(?<![^\s(])(NOT(?=\s)|-(?=[\"(]?[^\W\d]))", AndNot=None, AndMaybe=None, Require=None
        ),
    ]
    return QueryParser(None, None, plugins=chosen)


def parse_operators(db: sqlite3.Connection, text: str) -> Query:
    """Plain words beside filters and exclusions stay a plain query. With any other operator, every word must match."""
    if text.count("(") + text.count("NOT ") > limits.NESTING // 4:
        raise KbError(f"the query has more than {limits.NESTING // 4} brackets and NOTs. Simplify it.")
    try:
        root = _parser().process(text)
    except Exception as error:  # Whoosh raises IndexError, AttributeError and more on a dangling operator.
        raise KbError(f"cannot read the query. {_ADVICE}") from error
    reader = _Reader(db)
    words = [node for node in root if _is_word(node) and not node.fieldname and not node.text.endswith("*")]
    others = [node for node in root if all(node is not word for word in words)]
    if all(isinstance(node, syntax.NotGroup) or getattr(node, "fieldname", None) for node in others):
        said = " ".join(node.text for node in words)
        condition = filters.all_of([reader.condition(node) for node in others])
        return Query(said, query_terms(said), query_hints(said), condition, needs_term=bool(query_terms(said)))
    condition = reader.condition(root)
    return Query("", tuple(dict.fromkeys(reader.terms)), (), condition, needs_term=False)


def _is_word(node: Any) -> bool:
    return isinstance(node, syntax.WordNode)


@dataclass
class _Reader:
    db: sqlite3.Connection
    terms: list[str] = field(default_factory=list)

    def condition(self, node: Any) -> Condition | None:
        """None for a part, such as punctuation, that asks for nothing."""
        if isinstance(node, syntax.NotGroup):
            inner = filters.all_of([_Reader(self.db).condition(child) for child in node])
            return filters.negated(inner) if inner else None
        if isinstance(node, syntax.GroupNode):
            parts = [self.condition(child) for child in node]
            return filters.any_of(parts) if isinstance(node, syntax.OrGroup) else filters.all_of(parts)
        if not node.has_text:
            raise KbError(f"cannot read the query. {_ADVICE}")
        if node.fieldname:
            return filters.by_field(self.db, node.fieldname, node.text)
        return self._text(node.text, prefix=_is_word(node) and node.text.endswith("*"))

    def _text(self, text: str, *, prefix: bool) -> Condition | None:
        ordered, wholes = analyse(text)
        if not ordered:
            return None
        self.terms += query_terms(text)
        # A last Chinese character may be the first of a bigram in the text.
        numbers = self._phrase(ordered, is_open=prefix or bool(is_cjk_run(ordered[-1])))
        others = wholes if len(wholes) == 1 and text.isidentifier() else []
        if prefix and not any(map(is_cjk_run, ordered)):
            typed = "".join(filter(str.isalnum, text.lower()))
            # A stem can be shorter than what was typed of its word: "optimiza*" must find "optim".
            stems = {term(typed + ending) for ending in ("", "e", "ion", "tion", "ation", "ng", "g", "n", "on")}
            others = [f"{typed}*", *sorted(found for found in stems if typed.startswith(found))]
            self.terms += others
        return filters.among(numbers.union(*map(self._having, others)))

    def _phrase(self, ordered: list[str], *, is_open: bool) -> set[int]:
        """The two scripts are indexed apart, so the order of the terms is checked in the entry's own list."""
        numbers = set.intersection(*map(self._having, {*ordered[:-1], ordered[-1] + "*" * is_open}))
        sequence = f" {' '.join(ordered)}" + " " * (not is_open)
        return {number for number in numbers if len(ordered) == 1 or sequence in body_of(self.db, number)}

    def _having(self, found: str) -> set[int]:
        rows = self.db.execute(f"select rowid from search_body_{script_of(found)}(?)", (fts_term(found),))
        return {row[0] for row in rows}
