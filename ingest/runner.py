"""Runs pure functions in parallel, and only for inputs that they have not seen. This is all that makes a build
incremental: the rest of it runs whole each time, so its result cannot differ from a full build's."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import Any, Self, TypeVar, get_type_hints

import msgspec

from ingest.cache import Cache
from kb.digest import digest
from kb.errors import KbError

Input = TypeVar("Input")
Output = TypeVar("Output")
Progress = Callable[[str, int, int], None]  # A label, how many are done, and of how many.

_WORTH_WORKERS = 48  # Starting workers costs about as much as reading this many files.
_MOST_WORKERS = 8


class Runner:
    """Inputs and results are anything that msgspec encodes: frozen dataclasses, tuples, enums, plain values."""

    def __init__(self, cache: Cache | None = None, progress: Progress | None = None) -> None:
        self._cache = cache or Cache()
        self._progress = progress
        self._pool: ProcessPoolExecutor | None = None
        self.computed = 0

    def map(self, label: str, function: Callable[[Input], Output], inputs: Sequence[Input]) -> list[Output]:
        """Apply a module-level function with an annotated result. `label` is shown, and scopes the cache."""
        keys = [digest(item) for item in inputs]
        known = self._cache.get(label, keys)
        missing = {key: item for key, item in zip(keys, inputs, strict=True) if key not in known}
        results = self.stream(label, partial(_encoded, function), list(missing.values()))
        for key, result in zip(missing, results, strict=True):
            known[key] = result
            self._cache.put(label, key, result)
        self.computed += len(missing)
        decoder = msgspec.msgpack.Decoder(get_type_hints(function)["return"])
        return [decoder.decode(known[key]) for key in keys]

    def once(self, label: str, inputs: object, result: type[Output], compute: Callable[[], Output]) -> Output:
        """Call `compute` in this process, unless it has run for these inputs."""
        key = digest(inputs)
        if known := self._cache.get(label, [key]):
            return msgspec.msgpack.decode(known[key], type=result)
        value = compute()
        self._cache.put(label, key, msgspec.msgpack.encode(value))
        return value

    def stream(self, label: str, function: Callable[[Input], bytes], inputs: Sequence[Input]) -> Iterator[bytes]:
        """As `map`, with no cache. The workers start at once, so the caller can do other work before it reads on."""
        return self._counted(label, self._compute(function, list(inputs)), len(inputs))

    def save(self) -> None:
        self._cache.save()

    def _counted(self, label: str, results: Iterator[bytes], total: int) -> Iterator[bytes]:
        try:
            for done, result in enumerate(results, 1):
                if self._progress:
                    self._progress(label, done, total)
                yield result
        except BrokenProcessPool as error:
            raise KbError("a worker process died, perhaps for lack of memory. The store is unchanged.") from error

    def _compute(self, function: Callable[[Any], bytes], inputs: list[Any]) -> Iterator[bytes]:
        workers = min(os.cpu_count() or 1, _MOST_WORKERS)
        if workers == 1 or len(inputs) < (2 if self._pool else _WORTH_WORKERS):
            return map(function, inputs)
        if not self._pool:
            # Spawn on every platform: a fork would copy the progress bar's thread and open databases.
            self._pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
        return self._pool.map(function, inputs, chunksize=max(1, min(24, len(inputs) // (workers * 8))))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None


def _encoded(function: Callable[[Any], Any], item: object) -> bytes:
    return msgspec.msgpack.encode(function(item))


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    gc.set_threshold(50_000, 20, 100)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
