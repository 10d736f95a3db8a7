"""The widget and the page in real Chromium, from a static export and from `kb serve`."""

import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

HOST_PAGE = """<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'self'"><title>Host</title>
<script type="module" src="/proj/search/kb-widget.js"></script><body>{}</body>"""
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser(site):
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not on PATH")
    for path, body in {
        "": "",
        "glaze/": "Glazes",
        "placed/": '<nav><kb-search data-kind="api"></kb-search></nav>',
    }.items():
        (site.folder / "proj" / path).mkdir(exist_ok=True)
        (site.folder / "proj" / path / "index.html").write_text(HOST_PAGE.format(body))
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=program, args=["--no-sandbox"])
        yield launched
        launched.close()


@pytest.fixture
def page(browser):
    """No script may fail, and nothing may be asked of another host."""
    opened, faults = browser.new_page(locale="en-US"), []
    opened.on("pageerror", lambda error: faults.append(error))
    opened.on("request", lambda request: request.url.startswith("http://127.0.0.1:") or faults.append(request.url))
    yield opened
    opened.close()
    assert not faults


@pytest.fixture
def widget(page, site):
    page.goto(f"{site.url}proj/")
    page.keyboard.press("Control+k")
    expect(page.get_by_role("combobox", name="Search")).to_be_focused()
    return page


@pytest.fixture(scope="module", params=["export", "serve"])
def home(request, site):
    if request.param == "export":
        yield site.export_url
        return
    command = [
        sys.executable,
        "-m",
        "kb",
        "--project",
        site.project,
        "serve",
        "--port",
        "0",
        "--title",
        "Pots & <pans>",
    ]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://\S+", server.stderr.readline())[0]
        finally:
            server.terminate()


def hits(page):
    return page.locator(".kb-hit")


def test_an_english_query_leads_to_the_published_section(widget, site):
    widget.keyboard.type("cobalt ladle")
    expect(hits(widget).first.locator("mark")).to_have_text(["ladles", "cobalt"])
    widget.keyboard.press("Enter")
    expect(widget).to_have_url(f"{site.url}proj/glaze/#mixing-colours")


def test_enter_before_the_hits_arrive_opens_the_best_one_at_its_section(widget):
    widget.keyboard.type("porcelain")
    widget.keyboard.press("Enter")
    expect(widget.get_by_role("heading", name="Firing")).to_be_in_viewport()
    assert "/proj/search/index.html?entry=" in widget.url


def test_an_input_method_composes_in_peace(widget, site):
    session = widget.context.new_cdp_session(widget)
    widget.clock.install()
    session.send("Input.imeSetComposition", {"text": "teacup", "selectionStart": 6, "selectionEnd": 6})
    for key in ("Enter", "Escape"):
        widget.locator("input").dispatch_event("keydown", {"key": key, "isComposing": True})
    widget.clock.run_for(2000)
    assert widget.get_by_role("status").text_content() == ""
    session.send("Input.insertText", {"text": "缓慢降温"})
    expect(hits(widget).first.locator("mark")).to_have_text("缓慢降温")
    assert widget.url == f"{site.url}proj/"


def test_html_in_a_hit_stays_text(widget):
    widget.keyboard.insert_text("needle write")
    expect(hits(widget).first).to_contain_text("Write <b id=x>needle</b> or <img src=x needle here.")
    expect(hits(widget).first).to_contain_text("& <b>pins</b>")
    assert widget.locator("img, b").count() == 0


def test_the_keyboard_walks_the_hits_and_loads_more(widget):
    widget.keyboard.insert_text("teacup")
    expect(widget.get_by_role("status")).to_have_text("14 results")
    for _ in range(10):
        widget.keyboard.press("ArrowDown")
    expect(hits(widget)).to_have_count(14)
    expect(widget.locator("input")).to_have_attribute("aria-activedescendant", "kb-hit-10")
    expect(hits(widget).nth(10)).to_have_attribute("aria-selected", "true")
    widget.keyboard.press("Escape")
    expect(widget.get_by_role("dialog")).to_be_hidden()


def test_a_placed_widget_fetches_nothing_until_opened_and_starts_with_its_filter(page, site):
    site.requests.clear()
    page.goto(f"{site.url}proj/placed/")
    expect(page.locator("kb-search")).to_have_count(1)
    assert [path for path in site.requests if "search" in path] == ["/proj/search/kb-widget.js"]
    page.get_by_role("button", name="Search").click()
    page.keyboard.insert_text("teacup")
    expect(page.get_by_role("status")).to_have_text("Nothing matches “teacup”")
    page.get_by_label("Kind").select_option("")
    expect(page.get_by_role("status")).to_have_text("14 results")


def test_the_widget_fits_a_phone_and_follows_the_sites_dark_mode(widget):
    widget.set_viewport_size({"width": 340, "height": 640})
    widget.keyboard.insert_text("reshape")
    expect(hits(widget).first).to_be_visible()
    assert widget.locator(".kb-results").evaluate("box => box.scrollWidth <= box.clientWidth && box.clientWidth <= 340")
    expect(widget.get_by_role("dialog")).to_have_css("background-color", "rgb(255, 255, 255)")
    widget.evaluate("document.body.style.color = '#eee'")
    expect(widget.get_by_role("dialog")).to_have_css("background-color", "rgb(22, 24, 29)")


def test_a_failed_fetch_is_told_and_tried_again(widget):
    widget.route("**/data/*", lambda route: route.abort())
    widget.keyboard.insert_text("cobalt")
    expect(widget.get_by_role("status")).to_contain_text("Search failed")
    widget.unroute("**/data/*")
    widget.keyboard.type(" ")
    expect(hits(widget)).to_have_count(1)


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
    page.get_by_role("link", name=site.base.show("nn.Conv2D").categories[0][-1], exact=True).first.click()
    page.get_by_role("link", name="tinygrid.nn.Conv2D", exact=True).click()
    expect(page.locator("section.text")).to_have_attribute("lang", "en")
    page.get_by_role("link", name="中文").click()
    page.reload()
    expect(page.locator("section.text")).to_have_attribute("lang", "zh")


def test_an_entry_has_its_formulas_drawn_and_its_html_as_text(page, home, site):
    page.goto(f"{home}?entry={site.base.show('bowls.md').id}")
    above, below = (page.locator("mfrac > *").nth(place).bounding_box() for place in (0, 1))
    assert above["y"] + above["height"] <= below["y"]
    page.goto(f"{home}?entry={site.base.show('markup.md').id}")
    expect(page.locator("article")).to_contain_text("Write <b id=x>needle</b> or <img src=x needle here.")
    assert page.locator("article :is(img, b, script, [href^=javascript])").count() == 0
    page.goto(f"{home}?entry=<b>gone</b>")
    expect(page.get_by_role("alert")).to_contain_text("no such page")
