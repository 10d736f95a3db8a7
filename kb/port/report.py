"""The layout of a port's plan: the totals, and each API with what to do about it."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from kb.code.parsing import parse_python
from kb.port.results import Effort, PortResult, Step, Use, UsedApi
from kb.render.blocks import Block, Group, Heading, Item, Line, Link, Note, Paragraph, Span, Table, separated
from kb.render.mapping_wording import category_text
from kb.render.terminal import aligned, counted

_TITLES = {
    Effort.NO_EQUIVALENT: "No equivalent",
    Effort.UNKNOWN: "Unknown",
    Effort.REWRITE: "Needs a rewrite",
    Effort.DIRECT: "Ports directly",
}
_CODE_CHARS = 200
_PLACES = 4
_REPLACEMENTS, _REPLACEMENTS_IN_TABLE = 2, 3
_RENAME = "Only the name changes."


def plan_blocks(result: PortResult) -> Iterator[Block]:
    """A list with a few places for each step."""
    yield Paragraph(Span(_totals(result), "strong"))
    yield Paragraph(aligned(_summary_rows(result)))
    for title, effort, apis in _sections(result):
        yield Heading(Span(title, effort))
        yield Group([_item(api) for api in apis])


def _item(api: UsedApi) -> Item:
    name, count, equivalent, category = _api_cells(api)
    uses = Note(f"{count} {'use' if count == '1' else 'uses'}, {category}")
    return Item(name if equivalent == "-" else f"{name} → {equivalent}", [uses, *_steps(api)])


def _steps(api: UsedApi) -> list[Note]:
    """Steps that follow each other and concern the same uses share their places."""
    found, notes = _tasks(api), []
    for index, (step, uses) in enumerate(found, 1):
        rename = Span(_RENAME if len(found) > 1 else "", Effort.DIRECT)
        is_last = index == len(found) or found[index][1] != uses
        where: list[Line] = [Span(_places(uses, _PLACES), "quiet"), *_replacements(uses, _REPLACEMENTS)]
        notes.append(Note(Span(step.text, step.effort) if step else rename, where if is_last else ()))
    return notes


def plan_table_blocks(result: PortResult) -> Iterator[Block]:
    """A table with every place, for an issue or a wiki."""
    yield Heading("Porting plan", 1)
    yield Paragraph(f"{_totals(result)}.")
    header, *rows = _summary_rows(result)
    yield Table(header, rows)
    for title, _, apis in _sections(result):
        yield Heading(title)
        header = ["API", "Uses", "Equivalent", "Category", "What to do", "Where", "Ported"]
        yield Table(header, [row for api in apis for row in _rows(api)])
    if result.warnings:
        yield Heading("Left out")
        yield from (Item(Span(warning.path, "name"), [Note(warning.message)]) for warning in result.warnings)


def _rows(api: UsedApi) -> Iterator[list[Line]]:
    name, count, equivalent, category = _api_cells(api)
    link = Link(url=api.mappings[0].url) if api.mappings else None
    head: list[Line] = [Span(name, "name", link), count, Span(equivalent.strip("-"), "name"), category]
    rename = _RENAME if api.mappings else ""
    for step, uses in _tasks(api):
        ported = separated([Span(line, "name") for line in _replacements(uses, _REPLACEMENTS_IN_TABLE)])
        yield [*head, step.text if step else rename, _places(uses), ported]
        head = [""] * len(head)


def _totals(result: PortResult) -> str:
    uses, files = counted(sum(result.summary.uses.values()), "use"), counted(result.summary.files, "file")
    return f"{uses} of {counted(len(result.apis), 'API')} in {files}"


def patch_totals(result: PortResult) -> str:
    uses = [use for api in result.apis for use in api.uses]
    done = sum(use.replacement is not None for use in uses)
    return f"kb is sure of {done:,} of {counted(len(uses), 'use')}. What is left to do has a TODO comment."


def _replacements(uses: list[Use], most: int) -> list[str]:
    """Such as "old.f(x, dim=1) → new.f(x, axis=1)", each on one line."""
    lines = dict.fromkeys(f"{use.code} → {_one_line(use.replacement)}" for use in uses if use.replacement and use.edits)
    return list(lines)[:most]


def _one_line(code: str) -> str:
    with suppress(SyntaxError, ValueError, RecursionError):
        code = "; ".join(ast.unparse(parse_python(code)).split("\n"))
    code = " ".join(code.split())
    return code if len(code) <= _CODE_CHARS else code[: _CODE_CHARS - 1] + "…"


def _summary_rows(result: PortResult) -> list[list[str]]:
    """The summary's table, with a header, from the least work to the most."""
    summary = result.summary
    total = sum(summary.uses.values()) or 1
    rows = [["", "APIs", "uses", "share", "likely uses"]]
    for effort in (Effort.DIRECT, Effort.REWRITE, Effort.NO_EQUIVALENT, Effort.UNKNOWN):
        uses = summary.uses[effort]
        share = "<1%" if 0 < uses * 100 < total else f"{uses / total:.0%}"
        apis, likely = summary.apis[effort], summary.likely_uses[effort]
        rows.append([_TITLES[effort], f"{apis:,}", f"{uses:,}", share, f"{likely:,}"])
    return rows


def _sections(result: PortResult) -> Iterator[tuple[str, Effort, list[UsedApi]]]:
    for apis, prefix in ((result.apis, ""), (result.likely, "Likely, by the member's name alone: ")):
        for effort, title in _TITLES.items():
            if members := [api for api in apis if api.effort is effort]:
                yield prefix + (title.lower() if prefix else title), effort, members


def _api_cells(api: UsedApi) -> list[str]:
    """Name, how often, equivalent and category. "2 of 9" says that the other uses are easier."""
    hardest = sum(use.effort is api.effort for use in api.uses)
    count = f"{hardest} of {len(api.uses)}" if hardest < len(api.uses) else str(hardest)
    if not api.mappings:
        return [api.name, count, api.uses[0].replacement or "-", "no mapping"]
    return [api.name, count, api.mappings[0].target_api or "-", category_text(api.mappings[0])]


def _tasks(api: UsedApi) -> list[tuple[Step | None, list[Use]]]:
    """Each step with the uses that need it, hardest first, and last the uses that need none."""
    uses: dict[Step | None, list[Use]] = defaultdict(list)
    for use in api.uses:
        for step in use.steps:
            uses[step].append(use)
        if not use.steps:
            uses[None].append(use)
    return sorted(uses.items(), key=lambda task: task[0].effort.rank if task[0] else len(Effort))


def _places(uses: list[Use], most: int | None = None) -> str:
    """Such as "a.py:3, 9; b.py:14 and 2 more"."""
    ordered = sorted(uses, key=lambda use: (use.path, use.line))
    spots = list(dict.fromkeys((use.path, use.line, use.cell) for use in ordered))
    lines: dict[str, list[str]] = defaultdict(list)
    for path, line, cell in spots[:most]:
        lines[path].append(f"{line} (cell {cell})" if cell else str(line))
    more = f" and {len(spots) - most} more" if most and len(spots) > most else ""
    return "; ".join(f"{path}:{', '.join(numbers)}" for path, numbers in lines.items()) + more
