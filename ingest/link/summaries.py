"""A sentence that opens many docstrings, such as a note on their origin, sums up none of them."""

from collections import Counter
from collections.abc import Sequence

from kb.ingest.kept import LastBuild
from kb.ingest.link.joining import Joined
from kb.model.record import replace
from kb.model.records import Entry, Kind, Text
from kb.render.terminal import width
from kb.text.sentences import first_sentence

_MANY = 15
_SHORTEST = 20  # Columns. A shorter line is a label, such as "Parameters".


class Boilerplate:
    def __init__(self, joined: Joined, marks: Sequence[str], last: LastBuild) -> None:
        # By an API's id, a value for each text that has a summary.
        summaries = last.kept(f"{marks}: summaries", list[str])
        openings = last.kept(f"{marks}: openings", list[list[str]])
        self._common = last.kept(f"{marks}: boilerplate", bool)  # For each sentence, whether it is a common summary.

        def opening(key: str) -> list[list[str]]:
            return [list(map(_words, _opening_sentences(text))) for text in _summed_texts(joined[key])]

        for key in joined.changed:
            texts = _summed_texts(joined[key]) if key in joined.interfaces else []
            summaries.put(key, [_words(text.summary) for text in texts] or None)
        openings.refresh(joined.changed, summaries, opening)
        if summaries.changed or openings.changed:
            counts = Counter(words for own in summaries.values() for words in own)
            first = {words: True for words, count in counts.items() if count >= _MANY}
            suspects = [(key, n) for key, own in summaries.items() for n, words in enumerate(own) if words in first]
            # What follows such a sentence is often another, which is the same but for an address.
            later = Counter(words for key, n in suspects for words in openings.ensure(key, opening)[n])
            self._common.replace({words: False for words, count in later.items() if count >= _MANY // 5} | first)
        self.changed = set(openings) if self._common.changed else set()  # The entries whose summaries may differ now.
        summaries.release()

    def removed(self, entry: Entry) -> Entry:
        """The entry with better summaries, where it has any."""
        texts = tuple(map(self._summed_up, entry.texts)) if entry.kind is Kind.API and self._common else entry.texts
        if all(new is old for new, old in zip(texts, entry.texts, strict=True)):
            return entry
        return replace(entry, texts=texts, summary=next(text.summary for text in texts if text.summary))

    def _summed_up(self, text: Text) -> Text:
        if not text.summary or not self._common.get(_words(text.summary)):
            return text
        better = (found for found in _opening_sentences(text) if _words(found) not in self._common)
        return replace(text, summary=next(better, text.summary))


def _summed_texts(entry: Entry) -> list[Text]:
    return [text for text in entry.texts if text.summary] if entry.kind is Kind.API else []


def _words(sentence: str) -> str:
    return sentence.partition("http")[0].rstrip(" :：.。")


def _opening_sentences(text: Text) -> list[str]:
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
