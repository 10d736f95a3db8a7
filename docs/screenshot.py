"""Make the pictures of `kb browse` and of the web reader on the demo project: python docs/screenshot.py"""

import asyncio
import os
import re
import shutil
import subprocess
import sys
from html import unescape
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright
from rich.cells import cell_len

import kb
from kb.resources import DATA
from tui.app import Browser
from tui.library import Library

SIZE = (150, 36)
QUERY = "convolution layer 卷积"
WINDOW = {"width": 1240, "height": 680}
ENTRY = "tinygrid.reshape"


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


def web_picture(folder: Path) -> bytes:
    """Of the demo's own documents. It needs Chromium on PATH."""
    project = shutil.copytree(DATA / "demo", folder / "web")
    kb.Project(project).export(project / "site", title="tinygrid")
    with kb.open(project) as base:
        entry = base.show(ENTRY).id
    with sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page(viewport=WINDOW)
        page.route("**", lambda route: route.fulfill(path=project / "site" / urlsplit(route.request.url).path[1:]))
        page.goto(f"http://localhost/index.html?entry={entry}")
        page.locator(".sidebar [aria-current]").wait_for()
        return page.screenshot()


def main() -> None:
    for name in ("NO_COLOR", "TEXTUAL_THEME"):
        os.environ.pop(name, None)
    with TemporaryDirectory() as folder:
        subprocess.run([sys.executable, "-m", "kb", "demo", "--dir", folder], check=True, stdout=subprocess.DEVNULL)
        svg = asyncio.run(picture(Path(folder)))
        Path(__file__).with_name("web.png").write_bytes(web_picture(Path(folder)))
    # The fonts would be fetched from another site, which an image on a page may not do anyway.
    svg = re.sub(r"\s*@font-face \{.*?\}", "", svg, flags=re.DOTALL)
    svg = re.sub(r'textLength="([\d.]+)"([^>]*)>([^<]+)', widened, svg)
    Path(__file__).with_suffix(".svg").write_text(svg, "utf-8")


if __name__ == "__main__":
    main()
