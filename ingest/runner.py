"""Runs pure functions in parallel, and only for inputs that they have not seen."""

import atexit
import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, nullcontext
from functools import partial
from itertools import islice
from types import ModuleType
from typing import Any, Self, TypeVar, get_type_hints

import msgspec
import zstandard

from kb.digest import digest
from kb.errors import KbError
from kb.store.build_cache import Cache
from kb.store.shared_cache import SharedCache

Input = TypeVar("Input")
Output = TypeVar("Output")
Progress = Callable[[str, int, int], None]  # A label, how many are done, and of how many.

_WORTH_WORKERS = 48  # Starting workers costs about as much as reading this many files.
_START_SECONDS = 0.5  # A few hundred docstrings are done in this time, and so need no workers.
_MOST_WORKERS = 8
_LONG_JOB = 5000  # Inputs. A worker gives no memory back, and after so many it costs little to start a new one.
_AHEAD = 16  # Chunks for each worker, so that one slow file leaves none idle.


class Runner:
    """Inputs and results are anything that msgspec encodes: frozen dataclasses, tuples, enums, plain values."""

    def __init__(
        self, cache: Cache | None = None, progress: Progress | None = None, shared: SharedCache | None = None
    ) -> None:
        self._cache, self._shared = cache or Cache(), shared
        self._progress = progress
        self._pool: ProcessPoolExecutor | None = None

    @contextmanager
    def sharing(self, package: str | None) -> Iterator[None]:
        """Meanwhile, keep results in the user's cache for that package, and not in the project's."""
        own = self._cache
        with self._shared.package(package) if self._shared and package else nullcontext() as shared:
            self._cache = shared or own
            try:
                yield
            finally:
                self._cache = own

    def map(
        self,
        label: str,
        function: Callable[[Input], Output],
        inputs: Iterable[Input],
        key_of: Callable[[Input], bytes] = digest,
    ) -> list[Output]:
        """Apply a module-level function with an annotated result. `label` is shown, and scopes the cache.

        No input is kept past its use, so those that the caller has let go make room for the results.
        """
        decode = _decoder(get_type_hints(function)["return"])
        keys: list[bytes] = []
        known: dict[bytes, Output] = {}
        missing: dict[bytes, Input] = {}
        for item in inputs:
            keys.append(key := key_of(item))
            if (value := self._cache.get(label, key)) is None:
                missing[key] = item
            else:
                known[key] = decode(value)
        waiting = list(missing)
        results = self.stream(label, partial(_encoded, function), map(missing.pop, waiting), len(waiting))
        for key, result in zip(waiting, results, strict=True):
            known[key] = decode(result)
            self._cache.put(label, key, result)
        return [known[key] for key in keys]

    def once(self, label: str, inputs: object, result: type[Output], compute: Callable[[], Output]) -> Output:
        """Call `compute` in this process, unless it has run for these inputs."""
        key = digest(inputs)
        if (value := self.known(label, key, result)) is None:
            self.keep(label, key, value := compute())
        return value

    def known(self, label: str, key: bytes, result: type[Output]) -> Output | None:
        """What an earlier build kept."""
        packed = self._cache.get(label, key)
        return _decoder(result)(packed) if packed else None

    def keep(self, label: str, key: bytes, value: object) -> None:
        self._cache.put(label, key, _packed(value))

    def stream(
        self, label: str, function: Callable[[Input], Output], inputs: Iterable[Input], total: int
    ) -> Iterator[Output]:
        """Apply a function with no cache. The workers keep only a little ahead, so that few results wait in memory."""
        try:
            for done, result in enumerate(self._compute(function, iter(inputs), total), 1):
                if self._progress:
                    self._progress(label, done, total)
                yield result
        except BrokenProcessPool as error:
            raise KbError("a worker process died, perhaps for lack of memory. The store is unchanged.") from error
        if total >= _LONG_JOB:
            self.__exit__()

    def still_needs(self, label: str, keys: Iterable[bytes]) -> None:
        """Keep these results, though this build did not ask for them."""
        self._cache.use(label, keys)

    def save(self, *, prune: bool = True) -> None:
        self._cache.save(prune=prune)

    def _compute(self, function: Callable[[Input], Output], inputs: Iterator[Input], total: int) -> Iterator[Output]:
        workers = min(os.cpu_count() or 1, _MOST_WORKERS)
        end = time.process_time() + _START_SECONDS
        while not self._pool and 0 < total < 10 * _WORTH_WORKERS and time.process_time() < end:
            yield function(next(inputs))
            total -= 1
        if workers == 1 or total < (2 if self._pool else _WORTH_WORKERS):
            yield from map(function, inputs)
            return
        if not self._pool:
            # Spawn on every platform: a fork would copy the progress bar's thread and open databases.
            self._pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
        size = max(1, min(24, total // (workers * 8)))
        pending: deque[Future[list[Output]]] = deque()
        while chunk := list(islice(inputs, size)):
            with _interrupts_held(), _main_hidden():  # This may start a worker.
                pending.append(self._pool.submit(_each, function, chunk))
            if len(pending) > workers * _AHEAD:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None


def _each(function: Callable[[Input], Output], chunk: list[Input]) -> list[Output]:
    results = []
    for item in chunk:
        results.append(function(item))
        gc.collect(0)  # docutils' trees are cycles. One that has just died takes a third of the time to collect.
    return results


def _encoded(function: Callable[[Any], Any], item: object) -> bytes:
    return _packed(function(item))


def _packed(value: object) -> bytes:
    # Zstandard makes the cache a quarter of the size. zlib would too, but reading it would add a tenth to each build.
    return zstandard.compress(msgspec.msgpack.encode(value), 3)


def _decoder(result: type[Output]) -> Callable[[bytes], Output]:
    decode, decompress = msgspec.msgpack.Decoder(result).decode, zstandard.ZstdDecompressor().decompress
    return lambda packed: decode(decompress(packed))


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A new worker inherits the mask, so that Ctrl-C cannot end it with a traceback while it loads its modules."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _main_hidden() -> Iterator[None]:
    """A new worker would run the main script again, and one that builds a project would then wait for itself."""
    main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    gc.set_threshold(100_000, 5, 5)
    atexit.register(os._exit, 0)  # Freeing a worker's objects one by one would keep the build waiting.
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
