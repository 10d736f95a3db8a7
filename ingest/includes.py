"""The files that a page includes. They are read with the page, so that it is read again when one of them changes."""

import os
import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from kb.config.model import Source
from kb.errors import Unreadable
from kb.globs import encoding_of
from kb.ingest.files import ReadSettings, SourceFile
from kb.ingest.formats import PAGES
from kb.limits import read_bytes

SNIPPET = re.compile(r"""^([ \t]*)-+8<-+ +["']([^"':\n]+)(?::([^"'\n]*))?["'] *$""", re.MULTILINE)  # MkDocs's.
# `{!> file [ln:1-5]!}` of mdx_include and markdown-include, and FastAPI's `{* file ln[1:5] *}`, which shows code.
BRACED = re.compile(
    r"^([ \t]*+)\{([*!])>? *+([^\s!*{}]++) *+(?:(?:ln\[|\[ln:)([\d:, -]++))?[^{}\n]*\2\} *$", re.MULTILINE
)
_DIRECTIVE = re.compile(r"(?:\.\. +(?:literal)?include:: +|\{(?:literal)?include\} +)(\S.*)")
_SIGNS = (b"include::", b"include}", b"8<-", b"*}", b"!}")
_MOST_FILES = 500


def may_include(page: SourceFile) -> bool:
    is_text = page.suffix in PAGES and page.suffix != ".ipynb"
    return is_text and bool(page.settings.encoding or any(map(page.data.__contains__, _SIGNS)))


def with_includes(page: SourceFile, source: Source, folder: Path) -> SourceFile:
    """`folder` is the source's root. A file that is outside it, or hidden, is never opened."""
    if not may_include(page):
        return page
    found: dict[str, SourceFile] = {}
    pending = [page]
    while pending and len(found) < _MOST_FILES:
        for name, paths in _named(pending.pop(), page):
            if name not in found and (file := next(filter(None, (_read(p, source, folder) for p in paths)), None)):
                found[name] = file
                pending.append(file)
    return replace(page, includes=found) if found else page


def _named(file: SourceFile, page: SourceFile) -> Iterator[tuple[str, list[str]]]:
    """Each name as written, and the paths that it may mean. Sphinx counts from the page, also in an included file."""
    try:
        text = file.text()
    except Unreadable:
        return
    site = page.settings.site
    for name in map(str.strip, _DIRECTIVE.findall(text)):
        yield name, [site.joined(page.path, name)]
    for _, name, _ in SNIPPET.findall(text):
        yield name, [posixpath.normpath(posixpath.join(base, name)) for base in site.snippet_folders or ["."]]
    for _, _, name, _ in BRACED.findall(text):  # Each extension has a setting of its own for where it counts from.
        bases = (f"{site.root}..", site.root, posixpath.dirname(page.path), "")
        yield name, [posixpath.normpath(posixpath.join(base, name)) for base in bases]


def _read(path: str, source: Source, folder: Path) -> SourceFile | None:
    try:
        file = Path(os.path.realpath(folder / path))
        inside = file.relative_to(os.path.realpath(folder))
        if not file.is_file() or any(part.startswith(".") and part != ".github" for part in inside.parts):
            return None
        return SourceFile(path, read_bytes(file), ReadSettings(encoding_of(path, source.encoding)))
    except (OSError, ValueError):
        return None
