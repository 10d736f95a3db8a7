"""search_index.json, for the search of MkDocs's own themes and for that of Material for MkDocs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from html import escape
from urllib.parse import quote

import msgspec

from kb.errors import KbError
from kb.export.folder import File
from kb.export.selection import Selection, own_texts
from kb.index.analysis import RUN
from kb.model.results.details import EntryText
from kb.model.results.summaries import Summary
from kb.names.dotted import last_part
from kb.text.language import CJK

_NAME = "search_index.json"
_NOT_PAGES = ("docstring", "operator", "thread")
_SOURCE_FILE = re.compile(r"((?<![^/])(index|README))?\.(md|markdown|rst|ipynb)$", re.IGNORECASE)
_CJK = r"\u3041-\u30fc\u3400-\u9fff\uac00-\ud7a3"
_BREAKS = r"""\s\-,:;!=/<>\[\](){}"'`\u3000-\u303f\uff01-\uff0f\uff1a-\uff20"""
_CJK_RUN = re.compile(f"[{CJK}]+")
_LONGEST_WORD = 4
_SHOWN_CHARS = 200  # Of a hit's text, by MkDocs.


@dataclass(frozen=True, slots=True)
class _Document:
    location: str
    title: str
    texts: list[str]


def stock_files(selection: Selection) -> Iterator[File]:
    """Yield the index for MkDocs's own themes.

    Lunr's English pipeline strips Chinese characters. Its Japanese one keeps them, but only a site that asks for it
    has that script, and naming a missing one would stop all search.
    """
    found = [(doc.location, doc.title, " ".join(" ".join(doc.texts).split())) for doc in _documents(selection)]
    keeps_cjk = (selection.folder / "lunr.ja.js").is_file()
    if not keeps_cjk and any(_CJK_RUN.search(text) for *_, text in found):
        selection.notes.append("MkDocs finds Chinese only with `lang: [en, ja]` for its search plugin. Set that first.")
    docs = [
        {"location": location, "title": title, "text": _with_words(title, text) if keeps_cjk else text}
        for location, title, text in found
    ]
    config = {"lang": ["en", "ja"] if keeps_cjk else ["en"], "separator": f"[{_BREAKS}]+", "min_search_length": 1}
    yield File(_NAME, msgspec.json.encode({"config": config, "docs": docs}))


def _with_words(title: str, text: str) -> str:
    """Append all that could be a Chinese word, past what a hit shows, since Lunr cuts no text into such words."""
    words = []
    for run in RUN.findall(f"{title} {text}"):
        if _CJK_RUN.match(run):
            words += [run[start : start + size] for start in range(len(run)) for size in range(1, _LONGEST_WORD + 1)]
        else:
            words.append(run)
    return f"{text:{_SHOWN_CHARS}} {' '.join(dict.fromkeys(words))}" if _CJK_RUN.search(title + text) else text


def material_files(selection: Selection) -> Iterator[File]:
    docs = [
        {"location": doc.location, "title": escape(doc.title, quote=False), "text": _paragraphs(doc.texts)}
        for doc in _documents(selection)
    ]
    config = {
        "lang": ["en"],
        # Each Chinese character is a word. A query is split by this too, and must keep the "*" that Material adds.
        "separator": rf"&[a-z]+;|[{_BREAKS}_.]+|(?<=[{_CJK}])(?=[\w{_CJK}])|(?<=\w)(?=[{_CJK}])",
        "pipeline": [],  # Material takes each word of a query as a prefix, which a stem would not have.
        "fields": {"title": {"boost": 1000.0}, "text": {"boost": 1.0}, "tags": {"boost": 1_000_000.0}},
    }
    yield File(_NAME, msgspec.json.encode({"config": config, "docs": docs}))


def _paragraphs(texts: list[str]) -> str:
    paragraphs = (" ".join(part.split()) for text in texts for part in text.split("\n\n"))
    return " ".join(f"<p>{escape(paragraph, quote=False)}</p>" for paragraph in paragraphs if paragraph)


def _documents(selection: Selection) -> list[_Document]:
    """Return a document for each address, each page before its sections."""
    root = next((source.url.rstrip("/") + "/" for source in selection.status.sources if source.url), "")
    pages: dict[str, dict[str, _Document]] = {}
    for entry in selection.details():
        texts = [_as_published(text, entry) for text in own_texts(selection.db, entry)]
        placed = [(page, text) for text in texts if (page := _page(text, root)) is not None]
        if not placed:
            selection.skipped += 1
        for page, text in placed:
            documents = pages.setdefault(page, {"": _Document(page, entry.title, [])})
            if entry.kind == "page":  # An API on it may have come first.
                documents[""] = replace(documents[""], title=entry.title)
            _add(documents, entry, text)
    if not pages:
        raise KbError("no entry has a page on the site. Give the source of the site's pages a url in kb.yaml.")
    if pageless := selection.skipped:
        selection.notes.append(f"{pageless:,} of the entries have no page on the site, and so are not in the index.")
    if not root:
        selection.notes.append("no source has a url, so addresses are guessed from paths. Set url and site: mkdocs.")
    return [document for page in sorted(pages) for document in pages[page].values()]


def _as_published(text: EntryText, entry: Summary) -> EntryText:
    """Give a docstring the API's address, at which mkdocstrings shows it whole."""
    if text.origin != "docstring" or not (entry.url or "").partition("#")[2].endswith(last_part(entry.title)):
        return text
    sections = [replace(section, title="", anchor=(entry.url or "").partition("#")[2]) for section in text.sections]
    return replace(text, origin="reference", url=entry.url, sections=sections)


def _add(documents: dict[str, _Document], entry: Summary, text: EntryText) -> None:
    for position, section in enumerate(text.sections):
        anchor = (section.anchor or "") if position else (text.url or "").partition("#")[2]
        made = _Document(f"{documents[''].location}#{quote(anchor)}", section.title or entry.title, [])
        documents.setdefault(anchor, made).texts.append(re.sub("─{2,}", "", section.plain))


def _page(text: EntryText, root: str) -> str | None:
    """Return a text's page, relative to the site's root, or None if it has none there."""
    if text.origin in _NOT_PAGES or not (text.url or root).startswith(root):
        return None
    location = text.url.partition("#")[0].removeprefix(root) if text.url else quote(text.path)
    if not _SOURCE_FILE.search(location):
        return location if text.url else None
    return f"{_SOURCE_FILE.sub('', location).rstrip('/')}/".lstrip("/")
