"""An entry's page: the answer first, then its texts, what is joined to it, and where it comes from."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from kb.model.results.details import Detail
from kb.render import wording
from kb.render.blocks import Block, Code, Entries, Facts, Group, Head, Heading, Paragraph, Signatures, Span, Table
from kb.render.layout import facts, texts
from kb.render.layout.lists import entry_row
from kb.render.layout.mapping import mapping_block, mapping_rows
from kb.render.signatures import all_signatures, lead_signatures

_RELATIONS = {
    "supersedes": "Supersedes",
    "base": "Inherits from",
    "see": "See",
    "member": "Members",
    "inherited": "Inherited members",
    "translation": "Translations",
    "discussion": "Discussed in",
    "discusses": "Discusses",
    "mentions": "Names these APIs",
    "mentioned-by": "Mentioned by",
}


class Options(NamedTuple):
    """The differences that are meant between the front ends. The defaults are those of `kb show`."""

    brief: bool = False  # It ends after the summary, a signature and an example.
    every_signature: bool = False
    lead: bool = True  # The summary and an example stand above the texts.
    browsing: bool = False  # Its reader follows links, and finds all the facts at the end.
    every_language: bool = False  # Each language has a group of its own, and the front end shows one of them.
    most_mappings_in_full: int = 0
    most_related: int | None = 15  # Of each relation. Members are always listed whole.
    extras: bool = True  # The review comments, and the facts that close the page.


SHOW = Options()
TUI = Options(browsing=True, most_related=None)
WEB = Options(browsing=True, every_language=True, most_mappings_in_full=3)
ASSISTANT = Options(every_signature=True, lead=False, extras=False)


def entry_blocks(entry: Detail, options: Options = SHOW) -> Iterator[Block]:
    if not options.browsing:
        return _blocks(entry, options)
    from kb.render.layout.links import with_links

    return with_links(entry, _blocks(entry, options))


def _blocks(entry: Detail, options: Options) -> Iterator[Block]:
    first, last = facts.split_facts(entry, browsing=options.browsing, every_language=options.every_language)
    title = Span(wording.headline(entry), "name" if entry.name else "")
    if not options.extras:
        first += [fact for fact in last if fact.title == "Online"]
    yield Head(title, wording.kind_text(entry), entry.version, facts.notices(entry), first)
    if options.brief:
        yield from _lead(entry, entry.summary, entry.example, options)
        return
    if options.every_language:
        yield from facts.translations(entry)
    yield from (mapping_block(mapping, entry.id) for mapping in entry.mappings if mapping.id == entry.id)
    yield from _languages(entry, options) if options.every_language else _body(entry, options)
    yield from _mappings(entry, options)
    yield from _related(entry, options)
    if options.extras:
        if entry.comments:
            yield _heading("Review comments")
            yield from map(texts.comment_block, entry.comments)
        if last:
            yield Facts(last)


def _heading(title: str) -> Heading:
    return Heading(Span(title, "label"), underlined=True)


def _languages(entry: Detail, options: Options) -> Iterator[Block]:
    """A group for each language. One language's descriptions of parameters are not repeated under another's text."""
    if not texts.chosen_texts(entry):
        yield from _body(entry, options)
        return
    languages = dict.fromkeys(text.lang for text in entry.texts)
    parts = [replace(entry, texts=[text for text in entry.texts if text.lang == lang]) for lang in languages]
    params = entry.params if all(map(texts.lacks_params, parts)) else []
    for lang, part in zip(languages, parts, strict=True):
        yield Group(list(_body(replace(part, params=params), options)), "text", lang)


def _body(entry: Detail, options: Options) -> Iterator[Block]:
    summary = entry.summary if options.lead and entry.kind == "api" else ""
    example = texts.lead_example(entry) if options.lead else None
    if options.every_language and entry.kind == "api" and entry.texts:
        opening = texts.opening(entry)  # The entry's summary is in one language only.
        summary = opening.plain
        yield opening
        yield from _lead(entry, "", example, options)
    else:
        yield from _lead(entry, summary, example, options)
    yield from texts.passages(entry, summary, example)
    is_bare = entry.kind == "api" and entry.type != "module" and not entry.texts and not facts.gaps(entry)
    if is_bare and options.browsing:
        yield Paragraph(Span("It has no documentation.", "label quiet"))
    if texts.lacks_params(entry):
        yield _heading("Parameters")
        rows = [
            [Span(one.name, "name"), Span(one.type or "", "type"), Span(one.default or ""), Span(one.description or "")]
            for one in entry.params
        ]
        yield Table([Span(title, "label") for title in ("Name", "Type", "Default", "Meaning")], rows)


def _lead(entry: Detail, summary: str, example: str | None, options: Options) -> Iterator[Block]:
    if summary:
        yield Paragraph(summary, "lead")
    if (whole := all_signatures(entry)) and entry.kind != "mapping":
        shown = whole if options.every_signature else lead_signatures(entry)
        yield Signatures(shown, whole, entry.language or "", options.every_signature)
    if example:
        yield Code(example)


def _mappings(entry: Detail, options: Options) -> Iterator[Block]:
    if others := [mapping for mapping in entry.mappings if mapping.id != entry.id]:
        yield _heading("Mappings")
        if len(others) <= options.most_mappings_in_full:
            yield from (mapping_block(mapping, entry.id) for mapping in others)
        else:
            yield mapping_rows(others)


def _related(entry: Detail, options: Options) -> Iterator[Block]:
    for relation, title in _RELATIONS.items():
        found = [other for other in entry.related if other.relation == relation]
        if found and not (relation == "translation" and options.every_language):
            shown = found if relation in ("member", "inherited") else found[: options.most_related]
            yield _heading("Instance of" if relation == "base" and entry.type == "attribute" else title)
            yield Entries([*map(entry_row, shown)], len(found) - len(shown))
