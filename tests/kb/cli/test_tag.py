import shutil

import pytest

CONFIG = "# Ours.\ntopics: [deep-learning]\nsources:\n  - {name: docs, path: docs}  # All of it.\n"
PAGE = "# Pool\n\nBlocks wait here.\n"


@pytest.fixture
def project(workspace):
    workspace.project.config.write_text(CONFIG)
    workspace.build({"design/a.md": PAGE, "misc/b.md": PAGE, "misc/c.md": PAGE, "x.rst": ".. py:function:: lib.f()\n"})
    return workspace


def config(project):
    return project.project.config.read_text("utf-8")


def test_decision_is_saved_with_the_comments_and_outlives_the_store(project):
    assert project.run("tag", "b.md", "基本概念", "Memory").status == 0
    assert config(project) == CONFIG + 'labels:\n  "docs:misc/b.md": [basic-concept, memory]\n'
    project.close()
    shutil.rmtree(project.project.state)
    assert project.build().show("misc/b.md").tags == ["basic-concept", "design-doc", "memory"]


def test_second_decision_replaces_the_first(project):
    project.run("tag", "misc/b.md", "dev-standard")
    (row,) = project.run("tag", "docs:misc/b.md", "advanced-usage", "--json").json
    assert (row["tag"], row["by"], config(project).count("b.md")) == ("advanced-usage", "label", 1)


@pytest.mark.parametrize("name", ["docs:misc/*.md", "docs:misc", "misc/"])
def test_one_decision_covers_a_folder(project, name):
    rows = project.run("tag", name, "dev-standard", "--json").json
    assert [(row["path"], row["by"]) for row in rows] == [("misc/b.md", "label"), ("misc/c.md", "label")]


def test_none_overrules_a_place_and_remove_gives_it_back(project):
    assert project.run("tag", "design/a.md", "--none", "--json").json[0]["tag"] is None
    assert project.run("tag", "design/a.md", "--remove", "--json").json[0]["by"] == "place"
    assert config(project) == CONFIG


def test_label_of_a_deleted_page_can_be_removed(project):
    project.run("tag", "misc/b.md", "dev-standard")
    (project.folder / "docs/misc/b.md").unlink()
    assert "matches no page" in project.run("build").err
    assert project.run("tag", "docs:misc/b.md", "--remove").status == 0
    assert config(project) == CONFIG


def test_without_tags_it_explains_and_changes_nothing(project):
    assert 'it is in the folder "design"' in project.run("tag", "design/a.md").out
    assert config(project) == CONFIG


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        (["misc/b.md", "desing"], 2, "is no tag or topic"),
        (["nowhere.md", "design-doc"], 1, "nowhere.md"),
        (["lib.f", "design-doc"], 2, "only pages take tags"),
        (["misc/b.md", "--remove"], 1, "has no label"),
        (["misc/b.md", "design-doc", "--none"], 2, "only one of them"),
    ],
)
def test_wrong_call_changes_nothing(project, arguments, status, said):
    ran = project.run("tag", *arguments)
    assert (ran.status, said in ran.err, config(project)) == (status, True, CONFIG)
