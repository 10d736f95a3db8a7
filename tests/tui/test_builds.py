"""Projects that are empty, damaged, or being built meanwhile."""

import pytest

from kb import KbError, Project


async def test_empty_project_says_how_to_add_a_source_and_fills_when_one_is_built(browsing, workspace):
    async with browsing(project=workspace.project, size=(80, 24)) as user:
        assert "kb add docs/" in user.sees() and "Categories" not in user.sees()
        await user.press("slash", "u", "t", "tab")
        workspace.build()
        await user.notice_build()
        assert "no entries yet" in user.sees()
        workspace.build({"a.md": "# Alpha\n\nFirst words."})
        await user.notice_build()
        await user.press("enter")
        assert "kb add" not in user.sees() and "First words." in user.sees("#page")


async def test_damaged_store_names_the_way_out(browsing, workspace):
    workspace.project.make_state()
    workspace.project.store.write_bytes(b"not a database" * 100)
    async with browsing(project=workspace.project) as user:
        assert "--full" in user.sees() and "kb add" not in user.sees()


async def test_build_elsewhere_keeps_the_place_and_brings_the_news(browsing, workspace):
    workspace.build({"m.md": "# Maple\n\nOld words.", "n.md": "# Nutmeg\n\nOld spice."})
    async with browsing(project=workspace.project) as user:
        await user.press("enter", "j")
        workspace.write({"a.md": "# Acorn\n\nSmall.", "n.md": "# Nutmeg\n\nNew spice."})
        Project(workspace.folder).follower().build()
        await user.notice_build()
        assert "Acorn" in user.sees("#entries") and "▎Nutmeg" in user.sees("#entries")
        assert "New spice." in user.sees("#page")
        (workspace.folder / "docs/n.md").unlink()
        workspace.build()
        await user.notice_build()
        assert "removed this entry" in user.sees("#page") and "Nutmeg" not in user.sees()


def test_quiet_build_raises_its_error_and_prints_nothing(workspace, capsys):
    workspace.project.config.write_text("sources: [")
    with pytest.raises(KbError, match=r"kb\.yaml"):
        Project(workspace.folder).follower().build()
    assert capsys.readouterr() == ("", "")


def test_browse_in_a_pipe_points_to_the_other_commands(workspace):
    ran = workspace.run("browse")
    assert ran.status == 2 and "needs a terminal" in ran.err
