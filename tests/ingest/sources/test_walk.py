"""Which files of a source are read."""

import os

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
