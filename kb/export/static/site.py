"""Every file of the static format, each after those that it names."""

import json
from collections.abc import Iterator

import msgspec

import kb
from kb.errors import INSTALL_EXTRA
from kb.export.assets import home_page, scripts
from kb.export.folder import File
from kb.export.selection import Category, Selection
from kb.export.static import entries
from kb.export.static.cache import Cache
from kb.export.static.keys import keys_of
from kb.export.static.schema import Card, Categories, EntryPage, Manifest, Table
from kb.export.static.search import search_index
from kb.export.static.shards import Shards
from kb.export.static.terms import term_table
from kb.model.results.overviews import CategoryNode
from kb.render import katex
from kb.store import bulk, overviews

_CARDS_PER_FILE = 12
_MEMBERS_BYTES = 8_000
_PROBLEMS_TOLD = 5


def files(selection: Selection) -> Iterator[File]:
    made_by = f"{kb.__version__} {overviews.builder(selection.db)[:8]} {katex.is_installed()}"
    cache = Cache(selection.cache, selection.folder, made_by)
    batches = []
    for batch, written in entries.batches(selection, cache):
        batches.append(batch)
        yield from written
    _tell(selection, sorted({problem for batch in batches for problem in batch.problems}))
    by_id = {entry_id: card for batch in batches for entry_id, card in batch.cards.items()}
    cards = [msgspec.Raw(by_id[entry_id]) for entry_id in selection.ids]
    places = {entry_id: found for batch in batches for entry_id, found in batch.places.items()}
    records, pages = entries.tables(batches)
    keys, runs = keys_of(selection)
    table, terms = yield from term_table(selection, keys, places, cache)

    shards = Shards()
    tree, trees = _categories(selection, shards)
    manifest = Manifest(
        version=2,
        count=len(selection.ids),
        tree=shards.add(tree),
        translated_trees={lang: shards.add(own, packed=True) for lang, own in trees.items()},
        entries=shards.add(records),
        pages=shards.add(pages),
        summaries=[shards.add(cards[at : at + _CARDS_PER_FILE]) for at in range(0, len(cards), _CARDS_PER_FILE)],
        summaries_per_file=_CARDS_PER_FILE,
        search=search_index(selection, keys, runs, table, terms, shards),
    )
    cache.save()
    if not katex.is_installed() and bulk.has_formulas(selection.db):
        selection.notes.append(f"formulas are shown as text, since KaTeX is missing. {INSTALL_EXTRA.format('math')}.")
    yield from shards.take()
    yield File("schema.json", msgspec.json.format(msgspec.json.encode(schema())))
    yield File("manifest.json", msgspec.json.encode(manifest))
    yield from scripts("static")
    yield home_page(selection.settings, selection.languages())


def _tell(selection: Selection, problems: list[str]) -> None:
    selection.notes += [f"{problem}, so the picture is not shown." for problem in problems[:_PROBLEMS_TOLD]]
    if len(problems) > _PROBLEMS_TOLD:
        selection.notes.append(f"other pictures that are not shown: {len(problems) - _PROBLEMS_TOLD:,}.")


def _categories(selection: Selection, shards: Shards) -> tuple[Categories, dict[str, list[CategoryNode]]]:
    """The tree with its members, and that of each language in which it differs."""
    (tree, categories), trees = selection.categories(), {}
    members: dict[str, list[int]] = {}

    def add(category: Category, lang: str = "") -> None:
        key = json.dumps(category.node.path, ensure_ascii=False, separators=(",", ":"))
        if (numbers := [selection.numbers[entry_id] for entry_id in category.ids]) != members.get(key):
            members[key + lang if key in members else key] = numbers

    for category in categories:
        add(category)
    for lang in selection.languages():
        own, categories = selection.categories(lang)
        for category in categories:
            add(category, lang)
        if own != tree:
            trees[lang] = own
    return Categories(tree, shards.table(members.items(), _MEMBERS_BYTES)), trees


def schema() -> dict[str, object]:
    """The JSON Schema of manifest.json, with a definition for each other file."""
    (manifest, *_), definitions = msgspec.json.schema_components([Manifest, Categories, Table, Card, EntryPage])
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **manifest, "$defs": definitions}
