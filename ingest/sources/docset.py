"""A Dash docset: a built site in a bundle, with an index of its names in SQLite."""

import plistlib
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from urllib.parse import unquote
from xml.parsers.expat import ExpatError

from kb.config.model import is_url
from kb.errors import KbError
from kb.ingest.files import Indexed
from kb.limits import read_bytes
from kb.names.languages import PYTHON, language_named

INDEX = "../docSet.dsidx"  # From its pages.
_ROWS = "select name, type, path from searchIndex"
_CORE_DATA_ROWS = """select ztokenname, ztypename, zpath || coalesce('#' || zanchor, '') from ztoken
    join ztokenmetainformation about on about.z_pk = ztoken.zmetainformation
    join zfilepath on zfilepath.z_pk = about.zfile
    join ztokentype on ztokentype.z_pk = ztoken.ztokentype"""
_HINT = re.compile(r"<dash_entry_(\w+)=([^>]*)>")
_NO_APIS = ("guide", "section", "sample", "category", "file", "entry", "parameter", "resource")
# Dash's names for types, and Apple's short ones, where kb has another.
_TYPES = {"func": "function", "cl": "class", "clm": "method", "instm": "method", "intf": "interface", "tdef": "type"}
_TYPES |= {"clconst": "constant", "instp": "property", "package": "module", "word": "term", "environment": "envvar"}
_MOST_STEPS = 10**8  # Of SQLite's machine. An index with a million names takes a fifth of them.


def pages_of(root: Path) -> Path | None:
    """The folder with the pages, if `root` is a docset, or holds one and little else, as its archive does."""
    inside = list(root.glob("*.docset")) if root.is_dir() and root.suffix != ".docset" else []
    bundle = inside[0] if len(inside) == 1 and len(list(root.glob("[!.]*"))) == 1 else root
    pages = bundle / "Contents/Resources/Documents"
    if not (pages.parent / "docSet.dsidx").is_file():
        return None
    if not all(path.resolve().is_relative_to(root) for path in (pages, pages.parent / "docSet.dsidx")):
        raise KbError(f"{bundle.name} has a link that leads outside it. Replace the link with a copy.")
    if not pages.is_dir():
        raise KbError(f"{bundle.name} has no Contents/Resources/Documents. If Dash packed it, add its tarix.tgz.")
    return pages


def online_address(pages: Path) -> str | None:
    address = _settings(pages).get("DashDocSetFallbackURL", "")
    return address if is_url(address) else None


def docset_rows(pages: Path) -> Iterator[tuple[str, Indexed]]:
    """Each API with its page, as a link from `pages`. Raises sqlite3.Error."""
    settings = _settings(pages)
    keyword = settings.get("DocSetPlatformFamily") or settings.get("CFBundleIdentifier") or pages.parents[2].stem
    with closing(sqlite3.connect(f"{(pages / INDEX).resolve().as_uri()}?mode=ro&immutable=1", uri=True)) as db:
        db.set_progress_handler(lambda: 1, _MOST_STEPS)
        is_plain = db.execute("select 1 from sqlite_master where name like 'searchIndex' and type = 'table'").fetchone()
        for row in db.execute(_ROWS if is_plain else _CORE_DATA_ROWS):
            name, kind, link = (value.strip() if isinstance(value, str) else "" for value in row)
            hints = {key: unquote(value) for key, value in _HINT.findall(link)}
            page, _, anchor = _HINT.sub("", link).partition("#")
            kind = _TYPES.get(kind.lower(), kind.lower())
            if name and kind not in _NO_APIS:
                whole = hints.get("originalName", "")
                is_python = kind == "module" and anchor.startswith("module-")  # As Sphinx writes it.
                language = PYTHON if is_python else language_named(hints.get("language") or keyword)
                yield page, Indexed(whole if whole.endswith(name) else name, kind, language, anchor)


def _settings(pages: Path) -> dict[str, str]:
    """Info.plist only adds to the pages, so a docset is read without it too."""
    file = pages.parents[1] / "Info.plist"
    try:
        found = {} if file.is_symlink() else plistlib.loads(read_bytes(file).strip())
    except (OSError, ValueError, ExpatError, TypeError, AttributeError, LookupError, RecursionError):
        return {}
    return {key: value for key, value in found.items() if isinstance(value, str)} if isinstance(found, dict) else {}
