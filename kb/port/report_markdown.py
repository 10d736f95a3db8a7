"""A port's report as Markdown, with every place."""

from collections.abc import Iterator

from kb.port.results import PortResult, UsedApi
from kb.port.wording import api_cells, places, replacements, sections, summary_rows, tasks, totals
from kb.render.markdown import code, escape, link, table

_REPLACEMENTS = 3


def port_markdown(result: PortResult) -> str:
    return "\n\n".join(_blocks(result))


def _blocks(result: PortResult) -> Iterator[str]:
    yield "# Porting plan"
    yield f"{totals(result)}."
    yield table([[*map(escape, row)] for row in summary_rows(result)])
    for title, _, apis in sections(result):
        yield f"## {title}"
        header = ["API", "Uses", "Equivalent", "Category", "What to do", "Where", "Ported"]
        yield table([header, *(row for api in apis for row in _rows(api))])
    if result.warnings:
        yield "## Left out"
        yield "\n".join(f"- {code(warning.path)}: {escape(warning.message)}" for warning in result.warnings)


def _rows(api: UsedApi) -> Iterator[list[str]]:
    name, count, equivalent, category = api_cells(api)
    url = api.mappings[0].url if api.mappings else None
    head = [link(code(name), url) if url else code(name), count, code(equivalent.strip("-")), escape(category)]
    for step, uses in tasks(api):
        fallback = "Only the name changes." if api.mappings else ""
        yield [
            *head,
            escape(step.text if step else fallback),
            escape(places(uses)),
            ", ".join(map(code, replacements(uses, _REPLACEMENTS))),
        ]
        head = [""] * len(head)
