"""A Jupyter notebook as a page: its Markdown, its code, and its short text outputs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import msgspec

from kb.errors import Unreadable
from kb.ingest.files import SourceFile
from kb.ingest.markup.extensions import MarkdownReader
from kb.ingest.markup.omissions import Omissions, removed_parts
from kb.ingest.markup.page import page
from kb.ingest.markup.text import text_of, without_embedded_files
from kb.ingest.readers.markdown import read_front_matter
from kb.ingest.sites.unpublished import marks_of, strings, table
from kb.model import tree
from kb.model.records import Origin, Reading

_OUTPUT_CHARS = 2000  # Past this, an output is a training log.
_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")

_Lines = str | list[str]


@dataclass(frozen=True)
class _Output:
    name: str = ""  # Of a stream: stdout or stderr.
    text: _Lines = ""
    data: dict[str, msgspec.Raw] = field(default_factory=dict)


@dataclass(frozen=True)
class Cell:
    cell_type: str
    source: _Lines = ""
    outputs: tuple[_Output, ...] = ()
    metadata: dict[str, Any] = field(default_factory=dict)

    @property
    def text(self) -> str:
        return "".join(self.source).replace("\r\n", "\n")


@dataclass(frozen=True)
class Notebook:
    cells: tuple[Cell, ...]
    metadata: dict[str, Any] = field(default_factory=dict)


def load(text: str) -> tuple[Notebook, list[int]]:
    """Return the notebook, and the line of the file on which each cell's source starts."""
    try:
        notebook = msgspec.json.decode(text, type=Notebook)
    except msgspec.DecodeError as error:
        raise Unreadable(f"not a notebook of format 4: {error}. Open it in Jupyter and save it again.") from error
    # Jupyter writes each line of a cell on a line of its own, under the key.
    lines = [number for number, line in enumerate(text.split("\n"), 2) if line.lstrip().startswith('"source":')]
    return notebook, lines if len(lines) == len(notebook.cells) else [1] * len(notebook.cells)


def read(file: SourceFile) -> Reading:
    notebook, lines = load(file.text())
    without_embedded_files("".join(cell.text for cell in notebook.cells))  # For its limit.
    language = str(table(notebook.metadata.get("language_info")).get("name", "python"))
    site, first = file.settings.builder, "".join(cell.text for cell in notebook.cells[:1] if cell.cell_type != "code")
    _, start, marks, problems = read_front_matter(first, file.path)  # Quarto and MyST read it in the first cell.
    omissions = Omissions(site.conditions)
    blocks: list[tree.Block] = []
    for cell, line in zip(notebook.cells, lines, strict=True):
        skipped = start if cell is notebook.cells[0] else 0
        text, line = without_embedded_files(cell.text[skipped:]), line + cell.text.count("\n", 0, skipped)
        removed = removed_parts(strings(cell.metadata.get("tags")), cell.metadata, text)
        if cell.cell_type == "markdown" and "input" in removed:
            omissions.sources.append(text)
        elif cell.cell_type == "markdown":
            blocks += MarkdownReader(omissions=omissions, is_myst=site.has_myst).read(text, line)
        elif cell.cell_type == "code" and text.strip():
            blocks += _code_blocks(cell, text, line, language, removed)
    draft = page(text_of(blocks, Origin.PAGE, file.path))
    return Reading((draft,), (), problems, marks_of(notebook.metadata) + marks, omissions.names())


def _code_blocks(cell: Cell, code: str, line: int, language: str, removed: set[str]) -> Iterator[tree.Block]:
    if "input" not in removed:
        yield tree.CodeBlock(code.strip("\n"), language, line + len(code) - len(code.lstrip("\n")))
    output = _COLOUR.sub("", "".join(_text(output) for output in cell.outputs if output.name not in removed))
    if "output" not in removed and output.strip() and len(output) <= _OUTPUT_CHARS:
        yield tree.CodeBlock(output.strip("\n"), "text")


def _text(output: _Output) -> str:
    if "text/plain" in output.data and not any(kind.startswith("image/") for kind in output.data):
        return "".join(msgspec.json.decode(output.data["text/plain"], type=_Lines)) + "\n"
    return "".join(output.text)
