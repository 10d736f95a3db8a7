"""The web page and its scripts. Each script is kept as small modules, and served as one file."""

from collections.abc import Iterator
from html import escape
from pathlib import Path

from kb.export.bundle import bundle
from kb.export.folder import File
from kb.resources import DATA

WEB = DATA / "web"


def page_files(title: str, search: str) -> Iterator[File]:
    """`search` names the module that becomes kb-search.js, through which the page and the widget get their data."""
    for name, module in (("kb-search.js", search), ("kb-widget.js", "ui/widget.js"), ("kb-page.js", "ui/page.js")):
        yield File(name, bundle(WEB / module).encode())
    yield File("kb-page.css", "\n".join(_read(WEB / "ui" / name) for name in ("finder.css", "page.css")).encode())
    yield File("index.html", _read(WEB / "index.html").replace("{title}", escape(title)).encode())


def _read(path: Path) -> str:
    return path.read_text("utf-8")
