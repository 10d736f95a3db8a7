"""A port's report as a table, with what to do under each API."""

from collections.abc import Iterator

from rich.console import RenderableType

from kb.port.results import Effort, PortResult, UsedApi
from kb.port.wording import api_cells, places, replacements, sections, summary_rows, tasks, totals
from kb.render.rich.lists import indented_view
from kb.render.terminal import aligned, width

_PLACES = 4
_REPLACEMENTS = 2
_STYLES = {Effort.NO_EQUIVALENT: "red", Effort.UNKNOWN: "magenta", Effort.REWRITE: "yellow", Effort.DIRECT: "green"}


_Line = tuple[int, str, str]  # Indent, text and style.


def port_view(result: PortResult, columns: int) -> RenderableType:
    return indented_view(_lines(result, columns))


def port_text(result: PortResult) -> str:
    return "\n".join(" " * depth + text for depth, text, _ in _lines(result, None))


def _lines(result: PortResult, columns: int | None) -> Iterator[_Line]:
    yield 0, totals(result), "bold"
    yield 0, "", ""
    yield from ((0, line, "") for line in aligned(summary_rows(result)).split("\n"))
    for title, effort, apis in sections(result):
        yield 0, "", ""
        yield 0, title, f"bold underline {_STYLES[effort]}"
        header, *rows = aligned([["API", "uses", "equivalent", "category"], *map(api_cells, apis)]).split("\n")
        fits = columns is None or max(map(width, rows)) <= columns
        if fits:
            yield 0, header, "dim"
        for api, row in zip(apis, rows, strict=True):
            yield from [(0, row, "bold")] if fits else _stacked(api)
            yield from _task_lines(api)


def _stacked(api: UsedApi) -> list[_Line]:
    name, count, equivalent, category = api_cells(api)
    headline = name if equivalent == "-" else f"{name} → {equivalent}"
    return [(0, headline, "bold"), (2, f"{count} {'use' if count == '1' else 'uses'}, {category}", "")]


def _task_lines(api: UsedApi) -> Iterator[_Line]:
    found = tasks(api)
    for index, (step, uses) in enumerate(found, 1):
        if step:
            yield 2, step.text, _STYLES[step.effort]
        elif len(found) > 1:
            yield 2, "Only the name changes.", _STYLES[Effort.DIRECT]
        if index == len(found) or found[index][1] != uses:
            yield 4, places(uses, _PLACES), "dim"
            yield from ((4, line, "") for line in replacements(uses, _REPLACEMENTS))
