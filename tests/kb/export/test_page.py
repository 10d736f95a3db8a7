"""The page in real Chromium, from a static export and from `kb serve`."""

import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

# The server sends the same HTML and scripts, so what only they decide is tested once.
once = pytest.mark.parametrize("home", ["export"], indirect=True)


@pytest.fixture
def read(page, home, site):
    def visit(name):
        page.goto(f"{home}?entry={site.base.show(name).id}")
        expect(page.locator("article")).to_be_visible()
        return page.locator("article")

    return visit


def hits(page):
    return page.locator(".kb-hit")


def test_the_page_searches_filters_shows_an_entry_and_goes_back(page, home):
    page.goto(home)
    expect(page).to_have_title("Pots & <pans>")
    page.keyboard.press("Control+k")
    page.keyboard.insert_text("conv2d")
    page.get_by_label("Kind").select_option("mapping")
    expect(hits(page).first).to_contain_text("torch.nn.Conv2d")
    hits(page).first.click()
    expect(page.get_by_role("cell", name="kernel_size").first).to_be_visible()
    page.go_back()
    expect(page).to_have_url(f"{home}?q=conv2d&kind=mapping")
    expect(page.get_by_label("Kind")).to_have_value("mapping")


def test_the_page_browses_to_an_entry_in_either_language(page, home, site):
    page.goto(home)
    page.get_by_role("main").get_by_role(
        "link", name=site.base.show("nn.Conv2D").categories[0][-1], exact=True
    ).first.click()
    page.get_by_role("main").get_by_role("link", name="tinygrid.nn.Conv2D", exact=True).click()
    expect(page.locator("section.text")).to_have_attribute("lang", "en")
    page.get_by_role("link", name="中文").click()
    page.reload()
    expect(page.locator("section.text")).to_have_attribute("lang", "zh")


@once
def test_an_entry_has_its_formulas_drawn_and_its_html_as_text(page, home, site):
    page.goto(f"{home}?entry={site.base.show('bowls.md').id}")
    above, below = (page.locator("mfrac > *").nth(place).bounding_box() for place in (0, 1))
    assert above["y"] + above["height"] <= below["y"]
    page.goto(f"{home}?entry={site.base.show('markup.md').id}")
    expect(page.locator("article")).to_contain_text("Write <b id=x>needle</b> or <img src=x needle here.")
    assert page.locator("article :is(img, b, script, [href^=javascript])").count() == 0
    page.goto(f"{home}?entry=<b>gone</b>")
    expect(page.get_by_role("alert")).to_contain_text("no such page")


def test_pictures_show_and_an_svg_runs_no_script_even_at_its_own_address(page, read):
    pictures = read("wheel.md").get_by_role("img")
    expect(pictures.first).to_have_js_property("naturalWidth", 900)
    expect(pictures.last).to_have_js_property("naturalWidth", 60)
    colour = """(picture) => {
        const brush = new OffscreenCanvas(60, 20).getContext("2d");
        brush.drawImage(picture, 0, 0);
        return [...brush.getImageData(30, 10, 1, 1).data];
    }"""
    assert pictures.last.evaluate(colour) == [255, 0, 0, 255]
    pictures.last.click()
    page.wait_for_url(re.compile(r"\.svg"))
    assert page.evaluate("window.hacked") is None


@once
def test_merged_cells_tasks_footnotes_and_tabs_are_drawn(page, read):
    article = read("wheel.md")
    left = {text: article.get_by_text(text, exact=True).bounding_box()["x"] for text in ("Speed", "Low", "High", "90")}
    assert (left["Low"], left["High"]) == (left["Speed"], left["90"])
    assert [box.is_checked() for box in article.get_by_role("checkbox").all()] == [True, False]
    expect(article.get_by_text("Press the pedal.")).to_be_hidden()
    article.get_by_role("tab", name="Electric").click()
    expect(article.get_by_text("Press the pedal.")).to_be_visible()
    article.get_by_role("link", name="[1]").click()
    expect(article.get_by_text("With wet hands.")).to_be_in_viewport()
    assert not re.search(r"\$|\[\^|\[x\]", article.inner_text())


@once
@pytest.mark.parametrize("page", ["desktop", "phone"], indirect=True)
def test_code_is_coloured_and_copied_without_its_prompts_and_output(page, read):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    code = read("wheel.md").locator(".code")
    page.evaluate("window.board = navigator.clipboard")
    expect(code.locator(".code-comment")).to_have_text("# Slowly.")
    if page.viewport_size["width"] < 400:
        page.evaluate("delete Navigator.prototype.clipboard")  # As on plain HTTP.
        expect(code.get_by_role("button", name="Copy")).not_to_have_css("opacity", "0")
    code.get_by_role("button", name="Copy").click()
    expect(code.get_by_role("button", name="Copied")).to_be_attached()
    assert page.evaluate("board.readText()") == "import clay\nfor speed in (4, 9):  # Slowly.\n    spin(speed)"


def test_an_example_is_copied_with_its_imports_and_its_names_are_links(page, workspace, empty_site):
    guide = "# Use\n\n```python\nfrom tea import brew\n```\n\n```pycon\n>>> brew()\n1\n```"
    base = workspace.build({"tea/__init__.py": 'def brew():\n    """Steeps."""', "use.md": guide})
    workspace.run("export", empty_site.export)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"{empty_site.export_url}index.html?entry={base.show('use.md').id}")
    code = page.locator(".code").last
    code.get_by_role("button", name="Copy").click()
    expect(code.get_by_role("button", name="Copied")).to_be_attached()
    assert page.evaluate("navigator.clipboard.readText()") == "from tea import brew\nbrew()"
    code.get_by_role("link", name="brew").click()
    expect(page.locator("article")).to_contain_text("Steeps.")


@once
@pytest.mark.parametrize("page", ["phone"], indirect=True)
def test_a_link_to_a_section_gives_another_reader_the_same_language_and_section(page, read):
    read("nn.Conv2D").get_by_role("link", name="中文").tap()
    page.locator(".contents summary").tap()
    page.locator(".contents a", has_text="代码示例").tap()
    expect(page).to_have_url(re.compile(f"&lang=zh#{quote('代码示例')}$"))
    address = page.url
    page.evaluate("localStorage.clear()")
    page.goto("about:blank")
    page.goto(address)
    expect(page.get_by_role("heading", name="代码示例")).to_be_in_viewport()
    expect(page.locator("html")).to_have_attribute("lang", "en")


@once
def test_back_undoes_a_choice_of_language_and_returns_to_the_place(page, read):
    page.set_viewport_size({"width": 1280, "height": 400})
    text = read("nn.Conv2D").locator("section.text")
    page.get_by_role("link", name="中文").click()
    expect(text).to_have_attribute("lang", "zh")
    page.evaluate("scrollTo(0, 250)")
    page.get_by_label("阅读语言").select_option("en")
    expect(text).to_have_attribute("lang", "en")
    page.go_back()
    page.wait_for_function("() => scrollY === 250 && document.querySelector('section.text').lang === 'zh'")
    page.go_back()
    expect(text).to_have_attribute("lang", "en")
    expect(page.get_by_label("Read in")).to_have_value("en")


def test_another_language_opens_at_the_section_that_was_being_read(page, workspace, empty_site):
    def text(words, *titles):
        return "".join(
            f"{'##' if place else '#'} {title}\n\n" + f"{words}\n\n" * 40 for place, title in enumerate(titles)
        )

    english, chinese = text("Let it cool.", "Kiln", "Load", "Fire"), text("让它慢慢冷却。", "窑炉", "装窑", "烧制")
    base = workspace.build({"kiln_en.md": english, "kiln_cn.md": chinese})
    workspace.run("export", empty_site.export)
    page.goto(f"{empty_site.export_url}?entry={base.show('kiln_en.md').id}#fire")
    expect(page.get_by_role("heading", name="Fire")).to_be_in_viewport()
    page.get_by_label("Read in").select_option("zh")
    expect(page.get_by_role("heading", name="烧制")).to_be_in_viewport()
    expect(page).to_have_url(re.compile(f"&lang=zh#{quote('烧制')}$"))


def test_a_chosen_language_holds_for_hits_and_translations(page, home, read):
    read("slip_en.md")
    page.get_by_label("Read in").select_option("zh")
    expect(page.locator("h1")).to_have_text("泥浆")
    page.goto(f"{home}?q=clay.trim")
    expect(hits(page).first).to_contain_text("修整坯体。")
    for query, said in (("blade", "修整坯体。"), ("mesh80", "用水把黏土调稀")):
        page.goto(f"{home}?q={query}")
        hits(page).first.click()
        expect(page.locator("article")).to_contain_text(said)
    page.locator("article").get_by_role("link", name="Slip").click()
    expect(page.get_by_label("Read in")).to_have_value("en")
    expect(page.locator("h1")).to_have_text("Slip")


def test_a_filter_given_twice_keeps_both_values_and_a_hit_marks_its_words(page, home, site, marked):
    page.goto(f"{home}?q=reshape&kind=api&kind=mapping")
    expect(page.get_by_role("status")).to_have_text(
        f"{site.base.search('reshape', kind=['api', 'mapping']).total} results"
    )
    page.get_by_role("combobox", name="Search").fill("conv2d")
    expect(page).to_have_url(f"{home}?q=conv2d&kind=api&kind=mapping")
    page.goto(f"{home}?q=porcelian")
    hits(page).click()
    assert marked() == {"Porcelain"}


def test_the_sidebar_and_the_trail_follow_an_entry_in_a_translated_outline(page, workspace, empty_site):
    top = {"index.rst": "Pots\n====\n\n.. toctree::\n\n   about", "about.rst": "About\n====="}
    outlines = {"en": ("Guide", "Read these pages in order."), "cn": ("指南", "请按顺序阅读这些页面。")}
    index = "{}\n=====\n\n{}\n\n.. toctree::\n\n   kiln"
    pages = {f"guide/index_{code}.rst": index.format(*words) for code, words in outlines.items()}
    base = workspace.build(pages | {"guide/kiln.rst": "窑炉\n====\n\n让它慢慢冷却。", **top})
    workspace.run("export", empty_site.export)
    page.goto(f"{empty_site.export_url}?entry={base.show('kiln.rst').id}")
    expect(page.locator(".sidebar [aria-current]")).to_have_text("窑炉")
    expect(page.locator(".trail a").last).to_have_text("Guide")


def test_the_sidebar_shortens_the_names_of_any_language(page, workspace, empty_site):
    workspace.write({"api.yaml": "objects: [{heads: {method: h3}, language: rust}]"}, under=".")
    workspace.configure({"name": "docs", "path": "docs", "selectors": "api.yaml"})
    base = workspace.build({"a.html": '<h3 id="tea::Pot::pour">a</h3><h3 id="tea.Jug#rinse">b</h3>'})
    workspace.run("export", empty_site.export)
    for name in ("::pour", "#rinse"):
        page.goto(f"{empty_site.export_url}?entry={base.show(name.lstrip(':#')).id}")
        expect(page.locator(".sidebar [aria-current]")).to_have_text(name)


def test_the_sidebar_follows_a_rebuild(page, workspace, serving):
    workspace.build({"a.md": "# Old\n\nA wheel.", "b.md": "# Other\n\nA kiln."})
    with serving(workspace.folder) as address:
        page.goto(address)
        menu = page.get_by_role("navigation", name="Menu")
        menu.get_by_role("link", name="Old").click()
        expect(menu.locator("[aria-current]")).to_have_text("Old")
        workspace.build({"a.md": "# New\n\nA wheel."})
        menu.get_by_role("link", name="Other").click()
        expect(menu.get_by_role("link", name="New")).to_be_visible()
        expect(menu.locator("[aria-current]")).to_have_text("Other")
        workspace.build({"a.md": "# Newest\n\nA wheel."})
        page.get_by_role("combobox", name="Search").fill("wheel")
        expect(menu.get_by_role("link", name="Newest")).to_be_visible()


def test_a_mapping_leads_to_its_target_and_back(page, read, site):
    target = site.base.show("torch.sum").mappings[0].target_api
    read("torch.sum").get_by_role("link", name=target).click()
    expect(page.locator("h1")).to_contain_text(target)
    page.locator("article").get_by_role("link", name="torch.sum").click()
    expect(page.locator("h1")).to_contain_text("torch.sum")


def test_a_tag_leads_to_the_entries_that_have_it(page, read):
    read("cup03.md").get_by_role("link", name="basic-concept").click()
    expect(page.get_by_role("main").get_by_role("link", name="Cup 7")).to_be_visible()


def test_each_language_keeps_to_itself_and_the_choice_is_remembered(page, read):
    read("clay.throw").locator(".lead a").click()
    article = page.locator("article")
    expect(article).to_contain_text("How far the blade goes in.")
    assert "/proj/trim" not in article.inner_html()
    article.get_by_role("link", name="中文").click()
    expect(article).to_contain_text("修整坯体。")
    assert "blade" not in article.inner_text()
    expect(article.get_by_role("link", name="/proj/trim")).to_be_visible()
    expect(read("nn.Conv2D").locator("section.text")).to_have_attribute("lang", "zh")
    page.get_by_label("阅读语言").select_option("en")
    expect(page.locator("section.text")).to_have_attribute("lang", "en")


def test_back_returns_to_lists_as_they_were(page, home, site):
    path = "&".join(f"category={step}" for step in site.base.show("tiles/000.md").categories[0])
    for address, more, item, count in (
        (f"?{path}", "More entries", "main .entries a", 105),
        ("?q=mosaic", "More results", ".kb-hit", 20),
    ):
        page.goto(home + address)
        page.get_by_role("button", name=more).click()
        expect(page.locator(item)).to_have_count(count)
        page.locator(item).last.click()
        expect(page.locator("article")).to_contain_text("A mosaic.")
        page.go_back()
        expect(page.locator(item)).to_have_count(count)
        expect(page.locator(item).last).to_be_in_viewport()


@once
def test_a_reload_keeps_the_place_and_the_contents_follow_it(page, read):
    heading = read("bowls.md").get_by_role("heading", name="Item 40")
    heading.evaluate("(heading) => heading.scrollIntoView()")
    page.reload()
    expect(heading).to_be_in_viewport()
    contents = page.get_by_role("navigation", name="On this page")
    expect(contents.locator("[aria-current]")).to_have_text("Item 40")
    contents.get_by_role("link", name="Firing").click()
    expect(page.get_by_role("heading", name="Firing")).to_be_in_viewport()
    page.go_back()
    expect(heading).to_be_in_viewport()


def test_a_slow_entry_says_so_and_a_failed_one_can_be_tried_again(page, home):
    page.goto(f"{home}?q=porcelain")
    expect(hits(page)).to_have_count(1)
    held = []
    page.route(re.compile("/data/|/page/"), lambda route: held.append(route))
    hits(page).click()
    expect(page.get_by_role("status")).to_have_text("Loading…")
    for route in held:
        route.abort()
    page.unroute_all()
    expect(page.get_by_role("alert")).to_contain_text("could not be reached")
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_role("heading", name="Firing")).to_be_in_viewport()


@once
def test_a_phone_scrolls_only_down_and_has_the_notes_and_the_menu(page, read):
    page.set_viewport_size({"width": 320, "height": 640})
    for name in ("wheel.md", "nn.Conv2D", "torch.sum"):
        article = read(name)
        assert page.evaluate("document.documentElement.scrollWidth") <= 320
    note = article.locator("td:last-child").first.bounding_box()
    assert note["width"] > 200
    assert note["x"] + note["width"] <= 320
    page.get_by_role("button", name="Menu").click()
    menu = page.get_by_role("navigation", name="Menu")
    expect(menu.locator("[aria-current]")).to_have_text("torch.sum")
    menu.get_by_role("link", name="extra", exact=True).click()
    expect(page.locator("h1")).to_have_text("extra")
    expect(menu).to_be_hidden()


@once
@pytest.mark.parametrize("page", ["desktop", "phone"], indirect=True)
def test_axe_finds_nothing_serious_on_any_kind_of_page_in_light_and_dark(page, home, site, barriers):
    names = ("wheel.md", "nn.Conv2D", "torch.sum", "memory_pool.md")
    ids = [*(site.base.show(name).id for name in names), site.base.entries(kind="thread").entries[0].id]
    views = {f"?entry={key}": "article" for key in ids}
    views |= {"?": ".categories", "?category=extra": ".entries", "?q=grid": ".kb-hit", "?entry=gone": "[role=alert]"}
    found = []
    for address, part in views.items():
        page.goto(home + address)
        expect(page.locator(part).first).to_be_visible()
        for scheme, colour in (("light", "rgb(255, 255, 255)"), ("dark", "rgb(22, 24, 29)")):
            page.emulate_media(color_scheme=scheme)
            expect(page.locator("body")).to_have_css("background-color", colour)
            found += barriers()
    assert found == []
    page.get_by_role("button", name="Switch between light and dark").click()
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
