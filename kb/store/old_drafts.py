"""Which pages of a store of format 1 or 2 are unpublished, as far as their paths and stored front matter tell."""

from typing import Any

from kb.model.record import replace
from kb.model.records import Corpus, Entry, Kind
from kb.yamlfile import shipped

_TRUTHS = {"yes": "true", "on": "true", "no": "false", "off": "false"}


def with_drafts_marked(corpus: Corpus) -> Corpus:
    known = shipped("unpublished", as_typed=True)
    unparsed = (problem for problem in corpus.problems if problem.message.startswith("the front matter is"))
    reasons = {(problem.source, problem.path): "invalid front matter" for problem in unparsed}
    for entry in corpus.entries:
        if entry.kind is not Kind.API and (reason := _reason(entry, known)):
            reasons[entry.source, entry.path] = reason
    return replace(corpus, entries=tuple(_marked(entry, reasons) for entry in corpus.entries))


def _reason(page: Entry, known: dict[str, Any]) -> str | None:
    if not set(known["draft_folders"]).isdisjoint(page.path.split("/")):
        return "draft"
    for key, value in page.properties:
        words = {_TRUTHS.get(word, word) for word in value.lower().replace(",", " ").split()}
        for reason, keys in known["front_matter"].items():
            counted = keys.get(key, ())
            if words.intersection(counted) or ("*" in counted and "false" not in words):
                return str(reason)
    return None


def _marked(entry: Entry, reasons: dict[tuple[str, str], str]) -> Entry:
    texts = tuple(replace(text, unpublished=reasons.get((text.source, text.path))) for text in entry.texts)
    reason = reasons.get((entry.source, entry.path))
    return replace(entry, texts=texts, unpublished=reason if all(text.unpublished for text in texts) else None)
