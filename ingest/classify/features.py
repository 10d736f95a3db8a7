"""All that classification needs from the words of one page. A build keeps it until the page changes."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from kb.cues import cues
from kb.ingest.classify.taxonomy import Part, Taxonomy
from kb.ingest.classify.terms import Phrases, normalized, terms_of
from kb.model import tree
from kb.model.records import Section
from kb.render.plain.document import words

# A page has shown what kind it is well before these, and they bound the time that a huge one takes.
_PROSE_BYTES = 8000
_NODES = 3000
_HEADINGS = 80
_OPENING_BYTES = 600
_TERMS = 150
_TITLE_TERM_COUNT = 3
_LEAST_PROSE = 5
_PROSE_A_LINK = 80
_URL = re.compile(r"https?://[!-~]+")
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
_STEP = re.compile(cues()["patterns"]["step"], re.I)


@dataclass(frozen=True, slots=True)
class Content:
    title: str
    name: str  # The file's, without its suffix.
    is_among_code: bool
    sections: tuple[Section, ...]
    phrases: str  # What to look for, one a line. It is here so that a new taxonomy makes a new input.


@dataclass(frozen=True, slots=True)
class Features:
    found: dict[Part, dict[str, int]]  # How often each of the taxonomy's phrases occurs in each part.
    headings: dict[str, str]  # The first heading that has each of those phrases.
    terms: dict[str, float]  # The page's most frequent terms, each with one more than the logarithm of its count.
    size: int  # Bytes of prose read, without headings and lists of links.
    is_index: bool  # It only leads to other pages, or is empty.


def phrases_of(taxonomy: Taxonomy) -> str:
    own = (cue for tag, _ in taxonomy.walk() for cue in tag.cues if cue.part is not Part.SHAPE)
    return "\n".join(sorted({word for cue in own for word in cue.words}))


def features_of(content: Content) -> Features:
    lines, titles, links, code = _lines(block for section in content.sections for block in tree.unpack(section))
    whole = "\n".join(lines)
    prose = _start(whole, _PROSE_BYTES)
    navigation = titles | links
    own = "\n".join(line for number, line in enumerate(prose.split("\n")) if number not in navigation).strip()
    headings = [one.title for one in content.sections if one.title not in ("", content.title)][:_HEADINGS]
    phrases = _phrases(content.phrases)
    title, text = normalized(content.title), normalized(prose)
    terms = Counter(terms_of(text))
    shapes = _shapes(content, headings, whole, code)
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
    size = len(own.encode())
    is_index = not code and size < min(_LEAST_PROSE + len(links) * _PROSE_A_LINK, _OPENING_BYTES)
    return Features(found, in_headings, weights, size, is_index)


def _lines(blocks: Iterable[tree.Block]) -> tuple[list[str], set[int], set[int], str]:
    """The prose, a paragraph to a line; the numbers of the lines that are headings, and links in a list; the code."""
    lines: list[str] = []
    titles, links, code, is_item = set(), set(), [], False
    for node in islice((node for block in blocks for node in tree.walk([block])), _NODES):
        if isinstance(node, tree.CodeBlock):
            code.append(f"{node.text}\n")
        elif isinstance(node, tree.Paragraph | tree.Heading):
            if isinstance(node, tree.Heading):
                titles.add(len(lines))
            elif is_item and node.children and isinstance(node.children[0], tree.Reference):
                links.add(len(lines))
            lines.append(_URL.sub(" ", words(node.children)))
        elif isinstance(node, tree.Definition | tree.Topic | tree.Admonition | tree.Field):
            lines.append(words(node.head))
        is_item = isinstance(node, tree.Item)
    return lines, titles, links, "".join(code)


def _shapes(content: Content, headings: Sequence[str], prose: str, code: str) -> list[str]:
    size = len(prose.encode())  # In bytes, a Chinese text is about as long as its English translation.
    found = {
        "no-code": len(code) < 40,
        "much-code": len(code) > size * 0.6,
        "commands": len(_COMMAND.findall(code)) >= 2,
        "native-code": bool(_NATIVE.search(code)),
        "project-commands": len(_PROJECT_COMMAND.findall(code)) >= 2,
        "short-title": 0 < len(content.title.split()) <= 2 and len(content.title.encode()) <= 20,
        "steps": sum(bool(_STEP.search(heading)) for heading in headings) >= 2,
        "short": size < 2500,
        "long": size > 9000,
        "among-code": content.is_among_code,
    }
    return [name for name, present in found.items() if present]


def _start(text: str, size: int) -> str:
    return text[:size].encode()[:size].decode(errors="ignore")  # The cut may fall inside a character.


@lru_cache(maxsize=2)
def _phrases(lines: str) -> Phrases:
    return Phrases(lines.split("\n"))
