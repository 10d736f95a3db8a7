"""All that classification needs from the words of one page. A build keeps it until the page changes."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from kb.classify.shapes import shapes_of
from kb.classify.taxonomy import Part, Taxonomy
from kb.classify.terms import Phrases, normalized, terms_of

# A page has shown what kind it is well before these, and they bound the time that a huge one takes.
_PROSE_BYTES = 10_000
_HEADINGS = 80
_OPENING_BYTES = 600
_TERMS = 200
_TITLE_TERM_COUNT = 3
_FENCE = re.compile(r"^[ >]*(?:```|~~~).*", re.M)
_NOT_PROSE = re.compile(r"\]\([^)\n]*\)|https?://[!-~]+|<[^>\n]*>")
_LINK_ROW = re.compile(r"^[ \t]*(?:#.*|(?:[-*+]|\d+\.) +\[.*)$", re.M)


@dataclass(frozen=True, slots=True)
class Content:
    title: str
    headings: tuple[str, ...]
    markdown: str
    phrases: str  # What to look for, one a line. It is here so that a new taxonomy makes a new input.


@dataclass(frozen=True, slots=True)
class Features:
    found: dict[Part, dict[str, int]]  # How often each of the taxonomy's phrases occurs in each part.
    terms: dict[str, int]  # The page's most frequent terms.
    size: int  # Bytes of prose read, without headings and lists of links.


def phrases_of(taxonomy: Taxonomy) -> str:
    cues = (cue for tag, _ in taxonomy.walk() for cue in tag.cues if cue.part is not Part.SHAPE)
    return "\n".join(sorted({word for cue in cues for word in cue.words}))


def features_of(content: Content) -> Features:
    blocks = _FENCE.split(content.markdown[: _PROSE_BYTES * 6])
    whole, code = _NOT_PROSE.sub(" ", "".join(blocks[::2])), "".join(blocks[1::2])
    prose = _start(whole, _PROSE_BYTES)
    own = _LINK_ROW.sub("", prose).strip()
    headings = [heading for heading in content.headings[:_HEADINGS] if heading != content.title]
    phrases = _phrases(content.phrases)
    title, text = normalized(content.title), normalized(prose)
    terms = Counter(terms_of(text))
    found = {
        Part.TITLE: phrases.find(title),
        Part.HEADINGS: phrases.find("|".join(map(normalized, headings))),
        Part.OPENING: phrases.find(normalized(_start(own, _OPENING_BYTES))),
        Part.TEXT: phrases.find(text, terms),
        Part.SHAPE: dict.fromkeys(shapes_of(headings, whole, code), 1),
    }
    terms.update(terms_of(title) * _TITLE_TERM_COUNT)
    return Features(found, dict(terms.most_common(_TERMS)), len(own.encode()))


def _start(text: str, size: int) -> str:
    return text[:size].encode()[:size].decode(errors="ignore")


@lru_cache(maxsize=2)
def _phrases(lines: str) -> Phrases:
    return Phrases(lines.split("\n"))
