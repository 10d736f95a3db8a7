"""Reading the Python files and notebooks under some paths."""

import ast
import os
import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from pathlib import Path

from ingest.files import SourceFile
from ingest.readers import notebook
from ingest.usage.references import Chunk, find_references
from kb import limits
from kb.errors import KbError, Unreadable
from kb.port.records import Reference, Scan
from kb.port.results import PortWarning
from kb.text.python import parse_python

_SUFFIXES = (".py", ".ipynb")
_NOT_THEIRS = ("__pycache__", "node_modules", "site-packages")
_CELL_MAGIC = re.compile(r"\s*%%(?!time|capture|prun)")
_TIMED = re.compile(r"^([ \t]*)%time(?:it)?(?: +-\w *\d*)* +", re.MULTILINE)
_MAGIC = re.compile(
    r"^([ \t]*)(?:(?:\w+ *= *)?(?:!(?!=)|%%?(?=[A-Za-z])|\?).*(?:(?<=\\)\n.*)*|[\w.]+\?\??)$", re.MULTILINE
)


def scan_code(paths: Sequence[Path]) -> Scan:
    """A file that cannot be read is a warning."""
    problems: list[PortWarning] = []
    files = {os.path.realpath(file): file for path in paths for file in _files(path, problems)}
    if not files:
        raise KbError(f"{', '.join(map(str, paths))}: no Python files or notebooks. Give a folder that has some.")
    references: list[Reference] = []
    libraries: set[str] = set()
    read = 0
    for file in files.values():
        name = file.as_posix()
        try:
            found, imported = find_references(name, _chunks(file, problems))
        except Unreadable as error:
            problems.append(PortWarning(name, error.line, str(error)))
        except OSError as error:
            problems.append(PortWarning(name, None, f"cannot be read: {error.strerror}."))
        except (RecursionError, MemoryError):
            problems.append(PortWarning(name, None, "nested too deeply to read. Split its longest expression."))
        else:
            references += found
            libraries |= imported
            read += 1
    # An absolute import of one of these very files is the user's own code, even inside a mapped library.
    own = tuple({f"{module}." for file in files if (module := _module(Path(file)))})
    outside = tuple(reference for reference in references if not f"{reference.name}.".startswith(own))
    return Scan(read, outside, frozenset(libraries), tuple(problems))


def _module(file: Path) -> str | None:
    packages = [folder.name for folder in takewhile(lambda folder: (folder / "__init__.py").is_file(), file.parents)]
    return ".".join([*reversed(packages), file.stem]).removesuffix(".__init__") if packages else None


def _files(path: Path, problems: list[PortWarning]) -> Iterator[Path]:
    def unlisted(error: OSError) -> None:
        problems.append(PortWarning(str(error.filename), None, f"cannot be read: {error.strerror}."))

    if not path.exists():
        raise KbError(f"{path}: no such file or folder. Give the path of the code to port.")
    if not path.is_dir():
        yield path
        return
    for folder, folders, names in os.walk(path, onerror=unlisted):
        folders[:] = sorted(name for name in folders if _is_their_code(Path(folder, name)))
        found = (Path(folder, name) for name in sorted(names) if name.lower().endswith(_SUFFIXES) and name[0] != ".")
        yield from filter(Path.is_file, found)


def _is_their_code(folder: Path) -> bool:
    return not folder.name.startswith(".") and folder.name not in _NOT_THEIRS and not any(folder.glob("pyvenv.cfg"))


def _chunks(file: Path, problems: list[PortWarning]) -> list[Chunk]:
    if file.stat().st_size > limits.FILE_BYTES:
        raise Unreadable(f"is larger than {limits.FILE_BYTES // 2**20} MB. Split it, or leave it out.")
    if file.suffix.lower() != ".ipynb":
        return [Chunk(_parse(file.read_bytes()))]
    book, lines = notebook.load(SourceFile(file.name, file.read_bytes()).text())
    chunks = []
    for number, (cell, line) in enumerate(zip(book.cells, lines, strict=True), 1):
        if cell.cell_type == "code" and not _CELL_MAGIC.match(cell.text):
            try:
                chunks.append(Chunk(_parse_cell(cell.text), line, number))
            except Unreadable as error:
                problems.append(PortWarning(file.as_posix(), line + (error.line or 1) - 1, f"cell {number} is {error}"))
    return chunks


def _parse_cell(text: str) -> ast.Module:
    try:
        return _parse(text)
    except Unreadable:
        # IPython's own lines become `pass`, so that blocks and line numbers stay as they are.
        return _parse(
            _MAGIC.sub(lambda magic: f"{magic[1]}pass" + "\n" * magic[0].count("\n"), _TIMED.sub(r"\1", text))
        )


def _parse(source: str | bytes) -> ast.Module:
    try:
        return parse_python(source)
    except (SyntaxError, ValueError) as error:
        cause, line = (error.msg, error.lineno) if isinstance(error, SyntaxError) else (str(error), None)
        if "null bytes" in cause or "codec can't decode" in cause:
            raise Unreadable('not UTF-8, so it was left out. Save it as UTF-8, or add "# coding:".', line) from error
        raise Unreadable(f"not valid Python ({cause}), so it was left out. Correct it.", line or None) from error
