"""Make docs/screenshot.svg, a picture of `kb browse` on the demo project: python docs/screenshot.py"""

import asyncio
import os
import re
import subprocess
import sys
from html import unescape
from pathlib import Path
from tempfile import TemporaryDirectory

from rich.cells import cell_len

import kb
from tui.app import Browser
from tui.library import Library

SIZE = (150, 36)
QUERY = "convolution layer 卷积"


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


def main() -> None:
    for name in ("NO_COLOR", "TEXTUAL_THEME"):
        os.environ.pop(name, None)
    with TemporaryDirectory() as folder:
        subprocess.run([sys.executable, "-m", "kb", "demo", "--dir", folder], check=True, stdout=subprocess.DEVNULL)
        svg = asyncio.run(picture(Path(folder)))
    # The fonts would be fetched from another site, which an image on a page may not do anyway.
    svg = re.sub(r"\s*@font-face \{.*?\}", "", svg, flags=re.DOTALL)
    svg = re.sub(r'textLength="([\d.]+)"([^>]*)>([^<]+)', widened, svg)
    Path(__file__).with_suffix(".svg").write_text(svg, "utf-8")


if __name__ == "__main__":
    main()
