"""The widget in real Chromium, on good networks and bad."""

import os
import re

import pytest
from playwright.sync_api import expect


@pytest.fixture
def widget(page, site):
    page.goto(f"{site.url}proj/")
    page.keyboard.press("Control+k")
    expect(page.get_by_role("combobox", name="Search")).to_be_focused()
    return page


def hits(page):
    return page.locator(".kb-hit")


def test_an_english_query_leads_to_the_published_section_and_marks_its_words(widget, site, marked):
    widget.keyboard.type("cobalt ladle")
    expect(hits(widget).first.locator("mark")).to_have_text(["ladles", "cobalt"])
    widget.keyboard.press("Enter")
    expect(widget).to_have_url(f"{site.url}proj/glaze/#mixing-colours")
    assert marked() == {"ladles", "Cobalt"}


def test_escape_takes_back_an_enter_that_waits_for_hits(widget, site):
    held = []
    widget.route("**/data/*", lambda route: held.append(route))
    widget.keyboard.insert_text("cobalt")
    widget.keyboard.press("Enter")
    expect(widget.get_by_role("status")).to_have_text("Searching…")
    widget.evaluate("addEventListener('click', (event) => { window.left = true; event.preventDefault() }, true)")
    widget.keyboard.press("Escape")
    for route in held:
        route.continue_()
    widget.unroute_all()
    expect(hits(widget)).to_have_count(1)
    assert widget.evaluate("window.left") is None


@pytest.mark.parametrize("page", ["phone"], indirect=True)
def test_the_button_keeps_off_the_footer_and_a_swipe_leaves_the_page_still(page, site):
    page.goto(f"{site.url}proj/long/")
    page.evaluate("scrollTo(0, 9999)")
    page.wait_for_function("""() => document.querySelector('kb-search').getBoundingClientRect().bottom
        <= document.querySelector('footer').getBoundingClientRect().top""")
    page.evaluate("scrollTo(0, 0)")
    page.get_by_role("button", name="Search").tap()
    session = page.context.new_cdp_session(page)
    for query, count in (("cobalt", 1), ("teacup", 10)):
        page.locator("input").fill(query)
        expect(hits(page)).to_have_count(count)
        for y in (30, 400):  # On the field, and on or under the list.
            points = [[{"x": 100, "y": y - step * y // 5}] for step in range(5)]
            for kind, touches in zip(("Start", *["Move"] * 4, "End"), [*points, []], strict=True):
                session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
    page.wait_for_function(
        "() => document.querySelector('kb-search').shadowRoot.querySelector('.kb-results').scrollTop"
    )
    assert page.evaluate("scrollY") == 0


@pytest.mark.parametrize("page", ["phone"], indirect=True)
def test_the_button_stays_on_the_screen_of_a_page_that_is_too_wide(page, site):
    page.goto(f"{site.url}proj/long/")
    page.evaluate("""document.querySelector('[name=viewport]').content += ', initial-scale=1';
        document.querySelector('p').style.width = '900px'""")
    page.wait_for_function("""() => {
        const { right, bottom } = document.querySelector('kb-search').getBoundingClientRect();
        return innerWidth > 900 && Math.round(right) === 360 - 16 && Math.round(bottom) === 640 - 16;
    }""")


def test_a_hit_on_the_open_page_loads_it_anew_at_the_section(page, site):
    page.goto(f"{site.url}proj/glaze/")
    lines = "<p>A line.</p>" * 100
    body = f'<script type="module" src="../search/kb-widget.js"></script>{lines}<h2 id="mixing-colours">New</h2>{lines}'
    page.route("**/glaze/", lambda route: route.fulfill(body=f"<!doctype html>{body}", content_type="text/html"))
    page.keyboard.press("Control+k")
    page.keyboard.insert_text("cobalt")
    hits(page).click()
    expect(page.get_by_role("heading", name="New")).to_be_in_viewport()


def test_the_colours_follow_a_dark_wrapper_and_a_slow_switch(widget):
    dialog = widget.get_by_role("dialog")
    widget.evaluate("""() => {
        const main = document.body.appendChild(document.createElement('main'));
        main.style.cssText = 'background: #111; transition: background 0.1s';
        document.body.className = 'dark';
    }""")
    expect(dialog).to_have_css("background-color", "rgb(22, 24, 29)")
    widget.evaluate("document.querySelector('main').style.background = '#fff'; document.body.className = ''")
    expect(dialog).to_have_css("background-color", "rgb(255, 255, 255)")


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


def test_a_typed_status_shows_in_its_menu_which_changes_it(widget):
    widget.keyboard.insert_text("status:rejected pool")
    menu, field = widget.get_by_label("Status"), widget.get_by_role("combobox", name="Search")
    expect(menu).to_have_value("rejected")
    menu.select_option("accepted")
    expect(field).to_have_value("pool status:accepted")
    expect(widget.get_by_role("status")).to_have_text("1 result")
    menu.select_option("")
    expect(field).to_have_value("pool")


def test_the_widget_fits_a_phone_and_follows_the_sites_dark_mode(widget):
    widget.set_viewport_size({"width": 340, "height": 640})
    widget.keyboard.insert_text("reshape")
    expect(hits(widget).first).to_be_visible()
    assert widget.locator(".kb-results").evaluate("box => box.scrollWidth <= box.clientWidth && box.clientWidth <= 340")
    expect(widget.get_by_role("dialog")).to_have_css("background-color", "rgb(255, 255, 255)")
    widget.evaluate("document.body.style.color = '#eee'")
    expect(widget.get_by_role("dialog")).to_have_css("background-color", "rgb(22, 24, 29)")


def test_a_filter_in_use_still_offers_the_other_choices(widget):
    widget.keyboard.insert_text("reshape")
    kinds = widget.get_by_label("Kind")
    expect(kinds).to_be_visible()
    before = kinds.locator("option").all_text_contents()
    kinds.select_option("api")
    expect(kinds).to_have_class("kb-chosen")
    assert len(before) > 2
    assert kinds.locator("option").all_text_contents() == before


def test_a_corrected_typo_is_said(widget):
    widget.keyboard.insert_text("porcelian sags")
    expect(widget.get_by_role("status")).to_have_text("Corrected to “porcelain sags”: 1 result")


def test_a_discussion_is_read_on_the_site(widget):
    widget.keyboard.insert_text("fragmented badly")
    expect(hits(widget).first).to_contain_text("thread")
    widget.keyboard.press("Enter")
    expect(widget.locator("article")).to_contain_text("We tried one global free list before.")


def test_the_sites_inherited_styles_stay_outside(widget):
    styles = "hit => Object.fromEntries([...getComputedStyle(hit)].map((n) => [n, getComputedStyle(hit)[n]]))"
    widget.keyboard.insert_text("cobalt")
    before = hits(widget).locator(".kb-snippet").evaluate(styles)
    inherited = """font: italic small-caps 900 40px / 3 serif; text-transform: uppercase; letter-spacing: 4px;
        word-spacing: 9px; white-space: nowrap; text-align: right; text-indent: 5em; text-shadow: 1px 1px red;
        color: #400; direction: rtl; cursor: wait; word-break: break-all"""
    widget.evaluate("(style) => { document.querySelector('kb-search').style.cssText += style }", inherited)
    assert hits(widget).locator(".kb-snippet").evaluate(styles) == before


@pytest.mark.parametrize("lost", ["kb-search.js", "manifest.json", "/data/"])
def test_whatever_fails_to_load_can_be_tried_again(page, site, lost):
    page.goto(f"{site.url}proj/")
    page.route(re.compile(lost), lambda route: route.abort())
    page.keyboard.press("Control+k")
    page.keyboard.insert_text("cobalt")
    expect(page.get_by_role("status")).to_have_text(
        "Search failed. The site could not be reached. Check your connection."
    )
    page.unroute_all()
    page.get_by_role("button", name="Try again").click()
    expect(hits(page)).to_have_count(1)
    expect(page.get_by_role("button", name="Try again")).to_have_count(0)


def test_a_stalled_request_shows_no_old_hits_and_ends(page, site):
    page.clock.install()
    page.goto(f"{site.url}proj/")
    page.keyboard.press("Control+k")
    page.keyboard.insert_text("cobalt")
    expect(hits(page)).to_have_count(1)
    stalled = []
    page.route("**/data/*", lambda route: stalled.append(route))
    page.get_by_role("combobox", name="Search").fill("窑炉")
    expect(page.get_by_role("status")).to_have_text("Searching…")
    expect(hits(page)).to_have_count(0)
    with page.expect_request("**/data/*"):  # It tries once more by itself.
        page.clock.run_for(9000)
    page.clock.run_for(13_000)
    expect(page.get_by_role("status")).to_contain_text("took too long")
    page.unroute_all(behavior="ignoreErrors")
    page.get_by_role("button", name="Try again").click()
    expect(hits(page).first).to_contain_text("窑炉指南")


def test_a_chinese_site_gets_its_errors_in_chinese(page, site):
    page.goto(f"{site.url}proj/zh/")
    page.route("**/data/*", lambda route: route.fulfill(status=503))
    page.get_by_role("button", name="搜索").click()
    page.keyboard.insert_text("窑炉")
    expect(page.get_by_role("status")).to_have_text("搜索失败。 网站未能提供搜索索引。")
    expect(page.get_by_role("button", name="重试")).to_be_visible()


def test_an_open_tab_follows_a_new_export(page, workspace, empty_site):
    workspace.build({"a.md": "# Old\n\nA wheel."})
    workspace.run("export", empty_site.export)
    (empty_site.export / "host.html").write_text('<script type="module" src="kb-widget.js"></script><body>')
    page.clock.install()
    page.goto(f"{empty_site.export_url}host.html")
    page.keyboard.press("Control+k")
    page.keyboard.insert_text("wheel")
    expect(hits(page)).to_contain_text(["Old"])
    page.keyboard.press("Escape")
    workspace.build({"a.md": "# New\n\nA wheel."})
    workspace.run("export", empty_site.export)
    os.utime(empty_site.export / "manifest.json", (2**31, 2**31))  # This web server tells files apart by whole seconds.
    page.clock.run_for(2000)
    page.keyboard.press("Control+k")
    expect(hits(page)).to_contain_text(["New"])


@pytest.mark.parametrize("page", ["desktop", "phone"], indirect=True)
def test_axe_finds_nothing_serious(widget, barriers):
    widget.keyboard.insert_text("grid")
    expect(hits(widget)).to_have_count(10)
    for text in ("#111", "#eee"):
        widget.evaluate("(text) => { document.body.style.color = text }", text)
        assert barriers() == []
