"""The main paths in real Firefox. Playwright drives only a build of its own, so Mozilla's client does it here."""

import subprocess

import pytest
from marionette_driver import By, Wait, errors
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette


@pytest.fixture(scope="module")
def firefox(tmp_path_factory, tool):
    program = tool("firefox-esr", "firefox")
    profile = tmp_path_factory.mktemp("firefox")
    (profile / "user.js").write_text('user_pref("marionette.port", 0); user_pref("intl.accept_languages", "en");')
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            told = profile / "MarionetteActivePort"
            port = Wait(None, timeout=120, ignored_exceptions=FileNotFoundError).until(lambda _: told.read_text())
            client = Marionette(host="127.0.0.1", port=int(port))
            client.start_session()
            client.set_window_rect(width=1280, height=800)
            yield client
            client.delete_session()
        finally:
            process.terminate()


def until(firefox, expression):
    """The expression's value, once it is true."""
    waiting = Wait(firefox, timeout=30, ignored_exceptions=errors.JavascriptException)
    return waiting.until(lambda _: firefox.execute_script(f"return {expression}"), message=expression)


def test_the_widget_finds_a_chinese_section_and_opens_it(firefox, site):
    firefox.navigate(f"{site.url}proj/")
    shadow = "document.querySelector('kb-search').shadowRoot"
    until(firefox, f"{shadow}.querySelector('.kb-open')").click()
    field = until(firefox, f"{shadow}.querySelector('input')")
    field.send_keys("缓慢降温")
    assert until(firefox, f"{shadow}.querySelector('mark').textContent") == "缓慢降温"
    field.send_keys(Keys.ENTER)
    assert until(firefox, "location.pathname.includes('kiln') && location.href") == f"{site.url}proj/kiln/#_2"


def test_the_page_searches_shows_an_entry_keeps_its_place_and_goes_back(firefox, home):
    in_view = "document.getElementById('{}').getBoundingClientRect().top < innerHeight && scrollY"
    firefox.navigate(home)
    until(firefox, "document.querySelector('input')").send_keys("porcelain")
    until(firefox, "document.querySelector('.kb-hit')").click()
    assert until(firefox, in_view.format("firing")) > 2000
    assert until(firefox, "CSS.highlights.get('kb-searched').size") == 1
    assert until(firefox, "document.querySelector('.sidebar [aria-current]').textContent") == "Bowls"
    firefox.execute_script("scrollTo(0, 1500)")
    until(firefox, "history.state.scrolled === 1500")
    firefox.refresh()
    assert until(firefox, "document.querySelector('article') && scrollY") == 1500
    firefox.go_back()
    assert until(firefox, "document.querySelector('.kb-status').textContent === '1 result'")


def test_an_entry_has_its_pictures_formulas_and_languages(firefox, home, site):
    firefox.navigate(f"{home}?entry={site.base.show('wheel.md').id}")
    assert until(firefox, "document.images[1].naturalWidth && document.images[0].naturalWidth") == 900
    assert until(firefox, "document.querySelector('math').getBoundingClientRect().width") > 200
    firefox.navigate(f"{home}?entry={site.base.show('clay.trim').id}")
    until(firefox, "document.querySelector('.languages [lang=zh]')").click()
    until(firefox, "document.documentElement.lang === 'zh' && document.querySelector('section.text').lang === 'zh'")
    assert firefox.find_element(By.CLASS_NAME, "lead").text == "修整坯体。"
    firefox.go_back()
    until(firefox, "document.documentElement.lang === 'en' && document.querySelector('section.text').lang === 'en'")
