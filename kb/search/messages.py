"""A pasted error message or warning: the message in it, and the entries that raise or explain that."""

import builtins
import re
import sqlite3
from itertools import pairwise
from typing import NamedTuple

from kb import limits
from kb.index.analysis import GAP, analyse, message_words, phrase
from kb.index.fields import body_terms
from kb.names.dotted import last_part, library_of
from kb.search.query import FIELD_NAMES, QUESTION_WORDS
from kb.store import index, names
from kb.store.index import StoredMessage

_FRAME = re.compile(r'File "[^"\n]+", line \d+, in (\S+)')
_NAME = r"(?:\w+\.)*(?:[A-Z]\w*)?(?:Error|Exception|Warning)|(?:\w+\.)+[A-Z]\w*"
_EXCEPTION = re.compile(rf"(?<![\w.\"(])({_NAME}): ")
_QUOTES_A_VALUE = re.compile(r'"[;:,.] |[;:] .*"')  # No query with a phrase has such punctuation.
_FILTERS = re.compile(rf"(?: (?:{'|'.join(FIELD_NAMES)}):[^\s:]+)*$")
_URL = re.compile(r"https?://\S*")
_NEGATIONS = {"no", "not", "cannot"}
_COMMON = QUESTION_WORDS | _NEGATIONS | {"must", "should", "has", "have", "was", "this", "only", "than"}
_MOST_WORDS, _MOST_RAISERS, _QUOTED_WORDS = 80, 3, 7
_LONG, _PART = 8, 5  # In words: a long message, and a telling part of one.
_NEARLY_ALL = 0.8


class Pasted(NamedTuple):
    words: str  # To search for: no value that the message was filled with, no operator, and any filters at its end.
    raisers: tuple[StoredMessage, ...]  # The likeliest first.
    explaining: frozenset[int]  # The entries that quote it or that it names. For an unknown one, its exception.


def pasted_message(db: sqlite3.Connection, query: str) -> Pasted | None:
    """None for a query that neither looks as Python prints an exception, nor has a known message."""
    *frames, last = _FRAME.split(query)
    last = " ".join(last[: 10 * limits.QUERY_CHARS].split())
    named = _EXCEPTION.search(last[: limits.QUERY_CHARS])
    filters = next(_FILTERS.finditer(last[-limits.QUERY_CHARS // 2 :]))[0]
    text = last[named.end() if named else 0 :].removesuffix(filters)[: limits.QUERY_CHARS]
    exception = last_part(named[1]) if named else ""
    raisers = _raisers(db, text, exception, set(frames[1::2]))
    if not (raisers or named or frames or (_QUOTES_A_VALUE.search(text) and text.count(" ") >= _PART)):
        return None
    own = "" if hasattr(builtins, exception) else exception
    said = re.findall(r"\w+(?:\.\w+)*", _URL.sub("", f"{own} {raisers[0].text if raisers else f'{text} {exception}'}"))
    words = " ".join(word.lower() if word in ("AND", "OR", "NOT") else word for word in said[: _MOST_WORDS // 2])
    # A message that says "set secret_key" names its remedy.
    remedies = [last_part(word) for word in said if "_" in word.strip("_")] if raisers else []
    apis = [named[1]] if named and own and not raisers else remedies
    library = library_of(raisers[0].name) if raisers else ""
    rows = ([one.row for one in names.resolver(db).matches(api) if one.row.name.startswith(library)] for api in apis)
    explaining = {found[0].number for found in rows if found} | (_quoting(db, raisers[0]) if raisers else set())
    return Pasted(words[: limits.QUERY_CHARS // 2] + filters, raisers, frozenset(explaining))


def _raisers(db: sqlite3.Connection, text: str, exception: str, called: set[str]) -> tuple[StoredMessage, ...]:
    words = message_words(text)[:_MOST_WORDS]
    rows = index.messages_with(db, words) if len(words) > 1 else []
    counts = {row: _words_shared(row, text, words, exception) for row in rows}
    least = max(counts.values(), default=0) * _NEARLY_ALL or 1

    def doubt(row: StoredMessage) -> tuple[object, ...]:
        own, raising = last_part(row.name), last_part(row.raised_in)
        clues = (raising in called, own in called, row.exception == exception, _is_as_printed(row, text))
        return -counts[row], *(not clue for clue in clues), row.is_internal, own != raising, len(row.name), row.name

    best: dict[int, StoredMessage] = {}
    for row in sorted((row for row in rows if counts[row] >= least), key=doubt):
        best.setdefault(row.number, row)
    return tuple(best.values())[:_MOST_RAISERS]


def _is_as_printed(row: StoredMessage, text: str) -> bool:
    return all(piece.strip(" .") in text for piece in row.text.split(GAP))


def _words_shared(row: StoredMessage, text: str, words: list[str], exception: str) -> int:
    """How many of a message's words the text has beside the same neighbour, or 0 where any query might have as many."""
    pieces, pairs = [message_words(piece) for piece in row.text.split(GAP)], set(pairwise(words))
    shared = [
        word
        for piece in pieces
        for at, word in enumerate(piece)
        if (pairs.intersection(pairwise(piece[max(at - 1, 0) : at + 2])) if piece[1:] else word in words)
    ]
    count, total, telling = len(shared), sum(map(len, pieces)), sum(word not in _COMMON for word in shared)
    # A few words are often asked for their own sake, unless a capital or a sign shows that they were pasted.
    is_marked = not re.fullmatch(rf"[a-z {GAP}]*\.?", row.text) and len(words) <= count + 4 * row.text.count(GAP)
    is_exception = bool(exception) and exception == row.exception
    reasons = (
        count >= _LONG and count >= min(_NEARLY_ALL * total, len(words) / 2),
        count == total > 3 and telling > 2,
        _is_as_printed(row, text) and (is_exception or (is_marked and telling > 1)),
        # A part of a message says what went wrong, where a task has no such word.
        count >= max(_PART, _NEARLY_ALL * len(words)) and (telling > 3 or is_exception or _NEGATIONS & {*shared}),
    )
    return count if any(reasons) else 0


def _quoting(db: sqlite3.Connection, message: StoredMessage) -> set[int]:
    """The entries whose text has the start of the message's longest piece, as a guide that explains it does."""
    quoted = " ".join(max((piece.split() for piece in message.text.split(GAP)), key=len)[:_QUOTED_WORDS])
    terms = analyse(quoted).ordered
    is_telling = len(set(terms) - _COMMON) > 1 and len(terms) > 3
    numbers = set.intersection(*(index.having(db, found) for found in terms)) if is_telling else set()
    return {number for number in numbers if phrase(quoted).encode() in body_terms(index.packed_terms(db, number))}
