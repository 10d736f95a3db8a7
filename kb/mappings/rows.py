"""A parameter table's rows, each with the action that its cells and its note call for."""

import re
from collections.abc import Collection, Iterator

from kb.mappings.blocks import Table, words
from kb.mappings.dialect import Dialect
from kb.mappings.names import cell_text, param_names
from kb.mappings.records import Action, Row

_LITERAL = re.compile(
    r"""\s*(?:`([^`]+)`|('[^']*'|"[^"]*"|True|False|None|-?\d[\d.e-]*(?<![.-])|[A-Za-z_]\w*(?:\.\w+)+\([^()]*\)))""",
    re.ASCII,
)


def table_rows(table: Table, dialect: Dialect, exemplified: Collection[str]) -> Iterator[Row]:
    """`exemplified` holds the parameters that have an example of their own."""
    # Old documents list what only the source has in a table of its own, with no target column.
    has_target = len(table.header) > 2 or dialect.columns.key(words(table.header[-1])) != "note"
    for line, cells in enumerate(table.rows, table.line + 2):
        if not has_target:
            cells = (*cells[:1], "-", *cells[1:])
        source, target = (cell_text(words(cell)) for cell in (*cells, "", "")[:2])
        if source or target:
            yield read_row(source, target, " | ".join(cells[2:]), line, dialect, exemplified)


def read_row(
    source: str | None, target: str | None, note: str, line: int, dialect: Dialect, exemplified: Collection[str] = ()
) -> Row:
    """`note` is Markdown."""
    said = dict(dialect.phrases.find(words(note, ticks=True)))
    returns = any(key == "returns" for key, _ in dialect.phrases.find(f"{source or ''} {target or ''}"))
    if returns:
        action = Action.UNSUPPORTED if "unsupported" in said else Action.SAME if "same" in said else Action.REWRITE
    else:
        action = _action(source, target, said, any(name in exemplified for name in param_names(source)))
    literal = _LITERAL.match(said.get("set-value", "")) if action in (Action.SET_VALUE, Action.REWRITE) else None
    default_differs = bool(source and target) and ("default-differs" in said or action is Action.SET_VALUE)
    value = (literal[1] or literal[2]) if literal else None
    return Row(source, target, words(note), action, line, value, default_differs, returns)


def _action(source: str | None, target: str | None, said: Collection[str], has_example: bool) -> Action:
    if not source:
        choices = (Action.KEEP_DEFAULT, Action.SET_VALUE, Action.REWRITE)
        return next((action for action in choices if action in said), Action.KEEP_DEFAULT)
    if stated := next((action for action in (Action.UNSUPPORTED, Action.REWRITE, Action.DROP) if action in said), None):
        return stated
    if not target:
        return Action.DROP if "same" in said else Action.REWRITE
    if "set-value" in said or "default-differs" in said:
        return Action.SET_VALUE
    reshaped = len(param_names(source)) != len(param_names(target)) or source.count("*") != target.count("*")
    if (reshaped or has_example) and "same" not in said:
        return Action.REWRITE
    return Action.SAME if source == target else Action.RENAME
