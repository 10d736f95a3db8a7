"""The `nav` of a mkdocs.yml, as an outline."""

import posixpath
from collections.abc import Iterator
from pathlib import PurePosixPath

import yaml

from kb.ingest.files import SourceFile
from kb.model.records import Listing, ListingKind, Reading
from kb.yamlfile import compose_yaml, pairs, typed_values


def read(file: SourceFile) -> Reading | None:
    if PurePosixPath(file.path).stem != "mkdocs":
        return None
    root = compose_yaml(file.text())
    if not isinstance(root, yaml.MappingNode):
        return None
    settings = typed_values(root)
    # One that lies above its source is read only if that source is its `docs_dir`.
    folder = "/" if file.path.startswith("../") else str(settings.get("docs_dir") or "docs")
    title = (str(settings["site_name"]),) if settings.get("site_name") else ()
    return Reading(listings=tuple(_listings(pairs(root).get("nav"), folder, title)))


def _listings(nav: yaml.Node | None, folder: str, titles: tuple[str, ...], own: str | None = None) -> Iterator[Listing]:
    """Read the rows from the nodes, which have their lines, and each title as it was typed."""
    if isinstance(nav, yaml.ScalarNode) and nav.tag.endswith(":str") and "://" not in nav.value:
        yield Listing(
            ListingKind.DOCUMENT, posixpath.join(folder, nav.value), nav.start_mark.line + 1, titles, title=own
        )
    elif isinstance(nav, yaml.SequenceNode):
        for item in nav.value:
            yield from _listings(item, folder, titles)
    elif isinstance(nav, yaml.MappingNode):
        for title, item in nav.value:
            if isinstance(item, yaml.ScalarNode):
                yield from _listings(item, folder, titles, title.value)
            else:
                yield from _listings(item, folder, (*titles, title.value))
