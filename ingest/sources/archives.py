"""A zip or tar archive, on this machine or at a URL, unpacked to serve as a folder."""

import lzma
import os
import posixpath
import re
import shutil
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from hashlib import file_digest
from itertools import accumulate
from pathlib import Path
from typing import IO, Any, NamedTuple

from kb import limits
from kb.errors import KbError
from kb.ingest.runner import Progress
from kb.ingest.sources.downloads import Download, save

_ADVICE = "If you trust it, unpack it yourself and add the folder."
_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)
_OCTAL = re.compile(rb" *([0-7]+)[ \0]*")


class Member(NamedTuple):
    path: str
    size: int = 0
    open: Callable[[], IO[bytes] | None] | None = None  # None for all but a plain file.
    link: str | None = None  # The path of the member that it is another name for.


def from_file(archive: Path, unpack: Callable[[Path, Path, Progress], str] | None = None) -> Download:
    facts = archive.stat()
    key = ("archive", str(archive), str(facts.st_size), str(facts.st_mtime_ns))
    return Download(archive.stem, key, partial(unpack or partial(unpack_file, archive.name), archive))


def from_url(address: str) -> Download:
    def fetch(scratch: Path, progress: Progress) -> str:
        save(address, scratch / "archive", limits.ARCHIVE_BYTES, progress)
        return unpack_file(address, scratch / "archive", scratch, progress)

    return Download(posixpath.basename(address), ("archive", address), fetch)


def top_folder(copy: Path) -> Path:
    """The one folder that holds all of an archive, or else the copy itself."""
    inside = [path for path in copy.glob("[!.]*") if path.name != "__MACOSX"]
    return inside[0] if len(inside) == 1 and inside[0].is_dir() else copy


@contextmanager
def members_of(file: Path, name: str, kind: str) -> Iterator[Iterator[Member]]:
    """Its first bytes tell its format, since an address may have no suffix."""
    try:
        with file.open("rb") as stream:
            if stream.peek(4).startswith((b"PK\3\4", b"PK\5\6")):
                _check_totals(name, _zip64_count(stream), 0)
                yield _in_zip(zipfile.ZipFile(stream))
            else:
                archive = tarfile.open(fileobj=stream)  # noqa: SIM115
                for count, size in enumerate(accumulate(_tar_sizes(archive.fileobj)), 1):
                    _check_totals(name, count, size)
                yield _in_tar(archive)
    except _DAMAGE as error:
        cause = str(error).partition(":\n")[0]
        raise KbError(f"{name} is damaged, or is not {kind} ({cause}). Get it again.") from error
    except MemoryError as error:  # A header says how much LZMA needs.
        raise KbError(f"{name} is damaged, or asks for more memory than there is. {_ADVICE}") from error
    except OSError as error:
        raise KbError(f"cannot unpack {name}: {error.strerror or error}. {_ADVICE}") from error


def unpack(members: Iterable[Member], name: str, folder: Path, progress: Progress) -> None:
    """Write plain files and nothing else, once the limits are checked. A link to another member becomes its copy."""
    wanted = _checked(members, name)
    for done, member in enumerate(wanted, 1):
        (folder / member.path).parent.mkdir(parents=True, exist_ok=True)
        if member.link:
            shutil.copyfile(folder / member.link, folder / member.path)
        elif member.open and (packed := member.open()):
            with packed, (folder / member.path).open("wb") as file:
                shutil.copyfileobj(packed, file)
        progress(f"Unpacking {posixpath.basename(name)[:40]}", done, len(wanted))


def unpack_file(name: str, archive: Path, scratch: Path, progress: Progress) -> str:
    with members_of(archive, name, "a zip or tar archive") as members:
        unpack(members, name, scratch / "files", progress)
    return digest_of(archive)


def digest_of(archive: Path) -> str:
    with archive.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()


def _zip64_count(stream: IO[bytes]) -> int:
    """How many members a large zip says it has. `zipfile` would tell only once it had read them all."""
    stream.seek(max(0, stream.seek(0, os.SEEK_END) - 2**17))
    record = stream.read().rpartition(b"PK\5\6")[0][-76:]
    return int.from_bytes(record[32:40], "little") if record.startswith(b"PK\6\6") else 0


def _tar_sizes(stream: Any) -> Iterator[int]:
    """Each member's size, as far as the headers are plain. A tar has no index, and `tarfile` is far slower."""
    stream.seek(0)
    while field := _OCTAL.fullmatch(header := stream.read(512), 124, 136):
        size = 0 if header[156:157] in b"123456" else int(field[1], 8)  # A link, a folder or a device has no content.
        if header[156:157] not in b"xgLK":  # These only say more about the next member.
            yield size
        stream.seek(size + -size % 512, os.SEEK_CUR)


def _in_zip(archive: zipfile.ZipFile) -> Iterator[Member]:
    for info in archive.infolist():
        path = info.filename.replace("\\", "/")
        is_plain = not path.endswith("/") and not stat.S_ISLNK(info.external_attr >> 16)
        yield Member(path, info.file_size, partial(archive.open, info)) if is_plain else Member(path)


def _in_tar(archive: tarfile.TarFile) -> Iterator[Member]:
    for info in archive:
        path = info.name.replace("\\", "/")
        if info.issym() or info.islnk():
            yield Member(path, link=posixpath.join(posixpath.dirname(path) if info.issym() else "", info.linkname))
        else:
            yield Member(path, max(info.size, 0), partial(archive.extractfile, info) if info.isfile() else None)


def _checked(members: Iterable[Member], name: str) -> list[Member]:
    """The files, and then the links to them. It stops at the first member past a limit."""
    files: dict[str, Member] = {}
    links: dict[str, str] = {}
    size = 0
    for count, member in enumerate(members, 1):
        path = member.path
        _check_totals(name, count, size := size + member.size)
        if path.startswith("/") or path[1:2] == ":" or ".." in path.split("/"):
            raise KbError(f'{name} would unpack "{path}" outside its folder. Do not use it.')
        if path.count("/") > limits.NESTING:
            raise KbError(f"{name} has folders more than {limits.NESTING} deep. {_ADVICE}")
        if member.open:
            files[posixpath.normpath(path)] = member
        elif member.link:
            links[posixpath.normpath(path)] = posixpath.normpath(member.link)
    copies = [Member(path, files[to].size, link=to) for path, to in links.items() if to in files and path not in files]
    _check_totals(name, 0, size + sum(copy.size for copy in copies))
    return [*files.values(), *copies]


def _check_totals(name: str, count: int, size: int) -> None:
    if count > limits.ARCHIVE_FILES:
        raise KbError(f"{name} holds more than {limits.ARCHIVE_FILES:,} files. {_ADVICE}")
    if size > limits.ARCHIVE_BYTES:
        raise KbError(f"{name} unpacks to more than {limits.ARCHIVE_BYTES // 2**20:,} MB. {_ADVICE}")
