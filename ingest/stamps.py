"""Files' digests by their `stat`, so that a build opens only the files that may have changed, as git does."""

from pathlib import Path

from kb.digest import digest
from kb.ingest.runner import Runner

_COARSE_NS = 2 * 10**9  # The step of the coarsest clock, FAT's.

Stamp = tuple[int, int, int, int]
Digests = dict[str, tuple[Stamp, str]]  # By path. The digest is empty for a file that no reader wants.


class ChangedMeanwhile(Exception):
    """A file that the survey passed over held something else when it was read."""


class Stamps:
    def __init__(self, runner: Runner, started: int) -> None:
        """`started` is by the file system's clock, and precedes the survey."""
        self._runner, self._started = runner, started

    def of(self, file: Path) -> Stamp | None:
        """None for a file so new that one more edit may leave its times as they are."""
        stat = file.stat()
        changed = max(stat.st_ctime_ns, stat.st_mtime_ns)
        is_settled = changed + (0 if changed % 10**7 else _COARSE_NS) < self._started
        return (stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns) if is_settled else None

    def known(self, source: str, settings: object) -> Digests:
        return self._runner.known(f"Stamps of {source}", digest(settings), Digests) or {}

    def keep(self, source: str, settings: object, digests: Digests) -> None:
        self._runner.keep(f"Stamps of {source}", digest(settings), digests)
        self._runner.save()
