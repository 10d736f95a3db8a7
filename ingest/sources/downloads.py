"""The user's cache of downloads, which all their projects share.

Each download has a folder, with a copy for each version and a file that names the current one. Replacing that file
is the swap, so a download that fails or is killed leaves the last copy in use."""

import re
import shutil
import subprocess
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from kb.atomic import write_atomically
from kb.config.project import cache_folder
from kb.digest import digest
from kb.errors import KbError, MissingSource
from kb.ingest.runner import Progress

TIMEOUT_SECONDS = 30


@dataclass(frozen=True, slots=True)
class Download:
    name: str  # For whoever looks in the cache.
    key: tuple[str, ...]
    # Fills "files" in the scratch folder that it is given, and returns what tells this version from others.
    fetch: Callable[[Path, Progress], str]
    # Asks which version is the latest, where that costs far less than fetching it.
    latest: Callable[[Path], str | None] = lambda scratch: None

    @property
    def folder(self) -> Path:
        name = re.sub(r"[^\w.]+", "-", self.name, flags=re.ASCII)[:40]
        return cache_folder() / "downloads" / f"{name}-{digest(self.key).hex()[:12]}"


def kept(download: Download) -> Path | None:
    try:
        version = (download.folder / "current").read_text("ascii")
    except (FileNotFoundError, UnicodeError):
        return None
    return copy if version.isalnum() and (copy := download.folder / version).is_dir() else None


def downloaded(download: Download, *, refresh: bool, progress: Progress | None, offline: bool = False) -> Path:
    if (offline or not refresh) and (copy := kept(download)):
        return copy
    if offline:
        raise MissingSource(f"{download.name} has not been downloaded to this machine. Run `kb build`.")
    folder = download.folder
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "lock"):
        previous = kept(download)
        if previous and not refresh:  # Another process fetched it while this one waited.
            return previous
        scratch = folder / "scratch"
        _delete(scratch)
        (scratch / "files").mkdir(parents=True)
        try:
            if previous and previous == _copy(folder, download.latest(scratch)):
                return previous
            copy = _copy(folder, download.fetch(scratch, progress or _unseen))
            if copy != previous:
                _delete(copy)
                (scratch / "files").rename(copy)
                write_atomically(folder / "current", copy.name.encode())
        finally:
            _delete(scratch)
        # The previous copy stays until the next refresh, since another project's build may be reading it.
        for other in folder.iterdir():
            if other.is_dir() and other not in (copy, previous):
                _delete(other)
    return copy


def save(address: str, file: Path, most_bytes: int, progress: Progress, timeout: int = TIMEOUT_SECONDS) -> str:
    """Download one file, and return the address that answered. A redirect may lead only to HTTP or HTTPS."""
    from http.client import HTTPException
    from urllib import request

    opener = request.OpenerDirector()
    handlers = (request.ProxyHandler, request.HTTPHandler, request.HTTPSHandler, request.UnknownHandler)
    for handler in (
        *handlers,
        request.HTTPRedirectHandler,
        request.HTTPDefaultErrorHandler,
        request.HTTPErrorProcessor,
    ):
        opener.add_handler(handler())
    opener.addheaders = [("User-Agent", "kb")]  # Some hosts of documentation refuse Python's own name.
    try:
        with opener.open(address, timeout=timeout) as response, file.open("wb") as saved:
            size = response.length or 0
            while max(size, saved.tell()) <= most_bytes and (part := response.read(2**18)):
                saved.write(part)
                progress("Downloading (kB)", saved.tell() // 1000, max(size, saved.tell()) // 1000)
            if max(size, saved.tell()) > most_bytes:
                raise KbError(f"{address} is larger than {most_bytes // 2**20:,} MB, so kb does not download it.")
            return str(response.url)
    except (OSError, HTTPException, ValueError) as error:
        cause = getattr(error, "reason", error)
        way_out = "Check the URL, or download the file and give its path."
        raise MissingSource(f"cannot download {address}: {cause}. {way_out}") from error


def _copy(folder: Path, version: str | None) -> Path:
    return folder / digest(version).hex()[:12]


@dataclass(frozen=True, slots=True)
class Finished:
    ok: bool
    lines: tuple[str, ...]  # The last of its output.


def run(
    command: Sequence[str], folder: Path, environment: Mapping[str, str], on_line: Callable[[str], None] | None = None
) -> Finished:
    """Run git or pip, and hand over each line as it comes. A line that a carriage return ends counts as one."""
    lines: deque[str] = deque(maxlen=50)
    with subprocess.Popen(
        command,
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="backslashreplace",
    ) as process:
        try:
            for line in filter(None, map(str.strip, process.stdout or ())):
                lines.append(line)
                if on_line:
                    on_line(line)
        except BaseException:
            process.kill()
            raise
    return Finished(process.returncode == 0, tuple(lines))


def _unseen(label: str, done: int, total: int) -> None:
    pass


def _delete(folder: Path) -> None:
    if folder.exists():
        for pack in folder.glob("repository/objects/*/*"):  # Git's are read-only, which Windows will not delete.
            pack.chmod(0o600)
        shutil.rmtree(folder)
