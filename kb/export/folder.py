"""Writing an export into a folder that may hold other people's files, and that a web server may be serving."""

import hashlib
import os
import posixpath
import shutil
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path, PurePosixPath

import msgspec
from filelock import FileLock

from kb.atomic import write_atomically
from kb.config.links import followed
from kb.errors import KbError

LEDGER = ".kb-export.json"
_STAGE = ".kb-export.tmp"
_LOCK = ".kb-export.lock"


@dataclass(frozen=True, slots=True)
class File:
    path: str  # Inside the folder, with "/".
    data: bytes
    present_as: str = ""  # Its fingerprint, if it has just been read from the folder.


@dataclass(frozen=True, slots=True)
class Written:
    files: int
    bytes: int


# For each format, the files that kb wrote and their digests. While an export is under way a file has two.
_Ledger = dict[str, dict[str, list[str]]]


def fingerprint(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


def write_folder(folder: Path, format: str, files: Iterable[File]) -> Written:
    """Put the files in place, in the order given and once all are made. So give a file after those that it names.

    What the format's last export wrote and this one did not is removed. Any other file is left alone.
    """
    if folder.exists() and not folder.is_dir():
        raise KbError(f"{folder} is a file. Give a folder to export into.")
    followed(folder).mkdir(parents=True, exist_ok=True)
    for own in (LEDGER, _STAGE, _LOCK):
        if (folder / own).is_symlink():
            (folder / own).unlink()
    stage = folder / _STAGE
    with FileLock(folder / _LOCK):
        try:
            shutil.rmtree(stage, ignore_errors=True)  # That of an export that was killed.
            stage.mkdir()
            return _write(folder, stage, format, files)
        finally:
            shutil.rmtree(stage, ignore_errors=True)
            with suppress(OSError):  # Windows cannot remove an open file.
                (folder / _LOCK).unlink()


def _write(folder: Path, stage: Path, format: str, files: Iterable[File]) -> Written:
    ledger = _read_ledger(folder)
    new: dict[str, list[str]] = {}
    staged: list[tuple[Path, Path]] = []
    size = 0
    is_inside = cache(partial(_is_inside, folder.resolve()))
    for file in files:
        if not is_inside(parent := posixpath.dirname(file.path)):
            raise KbError(f"{folder / parent} is a link out of {folder}, so nothing was exported. Remove the link.")
        digest = file.present_as or fingerprint(file.data)
        if file.path in new:
            if new[file.path] != [digest]:
                raise KbError(f"two different files would both be named {file.path}, so nothing was exported.")
            continue
        new[file.path] = [digest]
        size += len(file.data)
        if file.present_as or (present := _digest_of(target := folder / file.path)) == digest:
            continue
        if present and not any(present in owned.get(file.path, ()) for owned in ledger.values()):
            was_ours = any(file.path in owned for owned in ledger.values())
            cause = "has changed since kb wrote it" if was_ours else "was not written by kb"
            raise KbError(f"{target} {cause}, so nothing was exported. Remove it, or export into another folder.")
        staged.append((stage / str(len(staged)), target))
        staged[-1][0].write_bytes(file.data)

    old = ledger.get(format, {})
    _write_ledger(folder, ledger | {format: {path: old.get(path, []) + new.get(path, []) for path in old | new}})
    for needed in {target.parent for _, target in staged}:
        needed.mkdir(parents=True, exist_ok=True)
    for draft, target in staged:
        draft.replace(target)
    for path in old.keys() - new.keys():
        if is_inside(path) and _digest_of(folder / path) in old[path]:
            _remove(folder, Path(path))
    others = {name: {path: owned[path] for path in owned.keys() - new.keys()} for name, owned in ledger.items()}
    _write_ledger(folder, {name: owned for name, owned in (others | {format: new}).items() if owned})
    return Written(len(new), size)


def _digest_of(path: Path) -> str | None:
    if not os.path.lexists(path):
        return None
    return "not a file" if path.is_symlink() or path.is_dir() else fingerprint(path.read_bytes())


def _is_inside(real_folder: Path, path: str) -> bool:
    """Return whether the path, with its links followed, stays in the folder. A ledger may name any path."""
    parts = PurePosixPath(path.replace("\\", "/")).parts
    is_plain = not Path(path).anchor and ".." not in parts
    return is_plain and Path(os.path.realpath(real_folder / path)).is_relative_to(real_folder)


def _remove(folder: Path, path: Path) -> None:
    """Remove a file, and the folders that it leaves empty, since their names may be those of a page's folders."""
    (folder / path).unlink()
    with suppress(OSError):
        for parent in path.parents[:-1]:
            (folder / parent).rmdir()


def _read_ledger(folder: Path) -> _Ledger:
    path = folder / LEDGER
    try:
        return msgspec.json.decode(path.read_bytes(), type=_Ledger) if path.exists() else {}
    except msgspec.DecodeError as error:
        raise KbError(f"{path} is damaged, so kb cannot tell its own files. Export into an empty folder.") from error


def _write_ledger(folder: Path, ledger: _Ledger) -> None:
    write_atomically(folder / LEDGER, msgspec.json.encode(ledger, order="sorted"))
