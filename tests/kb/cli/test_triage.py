import pytest

FILES = {
    "design/memory/pool.md": "# Pool [v2]\n\nBlocks wait here.\n",
    "odd one.md": "# Overview of `<b>` \x1b[2J\n\nSome words.\n",
    "CHANGELOG.md": "# Changes\n\nMany.\n",
}


@pytest.fixture
def project(workspace):
    workspace.configure(topics=["deep-learning"])
    workspace.build(FILES)
    return workspace


def test_lists_only_the_unsure_pages_with_the_guess_and_why(project):
    ran = project.run("triage")
    assert ran.out.startswith("docs:odd one.md  Overview of <b> ␛[2J\n  Some words.\n  basic-concept? (")
    assert '- its title or file name has "overview"' in ran.out
    assert "pool.md" not in ran.out
    assert "basic-concept   What a newcomer reads first" in ran.err
    assert (ran.status, "1 page to decide" in ran.err) == (0, True)


def test_all_lists_every_page(project):
    rows = project.run("triage", "--all", "--json").json
    assert [(row["path"], row["tag"], row["sure"]) for row in rows] == [
        ("CHANGELOG.md", None, False),
        ("design/memory/pool.md", "design-doc", True),
        ("odd one.md", "basic-concept", False),
    ]


def test_nothing_to_decide_is_no_failure(workspace):
    workspace.build({"CHANGELOG.md": FILES["CHANGELOG.md"]})
    ran = workspace.run("triage")
    assert (ran.status, ran.out, ran.err) == (0, "", "No page is waiting for a decision.\n")


def test_inventory_is_linked_and_grouped_by_tag_and_topic(project, monkeypatch):
    monkeypatch.chdir(project.folder)
    lines = [line for line in project.run("triage", "--format", "markdown").out.splitlines() if line]
    assert lines[1:6] == [
        "3 pages: 1 tagged, 1 unsure, 1 with no tag.",
        "## Design docs · 设计文档",
        "### Memory · 内存管理",
        r"- [Pool \[v2\]](docs/design/memory/pool.md) `docs:design/memory/pool.md`",
        "## Basic concepts · 基本概念",
    ]
    assert "(docs/odd%20one.md) `docs:odd one.md` **unsure**" in lines[6]
    assert lines[7:] == ["## No tag", "- [Changes](docs/CHANGELOG.md) `docs:CHANGELOG.md`"]


def test_inventory_links_to_the_published_page(project):
    project.configure({"name": "docs", "path": "docs", "url": "https://example.org/p", "site": "mkdocs"})
    project.build()
    assert "(https://example.org/p/design/memory/pool/)" in project.run("triage", "--format", "markdown").out
