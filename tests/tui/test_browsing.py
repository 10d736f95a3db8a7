from rich.cells import cell_len


async def test_categories_have_counts_and_list_their_entries_under_an_introduction(browsing):
    async with browsing() as user:
        tree = [" ".join(line.strip("│▎▸▾ ").split()) for line in user.lines("#categories")]
        assert {"Tags", "Design docs 1", "Modules", "Mappings", "Parameters renamed 1", "Sources"} <= set(tree)
        assert "Where to start" in user.sees("#reader")
        await user.press("j")
        assert "How the system is built and why" in user.sees("#list")
        assert "Memory pool" in user.sees("#entries") and "Blocks are reused." in user.sees("#entries")
        assert "grid.scale" not in user.sees("#entries")
        assert "pool.take(64)" in user.sees("#reader")


async def test_keys_fold_categories_and_reach_the_last_row(browsing):
    async with browsing() as user:
        await user.click("Parameters renamed")
        assert "torch.mul" in user.sees("#entries")
        await user.press("h", "h")
        assert "Parameters renamed" not in user.sees("#categories")
        await user.press("l")
        assert "Parameters renamed" in user.sees("#categories")
        await user.press("G")
        assert "Rounding surprises" in user.sees("#entries") and "torch.mul" not in user.sees("#entries")


async def test_long_list_is_fetched_a_page_at_a_time(browsing, workspace):
    workspace.build({f"p{number:03}.md": f"# Page {number:03}\n\nBody {number}." for number in range(130)})
    async with browsing(project=workspace.project) as user:
        base, asked = user.app.library.base, []
        entries = base.entries
        base.entries = lambda **options: asked.append(options["offset"]) or entries(**options)
        await user.press("enter", "end")
        assert "Page 129" in user.sees("#entries") and "Body 129." in user.sees("#reader")
        assert asked and 40 not in asked


async def test_panes_give_way_in_a_small_terminal(browsing):
    async with browsing(size=(80, 24)) as user:

        def shown():
            return [name for name in ("categories", "list", "reader") if user.app.screen.query_one(f"#{name}").region]

        assert shown() == ["categories", "list"]
        await user.press("j", "enter")
        assert shown() == ["list", "reader"]
        await user.press("enter")
        assert shown() == ["reader"] and "pool.take(64)" in user.sees() and "? Help" in user.sees()
        await user.click("esc", "KeyBar")
        assert shown() == ["list", "reader"]
        await user.pilot.resize_terminal(200, 50)
        await user.settle()
        assert shown() == ["categories", "list", "reader"] and "Limits" in user.sees("#contents")
        await user.press("z")
        assert shown() == ["reader"]


async def test_chinese_lines_up_with_the_borders(browsing, workspace):
    workspace.build({"a.md": f"# {'很长的标题' * 12}\n\nx{'张量的形状，' * 40}"})
    async with browsing("形状", project=workspace.project, size=(80, 24)) as user:
        lines = user.lines()
        assert {cell_len(line) for line in lines} == {80}
        assert all(line.endswith("│") for line in lines[2:-2])
        assert len({cell_len(line[: line.index("││")]) for line in lines[2:-2]}) == 1


async def test_help_palette_and_theme(browsing):
    async with browsing(size=(100, 50)) as user:
        dark = user.style_of("Everything").color
        await user.press("question_mark")
        assert "Switch language" in user.sees() and "Tag the unsure pages" in user.sees()
        await user.press("escape", "ctrl+p")
        await user.type("light and dark")
        await user.press("enter")
        assert user.app.theme == "kb-light" and sum(user.style_of("Everything").color.triplet) < sum(dark.triplet)
        await user.press("ctrl+p")
        await user.type("parameters renamed")
        await user.press("enter")
        assert "torch.mul" in user.sees("#entries") and "grid.shift" not in user.sees("#entries")
