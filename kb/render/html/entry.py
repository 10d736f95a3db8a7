"""An entry's page, in the words of `kb show`: the answer first, and where it comes from last."""

from collections.abc import Iterator
from functools import partial
from urllib.parse import unquote, urlencode

from kb.model import tree
from kb.model.results.details import Detail, EntryText, Remark
from kb.model.results.mappings import Mapping
from kb.render import wording
from kb.render.html.document import Markup, PictureFinder, no_picture
from kb.render.html.mapping import mapping_html
from kb.render.html.tags import Content, Html, code_block, entry_address, joined, label, link, table, tag
from kb.render.mapping_wording import category_text, headline
from kb.render.plain.document import without_opening, words
from kb.render.signatures import all_signatures, lead_signatures, signature_lines
from kb.text.markdown import parse_leniently
from kb.text.sentences import first_sentence

_SIGNATURE_COLUMNS = 90
_LEAD_CHARS = 200
_MOST_MAPPINGS_IN_FULL = 3


def entry_html(entry: Detail, pictures: PictureFinder = no_picture) -> Html:
    """Each language's texts are in a `section.text` of their own, and the page shows one of them."""
    own = [mapping for mapping in entry.mappings if mapping.id == entry.id]
    others = [mapping for mapping in entry.mappings if mapping.id != entry.id]
    languages = {text.lang: _in_language(entry, text.lang) for text in entry.texts if not own}
    # One language's descriptions are not repeated under another's text.
    has_table = not own and all(map(wording.undescribed_params, languages.values() or [entry]))
    params = _params(entry) if has_table else None
    return joined(
        _title(entry),
        _translations(entry),
        _notices(entry),
        (mapping_html(mapping, entry.id) for mapping in own),
        (tag("section", _texts(part, pictures), params, class_="text", lang=lang) for lang, part in languages.items()),
        None if languages or own else [_signatures(entry), params],
        [tag("h2", label("Mappings")), _mappings(others, entry.id)] if others else None,
        _related(entry),
        tag("h2", label("Review comments")) if entry.comments else None,
        (_comment(comment, pictures) for comment in entry.comments),
        tag("dl", _facts(entry), class_="facts"),
    )


def _in_language(entry: Detail, lang: str) -> Detail:
    return entry.changed(texts=[text for text in entry.texts if text.lang == lang])


def _title(entry: Detail) -> Html:
    kind = entry.kind != "page" and [" ", tag("small", label(entry.type or entry.kind))]
    version = entry.version and [" ", tag("small", entry.version, class_="version")]
    return tag("h1", wording.headline(entry), kind or None, version, class_=entry.name and "named")


def _translations(entry: Detail) -> Html | None:
    others = [other for other in entry.related if other.relation == "translation"]
    links = [tag("a", other.title, href=entry_address(other.id)) for other in others]
    return tag("p", label(wording.RELATIONS["translation"]), ": ", _listed(links), class_="caption") if links else None


def _listed(links: list[Html]) -> Content:
    return [[", " if place else None, found] for place, found in enumerate(links)]


def _notices(entry: Detail) -> Iterator[Html]:
    for kind, sentence in wording.notices(entry):
        word = kind.capitalize()
        yield tag(
            "div",
            tag("p", tag("strong", label(word)), sentence.removeprefix(word)),
            class_="admonition",
            data_kind=kind,
        )


def _signatures(entry: Detail) -> Iterator[Html]:
    """A compact one, and under a fold all that it leaves out."""
    shown, every = lead_signatures(entry), all_signatures(entry)
    if shown:
        yield code_block("\n".join(signature.text for signature in shown), "signature")
    if shown != every:
        count = len(every)
        title = [label("All signatures"), f" ({count})"] if count > 1 else label("Whole signature")
        lines = "\n".join(signature_lines(signature, _SIGNATURE_COLUMNS) for signature in every)
        yield tag("details", tag("summary", title), code_block(lines, entry.language or ""))


def _texts(entry: Detail, pictures: PictureFinder) -> Iterator[Content]:
    for position, text in enumerate(wording.chosen_texts(entry)):
        markup = Markup({found.href: found for found in text.links}, partial(pictures, text))
        blocks = tuple(_blocks(entry, text))
        if not position and entry.kind == "api":
            summary, blocks = _summary_apart(blocks)
            yield tag("p", markup.inlines(summary), class_="lead") if summary else None
            yield _signatures(entry)
            yield (example := wording.lead_example(entry)) and code_block(example, "python")
        if caption := wording.text_caption(entry, text, position):
            yield tag("p", link(text.url, caption), class_="caption")
        yield markup.blocks(blocks)


def _summary_apart(blocks: tree.Blocks) -> tuple[tree.Inlines, tree.Blocks]:
    """A text's opening paragraph or, if that is long, its first sentence; and the rest. Each language has its own."""
    place, opening = next(((n, b) for n, b in enumerate(blocks) if not isinstance(b, tree.Anchor)), (0, None))
    if not isinstance(opening, tree.Paragraph):
        return (), blocks
    if len(said := words(opening.children)) <= _LEAD_CHARS:
        return opening.children, blocks[:place] + blocks[place + 1 :]
    return (sentence := first_sentence(said),), without_opening(blocks, sentence)


def _blocks(entry: Detail, text: EntryText) -> Iterator[tree.Block]:
    """Each section gets the anchor that hits and links name. A first heading that repeats the title is left out."""
    for position, section in enumerate(text.sections):
        blocks = tree.unpack(section)
        heading = blocks[0] if blocks and isinstance(blocks[0], tree.Heading) else None
        if heading and (position or not wording.repeats_title(entry, section.title)):
            yield tree.Heading(heading.level, heading.children, id=section.anchor or heading.id)
        elif section.anchor:
            yield tree.Anchor(section.anchor)
        yield from blocks[bool(heading) :]


def _params(entry: Detail) -> Html:
    rows = [[tag("code", param.name), param.type, param.default, param.description] for param in entry.params]
    return joined(tag("h2", label("Parameters")), table(map(label, ["Name", "Type", "Default", "Meaning"]), rows))


def _mappings(mappings: list[Mapping], shown_in: str) -> Content:
    if len(mappings) <= _MOST_MAPPINGS_IN_FULL:
        return [mapping_html(mapping, shown_in) for mapping in mappings]
    items = (_item(found.id, headline(found), category_text(found), is_name=True) for found in mappings)
    return tag("ul", items, class_="entries")


def _item(entry_id: str, title: str, summary: str, *, is_name: bool) -> Html:
    content = [tag("a", title, href=entry_address(entry_id)), " ", tag("span", summary)]
    return tag("li", content, class_="named" if is_name else None)


def _related(entry: Detail) -> Iterator[Content]:
    below = entry.changed(related=[other for other in entry.related if other.relation != "translation"])
    for title, shown, more in wording.related_groups(below):
        items = [_item(other.id, wording.headline(other), other.summary, is_name=bool(other.name)) for other in shown]
        yield tag("h2", label(title))
        yield tag("ul", items, tag("li", f"… +{more:,}") if more else None, class_="entries")


def _comment(comment: Remark, pictures: PictureFinder) -> Html:
    return tag(
        "section",
        tag("p", link(comment.url, wording.comment_byline(comment)), class_="caption"),
        code_block(comment.quote) if comment.quote and not comment.reply else None,
        Markup({}, partial(pictures, None)).blocks(parse_leniently(comment.markdown)),
        class_="comment reply" if comment.reply else "comment",
    )


def _facts(entry: Detail) -> Iterator[Content]:
    def fact(title: str, value: Content, lang: str | None = None) -> Content:
        return [tag("dt", label(title), data_lang=lang), tag("dd", value, data_lang=lang)]

    for owner in (other for other in entry.related if other.relation == "owner"):
        yield fact(wording.RELATIONS["owner"], tag("a", wording.headline(owner), href=entry_address(owner.id)))
    paths = iter(entry.categories)
    for title, value in wording.facts(entry):
        if title == "Category":
            address = "?" + urlencode([("category", step) for step in next(paths)])
            yield fact(title, tag("a", value.replace(" > ", " › "), href=address))
        elif title == "Tags":
            yield fact(title, _listed([tag("a", slug, href="?" + urlencode({"tag": slug})) for slug in entry.tags]))
        elif title == "Other versions":
            others = [(v.version or v.source, v.id) for v in entry.versions if v.id and v.id != entry.id]
            yield fact(title, _listed([tag("a", name, href=entry_address(found)) for name, found in others]))
        elif title == "Online":
            yield (fact(title, link(url, unquote(url)), lang) for lang, url in _published(entry).items())
        elif title not in ("Also in", "Version"):  # The top of the page has these.
            yield fact(title, value)


def _published(entry: Detail) -> dict[str | None, str]:
    """A published page belongs to the text in its language. An address that is no text's belongs to all."""
    if entry.url and all(text.url != entry.url for text in entry.texts):
        return {None: entry.url}
    return {text.lang: text.url for text in reversed(entry.texts) if text.url}
