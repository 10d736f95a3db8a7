"""Changing kb.yaml: as it is at that moment, one writer at a time, and never half a file."""

import codecs
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock

from kb.atomic import write_atomically
from kb.config.links import followed
from kb.config.load import config_text, parse_config
from kb.config.project import CONFIG_NAME, ProjectPaths, personal_project
from kb.errors import KbError

Result = TypeVar("Result")
_NEW = "sources:\n"


class ConfigText:
    """The text of kb.yaml with the edits so far, and the `config` that it says."""

    def __init__(self, text: str) -> None:
        self.text, self.config = text, parse_config(text)

    def change(self, text: str, **changed: Any) -> None:
        """Take a text from kb.config.splicing, if these settings are all that differs in it."""
        wanted = replace(self.config, **changed)
        with suppress(KbError):
            if parse_config(text) == wanted:
                self.text, self.config = text, wanted
                return
        raise KbError(
            f"kb cannot make this edit in {CONFIG_NAME} without changing other settings, as where an anchor (`&`) "
            "shares a value between them. Make it by hand."
        )


def current_text(paths: ProjectPaths) -> ConfigText:
    return ConfigText(config_text(paths.config) if paths.config.exists() else _NEW)


def edit_config(paths: ProjectPaths, edit: Callable[[ConfigText], Result]) -> Result:
    """Apply `edit` and save. An editor takes no lock, so if one saves meanwhile, `edit` is applied to that."""
    with FileLock(paths.make_state() / "config.lock"):
        while True:
            saved = _bytes(paths)
            edited = current_text(paths)
            before = edited.text
            result = edit(edited)
            if _bytes(paths) == saved:
                break
        if edited.text != before or saved is None:
            write_atomically(_real_file(paths), _as_saved(edited.text, saved or b""))
    return result


@contextmanager
def undone_if_new(paths: ProjectPaths) -> Iterator[None]:
    """If the block fails, a project that was to be new leaves nothing behind."""
    state = paths.state
    new_folders = [folder for folder in (state, *state.parents) if not folder.exists()]
    try:
        yield
    except BaseException:
        if new_folders and not paths.config.exists():
            shutil.rmtree(state, ignore_errors=True)
            with suppress(OSError):
                for folder in new_folders[1:]:
                    folder.rmdir()
        raise


def _real_file(paths: ProjectPaths) -> Path:
    """Return the file to write. The personal project's kb.yaml may be a link to anywhere, such as into dotfiles."""
    folder = paths.folder.resolve()
    is_personal = folder == personal_project().folder.resolve()
    return paths.config.resolve() if is_personal else followed(folder / CONFIG_NAME)


def _bytes(paths: ProjectPaths) -> bytes | None:
    return paths.config.read_bytes() if paths.config.exists() else None


def _as_saved(text: str, saved: bytes) -> bytes:
    """The text as bytes, with the line ends and the byte-order mark that the file had."""
    mark = codecs.BOM_UTF8 if saved.startswith(codecs.BOM_UTF8) else b""
    return mark + text.replace("\n", "\r\n" if b"\r\n" in saved else "\n").encode()
