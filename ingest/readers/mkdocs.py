"""The `nav` of a mkdocs.yml, as an outline."""

import posixpath
from collections.abc import Iterator
from pathlib import PurePosixPath

from ingest.files import SourceFile
from kb.model.records import Listing, ListingKind, Reading
from kb.yamlfile import load_yaml

SUFFIXES = (".yml", ".yaml")


def read(file: SourceFile) -> Reading | None:
    if PurePosixPath(file.path).stem != "mkdocs":
        return None
    text = file.text()
    settings = load_yaml(text)
    if not isinstance(settings, dict):
        return None
    folder = str(settings.get("docs_dir") or "docs")
    title = (str(settings["site_name"]),) if settings.get("site_name") else ()
    listings = []
    for page, titles, own in _pages(settings.get("nav"), title):
        line = text.count("\n", 0, text.find(page)) + 1
        listings.append(Listing(ListingKind.DOCUMENT, posixpath.join(folder, page), line, titles, title=own))
    return Reading(listings=tuple(listings))


def _pages(
    nav: object, titles: tuple[str, ...], own: str | None = None
) -> Iterator[tuple[str, tuple[str, ...], str | None]]:
    if isinstance(nav, str) and "://" not in nav:
        yield nav, titles, own
    elif isinstance(nav, list):
        for item in nav:
            yield from _pages(item, titles)
    elif isinstance(nav, dict):
        for title, item in nav.items():
            yield from (
                _pages(item, titles, str(title)) if isinstance(item, str) else _pages(item, (*titles, str(title)))
            )
