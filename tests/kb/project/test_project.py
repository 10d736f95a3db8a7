"""kb.Project, as a program uses it."""

import json
import shutil
import subprocess
import sys

import pytest

import kb
from kb.config.model import Source
from kb.errors import without_credentials
from kb.ingest.sources.editing import with_settings


def exported(folder):
    return sorted(item["title"] for item in json.loads((folder / "feed.json").read_text("utf-8"))["items"])


def test_a_project_is_started_changed_and_read_without_a_word_printed(tmp_path, capsys):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/a.md").write_text("# Kettle\n")
    project = kb.Project(tmp_path)
    assert [edit.name for edit in project.init().sources] == ["docs"]
    (tmp_path / "more.md").write_text("# More\n")
    assert project.add(str(tmp_path / "more.md"), name="extra", url="https://example.org/").sources[0].change == "added"
    assert [page.tag for page in project.tag("a.md", ["design-doc"])] == ["design-doc"]
    (tmp_path / "more.md").write_text("# Much more\n")
    assert [(file.source, file.change) for file in project.stale().files] == [("extra", "changed")]
    assert project.remove("extra").build.files == 1
    with project.open() as base:
        assert [hit.title for hit in base.search("kettle").hits] == ["Kettle"]
    assert capsys.readouterr() == ("", "")


def test_settings_and_state_stand_in_for_the_projects_own_files(workspace, tmp_path):
    workspace.write({"a.md": "# Other\n"}, under="other")
    settings = {"sources": [{"name": "other", "path": workspace.folder / "other"}]}
    project = kb.Project(workspace.folder, settings=settings, state=tmp_path / "state")
    assert project.export(tmp_path / "site", "feed").entries == 1
    assert (exported(tmp_path / "site"), project.stale().reason) == (["Other"], None)
    assert not workspace.project.state.exists()
    with pytest.raises(kb.KbError, match="given `settings`"):
        project.remove("other")


def test_a_script_with_no_main_guard_builds_with_workers(workspace):
    workspace.write({f"{number}.md": f"# Page {number}\n" for number in range(60)})
    (workspace.folder / "script.py").write_text("import kb\nprint(kb.Project('.').build().added)\n")
    done = subprocess.run([sys.executable, "script.py"], cwd=workspace.folder, capture_output=True, timeout=300)
    assert (done.stdout.strip(), done.stderr) == (b"60", b"")


def test_a_wrong_setting_is_named(workspace):
    with pytest.raises(kb.KbError, match=r'^unknown setting "exlude"\. Did you mean "exclude"'):
        kb.Project(workspace.folder).add(str(workspace.folder / "docs"), exlude=["x"])


def test_an_inventorys_address_is_kept_without_its_credential(workspace):
    (source,) = with_settings([Source("docs", "docs")], {"inventory": "https://TOKEN@example.org/"}, workspace.folder)
    assert source.inventory == "https://example.org/"


def test_export_builds_first(workspace, tmp_path):
    workspace.build({"a.md": "# Old\n"})
    workspace.write({"a.md": "# New\n"})
    assert workspace.run("export", tmp_path / "site", "--format", "feed").status == 0
    assert exported(tmp_path / "site") == ["New"]


@pytest.mark.parametrize("gone", ["docs", "kb.yaml", "all but the store"])
def test_with_no_sources_at_hand_the_store_is_exported_with_a_note(workspace, tmp_path, gone):
    workspace.build({"a.md": "# Old\n"}).close()
    if gone == "all but the store":
        workspace.folder = shutil.copy(workspace.project.store, tmp_path)
    else:
        (workspace.folder / gone).rename(tmp_path / "moved")
    ran = workspace.run("export", tmp_path / "site", "--format", "feed")
    assert (ran.status, "may be stale" in ran.err, exported(tmp_path / "site")) == (0, True, ["Old"])


@pytest.mark.parametrize("is_built", [False, True])
def test_nothing_is_exported_from_a_broken_kb_yaml_or_with_no_store_to_fall_back_on(workspace, tmp_path, is_built):
    if is_built:
        workspace.build()
    workspace.project.config.write_text("sources: [" if is_built else "sources: [{name: a, path: gone}]")
    assert workspace.run("export", tmp_path / "site").status == 2
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("https://TOKEN@host/a.git", "https://host/a.git"),
        ("fetch 'https://me:p@ss@host/a' by me@host", "fetch 'https://host/a' by me@host"),
        ("https://me:a/b@host:8080/a@v1", "https://host:8080/a@v1"),
        ("ssh://git:secret@host/a", "ssh://git@host/a"),
        ("https://host/a?private_token=T&ref=x", "https://host/a?ref=x"),
        ("https://host/a?token=T", "https://host/a"),
        *(
            (same, same)
            for same in ["ssh://git@host:22/a", "git@host:a/b", "https://host:8080/@me", "https://[::1]/@a"]
        ),
    ],
)
def test_an_address_is_shown_without_its_credentials(written, shown):
    assert without_credentials(written) == shown


def test_a_file_named_like_a_part_of_kb_is_not_run(workspace):
    workspace.write({"a.md": "# A\n"})
    workspace.write(dict.fromkeys(("ingest.py", "tui.py"), "raise SystemExit('ran')"), under=".")
    script = "import kb, kb.tui.app; print(kb.Project('.').build().added)"
    ran = subprocess.run([sys.executable, "-c", script], cwd=workspace.folder, capture_output=True, text=True)
    assert (ran.stdout, ran.stderr) == ("1\n", "")
