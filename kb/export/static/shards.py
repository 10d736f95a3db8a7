"""JSON files that are named by their content, and tables that are split across them."""

import codecs
import gzip
import hashlib
import math
import zlib
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise

import msgspec

from kb.export.folder import File
from kb.export.static.schema import Table

_LEAST_SHARD_BYTES = 4096
_NAME_CHARS = 9  # Every visitor downloads the names of a thousand files or more, and a digest does not compress.


class Shards:
    """A maker of JSON files, which keeps them until they are taken."""

    def __init__(self, name_chars: int = _NAME_CHARS) -> None:
        self._name_chars = name_chars
        self._files: list[File] = []
        self._digests: dict[str, str] = {}

    def add(self, value: object, *, packed: bool = False) -> str:
        """Make a file of the value, and return its name. A packed file is gzipped, and its name starts with z."""
        data = msgspec.json.encode(value)
        prefix = "z" if packed else ""
        digest = prefix + hashlib.sha256(data).hexdigest()
        short = digest[: len(prefix) + self._name_chars]
        name = short if self._digests.setdefault(short, digest) == digest else digest
        self._files.append(File(path_of(name), gzip.compress(data, 6, mtime=0) if packed else data))
        return name

    def take(self) -> list[File]:
        taken, self._files = self._files, []
        return taken

    def table(self, rows: Iterable[tuple[str, object]], size: int, *, packed: bool = False) -> Table:
        """Split the rows across files of about `size` bytes of JSON."""
        values = dict(rows)
        found = list(groups(((key, values[key]) for key in in_order(values)), size))
        return Table(starts_of(map(list, found)), [self.add(group, packed=packed) for group in found])


def shard_bytes(total: int) -> int:
    """The size of a table's shards: a power of two, so that an edit does not move every cut.

    A first query pays for the list of all shards and for a few of them, and the square root keeps their sum least.
    """
    return max(_LEAST_SHARD_BYTES, 2 << math.isqrt(total).bit_length())


def in_order(keys: Iterable[str]) -> list[str]:
    """The keys, sorted as JavaScript compares them."""
    return sorted(keys, key=codecs.getencoder("utf-16-be"))


def path_of(name: str) -> str:
    return f"data/{name}.json.gz" if name.startswith("z") else f"data/{name}.json"


def starts_of(files: Iterable[list[str]]) -> list[str]:
    """Given each file's keys, the shortest start of its first that still follows the key before it."""
    return [
        next(key[:length] for length in range(len(key) + 1) if not before or not before[-1].startswith(key[:length]))
        for before, (key, *_) in pairwise([[], *files])
    ]


def encoded(value: object) -> msgspec.Raw:
    return value if type(value) is msgspec.Raw else msgspec.Raw(msgspec.json.encode(value))


def groups(rows: Iterable[tuple[str, object]], size: int) -> Iterator[dict[str, msgspec.Raw]]:
    values = {key: encoded(value) for key, value in rows}
    for keys in cut({key: len(key) + len(value) for key, value in values.items()}, size):
        yield {key: values[key] for key in keys}


def cut(lengths: Mapping[str, int], size: int) -> Iterator[list[str]]:
    """The keys, in groups of about `size`. One that is longer than that is a group to itself.

    Groups are cut where a key's hash says so, and not where one is full: a row that grows would move every later cut,
    and the next export would have to write all those files again.
    """
    group: list[str] = []
    filled = 0
    for key, length in lengths.items():
        is_cut = filled > size // 2 and zlib.crc32(key.encode()) / 2**32 < 2 * length / size
        if group and (is_cut or length > size or filled > 2 * size):
            yield group
            group, filled = [], 0
        group.append(key)
        filled += length if length <= size else 3 * size
    if group:
        yield group
