"""A Jupyter notebook as a page: its Markdown, its code, and its short text outputs."""

import re
from dataclasses import dataclass, field

import msgspec

from kb.errors import Unreadable
from kb.ingest.files import SourceFile
from kb.ingest.markup.extensions import MarkdownReader
from kb.ingest.markup.page import page
from kb.ingest.markup.text import text_of, without_embedded_files
from kb.model import tree
from kb.model.records import Origin, Reading

SUFFIXES = (".ipynb",)
_OUTPUT_CHARS = 2000  # Past this, an output is a training log.
_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")

_Lines = str | list[str]


@dataclass(frozen=True)
class _Output:
    text: _Lines = ""
    data: dict[str, msgspec.Raw] = field(default_factory=dict)


@dataclass(frozen=True)
class Cell:
    cell_type: str
    source: _Lines = ""
    outputs: tuple[_Output, ...] = ()

    @property
    def text(self) -> str:
        return "".join(self.source).replace("\r\n", "\n")


@dataclass(frozen=True)
class _Language:
    name: str = "python"


@dataclass(frozen=True)
class _Metadata:
    language_info: _Language = _Language()


@dataclass(frozen=True)
class Notebook:
    cells: tuple[Cell, ...]
    metadata: _Metadata = _Metadata()


def load(text: str) -> tuple[Notebook, list[int]]:
    """Also return the line of the file on which each cell's source starts."""
    try:
        notebook = msgspec.json.decode(text, type=Notebook)
    except msgspec.DecodeError as error:
        raise Unreadable(f"not a notebook of format 4: {error}. Open it in Jupyter and save it again.") from error
    # Jupyter writes each line of a cell on a line of its own, under the key.
    lines = [number for number, line in enumerate(text.split("\n"), 2) if line.lstrip().startswith('"source":')]
    return notebook, lines if len(lines) == len(notebook.cells) else [1] * len(notebook.cells)


def read(file: SourceFile) -> Reading:
    notebook, lines = load(file.text())
    blocks: list[tree.Block] = []
    without_embedded_files("".join(cell.text for cell in notebook.cells))  # For its limit.
    for cell, line in zip(notebook.cells, lines, strict=True):
        text = without_embedded_files(cell.text)
        if cell.cell_type == "markdown":
            blocks += MarkdownReader().read(text, line)
        elif cell.cell_type == "code" and text.strip():
            first = line + len(text) - len(text.lstrip("\n"))
            blocks.append(tree.CodeBlock(text.strip("\n"), notebook.metadata.language_info.name, first))
            output = _COLOUR.sub("", "".join(map(_text, cell.outputs)))
            if output.strip() and len(output) <= _OUTPUT_CHARS:
                blocks.append(tree.CodeBlock(output.strip("\n"), "text"))
    return Reading((page(text_of(blocks, Origin.PAGE, file.path)),))


def _text(output: _Output) -> str:
    if "text/plain" in output.data and not any(kind.startswith("image/") for kind in output.data):
        return "".join(msgspec.json.decode(output.data["text/plain"], type=_Lines)) + "\n"
    return "".join(output.text)
