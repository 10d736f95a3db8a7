"""An entry as Rich renderables."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from kb.model import tree
from kb.model.results.details import Detail, Param, Remark
from kb.render import wording
from kb.render.mapping_wording import category_text
from kb.render.plain.document import without_example, without_opening
from kb.render.rich.document import (
    Beside,
    blocks,
    code_view,
    heading_view,
    markdown_view,
    spaced,
    table_view,
)
from kb.render.rich.mapping import mapping_view
from kb.render.rich.wrapping import Prose
from kb.render.signatures import all_signatures, folded_hint, lead_signatures, signature_lines
from kb.render.terminal import harmless


def entry_view(entry: Detail, width: int, form: wording.Form = "usual") -> RenderableType:
    return spaced(_parts(entry, width, form))


def _parts(entry: Detail, width: int, form: wording.Form) -> Iterator[RenderableType]:
    first, last = wording.split_facts(entry)
    title = Text.assemble(words(wording.headline(entry), "bold"), "  ", words(wording.kind_text(entry), "green"))
    yield Group(title, *notices_view(entry), pairs_view(first, "dim", "dim"))
    if summary := entry.summary if form == "brief" else wording.lead_summary(entry):
        yield Prose(words(summary))
    own = [mapping for mapping in entry.mappings if mapping.id == entry.id]
    if entry.signatures and not own:
        signatures = all_signatures(entry) if form == "full" else lead_signatures(entry)
        lines = "\n".join(signature_lines(one, width, filled=form != "full") for one in signatures)
        yield Group(code_view(lines), *(Text(hint, "dim") for hint in [folded_hint(entry)] if hint and form != "full"))
    if example := entry.example if form == "brief" else wording.lead_example(entry):
        yield Beside("  ", "  ", code_view(example))
    if form != "brief":
        yield from (mapping_view(mapping, width) for mapping in own)
        yield from _rest(entry)
        yield from [pairs_view(last, "dim", "dim")] * bool(last)


def _rest(entry: Detail) -> Iterator[RenderableType]:
    for position, text in enumerate(wording.chosen_texts(entry)):
        if caption := wording.text_caption(entry, text, position):
            yield Rule(words(caption, "dim"), style="dim", align="left")
        is_repeat = any(s.level and wording.repeats_title(entry, s.title) for s in text.sections[:1])
        nodes = without_example(tree.unpack(*text.sections)[is_repeat:], wording.lead_example(entry))
        yield from blocks(nodes if position else without_opening(nodes, wording.lead_summary(entry)))
    if params := wording.undescribed_params(entry):
        yield Group(heading_view("Parameters"), params_view(params))
    if others := [mapping for mapping in entry.mappings if mapping.id != entry.id]:
        rows = [(f"{m.source_api} → {m.target_api or '-'}", category_text(m)) for m in others]
        yield Group(heading_view("Mappings"), pairs_view(rows, "cyan", ""))
    for title, shown, more in wording.related_groups(entry):
        rows = [(wording.headline(other), other.summary if other.name else wording.handle(other)) for other in shown]
        yield Group(heading_view(title), pairs_view(rows + [(f"… and {more:,} more", "")] * bool(more), "cyan", "dim"))
    if entry.comments:
        yield heading_view("Review comments")
        yield from map(comment_view, entry.comments)


def words(text: str, style: str = "") -> Text:
    return Text(harmless(text), style)


def notices_view(entry: Detail) -> list[RenderableType]:
    styles = {"deprecated": "bold red", "incomplete": "yellow"}
    return [Prose(words(sentence, styles[kind])) for kind, sentence in wording.notices(entry)]


def params_view(params: list[Param]) -> RenderableType:
    rows = (
        [words(p.name, "cyan"), *(words(cell or "") for cell in (p.type, p.default, p.description))] for p in params
    )
    return table_view([Text(title) for title in ("Name", "Type", "Default", "Meaning")], rows)


def pairs_view(rows: list[tuple[str, str]], left: str, right: str) -> RenderableType:
    table = Table.grid(padding=(0, 2, 0, 0))
    table.add_column(overflow="fold", max_width=60, no_wrap=all(len(first) <= 40 for first, _ in rows))
    table.add_column(overflow="fold")
    for first, second in rows:
        table.add_row(Prose(words(first, left)), Prose(words(second, right)))
    return table


def comment_view(comment: Remark) -> RenderableType:
    quote = [Beside("▎ ", "▎ ", words(comment.quote, "dim"))] if comment.quote and not comment.reply else []
    margin = "    " * comment.reply
    return Beside(
        margin, margin, Group(words(wording.comment_byline(comment), "bold"), *quote, markdown_view(comment.markdown))
    )
