"""The web page and its scripts. Each script is kept as small modules, and served as one file."""

import json
import re
from collections.abc import Iterator
from html import escape
from pathlib import Path

from kb.export.folder import File
from kb.resources import DATA

WEB = DATA / "web"
_IMPORT = re.compile(r'^import (?:\{[^}]*\}|(\w+)) from "(\.[^"]+)"[^;]*;\n', re.MULTILINE)
_COMMENT = re.compile(r"^ *(//.*|/\*\*.*\*/)\n", re.MULTILINE)


def page_files(title: str, search: str) -> Iterator[File]:
    """`search` names the module that becomes kb-search.js, through which the page and the widget get their data."""
    for name, module in (("kb-search.js", search), ("kb-widget.js", "ui/widget.js"), ("kb-page.js", "ui/page.js")):
        yield File(name, script(WEB / module).encode())
    yield File("kb-page.css", "\n".join(_read(WEB / "ui" / name) for name in ("finder.css", "page.css")).encode())
    yield File("index.html", _read(WEB / "index.html").replace("{title}", escape(title)).encode())


def script(main: Path) -> str:
    """A module with all that it imports put before it. They then share one scope, so their names must differ."""
    seen = {main.resolve()}

    def inlined(path: Path) -> str:
        def imported(match: re.Match[str]) -> str:
            other = (path.parent / match[2]).resolve()
            if other in seen:
                return ""
            seen.add(other)
            if match[1]:
                return f"const {match[1]} = {json.dumps(_read(other))};\n"
            return re.sub(r"^export ", "", _COMMENT.sub("", inlined(other)), flags=re.MULTILINE)

        return _IMPORT.sub(imported, _read(path))

    return inlined(main)


def _read(path: Path) -> str:
    return path.read_text("utf-8")
