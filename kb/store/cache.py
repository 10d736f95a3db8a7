"""What is slow to read and comes in one query after another: common terms, common names, and lists of spellings."""

import sqlite3
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

MOST_BYTES = 100_000_000  # For all stores of a process. The common terms of 100,000 entries take about half.
_Value = TypeVar("_Value")


class _Cache:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._values: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()  # The least recently used first.
        self._bytes = 0

    def get(self, key: Hashable) -> Any:
        with self._lock:
            if key not in self._values:
                return None
            self._values.move_to_end(key)
            return self._values[key][0]

    def put(self, key: Hashable, value: object, size: int) -> None:
        with self._lock:
            if key not in self._values:
                self._values[key] = value, size
                self._bytes += size
            while self._bytes > MOST_BYTES:
                self._bytes -= self._values.popitem(last=False)[1][1]


_cache = _Cache()


def cached(db: sqlite3.Connection, key: Hashable, read: Callable[[], _Value], size: Callable[[_Value], int]) -> _Value:
    """What `read` gives for this build. It is shared, so leave it as it is.

    `size` gives its bytes, or 0 where it is too quick to read to be worth keeping.
    """
    key = (db.execute("select stamp from search_totals").fetchone(), key)
    value: _Value | None = _cache.get(key)
    if value is None:
        value = read()
        if own := size(value):
            _cache.put(key, value, own)
    return value
