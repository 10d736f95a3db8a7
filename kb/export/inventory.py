"""Sphinx's objects.inv, version 2, through which intersphinx and mkdocstrings link to another site."""

import posixpath
import zlib
from collections import Counter
from collections.abc import Iterator
from urllib.parse import unquote

from kb.errors import NotFound
from kb.export.folder import File
from kb.export.selection import Selection
from kb.model.results.details import Detail
from kb.names.dotted import owner_of
from kb.names.languages import PYTHON
from kb.render.terminal import counted

_PYTHON = ("module", "class", "exception", "function", "method", "property", "attribute", "data", "type")
_ROLES = {name: f"py:{name}" for name in _PYTHON} | {"operator": "py:function", "envvar": "std:envvar"}
_ROLES |= {"option": "std:cmdoption", "term": "std:term", "setting": "std:confval"}
_ROLES |= {
    f"c-{name}": f"c:{name}"
    for name in ("function", "macro", "type", "member", "struct", "union", "enum", "enumerator")
}


def files(selection: Selection) -> Iterator[File]:
    """Yield objects.inv, whose addresses are relative to the place where it is published."""
    entries = [entry for entry in selection.details() if entry.kind == "page" or _has_role(entry)]
    if not entries:
        raise NotFound("there is no page or API to list, so nothing was exported.")
    if base := _base(selection, entries):
        places = {entry.id: entry.url[len(base) :] for entry in entries if entry.url and entry.url.startswith(base)}
        selection.notes.append(f"publish objects.inv at {base}objects.inv, since its addresses start from there.")
    else:
        places = {entry.id: f"index.html?entry={entry.id}" for entry in entries}
        selection.notes.append("no source has a `url`, so objects.inv leads into a static export. Put one beside it.")
    selection.skipped = len(selection.ids) - len(places)
    if missing := len(entries) - len(places):
        selection.notes.append(f"left out {counted(missing, 'entry', 'entries')} with no address under {base}.")
    modules = {entry.name for entry in entries if entry.type == "module"}
    rows = sorted(row for entry in entries if entry.id in places for row in _rows(entry, places[entry.id], modules))
    versions = {entry.version for entry in entries if entry.version}
    head = [
        "# Sphinx inventory version 2",
        f"# Project: {' '.join(selection.settings.title.split())}",
        f"# Version: {versions.pop() if len(versions) == 1 else ''}",
        "# The remainder of this file is compressed using zlib.\n",
    ]
    yield File("objects.inv", "\n".join(head).encode() + zlib.compress("".join(rows).encode()))


def _has_role(entry: Detail) -> bool:
    """Whether Sphinx has a role for an API. Under `py:function`, another language's would be taken for Python's."""
    return entry.type in _ROLES and (entry.language in (None, PYTHON) or _ROLES[entry.type].startswith("c:"))


def _base(selection: Selection, entries: list[Detail]) -> str | None:
    """Return the source's `url` that most addresses start with, or else the folder that those of one host share."""
    urls = [entry.url for entry in entries if entry.url]
    given = sorted({f"{source.url.rstrip('/')}/" for source in selection.status.sources if source.url}, key=len)
    if covered := Counter(base for base in given for url in urls if url.startswith(base)):
        return covered.most_common(1)[0][0]
    if not urls:
        return None
    host = Counter("/".join(url.split("/")[:3]) for url in urls).most_common(1)[0][0]
    return posixpath.commonprefix([url for url in urls if url.startswith(f"{host}/")]).rpartition("/")[0] + "/"


def _document(path: str, place: str) -> str:
    """Return a page's name in Sphinx, which is its path from the site's source folder: the end that its address has."""
    stem, shown = posixpath.splitext(path)[0], unquote(place)
    name = posixpath.splitext(shown)[0] if shown.endswith(".html") else shown.rstrip("/")
    return next((own for own in (name, posixpath.join(name, "index")) if f"/{stem}".endswith(f"/{own}")), stem)


def _rows(entry: Detail, place: str, modules: set[str | None]) -> Iterator[str]:
    """Yield an entry's rows: NAME ROLE PRIORITY ADDRESS TITLE. -1 keeps a row out of search, and "-" is the name."""
    place = place.replace(" ", "%20").replace("$", "%24")
    if not entry.name:
        name, title = (" ".join(text.split()) for text in (_document(entry.path, place), entry.title))
        yield f"{name} std:doc -1 {place} {title or '-'}\n"
        return
    role = "py:data" if entry.type == "attribute" and owner_of(entry.name) in modules else _ROLES[entry.type or ""]
    prefix = "glossary." if entry.type == "term" else ""
    for name in (entry.name, *entry.aliases):
        listed = " ".join(name.removeprefix(prefix).split())
        yield f"{listed} {role} {1 if name == entry.name else -1} {place} -\n"
