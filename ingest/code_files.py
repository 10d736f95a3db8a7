"""Gathering a user's own code: the Python files and notebooks under some paths."""

import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from kb.code.parsing import decode_python
from kb.code.references import Cell, CodeFile
from kb.errors import KbError, Unreadable
from kb.ingest.files import SourceFile
from kb.ingest.readers import notebook
from kb.ingest.sources.locate import package_name
from kb.ingest.sources.walk import walk
from kb.limits import read_bytes
from kb.model.records import Problem

_SUFFIXES = (".py", ".ipynb")


def gather_code(paths: Sequence[Path]) -> tuple[list[CodeFile], list[Problem]]:
    """The Python files and notebooks under these paths, and a problem for each that cannot be read."""
    problems: list[Problem] = []
    found = {os.path.realpath(file): file for path in paths for file in _files(path, problems)}
    if not found:
        raise KbError(f"{', '.join(map(str, paths))}: no Python files or notebooks. Give a folder that has some.")
    files, package_of = [], cache(package_name)
    for real, path in found.items():
        package = package_of(Path(real).parent)
        try:
            files.append(_read(path, package and f"{package}.{Path(real).stem}".removesuffix(".__init__")))
        except Unreadable as error:
            problems.append(Problem(path.as_posix(), error.line, str(error)))
        except OSError as error:
            problems.append(Problem(path.as_posix(), None, f"cannot be read: {error.strerror}."))
    return files, problems


def _files(path: Path, problems: list[Problem]) -> list[Path]:
    if not path.exists():
        raise KbError(f"{path}: no such file or folder. Give the path of your code.")
    if not path.is_dir():
        return [path]
    found = walk(path.resolve(), (), _SUFFIXES)
    problems += [Problem((path / problem.path).as_posix(), None, problem.message) for problem in found.problems]
    # A source may not reach outside its folder, but a linked script is the user's code like any other.
    linked = (name for name in found.present if name.lower().endswith(".py/") and (path / name).is_file())
    return [path / name for name in sorted([*found.files, *linked])]


def _read(path: Path, module: str | None) -> CodeFile:
    data = read_bytes(path)
    if path.suffix.lower() == ".ipynb":
        book, lines = notebook.load(SourceFile(path.name, data).text())
        cells = enumerate(zip(book.cells, lines, strict=True), 1)
        code = (Cell(cell.text, line, number) for number, (cell, line) in cells if cell.cell_type == "code")
        return CodeFile(path.as_posix(), tuple(code))
    text, encoding = decode_python(data)
    return CodeFile(path.as_posix(), (Cell(text),), encoding, module)
