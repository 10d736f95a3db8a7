"""A published site's objects.inv, which says where each API is. Sphinx and mkdocstrings both write one."""

import re
import zlib
from hashlib import sha256
from pathlib import Path

from kb import limits
from kb.config.model import Source
from kb.errors import KbError, MissingSource, without_credentials
from kb.ingest.runner import Progress
from kb.ingest.sources.downloads import Download, downloaded, kept
from kb.limits import read_bytes

_NAME = "objects.inv"
_HEADER = b"# Sphinx inventory version 2"
_ROW = re.compile(r"^(\S+) (py|c|std):(\S+) (-?\d+) (\S*) ", re.MULTILINE)
_TIMEOUT_SECONDS = 30


def is_address(inventory: str) -> bool:
    return inventory.lower().startswith(("http://", "https://"))


def inventory_bytes(source: Source, folder: Path, *, refresh: bool, offline: bool, progress: Progress | None) -> bytes:
    """The source's objects.inv, if it names one. An address is downloaded once, and again only with `refresh`."""
    if not source.inventory:
        return b""
    file = folder / Path(source.inventory.replace("\\", "/")).expanduser()
    if is_address(source.inventory):
        address = _file_address(source.inventory)
        download = Download("inventory", ("inventory", address), lambda scratch, _: _fetch(address, scratch))
        copy = kept(download) if offline else downloaded(download, refresh=refresh, progress=progress)
        if not copy:
            raise MissingSource("its inventory has not been downloaded to this machine. Run `kb build`.")
        file = copy / _NAME
    try:
        return _checked(read_bytes(file), source.inventory)
    except OSError as error:
        raise KbError(f'{file}: {error.strerror}. Fix "inventory" in kb.yaml, or remove it.') from error


def inventory_urls(data: bytes, source: Source) -> dict[str, str]:
    """Each object's address, starting from where the file is published, or else from the source's `url`."""
    where = source.inventory or ""
    base = _file_address(where).partition("?")[0].rpartition("/")[0] if is_address(where) else source.url or ""
    rows = _ROW.findall(_rows(data)) if data else []
    # A module and a function may share a name, which then means the function. A label is no API.
    rows = sorted((row for row in rows if row[1] != "std" or row[2] == "envvar"), key=lambda row: row[2] != "module")
    return {
        name: f"{base.rstrip('/')}/{place[:-1] + name if place.endswith('$') else place}"
        for name, _, _, _, place in rows
    }


def _file_address(given: str) -> str:
    """The address of the file. As in intersphinx's settings, the site's own address may be given."""
    address = without_credentials(given)
    return address if address.partition("?")[0].endswith(".inv") else f"{address.rstrip('/')}/{_NAME}"


def _fetch(address: str, scratch: Path) -> str:
    from http.client import HTTPException
    from urllib.request import Request, urlopen

    try:
        # Some hosts of documentation refuse Python's own name.
        with urlopen(Request(address, headers={"User-Agent": "kb"}), timeout=_TIMEOUT_SECONDS) as response:
            data = response.read(limits.FILE_BYTES)
    except (OSError, HTTPException, ValueError) as error:
        cause = getattr(error, "reason", error)
        raise KbError(
            f"cannot download {address}: {cause}. Check the URL, or download the file and give its path."
        ) from error
    (scratch / "files" / _NAME).write_bytes(_checked(data, address))
    return sha256(data).hexdigest()


def _checked(data: bytes, name: str) -> bytes:
    if not data.startswith(_HEADER):
        raise KbError(
            f'{without_credentials(name)} is not an objects.inv: it does not start with "{_HEADER.decode()}".'
        )
    try:
        _rows(data)
    except (zlib.error, UnicodeError) as error:
        raise KbError(f"{without_credentials(name)} is damaged or too large. Download it again, as binary.") from error
    return data


def _rows(data: bytes) -> str:
    """The compressed rows, which follow four lines of text."""
    reader = zlib.decompressobj()
    rows = reader.decompress(data.split(b"\n", 4)[-1], limits.FILE_BYTES)
    if not reader.eof:
        raise zlib.error
    return rows.decode()
