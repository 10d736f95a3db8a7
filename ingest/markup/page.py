"""A text as a page, with its title."""

import re
from dataclasses import replace
from pathlib import PurePosixPath

from ingest.markup.markdown import first_sentence
from kb.model.records import Draft, Kind, Text
from kb.text.markdown import parse

_HTML_TITLE = re.compile(r"<h1[ >].*?</h1>", re.DOTALL | re.IGNORECASE)


def page(text: Text, properties: tuple[tuple[str, str], ...] = ()) -> Draft:
    """A page is titled by its front matter, else by its first heading, else by its file's name."""
    given = dict(properties)
    heading = _heading(text) or PurePosixPath(text.path).stem
    if description := given.get("description") or given.get("summary"):
        text = replace(text, summary=first_sentence(description))
    title = " ".join(given.get("title", "").split()) or heading
    return Draft(Kind.PAGE, None, title, text.path, 1, text, properties=properties)


def _heading(text: Text) -> str | None:
    """A lesser heading that comes after some prose is a section's, not the page's."""
    for index, section in enumerate(text.sections):
        if html := _HTML_TITLE.search(section.markdown) if not index and section.level != 1 else None:
            return parse(html[0]).words()
        if section.title:
            return section.title if section.level == 1 or not index else None
    return None
