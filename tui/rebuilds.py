"""Changes to the project, and the builds that apply them."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from textual.dom import DOMNode

from kb.errors import KbError
from kb.tui.background import complain


class Rebuilds:
    """Edits are made in order and none is dropped. Those made during a build share the next one."""

    def __init__(self, owner: DOMNode, rebuild: Callable[[], object], changed: Callable[[], None]) -> None:
        self._owner, self._rebuild, self._changed = owner, rebuild, changed
        self._writer, self._builder = ThreadPoolExecutor(1, "edit"), ThreadPoolExecutor(1, "build")
        self._edits = self._built = 0
        self.is_building = self._has_failed = False

    def edit(self, change: Callable[[], object], failed: Callable[[], object] = lambda: None) -> None:
        def counted() -> None:
            change()
            self._edits += 1

        written = self._writer.submit(counted)

        async def apply() -> None:
            try:
                await asyncio.shield(asyncio.wrap_future(written))  # Quitting must not lose a decision.
            except (KbError, OSError) as error:
                complain(self._owner, error)
                failed()
            else:
                await self._build()

        self._owner.run_worker(apply(), "rebuilds", group="rebuilds")

    def build(self) -> None:
        self.edit(lambda: None)

    def follow(self, has_changes: bool) -> None:
        """Build if a source has changed. After a build that failed, only the user starts another."""
        if has_changes and not self.is_building and not self._has_failed:
            self.build()

    def finish(self) -> bool:
        """Wait for the edits, and say whether some still need a build."""
        self._writer.shutdown()
        return self._built < self._edits

    async def _build(self) -> None:
        while not self.is_building and self._built < self._edits:
            self.is_building, covered = True, self._edits
            self._changed()
            try:
                await asyncio.wrap_future(self._builder.submit(self._rebuild))
                self._has_failed = False
            except (KbError, OSError) as error:
                self._has_failed = True
                complain(self._owner, f"The build failed, so entries may be stale. R tries again. {error}")
            self.is_building, self._built = False, covered
            self._changed()
