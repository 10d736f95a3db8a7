"""An entry's page, in the order and the words of `kb show`."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from urllib.parse import unquote

from kb.model.results.details import Detail, Remark
from kb.model.results.mappings import Mapping
from kb.render import wording
from kb.render.html.document import markdown_html, text_html
from kb.render.html.mapping import mapping_html
from kb.render.html.tags import Content, Html, category_address, code_block, entry_address, joined, link, table, tag
from kb.render.mapping_wording import category_text, headline

_SIGNATURE_COLUMNS = 90
_MOST_MAPPINGS_IN_FULL = 3


def entry_html(entry: Detail) -> Html:
    """Each language's texts are in a `section.text` of their own, and the page shows one of them."""
    own = [mapping for mapping in entry.mappings if mapping.id == entry.id]
    others = [mapping for mapping in entry.mappings if mapping.id != entry.id]
    signatures = "\n".join(wording.signature_lines(signature, _SIGNATURE_COLUMNS) for signature in entry.signatures)
    languages = dict.fromkeys(text.lang for text in entry.texts if not own)
    return joined(
        tag("h1", wording.headline(entry), " ", tag("small", entry.type or entry.kind)),
        tag("dl", ([tag("dt", title), tag("dd", value)] for title, value in _facts(entry)), class_="facts"),
        map(mapping_html, own),
        code_block(signatures) if signatures and not own else None,
        (tag("section", _texts(entry, lang), class_="text", lang=lang) for lang in languages),
        None if languages or own else _params(entry),
        [tag("h2", "Mappings"), _mappings(others)] if others else None,
        _related(entry),
        tag("h2", "Review comments") if entry.comments else None,
        (_comment(comment) for comment in entry.comments),
    )


def _facts(entry: Detail) -> Iterator[tuple[str, Content]]:
    paths = iter(entry.categories)
    for title, value in wording.facts(entry):
        if title == "Category":
            path = next(paths)
            yield title, tag("a", " › ".join(path), href=category_address(path))
        elif title == "Online":
            yield title, link(entry.url, unquote(value))
        elif title != "Also in":  # The page has a tab for each language.
            yield title, value
    for owner in (other for other in entry.related if other.relation == "owner"):
        yield wording.RELATIONS["owner"], tag("a", wording.headline(owner), href=entry_address(owner.id))


def _texts(entry: Detail, lang: str) -> Iterator[Content]:
    entry = replace(entry, texts=[text for text in entry.texts if text.lang == lang])
    for position, text in enumerate(wording.chosen_texts(entry)):
        if caption := wording.text_caption(entry, text, position):
            yield tag("p", link(text.url, caption), class_="caption")
        yield text_html(text, partial(wording.repeats_title, entry))
    yield _params(entry)


def _params(entry: Detail) -> Html | None:
    rows = [
        [tag("code", param.name), param.type, param.default, param.description]
        for param in wording.undescribed_params(entry)
    ]
    return joined(tag("h2", "Parameters"), table(["Name", "Type", "Default", "Meaning"], rows)) if rows else None


def _mappings(mappings: list[Mapping]) -> Content:
    if len(mappings) <= _MOST_MAPPINGS_IN_FULL:
        return [tag("section", mapping_html(mapping), class_="mapping") for mapping in mappings]
    return tag("ul", (_item(found.id, headline(found), category_text(found)) for found in mappings), class_="entries")


def _item(entry_id: str, name: str, summary: str) -> Html:
    return tag("li", tag("a", name, href=entry_address(entry_id)), " ", tag("span", summary))


def _related(entry: Detail) -> Iterator[Content]:
    for title, shown, more in wording.related_groups(entry):
        items = [_item(other.id, wording.headline(other), other.summary) for other in shown]
        yield tag("h2", title)
        yield tag("ul", items, tag("li", f"… and {more:,} more") if more else None, class_="entries")


def _comment(comment: Remark) -> Html:
    return tag(
        "section",
        tag("p", link(comment.url, wording.comment_byline(comment)), class_="caption"),
        code_block(comment.quote) if comment.quote and not comment.reply else None,
        markdown_html(comment.markdown),
        class_="comment reply" if comment.reply else "comment",
    )
