"""A mapping: what becomes of the API, and for each overload its signatures, parameters and examples."""

from collections.abc import Iterator, Sequence

from kb.model.results.mappings import Mapping, MappingParam, MapResult
from kb.names.dotted import depth, library_of
from kb.render.blocks import Block, Entries, Group, Heading, Line, Link, Pair, Paragraph, Row, Span, Table, separated
from kb.render.mapping_wording import action_text, category_text, headline, note_text, verdict


def map_blocks(result: MapResult) -> Iterator[Block]:
    """The mappings from a name in full, and those to it in a line each."""
    in_full = [mapping for mapping in result.mappings if len(result.mappings) == 1 or _is_from(mapping, result.name)]
    yield from (mapping_block(mapping, mapping.id) for mapping in in_full)
    if listed := [mapping for mapping in result.mappings if mapping not in in_full]:
        yield Heading(f"Mapped to {result.name} (kb map shows any of them in full):")
        yield mapping_rows(listed)


def _is_from(mapping: Mapping, name: str) -> bool:
    """Whether a mapping that a look-up of `name` gave is from it, under any alias, and not to it."""
    targets = [overload.target_api for overload in mapping.overloads]
    return mapping.source_api == name or (library_of(mapping.source_api) == library_of(name) and name not in targets)


def mapping_rows(mappings: Sequence[Mapping]) -> Entries:
    return Entries([Row(mapping.id, headline(mapping), category_text(mapping)) for mapping in mappings])


def mapping_block(mapping: Mapping, shown_in: str) -> Group:
    """A mapping in full. `shown_in` is the id of the entry on whose page it stands."""

    def side(api: str, url: str | None, *ids: str | None) -> Span:
        """The API's name, which leads to its entry, or else to the documentation that the mapping cites."""
        return Span(api, "name", Link(next((one for one in ids if one not in (None, shown_in)), None), url=url))

    sides = [side(mapping.source_api, mapping.source_url, mapping.source_id, mapping.id)]
    if mapping.target_api:
        sides.append(side(mapping.target_api, mapping.target_url, mapping.target_id))
    head = [
        Paragraph(separated(sides, " → "), "mapped"),
        Paragraph(Span(category_text(mapping), "strong")),
        *_prose(verdict(mapping), mapping.remark),
    ]
    overloads = [block for number in range(len(mapping.overloads)) for block in _overload(mapping, number)]
    places = [Span(url, "", Link(url=url)) for url in (mapping.source_url, mapping.target_url) if url]
    places.append(Span(f"{mapping.source}:{mapping.path}:{mapping.line}"))
    return Group([Group(head), *overloads, Paragraph(separated(places, "\n"), "address")], "mapping")


def _overload(mapping: Mapping, number: int) -> Iterator[Block]:
    overload, count = mapping.overloads[number], len(mapping.overloads)
    source = library_of(mapping.source_api)
    target = library_of(mapping.target_api) if mapping.target_api and depth(mapping.target_api) else "ported"
    if count > 1:
        yield Heading(Span(f"Overload {number + 1} of {count}", "", Link(name=overload.target_api)), 3)
    signatures = [(source, "\n".join(overload.source_signatures)), (target, "\n".join(overload.target_signatures))]
    yield from _pair(signatures, is_example=False)
    yield from _prose(overload.summary)
    if rows := [_param_row(param) for param in mapping.params if param.overload == number]:
        yield Table([source, target, Span("action", "label"), Span("note", "label")], rows)
    for example in mapping.examples:
        if example.overload == number:
            title = Paragraph([Span("Example", "label"), f": {example.title}" if example.title else ""], "example")
            sides = [(source, example.before), (target if example.before else "", example.after)]
            yield Group([title, *_prose(example.note), *_pair(sides, is_example=True)])


def _prose(*texts: str) -> list[Paragraph]:
    return [Paragraph(Span(text, "formulas")) for text in texts if text]


def _pair(sides: Sequence[tuple[str, str | None]], *, is_example: bool) -> list[Pair]:
    filled = [(library, code) for library, code in sides if code]
    return [Pair(filled, is_example)] if filled else []


def _param_row(param: MappingParam) -> list[Line]:
    names = (Span(name, "name") if name else "-" for name in (param.source, param.target))
    return [*names, Span(action_text(param), f"label action {param.action}"), Span(note_text(param), "formulas")]
