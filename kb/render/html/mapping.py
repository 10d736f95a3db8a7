"""A mapping as HTML: source and target side by side, and the table of parameters."""

from collections.abc import Iterator

from kb.model.results.mappings import Mapping, MappingParam
from kb.render.html.document import Markup
from kb.render.html.tags import Content, Html, code_block, entry_address, label, link, table, tag
from kb.render.mapping_wording import Part, category_text, param_cells, parts, verdict
from kb.text.markdown import parse_leniently


def mapping_html(mapping: Mapping, shown_in: str) -> Html:
    """`shown_in` is the id of the entry on whose page it stands."""

    def side(api: str, url: str | None, *ids: str | None) -> Html:
        """It leads to the API's entry, or else to the documentation that the mapping cites."""
        found = next((entry_id for entry_id in ids if entry_id not in (None, shown_in)), None)
        return tag("a", tag("code", api), href=entry_address(found)) if found else link(url, tag("code", api))

    source = side(mapping.source_api, mapping.source_url, mapping.source_id, mapping.id)
    target = mapping.target_api and [" → ", side(mapping.target_api, mapping.target_url, mapping.target_id)]
    return tag(
        "section",
        tag("p", source, target, class_="mapped"),
        tag("p", tag("strong", category_text(mapping)), Html("<br>"), verdict(mapping)),
        _prose(mapping.remark),
        map(_part, parts(mapping)),
        class_="mapping",
    )


def _part(part: Part) -> Iterator[Content]:
    overload = part.overload
    if part.title:
        yield tag("h2", part.title)
    yield _pair(part.libraries, "\n".join(overload.source_signatures), "\n".join(overload.target_signatures))
    yield _prose(overload.summary)
    if part.params:
        yield table([*part.libraries, label("Action"), label("Note")], map(_row, part.params))
    for example in part.examples:
        yield tag("p", label("Example"), example.title and f": {example.title}", class_="example")
        yield _prose(example.note)
        yield _pair(part.libraries if example.before else ("", ""), example.before, example.after)


def _prose(text: str) -> Html | None:
    """A mapping's notes are plain text, but for their formulas."""
    if "$" in text:
        return Markup({}).blocks(parse_leniently(text))
    return tag("p", text) if text else None


def _row(param: MappingParam) -> list[Content]:
    source, target, action, note = param_cells(param)
    names = [name if name == "-" else tag("code", name) for name in (source, target)]
    return [*names, tag("span", label(action), class_=f"action {param.action}"), _prose(note) if "$" in note else note]


def _pair(libraries: tuple[str, str], source: str | None, target: str | None) -> Html | None:
    sides = [
        tag("figure", library and tag("figcaption", library), code_block(code, "python"))
        for library, code in zip(libraries, (source, target), strict=True)
        if code
    ]
    return tag("div", sides, class_="pair") if sides else None
