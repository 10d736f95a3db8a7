import pytest
import yaml

import kb
from kb.cli.app import run
from kb.config.load import load_config

COMMENTED = """\
# Our documentation
sources:
  # The manual
  - name: docs  # short
    path: docs
    exclude:
      - drafts/

  # Written by the support team
  - {name: faq, path: faq}  # flow

# Checked on every push
audit:
  math: katex
"""


@pytest.fixture(autouse=True)
def _folders(workspace, monkeypatch):
    for name in ("docs", "faq", "notes"):
        workspace.write({"index.md": f"# About {name}\n"}, under=name)
    monkeypatch.chdir(workspace.folder)


def sources(workspace):
    return yaml.safe_load(workspace.project.config.read_text("utf-8-sig"))["sources"]


def titles(folder):
    with kb.open(folder) as base:
        return sorted(entry.title for entry in base.entries().entries)


def test_added_folder_is_built_and_written_relative_to_the_project(workspace, monkeypatch):
    monkeypatch.chdir(workspace.folder / "docs")
    ran = workspace.run("add", "../notes/", "--json")
    assert ran.json["sources"] == [{"name": "notes", "location": "notes", "change": "added"}]
    assert ran.json["build"]["added"] == 2
    assert sources(workspace)[1] == {"name": "notes", "path": "notes"}
    assert titles(workspace.folder) == ["About docs", "About notes"]


@pytest.mark.parametrize("in_repository", [False, True])
def test_outside_folder_is_absolute_unless_one_repository_holds_both(workspace, tmp_path, in_repository):
    (tmp_path / "other").mkdir()
    if in_repository:
        (tmp_path / ".git").mkdir()
    workspace.run("add", "../other")
    assert sources(workspace)[1]["path"] == ("../other" if in_repository else (tmp_path / "other").resolve().as_posix())


def test_adding_twice_changes_nothing_and_flags_update_the_source(workspace):
    workspace.run("add", "notes", "--exclude", "*.tmp.md")
    before = workspace.project.config.read_text()
    assert workspace.run("add", workspace.folder / "notes").out == "Already there: notes.\n"
    assert workspace.project.config.read_text() == before
    assert workspace.run("add", "./notes", "--exclude", "old/", "--site", "mkdocs").out == "Changed notes.\n"
    assert sources(workspace)[1:] == [
        {"name": "notes", "path": "notes", "exclude": ["*.tmp.md", "old/"], "site": "mkdocs"}
    ]


def test_second_folder_of_one_name_gets_a_number(workspace):
    workspace.write({"a.md": "# A"}, under="v2/docs")
    workspace.run("add", "v2/docs")
    assert [source["name"] for source in sources(workspace)] == ["docs", "docs-2"]


@pytest.mark.parametrize("name", ["no", "1.10", "a #b", "文档【旧】", "[x]", "it's", "- x", "null"])
def test_any_folder_name_survives_yaml(workspace, name):
    workspace.write({"a.md": "# A"}, under=name)
    assert workspace.run("add", f"./{name}", "--exclude", name).status == 0
    added = load_config(workspace.project).sources[1]
    assert (added.name, added.path, added.exclude) == (name, name, (name,))


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["missing/folder"], "does not exist"),
        (["missing.md"], "does not exist"),
        (["no_such_package"], "kb add pypi:no_such_package"),
        ([""], "SOURCE is empty"),
        (["notes", "--subdir", "gone"], "does not exist"),
        (["notes", "--site", "hugo"], "github, mkdocs or sphinx"),
        (["notes", "--encoding", "klingon"], "unknown encoding"),
        (["notes", "--inspect"], "only for an installed"),
        (["notes", "--name", "docs"], "kb remove docs"),
        (["notes", "--name", "a:b"], "no colon"),
        (["docs", "--name", "guide"], 'already the source "docs"'),
        (["preset:none"], "oneflow, paddle, python"),
        (["preset:paddle", "--private"], "takes no settings"),
    ],
)
def test_failed_add_changes_nothing(workspace, arguments, said):
    workspace.build()
    before = workspace.project.config.read_bytes()
    ran = workspace.run("add", *arguments)
    assert (ran.status, said in ran.err) == (2, True), ran.err
    assert workspace.project.config.read_bytes() == before
    assert titles(workspace.folder) == ["About docs"]


def test_failed_first_add_leaves_no_project(tmp_path):
    assert run(["--project", str(tmp_path / "new" / "deep"), "add", "notes", "--subdir", "gone"]) == 2
    assert not (tmp_path / "new").exists()


def test_with_no_project_the_users_own_is_started(workspace, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert run(["add", "project/notes"]) == 0
    assert "started your personal project" in capsys.readouterr().err
    assert titles(None) == ["About notes"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_adding_and_removing_leave_the_rest_of_the_file_as_it_was(workspace, line_end):
    def saved(text):
        return text.replace("\n", line_end).encode()

    workspace.project.config.write_bytes(saved(COMMENTED))
    workspace.run("add", "notes")
    added = COMMENTED.replace("# flow\n", "# flow\n  - name: notes\n    path: notes\n")
    assert workspace.project.config.read_bytes() == saved(added)
    workspace.run("remove", "notes")
    assert workspace.project.config.read_bytes() == saved(COMMENTED)
    workspace.run("remove", "docs", "faq")
    comments = [line for line in COMMENTED.splitlines() if line.lstrip().startswith("#")]
    assert [line for line in workspace.project.config.read_text().splitlines() if "#" in line] == comments
    assert titles(workspace.folder) == []


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# Nothing yet",
        "---\n",
        "sources:",
        "sources: []  # none\naudit: {math: katex}\n",
        "sources: ~\n",
        "audit:\n  math: katex\n...\n",
        "\ufeffsources:\n-   name: docs\n    path: docs\n    url:\n",
        "sources:\n    -\n      name: docs\n      path: >-\n        docs\nlabels: {}\n",
        "sources:\n  - {name: docs, path: docs, exclude: one.md}\n",
    ],
)
def test_any_layout_with_a_line_for_each_source_can_be_edited(workspace, text):
    workspace.project.config.write_text(text, "utf-8")
    for arguments in (["notes"], ["docs"], ["docs", "--url", "https://example.org/a", "--exclude", "x"]):
        assert workspace.run("add", *arguments).status == 0
    assert workspace.run("remove", "notes").status == 0
    (docs,) = load_config(workspace.project).sources
    assert (docs.path, docs.url, docs.exclude[-1]) == ("docs", "https://example.org/a", "x")


def test_edit_that_would_change_another_source_is_refused(workspace):
    text = "sources:\n  - &docs {name: docs, path: docs}\n  - {<<: *docs, name: faq, path: faq}\n"
    workspace.project.config.write_text(text)
    for arguments in (["remove", "docs"], ["add", "docs", "--private"]):
        assert "by hand" in workspace.run(*arguments).err
    assert workspace.project.config.read_text() == text


def test_remove_takes_a_path_too_and_keeps_labels_and_files(workspace):
    labels = {"faq:index.md": []}
    workspace.configure({"name": "docs", "path": "docs"}, {"name": "help", "path": "faq"}, labels=labels)
    workspace.build()
    assert workspace.run("remove", "./faq/", "--json").json["sources"][0]["name"] == "help"
    assert titles(workspace.folder) == ["About docs"]
    assert load_config(workspace.project).labels == {"faq:index.md": ()}
    assert (workspace.folder / "faq" / "index.md").exists()


def test_unknown_name_lists_the_sources(workspace):
    ran = workspace.run("remove", "guide")
    assert (ran.status, "The sources are: docs." in ran.err) == (2, True)


def test_each_of_two_missing_sources_can_be_removed(workspace):
    workspace.configure({"name": "a", "path": "gone-a"}, {"name": "b", "path": "gone-b"})
    assert "removed a, but the build failed" in workspace.run("remove", "a").err
    assert workspace.run("remove", "b").status == 0
