"""A sentence that opens many docstrings, such as a note on their origin, sums up none of them."""

from collections import Counter
from collections.abc import Sequence

from kb.model.record import replace
from kb.model.records import Entry, Kind, Text
from kb.render.terminal import width
from kb.text.sentences import first_sentence

_MANY = 15
_SHORTEST = 20  # Columns. A shorter line is a label, such as "Parameters".


def without_boilerplate(entries: Sequence[Entry]) -> list[Entry]:
    texts = [text for entry in entries if entry.kind is Kind.API for text in entry.texts if text.summary]
    common = {words for words, count in Counter(_words(text.summary) for text in texts).items() if count >= _MANY}
    suspects = [text for text in texts if _words(text.summary) in common] if common else []
    # What follows such a sentence is often another, which is the same but for an address.
    later = Counter(_words(sentence) for text in suspects for sentence in opening_sentences(text))
    common |= {words for words, count in later.items() if count >= _MANY // 5}
    better = {
        id(text): next((found for found in opening_sentences(text) if _words(found) not in common), text.summary)
        for text in suspects
    }
    return [_summed_up(entry, better) if any(id(t) in better for t in entry.texts) else entry for entry in entries]


def _words(sentence: str) -> str:
    return sentence.partition("http")[0].rstrip(" :：.。")


def opening_sentences(text: Text) -> list[str]:
    """The first sentence of each paragraph that opens the text."""
    found = []
    opening = next((section.plain for section in text.sections if section.plain), "")
    for paragraph in opening.split("\n\n")[:4]:
        if paragraph.startswith("  "):  # A note, or code.
            continue
        if width(paragraph) < _SHORTEST or paragraph.startswith("-"):
            break
        found.append(first_sentence(paragraph))
    return found


def _summed_up(entry: Entry, better: dict[int, str]) -> Entry:
    texts = tuple(replace(text, summary=better.get(id(text), text.summary)) for text in entry.texts)
    return replace(entry, texts=texts, summary=next(text.summary for text in texts if text.summary))
