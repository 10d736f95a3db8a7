"""Look-ups answer for the sources as they are now."""

import gzip
import os
import shutil
from pathlib import Path

import pytest
from filelock import FileLock

import kb
from kb.project import building, freshness


@pytest.fixture
def built(workspace):
    workspace.write({"a.md": "# Kettle\n\nIt boils.\n", "deep/b.md": "# Pot\n\nIt brews.\n"})
    (workspace.folder / "docs/empty").mkdir()
    workspace.run("build")
    return workspace


def titles(workspace):
    return sorted(entry["title"] for entry in workspace.run("list", "--json").json["entries"])


def test_a_look_up_with_nothing_changed_starts_no_build(built, monkeypatch):
    monkeypatch.setattr(building, "update", None)
    assert [built.run(*call.split()).status for call in ("show a.md", "show lost", "search pot", "tree")] == [
        0,
        1,
        0,
        0,
    ]


def test_a_look_up_follows_each_kind_of_edit(built):
    built.write({"a.md": "# Kettle\n\nIt whistles.\n"})
    ran = built.run("show", "a.md")
    assert ("It whistles." in ran.out, "1 changed" in ran.err) == (True, True)
    built.write({"empty/c.md": "# Cup\n"})
    assert titles(built) == ["Cup", "Kettle", "Pot"]
    (built.folder / "docs/deep/b.md").unlink()
    assert titles(built) == ["Cup", "Kettle"]
    built.configure({"name": "docs", "path": "docs", "exclude": "a.md"})
    assert titles(built) == ["Cup"]


def test_a_look_up_tells_of_a_new_warning_once(built):
    built.write({"bad.md": b"\xff"})
    assert "bad.md" in built.run("search", "pot").err
    built.write({"a.md": "# Kettle\n\nIt whistles.\n"})
    assert "bad.md" not in built.run("search", "pot").err


def test_a_name_from_a_module_that_does_not_parse_leads_to_that_module(built):
    built.write({"tea/__init__.py": "from ._api import *\nfrom ._fast import *", "tea/_api.py": "def pour(:"})
    built.run("build")
    assert "It may be in tea/_api.py" in built.run("show", "tea.pour").err


def test_an_edit_that_keeps_the_files_size_and_time_is_seen(built):
    file = built.folder / "docs/a.md"
    before = file.stat()
    file.write_text("# Kettle\n\nIt sings.\n")
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert "It sings." in built.run("show", "a.md").out


def test_a_large_project_checks_the_files_behind_the_answer_or_else_all(built, monkeypatch):
    monkeypatch.setattr(freshness, "QUICK_PATHS", 0)
    built.run("build")
    built.write({"a.md": "# Kettle\n\nIt whistles.\n"})
    assert "It whistles." in built.run("show", "a.md").out
    built.write({"deep/b.md": "# Pot\n\nIt steeps.\n"})
    assert built.run("search", "steeps").status == 0
    built.write({"a.md": "# Kettle\n\nIt steeps too.\n"})
    assert built.run("search", "steeps", "--json").json["total"] == 2
    built.write({"deep/c.md": "# Cup\n"})
    assert built.run("show", "c.md").status == 0


def test_an_upgraded_package_is_described_at_once(workspace, tmp_path, monkeypatch):
    def install(version, text):
        shutil.rmtree(tmp_path / "site", ignore_errors=True)
        files = {"wire/__init__.py": f'def run():\n    "{text}"\n', f"wire-{version}.dist-info/RECORD": ""}
        workspace.write(files, under="../site")

    monkeypatch.setattr(freshness, "QUICK_PATHS", 0)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    install("1.0", "Runs slowly.")
    workspace.configure({"name": "wire", "package": "wire"})
    workspace.run("build")
    install("2.0", "Runs fast.")
    with kb.Project(workspace.folder).open() as base:
        assert (base.show("wire.run").version, base.show("wire.run").summary) == ("2.0", "Runs fast.")


def test_a_knowledge_base_and_the_status_never_build(built):
    built.write({"a.md": "# Kettle\n\nIt whistles.\n"})
    assert built.run("status", "--json").json["stale"]
    with kb.open(built.folder) as base:
        assert base.show("a.md").summary == "It boils."


@pytest.mark.parametrize("cause", ["another build", "kb trust", "does not exist", "kb.yaml:1"])
def test_where_kb_cannot_rebuild_it_answers_and_says_so(built, monkeypatch, cause):
    monkeypatch.delenv("KB_TRUST")
    built.write({"a.md": "# Kettle\n\nIt whistles.\n"})
    if cause in ("kb trust", "does not exist"):
        built.configure({"name": "docs", "path": ".." if cause == "kb trust" else "lost"})
    elif cause == "kb.yaml:1":
        built.project.config.write_text("sources: 3")
    with FileLock(built.project.build_lock if cause == "another build" else built.folder / "other.lock"):
        ran = built.run("show", "a.md")
        assert cause in kb.Project(built.folder).follower().update()
    assert (ran.status, "It boils." in ran.out, "stale" in ran.err, cause in ran.err) == (0, True, True, True)


def test_a_folder_that_cannot_be_written_is_stale_only_if_something_changed(built, monkeypatch):
    def refuse(_):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr("kb.config.project.ProjectPaths.make_state", refuse)
    (built.folder / "docs/a.md").chmod(0o444)
    assert built.run("show", "a.md").err == ""
    built.write({"c.md": "# Cup\n"})
    assert "stale" in built.run("show", "a.md").err


def test_a_follower_builds_what_has_changed(built):
    follower = kb.Project(built.folder).follower()
    assert not follower.has_changes()
    built.write({"c.md": "# Cup\n"})
    assert (follower.has_changes(), follower.update()) == (True, None)
    with kb.open(built.folder) as base:
        assert base.show("c.md").title == "Cup"


def test_an_old_project_keeps_the_topics_that_it_had_with_no_line_for_them(demo, tmp_path):
    released = Path(__file__).parents[2] / "compatibility/format-1"
    folder = shutil.copytree(demo, tmp_path / "old", ignore=shutil.ignore_patterns(".kb"))
    shutil.copy(released / "kb.yaml", folder)
    (folder / ".kb").mkdir()
    (folder / ".kb/kb.db").write_bytes(gzip.decompress((released / "kb.db.gz").read_bytes()))
    project = kb.Project(folder)
    project.build()
    assert project.look_up(lambda base: base.show("memory_pool.md")).tags == ["design-doc", "memory"]
    assert "topics: [deep-learning]" in (folder / "kb.yaml").read_text()
    shutil.copy(released / "kb.yaml", folder)  # Its user takes the line out again.
    assert project.look_up(lambda base: base.show("memory_pool.md")).tags == ["design-doc"]


def test_labels_keep_the_topics_that_they_name(built):
    built.configure(labels={"docs:a.md": ["design-doc", "memory"]})
    assert built.run("show", "a.md", "--json").json["tags"] == ["design-doc", "memory"]
