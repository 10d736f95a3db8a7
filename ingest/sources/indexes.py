"""What a built site's own indexes say of each of its pages: its names and anchors, and whether it is searched."""

import json
import posixpath
import re
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import TypedDict
from urllib.parse import unquote

import msgspec

from kb.errors import KbError
from kb.globs import composed
from kb.ingest.files import Indexed
from kb.ingest.sites.built import Built
from kb.ingest.sources import docset
from kb.ingest.sources.inventory import INVENTORY, checked, inventory_rows
from kb.ingest.sources.walk import Walk
from kb.limits import read_bytes
from kb.model.records import Problem
from kb.names.languages import language_named

_NO_APIS = ("doc", "label", "token", "parameter", "functionParam", "macroParam", "templateParam", "citation")
_PYTHON = {"exception": "class", "data": "attribute", "attr": "attribute", "type": "attribute"}
_PYTHON |= {"classmethod": "method", "staticmethod": "method"}
_C = {"function": "c-function", "macro": "c-macro", "enumerator": "c-macro", "member": "c-member", "var": "c-member"}
_STANDARD = {"cmdoption": "option", "option": "option", "envvar": "envvar", "confval": "setting", "term": "term"}
_HASH = re.compile(r"-[0-9a-f]{8}(?=\.js$)")  # mdBook puts one in the name of its index.
_AT_A_TOP = (INVENTORY, "sitemap.xml")  # A site inside another one may have no search of its own.


class _Located(TypedDict):
    location: str


class _MkDocsIndex(TypedDict):
    docs: list[_Located]


def indexed(root: Path, found: Walk, *, is_docset: bool) -> dict[str, tuple[Indexed, ...]]:
    """By page. A row counts only for a file that the walk found, so it cannot lead outside the source."""

    @cache
    def file_at(folder: str, link: str) -> str | None:
        path = posixpath.normpath(posixpath.join(folder, unquote(link)))
        return next((file for file in Built().files(path) if file in found.files), None)

    inventories = sorted(path for path in found.present if posixpath.basename(path) == INVENTORY)
    pages: dict[str, tuple[Indexed, ...]] = {}
    # An inventory has whole names and languages, so it overrules a docset's index.
    for index in (*[docset.INDEX] * is_docset, *inventories):
        rows, folder = defaultdict(list), posixpath.dirname(index).removeprefix("..")
        try:
            for link, row in docset.docset_rows(root) if index == docset.INDEX else _inventory(root, index):
                rows[file_at(folder, link)].append(row)
        except (OSError, KbError, sqlite3.Error) as error:
            cause = str(getattr(error, "strerror", error)).partition(". ")[0]
            message = f"cannot be read ({cause}), so APIs may be missing. Build or download it again."
            found.problems.append(Problem(index, None, message))
        pages |= {path: tuple(own) for path, own in rows.items() if path}
    return pages


def unsearched(root: Path, found: Walk) -> dict[str, str]:
    """The files that their site's own search does not list, each with the name of its index.

    Their authors keep them out of it, or else they were deleted, and the generator left them in its folder.
    """
    listed: dict[str, tuple[str, set[str]]] = {}  # By the folder of each site.
    for path in sorted(found.present):
        if posixpath.basename(path) in _AT_A_TOP:
            listed.setdefault(path[: path.rfind("/") + 1], ("", set()))
        plain = _HASH.sub("", path)
        for index in (index for index in _SEARCH_INDEXES if f"/{plain}".endswith(f"/{index}")):
            folder = plain.removesuffix(index)
            try:
                links = (
                    _SEARCH_INDEXES[index](read_bytes(root / path).decode("utf-8-sig"))
                    if _is_inside(root, path)
                    else ()
                )
                paths = (posixpath.normpath(folder + composed(link)) for link in links)
                listed[folder] = index, {file for path in paths for file in Built().files(path)}
            except (OSError, ValueError, TypeError, AttributeError, RecursionError):
                message = "cannot be read, so kb cannot tell which pages the site keeps out of search. Build it again."
                found.problems.append(Problem(path, None, message))
    left_out, folders = {}, sorted(listed, key=len, reverse=True)
    for path in found.files:
        index, files = next((listed[folder] for folder in folders if path.startswith(folder)), ("", ()))
        if files and composed(path) not in files:
            left_out[path] = index
    return left_out


def _script_pages(text: str) -> list[str]:
    """mdBook's index or Sphinx's, whose keys were unquoted before version 5. There a `:nosearch:` page has no title."""
    decode = json.JSONDecoder().raw_decode
    if book := re.search(r'"doc_urls":(?=\[")', text):
        return [url.partition("#")[0] for url in decode(text.replace("\\'", "'"), book.end())[0]]
    starts = (re.search(rf'[{{,] ?"?{key}"?: ?(?=\[")', text) for key in ("docnames", "titles"))
    names, titles = (decode(text, start.end())[0] for start in starts if start)
    return [name for name, title in zip(names, titles, strict=True) if title]


def _mkdocs_pages(text: str) -> set[str]:
    rows = msgspec.json.decode(text, type=_MkDocsIndex)["docs"]
    return {unquote(row["location"].partition("#")[0]) for row in rows}


_SEARCH_INDEXES: dict[str, Callable[[str], Iterable[str]]] = {
    "searchindex.js": _script_pages,
    "search/search_index.json": _mkdocs_pages,
}
INDEX_FILES = (INVENTORY, *_SEARCH_INDEXES)


def _is_inside(root: Path, path: str) -> bool:
    return (root / path).resolve().is_relative_to(root)


def _inventory(root: Path, path: str) -> Iterator[tuple[str, Indexed]]:
    if not _is_inside(root, path):
        return
    for name, domain, role, place in inventory_rows(checked(read_bytes(root / path), "it")):
        page, _, anchor = place.partition("#")
        if role in _NO_APIS:
            continue
        if domain == "std":
            # A debugger's command `list` is not Python's class.
            whole = name if role in _STANDARD else f"{role}.{name}"
            yield page, Indexed(whole, _STANDARD.get(role, role), None, anchor, True)
        else:
            kind = _C.get(role, "c-type") if domain == "c" else _PYTHON.get(role, role) if domain == "py" else role
            yield page, Indexed(name, kind, language_named(domain), anchor, True)
