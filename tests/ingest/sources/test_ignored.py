"""What git ignores is not read, and asking git runs nothing that a repository names."""

import subprocess

import pytest


def git(folder, *arguments):
    settings = ["-c", "user.name=Writer", "-c", "user.email=a@example.org", "-c", "protocol.file.allow=always"]
    subprocess.run(["git", "-C", folder, *settings, *arguments], check=True, capture_output=True)


def commit(folder):
    for arguments in (["init"], ["add", "-f", "."], ["commit", "-m", "Write"]):
        git(folder, *arguments)


def paths(base):
    return sorted(entry.path for entry in base.entries().entries)


@pytest.fixture
def checkout(workspace, tmp_path, monkeypatch):
    """Its one committed page has a broken link, and matches the user's global ignore file."""
    (tmp_path / "global-ignore").write_text("*.mine.md\n")
    (tmp_path / "global-config").write_text(f"[core]\nexcludesFile = {tmp_path / 'global-ignore'}\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "global-config"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    workspace.write({"tracked.mine.md": "[gone](gone.md)\n"})
    commit(workspace.folder)
    workspace.write({".git/info/exclude": "note.md\nprivate/\n"}, under=".")
    return workspace.folder


PAGES = dict.fromkeys(["new.md", "note.md", "a.mine.md", "private/a.md", "untracked/note.md"], "# A")


@pytest.mark.parametrize("folder", ["project", "worktree"])
@pytest.mark.parametrize("is_refused", [False, True])
def test_the_exclude_file_and_the_global_file_count(workspace, checkout, monkeypatch, folder, is_refused):
    git(checkout, "worktree", "add", "../worktree")
    workspace.configure({"name": "docs", "path": f"../{folder}/docs"})
    workspace.write(PAGES, under=f"../{folder}/docs")
    if is_refused:
        monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    base = workspace.build()
    assert paths(base) == (["new.md"] if is_refused else ["new.md", "tracked.mine.md"])
    assert ["safe.directory" in warning.message for warning in base.status().warnings] == ([True] if is_refused else [])


def test_a_submodule_has_its_own_rules(workspace, checkout, tmp_path):
    workspace.write({"note.md": "# Tracked there"}, under="../library")
    commit(tmp_path / "library")
    git(checkout, "submodule", "add", tmp_path / "library", "docs/library")
    workspace.write({".git/modules/docs/library/info/exclude": "local.md"}, under=".")
    base = workspace.build({"library/local.md": "# A", "library/new.md": "# B"})
    assert paths(base) == ["library/new.md", "library/note.md", "tracked.mine.md"]


def test_an_ignored_folder_is_read_if_it_is_asked_for(workspace, checkout):
    workspace.configure({"name": "docs", "path": "docs/private"})
    assert paths(workspace.build(PAGES)) == ["a.md"]
    workspace.configure({"name": "docs", "path": "docs", "exclude": ["!private/"]})
    assert paths(workspace.build()) == ["new.md", "private/a.md", "tracked.mine.md"]


def test_a_link_does_not_publish_an_ignored_file(workspace, checkout):
    for name, target in {"one.md": "note.md", "two.md": "private/a.md"}.items():
        (checkout / "docs" / name).symlink_to(target)
    assert paths(workspace.build(PAGES)) == ["new.md", "tracked.mine.md"]


def authors(workspace):
    ran = workspace.run("audit", "--json")
    return [one["author"] for one in ran.json["findings"] if one["rule"] == "broken-link"], ran.err


def test_the_audit_says_why_it_has_no_authors(workspace, checkout, monkeypatch):
    workspace.write({"b.md": "[gone](gone.md)\n"})
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    assert "no author: git refuses" in authors(workspace)[1]


def test_blame_does_without_a_missing_list_of_commits_to_ignore(workspace, checkout):
    git(checkout, "config", "blame.ignoreRevsFile", ".git-blame-ignore-revs")
    assert authors(workspace)[0] == ["Writer"]


@pytest.mark.parametrize("key", ["core.fsmonitor", "filter.a=b.clean", "filter.a=b.process", "diff.a.textconv"])
def test_no_program_that_the_repositorys_config_names_is_run(workspace, checkout, tmp_path, key):
    workspace.write({".gitattributes": "*.md filter=a=b diff=a"}, under=".")
    git(checkout, "config", key, f"touch {tmp_path / 'ran'}; cat")
    git(checkout, "config", "filter.a=b.required", "true")
    assert (authors(workspace)[0], (tmp_path / "ran").exists()) == (["Writer"], False)
