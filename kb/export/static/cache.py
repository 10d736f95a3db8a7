"""What the last export made, so that the next one makes only what has changed. Deleting it costs only time."""

import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

import msgspec

from kb.atomic import write_atomically
from kb.export.folder import File, fingerprint
from kb.export.pictures import stamp

_Value = TypeVar("_Value")
Stamps = Mapping[str, tuple[int, int] | None]


class _Kept(msgspec.Struct, array_like=True):
    value: bytes
    files: dict[str, str]  # The fingerprint of each.
    stamps: Stamps  # Of the files outside the store that went into it.


class Made(NamedTuple, Generic[_Value]):
    """A value, with the files that it names."""

    value: _Value
    files: list[File]


class Cache:
    """The values that the last export made. Their files are read back from the export's folder."""

    def __init__(self, path: Path, folder: Path, code: str) -> None:
        """`code` stands for the version of kb, since another may write other files."""
        self._path, self._folder, self._code = path, folder, code
        self._used: dict[str, _Kept] = {}
        try:
            self._known = msgspec.msgpack.decode(zlib.decompress(path.read_bytes()), type=dict[str, _Kept])
        except (OSError, zlib.error, msgspec.DecodeError):
            self._known = {}

    def get(self, key: str, type: type[_Value]) -> Made[_Value] | None:
        kept = self._known.get(self._code + key)
        if not kept or any(stamp(Path(path)) != known for path, known in kept.stamps.items()):
            return None
        with suppress(OSError, msgspec.DecodeError):
            files = [File(path, (self._folder / path).read_bytes(), known) for path, known in kept.files.items()]
            if all(fingerprint(file.data) == file.present_as for file in files):
                self._used[self._code + key] = kept
                return Made(msgspec.msgpack.decode(kept.value, type=type), files)
        return None

    def put(self, key: str, value: _Value, files: Iterable[File], stamps: Stamps | None = None) -> Made[_Value]:
        made = Made(value, list(files))
        fingerprints = {file.path: fingerprint(file.data) for file in made.files}
        self._used[self._code + key] = _Kept(msgspec.msgpack.encode(value), fingerprints, stamps or {})
        return made

    def save(self) -> None:
        with suppress(OSError):  # The store's folder may be read-only.
            write_atomically(self._path, zlib.compress(msgspec.msgpack.encode(self._used), 0))  # For a checksum.
