"""kb writes and deletes nothing through a link that leaves its folder."""

import hashlib
import json

import platformdirs
import pytest

from kb.cli.app import run

KEPT = "sources:\n- {name: docs, path: docs}\n"


@pytest.fixture
def outside(workspace, tmp_path):
    """A folder beside the project. The test fails if anything in it changes."""
    workspace.write({"a.md": "# A\n\nWords.\n"})
    (folder := tmp_path / "outside").mkdir()
    (folder / "keep.txt").write_text(KEPT)
    yield folder
    assert {file.name: file.read_text() for file in folder.iterdir()} == {"keep.txt": KEPT}


def link(path, target):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    path.symlink_to(target)


@pytest.mark.parametrize("name", ["out/data", "out"])
def test_export_refuses_a_linked_folder(workspace, outside, name):
    link(workspace.folder / name, outside)
    ran = workspace.run("export", workspace.folder / "out")
    assert (ran.status, "Remove the link" in ran.err) == (2, True)


def test_export_deletes_nothing_that_a_ledger_names_behind_a_link(workspace, outside):
    out = workspace.folder / "out"
    link(out / "old", outside)
    digest = hashlib.sha256(KEPT.encode()).hexdigest()[:12]
    (out / ".kb-export.json").write_text(json.dumps({"feed": {"old/keep.txt": [digest]}}))
    assert workspace.run("export", out, "--format", "feed").status == 0


def test_export_replaces_links_that_have_the_names_of_its_own_files(workspace, outside):
    out = workspace.folder / "out"
    for name, target in (("json", "keep.txt"), ("lock", "new.txt"), ("tmp", ".")):
        link(out / f".kb-export.{name}", outside / target)
    assert workspace.run("export", out, "--format", "feed").status == 0
    assert sorted(file.name for file in out.iterdir()) == [".kb-export.json", "feed.json"]


def test_export_follows_a_link_within_the_project_and_one_of_the_user_outside_it(workspace, tmp_path):
    workspace.write({"a.md": "# A\n\nWords.\n"})
    for name, target in ((workspace.folder / "out", workspace.folder / "public"), (tmp_path / "www", tmp_path / "srv")):
        target.mkdir()
        link(name, target)
        assert workspace.run("export", name, "--format", "feed").status == 0
        assert (target / "feed.json").is_file()


@pytest.mark.parametrize("target", ["../outside/new.json", ".git/new.json"])
def test_baseline_is_not_written_through_a_link(workspace, outside, target):
    (workspace.folder / ".git").mkdir()
    link(baseline := workspace.folder / "baseline.json", target)
    ran = workspace.run("audit", "--baseline", baseline, "--update-baseline")
    assert (ran.status, "is a link" in ran.err, baseline.exists()) == (2, True, False)


def test_fix_is_not_made_through_a_link(workspace, outside):
    link(page := workspace.folder / "docs/b.md", outside / "keep.txt")
    ran = workspace.run("audit", page, "--fix")
    assert (ran.status, "is a link" in ran.err) == (2, True)


def test_kb_yaml_of_a_project_is_not_edited_through_a_link(workspace, outside, monkeypatch):
    monkeypatch.setenv("KB_TRUST", "1")
    link(workspace.project.config, outside / "keep.txt")
    workspace.write({"b.md": "# B\n"}, under="more")
    ran = workspace.run("add", workspace.folder / "more")
    assert (ran.status, "is a link" in ran.err) == (2, True), ran.err


def test_personal_kb_yaml_may_be_a_link_into_dotfiles(tmp_path, monkeypatch):
    for name, text in (("notes/a.md", "# A\n"), ("dotfiles/kb.yaml", "sources: []\n")):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text)
    link(config := platformdirs.user_data_path("kb") / "project" / "kb.yaml", tmp_path / "dotfiles/kb.yaml")
    monkeypatch.chdir(tmp_path)
    assert run(["add", "notes"]) == 0
    assert config.is_symlink()
    assert "notes" in config.read_text()
