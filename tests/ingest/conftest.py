import shutil
import sqlite3
from contextlib import closing

import pytest

from kb.config.project import ProjectPaths
from kb.ingest.build import build
from kb.store import bulk, details, index, schema


def _built(folder):
    """All that the store holds, with ids for the entries' numbers; and the digests by which an export goes."""
    build(ProjectPaths(folder))
    with closing(sqlite3.connect(folder / ".kb/kb.db")) as db:
        ids, found = dict(db.execute("select number, id from entries")), {}
        for table in (table for table in schema.TABLES if table not in (schema.META, schema.SEARCH_TOTALS)):
            names = [f'"{name}"' for name in table.columns if name != "folder"]
            rows = db.execute(f"select {', '.join(names)} from {table.name}")
            found[table.name] = {(ids[row[0]], *row[1:]) if names[0] == '"number"' else row for row in rows}
        totals, postings = index.totals(db), index.postings_between(db, "", "\U0010ffff")
        found["totals"] = totals[:2], {key: totals.priors[number] for number, key in ids.items()}
        found["postings"] = {(t, ids[n // index.ROWS], n % index.ROWS) for t, rows in postings.items() for n in rows}
        found["details"] = {key: details.detail(db, key, None) for key in ids.values()}
        return found, bulk.joined_digests(db)


@pytest.fixture
def check_build(tmp_path_factory):
    """Builds a project, and compares its store with that of a copy that is built from nothing."""
    exported = {}

    def check(folder):
        fresh = shutil.copytree(folder, tmp_path_factory.mktemp("full") / "copy", ignore=shutil.ignore_patterns(".kb"))
        (edited, digests), (whole, _) = _built(folder), _built(fresh)
        for part in whole:
            assert edited[part] == whole[part], part
        for key, detail in edited["details"].items():  # An export takes over each entry whose digest it has seen.
            assert exported.setdefault(digests[key], detail) == detail

    return check
