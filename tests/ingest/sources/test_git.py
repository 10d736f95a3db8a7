import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import kb
from kb.config.load import load_config
from kb.config.model import Source
from kb.ingest.sources.locate import locate
from kb.ingest.sources.naming import presets, sources_named

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="needs git")


class Repository:
    def __init__(self, folder, *options):
        self.folder, self.url = folder, folder.as_uri()
        folder.mkdir()
        self.git("init", "--initial-branch=main", *options)

    def git(self, *arguments):
        command = ["git", "-c", "user.name=A", "-c", "user.email=a@example.org", *arguments]
        return subprocess.run(command, cwd=self.folder, check=True, capture_output=True, text=True).stdout.strip()

    def commit(self, files):
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(text)
        self.git("add", ".")
        self.git("commit", "-m", "Write")
        return self.git("rev-parse", "HEAD")


@pytest.fixture
def repository(tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file")
    made = Repository(tmp_path / "manual")
    made.first = made.commit({"guide/a.md": "# First", "README.md": "# Readme"})
    made.git("tag", "-a", "1.10", "-m", "Release")
    made.git("branch", "old")
    made.commit({"guide/a.md": "# Second"})
    return made


def titles(workspace):
    with kb.open(workspace.folder) as base:
        return sorted(entry.title for entry in base.entries().entries)


def test_default_branch_is_read(workspace, repository):
    assert workspace.run("add", repository.url).out == f"Added manual ({repository.url}).\n"
    assert titles(workspace) == ["Readme", "Second"]


@pytest.mark.parametrize("ref", ["old", "1.10", None])
def test_ref_is_a_branch_a_tag_or_a_commit(workspace, repository, ref):
    workspace.run("add", repository.folder, "--ref", ref or repository.first, "--subdir", "guide")
    assert titles(workspace) == ["First"]
    assert "nothing changed" in workspace.run("build", "--refresh").err


def test_another_ref_replaces_the_source_unless_it_is_named(workspace, repository):
    workspace.run("add", repository.url)
    workspace.run("add", repository.url, "--ref", "old")
    workspace.run("add", repository.url, "--ref", "main", "--name", "next")
    assert [(s.name, s.ref) for s in load_config(workspace.project).sources[1:]] == [
        ("manual", "old"),
        ("next", "main"),
    ]


def test_copy_is_used_until_a_refresh_and_survives_a_failed_one(workspace, repository):
    workspace.run("add", repository.url, "--subdir", "guide")
    repository.commit({"guide/a.md": "# Third"})
    workspace.run("build")
    assert titles(workspace) == ["Second"]
    workspace.run("build", "--refresh")
    assert titles(workspace) == ["Third"]
    repository.folder.rename(repository.folder.with_name("moved"))
    assert "git could not fetch" in workspace.run("build", "--refresh").err
    assert workspace.run("build", "--full").status == 0
    assert titles(workspace) == ["Third"]


def test_refreshes_keep_only_the_last_two_copies(repository, tmp_path):
    for number in range(3):
        repository.commit({"n.md": str(number)})
        root = locate(Source("manual", git=repository.url), tmp_path, refresh=True).root
    assert sorted(file.read_text() for file in root.parent.glob("*/n.md")) == ["1", "2"]


def test_progress_is_reported_and_offline_never_fetches(repository, tmp_path):
    source, seen = Source("manual", git=repository.url), []
    with pytest.raises(kb.KbError, match="not been downloaded"):
        locate(source, tmp_path, offline=True)
    found = locate(source, tmp_path, progress=lambda label, done, total: seen.append(label))
    assert seen[0] == "Cloning manual"
    assert locate(source, tmp_path, offline=True) == found


@pytest.mark.parametrize(
    ("flag", "said"),
    [
        ("--ref=nope", 'has no "nope"'),
        ("--ref=--upload-pack=x", "not the name of a branch"),
        ("--ref=main:other", "not the name of a branch"),
        ("--subdir=nope", "folders at its top: guide"),
        ("--subdir=../..", "leads outside"),
    ],
)
def test_wrong_ref_or_subdir_is_refused(workspace, repository, flag, said):
    assert said in workspace.run("add", repository.url, flag).err
    assert len(load_config(workspace.project).sources) == 1


def test_address_that_looks_like_an_option_is_a_path(repository, tmp_path):
    repository.folder.rename(tmp_path / "--bare")
    assert (locate(Source("manual", git="--bare"), tmp_path).root / "README.md").is_file()


def test_git_hook_environment_does_not_redirect_the_clone(repository, tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_INDEX_FILE", str(tmp_path / "index"))
    locate(Source("manual", git=repository.url), tmp_path)
    assert not (tmp_path / "index").exists()


@pytest.mark.parametrize(
    ("typed", "address", "ref", "subdir"),
    [
        ("git@example.org:team/manual.git", "git@example.org:team/manual.git", None, None),
        ("git+https://example.org/team/manual.git@v1.2", "https://example.org/team/manual.git", "v1.2", None),
        ("https://example.org/team/manual.git@v1", "https://example.org/team/manual.git", "v1", None),
        ("git+ssh://git@example.org/manual@a/b#egg=m&subdirectory=doc", "ssh://git@example.org/manual", "a/b", "doc"),
        ("git+git@example.org:team/manual.git@main", "git@example.org:team/manual.git", "main", None),
        ("git+https://T@example.org/manual", "https://T@example.org/manual", None, None),
        ("git+https://example.org/team/manual/", "https://example.org/team/manual", None, None),
        ("https://example.org/team/manual/tree/v2/a%20b/c", "https://example.org/team/manual", "v2", "a b/c"),
        ("https://example.org/a/b/manual/-/tree/main?x=1", "https://example.org/a/b/manual", "main", None),
    ],
)
def test_addresses_as_people_copy_them(tmp_path, typed, address, ref, subdir):
    assert sources_named(typed, tmp_path) == (Source("manual", git=address, ref=ref, subdir=subdir),)


@pytest.fixture
def private(repository, monkeypatch):
    """An address with a token, which git is set to answer from the repository on this disk."""
    address = "https://me:SECRET@example.org/manual"
    monkeypatch.setenv("GIT_CONFIG_COUNT", "1")
    monkeypatch.setenv("GIT_CONFIG_KEY_0", f"url.{repository.url}.insteadOf")
    monkeypatch.setenv("GIT_CONFIG_VALUE_0", address)
    return address


def holders_of_the_secret(*folders):
    return [f.name for folder in folders for f in folder.rglob("*") if f.is_file() and b"SECRET" in f.read_bytes()]


def test_credential_is_used_for_the_download_and_saved_nowhere(workspace, private):
    added = workspace.run("add", private, "--url", "https://SECRET@example.org/docs/")
    assert ("was not saved" in added.err, titles(workspace)) == (True, ["Readme", "Second"])
    runs = [added, workspace.run("export", workspace.folder / "site", "--format", "ndjson"), workspace.run("status")]
    assert [ran.status for ran in runs] == [0, 0, 0]
    assert holders_of_the_secret(workspace.folder, Path(os.environ["XDG_CACHE_HOME"])) == []
    runs += [workspace.run("add", private, "--ref", "nope"), workspace.run("remove", f"{private}x")]
    assert "SECRET" not in "".join(ran.out + ran.err for ran in runs)


def test_credential_written_by_hand_still_works_and_goes_no_further(workspace, private):
    workspace.configure({"name": "manual", "git": private, "url": "https://SECRET@example.org/docs/"})
    ran = workspace.run("export", workspace.folder / "site", "--format", "ndjson")
    assert ("holds a credential" in ran.err, "SECRET" in ran.err + workspace.run("status").out) == (True, False)
    assert (titles(workspace), holders_of_the_secret(workspace.folder)) == (["Readme", "Second"], ["kb.yaml"])


@pytest.mark.parametrize("name", sorted(set(presets()) - {"python"}))
def test_preset_has_a_package_and_its_documentation(tmp_path, name):
    assert {name, f"{name}-docs"} <= {source.name for source in sources_named(f"preset:{name}", tmp_path)}


def test_pythons_manual_is_that_of_the_active_version(workspace, repository, monkeypatch):
    version = "{}.{}".format(*sys.version_info)
    monkeypatch.setenv("VIRTUAL_ENV", sys.prefix)
    monkeypatch.setenv("GIT_CONFIG_COUNT", "1")
    monkeypatch.setenv("GIT_CONFIG_KEY_0", f"url.{repository.url}.insteadOf")
    monkeypatch.setenv("GIT_CONFIG_VALUE_0", "https://github.com/python/cpython")
    page = "Kettles\n=======\n\n.. module:: kettle\n\n.. function:: boil()\n\n   Boil it.\n"
    repository.commit({"Doc/conf.py": "", "Doc/library/kettle.rst": page, "Doc/tools/a/__init__.py": '"A tool."'})
    repository.git("branch", version)
    assert workspace.run("add", "preset:python").status == 0
    with kb.open(workspace.folder) as base:
        assert base.show("kettle.boil").url == f"https://docs.python.org/{version}/library/kettle.html#kettle.boil"
        assert {entry.path for entry in base.entries().entries} == {"library/kettle.rst"}


def test_preset_is_a_whole_set_up(workspace, repository, tmp_path, monkeypatch):
    (tmp_path / "presets").mkdir()
    (tmp_path / "presets" / "both.yaml").write_text(
        f"sources: [{{name: a, git: '{repository.url}', subdir: guide}}, "
        f"{{name: b, git: '{repository.url}', subdir: README.md}}]"
    )
    monkeypatch.setattr("kb.ingest.sources.naming.DATA", tmp_path)
    for change in ("added", "unchanged"):
        assert [edit["change"] for edit in workspace.run("add", "preset:both", "--json").json["sources"]] == [
            change
        ] * 2
    assert titles(workspace) == ["Readme", "Second"]


def test_a_new_project_has_no_topics_until_a_preset_brings_some(workspace, tmp_path, monkeypatch):
    (tmp_path / "presets").mkdir()
    (tmp_path / "presets/ours.yaml").write_text("{sources: [{name: docs, path: docs}], topics: [deep-learning]}")
    monkeypatch.setattr("kb.ingest.sources.naming.DATA", tmp_path)
    workspace.project.config.unlink()
    for source, topics in ((workspace.folder / "docs", None), ("preset:ours", ("deep-learning",))):
        assert (workspace.run("add", source).status, load_config(workspace.project).topics) == (0, topics)


def test_a_repository_with_sha256_ids_is_read(workspace, repository, tmp_path):
    modern = Repository(tmp_path / "modern", "--object-format=sha256")
    modern.commit({"a.md": "# Modern"})
    assert (workspace.run("add", modern.url).status, titles(workspace)) == (0, ["Modern"])
