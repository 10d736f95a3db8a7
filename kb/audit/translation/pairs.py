"""Each original with its translation into each language, or with none where one is wanted."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from kb.model import tree
from kb.model.records import Entry, Kind, Origin, Text
from kb.names.dotted import library_of
from kb.text.language import language_code
from kb.text.language_marks import without_language

_REGIONS = ("br", "hk")  # A site may have these beside pt and zh-hant.


@dataclass(frozen=True, slots=True, eq=False)
class Pair:
    entry: Entry  # The API, or the original page.
    language: str
    original: Text
    translation: Text | None = None

    @property
    def is_done(self) -> bool:
        """Whether there is a translation, and not only a copy that stands in for one."""
        own, theirs = self.original, self.translation
        if not theirs or (theirs.lang == own.lang and not self.language.startswith(own.lang)):
            return False
        return [(one.title, one.plain) for one in own.sections] != [(one.title, one.plain) for one in theirs.sections]

    @property
    def needs_translating(self) -> bool:
        """A page that only lists APIs or other pages has no words of its own."""
        nodes = tree.walk(tree.unpack(*self.original.sections))
        parts = (part for node in nodes if isinstance(node, tree.Paragraph) for part in node.children)
        return not self.entry.unpublished and any(isinstance(part, str) and part.strip(" ,-\n") for part in parts)


def page_pairs(entries: Sequence[Entry], original: str | None) -> Iterator[Pair]:
    """`original` is the language in which pages are written first, where the settings name it."""
    sources: dict[str, dict[str, Entry]] = defaultdict(dict)
    for entry in entries:
        if entry.kind is Kind.PAGE and entry.texts and not entry.superseded:
            sources[entry.source][entry.id] = entry
    for pages in sources.values():
        yield from _of_source(pages, original and language_code(original))


def _of_source(pages: dict[str, Entry], given: str | None) -> Iterator[Pair]:
    counts = Counter(_language(page) for page in pages.values() if _mark(page) or _others(page))
    counts["en"] *= 2  # A translation may have a few pages of its own.
    originals: dict[str, dict[str, Entry]] = {}  # By id, each with its translations by their languages.
    for page in pages.values():
        group = [page, *(pages[key] for key in _others(page) if key in pages)]
        group.sort(key=lambda one: (_language(one) != given, bool(_mark(one)), -counts[_language(one)], one.path))
        if group[0] is page:
            originals[page.id] = {_language(other): other for other in group[:0:-1]}
    first = given or max(sorted(counts), key=counts.__getitem__)
    # Pages that all have another language's mark are translations of what is not there.
    originals = {key: own for key, own in originals.items() if _language(pages[key]) == first or not _mark(pages[key])}
    for language in sorted({language for own in originals.values() for language in own}):
        is_wanted = _beside([(pages[key], own[language]) for key, own in originals.items() if language in own])
        for key, own in originals.items():
            page, translation = pages[key], own.get(language)
            if translation or (is_wanted(page) and _language(page) != language):
                yield Pair(page, language, page.texts[0], translation.texts[0] if translation else None)


def _beside(translated: Sequence[tuple[Entry, Entry]]) -> Callable[[Entry], bool]:
    """A test for the pages that stand where these originals do. A translated README says nothing of other pages."""
    pairs = [pair for pair in translated if not posixpath.basename(pair[0].path).lower().startswith("readme")]
    top = posixpath.commonpath([posixpath.dirname(page.path) for pair in pairs for page in pair] or [""])
    kinds = {(_mark(original), original.texts[0].lang) for original, _ in pairs}
    return lambda page: (_mark(page), page.texts[0].lang) in kinds and page.path.startswith(top and f"{top}/")


def _others(page: Entry) -> list[str]:
    return [relation.entry_id for relation in page.relations if relation.kind == "translation"]


def _mark(page: Entry) -> str:
    return without_language(page.path, page.texts[0].lang)[1]


def _language(page: Entry) -> str:
    """That of its path, since a page in zh/ that nobody has translated yet is in English."""
    mark = _mark(page)
    return mark.replace("_", "-") if mark.endswith(_REGIONS) else language_code(mark or page.texts[0].lang)


def api_pairs(entries: Sequence[Entry], original: str | None, is_wanted: Callable[[Entry], bool]) -> Iterator[Pair]:
    """An API's original is its docstring, or else its page in the language `original`."""
    first = language_code(original or "en")
    apis = []
    languages: dict[str, set[str]] = defaultdict(set)  # By library.
    for entry in (entry for entry in entries if entry.kind is Kind.API and not entry.superseded):
        texts = [text for text in entry.texts if text.origin in (Origin.DOCSTRING, Origin.REFERENCE)]
        texts.sort(key=lambda text: (text.origin is not Origin.DOCSTRING, text.lang != first))
        if texts and (texts[0].origin is Origin.DOCSTRING or texts[0].lang == first):
            translations = {text.lang: text for text in texts[::-1] if text.lang != texts[0].lang}
            languages[library_of(entry.title)].update(translations)
            apis.append((entry, texts[0], translations))
    for entry, text, translations in apis:
        for language in sorted(languages[library_of(entry.title)] - {text.lang}):
            if language in translations or is_wanted(entry):
                yield Pair(entry, language, text, translations.get(language))
