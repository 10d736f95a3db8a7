"""Changing kb.yaml: one editor at a time, and never half a file."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from filelock import FileLock

from kb.atomic import write_atomically
from kb.config.load import config_text, parse_config
from kb.config.project import Project


@dataclass(slots=True)
class Edited:
    text: str  # Empty for a new project. kb.config.splicing changes it.


@contextmanager
def editing(project: Project) -> Iterator[Edited]:
    """The text is written only if the block ends well and leaves it valid."""
    with FileLock(project.make_state() / "config.lock"):
        exists = project.config.exists()
        before = config_text(project.config) if exists else ""
        parse_config(before)
        edited = Edited(before)
        yield edited
        if edited.text != before or not exists:
            parse_config(edited.text)
            line_end = "\r\n" if exists and b"\r\n" in project.config.read_bytes() else "\n"
            write_atomically(project.config, (edited.text or "sources:\n").replace("\n", line_end).encode())
