"""The store as a file: its format, and what happens when it is not what kb wrote."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

import kb
from kb.store.connections import file_uri

PAGES = {f"{n}.md": f"# Page {n}\n\nA kettle. See [the first](0.md)." for n in range(5)}


def sql(path, *statements):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return [db.execute(statement).fetchall() for statement in statements][-1]


@pytest.fixture
def store(workspace):
    workspace.build(PAGES).close()
    return workspace.project.store


def test_every_reference_holds_after_edits(workspace, store):
    (workspace.folder / "docs/0.md").unlink()
    workspace.build({"1.md": "# Changed"})
    assert sql(store, "pragma foreign_key_check") == []
    assert sql(store, "select count(*) from sections where text_id not in (select id from texts)") == [(0,)]


@pytest.mark.parametrize("size", [0, 50, 5000, 60_000])
def test_a_full_build_replaces_a_truncated_store(workspace, store, size):
    os.truncate(store, size)
    ran = workspace.run("status")
    assert ran.status == 2
    assert "kb build" in ran.err
    assert workspace.run("build", "--full").status == 0
    assert workspace.run("search", "kettle").status == 0


def test_a_newer_store_is_left_alone(workspace, store):
    sql(store, "pragma user_version = 99")
    before = store.read_bytes()
    for arguments in (["search", "kettle"], ["build"], ["build", "--full"]):
        ran = workspace.run(*arguments)
        assert (ran.status, "newer kb" in ran.err) == (2, True)
    assert store.read_bytes() == before


def test_another_database_is_not_taken_for_a_store(tmp_path):
    sql(tmp_path / "other.db", "create table entries (x)")
    with pytest.raises(kb.KbError, match="not a kb store"):
        kb.open(tmp_path / "other.db")


def test_a_users_own_table_outlives_a_full_build(workspace, store):
    sql(store, "create table notes (x)", "insert into notes values (1)")
    workspace.build(full=True)
    assert sql(store, "select x from notes") == [(1,)]


def test_a_column_that_a_user_adds_does_not_stop_a_build(workspace, store):
    sql(store, "alter table entries add column reviewed")
    assert workspace.build({"new.md": "# Teapot"}).show("new.md").title == "Teapot"


def test_an_open_base_sees_a_new_build_and_a_replaced_file(workspace):
    base = workspace.build(PAGES)
    workspace.build({"new.md": "# Teapot"}).close()
    assert base.search("teapot").total == 1
    for file in workspace.project.state.glob("kb.db*"):
        file.unlink()
    workspace.build({"newer.md": "# Teapot"})
    assert base.search("teapot").total == 2


def test_a_store_in_a_read_only_folder_is_read(store, monkeypatch):
    store.parent.chmod(0o555)
    monkeypatch.setattr(os, "access", lambda *_: False)  # Root may write anywhere.
    try:
        with kb.open(store) as base:
            assert base.search("kettle").total == 5
            assert not list(store.parent.glob("kb.db-*"))
    finally:
        store.parent.chmod(0o755)


def test_a_read_only_copy_answers_from_its_write_ahead_log(workspace, store, tmp_path, monkeypatch):
    copy = tmp_path / "copy"
    with closing(sqlite3.connect(store)) as reader:  # While it reads the old build, the new one stays in the log.
        reader.executescript("begin; select * from entries")
        workspace.build({"new.md": "# Teapot"})
        shutil.copytree(store.parent, copy, ignore=shutil.ignore_patterns("*-shm"))
    before = {file.name: file.read_bytes() for file in copy.glob("kb.db*")}
    assert b"Teapot" not in before["kb.db"]
    monkeypatch.setattr(os, "access", lambda *_: False)
    with kb.open(copy / "kb.db") as base:
        assert base.search("teapot").total == 1
    assert {file.name: file.read_bytes() for file in copy.glob("kb.db*")} == before


def test_any_folder_name_and_a_network_share_make_a_uri_that_sqlite_takes(store, tmp_path):
    with kb.open(shutil.copytree(store.parent, tmp_path / "50%41 #? 窑") / "kb.db") as base:
        assert base.search("kettle").total == 5
    assert file_uri(PureWindowsPath(r"\\server\share\kb.db")) == "file:////server/share/kb.db"
    assert file_uri(PureWindowsPath(r"C:\docs\kb.db")) == "file:///C:/docs/kb.db"


def test_a_closed_base_says_so(store):
    with kb.open(store) as base:
        pass
    with pytest.raises(kb.KbError, match="closed"):
        base.search("kettle")
