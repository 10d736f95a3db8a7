"""A port's report as a table, with what to do under each API."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from kb.cli.views.port_wording import api_cells, places, sections, summary_rows, tasks, totals
from kb.port.results import Effort, PortResult
from kb.text.terminal import aligned, harmless

_PLACES = 4
_STYLES = {Effort.NO_EQUIVALENT: "red", Effort.UNKNOWN: "magenta", Effort.REWRITE: "yellow", Effort.DIRECT: "green"}


def port_view(result: PortResult) -> RenderableType:
    lines = ((depth, Text(harmless(text), style, overflow="fold")) for depth, text, style in _lines(result))
    return Group(*(Padding(text, (0, 0, 0, depth), expand=False) if depth else text for depth, text in lines))


def port_text(result: PortResult) -> str:
    return "\n".join(" " * depth + text for depth, text, _ in _lines(result))


def _lines(result: PortResult) -> Iterator[tuple[int, str, str]]:
    """Each line's indent, text and style."""
    yield 0, totals(result), "bold"
    yield 0, "", ""
    yield from ((0, line, "") for line in aligned(summary_rows(result)).split("\n"))
    for title, effort, apis in sections(result):
        yield 0, "", ""
        yield 0, title, f"bold underline {_STYLES[effort]}"
        header, *rows = aligned([["API", "uses", "equivalent", "category"], *map(api_cells, apis)]).split("\n")
        yield 0, header, "dim"
        for api, row in zip(apis, rows, strict=True):
            yield 0, row, "bold"
            found = tasks(api)
            for step, uses in found:
                if step:
                    yield 2, step.text, _STYLES[step.effort]
                elif len(found) > 1:
                    yield 2, "Only the name changes.", _STYLES[Effort.DIRECT]
                yield 4, places(uses, _PLACES), "dim"
