"""The results of a build's steps, kept for the next build, which works out again only those that an edit can change."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import islice
from typing import Any, TypeVar
from zlib import crc32

import zstandard
from msgspec import Raw, msgpack

from kb.store.build_cache import Cache

Value = TypeVar("Value")

_LABEL = "Steps"
_CHUNK = 2000  # Values that are encoded at once. All of a large project's would add a tenth to its memory.


class Kept(Mapping[str, Value]):
    """One step's result for each file or entry. It starts as the last build left it, and notes what differs now.

    A value is decoded when it is first asked for, since most builds need few.
    """

    def __init__(self, kind: type[Value], saved: bytes | None) -> None:
        self.changed: set[str] = set()  # The keys that are new or gone, or have another value.
        self._decode, self._saved = msgpack.Decoder(kind).decode, saved

    @cached_property
    def _values(self) -> dict[str, Value | Raw]:
        values: dict[str, Value | Raw] = {}
        for chunk in msgpack.decode(self._saved) if self._saved else ():
            values |= msgpack.decode(zstandard.decompress(chunk), type=dict[str, Raw])
        return values

    def __getitem__(self, key: str) -> Value:
        if isinstance(value := self._values[key], Raw):
            value = self._values[key] = self._decode(value)
        return value

    def get(self, key: str, default: Any = None) -> Any:
        return self[key] if key in self._values else default

    def __contains__(self, key: object) -> bool:
        return key in self._values

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def put(self, key: str, value: Value | None) -> None:
        """Set a key's value, or with None remove it."""
        old = self._values.get(key)
        if (old is None) != (value is None) or msgpack.encode(old) != msgpack.encode(value):
            self.changed.add(key)
            self._saved = None
        if value is None:
            self._values.pop(key, None)
        else:
            self._values[key] = value

    def arrange(self, keys: Iterable[str]) -> None:
        """Keep only these keys, in this order."""
        old, new = self._values, {key: self._values[key] for key in keys if key in self._values}
        if list(old) != list(new):
            self.changed |= old.keys() - new.keys()
            self._values, self._saved = new, None

    def replace(self, values: Mapping[str, Value]) -> None:
        for key, value in values.items():
            self.put(key, value)
        self.arrange(values)

    def ensure(self, key: str, compute: Callable[[str], Value]) -> Value:
        """A value that is worked out only for the keys that some step asks for. `refresh` keeps those current."""
        if key not in self:
            self.put(key, compute(key))
        return self[key]

    def refresh(self, stale: Iterable[str], existing: Container[str], compute: Callable[[str], Value]) -> None:
        for key in stale:
            if key in self:
                self.put(key, compute(key) if key in existing else None)

    def release(self) -> bytes:
        """Free the memory of its values until they are next asked for, and return what there is to save."""
        if not self._saved:
            items = iter(self._values.items())
            chunks = iter(lambda: dict(islice(items, _CHUNK)), {})
            self._saved = msgpack.encode([zstandard.compress(msgpack.encode(chunk), 1) for chunk in chunks])
        vars(self).pop("_values", None)
        return self._saved


class LastBuild:
    """All that the last build kept, or else nothing. So a full build is one in which everything is new."""

    def __init__(self, cache: Cache | None = None, stamp: str | None = None) -> None:
        """What the cache holds counts only if it is whole, and was saved with this `stamp`."""
        self._cache = cache or Cache()
        self._tables: dict[str, Kept[Any]] = {}
        index = self._cache.get(_LABEL, b"")
        saved_stamp, sums = msgpack.decode(index) if index else ("", {})
        saved = {name: self._cache.get(_LABEL, name.encode()) or b"" for name in sums}
        is_sound = saved_stamp == stamp and sums == {name: crc32(value) for name, value in saved.items()}
        self._saved = saved if is_sound else {}

    def kept(self, name: str, kind: type[Value]) -> Kept[Value]:
        self._tables[name] = Kept(kind, self._saved.get(name))
        return self._tables[name]

    def save(self, stamp: str) -> None:
        saved = {name: table.release() for name, table in self._tables.items()}
        for name, value in saved.items():
            if value is not self._saved.get(name):
                self._cache.put(_LABEL, name.encode(), value)
        self._cache.put(_LABEL, b"", msgpack.encode((stamp, {name: crc32(value) for name, value in saved.items()})))
