"""JSON files that are named by their content, and tables that are split across them."""

import hashlib
from collections.abc import Iterable, Iterator

import msgspec

from kb.export.folder import File
from kb.export.static.records import Table

_NAME_CHARS = 9  # Every visitor downloads the names of a thousand files or more, and a digest does not compress.


class Shards:
    """Gathers files until they are taken."""

    def __init__(self) -> None:
        self._files: list[File] = []
        self._digests: dict[str, str] = {}

    def add(self, value: object) -> str:
        data = msgspec.json.encode(value)
        digest = hashlib.sha256(data).hexdigest()
        is_free = self._digests.setdefault(digest[:_NAME_CHARS], digest) == digest
        name = digest[:_NAME_CHARS] if is_free else digest
        self._files.append(File(f"data/{name}.json", data))
        return name

    def take(self) -> list[File]:
        taken, self._files = self._files, []
        return taken

    def table(self, rows: Iterable[tuple[str, object]], size: int) -> Table:
        """A file has about `size` bytes, and its start is the least of its first key that follows the key before."""
        table, last = Table([], []), ""
        for group in groups(sorted(rows, key=lambda row: row[0].encode("utf-16-be")), size):
            first = next(iter(group))
            starts = (first[:length] for length in range(len(first) + 1))
            table.starts.append(next(start for start in starts if not table.files or not last.startswith(start)))
            table.files.append(self.add(group))
            last = next(reversed(group))
        return table


def encoded(value: object) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(value))


def groups(rows: Iterable[tuple[str, object]], size: int) -> Iterator[dict[str, msgspec.Raw]]:
    """A row that is larger than `size` is a group to itself."""
    group: dict[str, msgspec.Raw] = {}
    filled = 0
    for key, value in rows:
        data = encoded(value)
        if group and filled + len(data) > size:
            yield group
            group, filled = {}, 0
        group[key] = data
        filled += len(key) + len(data)
    if group:
        yield group
