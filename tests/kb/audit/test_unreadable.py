"""An audit that could not read a page does not pass."""

import pytest


@pytest.fixture(autouse=True)
def _pages(workspace, monkeypatch):
    workspace.write({"a.md": "# A\n", "old.md": "# Café\n".encode("latin-1")})
    monkeypatch.chdir(workspace.folder)


@pytest.mark.parametrize(
    "arguments", ["", "docs", "docs/a.md docs/old.md", "--select broken-link", "--coverage", "--diff"]
)
def test_an_unreadable_page_fails_the_audit(workspace, arguments):
    ran = workspace.run("audit", *arguments.split())
    assert (ran.status, "This was not checked: not valid utf-8" in ran.out + ran.err) == (1, True)


@pytest.mark.parametrize("arguments", ["", "docs"])
def test_a_page_that_is_excluded_does_not(workspace, arguments):
    workspace.configure({"name": "docs", "path": "docs", "exclude": "old.md"})
    assert workspace.run("audit", *arguments.split()).status == 0
