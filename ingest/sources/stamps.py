"""Files' digests by their `stat`, so that a build opens only the files that may have changed, as git does."""

from pathlib import Path

_COARSE_NS = 2 * 10**9  # The step of the coarsest clock, FAT's.


class ChangedMeanwhile(Exception):
    """A file that the survey passed over held something else when it was read."""


class Stamps:
    def __init__(self, known: dict[str, str] | None = None, started: int = 0) -> None:
        """`started` is by the file system's clock, and precedes the survey. An unwanted file has an empty digest."""
        self.known, self.seen, self._started = known or {}, dict[str, str](), started

    def of(self, file: Path, rules: str) -> str | None:
        """None for a file so new that one more edit may leave its times as they are."""
        stat = file.stat()
        changed = max(stat.st_ctime_ns, stat.st_mtime_ns)
        is_settled = changed + (0 if changed % 10**7 else _COARSE_NS) < self._started
        return f"{rules} {stat.st_ino} {stat.st_size} {stat.st_mtime_ns} {stat.st_ctime_ns}" if is_settled else None
