"""What an empty project shows."""

from rich.text import Text
from textual.widgets import Static

from kb.render.terminal import printable

_WAYS = {
    "kb add docs/": "a folder of documents, or a Python package",
    "kb add pypi:httpx": "a package from PyPI",
    "kb add GIT-URL": "a repository",
}


class Welcome(Static):
    def show(self, cause: str | None, *, is_fault: bool = False) -> None:
        cause = printable(cause or "this project has no entries yet.")
        text = Text.assemble((cause[0].upper() + cause[1:], "bold"), "\n\n")
        if not is_fault:
            text.append("To add a source, run one of these in another terminal:\n\n")
            for command, effect in _WAYS.items():
                text.append(f"  {command:<20}", "cyan").append(f"{effect}\n")
            text.append("\n")
        self.update(text.append("This screen fills as soon as a build finishes.", "dim"))
