"""One JSON Feed 1.1 file."""

from collections.abc import Iterator

import msgspec

from kb.export.documents import languages, plain_text
from kb.export.folder import File
from kb.export.selection import Selection
from kb.model.results.details import Detail


def files(selection: Selection) -> Iterator[File]:
    items = [_item(entry) for entry in selection.details()]
    feed = {"version": "https://jsonfeed.org/version/1.1", "title": selection.title, "items": items}
    yield File("feed.json", msgspec.json.encode(feed))


def _item(entry: Detail) -> dict[str, object]:
    """JSON Feed has no null: what is unknown is left out."""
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
