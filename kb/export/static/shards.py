"""JSON files that are named by their content, and tables that are split across them."""

import gzip
import hashlib
import math
import zlib
from collections.abc import Iterable, Iterator

import msgspec

from kb.export.folder import File
from kb.export.static.records import Table

_LEAST_SHARD_BYTES = 4096
_NAME_CHARS = 9  # Every visitor downloads the names of a thousand files or more, and a digest does not compress.


class Shards:
    """Gathers files until they are taken."""

    def __init__(self) -> None:
        self._files: list[File] = []
        self._digests: dict[str, str] = {}

    def add(self, value: object, *, packed: bool = False) -> str:
        """A packed file is gzipped, and its name starts with z."""
        data = msgspec.json.encode(value)
        digest = "z" * packed + hashlib.sha256(data).hexdigest()
        short = digest[: _NAME_CHARS + packed]
        name = short if self._digests.setdefault(short, digest) == digest else digest
        self._files.append(File(path_of(name), gzip.compress(data, 6, mtime=0) if packed else data))
        return name

    def take(self) -> list[File]:
        taken, self._files = self._files, []
        return taken

    def include(self, files: list[File]) -> None:
        self._files += files

    def table(self, rows: Iterable[tuple[str, object]], size: int, *, packed: bool = False) -> Table:
        found = [(start, self.add(group, packed=packed)) for start, group in split(rows, size)]
        return Table([start for start, _ in found], [name for _, name in found])


def shard_bytes(total: int) -> int:
    """A first query pays for the list of all shards and for a few of them, and the square root keeps their sum least.

    It is a power of two, so that an edit does not move every cut.
    """
    return max(_LEAST_SHARD_BYTES, 2 << math.isqrt(total).bit_length())


def split(rows: Iterable[tuple[str, object]], size: int) -> Iterator[tuple[str, dict[str, msgspec.Raw]]]:
    """A table's groups, each with its start: the least of its first key that follows the key before."""
    last = None
    for group in groups(sorted(rows, key=lambda row: row[0].encode("utf-16-be")), size):
        yield "" if last is None else start_of(next(iter(group)), last), group
        last = next(reversed(group))


def path_of(name: str) -> str:
    return f"data/{name}.json.gz" if name.startswith("z") else f"data/{name}.json"


def start_of(key: str, before: str) -> str:
    return next(key[:length] for length in range(len(key) + 1) if not before.startswith(key[:length]))


def encoded(value: object) -> msgspec.Raw:
    return value if type(value) is msgspec.Raw else msgspec.Raw(msgspec.json.encode(value))


def groups(rows: Iterable[tuple[str, object]], size: int) -> Iterator[dict[str, msgspec.Raw]]:
    """A row that is larger than `size` is a group to itself.

    Groups are cut where a key's hash says so, and not where one is full: a row that grows would move every later cut,
    and the next export would have to write all those files again.
    """
    group: dict[str, msgspec.Raw] = {}
    filled = 0
    for key, value in rows:
        data = encoded(value)
        length = len(key) + len(data)
        is_cut = filled > size // 2 and zlib.crc32(key.encode()) / 2**32 < 2 * length / size
        if group and (is_cut or length > size or filled > 2 * size):
            yield group
            group, filled = {}, 0
        group[key] = data
        filled += length if length <= size else 3 * size
    if group:
        yield group
