"""A Markdown file as a page."""

import re
from collections import deque
from collections.abc import Iterator
from datetime import date
from functools import partial
from typing import Any

import yaml

from kb.ingest.files import SourceFile
from kb.ingest.includes import SNIPPET
from kb.ingest.markup.extensions import MarkdownReader
from kb.ingest.markup.page import keyword_properties
from kb.ingest.markup.pymdown import with_extensions
from kb.ingest.markup.text import without_embedded_files
from kb.ingest.readers.sphinx.reader import SphinxReader
from kb.ingest.sites.conditions import plain_values, truth
from kb.ingest.sites.mkdocs import shown_apis
from kb.ingest.sites.unpublished import UNSEARCHED, Marks, marked, marks_of
from kb.model.record import replace
from kb.model.records import Draft, Link, LinkKind, Problem, Reading, Section, Text
from kb.text.front_matter import BadFrontMatter, front_matter
from kb.text.hidden import masked_markdown
from kb.text.liquid import shown_liquid
from kb.text.markdown import undefined_references

_WORDS = ("title", "description", "summary")
_INCLUDE = re.compile(r"-8<-|\{[{#<% -]*include|\{!|@include")  # Which may bring definitions.
_TEMPLATE_INCLUDE = re.compile(r"""\{(?:%-?\s*include[\w-]*\s+["']|! *)([\w./-]+\.md)""")
_FLAGS = {"true": "True", "false": "False"}  # How an entry's `properties` spell them.


def read(file: SourceFile, *, as_typed: bool = False) -> Reading:
    """With `as_typed`, the page's Markdown is the file's own, and is not rendered from its tree."""
    source = file.text()
    values, start, marks, problems = read_front_matter(source, file.path)
    line, sphinx = source.count("\n", 0, start) + 1, SphinxReader(file)
    is_myst, is_mdx = file.settings.builder.has_myst or "jupytext" in values, file.path.lower().endswith(".mdx")
    reader = MarkdownReader(sphinx.embedded, sphinx.includes, sphinx.omissions, is_myst, is_mdx)
    body, conditions = without_embedded_files(source[start:]), file.settings.builder.conditions
    if conditions.runs_liquid and str(values.get("render_with_liquid")).lower() != "false":
        own = {key: yaml.SafeLoader.bool_values.get(str(value).lower(), value) for key, value in values.items()}
        body = shown_liquid(body, partial(truth, names=dict([*conditions.values, *plain_values("page", own)])))
    blocks = with_extensions(reader.read(body, line), file.settings.site.extensions)
    myst = values["myst"] if isinstance(values.get("myst"), dict) else values
    properties = (*_properties(values), *keyword_properties(myst.get("html_meta")))
    typed = masked_markdown(body)
    sphinx.unseen += _lost_links(file, typed, line)
    page = sphinx.page(blocks, line, properties, typed if as_typed else None)
    shown = (row for found in reader.objects for row in shown_apis(file.settings.site, *found))
    rows = (*sphinx.listings, *shown)
    titles = _titles(page.text, {row.line for row in rows})
    listings = (replace(row, headings=titles[row.line] + row.headings) for row in rows)
    apis = [_in_section(draft, page.text) for draft in sphinx.apis(blocks)]
    return Reading((page, *apis), tuple(listings), problems, marks, sphinx.omissions.names())


def _lost_links(file: SourceFile, body: str, line: int) -> Iterator[Link]:
    """The files that the page includes and kb did not read, and the references that the page does not define."""
    yield from (Link(LinkKind.URL, name, 0) for name in _TEMPLATE_INCLUDE.findall(body))
    for snippet in SNIPPET.finditer(body) if "pymdownx.snippets" in file.settings.site.extensions else ():
        if snippet[2] not in file.includes and not (snippet[3] or "").startswith("//"):
            yield Link(LinkKind.FILE, snippet[2], line + body.count("\n", 0, snippet.start()))
    for label, above in undefined_references(body) if "][" in body and not _INCLUDE.search(body) else ():
        yield Link(LinkKind.UNDEFINED, f"[{label}]", line + above)


def read_front_matter(source: str, path: str) -> tuple[dict[Any, Any], int, Marks, tuple[Problem, ...]]:
    """Return its values and the offset after it. One that does not parse may say anything, so it marks the page."""
    try:
        values, start = front_matter(source)
    except BadFrontMatter as error:
        message = f"the front matter is {str(error).removesuffix('.')}. Until then, no export holds the page."
        problem = Problem(path, error.line, message)
        return {}, error.end, (("front matter", "invalid front matter"),), (problem,)
    return values, start, marks_of(values), ()


def _in_section(api: Draft, page: Text | None) -> Draft:
    """An API is kept out of search with the section that declares it."""
    above = [section for section in (page.sections if page else ()) if section.line <= api.line]
    return marked(api, UNSEARCHED) if above and above[-1].unpublished else api


def _titles(text: Text | None, lines: set[int]) -> dict[int, tuple[str, ...]]:
    """The headings that each of these lines stands under."""
    ahead = deque(section for section in (text.sections if text else ()) if section.title)
    above: list[Section] = []
    found = {}
    for line in sorted(lines):
        while ahead and ahead[0].line <= line:
            section = ahead.popleft()
            above = [*(outer for outer in above if outer.level < section.level), section]
        found[line] = tuple(section.title for section in above if not section.unpublished)
    return found


def _properties(values: dict[Any, Any]) -> list[tuple[str, str]]:
    return [
        (str(key).lower(), str(item if key in _WORDS else _FLAGS.get(str(item), item)))
        for key, value in values.items()
        for item in (value if isinstance(value, list) else [value])
        if isinstance(item, str | int | float | date)
    ]
