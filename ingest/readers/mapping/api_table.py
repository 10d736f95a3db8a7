"""A table with a row for each API and what takes its place. It needs no dialect: its header shows what it is."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from kb.cues import cue
from kb.errors import Unreadable
from kb.mappings.blocks import link, words
from kb.mappings.names import cell_text, is_qualified
from kb.model import tree
from kb.model.mappings import MappingRecord, Overload, Side
from kb.model.records import LinkKind, Text
from kb.names.dotted import library_of
from kb.render.plain import document as plain
from kb.yamlfile import shipped

_Row = tuple[int, Sequence[str]]  # Its line and its cells.
_OLD, _NEW, _NEUTRAL = (re.compile(cue(f"{kind}_column")) for kind in ("old", "new", "api"))
_SAME = re.compile(rf"{cue('same_remark')}[.。]?")
_VERSION = re.compile(r"(?<![a-z])v?\d[\d.x]*")
_FILE = re.compile(r"\.(?:pyi?|md|rst|txt|toml|cfg|ini|ya?ml|html|css|js|ts|h|com|org)$")
_ARGUMENTS = re.compile(r"\((?:[^()]|\([^()]*\))*\)")
_SEVERAL = re.compile(r"[,，、/\s]+(?:or )?")


def tables_in(text: Text) -> Iterator[MappingRecord | Unreadable]:
    """The mappings in the tables of a page that is not Markdown."""

    def in_full(node: tree.Node) -> list[tree.Node] | None:  # :func:`~tea.brew` shows only "brew".
        return [node.target] if isinstance(node, tree.Reference) and node.kind is LinkKind.API else None

    sections = (one for one in text.sections if "|" in one.markdown or "<table" in one.markdown)
    for table in tree.walk(tree.unpack(*sections)):
        if isinstance(table, tree.Table) and (rows := tree.transformed(table.children, in_full)):
            lines = [next(filter(None, (getattr(n, "line", 0) for n in tree.walk([row]))), text.line) for row in rows]
            cells = [[plain.words(tree.as_inlines(cell.children)) for cell in row.children] for row in rows]
            yield from table_mappings(cells[0], zip(lines[1:], cells[1:], strict=True))


def table_mappings(titles: Sequence[str], body: Iterable[_Row]) -> Iterator[MappingRecord | Unreadable]:
    rows = [(line, (*cells, *[""] * len(titles))) for line, cells in body]
    headers = [words(cell).lower() for cell in titles]
    libraries = {}  # Of each column that has names in a third of its rows.
    for column, header in enumerate(headers):
        found = Counter(library_of(name) for _, cells in rows for name in _names(cells[column], header)[:1])
        if found.total() * 3 >= max(len(rows), 1):
            libraries[column] = found.most_common(1)[0][0].lower()
    columns = sorted(libraries, key=lambda column: bool(_NEW.search(headers[column])))
    if len(columns) != 2 or not _is_mapping([headers[at] for at in columns], [libraries[at] for at in columns]):
        return
    for line, cells in rows:
        sources, targets = (_names(cells[column], headers[column]) for column in columns)
        (source, source_url), (target, target_url) = (link(cells[column]) for column in columns)
        notes = (words(cell) for at, cell in enumerate(cells) if at not in columns[: 1 + (len(targets) == 1)])
        remark = " ".join(note for note in notes if cell_text(note) and not note.isdigit())
        category = ("same-args" if _SAME.fullmatch(remark) else None) if cell_text(target) else "missing"
        new = next(iter(targets), None)
        other = Side(new, line, None if targets[1:] else target_url) if new else None
        for name in sources:
            overloads = (Overload(Side(name, line, None if sources[1:] else source_url), other),)
            yield MappingRecord(name, new, category, remark=remark, overloads=overloads, line=line, listed=True)
        if not sources and cell_text(source) and (target or remark):  # A row with one cell is a heading.
            yield Unreadable(f'Write "{source}" as a full name, such as "library.name".', line)


def _names(cell: str, header: str) -> list[str]:
    """The qualified names that a cell consists of. Under a header that names NumPy, `np` is `numpy`."""
    parts = [part for part in _SEVERAL.split(_ARGUMENTS.sub("", words(cell))) if part]
    if not all(is_qualified(part) and not _FILE.search(part) for part in parts):
        return []
    names = []
    for part in parts:
        meant = (long for long in shipped("short-names").get(library_of(part), ()) if library_of(long) in header)
        names.append(next(meant, library_of(part)) + part.removeprefix(library_of(part)))
    return names


def _is_mapping(headers: list[str], libraries: list[str]) -> bool:
    """Whether two headers say old and new, or name two libraries or two versions, and say nothing else."""
    rests = headers
    for known in (_VERSION, _OLD, _NEW, _NEUTRAL, re.compile(r"[\W_]")):
        rests = [known.sub("", rest) for rest in rests]
    named = [rest.endswith(tuple(library.replace("_", "") for library in libraries)) for rest in rests]  # PyTorch
    versions = [_VERSION.findall(header) for header in headers]
    differ = (all(named) and libraries[0] != libraries[1]) or (all(versions) and versions[0] != versions[1])
    is_plain = all(is_named or not rest for is_named, rest in zip(named, rests, strict=True))
    return is_plain and bool(differ or _OLD.search(headers[0]) or _NEW.search(headers[1]))
