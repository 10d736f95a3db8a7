"""Make the README's pictures of `kb browse` and of the web reader.

kb add pypi:pandas==2.2.3 --project DIR
python bench/screenshots.py DIR
"""

import asyncio
import os
import re
import shutil
import sys
from html import unescape
from pathlib import Path

from fastapi.testclient import TestClient
from playwright.sync_api import Route, sync_playwright
from rich.cells import cell_len

import kb
from kb.server.app import create_app
from kb.tui.app import Browser
from kb.tui.library import Library

DOCS = Path(__file__).parents[1] / "docs"
SIZE = (150, 36)
QUERY = "drop duplicate rows"
WINDOW = {"width": 1240, "height": 680}
ENTRY = "pandas.DataFrame.drop_duplicates"


async def picture(project: Path) -> str:
    with kb.open(project) as base:
        app = Browser(Library(base), QUERY)
        async with app.run_test(size=SIZE) as pilot:
            for _ in range(8):  # Each round lets one query's answer set off the next.
                await asyncio.gather(*(worker.wait() for worker in app.workers), return_exceptions=True)
                await pilot.pause()
            return app.export_screenshot(title="kb browse", simplify=True)


def widened(match: re.Match[str]) -> str:
    """Rich gives each character one cell, which squeezes Chinese."""
    words = unescape(match[3])
    return f'textLength="{float(match[1]) * cell_len(words) / len(words):.1f}"{match[2]}>{match[3]}'


def web_picture(project: Path) -> bytes:
    """It needs Chromium on PATH."""
    with kb.open(project) as base, TestClient(create_app(base, title="pandas")) as server, sync_playwright() as driver:

        def answer(route: Route) -> None:
            response = server.get(route.request.url)
            route.fulfill(
                status=response.status_code, content_type=response.headers["content-type"], body=response.content
            )

        page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page(viewport=WINDOW)
        page.route("**", answer)
        page.goto(f"http://localhost/?entry={base.show(ENTRY).id}")
        page.locator(".sidebar [aria-current]").wait_for()
        return page.screenshot()


def main() -> None:
    for name in ("NO_COLOR", "TEXTUAL_THEME"):
        os.environ.pop(name, None)
    project = Path(sys.argv[1])
    svg = asyncio.run(picture(project))
    (DOCS / "web.png").write_bytes(web_picture(project))
    # The fonts would be fetched from another site, which an image on a page may not do anyway.
    svg = re.sub(r"\s*@font-face \{.*?\}", "", svg, flags=re.DOTALL)
    svg = re.sub(r'textLength="([\d.]+)"([^>]*)>([^<]+)', widened, svg)
    (DOCS / "screenshot.svg").write_text(svg, "utf-8")


if __name__ == "__main__":
    main()
