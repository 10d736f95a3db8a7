"""A file of a built site as a page."""

import re

from kb import limits
from kb.errors import Unreadable
from kb.ingest.built.navigation import places
from kb.ingest.built.page import Page
from kb.ingest.files import SourceFile
from kb.ingest.markup.page import page as draft_of
from kb.ingest.markup.text import text_of
from kb.model import tree
from kb.model.record import replace
from kb.model.records import Draft, Origin, Problem, Reading, Text

_WAITING = re.compile(r"(?i)(?:loading|please wait|加载中)\W*")
_SITE_NAME = re.compile(r"(?<=\S) [-|–—·•] (?!.* [-|–—·•] ).*")


def read(file: SourceFile) -> Reading:
    page = Page(file)
    if page.skipped_as:
        return Reading(places=places(page) if page.select("outline") else ())
    if sum(len(part.text()) for part in page.content if len(file.data) > limits.TEXT_CHARS) > limits.TEXT_CHARS:
        raise Unreadable(f"has more than {limits.TEXT_CHARS:,} characters of text. Split it, or exclude it.")
    text = text_in(page, page.blocks())
    said = "".join(section.title + section.plain for section in text.sections)
    if (not said or _WAITING.fullmatch(said)) and page.is_shell:
        message = "is an empty shell that scripts fill in. Have it prerendered, add its sources, or exclude it."
        return Reading(problems=(Problem(file.path, None, message),))
    return Reading((_draft(page, text),), places=places(page)) if said else Reading()


def text_in(page: Page, blocks: tree.Blocks, origin: Origin = Origin.PAGE) -> Text:
    """A text of some of a page's blocks, in the page's language."""
    text = text_of(blocks, origin, page.path)
    declared = re.match(r"[a-z]{2,3}\b", page.attribute("html", "lang").lower().replace("_", "-"))
    # Generators write "en" unless they are told otherwise, so there the text itself decides.
    return replace(text, lang=declared[0]) if declared and declared[0] != "en" else text


def _draft(page: Page, text: Text) -> Draft:
    words = re.split(r"\s*[,，]\s*", page.attribute("meta[name=keywords i]", "content"))
    draft = draft_of(text, tuple(("keywords", word) for word in words if word))
    node = page.document.css_first("title:not(svg *)")
    named = " ".join(node.text().split()) if node else ""
    first = next((section for section in text.sections if section.title), None)
    is_titled = first and (first.level == 1 or first.title in named)
    return replace(draft, title=first.title if first and is_titled else _SITE_NAME.sub("", named) or draft.title)
