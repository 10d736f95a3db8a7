"""An entry as blocks: what `kb show` prints, with every name a link."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.rule import Rule
from rich.text import Text

from kb.model.apis import Signature
from kb.model.results.details import Detail, Remark
from kb.model.results.mappings import Mapping
from kb.render import wording
from kb.render.mapping_wording import category_text, headline
from kb.render.rich.document import Beside, code_view, heading_view
from kb.render.rich.entry import comment_view, notices_view, pairs_view, params_view, words
from kb.render.rich.mapping import mapping_view
from kb.render.rich.wrapping import Prose
from kb.render.signatures import all_signatures, lead_signatures, signature_lines
from kb.tui.document.model import Block, Document, Link
from kb.tui.document.texts import Shaded, is_web, text_blocks

_ROWS = 20
_Row = tuple[str, Link, str]  # A name, where it leads, and a line about it.


def document_of(entry: Detail) -> Document:
    return Document(entry, list(_blocks(entry)))


def link_rows(entry: Detail) -> Iterator[tuple[str, list[_Row]]]:
    """All that is joined to the entry, under headings."""
    own = [mapping for mapping in entry.mappings if mapping.id == entry.id]
    if sides := [row for mapping in own for row in _sides(mapping)]:
        yield "Reference", sides
    if others := [mapping for mapping in entry.mappings if mapping.id != entry.id]:
        yield "Mappings", [(headline(mapping), Link(mapping.id), category_text(mapping)) for mapping in others]
    for relation, title in wording.RELATIONS.items():
        if found := [other for other in entry.related if other.relation == relation]:
            yield title, [(wording.headline(other), Link(other.id), other.summary) for other in found]


def _sides(mapping: Mapping) -> Iterator[_Row]:
    for name in dict.fromkeys([mapping.target_api, *(overload.target_api for overload in mapping.overloads)]):
        if name:
            yield name, Link(name), ""
    for name, url in ((mapping.source_api, mapping.source_url), (mapping.target_api, mapping.target_url)):
        if name and url and is_web(url):
            yield f"{name} on the web", Link(url=url), ""


def _blocks(entry: Detail) -> Iterator[Block]:
    own = [mapping for mapping in entry.mappings if mapping.id == entry.id]
    for mapping in own:
        yield Block(partial(mapping_view, _narrowed(mapping)), 30, headline(mapping), 1)
    if not own:
        yield Block(lambda _: _header(entry), 2, wording.headline(entry), 1)
        if summary := wording.lead_summary(entry):
            yield Block(lambda _: Prose(words(summary)), 2)
        if entry.signatures:
            yield Block(partial(_signatures, lead_signatures(entry)))
        if example := wording.lead_example(entry):
            yield Block(lambda _: Shaded(code_view(example)), example.count("\n") + 2)
    for position, text in enumerate(wording.chosen_texts(entry)):
        if caption := wording.text_caption(entry, text, position):
            yield Block(partial(_caption, caption), 2, text=text)
        yield from text_blocks(
            entry, text, "" if position else wording.lead_summary(entry), wording.lead_example(entry)
        )
    if entry.kind == "api" and entry.type != "module" and not entry.texts and "incomplete" not in entry.properties:
        yield Block(lambda _: Text("It has no documentation.", "dim"))
    if entry.params and (params := wording.undescribed_params(entry)):
        yield _titled("Parameters", lambda: params_view(params), len(params))
    if not own and lead_signatures(entry) != all_signatures(entry):
        yield Block(partial(_heading, "Signatures"), 1, "Signatures", joined=True)
        yield from (Block(partial(_signatures, [signature])) for signature in all_signatures(entry))
    for title, rows in link_rows(entry):
        yield Block(partial(_heading, title), 1, title, joined=True)
        column = sorted(len(name) for name, _, _ in rows)[len(rows) * 9 // 10]  # A few long names may stick out.
        for start in range(0, len(rows), _ROWS):
            some = rows[start : start + _ROWS]
            yield Block(partial(_links, some, column), len(some), joined=start + _ROWS < len(rows))
    if entry.comments:
        yield Block(partial(_heading, "Review comments"), 1, "Review comments", joined=True)
        yield from (Block(partial(_comment, comment), 5) for comment in entry.comments)
    yield _titled("About", lambda: pairs_view(wording.facts(entry), "dim", ""), 4)


def _titled(title: str, view: Callable[[], RenderableType], size: int) -> Block:
    return Block(lambda _: Group(heading_view(title), view()), size + 2, title)


def _heading(title: str, width: int) -> RenderableType:
    return heading_view(title)


def _caption(caption: str, width: int) -> RenderableType:
    return Rule(words(caption, "dim"), style="dim", align="left")


def _narrowed(mapping: Mapping) -> Mapping:
    """Parameters that are lined up under an opening bracket do not fit in half a pane."""

    def hung(signatures: list[str]) -> list[str]:
        return [re.sub(r"\n {5,}", "\n    ", signature) for signature in signatures]

    overloads = [
        replace(form, source_signatures=hung(form.source_signatures), target_signatures=hung(form.target_signatures))
        for form in mapping.overloads
    ]
    return replace(mapping, overloads=overloads)


def _signatures(signatures: list[Signature], width: int) -> RenderableType:
    """Several parameters share a line, or a long signature would push the description off the screen."""
    return Shaded(code_view("\n".join(signature_lines(one, width - 2, filled=True) for one in signatures)))


def _header(entry: Detail) -> RenderableType:
    title = Text.assemble(words(wording.headline(entry), "bold"), "  ", words(wording.kind_text(entry), "green"))
    place = " › ".join(entry.categories[0]) if entry.categories else f"{entry.source}:{entry.path}"
    return Group(Prose(title), *notices_view(entry), Prose(words(" · ".join([place, *entry.tags]), "dim")))


def _links(rows: Sequence[_Row], column: int, width: int) -> RenderableType:
    lines = []
    for name, link, about in rows:
        gap = " " * (max(min(column, width // 2) - cell_len(name), 0) + 2)
        line = Text.assemble((words(name).plain, link.style()), gap if about else "", words(about, "dim"))
        line.no_wrap, line.overflow = True, "ellipsis"
        lines.append(line)
    return Group(*lines)


def _comment(comment: Remark, width: int) -> RenderableType:
    thread = Text.assemble(("Open the discussion", Link(comment.thread_id).style()))
    return comment_view(comment) if comment.reply else Group(comment_view(comment), Beside("→ ", "  ", thread))
