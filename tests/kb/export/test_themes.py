"""The widget on the real themes whose own search it replaces."""

import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

KILNS = "# Kilns\n\nFirst words.\n\n## Slow cooling\n\nPorcelain cracks.\n"


@pytest.fixture
def built(tmp_path, empty_site, page):
    def build(files, *command):
        for name, text in files.items():
            (tmp_path / "project" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "project" / name).write_text(text)
        subprocess.run([sys.executable, "-m", *command, empty_site.folder], cwd=tmp_path / "project", check=True)
        page.goto(empty_site.url)

    return build


def opens_the_widget_alone(page, action):
    action()
    expect(page.locator("kb-search input")).to_be_focused()
    expect(page.locator("dialog[open]")).to_have_count(1)
    page.keyboard.press("Escape")
    expect(page.locator("dialog[open]")).to_have_count(0)


def finds_and_marks(page, marked):
    page.keyboard.press("Control+k")
    page.keyboard.type("cracks\n")  # It has one of Material's shortcuts.
    page.wait_for_url(re.compile("#slow-cooling"))
    assert marked() == {"cracks"}


def test_material_has_the_widget_in_its_header_on_every_page(built, page, marked, empty_site):
    settings = "site_name: Pots\ntheme: {name: material, font: false, palette: {scheme: slate}}\nplugins: [search, kb]"
    built({"mkdocs.yml": settings, "docs/index.md": "# Home", "docs/kilns.md": KILNS}, "mkdocs", "build", "-qd")
    button = page.locator("header kb-search").get_by_role("button", name="Search")
    expect(button).to_be_visible()
    expect(page.locator("[name=query]")).to_have_count(0)
    expect(page.locator("kb-search dialog")).to_have_css("background-color", "rgb(22, 24, 29)")
    opens_the_widget_alone(page, lambda: page.keyboard.press("/"))
    page.set_viewport_size({"width": 360, "height": 640})
    opens_the_widget_alone(page, button.click)
    page.goto(f"{empty_site.url}404.html")
    finds_and_marks(page, marked)


def test_the_buttons_and_the_shortcut_of_pydata_open_the_widget(built, page, marked):
    files = {
        "conf.py": "project = html_title = 'Pots'\nextensions = ['kb.sphinx']\nhtml_theme = 'pydata_sphinx_theme'",
        "index.rst": "Home\n====\n\n.. toctree::\n\n   kilns",
        "kilns.rst": "Kilns\n=====\n\nFirst words.\n\nSlow cooling\n------------\n\nPorcelain cracks.\n",
    }
    built(files, "sphinx", "-q", ".")
    button = page.locator(".search-button__button:visible, .kb-open:visible")
    expect(button).to_have_count(1)
    opens_the_widget_alone(page, lambda: page.keyboard.press("Control+k"))
    for width in (1280, 360):
        page.set_viewport_size({"width": width, "height": 640})
        opens_the_widget_alone(page, button.click)
    finds_and_marks(page, marked)
