"""A mapping as HTML: source and target side by side, and the table of parameters."""

from collections.abc import Iterator

from kb.model.results.mappings import Mapping, MappingParam
from kb.render.html.tags import Content, Html, code_block, joined, link, table, tag
from kb.render.mapping_wording import Part, category_text, param_cells, parts, verdict


def mapping_html(mapping: Mapping) -> Html:
    source = link(mapping.source_url, tag("code", mapping.source_api))
    target = mapping.target_api and [" → ", link(mapping.target_url, tag("code", mapping.target_api))]
    return joined(
        tag("p", source, target, class_="mapped"),
        (tag("p", line) for line in (category_text(mapping), verdict(mapping), mapping.remark) if line),
        map(_part, parts(mapping)),
    )


def _part(part: Part) -> Iterator[Content]:
    overload = part.overload
    if part.title:
        yield tag("h2", part.title)
    yield _pair(part.libraries, "\n".join(overload.source_signatures), "\n".join(overload.target_signatures))
    if overload.summary:
        yield tag("p", overload.summary)
    if part.params:
        yield table([*part.libraries, "Action", "Note"], map(_row, part.params))
    for example in part.examples:
        yield tag("p", f"Example: {example.title}" if example.title else "Example", class_="example")
        yield example.note and tag("p", example.note)
        yield _pair(part.libraries if example.before else ("", ""), example.before, example.after)


def _row(param: MappingParam) -> list[Content]:
    source, target, action, note = param_cells(param)
    names = [name if name == "-" else tag("code", name) for name in (source, target)]
    return [*names, tag("span", action, class_=f"action {param.action}"), note]


def _pair(libraries: tuple[str, str], source: str | None, target: str | None) -> Html | None:
    sides = [
        tag("figure", library and tag("figcaption", library), code_block(code))
        for library, code in zip(libraries, (source, target), strict=True)
        if code
    ]
    return tag("div", sides, class_="pair") if sides else None
