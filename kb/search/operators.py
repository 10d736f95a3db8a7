"""Queries with operators, through Whoosh's parser. Its import is slow, so plain queries never come here."""

import sqlite3
from dataclasses import dataclass, field
from typing import Any

from whoosh.qparser import QueryParser, plugins, syntax

from kb import limits
from kb.errors import KbError
from kb.search.analysis import CJK_RUN, analyse, term
from kb.search.query import FIELD_NAMES, Query, fts_term, query_terms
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
        return Query(said, query_terms(said), condition, needs_term=bool(query_terms(said)))
    condition = reader.condition(root)
    return Query("", tuple(dict.fromkeys(reader.terms)), condition, needs_term=False)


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
        choices = [f'"{" ".join(ordered)}"' + "*" * (prefix or bool(CJK_RUN.match(ordered[-1])))]
        if prefix:
            typed = "".join(filter(str.isalnum, text.lower()))
            # A stem can be shorter than what was typed of its word: "optimiza*" must find "optim".
            stems = {term(typed + ending) for ending in ("", "e", "ion", "tion", "ation", "ng", "g", "n", "on")}
            starts = [f"{typed}*", *sorted(found for found in stems if typed.startswith(found))]
            self.terms += starts
            choices += map(fts_term, starts)
        elif len(wholes) == 1 and text.isidentifier():
            choices.append(fts_term(wholes[0]))
        matching = "e.number in (select rowid from search_body where search_body match ?)"
        return Condition(matching, (" OR ".join(choices),))
