"""The layout of a port's plan: the totals, and each API with what to do about it."""

from collections.abc import Iterator

from kb.port.results import Effort, PortResult, UsedApi
from kb.port.wording import api_cells, places, replacements, sections, summary_rows, tasks, totals
from kb.render.blocks import Block, Group, Heading, Item, Line, Link, Note, Paragraph, Span, Table, separated
from kb.render.terminal import aligned, width

_PLACES = 4
_REPLACEMENTS, _REPLACEMENTS_IN_TABLE = 2, 3
_RENAME = "Only the name changes."


def plan_blocks(result: PortResult, columns: int | None) -> Iterator[Block]:
    """A list with a few places for each step. Rows that are wider than `columns` take two lines."""
    yield Paragraph(Span(totals(result), "strong"))
    yield Paragraph(aligned(summary_rows(result)))
    for title, effort, apis in sections(result):
        yield Heading(Span(title, effort))
        header, *rows = aligned([["API", "uses", "equivalent", "category"], *map(api_cells, apis)]).split("\n")
        if columns is None or max(map(width, rows)) <= columns:
            yield Group([Paragraph(Span(header, "quiet")), *map(Item, rows, map(_steps, apis))])
        else:
            yield Group([_narrow_item(api) for api in apis])


def _narrow_item(api: UsedApi) -> Item:
    name, count, equivalent, category = api_cells(api)
    uses = Note(f"{count} {'use' if count == '1' else 'uses'}, {category}")
    return Item(name if equivalent == "-" else f"{name} → {equivalent}", [uses, *_steps(api)])


def _steps(api: UsedApi) -> list[Note]:
    """Steps that follow each other and concern the same uses share their places."""
    found, notes = tasks(api), []
    for index, (step, uses) in enumerate(found, 1):
        rename = Span(_RENAME if len(found) > 1 else "", Effort.DIRECT)
        is_last = index == len(found) or found[index][1] != uses
        where: list[Line] = [Span(places(uses, _PLACES), "quiet"), *replacements(uses, _REPLACEMENTS)]
        notes.append(Note(Span(step.text, step.effort) if step else rename, where if is_last else ()))
    return notes


def plan_table_blocks(result: PortResult) -> Iterator[Block]:
    """A table with every place, for an issue or a wiki."""
    yield Heading("Porting plan", 1)
    yield Paragraph(f"{totals(result)}.")
    header, *rows = summary_rows(result)
    yield Table(header, rows)
    for title, _, apis in sections(result):
        yield Heading(title)
        header = ["API", "Uses", "Equivalent", "Category", "What to do", "Where", "Ported"]
        yield Table(header, [row for api in apis for row in _rows(api)])
    if result.warnings:
        yield Heading("Left out")
        yield from (Item(Span(warning.path, "name"), [Note(warning.message)]) for warning in result.warnings)


def _rows(api: UsedApi) -> Iterator[list[Line]]:
    name, count, equivalent, category = api_cells(api)
    link = Link(url=api.mappings[0].url) if api.mappings else None
    head: list[Line] = [Span(name, "name", link), count, Span(equivalent.strip("-"), "name"), category]
    rename = _RENAME if api.mappings else ""
    for step, uses in tasks(api):
        ported = separated([Span(line, "name") for line in replacements(uses, _REPLACEMENTS_IN_TABLE)])
        yield [*head, step.text if step else rename, places(uses), ported]
        head = [""] * len(head)
