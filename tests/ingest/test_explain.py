"""kb status PATH."""

from unicodedata import normalize

import pytest

FILES = {
    "a.md": "# A",
    "drafts/b.md": "# B",
    "old.md": "# Old",
    ".gitignore": "old.md",
    ".hidden/c.md": "# C",
    "env/pyvenv.cfg": "",
    "env/d.md": "# D",
    "notes.doc": "",
    "gbk.md": "# 标题".encode("gbk"),
    "data.json": "{}",
    "lib/__init__.py": "",
    "lib/_own.py": "x = 1",
    normalize("NFD", "café/été.md"): "# Summer",
}


@pytest.fixture
def built(workspace, monkeypatch):
    monkeypatch.chdir(workspace.folder)
    workspace.configure({"name": "docs", "path": "docs", "exclude": ["drafts/"]})
    workspace.build(FILES)
    workspace.write({"new.md": "# New"})
    return workspace


@pytest.mark.parametrize(
    ("path", "said"),
    [
        ("docs/drafts/b.md", 'Its folder drafts matches "exclude"'),
        ("docs:old.md", ".gitignore, and git does not track it"),
        (".hidden/c.md", "Its folder .hidden is hidden"),
        ("docs/env/d.md", "holds pyvenv.cfg"),
        ("docs/notes.doc", "does not read files of this type"),
        ("docs/gbk.md", "not valid utf-8"),
        ("docs/data.json", "holds no page"),
        ("docs/lib/_own.py", "no public API"),
        ("docs/new.md", "Run `kb build`"),
        ("docs/gone.md", "does not exist"),
        ("kb.yaml", "in no source"),
    ],
)
def test_it_says_why_a_file_is_not_in_the_store(built, path, said):
    out = built.run("status", path).out
    assert "is not in the store." in out
    assert said in out


def test_it_counts_the_entries_of_a_file_and_of_a_folder(built):
    assert built.run("status", "docs/a.md").out == "docs:a.md is in the store, with 1 entry.\n"
    found = built.run("status", "docs/café", "--json").json
    assert (found["source"], found["entries"], found["reason"]) == ("docs", 1, None)


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_path_matches_however_its_accents_are_encoded(built, form):
    path = normalize(form, "café/été.md")
    assert built.run("status", path, "--json").json["entries"] == 1
    assert {built.run("show", start + path, "--json").json["title"] for start in ("", "docs:", "docs/")} == {"Summer"}
