"""Changing kb.yaml, with its author's comments and layout kept."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock
from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap

from kb.atomic import write_atomically
from kb.config.load import config_text, parse_config
from kb.config.project import Project


@contextmanager
def editing(project: Project) -> Iterator[CommentedMap]:
    """Yield the document, which is empty for a new project. It is written only if the block ends well, and valid."""
    with FileLock(project.make_state() / "config.lock"):
        exists = project.config.exists()
        text = config_text(project.config) if exists else ""
        parse_config(text)
        yaml = _in_the_style_of(text)
        document = yaml.load(text)
        written = io.StringIO()
        if document is None:  # Nothing but comments, which ruamel.yaml would drop.
            written.write(re.sub(r"(?m)^(---|\.\.\.)\s*$", "", text).rstrip() + "\n" if text.strip() else "")
            document = CommentedMap()
        yield document
        yaml.dump(document, written)
        parse_config(written.getvalue())
        line_end = "\r\n" if exists and b"\r\n" in project.config.read_bytes() else "\n"
        write_atomically(project.config, written.getvalue().replace("\n", line_end).encode())


def _in_the_style_of(text: str) -> YAML:
    yaml = YAML()
    yaml.preserve_quotes = True
    yaml.width = 4096
    dash = re.search(r"^( *)- ", text, re.MULTILINE)
    offset = len(dash[1]) if dash else 2
    yaml.indent(mapping=2, sequence=offset + 2, offset=offset)
    return yaml
