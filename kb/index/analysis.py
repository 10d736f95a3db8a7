"""Text to terms. The browser's search repeats these steps, so keep them few and plain."""

import re
import sys
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from operator import add
from typing import NamedTuple

from kb.index.letters import folded, simplified
from kb.text.language import CJK

# A run of CJK characters, or a word: letters, digits and underscores, perhaps joined by dots and hyphens. A word keeps
# the signs that make it another word: --force, .NET, @cache, $HOME, #include, C++ and C#.
# A class that holds CJK takes 3 ms to compile, which each search pays, so there are only these two.
RUN = re.compile(
    rf"""[{CJK}]+
    | (?: [-.@$\#] (?<![0-9A-Za-z_.)\]-].) (?:(?<=-)-)? (?=[A-Za-z]) | (?![.-]) )
      (?: [.-]? [^\W{CJK}]++ [\u0300-\u036f]*+ )++
      (?: (?<=[A-Za-z]) (?: \+\+(?![A-Za-z+]) | \#(?![0-9A-Za-z\#]) ) )?""",
    re.VERBOSE,
)
# The parts of a word. An acronym keeps its plural: "APIs" is one part, "LSTMCell" two.
PART = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?=[A-Z][a-z])|[A-Z]*[^\W\d_A-Z]+|[A-Z]+|\d+")
FIRST_CJK = "\u3041"
HINT = "~"  # Starts a term that makes no match, and only helps to rank.
INSIDE = "~"  # Ends the hint that the members of a module or class have.
GAP = "…"  # Stands for a value in an error message.
_SIGNS_BEFORE, _SIGNS_AFTER = "-.@$#", "+#"
_CJK_RANGES = re.findall("(.)-(.)", CJK)
# Most Chinese text is normal once it has lost this punctuation, and that is ten times as quick to see.
_REPLACED = (*zip("，：；（）！？", ",:;()!?", strict=True), *((unseen, "") for unseen in "\xad\u200b\u2060\ufeff"))
_BETWEEN = ",:(=。、"  # The commonest marks that part two runs just as a space does.
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_LONGEST_HEADING = 10  # Terms.
_LONGEST = 80  # A longer word is a hash or a dump, and nobody types it.

if sys.version_info < (3, 15):
    from Stemmer import Stemmer

    _stem = Stemmer("english", 0).stemWord
else:  # PyStemmer has no wheel there. This is the same algorithm in Python, whose objects threads cannot share.
    from snowballstemmer.english_stemmer import EnglishStemmer

    def _stem(word: str) -> str:
        return str(EnglishStemmer().stemWord(word))


class Analysis(NamedTuple):
    ordered: list[str]  # The terms in reading order, on which phrases match.
    wholes: list[str]  # The terms of whole identifiers, and of words with their signs.
    words: list[str]  # Not stemmed, in lower case: what completes a half-typed word, and corrects a typo.


Spaced = tuple[str, str, str]  # An Analysis with a space before each term.


def normalised(text: str) -> str:
    """The text with full-width letters as ordinary ones, and without invisible characters."""
    if text.isascii():
        return text
    for old, new in _REPLACED:
        text = text.replace(old, new)
    return unicodedata.normalize("NFKC", text)


def analyse(text: str) -> Analysis:
    return Analysis(*map(str.split, spaced(text)))


def spaced(text: str) -> Spaced:
    """The analysis of a text as three strings. What stands between two spaces is analysed once."""
    text = normalised(text)
    for mark in _BETWEEN:
        text = text.replace(mark, " ")
    ordered, wholes, words = map("".join, zip(("", "", ""), *map(_spaced_piece, text.split()), strict=True))
    return ordered, wholes, words


@lru_cache(maxsize=1 << 15)
def _spaced_piece(piece: str) -> Spaced:
    ordered, wholes, words = [""], [""], [""]
    for run in RUN.findall(piece):
        if run >= FIRST_CJK and is_cjk_run(run):
            # Bigrams, not words: a segmenter loses 积输 in 卷积输出. With the last character alone, each starts a term.
            run = simplified(run)
            ordered += map(add, run, run[1:])
            ordered.append(run[-1])
        else:
            parts, joined, spelt = analyse_word(run)
            ordered += parts
            wholes += joined
            words += spelt
    return " ".join(ordered), " ".join(wholes), " ".join(words)


def hints(ordered: list[str]) -> list[str]:
    """Each pair of adjacent words, and each CJK character."""
    pairs = [f"{HINT}{first}{HINT}{second}" for first, second in pairwise(ordered) if first < FIRST_CJK > second]
    return pairs + [HINT + found[0] for found in ordered if found >= FIRST_CJK]


def heading_hint(ordered: list[str]) -> list[str]:
    """The hint that a page has for a whole heading, and a query for all of its words."""
    telling = [found for found in ordered if found not in ("a", "an", "the")]
    return [2 * HINT + HINT.join(telling)] if 0 < len(telling) <= _LONGEST_HEADING else []


def owner_hints(names: Iterable[str]) -> list[str]:
    """The terms that mark an API as lying in the modules and classes of these names. Each sorts beside its word."""
    return [term("".join(PART.findall(folded(name))).lower()) + INSIDE for name in names]


def phrase(text: str) -> str:
    """What the terms of a text that has these words in this order contain, when each stands between spaces."""
    ordered = analyse(text).ordered
    if not ordered:
        return ""
    end = "" if is_cjk_run(ordered[-1]) else " "  # A last Chinese character may be the first of a bigram in the text.
    return f" {' '.join(ordered)}{end}"


def message_words(text: str) -> list[str]:
    """The words by which an error message is matched. It is pasted, so they need no stems."""
    return re.findall(r"[a-z0-9_]+|[^\W]", text.lower())


def is_cjk_run(run: str) -> bool:
    return run >= FIRST_CJK and ("\u4e00" <= run < "\ua000" or any(low <= run[0] <= high for low, high in _CJK_RANGES))


def has_sign(word: str) -> bool:
    """Whether a run or a term is one such as --force or C++."""
    return word[0] in _SIGNS_BEFORE or word[-1] in _SIGNS_AFTER


def term(word: str) -> str:
    """The term of one word, as `Analysis.words` has it."""
    word = word.replace("_", "")
    return str(_stem(word)) if word.isascii() and word.isalpha() else word


@lru_cache(maxsize=1 << 15)
def analyse_word(run: str) -> Analysis:
    """The analysis of a run that is not CJK. The result is shared, so leave it as it is."""
    found = Analysis([], [], [])
    if run.isascii() and run.replace("_", "").replace(".", "").isalnum() and run[0] != "." and len(run) <= _LONGEST:
        _add_names(run.split("."), found)  # As for most, none of the steps below has anything to do.
        return found
    bare = run.lstrip(_SIGNS_BEFORE).rstrip(_SIGNS_AFTER)
    plain = folded(bare)
    for dotted in plain.split("-"):
        _add_names([name for name in dotted.split(".") if len(name) <= _LONGEST], found)
    if len(bare) > _LONGEST or not found.ordered:
        return found
    if "-" in plain and "." not in plain:
        found.wholes.append(term("".join(PART.findall(plain)).lower()))
    if not bare.isascii() and bare.isalpha() and (spelt := bare.lower().translate(_UMLAUTS)) != bare.lower():
        found.wholes.append(term(folded(spelt).lower()))  # Müller is also written Mueller.
    if before := run[: run.index(bare)]:
        name = plain.partition(".")[0]
        is_capital = before == "-" and len(name) == 1 and name.isupper()  # -V is another option than -v.
        found.wholes.append(before + name.lower().replace("_", "-") + ("." if is_capital else ""))
    if after := run[len(before + bare) :]:
        last = PART.findall(plain)[-1].lower()
        if len(last) == 1:
            found.ordered[-1] = last + after  # C++ is not about C, while count++ is about count.
        else:
            found.wholes.append(last + after)
    return found


def _add_names(names: list[str], found: Analysis) -> None:
    """Add each name's terms. MAX_POOL, max_pool, MaxPool and the typed word "maxpool" have one in common."""
    previous = ""
    for name in names:
        terms, whole, words = _name(name)
        found.ordered.extend(terms)
        found.words.extend(words)
        if len(terms) > 1:
            found.wholes.append(whole)
        if previous and whole:
            found.wholes.append(f"{previous}.{whole}")
        previous = whole


@lru_cache(maxsize=1 << 14)
def _name(name: str) -> tuple[list[str], str, list[str]]:
    """The terms of a name's parts, that of the whole, and its words."""
    parts = [*map(str.lower, PART.findall(name))]
    terms, words = [*map(term, parts)], [part for part in parts if len(part) > 2 and part.isalpha()]
    if len(parts) > 1:
        return terms, term("".join(parts)), [*words, name.strip("_").lower()]
    return terms, "".join(terms), words
