"""A source file, opened at a line in the user's editor."""

import os
import shlex
import subprocess
from pathlib import Path

from textual.app import App, SuspendNotSupported

from kb.base import KnowledgeBase
from kb.errors import KbError

# Most editors take +LINE before the file. These do not.
_LINE_AFTER_COLON = {
    **dict.fromkeys(("code", "code-insiders", "codium", "cursor"), ("--goto",)),
    **dict.fromkeys(("subl", "zed", "hx", "helix"), ()),
}


def source_file(base: KnowledgeBase, source: str, path: str) -> Path:
    for known in base.status().sources:
        if known.name == source and (file := Path(known.folder, path).absolute()).is_file():
            return file
    raise KbError(f"{source}:{path} is not on this machine, or has moved. `kb build` finds the sources again.")


def editor_command(file: Path, line: int) -> list[str]:
    setting = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip()
    if not setting:
        raise KbError(f"no editor is set. Set EDITOR, as in `export EDITOR=vim`. The file is {file}:{line}.")
    try:
        words = [setting] if Path(setting).is_file() else shlex.split(setting)
    except ValueError as error:
        raise KbError(f"EDITOR is {setting}, which has a quote that is not closed. Correct it.") from error
    flags = _LINE_AFTER_COLON.get(Path(words[0]).stem)
    return [*words, f"+{line}", str(file)] if flags is None else [*words, *flags, f"{file}:{line}"]


def edit(app: App[None], file: Path, line: int) -> bool:
    """Give the terminal to the editor, and return whether the file changed."""
    command, before, failure = editor_command(file, line), file.stat().st_mtime_ns, None
    try:
        with app.suspend():
            try:
                subprocess.run(command, check=False)
            except (OSError, KeyboardInterrupt) as error:  # Textual would not take the terminal back after either.
                failure = error
    except SuspendNotSupported as error:
        raise KbError(f"kb cannot open an editor in this terminal. The file is {file}:{line}.") from error
    if isinstance(failure, OSError):
        raise KbError(f'the editor "{command[0]}" did not start: {failure.strerror}. Correct EDITOR.')
    return not file.exists() or file.stat().st_mtime_ns != before
