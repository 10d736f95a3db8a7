"""Work that is done off the thread that reads keys."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from textual.dom import DOMNode
from textual.worker import WorkType

from kb.errors import KbError
from kb.render.terminal import printable

_Result = TypeVar("_Result")


def complain(node: DOMNode, problem: Exception | str) -> None:
    node.app.notify(printable(str(problem)), severity="warning", markup=False)


def tell(node: DOMNode, news: str) -> None:
    node.app.notify(printable(news), timeout=3, markup=False)


class Background:
    """A queue of work in which only the newest request counts. An older one is dropped, or else its answer is."""

    def __init__(self, owner: DOMNode, name: str) -> None:
        self._owner, self._name = owner, name
        # Two, so that one slow query does not hold up the next. More would only take the interpreter from the keys.
        self._threads = ThreadPoolExecutor(2, name)

    def run(
        self,
        work: Callable[[], _Result],
        then: Callable[[_Result], object],
        failed: Callable[[KbError], object] | None = None,
    ) -> None:
        async def request() -> None:
            try:
                result = await asyncio.get_running_loop().run_in_executor(self._threads, work)
            except KbError as error:
                (failed or partial(complain, self._owner))(error)
            else:
                then(result)

        # Given as a function, since a coroutine that is cancelled before it starts warns over the screen.
        job: WorkType[None] = request
        self._owner.run_worker(job, self._name, group=self._name, exclusive=True)

    def cancel(self) -> None:
        self._owner.workers.cancel_group(self._owner, self._name)
