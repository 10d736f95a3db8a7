"""Keeping a store current for a program that goes on running, such as a server."""

import subprocess
import sys
import threading
import time

from filelock import FileLock, Timeout

from kb.base import KnowledgeBase
from kb.errors import KbError
from kb.project import freshness, look_ups
from kb.project.context import Context
from kb.project.unconfigured import covering, second_choice

_POLL_SECONDS = 1.0
_RETRY_SECONDS = 5.0


class Follower:
    """It builds in a process of its own, which neither prints nor slows this one's answers, and frees its memory."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._base = KnowledgeBase(context.store)
        self._lock = threading.Lock()
        self._failure: str | None = None
        self.has_sources = context.has_config

    def open(self, lang: str | None) -> KnowledgeBase:
        """The store that it follows, which need not have been built yet."""
        return KnowledgeBase(self._context.store, lang=lang, code=self._context.code)

    def for_name(self, name: str, lang: str | None) -> KnowledgeBase | None:
        """The store of just the package that has this name, brought up to date, if there is to be one."""
        narrow = covering(self._context._replace(packages=None), name)
        if narrow.packages is None and (standard := second_choice(narrow, name)):
            try:
                self._base.show(name)
            except KbError:  # It lacks the name, or is not built yet.
                narrow = standard
        return look_ups.opened(narrow, lang) if narrow.store != self._context.store else None

    def start(self) -> None:
        """From now on, look for changes in the background. A failure is logged once."""
        threading.Thread(target=self._follow, name="follow", daemon=True).start()

    def has_changes(self) -> bool:
        """Another shell's environment is no change, or two programs would build in turn without end."""
        context = self._context
        return context.has_config and not freshness.is_current(context, self._base, thorough=True, any_environment=True)

    def update(self) -> str | None:
        """Build now if something has changed. Return why the store is stale, if it stays so."""
        with self._lock:
            if not self._context.has_config or (not self._failure and freshness.is_current(self._context, self._base)):
                return None
            return "another build is running." if self._is_being_built() else self._try_build()

    def build(self) -> None:
        # -P: a folder named kb in the current one must not be imported.
        command = [sys.executable, "-P", "-m", "kb", "--project", str(self._context.folder), "build"]
        if self._context.packages is not None:
            command[3:] = ["kb.project.dependencies", str(self._context.repository)]
        command += ["--confined"] if self._context.confined else []
        ran = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8")
        if ran.returncode:
            raise KbError(f"\n{ran.stderr}".rpartition("\nkb: ")[2].strip())

    def _follow(self) -> None:
        while True:
            time.sleep(_RETRY_SECONDS if self._failure else _POLL_SECONDS)
            if not self.has_changes():
                continue
            with self._lock:
                before = self._failure
                if not self._is_being_built() and self.has_changes() and self._try_build() not in (None, before):
                    self._context.log(f"kb: the answers may be stale: {self._failure}")

    def _try_build(self) -> str | None:
        from kb.project.building import staleness

        try:
            self.build()
            self._failure = None
        except (KbError, OSError) as error:  # A folder that cannot be written may well hold a current store.
            found = None if self._context.confined else staleness(self._context)
            self._failure = None if found and not found.reason else str(error)
        return self._failure

    def _is_being_built(self) -> bool:
        try:
            with FileLock(self._context.paths.build_lock, blocking=False):
                return False
        except Timeout:
            return True
        except OSError:
            return False
