"""Text to terms. The browser's search repeats these steps, so keep them few and plain."""

import re
import unicodedata
from functools import lru_cache
from itertools import pairwise
from operator import add

from whoosh.lang.porter import stem

from kb.text.language import CJK

# A run of CJK characters, or a word: letters, digits and underscores, perhaps joined by dots.
# A class that holds CJK takes 3 ms to compile, which each search pays, so there are only these two.
RUN = re.compile(rf"[{CJK}]+|(?!\.)(?:\.?[^\W{CJK}]++)+")
# The parts of a word. An acronym keeps its plural: "APIs" is one part, "LSTMCell" two.
PART = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?=[A-Z][a-z])|[A-Z]*[^\W\d_A-Z]+|[A-Z]+|\d+")
FIRST_CJK = "\u3041"
_CJK_RANGES = re.findall("(.)-(.)", CJK)
_DIMENSIONS = {"一维": "1+d", "二维": "2+d", "三维": "3+d"}  # What Chinese prose calls the 1D, 2D and 3D of names.
_USUAL_WIDE = tuple(zip("，：；（）！？", ",:;()!?", strict=True))
_LONGEST_HEADING = 10  # Terms.
_LONGEST = 80  # A longer word is a hash or a dump, and nobody types it.


def normalised(text: str) -> str:
    """Full-width letters become ordinary ones."""
    for wide, narrow in _USUAL_WIDE:  # Most Chinese text is then normal already, which is ten times as quick to see.
        text = text.replace(wide, narrow)
    return unicodedata.normalize("NFKC", text)


def analyse(text: str) -> tuple[list[str], list[str]]:
    """Return the terms in reading order, on which phrases match, and the terms of whole identifiers."""
    ordered: list[str] = []
    wholes: list[str] = []
    for run in RUN.findall(normalised(text)):
        if run >= FIRST_CJK and is_cjk_run(run):
            ordered += map(add, run, run[1:])  # As run_terms does, but no run comes twice, so without its cache.
            ordered.append(run[-1])
        else:
            parts, joined = run_terms(run)
            ordered += parts
            wholes += joined
    return ordered, wholes


def hints(ordered: list[str]) -> list[str]:
    """Terms that make no match, and only help to rank: each CJK character, and each pair of adjacent words."""
    pairs = [f"{first}+{second}" for first, second in pairwise(ordered) if first < FIRST_CJK > second]
    characters = [f"{found[0]}+" for found in ordered if found >= FIRST_CJK]
    return pairs + characters + [_DIMENSIONS[found] for found in ordered if found in _DIMENSIONS]


def heading_hint(ordered: list[str]) -> list[str]:
    """The hint that a page has for a whole heading, and a query for all of its words."""
    return ["+".join(ordered) + "++"] if 0 < len(ordered) <= _LONGEST_HEADING else []


def is_cjk_run(run: str) -> bool:
    return "\u4e00" <= run < "\ua000" or any(low <= run[0] <= high for low, high in _CJK_RANGES)


def script_of(found: str) -> str:
    return "cjk" if found >= FIRST_CJK else "other"


@lru_cache(maxsize=1 << 14)
def run_terms(run: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    if is_cjk_run(run):
        # Bigrams, not words: a segmenter loses 积输 in 卷积输出. With the last character alone, each starts a term.
        return tuple(run[index : index + 2] for index in range(len(run))), ()
    names = [name for name in run.split(".") if len(name) <= _LONGEST]
    split = [PART.findall(name) for name in names]
    # MAX_POOL, max_pool and MaxPool are one term, which is also that of the typed word "maxpool".
    whole = [term("".join(parts)) for parts in split]
    joined = [name for name, parts in zip(whole, split, strict=True) if len(parts) > 1]
    joined += [f"{first}.{second}" for first, second in pairwise(whole) if first and second]
    return tuple(term(part) for parts in split for part in parts), tuple(joined)


@lru_cache(maxsize=1 << 14)
def term(word: str) -> str:
    word = word.lower()
    if len(word) < 3 or not word.isascii() or not word.isalpha():
        return word
    # Whoosh skips these two steps of Porter's, and so parts "normalized" from "normalize" and "padding" from "pad".
    word = re.sub(r"(?<=..)(at|bl|iz)(?:ed|ing)$", r"\1e", word)
    word = re.sub(r"(?<=.[aeiouy])([^aeiouylsz])\1(?:ed|ing)$", r"\1", word)
    return str(stem(word)) or word
