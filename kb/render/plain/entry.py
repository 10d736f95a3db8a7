"""An entry as plain text."""

from collections.abc import Iterator
from textwrap import indent

from kb.model.results.details import Detail
from kb.render import wording
from kb.render.plain.mapping import mapping_text, mappings_table
from kb.render.signatures import all_signatures, folded_hint, lead_signatures
from kb.render.terminal import aligned, width


def entry_text(entry: Detail, form: wording.Form = "usual") -> str:
    return "\n\n".join(filter(None, _paragraphs(entry, form)))


def _paragraphs(entry: Detail, form: wording.Form) -> Iterator[str]:
    notices = "".join(f"{sentence}\n" for _, sentence in wording.notices(entry))
    first, last = ([list(fact) for fact in facts] for facts in wording.split_facts(entry))
    yield f"{wording.headline(entry)} ({wording.kind_text(entry)})\n{notices}{aligned(first)}"
    yield entry.summary if form == "brief" else wording.lead_summary(entry)
    own = [mapping for mapping in entry.mappings if mapping.id == entry.id]
    if not own:
        shown = all_signatures(entry) if form == "full" else lead_signatures(entry)
        hint = "" if form == "full" else folded_hint(entry)
        yield "\n".join(filter(None, [*(signature.text for signature in shown), hint]))
    if example := entry.example if form == "brief" else wording.lead_example(entry):
        yield indent(example, "    ")
    if form != "brief":
        yield from map(mapping_text, own)
        yield from _rest(entry)
        yield aligned(last)


def _rest(entry: Detail) -> Iterator[str]:
    is_opening = True
    repeat = "\n\nExamples\n\n" + indent(wording.lead_example(entry) or "", "    ")  # It stands above already.
    for position, text in enumerate(wording.chosen_texts(entry)):
        if caption := wording.text_caption(entry, text, position):
            yield f"── {caption} ──"
        for index, section in enumerate(text.sections):
            if section.title and (index or not wording.repeats_title(entry, section.title)):
                yield _heading(section.title)
            body = section.plain.removesuffix(repeat)
            yield wording.after_summary(entry, body) if is_opening else body
            is_opening = False
    if params := wording.undescribed_params(entry):
        rows = [[p.name, p.type or "", p.default or "", " ".join((p.description or "").split())] for p in params]
        yield _heading("Parameters") + "\n" + aligned([["Name", "Type", "Default", "Meaning"], *rows], header=True)
    if others := [mapping for mapping in entry.mappings if mapping.id != entry.id]:
        yield _heading("Mappings") + "\n" + mappings_table(others)
    for title, shown, more in wording.related_groups(entry):
        rows = [[wording.headline(other), other.summary if other.name else wording.handle(other)] for other in shown]
        yield _heading(title) + "\n" + aligned(rows) + f"\n… and {more:,} more" * bool(more)
    for index, comment in enumerate(entry.comments):
        yield "" if index else _heading("Review comments")
        quote = indent(comment.quote, "> ", lambda _: True) if comment.quote and not comment.reply else ""
        lines = "\n".join(filter(None, [wording.comment_byline(comment), quote, comment.markdown.strip()]))
        yield indent(lines, "    " * comment.reply)


def _heading(title: str) -> str:
    return f"{title}\n{'─' * min(width(title), 80)}"
