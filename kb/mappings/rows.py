"""A parameter table's rows, each with the action that its cells and its note call for."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from kb.mappings.blocks import Table, words
from kb.mappings.dialect import Dialect
from kb.mappings.names import cell_text, param_names
from kb.model.mappings import Action, Row

_LITERAL = re.compile(
    r"""\s*(?:`([^`]+)`|('[^']*'|"[^"]*"|True|False|None|-?\d[\d.e-]*(?<![.-])|[A-Za-z_]\w*(?:\.\w+)+\([^()]*\)))""",
    re.ASCII,
)


@dataclass(frozen=True, slots=True)
class RowContext:
    """What else the document says, for a row whose note has none of the dialect's phrases."""

    dialect: Dialect
    exemplified: Collection[str] = ()  # The parameters that have an example of their own.
    inputs_differ: bool = False  # The category says that some parameter is used otherwise.
    target_signatures: Sequence[str] = ()


def table_rows(table: Table, context: RowContext) -> Iterator[Row]:
    # Old documents list what only the source has in a table of its own, with no target column.
    has_target = len(table.header) > 2 or context.dialect.columns.key(words(table.header[-1])) != "note"
    for line, cells in enumerate(table.rows, table.line + 2):
        if not has_target:
            cells = (*cells[:1], "-", *cells[1:])
        source, target = (cell_text(words(cell)) for cell in (*cells, "", "")[:2])
        if source or target:
            yield read_row(source, target, " | ".join(cells[2:]), line, context)


def read_row(source: str | None, target: str | None, note: str, line: int, context: RowContext) -> Row:
    """One row, with its action. `note` is Markdown."""
    phrases = context.dialect.phrases
    said = dict(phrases.find(words(note, ticks=True)))
    returns = any(key == "returns" for key, _ in phrases.find(f"{source or ''} {target or ''}"))
    if returns:
        action = _stated(said, Action.UNSUPPORTED, Action.SAME) or Action.REWRITE
    elif not source:
        action = _stated(said, Action.KEEP_DEFAULT, Action.SET_VALUE, Action.REWRITE) or _for_extra(target, context)
    elif stated := _stated(said, Action.UNSUPPORTED, Action.REWRITE, Action.DROP):
        action = stated
    else:
        action = _for_pair(source, target, note, said, context) if target else Action.REWRITE
    literal = _LITERAL.match(said.get("set-value", "")) if action in (Action.SET_VALUE, Action.REWRITE) else None
    default_differs = bool(source and target) and ("default-differs" in said or action is Action.SET_VALUE)
    value = (literal[1] or literal[2]) if literal else None
    opposite = bool(source and target) and "opposite" in said
    return Row(source, target, words(note), action, line, value, default_differs, returns, opposite)


def _stated(said: Collection[str], *actions: Action) -> Action | None:
    return next((action for action in actions if action in said), None)


def _for_extra(target: str | None, context: RowContext) -> Action:
    without_default = re.compile(rf"[(,]\s*{re.escape(target or '')}\s*[,)]")
    return Action.SET_VALUE if any(map(without_default.search, context.target_signatures)) else Action.KEEP_DEFAULT


def _for_pair(source: str, target: str, note: str, said: Collection[str], context: RowContext) -> Action:
    if "set-value" in said or "default-differs" in said:
        return Action.SET_VALUE
    if "opposite" in said:
        return Action.REWRITE
    names = param_names(source)
    reshaped = len(names) != len(param_names(target)) or source.count("*") != target.count("*")
    exemplified = any(name in context.exemplified for name in names)
    # A note that only describes the parameter has no cause to name the target library.
    contrasted = any(key == "target" for key, _ in context.dialect.markers.find(note))
    differs = (exemplified and source != target) or (contrasted and (exemplified or context.inputs_differ))
    if (reshaped or differs) and "same" not in said:
        return Action.REWRITE
    return Action.SAME if source == target else Action.RENAME
