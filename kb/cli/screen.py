"""Rich output on a terminal, through a pager where it is long."""

import os
import pydoc
import sys
from collections.abc import Callable

from rich.console import Console, RenderableType

_WIDEST = 140  # Longer lines of prose are hard to read.


def display(view: Callable[[int], RenderableType]) -> None:
    """`view` is given the width."""
    console = Console(markup=False, emoji=False, highlight=False)
    width = min(console.width, _WIDEST)
    with console.capture() as capture:
        console.print(view(width), width=width)
    text = capture.get()
    if text.count("\n") < console.height or not sys.stdin.isatty() or os.environ.get("KB_PAGER") == "off":
        sys.stdout.write(text)
    else:
        os.environ["LESS"] = f"-R {os.environ.get('LESS', '-FX')}"  # Without R, less shows colours as codes.
        pydoc.pager(text)
