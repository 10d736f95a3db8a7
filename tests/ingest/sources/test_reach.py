"""A kb.yaml that somebody else wrote."""

import shutil

import pytest

import kb
from kb.resources import DATA

DOCS = {"name": "docs", "path": "docs"}


@pytest.fixture
def outside(workspace, tmp_path):
    workspace.write({"a.md": "# Ours\n"})
    workspace.write({"secret.md": "# Secret\n", "tags.yaml": "{}"}, under="../outside")
    shutil.copy(DATA / "dialects/english.yaml", tmp_path / "outside/dialect.yaml")
    (workspace.folder / "link").symlink_to(tmp_path / "outside")
    return tmp_path / "outside"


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
        ({"path": "docs"}, {"taxonomy": "link/tags.yaml"}, '"taxonomy" would read'),
        ({"package": "json"}, {}, "would read"),
        ({"package": "json", "inspect": True}, {}, "would import json"),
        ({"pypi": "some-wheel"}, {}, "would download pypi:some-wheel"),
        ({"git": "../outside"}, {}, "would read"),
        ({"git": "docs"}, {}, "would download"),
    ],
)
def test_confined_refuses_what_leaves_the_project(workspace, outside, monkeypatch, source, settings, said):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    workspace.configure({"name": "theirs", **source}, **settings)
    ran = workspace.run("build", "--confined")
    assert (ran.status, said in ran.err, workspace.project.store.exists()) == (2, True, False), ran.err


@pytest.mark.parametrize(
    "command", ["build", "status", "audit", "audit --fix", "export site", "tag a.md design-doc", "add docs --private"]
)
def test_every_command_that_reads_sources_is_confined_by_the_variable(workspace, outside, monkeypatch, command):
    monkeypatch.chdir(workspace.folder)
    workspace.configure(DOCS, {"name": "theirs", "path": "link"})
    workspace.build()
    before = workspace.project.config.read_text()
    monkeypatch.setenv("KB_CONFINED", "1")
    ran = workspace.run(*command.split())
    assert (ran.status, "--confined" in ran.err, workspace.project.config.read_text()) == (2, True, before)
    assert not (workspace.folder / "site").exists()


@pytest.mark.parametrize("name", ["kb.yaml", ".kb", ".kb/cache.db"])
def test_confined_refuses_its_own_files_as_links(workspace, outside, name):
    link = workspace.folder / name
    link.parent.mkdir(exist_ok=True)
    link.unlink(missing_ok=True)
    link.symlink_to(outside if name == ".kb" else outside / "tags.yaml")
    assert "leads outside" in workspace.run("--confined", "build").err
    assert sorted(file.name for file in outside.iterdir()) == ["dialect.yaml", "secret.md", "tags.yaml"]


def test_confined_reads_the_whole_repository_and_a_package_installed_from_it(workspace, outside, monkeypatch):
    (outside.parent / ".git").mkdir()
    (outside / "ours.py").write_text('def f():\n    "Eff."\n')
    monkeypatch.setenv("PYTHONPATH", str(outside))
    workspace.configure({"name": "near", "path": "link/secret.md"}, {"name": "ours", "package": "ours"})
    project = kb.Project(workspace.folder, confined=True)
    project.build()
    with project.open() as base:
        assert {"Secret", "ours.f"} <= {entry.title for entry in base.entries().entries}


def test_a_build_tells_once_of_each_import_and_each_place_outside(workspace, outside):
    assert "--confined" not in workspace.run("build").err
    theirs = {"name": "theirs", "path": "link"}
    workspace.configure(theirs)
    assert f"reads outside {workspace.folder}: {outside}." in workspace.run("build").err
    assert "--confined" not in workspace.run("build", "--full").err
    workspace.configure(theirs, {"name": "math", "package": "math", "inspect": True})
    assert "this build imports math, which runs its code. " in workspace.run("build").err


def test_a_record_that_came_with_the_files_hides_no_notice(workspace, outside, tmp_path):
    workspace.configure({"name": "theirs", "path": str(outside)})
    workspace.run("build")
    lines = []
    kb.Project(shutil.copytree(workspace.folder, tmp_path / "copy", symlinks=True), log=lines.append).build()
    assert "reads outside" in lines[0]
