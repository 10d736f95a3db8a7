"""All that classification needs from the words of one page. A build keeps it until the page changes."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from kb.ingest.classify.taxonomy import Part, Taxonomy
from kb.ingest.classify.terms import Phrases, normalized, terms_of

# A page has shown what kind it is well before these, and they bound the time that a huge one takes.
_PROSE_BYTES = 8000
_HEADINGS = 80
_OPENING_BYTES = 600
_TERMS = 150
_TITLE_TERM_COUNT = 3
_LEAST_PROSE = 5
_PROSE_A_LINK = 80
_FENCE = re.compile(r"^[ >]*(?:```|~~~).*", re.M)
_NOT_PROSE = re.compile(r"\]\([^)\n]{0,500}+\)|https?://[!-~]+|<[^<>\n]*+>")
_LINK_ITEM = re.compile(r"^[ \t]*(?:[-*+]|\d+\.) +\[", re.M)
_LINK_ROW = re.compile(r"^[ \t]*(?:#.*|(?:[-*+]|\d+\.) +\[.*)$", re.M)
_COMMAND = re.compile(
    r"^(?:\$ )?(?:sudo|export|cd|curl|wget|pip3?|python3? |docker|make|cmake|npm|[a-z]+ \w+ --?[a-z])", re.M
)
_NATIVE = re.compile(
    r"^(?:(?:class|struct|enum|message|interface|type|impl|trait) \w[^\n]*\{|template ?<|#include)", re.M
)
_PROJECT_COMMAND = re.compile(
    r"^(?:[$➜] *)?(?:git (?:checkout|commit|push|fetch|rebase|remote|tag)|make|ctest|pytest|tox|pre-commit|\w+ test)\b",
    re.M,
)
_STEP = re.compile(r"\bstep \d|第[一二三\d]步|步骤 ?[一二三\d]", re.I)


@dataclass(frozen=True, slots=True)
class Content:
    title: str
    name: str  # The file's, without its suffix.
    is_among_code: bool
    headings: tuple[str, ...]
    markdown: str
    phrases: str  # What to look for, one a line. It is here so that a new taxonomy makes a new input.


@dataclass(frozen=True, slots=True)
class Features:
    found: dict[Part, dict[str, int]]  # How often each of the taxonomy's phrases occurs in each part.
    headings: dict[str, str]  # The first heading that has each of those phrases.
    terms: dict[str, float]  # The page's most frequent terms, each with one more than the logarithm of its count.
    size: int  # Bytes of prose read, without headings and lists of links.
    is_index: bool  # It only leads to other pages, or is empty.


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
    shapes = _shapes(content.title, headings, whole, code) + ["among-code"] * content.is_among_code
    in_headings = {phrase: heading for heading in reversed(headings) for phrase in phrases.find(normalized(heading))}
    found = {
        Part.TITLE: phrases.find(f"{title}|{normalized(content.name)}"),
        Part.HEADINGS: dict.fromkeys(in_headings, 1),
        Part.OPENING: phrases.find(normalized(_start(own, _OPENING_BYTES))),
        Part.TEXT: phrases.find(text, terms),
        Part.SHAPE: dict.fromkeys(shapes, 1),
    }
    terms.update(terms_of(title) * _TITLE_TERM_COUNT)
    weights = {term: 1 + math.log(count) for term, count in terms.most_common(_TERMS)}
    size, links = len(own.encode()), len(_LINK_ITEM.findall(whole))
    is_index = not code and size < min(_LEAST_PROSE + links * _PROSE_A_LINK, _OPENING_BYTES)
    return Features(found, in_headings, weights, size, is_index)


def _shapes(title: str, headings: Sequence[str], prose: str, code: str) -> list[str]:
    size = len(prose.encode())  # In bytes, a Chinese text is about as long as its English translation.
    found = {
        "no-code": len(code) < 40,
        "much-code": len(code) > size * 0.6,
        "commands": len(_COMMAND.findall(code)) >= 2,
        "native-code": bool(_NATIVE.search(code)),
        "project-commands": len(_PROJECT_COMMAND.findall(code)) >= 2,
        "short-title": 0 < len(title.split()) <= 2 and len(title.encode()) <= 20,
        "steps": sum(bool(_STEP.search(heading)) for heading in headings) >= 2,
        "short": size < 2500,
        "long": size > 9000,
    }
    return [name for name, present in found.items() if present]


def _start(text: str, size: int) -> str:
    return text[:size].encode()[:size].decode(errors="ignore")


@lru_cache(maxsize=2)
def _phrases(lines: str) -> Phrases:
    return Phrases(lines.split("\n"))
