"""Mappings as plain text, for a pipe."""

from collections.abc import Iterator, Sequence
from textwrap import indent

from kb.model.results.mappings import Mapping, MappingExample
from kb.render.mapping_wording import Part, category_text, headline, param_cells, parts, verdict
from kb.render.terminal import aligned, harmless


def mapping_text(mapping: Mapping) -> str:
    head = [headline(mapping), category_text(mapping), verdict(mapping), mapping.remark]
    body = [paragraph for part in parts(mapping) for paragraph in _paragraphs(part)]
    places = [mapping.source_url, mapping.target_url, f"{mapping.source}:{mapping.path}:{mapping.line}"]
    return harmless("\n\n".join(filter(None, ["\n".join(filter(None, head)), *body, "\n".join(filter(None, places))])))


def mappings_table(mappings: Sequence[Mapping]) -> str:
    """One line each."""
    return harmless(aligned([[headline(mapping), category_text(mapping)] for mapping in mappings]))


def _paragraphs(part: Part) -> Iterator[str]:
    yield part.title
    yield indent("\n".join([*part.overload.source_signatures, *part.overload.target_signatures]), "    ")
    yield part.overload.summary
    if part.params:
        yield aligned([[*part.libraries, "action", "note"], *map(param_cells, part.params)], header=True)
    for example in part.examples:
        yield "\n".join(filter(None, _example_lines(example, part.libraries)))


def _example_lines(example: MappingExample, libraries: tuple[str, str]) -> Iterator[str]:
    yield f"Example: {example.title}" if example.title else "Example"
    yield example.note
    for library, code in zip(libraries, (example.before, example.after), strict=True):
        if code:
            yield indent(f"# {library}\n{code}" if example.before else code, "    ")
