import pytest

URL = "https://example.org/tea/"


def _html(body, head="", lang="en"):
    return f'<!doctype html><html lang="{lang}"><head><meta charset="utf-8">{head}</head><body>{body}</body></html>'


@pytest.fixture
def html():
    """Makes a whole page of a body."""
    return _html


@pytest.fixture
def site(workspace):
    """Builds a source of these files, which is published at URL."""

    def built(files, **settings):
        workspace.configure({"name": "site", "path": "docs", "url": URL, **settings})
        return workspace.build(files)

    return built
