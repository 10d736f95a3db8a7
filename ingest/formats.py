"""Every reader, with the files that it takes. A reader is only named here, so a build with no change imports none."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from importlib import import_module
from pathlib import Path
from typing import Any

from kb.config.model import Source


class Takes(Enum):
    """What a reader is given, and so which function its module has."""

    # `read(SourceFile) -> Reading | None` gives None for a file of another format, and may raise Unreadable.
    PAGE = auto()
    DATA = auto()
    # `read_source(SourceFiles) -> dict[str, Reading]` gives a reading for each file, by path.
    SOURCE = auto()
    # The APIs that code defines, after all others have run: `read` as above or, where a name depends on other files,
    # `read_code(SourceFiles) -> Reading`, which must then turn a bad file into a Problem by itself.
    CODE = auto()


@dataclass(frozen=True)
class Reader:
    module: str  # Below kb.ingest.
    takes: Takes
    suffixes: tuple[str, ...]
    sign: bytes = b""  # A regular expression. A file in which it finds nothing is not kept.
    applies: Callable[[Source, Path | None], bool] = lambda source, root: True  # Whether to list a source's files.
    extra: tuple[str, str] | None = None  # The extra that it needs, and a module which that installs.

    def load(self) -> Any:
        return import_module(f"kb.ingest.{self.module}")


HTML = (".html", ".htm", ".xhtml")
MARKDOWN = (".md", ".markdown", ".mdx")
PYTHON = (".py", ".pyi")
YAML = (".yml", ".yaml")

# Of those that take a file alone, the first that recognises it reads it.
READERS = [
    Reader("readers.mapping.reader", Takes.DATA, (".md", ".markdown", ".rst", *YAML, ".json")),
    Reader("readers.markdown", Takes.PAGE, MARKDOWN),
    Reader("readers.sphinx.reader", Takes.PAGE, (".rst",)),
    Reader("readers.notebook", Takes.PAGE, (".ipynb",)),
    Reader("readers.mkdocs", Takes.DATA, YAML),
    Reader("readers.thread", Takes.DATA, (".json", ".jsonl")),
    Reader("readers.operators.reader", Takes.DATA, (*YAML, ".json")),
    Reader("built.reader", Takes.DATA, HTML, applies=lambda source, root: False),  # It reads only built sites.
    Reader(
        "cpp.reader",
        Takes.SOURCE,
        (".cc", ".cpp", ".cxx", ".cu", ".h", ".hpp"),
        sign=b"OpProtoAndCheckerMaker|OpMaker|REGISTER_OPERATOR",
        applies=lambda source, root: not source.package,  # A package has only headers, by the thousand.
        extra=("cpp", "tree_sitter_cpp"),
    ),
    Reader("python.harvest", Takes.CODE, PYTHON),
]


def suffixes(*takes: Takes) -> tuple[str, ...]:
    """The suffixes of the readers that take any of these, or of all readers."""
    chosen = (reader for reader in READERS if not takes or reader.takes in takes)
    return tuple(dict.fromkeys(suffix for reader in chosen for suffix in reader.suffixes))


def suffixes_in(source: Source, root: Path | None) -> set[str]:
    """The suffixes of the files that are read in one source."""
    return {suffix for reader in READERS if reader.applies(source, root) for suffix in reader.suffixes}


PAGES = suffixes(Takes.PAGE)
DOCUMENTS = suffixes(Takes.PAGE, Takes.DATA)
