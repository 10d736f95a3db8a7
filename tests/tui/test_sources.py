"""Leaving for the editor or the browser, and what the audit says."""

import shlex
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest

from kb import KbError
from kb.tui.editor import editor_command


@pytest.fixture
def editor(browsing, tmp_path, monkeypatch):
    """An editor that adds a line to the file, and logs its arguments."""
    script, log = tmp_path / "my editor.py", tmp_path / "log"
    script.write_text(
        f"import sys\nopen({str(log)!r}, 'w').write(' '.join(sys.argv[1:]))\n"
        "open(sys.argv[-1], 'a').write('\\n# Appendix\\n')"
    )
    monkeypatch.setenv("EDITOR", shlex.join([sys.executable, str(script)]))
    monkeypatch.setattr("kb.tui.app.Browser.suspend", lambda app: nullcontext())  # There is no terminal to give up.
    return log


async def test_editor_opens_at_the_section_and_its_change_is_built(browsing, own_project, editor):
    async with browsing("overboard", project=own_project) as user:
        await user.press("e")
        assert editor.read_text() == f"+83 {own_project.folder / 'docs/notes/cache_en.md'}"
        await user.notice_build()
        await user.press("enter", "G")
        assert "Appendix" in user.sees("#page")


async def test_finding_is_shown_and_opens_at_its_line(browsing, own_project, editor):
    async with browsing("grid.shift", project=own_project, rebuild=lambda: None) as user:
        await user.press("a")
        await user.type("distance")
        assert "Findings in grid.shift" in user.sees() and "distance" in user.sees("#detail")
        await user.press("enter")
        (finding,) = (
            found for found in user.app.library.base.audit("grid.shift").findings if "distance" in found.message
        )
        assert editor.read_text() == f"+{finding.line} {own_project.folder / 'grid/__init__.py'}"


async def test_published_page_opens_at_the_section_and_what_is_missing_is_named(browsing):
    async with browsing("overboard") as user:
        await user.press("o", "e")
        assert user.opened_urls == ["https://example.org/grid/notes/cache_en/#eviction"]
        assert "Set EDITOR" in user.notices[-1]
        await user.read("grid.shift")
        await user.press("o")
        assert 'Give the source "grid" a url' in user.notices[-1]


@pytest.mark.parametrize(
    ("setting", "command"),
    [
        ("vim", ["vim", "+7", "/a/$(x); y.md"]),
        ("code --wait", ["code", "--wait", "--goto", "/a/$(x); y.md:7"]),
        ("'/my apps/subl'", ["/my apps/subl", "/a/$(x); y.md:7"]),
    ],
)
def test_file_is_one_argument_in_the_form_that_the_editor_takes(monkeypatch, setting, command):
    monkeypatch.setenv("VISUAL", setting)
    assert editor_command(Path("/a/$(x); y.md"), 7) == command


def test_editor_with_an_open_quote_is_explained(monkeypatch):
    monkeypatch.setenv("VISUAL", "'vim")
    with pytest.raises(KbError, match="quote"):
        editor_command(Path("/a.md"), 1)
