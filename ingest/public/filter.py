"""The filter: from a corpus to one that holds no trace of the sources, pages and sections that are left out."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from kb.ingest.link.categories import own_title
from kb.ingest.link.deprecations import stated_deprecation
from kb.ingest.link.short_names import imported, short_names
from kb.ingest.link.types import type_names
from kb.ingest.public.apis import public_api
from kb.ingest.public.categories import public_categories, public_listings
from kb.ingest.public.texts import PublicTexts
from kb.ingest.public.withheld import Withheld
from kb.model.record import replace
from kb.model.records import Category, Comment, Corpus, Entry, Kind, Tagging, Text

_FROM_HEADER = ("status", "authors", "date")  # The properties that a design doc's own text can give.


@dataclass(frozen=True, slots=True)
class Wanted:
    """What to keep of all that is published."""

    ids: Collection[str] | None = None  # None for every entry.
    sources: Collection[str] = ()  # Empty for every source.
    addressed: bool = False  # Only the entries and the pages that have an address.


def public_corpus(corpus: Corpus, wanted: Wanted) -> Corpus:
    """Return what may be published of a corpus. It has no warnings, since they quote any file."""
    before = {entry.id: entry for entry in corpus.entries}
    withheld = Withheld(corpus.entries, wanted.sources, wanted.addressed)
    chosen = (entry for entry in corpus.entries if wanted.ids is None or entry.id in wanted.ids)
    remains = filter(None, (_without_withheld(entry, withheld, before) for entry in chosen))
    kept = {entry.id: entry for entry in remains if entry.url or not wanted.addressed}

    texts = PublicTexts(before, kept)
    entries = [_with_texts(entry, before[entry.id], tuple(map(texts.public, entry.texts))) for entry in kept.values()]
    gone = [entry for entry in corpus.entries if entry.id not in kept and entry.kind is Kind.PAGE]
    listings = public_listings(corpus.listings, kept, gone, withheld)
    categories = public_categories(corpus.categories, entries, listings)
    shown = _titles(categories)
    titles = _titles(corpus.categories) - shown
    entries = [e if e.title.rpartition(": ")[0] in shown else replace(e, title=own_title(e)) for e in entries]
    hidden_words = {*titles, *(page.path for page in gone)}
    entries = [_without_references(entry, kept, withheld, hidden_words) for entry in entries]
    return Corpus(tuple(entries), categories, listings, short_names=short_names(entries, map(imported, entries)))


def _titles(categories: Sequence[Category]) -> set[str]:
    return {title for one in categories for title in (*one.path, *(said[1] for said in one.translations))}


def _without_withheld(entry: Entry, withheld: Withheld, before: dict[str, Entry]) -> Entry | None:
    """Return the entry without what the withheld files gave it, or None if nothing is left."""
    if entry.unpublished:
        return None
    if entry.kind is Kind.API:
        return public_api(entry, withheld)
    if withheld.has_file(entry.source, entry.path) or any(map(withheld.has_text, entry.texts)):
        return None
    if entry.mapping and withheld.has_mapping(entry.mapping):
        return None
    quotes = [_quotes_withheld(comment, withheld, before) for comment in entry.comments]
    if not any(quotes):
        return entry
    text = entry.texts[0]  # It has a section for each comment.
    sections = (replace(section, unpublished=True) if quotes[n] else section for n, section in enumerate(text.sections))
    comments = (comment for comment, quote in zip(entry.comments, quotes, strict=True) if not quote)
    return replace(entry, comments=tuple(comments), texts=(replace(text, sections=tuple(sections)),))


def _quotes_withheld(comment: Comment, withheld: Withheld, before: dict[str, Entry]) -> bool:
    """Return whether it is a review comment on a file that is withheld, or that has a hidden section."""
    name = (comment.path or "").rpartition("/")[2]
    return any(
        withheld.has_text(text) or any(section.unpublished for section in text.sections)
        for text in (before[comment.about].texts if comment.about else ())
        if text.path.rpartition("/")[2] == name
    )


def _with_texts(entry: Entry, whole: Entry, texts: tuple[Text, ...]) -> Entry:
    """Return the entry with these texts, and with all that was drawn from its old ones drawn again."""
    if texts == whole.texts and entry.contributions == whole.contributions:
        return entry
    params = [param.name for signature in entry.signatures for param in signature.params]
    stated = stated_deprecation(texts, params) if entry.deprecated else None
    marked = next((part.deprecated for part in entry.contributions if part.deprecated), None)
    if marked and stated:
        marked = replace(marked, since=marked.since or stated.since)
    hidden = "\n".join(s.markdown for text in entry.texts for s in text.sections if s.unpublished).casefold()
    properties = (pair for pair in entry.properties if pair[0] not in _FROM_HEADER or pair[1].casefold() not in hidden)
    summary = next((text.summary for text in texts if text.summary), "")
    types = {"", *type_names(replace(entry, texts=texts))}
    entry = replace(entry, relations=tuple(relation for relation in entry.relations if relation.written in types))
    return replace(entry, texts=texts, summary=summary, deprecated=marked or stated, properties=tuple(properties))


def _without_references(entry: Entry, kept: Collection[str], withheld: Withheld, hidden_words: Iterable[str]) -> Entry:
    """Return the entry without what names another that is left out."""
    versions = [version for version in entry.versions if not withheld.has_source(version.source)]
    return replace(
        entry,
        relations=tuple(relation for relation in entry.relations if relation.entry_id in kept),
        versions=tuple(version for version in versions if version.id is None or version.id in kept),
        comments=tuple(one if one.about in kept else replace(one, about=None) for one in entry.comments),
        taggings=tuple(_without_reasons(tagging, hidden_words) for tagging in entry.taggings),
    )


def _without_reasons(tagging: Tagging, hidden_words: Iterable[str]) -> Tagging:
    """A reason may give the path of a similar page, or a title in the outline."""
    said = "\n".join(tagging.reasons)
    return replace(tagging, reasons=()) if any(words in said for words in hidden_words) else tagging


def unpublished_pages(entries: Sequence[Entry], sources: Collection[str]) -> int:
    """Count the files that their sites do not publish, in these sources or else in all."""
    files = Withheld(entries, sources, addressed=False).files
    return sum(not sources or source in sources for source, _ in files)
