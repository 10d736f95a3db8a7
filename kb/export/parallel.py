"""Jobs that read one build of a store, spread over worker processes."""

import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar

from kb.errors import KbError
from kb.store.connections import Connections, path_of
from kb.store.format import identity

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")
Job = Callable[[sqlite3.Connection, _Task], _Result]
Mapper = Callable[[Callable[[Any], Any], Iterable[Any], int], Iterable[Any]]  # Like `map`, told how many there are.


def in_workers(
    db: sqlite3.Connection, mapper: Mapper, job: Job[_Task, _Result], tasks: Sequence[_Task], size: int
) -> Iterator[_Result]:
    """Each task's result, in order. A worker takes `size` tasks at a time.

    `db` does the work that stays in this process, and all of it once a new build has replaced the one that it reads.
    """
    groups = [tasks[at : at + size] for at in range(0, len(tasks), size)]
    done = mapper(partial(_group, os.getpid(), path_of(db), identity(db), job), groups, len(groups))
    for group, results in zip(groups, done, strict=True):
        yield from results or [job(db, task) for task in group]


def _group(parent: int, path: Path, wanted: object, job: Job[_Task, _Result], tasks: Sequence[_Task]) -> list[_Result]:
    if os.getpid() != parent:
        with suppress(KbError), _connections(path).snapshot() as db:
            if identity(db) == wanted:
                return [job(db, task) for task in tasks]
    return []


@cache
def _connections(path: Path) -> Connections:
    """A worker keeps the store open, and with it its compiled queries."""
    return Connections(path)
