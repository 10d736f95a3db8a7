"""A line for each entry, for Meilisearch, Typesense or OpenSearch."""

from collections.abc import Iterator

import msgspec

from kb.export.documents import languages, plain_text
from kb.export.folder import File
from kb.export.selection import Selection
from kb.model.results.details import Detail


def files(selection: Selection) -> Iterator[File]:
    yield File("entries.ndjson", msgspec.json.Encoder().encode_lines(map(_document, selection.details())))


def _document(entry: Detail) -> dict[str, object]:
    """Each value is a string or a list of strings, since Typesense indexes no list of lists.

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
    }
