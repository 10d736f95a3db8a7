"""What a query's words stand for, where the project does not have them as typed: a name, a longer word, or a typo."""

import re
import sqlite3
from typing import NamedTuple

from kb.index.analysis import RUN, analyse_word, has_sign, is_cjk_run, term
from kb.index.letters import folded
from kb.names.dotted import depth, ending, last_part
from kb.names.resolver import ENDING, Match, allowed_typos, tidied
from kb.search.query import Query
from kb.store import index, names

_MOST_CORRECTED = 6  # Words of one query.
_SAME_LETTERS = ENDING + 2  # The loosest match that keeps a name's punctuation.
_TWO_TYPOS = 10  # The looseness of a name with as many.
_SHORT = 4  # Letters.
_NAME = re.compile(r"[^.-]+")


class Spelling(NamedTuple):
    words: str  # As they are searched for.
    names: list[Match]  # The entries that all of them name.
    completions: tuple[str, ...] = ()  # The terms that the last word may be the start of.
    corrected: str | None = None  # The whole query, where a typo in it was corrected.


def read(db: sqlite3.Connection, query: Query) -> Spelling:
    words, resolver = query.words, names.resolver(db)
    runs = RUN.findall(words)
    named = resolver.matches(words) if words else []
    if any(run[0] == "-" or run[-1] in "+#" for run in runs):  # C++ is not the name c, and --dry-run not dry_run.
        named = [match for match in named if match.looseness <= _SAME_LETTERS]
    if named or not runs:
        return Spelling(words, named)
    typed = [name for run in runs if not is_cjk_run(run) for name in _NAME.findall(run) if not has_sign(name)]
    is_last = bool(typed) and runs[-1].endswith(typed[-1])
    longer = _completed(db, typed[-1]) if is_last else ()
    is_name = len(runs) == 1 and is_last and not has_sign(runs[0]) and not words.endswith(".")
    if is_name and not all(index.has_term(db, found) for found in _whole_terms(runs[0])):
        named = resolver.mistyped(words)
        if _needs_same_letters(words):
            named = [match for match in named if _are_swapped(words, last_part(match.row.name))]
    fixes: dict[str, str] = {}
    if not named or named[0].looseness >= _TWO_TYPOS:
        unknown = [word for word in dict.fromkeys(typed[:-1] if longer else typed) if _is_unknown(db, word)]
        most = 1 if named else 2  # A name wins over a word that is no closer.
        fixes = {word: fix for word in unknown[:_MOST_CORRECTED] if (fix := _nearest(db, word, most))}
    if named and not longer and not (fixes and len(typed) == 1):
        name = ending(named[0].row.name, depth(tidied(words)) + 1)
        return Spelling(name, named, (), query.text.replace(words, name, 1))
    if not fixes:
        return Spelling(words, named, longer)
    words = _fixed(words, fixes)
    return Spelling(words, resolver.matches(words), longer, _fixed(query.text, fixes))


def completions(db: sqlite3.Connection, typed: str) -> tuple[str, ...]:
    """The terms of the words that start so. A stem can be shorter than what was typed: "installati" finds "instal"."""
    start = re.sub(r"[^\w]", "", folded(typed).lower()).lstrip("_")
    letters = start.replace("_", "")
    stems = {term(word) for word in index.words_starting(db, start)} if len(start) > 2 else set()
    return (f"{letters}*", *sorted(stem for stem in stems if not stem.startswith(letters))) if letters else ()


def _completed(db: sqlite3.Connection, word: str) -> tuple[str, ...]:
    """The terms that a word may be the start of, unless some entry has it as it is."""
    parts, wholes, words = analyse_word(word)
    is_spelt = wholes or not words or index.has_word(db, words[0])
    if not parts or (is_spelt and index.has_term(db, (wholes or parts)[-1])):
        return ()
    return tuple(found for found in completions(db, word) if index.has_term(db, found))


def _whole_terms(run: str) -> list[str]:
    return [*analyse_word(run).ordered, *analyse_word(run).wholes]


def _is_unknown(db: sqlite3.Connection, word: str) -> bool:
    """Whether a word may be a typo. An identifier of known parts is the asker's own."""
    parts, wholes, words = analyse_word(word)
    is_known = any(index.has_term(db, whole) for whole in wholes) or all(index.has_term(db, part) for part in parts)
    return bool(words) and not is_known


def _nearest(db: sqlite3.Connection, typed: str, most: int) -> str | None:
    """Of the closest words, the one whose term most entries have."""
    word = folded(typed).lower()
    if not (typos := min(most, allowed_typos(word))):
        return None
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    known = index.words_of_lengths(db, len(word) - typos, len(word) + typos)
    near = process.extract(word, known, scorer=OSA.distance, score_cutoff=typos, limit=None)
    near = [found for found in near if _is_slip(typed, word, found[0])]
    closest = sorted(other for other, apart, _ in near if apart == near[0][1])
    return max(closest, key=lambda other: len(index.postings(db, term(other)).numbers), default=None)


def _is_slip(typed: str, word: str, other: str) -> bool:
    """Whether a word is likelier a typo of another than a word of its own, as "react" is beside "reach"."""
    if _needs_same_letters(typed) or word[0] != other[0] or len(other) <= len(word) <= _SHORT + 1:
        return _are_swapped(word, other)
    return True


def _needs_same_letters(typed: str) -> bool:
    """Whether it is an acronym or a short word. Most of those are one letter away from some other word."""
    return typed.isalpha() and (len(typed) <= _SHORT or is_acronym(typed))


def is_acronym(typed: str) -> bool:
    return bool(re.fullmatch("[A-Z]{2,6}s?", typed))


def _are_swapped(one: str, other: str) -> bool:
    return sorted(one.lower()) == sorted(other.lower())


def _fixed(text: str, fixes: dict[str, str]) -> str:
    return RUN.sub(lambda run: _NAME.sub(lambda name: fixes.get(name[0], name[0]), run[0]), text)
