async def test_api_has_its_signature_parameters_formula_and_highlighted_code(browsing):
    async with browsing("grid.scale") as user:
        page = user.sees("#page")
        assert "grid.scale(x, factor=2)" in page and "factor (float) - How much larger they get." in page
        assert "y = α x²" in page
        assert user.style_of("import", "#page").color != user.style_of("Multiply", "#page").color


async def test_long_signature_fills_its_lines_and_loses_no_parameter(browsing, workspace):
    names = [f"option_{number}=None" for number in range(12)]
    workspace.build({"f.rst": f"f\n=\n\n.. py:function:: lib.f({', '.join(names)})\n\nDoes it all.\n"})
    async with browsing("lib.f", project=workspace.project, size=(80, 24)) as user:
        await user.press("enter")
        assert all(name in user.sees("#page") for name in names)
        assert sum("option_" in line for line in user.lines("#page")) == 3


async def test_mapping_has_its_sides_next_to_each_other_and_leads_to_its_target(browsing):
    async with browsing("torch.mul", size=(80, 24)) as user:
        await user.press("enter")
        assert user.find("torch.mul(input, other)")[1] == user.find("grid.scale(x, factor=2)")[1]
        await user.press("n", "n", "enter")
        assert "Multiply every cell" in user.sees("#page")
        await user.press("f")
        await user.type("torch")
        await user.press("enter")
        assert "torch.mul → grid.scale" in user.lines("#page")[0]


async def test_links_are_followed_to_their_section_and_back_and_forward(browsing):
    async with browsing("Memory pool") as user:
        await user.press("enter", "n", "enter")
        assert "Eviction" in user.lines("#page")[0]
        await user.press("j", "j", "j")
        left = user.lines("#page")[0]
        await user.press("b")
        assert "Blocks are reused" in user.sees("#page")
        await user.press("B")
        assert user.lines("#page")[0] == left and "Closing paragraph 0" in "".join(user.lines("#page")[:2])
        await user.press("b")
        await user.click("paper", "#page")
        assert user.opened_urls == ["https://example.org/paper"]
        await user.click("grid.scale", "#page")
        assert "Multiply every cell" in user.sees("#page")


async def test_discussion_is_reached_from_the_api_that_it_names(browsing):
    async with browsing("grid.shift") as user:
        await user.click("Rounding surprises", "#page")
        assert "Does grid.shift round?" in user.sees("#page")


async def test_one_key_switches_the_language_of_apis_and_pages_and_it_stays(browsing):
    async with browsing("overboard") as user:
        await user.press("L")
        assert "最旧的内存块" in user.sees("#page")
        await user.read("grid.scale")
        assert "把每个单元格" in user.sees("#page")
        await user.press("L")
        assert "Multiply every cell" in user.sees("#page") and "单元格" not in user.sees("#page")


async def test_long_page_is_laid_out_lazily_and_scrolls_without_losing_a_line(browsing, workspace):
    sections = "".join(f"## Part {number}\n\n{'word ' * (number % 7 * 20)}end{number}\n\n" for number in range(200))
    rows = "".join(f"| row{number} | {'x' * (number % 9)} |\n" for number in range(300))
    workspace.build({"long.md": f"# Long\n\n{sections}## Table\n\n| Key | Value |\n|---|---|\n{rows}"})
    async with browsing("Long", project=workspace.project, size=(80, 24)) as user:
        await user.press("enter", "t")
        await user.type("part 150")
        await user.press("enter")
        before = [line[:-1] for line in user.lines("#page")]
        assert before[0].strip() == "Part 150"
        await user.press("pageup")
        assert [line[:-1] for line in user.lines("#page")][-2:] == before[:2]
        await user.press("pagedown", "right_square_bracket")
        assert "Part 151" in user.lines("#page")[0]
        await user.press("G")
        assert "row299" in user.sees("#page") and "docs:long.md" in user.sees("#page")
        assert len(user.app.screen.reader.page._laid._lines) < 40


async def test_contents_beside_the_page_can_be_clicked(browsing):
    async with browsing("Filler", size=(190, 24)) as user:
        await user.click("Eviction", "#contents")
        assert "Eviction" in user.lines("#page")[0]


async def test_name_example_and_selection_are_copied(browsing):
    async with browsing("grid.scale") as user:
        await user.press("y")
        assert user.app.clipboard == "grid.scale"
        await user.press("c")
        assert user.app.clipboard == "import grid\nfor n in (1, 2):\n    grid.scale(n)"
        await user.read("Memory pool")
        await user.press("c", "down", "enter")
        assert user.app.clipboard == "pool.give_back(64)"
        x, y = user.find("Blocks are", "#page")
        await user.pilot.mouse_down(offset=(x, y))
        await user.pilot.hover(offset=(x + 9, y))
        await user.pilot.mouse_up(offset=(x + 9, y))
        await user.press("ctrl+c")
        assert user.app.clipboard.startswith("Blocks ar") and "reused" not in user.app.clipboard


async def test_document_text_is_never_markup(browsing, workspace):
    nasty = "list[int] [/tmp] [i \x1b[31m"
    shown = nasty.replace("\x1b", "␛")
    workspace.build(
        {"[b]x[i/a.md": f"# {nasty}\n\nneedle {nasty}\n\n## [/b] {nasty}\n\n[[/u]](https://example.org/[/a])"}
    )
    async with browsing("needle", project=workspace.project, size=(190, 30)) as user:
        assert user.sees("#entries").count(shown) == 2
        assert shown in user.lines("#reader")[0] and f"needle {shown}" in user.sees("#page")
        assert "list[int] [/tmp]" in user.sees("#contents")
        await user.press("y", "t")
        assert f"[/b] {shown}" in user.sees("Choices")
        await user.press("escape", "f")
        assert "[/u]" in user.sees("Choices")
        await user.press("escape", "ctrl+p")
        await user.type("[b]x")
        assert "Go to docs › [b]x[i" in user.sees()
        await user.press("enter")
        assert "[b]x[i" in user.sees("#top") and "[b]x[i" in user.lines("#list")[0] and "\x1b" not in user.sees()


async def test_types_and_names_in_examples_are_followed_from_the_keyboard(browsing, workspace):
    code = 'class Pot:\n    """Holds."""\ndef brew():\n    """Steeps."""\ndef pour(pot: Pot):\n    """Pours.\n\n'
    workspace.build({"tea/__init__.py": code + '    >>> from tea import brew\n    >>> pour(brew())\n    """'})
    async with browsing("tea.pour", project=workspace.project) as user:
        await user.press("enter", "n", "enter")
        assert "Holds." in user.sees("#page")
        await user.press("b", "n", "n", "n", "enter")
        assert "Steeps." in user.sees("#page")
        await user.press("b", "c")
        assert user.app.clipboard == "from tea import pour\nfrom tea import brew\npour(brew())"


async def test_chosen_language_holds_for_hits_and_categories_and_back_undoes_it(browsing, workspace):
    index = "{}\n======\n\n.. toctree::\n\n   {}\n"
    pages = {"index_en": index.format("Firing", "kiln_en"), "index_cn": index.format("烧制指南", "kiln_cn")}
    pages |= {"kiln_en": "Kiln\n====\n\nLet it cool.", "kiln_cn": "窑炉\n====\n\n让它冷却。"}
    workspace.build({"index.rst": index.format("Pots", "fire/index_en")} | {f"fire/{k}.rst": pages[k] for k in pages})
    async with browsing("cool", project=workspace.project) as user:
        await user.press("enter", "L")
        assert "让它冷却" in user.sees("#page") and "烧制指南" in user.sees("#categories")
        await user.press("b")
        assert "Let it cool" in user.sees("#page") and "Firing" in user.sees("#categories")
        await user.press("L")
        await user.read("let it")
        assert "让它冷却" in user.sees("#page")
