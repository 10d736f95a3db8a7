"""The pictures that documents show. Each is read from inside its own source, and named by its content."""

import base64
import hashlib
import io
import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path, PurePosixPath
from urllib.parse import unquote
from xml.etree import ElementTree

import imagesize  # type: ignore[import-untyped]

from kb.export.folder import File
from kb.globs import shell_matches
from kb.model.results.details import EntryText
from kb.render.html.document import ShownPicture

MOST_BYTES = 5_000_000
# In the order in which Sphinx fills in "name.*".
_SUFFIXES = (".svg", ".png", ".gif", ".jpg", ".jpeg", ".webp", ".avif")
_REMOTE = re.compile(r"(?:https?:)?//([\w.:-]+)(?:[/?#]|$)", re.IGNORECASE | re.ASCII)
_SVG_HEIGHT = 480
_LENGTH = re.compile(r"\s*(\d+\.?\d*)(px|pt|in|cm|mm|)\s*")
_PIXELS = {"": 1, "px": 1, "pt": 96 / 72, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}
# A browser runs no script in an SVG that it loads as an image, and fetches nothing for it. Inside this frame a picture
# is always loaded so, even by a visitor who opens the file's own address.
_FRAME = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}">'
    '<image width="{0}" height="{1}" href="data:image/svg+xml;base64,{2}"/></svg>'
)


@dataclass(frozen=True, slots=True)
class _Picture:
    file: File
    width: int
    height: int


class _NoPicture(Exception):
    """Why a picture is not shown, as the end of the sentence "The picture ..."."""


def stamp(path: Path) -> tuple[int, int] | None:
    """Return a value that changes when the file does."""
    try:
        found = path.stat()
    except (OSError, ValueError):
        return None
    return found.st_size, found.st_ctime_ns


class Pictures:
    """Finds the pictures of pages as they are rendered, and gathers their files."""

    def __init__(self, folders: Mapping[str, str], hosts: Sequence[str], query: str = "") -> None:
        """`folders` has each source's folder. `query` is put after each picture's address."""
        self._folders, self._hosts, self._query = folders, hosts, query
        self.files: dict[str, File] = {}
        self.problems: list[str] = []
        self.stamps: dict[str, tuple[int, int] | None] = {}  # Of every path that was tried.

    def find(self, text: EntryText | None, target: str) -> ShownPicture | None:
        if remote := _REMOTE.match(target):
            is_allowed = any(shell_matches(remote[1].lower(), host.lower()) for host in self._hosts)
            return ShownPicture(target) if is_allowed else None
        if not text or target.startswith("data:"):  # A build keeps no bytes of a picture that is inside a document.
            return None
        try:
            picture = self._local(text, target)
        except _NoPicture as cause:
            self.problems.append(f'{text.source}:{text.path}: "{target[:100]}" {cause}')
            return None
        self.files[picture.file.path] = picture.file
        return ShownPicture(picture.file.path + self._query, picture.width, picture.height)

    def _local(self, text: EntryText, target: str) -> _Picture:
        folder = Path(self._folders[text.source]).resolve()
        for name in _candidates(text, target):
            path = folder / name
            found = self.stamps[str(path)] = stamp(path)
            if not found or not path.is_file():
                continue
            if not path.resolve().is_relative_to(folder):
                raise _NoPicture("is outside its source")
            return _read(path, found)
        raise _NoPicture("is missing")


def _candidates(text: EntryText, target: str) -> Iterator[str]:
    written = re.split("[?#]", target)[0].replace("\\", "/")
    page, address = PurePosixPath(text.path), unquote(re.sub(r"^(\w+:)?//[^/]*|#.*", "", text.url or ""))
    for name in dict.fromkeys([unquote(written), written]):
        if name.startswith("/") and name.split("/")[:2] == address.split("/")[:2]:  # As on a site under /project/.
            start = page.with_suffix("") if address.endswith(f"/{page.stem}/") else page.parent
            yield posixpath.normpath(f"{start}/{posixpath.relpath(name, posixpath.dirname(address))}")
        # A path from the top starts at the site's root, which is some folder above the document.
        # MkDocs leaves an <img> as it is, so its path starts at the page's address, which is one folder deeper.
        for start in page.parents if name.startswith("/") else (page.parent, page.with_suffix("")):
            path = posixpath.normpath(f"{start}/{name}")
            yield from (path[:-2] + suffix for suffix in _SUFFIXES) if path.endswith(".*") else [path]


@lru_cache(maxsize=32)
def _read(path: Path, found: tuple[int, int]) -> _Picture:
    if path.suffix.lower() not in _SUFFIXES:
        raise _NoPicture("is not of a kind that browsers show")
    try:
        with path.open("rb") as file:
            return _picture(file.read(min(found[0], MOST_BYTES) + 1), path.suffix.lower())
    except OSError as error:
        raise _NoPicture("cannot be read") from error


def _picture(data: bytes, suffix: str) -> _Picture:
    if len(data) > MOST_BYTES:
        raise _NoPicture(f"is larger than {MOST_BYTES / 1e6:.0f} MB")
    try:
        width, height = _svg_size(data) if suffix == ".svg" else imagesize.get(io.BytesIO(data))
    except (ValueError, LookupError, ElementTree.ParseError) as error:
        raise _NoPicture("is not a picture") from error
    if width <= 0 or height <= 0 or (suffix != ".svg" and data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<")):
        raise _NoPicture("is not a picture")
    if suffix == ".svg":
        data = _FRAME.format(width, height, base64.b64encode(data).decode()).encode()
    return _Picture(File(f"pictures/{hashlib.sha256(data).hexdigest()[:16]}{suffix}", data), width, height)


def _svg_size(data: bytes) -> tuple[int, int]:
    """Return a drawing's size. imagesize reads no viewBox, which is all that many drawings have."""
    root = ElementTree.fromstring(data)
    if root.tag != "{http://www.w3.org/2000/svg}svg":
        return 0, 0
    lengths = [_LENGTH.fullmatch(root.get(name, "")) for name in ("width", "height")]
    given = [float(found[1]) * _PIXELS[found[2]] for found in lengths if found]
    box = root.get("viewBox", "0 0 300 150").replace(",", " ").split()[2:]  # The default is a browser's.
    width, height = (min(float(length), 1e5) for length in (given if len(given) == 2 else box))
    scale = 1 if len(given) == 2 else _SVG_HEIGHT / max(height, _SVG_HEIGHT)  # A viewBox's units are arbitrary.
    return round(width * scale), round(height * scale)
