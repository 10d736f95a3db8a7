"""Checking code for misuse of libraries, without running it. The command, `base.check` and the audit all come here."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, compress, takewhile
from pathlib import Path
from textwrap import dedent

from kb.code.checker import Typed, check_types
from kb.code.examples import CONTINUED, PROMPT
from kb.code.findings import Findings
from kb.code.imports import texts_with
from kb.code.misuses import Judge
from kb.code.references import Cell, CodeFile, Role, Route, Scanned
from kb.code.scanner import scan
from kb.code.stubs import declared_apis, stub_files, words_in
from kb.code.unknown_names import Known
from kb.errors import KbError
from kb.names.dotted import last_part, library_of, owner_of
from kb.names.existence import FindApi
from kb.names.languages import PYTHON
from kb.yamlfile import shipped

_FAILURE = re.compile(r"\s*(?:Traceback \(|[\w.]*(?:Error|Exception|Warning)\b:)")
_FIRST_PART = re.compile(r"(?<![\w.])(\w+)\.\w|\b(?:from|import) +(\w+)")


def cells_of(code: str, line: int = 1) -> list[Cell]:
    """Code as it is shown to people: a script, or a session at a prompt, less the statements shown to fail."""
    lines = code.split("\n")
    starts = [index for index, text in enumerate(lines) if PROMPT.match(text)]
    if not starts:
        return [Cell(dedent(code), line, 1)]
    cells = []
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        more = list(takewhile(CONTINUED.match, lines[start + 1 : end]))
        if not any(map(_FAILURE.match, lines[start + 1 + len(more) : end])):
            typed = [PROMPT.sub("", lines[start], 1), *(CONTINUED.sub("", text, 1) for text in more)]
            cells.append(Cell(dedent("\n".join(typed)), line + start, 1))
    return cells


def usual_names(cells: Sequence[Cell], find: FindApi) -> dict[str, str]:
    """The stored packages that the code names, and short forms such as `np`. Examples often leave out the import."""
    firsts = {"".join(parts) for cell in cells for parts in _FIRST_PART.findall(cell.text)}
    usual = {short: names[0] for short, names in shipped("short-names").items() if len(names) == 1}
    meant = ((first, usual.get(first, first)) for first in sorted(firsts))
    return {first: name for first, name in meant if (module := find(name)) and module.type == "module"}


def scan_snippet(code: str, find: FindApi, path: str = "") -> Scanned:
    """Code that somebody gave to be checked. What is not Python is an error and not a pass."""
    cells = cells_of(code.replace("\r\n", "\n"))
    scanned = scan(CodeFile(path, tuple(cells)), usual_names(cells, find))
    for problem in scanned.problems:
        raise KbError(f"line {problem.line or 1} {problem.message.removeprefix('cell 1 ')}")
    return scanned


def check_files(files: Sequence[Scanned], known: Known, folders: Mapping[str, Path], code: Path | None) -> Findings:
    """A stored package is read where `known.libraries` has it, or else in its source's folder, or else from stubs.

    `code` is the folder with the rest of the user's code."""
    stored = map(known.find, sorted(imported_by(files)))
    homes = (_home(one.title, folders[one.source], one.path) for one in stored if one and one.source in folders)
    sites = list(dict.fromkeys([*known.libraries.sites, *filter(None, homes)]))
    known = replace(known, find=in_python(known.find), libraries=replace(known.libraries, sites=sites))
    found, judged = Findings(), replace(known, is_set=_set_by(files, code))
    for typed in with_types(files, known):
        Judge(typed, judged).add_to(found)
    return found


def _set_by(files: Sequence[Scanned], folder: Path | None) -> Callable[[str], bool]:
    """The folder is read only once a name seems to be missing."""
    texts = cache(lambda: list(texts_with("", folder)) if folder else [])
    scanned = cache(lambda text: scan(CodeFile("", (Cell(text),))))

    def is_set(name: str) -> bool:
        member = last_part(name)
        may_set = re.compile(rf"""\.{member}\b[^\n(]*=|setattr\(.*["']{member}["']""").search
        others = (scanned(text) for text in texts() if member in text and may_set(text))
        return any(_sets(one, last_part(owner_of(name)), member) for one in chain(files, others))

    return cache(is_set)


def _sets(file: Scanned, owner: str, member: str) -> bool:
    return (
        any(one.role is Role.ASSIGN and last_part(one.name) == member for one in file.references)
        or any(member in own.members and owner in map(last_part, own.bases) for own in file.classes.values())
        or any(re.search(rf"""setattr\(.+?, *["']{member}["']""", text) for text in file.texts.values())
    )


def with_types(files: Sequence[Scanned], known: Known) -> list[Typed]:
    """With stubs alone, the checker adds nothing to code that has no member of a value, so it does not get that."""
    libraries = known.libraries
    is_real = bool(libraries.sites or libraries.roots)
    wanted = [is_real or any(found.route is Route.VALUE for found in one.references) for one in files]
    asked = list(compress(files, wanted))
    stubbed = {library for library in imported_by(asked) if not libraries.is_read(library) and known.find(library)}
    texts = (text for one in asked for text in (*one.texts.values(), *one.known.values()))
    stubs = stub_files(declared_apis(words_in(texts), stubbed, known.names, known.find)) if stubbed else {}
    typed = iter(check_types(asked, replace(libraries, stubs=stubs)))
    return [next(typed) if is_wanted else Typed(one) for one, is_wanted in zip(files, wanted, strict=True)]


def in_python(find: FindApi) -> FindApi:
    return cache(lambda name: api if (api := find(name)) and api.language == PYTHON else None)


def imported_by(files: Iterable[Scanned]) -> set[str]:
    names = (name for one in files for name in (*one.known.values(), *(found.name for found in one.imports)))
    return set(map(library_of, names)) - {""}


def _home(library: str, folder: Path, path: str) -> Path | None:
    """The folder from which a package is imported. Its source may be the package's own folder, or hold it."""
    files = (top / path for top in (folder, folder.parent) if folder.is_absolute())
    places = (file.parent if file.stem == "__init__" else file for file in files if file.is_file())
    return next(
        (place.parent for place in places if place.stem == library and place.suffix in ("", ".py", ".pyi")), None
    )
