"""Which files of a source are read."""

import os
import subprocess
from unicodedata import normalize

import pytest
import yaml

from kb import limits


def paths(base):
    return sorted(entry.path for entry in base.entries().entries)


def test_ignored_excluded_and_generated_files_are_skipped(workspace):
    workspace.configure({"name": "docs", "path": "docs", "exclude": ["drafts/", "*.tmp.md"]})
    skipped = ["drafts/a.md", "a.tmp.md", "old.md", "sub/local.md", "node_modules/a.md", "env/a.md", "_build/a.md"]
    skipped += [".git/a.md", "build/lib/a.md", "._a.md"]
    kept = [".github/CONTRIBUTING.md", "README.MD", "local.md", "sub/build/how.md", "sub/old.md", "【新】 a b.md"]
    markers = {
        ".gitignore": b"\xef\xbb\xbfold.md\r\n!\r\n",
        "sub/.gitignore": "local.md\n!old.md",
        "env/pyvenv.cfg": "",
    }
    assert paths(workspace.build(dict.fromkeys(skipped + kept, "# A") | markers | {"package.json": "{}"})) == kept


def test_the_repositorys_ignore_file_counts_unless_it_hides_the_source(workspace):
    workspace.write({".git/HEAD": "", ".gitignore": "docs/made/"}, under=".")
    assert paths(workspace.build({"a.md": "# A", "made/b.md": "# B"})) == ["a.md"]
    workspace.write({".gitignore": "docs/"}, under=".")
    assert paths(workspace.build()) == ["a.md", "made/b.md"]


def test_links_that_loop_or_leave_the_source_are_skipped(workspace):
    workspace.write({"private.md": "# Private"}, under="outside")
    workspace.write({"a.md": "# A"})
    docs = workspace.folder / "docs"
    for name, target in {
        "loop": ".",
        "self.md": "self.md",
        "out": "../outside",
        "out.md": "../outside/private.md",
    }.items():
        (docs / name).symlink_to(target)
    (docs / "b.md").symlink_to("a.md")
    os.mkfifo(docs / "pipe.md")
    assert paths(workspace.build()) == ["a.md", "b.md"]


def test_a_huge_file_and_a_name_that_is_not_text_are_warnings(workspace):
    workspace.write({"huge.md": "", os.fsdecode(b"\xff.md"): "# A", "good.md": "# Good"})
    os.truncate(workspace.folder / "docs/huge.md", limits.FILE_BYTES + 1)
    base = workspace.build()
    assert paths(base) == ["good.md"]
    assert ["Rename it" in w.message or "64 MB" in w.message for w in base.status().warnings] == [True, True]


def test_a_source_may_be_one_file(workspace):
    workspace.configure({"name": "one", "path": "docs/a.md"})
    assert paths(workspace.build({"a.md": "# A", "b.md": "# B"})) == ["a.md"]


@pytest.mark.parametrize("page", ["build/linux/setup.md", "site/a/b.rst", "dist/a/how.mdx", "build/lib/a.md"])
def test_pages_in_a_folder_named_as_output_are_read(workspace, page):
    made = {"build/html/.buildinfo": "", "build/html/copy.md": "# Copy", "build/doctrees/environment.pickle": ""}
    assert paths(workspace.build({"conf.py": "", page: "Words.", **made})) == [page]


def test_pages_in_a_packaged_copy_are_skipped_with_a_warning(workspace):
    base = workspace.build({"setup.py": "", "build/lib/p/a.md": "# A", "build/lib/p/__init__.py": "def f(): ..."})
    assert (paths(base), [warning.path for warning in base.status().warnings]) == ([], ["build/lib/"])


def test_what_git_tracks_is_read_though_it_is_ignored(workspace):
    kept = ["a.gen.md", "made/deep/kept.md"]
    workspace.write(dict.fromkeys([*kept, "b.gen.md", "made/other.md"], "# A") | {".gitignore": "*.gen.md\nmade/"})
    git = ["git", "-C", workspace.folder, "-c", "user.name=A", "-c", "user.email=a@example.org"]
    for arguments in (["init", "-q"], ["add", "-f", "docs/.gitignore", *(f"docs/{name}" for name in kept)]):
        subprocess.run([*git, *arguments], check=True)
    assert paths(workspace.build()) == kept
    subprocess.run([*git, "commit", "--no-gpg-sign", "-qm", "Write"], check=True)
    workspace.configure({"name": "clone", "git": str(workspace.folder), "subdir": "docs"})
    assert paths(workspace.build()) == kept


@pytest.mark.parametrize(("typed", "saved"), [("NFC", "NFD"), ("NFD", "NFC")])
def test_a_pattern_matches_however_its_accents_are_encoded(workspace, typed, saved):
    workspace.configure({"name": "docs", "path": "docs", "exclude": [normalize(typed, "café/")]})
    files = {normalize(saved, name): "# A" for name in ("café/a.md", "été.md", "b.md")}
    assert paths(workspace.build(files | {".gitignore": normalize(typed, "été.md")})) == ["b.md"]


@pytest.mark.parametrize("name", ["old/a.md", "[旧] a*.md"])
def test_the_advice_for_one_file_in_another_encoding_leaves_the_others_alone(workspace, name):
    (warning,) = workspace.build({name: "# 标题".encode("gbk"), f"new/{name}": "# 新的"}).status().warnings
    workspace.configure({"name": "docs", "path": "docs", **yaml.safe_load(warning.message.split("`")[1])})
    base = workspace.build()
    assert ({entry.title for entry in base.entries().entries}, base.status().warnings) == ({"标题", "新的"}, [])


def test_the_last_pattern_gives_the_encoding_and_an_unknown_one_is_refused(workspace):
    workspace.configure({"name": "docs", "path": "docs", "encoding": {"*.md": "gb18030", "old/*.md": "big5"}})
    base = workspace.build({"a.md": "# 标题".encode("gbk"), "old/b.md": "# 標題".encode("big5")})
    assert {entry.title for entry in base.entries().entries} == {"标题", "標題"}
    workspace.configure({"name": "docs", "path": "docs", "encoding": {"*.md": "klingon"}})
    assert 'unknown encoding "klingon"' in workspace.run("build").err


def test_a_data_set_in_jsonl_is_not_read_whole(workspace):
    thread = '{"number": 1, "title": "Pool", "body": "", "url": "https://github.com/a/b/issues/1"}'
    workspace.write({"data.jsonl": '{"text": "a"}\n', "threads.jsonl": thread})
    os.truncate(workspace.folder / "docs/data.jsonl", limits.FILE_BYTES + 1)
    base = workspace.build()
    assert (paths(base), base.status().warnings) == (["threads.jsonl"], [])


def test_folders_that_are_nested_too_deeply_are_skipped_with_a_warning(workspace):
    deep = "d/" * 600
    base = workspace.build({"a.md": "# A", f"{deep}z.md": "# Z", f"{deep}z.py": ""})
    assert (paths(base), ["64 folders deep" in one.message for one in base.status().warnings]) == (["a.md"], [True])
    assert "64 folders deep" in workspace.run("status", f"docs:{deep}z.md").out
    assert "does not exist" in workspace.run("status", f"docs:{'e/' * 1200}z.md").out
    assert "64 folders deep" in workspace.run("audit", workspace.folder / "docs").out
