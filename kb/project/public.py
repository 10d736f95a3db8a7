"""A temporary store of what the filter keeps. Formats and the server read only that, so they cannot leak the rest."""

import shutil
import sqlite3
import tempfile
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kb.base import KnowledgeBase
from kb.export.selection import Filters
from kb.store import bulk, filters, overviews
from kb.store.connections import Connections
from kb.store.format import build_id


class PublicStore:
    """What may be published of one build. It is the store itself where nothing is left out, and else a copy."""

    def __init__(self, db: sqlite3.Connection, chosen: Filters, *, newest: bool) -> None:
        """`newest` leaves out each entry that a newer version of its package has too."""
        self.build = build_id(db)
        self.unpublished_pages = 0
        self._copy: Connections | None = None
        where = filters.by_fields(db, source=chosen.source, kind=chosen.kind, tag=chosen.tag)
        self.superseded = overviews.count_superseded(db, where) if newest else 0
        where = filters.all_of([where, filters.newest(db) if newest else None])
        if where or chosen.published or bulk.has_unpublished(db):
            self._make_copy(db, chosen, set(bulk.entry_ids(db, where)) if where else None)

    @contextmanager
    def snapshot(self, whole: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
        """`whole` reads the build that this was made from."""
        if self._copy:
            with self._copy.snapshot() as db:
                yield db
        else:
            yield whole

    def _make_copy(self, db: sqlite3.Connection, chosen: Filters, ids: set[str] | None) -> None:
        from kb.ingest.public.filter import Wanted, public_corpus, unpublished_pages
        from kb.store.copy import write_copy
        from kb.store.corpus import read_corpus

        sources = {filters.source_named(db, name) for name in filters.listed(chosen.source)}
        corpus = read_corpus(db)
        self.unpublished_pages = unpublished_pages(corpus.entries, sources)
        public = public_corpus(corpus, Wanted(ids, sources, chosen.published))
        folder = Path(tempfile.mkdtemp(prefix="kb-"))
        self._copy = Connections(folder / "public.db")
        weakref.finalize(self, _remove, self._copy)  # Not sooner, since a server's other threads may be reading it.
        write_copy(db, self._copy.path, public, corpus.entries)


def _remove(copy: Connections) -> None:
    copy.close()
    shutil.rmtree(copy.path.parent, ignore_errors=True)


class PublicBase(KnowledgeBase):
    """A view of a knowledge base without what is unpublished. It follows that one's builds."""

    _reads_packages = False

    def __init__(self, whole: KnowledgeBase) -> None:
        super().__init__(whole._connections.path, lang=whole._lang)
        self._whole = whole
        self._lock = threading.Lock()
        self._public: PublicStore | None = None

    @contextmanager
    def _snapshot(self) -> Iterator[sqlite3.Connection]:
        with self._whole._snapshot() as whole:
            with self._lock:
                if not self._public or self._public.build != build_id(whole):
                    self._public = PublicStore(whole, Filters(), newest=False)
                public = self._public
            with public.snapshot(whole) as db:
                yield db

    def close(self) -> None:
        self._public = None
