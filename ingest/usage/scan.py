"""Reading the Python files and notebooks under some paths."""

import ast
import os
import re
from collections.abc import Sequence
from pathlib import Path

from ingest.files import SourceFile
from ingest.readers import notebook
from ingest.sources.locate import package_name
from ingest.sources.walk import read_bytes, walk
from ingest.usage.references import Chunk, find_references
from kb.code.parsing import parse_python
from kb.errors import KbError, Unreadable
from kb.port.records import Reference, Scan
from kb.port.results import PortWarning

_SUFFIXES = (".py", ".ipynb")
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
    package = package_name(file.parent)
    return package and f"{package}.{file.stem}".removesuffix(".__init__")


def _files(path: Path, problems: list[PortWarning]) -> list[Path]:
    if not path.exists():
        raise KbError(f"{path}: no such file or folder. Give the path of the code to port.")
    if not path.is_dir():
        return [path]
    found = walk(path.resolve(), (), _SUFFIXES)
    problems += [PortWarning((path / problem.path).as_posix(), None, problem.message) for problem in found.problems]
    # A source may not reach outside its folder, but a linked script is code to port like any other.
    linked = (name for name in found.present if name.lower().endswith(".py/") and (path / name).is_file())
    return [path / name for name in sorted([*found.files, *linked])]


def _chunks(file: Path, problems: list[PortWarning]) -> list[Chunk]:
    if file.suffix.lower() != ".ipynb":
        return [Chunk(_parse(read_bytes(file)))]
    book, lines = notebook.load(SourceFile(file.name, read_bytes(file)).text())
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
