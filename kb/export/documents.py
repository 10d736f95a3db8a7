"""An entry as one flat document: an item of a JSON Feed, or a line for Meilisearch, Typesense or OpenSearch."""

from collections.abc import Iterator

import msgspec

from kb.export.folder import File
from kb.export.selection import Selection
from kb.index.analysis import PART
from kb.model.results.details import Detail
from kb.names.dotted import last_part
from kb.render.mapping_wording import category_text, headline
from kb.resources import DATA


def feed_files(selection: Selection) -> Iterator[File]:
    items = [_item(entry) for entry in selection.details()]
    feed = {"version": "https://jsonfeed.org/version/1.1", "title": selection.settings.title, "items": items}
    yield File("feed.json", msgspec.json.encode(feed))


def _item(entry: Detail) -> dict[str, object]:
    """Return an entry as an item of a JSON Feed. That has no null, so what is unknown is left out."""
    item = {
        "id": entry.id,
        "url": entry.url,
        "title": entry.name or entry.title,
        "summary": entry.summary,
        "content_text": plain_text(entry),
        "tags": entry.tags,
        "language": next(iter(languages(entry)), None),
        "authors": [{"name": name} for name in entry.properties.get("authors", ())],
        "_kb": {name: getattr(entry, name) for name in ("kind", "name", "aliases", "source", "path", "categories")},
    }
    return {key: value for key, value in item.items() if value}


def ndjson_files(selection: Selection) -> Iterator[File]:
    yield File("entries.ndjson", msgspec.json.Encoder().encode_lines(map(_document, selection.details())))
    for settings in sorted((DATA / "engines").iterdir()):
        yield File(settings.name, settings.read_bytes())


def _document(entry: Detail) -> dict[str, object]:
    """Return an entry for a search server, as strings and lists of them, since Typesense indexes no list of lists.

    Meilisearch ranks a match in an earlier field higher, and takes as its key the one field that ends in "id".
    """
    return {
        "id": entry.id,
        "title": entry.name or entry.title,
        "aliases": entry.aliases,
        "summary": entry.summary,
        "text": plain_text(entry),
        "kind": entry.kind,
        "source": entry.source,
        "path": entry.path,
        "url": entry.url or "",
        "langs": languages(entry),
        "tags": entry.tags,
        "categories": [" > ".join(path) for path in entry.categories],
        "short_name": last_part(entry.name or ""),
        "name_words": " ".join(PART.findall(last_part(entry.name or ""))),
    }


def plain_text(entry: Detail) -> str:
    """Return all of an entry's words, in every language."""
    words = [*entry.signatures[:1]]
    words += [part for text in entry.texts for section in text.sections for part in (section.title, section.plain)]
    if not entry.texts:  # A mapping that is only a row of an overview.
        words += [line for mapping in entry.mappings for line in (headline(mapping), category_text(mapping))]
    return "\n\n".join(filter(None, words)) or entry.summary or entry.title


def languages(entry: Detail) -> list[str]:
    return list(dict.fromkeys(text.lang for text in entry.texts))
