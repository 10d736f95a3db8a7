"""A file of a built site as a page."""

import re

from kb import limits
from kb.errors import Unreadable
from kb.ingest.built.apis import api_drafts, is_only_apis
from kb.ingest.built.navigation import places
from kb.ingest.built.objects import Objects
from kb.ingest.built.page import Page
from kb.ingest.files import SourceFile
from kb.ingest.formats import PAGES
from kb.ingest.markup.page import page as draft_of
from kb.model import tree
from kb.model.record import replace
from kb.model.records import Draft, Problem, Reading, Text
from kb.render.plain.document import words

_SOURCE_LINKS = ", ".join(f'a[href$="{suffix}"]' for suffix in PAGES)
_UNSEARCHED = "[data-pagefind-ignore], [data-search-exclude]"
_WAITING = re.compile(r"(?i)(?:loading|please wait|加载中)\W*")
_SITE_NAME = re.compile(r"(?<=\S) [-|–—·•] (?!.* [-|–—·•] ).*")


def read(file: SourceFile) -> Reading:
    page = Page(file)
    links = tuple(node.attributes.get("href") or "" for node in page.document.css(_SOURCE_LINKS))
    return replace(_read(page, file), anchors=tuple(sorted(page.anchors)), source_links=links)


def _read(page: Page, file: SourceFile) -> Reading:
    if page.skipped_as:
        return Reading(places=places(page) if page.select("outline") else ())
    if sum(len(part.text()) for part in page.content if len(file.data) > limits.TEXT_CHARS) > limits.TEXT_CHARS:
        raise Unreadable(f"has more than {limits.TEXT_CHARS:,} characters of text. Split it, or exclude it.")
    objects = Objects(page, file.settings.index)
    apis = tuple(api_drafts(objects))
    if apis and is_only_apis(objects):
        return Reading(apis)
    text = page.text(blocks := page.blocks())
    said = "".join(section.title + section.plain for section in text.sections)
    if (not said or _WAITING.fullmatch(said)) and page.is_shell:
        message = "is an empty shell that scripts fill in. Have it prerendered, add its sources, or exclude it."
        return Reading(problems=(Problem(file.path, None, message),))
    if not said and not page.document.css_first("body *, frameset"):
        raise Unreadable("is empty, or is cut off before its text. Build the site again, or exclude it.")
    if not said:
        is_hidden = not page.content or any(part.css_first(_UNSEARCHED) for part in page.content)
        return Reading(apis, places=() if is_hidden else places(page))
    return Reading((_draft(page, text, _title(page, blocks)), *apis), places=places(page))


def _draft(page: Page, text: Text, title: str) -> Draft:
    if title and text.sections[0].title not in ("", title):
        # A hit in a text's first section leads to the top of its page, so that section must be the title's.
        top = page.text((tree.Heading(1, (title,)),))
        text = replace(text, sections=top.sections + text.sections)
    keywords = re.split(r"\s*[,，]\s*", page.attribute("meta[name=keywords i]", "content"))
    draft = draft_of(text, tuple(("keywords", word) for word in keywords if word))
    return replace(draft, title=title or draft.title)


def _title(page: Page, blocks: tree.Blocks) -> str:
    """The first heading, unless that is a lesser one which <title> does not repeat."""
    node = page.document.css_first("title:not(svg *)")
    named = " ".join(node.text().split()) if node else ""
    first = next((block for block in blocks if type(block) is tree.Heading), None)
    if first and (first.level == 1 or words(first.children) in named):
        return words(first.children)
    return _SITE_NAME.sub("", named)
