"""`kb diff` and the history that `kb show` gives, from their inputs to their results."""

import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from kb.changes.advice import RELEASE_NOTES, Notes
from kb.changes.comparison import Comparison
from kb.changes.versions import PackageVersion
from kb.code.bodies import Bodies
from kb.code.references import CodeFile
from kb.errors import KbError, without_credentials
from kb.model.records import Corpus, Kind, Problem, Text
from kb.model.results.changes import Change, ChangeKind, Compared, Diff, VersionChange
from kb.model.results.details import Detail
from kb.names.dotted import last_part, library_of
from kb.store.corpus import api_reader, api_sources, page_texts
from kb.store.names import resolver
from kb.store.overviews import status

Code = tuple[Sequence[CodeFile], Sequence[Problem], Sequence[Path]]  # With unread files, and site-packages.


def diff(
    old: str,
    new: str,
    db: sqlite3.Connection | None,
    read: Mapping[str, Corpus],
    bodies: Mapping[str, Bodies],
    code: Code | None,
) -> Diff:
    """Compare two versions. Each is one of those that were `read` for this, or else a source in the store."""

    def version(name: str) -> PackageVersion:
        if db and name not in read:
            return PackageVersion.stored(db, name)
        number = next((entry.version for entry in read[name].entries if entry.version), None)
        return PackageVersion.of_entries(Compared(without_credentials(name), number), read[name].entries)

    def notes() -> list[Text]:
        pages = (
            entry for name in (new, old) if name in read for entry in read[name].entries if entry.kind is Kind.PAGE
        )
        return [*(text for page in pages for text in page.texts), *(page_texts(db, RELEASE_NOTES.search) if db else ())]

    before, after = (replace(version(name), bodies=bodies.get(name) or Bodies()) for name in (old, new))
    return _compared(before, after, Notes(notes), code)


def stored_sources(db: sqlite3.Connection, *, with_apis: bool) -> set[str]:
    """A source that only repeats another's files has no APIs of its own in the store."""
    return api_sources(db) if with_apis else {source.name for source in status(db).sources}


def _compared(old: PackageVersion, new: PackageVersion, notes: Notes, code: Code | None) -> Diff:
    for side in (old, new):
        if all(entry.type == "module" for entry in side.apis):
            raise KbError(
                f"{side.about.source} has no Python API to compare. Give a package, or a folder that has one."
            )
    if not (shared := old.libraries & new.libraries):
        one, other = (", ".join(sorted(side.libraries)[:3]) for side in (old, new))
        raise KbError(
            f"{old.about.source} has {one}, and {new.about.source} has {other}. Give two versions of one package. "
            "A folder with __init__.py is a package of the folder's name."
        )
    comparison, package = Comparison(old, new, notes), ", ".join(sorted(shared))
    if code is None:
        return Diff(package, old.about, new.about, comparison.changes(), [])
    from kb.changes.uses import Uses
    from kb.code.scanner import scan

    files = [scan(file) for file in code[0]]
    problems = [*code[1], *(problem for file in files for problem in file.problems)]
    warnings = [f"{one.path}{f':{one.line}' if one.line else ''}: {one.message}" for one in problems]
    if not any(not file.problems or file.file.is_notebook for file in files):
        raise KbError(f"none of the files could be read. {warnings[0]}")
    skipped = list(dict.fromkeys(one.path for one in problems))
    uses = Uses(comparison, files, code[2])
    if not uses.changes and not any(library_of(one.name) in old.libraries for file in files for one in file.imports):
        warnings.append(f"this code does not import {package}.")
    if uses.unknown:
        places = ", ".join(dict.fromkeys(uses.unknown))
        warnings.append(f"a member that some class has lost or changed is used on a value of no known type: {places}.")
    unmet = 0 if uses.changes else len(comparison.changes())
    return Diff(package, old.about, new.about, uses.changes, warnings, skipped, unmet)


def with_history(db: sqlite3.Connection, entry: Detail) -> Detail:
    """The entry with when its API came, changed and went, oldest first."""
    name, found = entry.title, []
    notes = Notes(lambda: page_texts(db, RELEASE_NOTES.search, last_part(name)))
    sides = (Compared(one.source, one.version) for one in entry.versions)
    versions = [PackageVersion(side, resolver(db, side.source), api_reader(db, side.source)) for side in sides]
    for old, new in pairwise(reversed(versions)):
        comparison = Comparison(old, new, notes)
        known = next((one for one in (name, *entry.aliases) if old.find(one)), None)
        added = [Change(name, ChangeKind.ADDED, False, "Added.")] if new.find(name) else []
        changes = comparison.finished(comparison.of(name if old.find(name) else known) if known else added)
        found += [VersionChange(new.about.source, new.about.version, change) for change in changes]
    return replace(entry, history=found)
