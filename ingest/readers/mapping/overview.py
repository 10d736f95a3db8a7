"""The mappings that an overview lists, one to a row."""

import re
from collections.abc import Iterator, Sequence

from kb.errors import Unreadable
from kb.ingest.readers.mapping.api_table import table_mappings
from kb.mappings.blocks import Heading, Table, blocks, link, words
from kb.mappings.dialect import ALIAS, Dialect
from kb.mappings.names import api_name, cell_text, is_qualified
from kb.model.mappings import MappingRecord, Overload, Side
from kb.names.dotted import library_of

_MACRO = re.compile(r"([\w-]+)\s*\((.*)\)")
_LINK = re.compile(r"\[[^\[\]]*\]\([^()]*\)(?=[\s\]]*$)")
_DOTTED = re.compile(r"\b[A-Za-z_]\w*+(?:\.\w+)+", re.ASCII)
_ROW_WITH_NAME = re.compile(r"^(?=.*\|).*\w(?:\.|::)[A-Za-z_]", re.MULTILINE)
_UNREAD = 'Give it one full name on each side, or "-" for no target, and a category of the dialect.'


def read_overview(text: str, dialects: Sequence[Dialect]) -> list[MappingRecord | Unreadable]:
    """In a table of mappings, each row that is none gives an error."""
    found: list[MappingRecord | Unreadable] = []
    heading = ""
    for block in blocks(text) if _ROW_WITH_NAME.search(text) else ():
        if isinstance(block, Heading):
            heading = words(block.markdown).lstrip("0123456789.、 ")
        elif isinstance(block, Table):
            readings = (list(_rows(block, dialect.categories.key(heading), dialect)) for dialect in dialects)
            known = (rows for rows in readings if any(isinstance(row, MappingRecord) for row in rows))
            found += next(known, []) or table_mappings(block.header, enumerate(block.rows, block.line + 2))
    return found


def _rows(table: Table, section: str | None, dialect: Dialect) -> Iterator[MappingRecord | Unreadable]:
    """`section` is the category that the heading above the table names."""
    columns = [dialect.columns.key(words(cell)) for cell in table.header]
    for line, cells in enumerate(table.rows, table.line + 2):
        macro, mapping = _MACRO.fullmatch(cells[0]) if cells else None, None
        if macro and (category := dialect.macros.key(macro[1])):
            mapping = _from_macro(category, macro[2], line, dialect)
        elif "category" in columns or ("number" in columns and "note" in columns):
            mapping = _from_cells(columns, cells, line, section, dialect)
        if mapping or any(map(_DOTTED.search, cells)) or sum(map(bool, cells)) > 1:
            yield mapping or Unreadable(_UNREAD, line)


def _from_macro(category: str, arguments: str, line: int, dialect: Dialect) -> MappingRecord | None:
    name, second, remark = (words(part) for part in [*arguments.split(",", 2), "", ""][:3])
    if not api_name(name):
        return None
    if category == ALIAS:
        return _record(Side(name, line), None, None, "", dialect, alias_of=second or None)
    return _record(Side(name, line, second or None), None, category, remark, dialect)


def _from_cells(
    columns: list[str | None], cells: Sequence[str], line: int, section: str | None, dialect: Dialect
) -> MappingRecord | None:
    named = dict(zip(columns, cells, strict=False))
    apis = [link(cell) for column, cell in zip(columns, cells, strict=False) if column is None]
    if len(apis) != 2 or not is_qualified(apis[0][0]):
        return None
    source, target = (Side(api_name(name) or name, line, url) for name, url in apis)
    note = named.get("note", "")
    remark = cell_text(words(_LINK.sub("", note)).strip(" ,，")) or ""  # A last link only leads to the document.
    if "category" in named:
        category = dialect.categories.key(words(named["category"]))
    else:  # Some overviews have the category in the heading, and the first had it in the remark.
        category = section or next((key for key, _ in dialect.categories.find(words(note))), None)
    has_target = is_qualified(target.name)
    if category == ALIAS:
        others = (name for name in _DOTTED.findall(f"{target.name} {remark}") if name != source.name)
        alias_of = next((name for name in others if library_of(name) == library_of(source.name)), None)
        return _record(source, target if has_target and target.name != alias_of else None, None, "", dialect, alias_of)
    if "category" in named and (not category or (cell_text(target.name) and not has_target)):
        return None
    if not category and not (has_target and dialect.markers.key(library_of(target.name)) == "target"):
        return None
    return _record(source, target if has_target else None, category, remark, dialect)


def _record(
    source: Side, target: Side | None, category: str | None, remark: str, dialect: Dialect, alias_of: str | None = None
) -> MappingRecord:
    new, label = target.name if target else None, dialect.categories.first(category)
    remark, overloads = dialect.translated(remark), (Overload(source, target),)
    return MappingRecord(source.name, new, category, alias_of, label, remark, overloads, source.line, listed=True)
