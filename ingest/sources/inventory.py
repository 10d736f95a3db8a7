"""A published site's objects.inv, which says where each API is. Sphinx and mkdocstrings both write one."""

import re
import zlib
from functools import partial
from hashlib import sha256
from pathlib import Path

from kb import limits
from kb.config.model import Source, is_url
from kb.errors import KbError, without_credentials
from kb.ingest.runner import Progress
from kb.ingest.sources.downloads import TIMEOUT_SECONDS, Download, downloaded, save
from kb.limits import read_bytes

INVENTORY = "objects.inv"
_HEADER = b"# Sphinx inventory version 2"
_ROW = re.compile(r"^(.{1,1000}?) (\w+):(\S+) -?\d+ (\S*) ", re.MULTILINE)
_FROM = re.compile(rb".*\n.*\n# From: (.*)")


def inventory_bytes(source: Source, folder: Path, *, refresh: bool, offline: bool, progress: Progress | None) -> bytes:
    """The source's objects.inv, if it names one. An address is downloaded once, and again only with `refresh`."""
    if not source.inventory:
        return b""
    file = folder / Path(source.inventory.replace("\\", "/")).expanduser()
    if is_url(source.inventory):
        address = _file_address(source.inventory)
        download = Download("inventory", ("inventory", address), partial(fetch, address))
        file = downloaded(download, refresh=refresh, progress=progress, offline=offline) / INVENTORY
    try:
        return checked(read_bytes(file), source.inventory)
    except OSError as error:
        raise KbError(f'{file}: {error.strerror}. Fix "inventory" in kb.yaml, or remove it.') from error


def inventory_base(data: bytes, source: Source) -> str:
    """Where its addresses start from: where the file is published, or else the source's `url`."""
    where = source.inventory or ""
    address = answered[1].decode() if is_url(where) and (answered := _FROM.match(data)) else _file_address(where)
    return (address.partition("?")[0].rpartition("/")[0] if is_url(where) else source.url or "").rstrip("/")


def inventory_urls(data: bytes, source: Source) -> dict[str, str]:
    """Each object's address."""
    base = inventory_base(data, source)
    rows = [row for row in inventory_rows(data) if row[1] in ("py", "c") or row[2] == "envvar"] if data else []
    # A module and a function may share a name, which then means the function. A label is no API.
    rows.sort(key=lambda row: row[2] != "module")
    return {name: f"{base}/{place}" for name, _, _, place in rows}


def inventory_rows(data: bytes) -> list[tuple[str, str, str, str]]:
    """Each object's name, domain, role and relative address."""
    return [
        (name, domain, role, place[:-1] + name if place.endswith("$") else place)
        for name, domain, role, place in _ROW.findall(_rows(data))
    ]


def _file_address(given: str) -> str:
    """The address of the file. As in intersphinx's settings, the site's own address may be given."""
    address = without_credentials(given)
    return address if address.partition("?")[0].endswith(".inv") else f"{address.rstrip('/')}/{INVENTORY}"


def fetch(address: str, scratch: Path, progress: Progress, timeout: int = TIMEOUT_SECONDS) -> str:
    """The copy's third line, a comment that kb has no use for, is replaced by the address that redirects led to."""
    file = scratch / "files" / INVENTORY
    answered = without_credentials(save(address, file, limits.FILE_BYTES, progress, timeout))
    lines = checked(file.read_bytes(), address).split(b"\n", 3)
    lines[2:3] = [f"# From: {answered}".encode()]
    file.write_bytes(data := b"\n".join(lines))
    return sha256(data).hexdigest()


def checked(data: bytes, name: str) -> bytes:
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
