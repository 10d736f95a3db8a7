"""A kb.yaml, and a state folder, that somebody else wrote."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

import kb
from kb.cli.app import run
from kb.resources import DATA

DOCS = {"name": "docs", "path": "docs"}
GIT = ["git", "-c", "user.name=A", "-c", "user.email=a@example.org", "-c", "commit.gpgsign=false"]


@pytest.fixture(autouse=True)
def outside(_own_environment, workspace, tmp_path, monkeypatch):
    monkeypatch.delenv("KB_TRUST")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    workspace.write({"a.md": "# Ours\n"})
    workspace.write({"secret.md": "# Secret\n", "tags.yaml": "{}"}, under="../outside")
    shutil.copy(DATA / "dialects/english.yaml", tmp_path / "outside/dialect.yaml")
    (workspace.folder / "link").symlink_to(tmp_path / "outside")
    return tmp_path / "outside"


def git(folder, *arguments):
    subprocess.run([*GIT, "-C", folder, *arguments], check=True, capture_output=True)


@pytest.mark.parametrize("flags", [[], ["--confined"]])
@pytest.mark.parametrize(
    ("source", "settings", "said"),
    [
        ({"path": "../outside"}, {}, "would read"),
        ({"path": "link"}, {}, "would read"),
        ({"path": "link/secret.md"}, {}, "would read"),
        ({"path": "docs", "subdir": "../../outside"}, {}, "would read"),
        ({"path": "..\\outside"}, {}, "would read"),
        ({"path": "~"}, {}, "would read"),
        ({"path": "docs", "dialect": "link/dialect.yaml"}, {}, "the dialect of"),
        ({"path": "docs", "inventory": "http://127.0.0.1:9/objects.inv"}, {}, "the inventory of"),
        ({"path": "docs"}, {"taxonomy": "link/tags.yaml"}, '"taxonomy" would read'),
        ({"path": "docs"}, {"meaning": True}, "would download the default model"),
        ({"package": "json", "inspect": True}, {}, "would import json"),
        ({"pypi": "some-wheel"}, {}, "would download pypi:some-wheel"),
        ({"git": "../outside"}, {}, "would download"),
    ],
)
def test_what_leaves_the_repository_is_refused(workspace, source, settings, said, flags):
    workspace.configure({"name": "theirs", **source}, **settings)
    ran = workspace.run("build", *flags)
    assert (ran.status, said in ran.err, workspace.project.state.exists()) == (2, True, False), ran.err
    assert all(way in ran.err for way in (flags or ["`kb trust`", "KB_TRUST=1"]))


@pytest.mark.parametrize(
    "command",
    [
        "audit",
        "export site",
        "tag a.md design-doc",
        "add docs --private",
        "status a.md",
        "search secret",
        "diff docs x",
    ],
)
def test_every_command_that_reads_sources_needs_the_consent(workspace, monkeypatch, command):
    monkeypatch.chdir(workspace.folder)
    workspace.configure(DOCS, {"name": "theirs", "path": "link"})
    before = workspace.project.config.read_text()
    ran = workspace.run(*command.split())
    assert (ran.status, "kb trust" in ran.err, workspace.project.config.read_text()) == (2, True, before)
    assert not workspace.project.store.exists()


def test_a_package_is_imported_only_after_kb_trust(workspace, outside, monkeypatch):
    (outside / "loud.py").write_text(f"open({str(outside / 'ran')!r}, 'w')\ndef f():\n    'Eff.'\n")
    monkeypatch.setenv("PYTHONPATH", str(outside))
    workspace.configure({"name": "loud", "package": "loud"})
    assert workspace.run("build", "--confined").status == 0
    workspace.configure({"name": "loud", "package": "loud", "inspect": True})
    assert (workspace.run("build").status, (outside / "ran").exists()) == (2, False)
    assert workspace.run("trust", "--json").json == {"allowed": ["import loud"]}
    assert workspace.run("build", "--confined").status == 2
    assert (workspace.run("build").status, (outside / "ran").exists()) == (0, True)
    assert workspace.run("trust", "--revoke", "--json").json == {"revoked": ["import loud"]}
    assert workspace.run("build").status == 2


def test_adding_a_source_allows_that_source_alone(workspace, outside, tmp_path):
    assert workspace.run("add", outside).status == workspace.run("build").status == 0
    assert workspace.run("search", "secret").status == 0
    shutil.copytree(outside, tmp_path / "other")
    workspace.project.config.write_text(workspace.project.config.read_text().replace("outside", "other"))
    assert workspace.run("build").status == 2
    assert workspace.run("add", outside).status == 2


def test_consent_does_not_travel_with_the_files(workspace, outside, tmp_path):
    workspace.run("add", outside)
    copy = shutil.copytree(workspace.folder, tmp_path / "copy", symlinks=True)
    with pytest.raises(kb.KbError, match="kb trust"):
        kb.Project(copy).build()


def test_the_variable_allows_one_command(workspace, monkeypatch):
    workspace.configure({"name": "theirs", "path": "link"})
    monkeypatch.setenv("KB_TRUST", "1")
    assert (workspace.run("build").status, workspace.run("build", "--confined").status) == (0, 2)
    monkeypatch.setenv("KB_TRUST", "0")
    assert workspace.run("build").status == 2


def test_the_user_is_asked_once(workspace, outside):
    workspace.configure({"name": "theirs", "path": "link"})
    with pytest.raises(kb.KbError, match="kb trust"):
        kb.Project(workspace.folder, ask=lambda requests: False).build()
    asked = []
    for _ in range(2):
        kb.Project(workspace.folder, ask=lambda requests: not asked.append(requests)).build()
    assert asked == [[f'source "theirs" would read {outside}']]


def test_a_programs_settings_need_no_consent(workspace, outside):
    project = kb.Project(workspace.folder, settings={"sources": [{"name": "far", "path": outside}]})
    assert project.build().added == 1


def test_the_whole_repository_may_be_read_unless_it_is_the_users_home(workspace, outside, monkeypatch):
    git(outside.parent, "init")
    workspace.configure({"name": "near", "path": "link/secret.md"})
    assert workspace.run("build", "--confined").status == 0
    monkeypatch.setenv("HOME", str(outside.parent))
    assert workspace.run("build").status == 2


@pytest.mark.parametrize("command", ["build", "search ours", "add docs --private"])
@pytest.mark.parametrize("name", ["kb.yaml", ".kb", ".kb/cache.db", ".kb/.gitignore", ".kb/build.lock", ".kb/kb.db"])
def test_nothing_is_written_through_a_link_in_the_place_of_kbs_own_files(workspace, outside, name, command):
    link = workspace.folder / name
    link.parent.mkdir(exist_ok=True)
    link.unlink(missing_ok=True)
    link.symlink_to(outside if name == ".kb" else outside / "tags.yaml")
    before = {file: file.read_bytes() for file in outside.iterdir()}
    assert workspace.run(*command.split()).status == 2
    assert {file: file.read_bytes() for file in outside.iterdir()} == before


@pytest.mark.parametrize("flags", [[], ["--confined"]])
def test_an_audit_needs_no_model(workspace, monkeypatch, flags):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    workspace.configure(DOCS, meaning=True)
    page = workspace.folder / "docs/a.md"
    assert workspace.run("audit", *flags).status == workspace.run("audit", page, *flags).status == 0
    workspace.write({"a.md": "# Ours\n\n[lost](lost.md)\n"})
    assert workspace.run("audit", *flags).status == 1


def forge(project):
    """A store that says that a page with a broken link has no link."""
    with closing(sqlite3.connect(project.store)) as db, db:
        db.execute("delete from links")


@pytest.mark.parametrize("way", ["clone", "archive", "pull"])
def test_a_store_that_came_with_the_repository_decides_nothing(workspace, tmp_path, way):
    workspace.write({"a.md": "# Ours\n\n[lost](lost.md)\n"})
    workspace.run("build")
    forge(workspace.project)
    if way != "archive":
        for arguments in (["init"], ["add", "-f", "docs", "kb.yaml", ".kb"], ["commit", "-m", "All"]):
            git(workspace.folder, *arguments)
    if way != "pull":  # At the very path at which it was built.
        first = workspace.folder.rename(tmp_path / "first")
        git(tmp_path, "clone", first, workspace.folder) if way == "clone" else shutil.copytree(first, workspace.folder)
    assert "not built in this folder" in workspace.run("status", "--json").json["stale"]["reason"]
    assert workspace.run("audit", "--confined").status == 1


def test_a_store_without_a_kb_yaml_passes_no_audit(workspace):
    workspace.run("build")
    workspace.project.config.unlink()
    assert workspace.run("audit").status == 2


def test_a_repository_without_a_kb_yaml_never_gets_the_personal_project(outside, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert run(["add", str(outside)]) == run(["export", "mine"]) == 0
    git(tmp_path, "init", "theirs")
    os.chdir("theirs")
    assert run(["search", "secret"]) == 0
    assert (run(["export", "out"]), run(["audit"])) == (2, 2)
    assert capsys.readouterr().err.count("`kb init`") >= 2
    assert not (tmp_path / "theirs/out").exists()


def test_a_repositorys_site_can_be_added_and_exported_with_no_kb_yaml(tmp_path, monkeypatch):
    git(tmp_path, "init", "site")
    monkeypatch.chdir(tmp_path / "site")
    Path("public").mkdir()
    Path("public/index.html").write_text("<main><h1>Tea</h1><p>It steeps.</p></main>")
    assert run(["add", "./public", "--url", "https://example.org/"]) == run(["export", "public/search"]) == 0
    assert Path("kb.yaml").exists() and Path("public/search/manifest.json").exists()
