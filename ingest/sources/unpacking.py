"""The readable files of a wheel, laid out as installing it would."""

import re
import shutil
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from ingest.readers.suffixes import PYTHON, SUFFIXES
from ingest.runner import Progress
from kb.digest import digest
from kb.errors import KbError

MOST_FILES = 200_000
MOST_BYTES = 2**30  # Of the files that kb reads. Compiled libraries stay packed, and do not count.

_LIBRARY = re.compile(r"[^/]+\.data/(?:purelib|platlib)/")
_NO_LIBRARY = re.compile(r"[^/]+\.(?:data|dist-info)/")


def unpack(wheel: Path, folder: Path, progress: Progress) -> str:
    """Return a digest of what was unpacked. The limits are checked first, on sizes that zipfile never reads past."""
    try:
        with zipfile.ZipFile(wheel) as archive:
            members = _wanted(wheel.name, archive.infolist())
            for done, (path, member) in enumerate(members.items(), 1):
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                with archive.open(member) as packed, (folder / path).open("wb") as file:
                    shutil.copyfileobj(packed, file)
                progress(f"Unpacking {wheel.name.partition('-')[0]}", done, len(members))
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeError) as error:
        raise KbError(f"{wheel.name} is damaged, or is no wheel ({error}). Get it again.") from error
    return digest([(path, member.CRC) for path, member in members.items()]).hex()


def _wanted(name: str, members: list[zipfile.ZipInfo]) -> dict[str, zipfile.ZipInfo]:
    advice = "If you trust it, unpack it yourself and add the folder."
    if len(members) > MOST_FILES:
        raise KbError(f"{name} holds more than {MOST_FILES:,} files. {advice}")
    wanted = {}
    for member in members:
        path = member.filename.replace("\\", "/")
        if library := _LIBRARY.match(path):
            path = path[library.end() :]
        if path.startswith("/") or ":" in path or ".." in path.split("/"):
            raise KbError(f'{name} would unpack "{member.filename}" outside its folder. Do not use this wheel.')
        is_read = PurePosixPath(path).suffix.lower() in SUFFIXES | PYTHON
        if is_read and not member.is_dir() and not _NO_LIBRARY.match(path):
            wanted[path] = member
    if sum(member.file_size for member in wanted.values()) > MOST_BYTES:
        raise KbError(f"{name} unpacks to more than {MOST_BYTES // 2**20:,} MB of source and documents. {advice}")
    return wanted
