"""An author still finds what a site does not publish, and sees why it does not."""

import sqlite3
from contextlib import closing

import pytest

from kb.mcp.tools import Search, Show


@pytest.fixture
def base(workspace):
    built = workspace.build({"plan.md": "# Plan\n\nA walrus.\n", "done.md": "# Done\n\nAnother walrus.\n"})
    with closing(sqlite3.connect(workspace.project.store)) as db, db:
        db.execute("update entries set unpublished = 'draft' where title = 'Plan'")
    return built


def test_json_gives_the_reason(workspace, base):
    expected = {"Plan": "draft", "Done": None}
    assert {
        hit["title"]: hit["unpublished"] for hit in workspace.run("search", "walrus", "--json").json["hits"]
    } == expected
    assert {entry.title: entry.unpublished for entry in base.entries().entries} == expected
    assert base.show("plan.md").unpublished == "draft"


def test_commands_mark_a_draft_and_nothing_else(workspace, base):
    assert workspace.run("show", "plan.md").out.startswith("Plan (page, draft)\n")
    assert workspace.run("show", "done.md").out.startswith("Done (page)\n")
    found = workspace.run("search", "walrus").out
    assert "page, draft · docs:plan.md" in found and "page · docs:done.md" in found
    assert workspace.run("list").out == "page\tdocs:done.md\tDone\npage\tdocs:plan.md\t(draft) Plan\n"


def test_an_assistant_is_told_of_a_draft(base):
    assert "`docs:plan.md` (page, draft" in Search(query="walrus").answer(base)
    assert "page, draft" in Show(name="plan.md").answer(base)
