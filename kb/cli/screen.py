"""Rich output on a terminal, through a pager where it is long."""

import os
import pydoc
import sys
from collections.abc import Iterable

from rich.console import Console

from kb.render.blocks import Block
from kb.render.rich.blocks import Renderer


def display(blocks: Iterable[Block], width: int) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    with console.capture() as capture:
        console.print(Renderer(width).page(blocks), width=width)
    text = capture.get()
    if text.count("\n") < console.height or not sys.stdin.isatty() or os.environ.get("KB_PAGER") == "off":
        sys.stdout.write(text)
    else:
        os.environ["LESS"] = f"-R {os.environ.get('LESS', '-FX')}"  # Without R, less shows colours as codes.
        pydoc.pager(text)
