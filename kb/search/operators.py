"""Queries with operators, through Whoosh's parser. Its import is slow, so plain queries never come here."""

import re
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from whoosh.qparser import QueryParser, plugins, syntax

from kb import limits
from kb.errors import KbError
from kb.index.analysis import analyse, has_sign, is_cjk_run, phrase
from kb.index.fields import body_terms
from kb.search.query import FIELD_NAMES, Query, query_terms
from kb.search.spelling import completions
from kb.store import bulk, filters, index
from kb.store.filters import Condition

_ADVICE = "Each OR, AND and NOT needs a word to work on; to search for such a word, put it in quotes."
_ONE_VALUE = ("kind", "source", "language", "status")  # Given twice, they mean either, since an entry has only one.


class _SideBySide(syntax.AndGroup):  # type: ignore[misc]  # Whoosh has no types.
    """Parts with no operator between them."""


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
    return QueryParser(None, None, plugins=chosen, group=_SideBySide)


def parse_operators(db: sqlite3.Connection, text: str) -> Query:
    """Read a query. Words beside filters and exclusions stay plain; with other operators, all must match."""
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
        condition = reader.side_by_side(others)
        return Query(text, said if query_terms(said) else "", (), condition, reader.names_source)
    condition = reader.condition(root)
    return Query(text, "", tuple(dict.fromkeys(reader.terms)), condition, reader.names_source)


def _is_word(node: Any) -> bool:
    return isinstance(node, syntax.WordNode)


@dataclass
class _Reader:
    db: sqlite3.Connection
    terms: list[str] = field(default_factory=list)
    names_source: bool = False

    def condition(self, node: Any) -> Condition | None:
        """The condition of one part of a query. Punctuation and the like give None."""
        if isinstance(node, syntax.NotGroup):
            inner = filters.all_of([_Reader(self.db).condition(child) for child in node])
            return filters.negated(inner) if inner else None
        if isinstance(node, _SideBySide):
            return self.side_by_side(node)
        if isinstance(node, syntax.GroupNode):
            parts = [self.condition(child) for child in node]
            return filters.any_of(parts) if isinstance(node, syntax.OrGroup) else filters.all_of(parts)
        if not node.has_text:
            raise KbError(f"cannot read the query. {_ADVICE}")
        if node.fieldname:
            self.names_source |= node.fieldname == "source"
            return filters.by_field(self.db, node.fieldname, node.text)
        if not phrase(node.text):
            return None
        return filters.among(self._word(node.text) if _is_word(node) else self._phrase(node.text))

    def side_by_side(self, nodes: Iterable[Any]) -> Condition | None:
        choices: dict[object, list[Condition | None]] = {}
        for position, node in enumerate(nodes):
            name = getattr(node, "fieldname", None)
            choices.setdefault(name if name in _ONE_VALUE else position, []).append(self.condition(node))
        return filters.all_of(map(filters.any_of, choices.values()))

    def _word(self, text: str) -> set[int]:
        ordered, wholes, _ = analyse(text)
        if text.endswith("*") and not any(map(is_cjk_run, ordered)):
            starts = completions(self.db, text)
            self.terms += starts
            return self._phrase(text, is_open=True).union(*(index.having(self.db, start) for start in starts))
        numbers = self._phrase(text, is_open=text.endswith("*"))
        if len(wholes) == 1 and text.isidentifier():
            numbers |= index.having(self.db, wholes[0])
        synonyms = (other for typed, other in index.every_synonym(self.db) if typed == phrase(text) and phrase(other))
        return numbers.union(*map(self._phrase, synonyms))

    def _phrase(self, text: str, *, is_open: bool = False) -> set[int]:
        """The entries with a phrase. Postings have no positions, so order is checked in each entry's own terms."""
        self.terms += query_terms(text)
        ordered, wholes, _ = analyse(text)
        sequence = (phrase(text).rstrip() if is_open else phrase(text)).encode()
        last = ordered[-1] if sequence.endswith(b" ") else f"{ordered[-1]}*"
        needed = {*ordered[:-1], last, *filter(has_sign, wholes)}
        numbers = set.intersection(*(index.having(self.db, found) for found in needed))
        if len(ordered) == 1:
            return numbers
        found = {number for number in numbers if sequence in body_terms(index.packed_terms(self.db, number))}
        if not re.fullmatch(r"[\w ]+", text, re.ASCII):
            return found
        # Terms follow capitals, so "postgresql" is not among those of PostgreSQL. The text itself has it.
        typed = re.compile(r"\W+".join(re.findall(r"\w+", text.lower())) + ("" if is_open else r"\b"))
        return found | {
            number
            for number, plain in bulk.lower_case_sections(self.db, numbers - found)
            if any(not plain[match.start() - 1 : match.start()].isalnum() for match in typed.finditer(plain))
        }
