"""Every file of the static format, each after those that it names."""

import json
from collections.abc import Iterator

import msgspec

from kb.export.assets import page_files
from kb.export.folder import File
from kb.export.selection import Selection
from kb.export.static import passages
from kb.export.static.records import Card, Categories, EntryPage, Manifest, Table, entry_page, summary_of
from kb.export.static.search import search_index
from kb.export.static.shards import Shards, encoded, groups
from kb.render.html.entry import entry_html
from kb.store.summaries import summaries

_CARDS_PER_FILE = 24
_TEXTS_BYTES = 8_000
_ENTRIES_BYTES = 64_000
_MEMBERS_BYTES = 8_000


def files(selection: Selection) -> Iterator[File]:
    shards = Shards()
    places: dict[int, dict[str, int]] = {}
    languages = sorted(selection.base.facets().lang)
    cards, records, pages = [], [], []
    for start in range(0, len(selection.ids), _CARDS_PER_FILE):
        entries = [selection.detail(entry_id) for entry_id in selection.ids[start : start + _CARDS_PER_FILE]]
        records += [(entry.id, encoded(entry_page(entry))) for entry in entries]
        pages += [(entry.id, encoded(str(entry_html(entry)))) for entry in entries]
        parts = {entry.id: passages.parts(selection.own_texts(entry)) for entry in entries}
        places |= {selection.numbers[key]: passages.places(found) for key, found in parts.items() if len(found) > 1}
        cards.append(shards.add(_cards(selection, _text_files(parts, shards), languages)))
        yield from shards.take()

    manifest = Manifest(
        version=2,
        count=len(selection.ids),
        tree=shards.add(_categories(selection, shards)),
        entries=shards.add(shards.table(records, _ENTRIES_BYTES)),
        pages=shards.add(shards.table(pages, _ENTRIES_BYTES, packed=True)),
        summaries=cards,
        summaries_per_file=_CARDS_PER_FILE,
        search=search_index(selection, places, shards),
    )
    yield from shards.take()
    yield File("schema.json", msgspec.json.format(msgspec.json.encode(schema())))
    yield File("manifest.json", msgspec.json.encode(manifest))
    yield from page_files(selection.title, "search/index.js")


def _text_files(parts: dict[str, list[list[passages.Passage]]], shards: Shards) -> dict[str, list[str]]:
    """The file that has each part of each entry."""
    rows = ((f"{key}/{number}", part) for key, found in parts.items() for number, part in enumerate(found) if part)
    names: dict[str, list[str]] = {key: [] for key in parts}
    for group in groups(rows, _TEXTS_BYTES):
        name = shards.add(group, packed=True)
        for key in group:
            names[key.partition("/")[0]].append(name)
    return names


def _cards(selection: Selection, texts: dict[str, list[str]], languages: list[str]) -> list[Card]:
    ids = list(texts)
    translated = {lang: summaries(selection.db, ids, lang) for lang in languages}
    cards = []
    for place, entry in enumerate(summaries(selection.db, ids)):
        said = {lang: found[place].summary for lang, found in translated.items()}
        others = {lang: summary for lang, summary in said.items() if summary != entry.summary}
        cards.append(Card(**summary_of(entry), summaries=others, texts=texts[entry.id]))
    return cards


def _categories(selection: Selection, shards: Shards) -> Categories:
    tree, categories = selection.categories()
    members = {
        json.dumps(category.node.path, ensure_ascii=False, separators=(",", ":")): [
            selection.numbers[entry_id] for entry_id in category.ids
        ]
        for category in categories
    }
    return Categories(tree, shards.table(members.items(), _MEMBERS_BYTES))


def schema() -> dict[str, object]:
    """It describes manifest.json, and has a definition for each other file."""
    (manifest, *_), definitions = msgspec.json.schema_components([Manifest, Categories, Table, Card, EntryPage])
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **manifest, "$defs": definitions}
