"""The one way into a store, for every front end."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from kb import limits
from kb.config.project import find_store
from kb.errors import KbError
from kb.store import filters, names
from kb.store.connections import Connections
from kb.store.filters import Categories, Values
from kb.store.format import build_id

if TYPE_CHECKING:
    from kb.code.findings import Findings
    from kb.code.unknown_names import Known
    from kb.model.results.audit import Audit
    from kb.model.results.details import Detail
    from kb.model.results.hits import SearchResult
    from kb.model.results.mappings import MapResult
    from kb.model.results.overviews import Facets, Status, Tree, Triage
    from kb.model.results.summaries import EntryList
    from kb.search.meaning import Meaning

Category = str | Sequence[str]


class KnowledgeBase:
    """A read-only view of a store. Threads may share one, and each call sees the latest finished build.

    Each method imports what it needs, since a look-up from the terminal pays for every module.
    """

    _reads_packages = True  # Whether `check` may read them in their folders, which have more than the store.

    def __init__(self, store: str | os.PathLike[str], *, lang: str | None = None, code: Path | None = None) -> None:
        """`code` is the folder whose imports say what an ambiguous name means."""
        self._lang, self._code = lang, code
        self._connections = Connections(Path(store).absolute())

    def search(
        self,
        query: str,
        *,
        limit: int = 10,
        offset: int = 0,
        kind: Values = None,
        tag: Values = None,
        source: Values = None,
        lang: Values = None,
        language: Values = None,
        status: Values = None,
        category: Categories = None,
        meaning: bool = True,
        reading: str | None = None,
    ) -> SearchResult:
        """Ranked hits, one for each entry. Without `meaning`, it goes by words even where the store has vectors."""
        from kb.search.searching import Request, search

        _check_page(limit, offset)
        with self._snapshot() as db:
            where = filters.by_fields(
                db, category, kind=kind, tag=tag, source=source, lang=lang, language=language, status=status
            )
            only = [filters.language(db, given) for given in filters.listed(lang)]
            folds = bool(reading) and not only
            request = Request(query, where, bool(filters.listed(source)), self._meaning if meaning else None, folds)
            return search(db, request, self._language(db, lang or reading), only, limit, offset)

    def entries(
        self,
        *,
        limit: int | None = None,
        offset: int = 0,
        kind: Values = None,
        tag: Values = None,
        source: Values = None,
        lang: Values = None,
        language: Values = None,
        status: Values = None,
        category: Categories = None,
        reading: str | None = None,
    ) -> EntryList:
        """Entries by kind and name. A category includes those below it, and with `reading` one of two translations."""
        from kb.store.overviews import translated_pages
        from kb.store.summaries import entry_list

        _check_page(limit, offset)
        with self._snapshot() as db:
            where = filters.by_fields(
                db, category, kind=kind, tag=tag, source=source, lang=lang, language=language, status=status
            )
            if reading and category:
                where = filters.all_of([where, filters.without(translated_pages(db, self._language(db, reading)))])
            return entry_list(db, where or filters.ANYTHING, self._language(db, lang or reading), limit, offset)

    def facets(
        self,
        query: str | None = None,
        *,
        kind: Values = None,
        tag: Values = None,
        source: Values = None,
        lang: Values = None,
        language: Values = None,
        status: Values = None,
        category: Categories = None,
    ) -> Facets:
        """How the matches of a query, or all entries, divide by kind, tag, source, language and status."""
        from kb.search.searching import Request, matching
        from kb.store.overviews import facets

        with self._snapshot() as db:
            where = filters.by_fields(
                db, category, kind=kind, tag=tag, source=source, lang=lang, language=language, status=status
            )
            if query is not None:
                where = matching(db, Request(query, where, bool(filters.listed(source)), self._meaning))
            return facets(db, where or filters.ANYTHING)

    def show(self, name: str, *, lang: str | None = None) -> Detail:
        """One entry, by name, end of a name, alias, id or path, with its texts in `lang` first."""
        from kb.store.details import as_inherited, detail

        _check_name(name)
        with self._snapshot() as db:
            entry_id, inherited_as = names.resolve(db, name, self._code)
            entry = detail(db, entry_id, self._language(db, lang))
            entry = as_inherited(entry, inherited_as) if inherited_as else entry
            if len({version.source for version in entry.versions}) > 1:  # Those of one source are a site's folders.
                from kb.changes.diff import with_history

                return with_history(db, entry)
        return entry

    def map(self, name: str) -> MapResult:
        """The mappings from an API, or else to it."""
        from kb.store.mappings import find_mappings

        _check_name(name)
        with self._snapshot() as db:
            return find_mappings(db, name)

    def complete(self, prefix: str, *, limit: int = 50) -> list[str]:
        """Names that start so, shortest first."""
        _check_page(limit, 0)
        with self._snapshot() as db:
            return names.starting(db, prefix, limit)

    def tree(
        self, category: Category | None = None, *, lang: str | None = None, limit: int | None = None, offset: int = 0
    ) -> Tree:
        """All categories, or one with those below it and its own entries, to which `limit` and `offset` apply."""
        from kb.store.overviews import tree

        _check_page(limit, offset)
        with self._snapshot() as db:
            return tree(db, category, self._language(db, lang), limit, offset)

    def triage(self, everything: bool = False) -> list[Triage]:
        """The pages whose tag is only a guess, or every page."""
        from kb.store.overviews import triage

        with self._snapshot() as db:
            return triage(db, everything)

    def audit(self, name: str | None = None) -> Audit:
        """The faults in the documentation, or in that of one entry."""
        from kb.audit.inputs import of_store
        from kb.audit.scope import Scope, config_around

        store = self._connections.path
        scope = Scope.of(config_around(store), store.parent.parent)
        with self._snapshot() as db:
            return scope.audit(of_store(db, None if name is None else names.resolve(db, name)[0]))

    def check(self, code: str) -> Findings:
        """The misuses of libraries in a script or a doctest, as a list that also says how much was checked."""
        from kb.code.checking import check_files, scan_snippet
        from kb.store.overviews import source_folders

        with self._snapshot() as db:
            known, folders = self._known(db), source_folders(db) if self._reads_packages else {}
            return check_files([scan_snippet(code, known.find)], known, folders, self._code)

    def _known(self, db: sqlite3.Connection) -> Known:
        from kb.code.unknown_names import Known
        from kb.ingest.corpus import installed_bodies
        from kb.store.corpus import api_reader

        return Known(names.resolver(db), api_reader(db), read=cache(installed_bodies), starting=self.complete)

    def status(self) -> Status:
        from kb.store.overviews import status

        with self._snapshot() as db:
            return status(db)

    def model(self) -> str | None:
        """The name of the model for search by meaning. None for a store without vectors."""
        from kb.store.vectors import model

        with self._snapshot() as db:
            return found.name if (found := model(db)) else None

    def build_id(self) -> str:
        """An id that changes whenever a build changes anything, so a cache can be keyed on it."""
        with self._snapshot() as db:
            return build_id(db)

    @cached_property
    def _meaning(self) -> Meaning:
        from kb.search.meaning import Meaning

        return Meaning(self._connections.path.parent.parent)

    def _language(self, db: sqlite3.Connection, given: Values) -> str | None:
        chosen = next(iter(filters.listed(given)), self._lang)
        return filters.language(db, chosen) if chosen else None

    def _snapshot(self) -> AbstractContextManager[sqlite3.Connection]:
        """A connection for the audit and the export. The calls inside it on this thread see one build."""
        return self._connections.snapshot()

    def close(self) -> None:
        self._connections.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def open(path: str | os.PathLike[str] | None = None, *, lang: str | None = None) -> KnowledgeBase:
    """Open a project's folder or a store file. With no path, find the project as the command line does.

    `lang` is the reader's language, in which summaries and texts come first. It filters nothing.
    """
    store = find_store(path)
    base = KnowledgeBase(store, lang=lang, code=store.parent.parent if store.parent.name == ".kb" else None)
    with base._snapshot():
        return base


def _check_page(limit: int | None, offset: int) -> None:
    if (limit or 0) < 0 or offset < 0:
        raise KbError("a limit or an offset cannot be negative.")


def _check_name(name: str) -> None:
    if len(name) > limits.QUERY_CHARS:
        raise KbError(f"the name has more than {limits.QUERY_CHARS:,} characters. Shorten it.")
