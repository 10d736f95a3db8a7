"""An export's workers read the build that the export began with."""

from itertools import count
from types import SimpleNamespace

from kb.export.parallel import in_workers
from kb.store.connections import reading


def title(db, path):
    return db.execute("select title from entries where path = ?", (path,)).fetchone()[0]


def test_a_build_during_an_export_is_not_mixed_into_it(workspace, monkeypatch):
    workspace.build({"a.md": "# Old A\n", "b.md": "# Old B\n", "c.md": "# Old C\n"})

    def with_a_build_between(function, groups, _):
        for group in groups:
            yield function(group)
            workspace.build({"c.md": "# New C\n"})

    with reading(workspace.project.store) as db:
        monkeypatch.setattr("kb.export.parallel.os", SimpleNamespace(getpid=count().__next__))  # Each is a worker.
        titles = in_workers(db, with_a_build_between, title, ["a.md", "b.md", "c.md"], size=2)
        assert list(titles) == ["Old A", "Old B", "Old C"]
