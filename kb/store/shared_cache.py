"""The user's cache of what was read from packages, which all their projects share. Deleting it costs only time.

Each result is kept under a digest of what it was made from, so a package that has changed finds nothing stale."""

import re
import shutil
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from kb.config.project import cache_folder
from kb.store.build_cache import Cache

MOST_BYTES = 2 * 10**9
_MOST_SECONDS = 30 * 24 * 3600
_IN_USE_SECONDS = 3600


class SharedCache:
    """Each `version` of kb's code has files of its own. With `afresh`, nothing that was kept before is used."""

    def __init__(self, version: int, *, afresh: bool) -> None:
        self._version, self._afresh = version, afresh
        self._seen: set[Path] = set()

    @contextmanager
    def package(self, name: str) -> Iterator[Cache | None]:
        """One version of one package, for which other processes wait meanwhile. None if it cannot be written."""
        with ExitStack() as stack:
            cache = None
            with suppress(OSError):
                file = self.file(name)
                stack.enter_context(FileLock(file.with_suffix(".lock")))
                cache = stack.enter_context(closing(Cache(file, self._version)))
            yield cache
            if cache:
                cache.save(prune=False)  # Another project may read it with other settings.

    def file(self, name: str) -> Path:
        """The file of that name, which from now on counts as used. It need not exist."""
        safe = re.sub(r"[^\w.+]+", "-", name, flags=re.ASCII)[:80]
        file = cache_folder() / "packages" / f"{safe}-{self._version:07x}.db"
        with suppress(OSError):
            file.parent.mkdir(parents=True, exist_ok=True)
            if self._afresh and file not in self._seen:
                file.unlink()
            elif file.exists():
                file.touch()
        self._seen.add(file)
        return file

    def prune(self) -> None:
        """Delete what has not been used for a month and then, while there is too much, the least recently used."""
        found = []
        for path in (*cache_folder().glob("packages/*"), *cache_folder().glob("repositories/*")) if self._seen else ():
            with suppress(OSError):  # Another process may be pruning too.
                stats = [one.stat() for one in (path, *path.glob("*"))]
                found.append((time.time() - max(one.st_mtime for one in stats), sum(s.st_size for s in stats), path))
        total = 0
        for age, size, path in sorted(found):
            total += size
            if age > (_IN_USE_SECONDS if total > MOST_BYTES else _MOST_SECONDS):
                with suppress(OSError):
                    shutil.rmtree(path) if path.is_dir() else path.unlink()
