"""What the reader shows until an entry is chosen."""

from rich.text import Text

from tui.document.model import Block

_WAYS_IN = {
    "/": "Search by name, or by words in English or Chinese",
    "↓ ↑": "Choose a category",
    "enter": "Go to its entries, and again to read one",
    "u": "Tag the pages that kb is unsure of",
    "T": "Switch between light and dark",
    "?": "See every key",
}


def home_blocks() -> list[Block]:
    text = Text.assemble("\n", ("  Where to start", "bold"), "\n")
    for key, effect in _WAYS_IN.items():
        text.append(f"\n  {key:<7}", "bold yellow").append(effect)
    return [Block(lambda _: text)]
