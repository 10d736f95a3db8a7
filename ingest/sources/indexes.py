"""The names and anchors that a built site's own indexes give for each of its pages."""

import posixpath
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from urllib.parse import unquote

from kb.errors import KbError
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


def _inventory(root: Path, path: str) -> Iterator[tuple[str, Indexed]]:
    if not (root / path).resolve().is_relative_to(root):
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
