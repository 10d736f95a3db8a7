"""A Markdown file as a page."""

import re
import tomllib
from collections import deque
from datetime import date
from typing import Any

from kb.errors import Unreadable
from kb.ingest.files import SourceFile
from kb.ingest.markup.extensions import MarkdownReader
from kb.ingest.markup.text import without_embedded_files
from kb.ingest.readers.sphinx.reader import SphinxReader
from kb.ingest.sites.mkdocs import MkDocs
from kb.model.record import replace
from kb.model.records import Problem, Reading, Section, Text
from kb.yamlfile import load_yaml

SUFFIXES = (".md", ".markdown", ".mdx")
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(?!\s*\n)((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_TOML = re.compile(r"\s*\+\+\+[ \t]*\n((?:.*\n)*?)\+\+\+[ \t]*(?:\n|\Z)")  # Hugo's and Zola's.
_WORDS = ("title", "description", "summary")
_FLAGS = {"true": "True", "false": "False"}  # How an entry's `properties` spell them.


def read(file: SourceFile, *, as_typed: bool = False) -> Reading:
    """With `as_typed`, the page's Markdown is the file's own, and is not rendered from its tree."""
    source = file.text()
    properties: list[tuple[str, str]] = []
    problems = []
    start = 0
    if front := _FRONT_MATTER.match(source) or _TOML.match(source):
        start = front.end()
        try:
            values = _load_toml(front[1]) if front.re is _TOML else load_yaml(front[1], as_typed=True)
        except Unreadable as error:
            line = source.count("\n", 0, front.start(1)) + (error.line or 1)
            problems.append(Problem(file.path, line, f"the front matter is {error}. The rest of the page was read."))
        else:
            if isinstance(values, dict):
                properties = _properties(values)
            elif values is not None:
                start = 0  # Prose between two rules.
    line, sphinx = source.count("\n", 0, start) + 1, SphinxReader(file)
    reader = MarkdownReader(sphinx.embedded, sphinx.includes, is_mdx=file.path.lower().endswith(".mdx"))
    blocks = reader.read(body := without_embedded_files(source[start:]), line)
    page = sphinx.page(blocks, line, tuple(properties), body if as_typed else None)
    site = file.settings.site if isinstance(file.settings.site, MkDocs) else MkDocs()
    shown = (row for name, at, options in reader.objects for row in site.shown(name, at, options))
    rows = (*sphinx.listings, *shown)
    titles = _titles(page.text, {row.line for row in rows})
    listings = (replace(row, headings=titles[row.line] + row.headings) for row in rows)
    return Reading((page, *sphinx.apis(blocks)), tuple(listings), tuple(problems))


def _load_toml(text: str) -> dict[str, object]:
    try:
        values = tomllib.loads(text, parse_float=str)
    except tomllib.TOMLDecodeError as error:
        message, _, place = str(error).partition(" (at ")
        line = re.search(r"\d+", place)
        raise Unreadable(f"not valid TOML: {message}", int(line[0]) if line else None) from error
    return values.get("taxonomies", {}) | values if isinstance(values.get("taxonomies"), dict) else values


def _titles(text: Text | None, lines: set[int]) -> dict[int, tuple[str, ...]]:
    """The headings that each of these lines stands under."""
    ahead = deque(section for section in (text.sections if text else ()) if section.title)
    above: list[Section] = []
    found = {}
    for line in sorted(lines):
        while ahead and ahead[0].line <= line:
            section = ahead.popleft()
            above = [*(outer for outer in above if outer.level < section.level), section]
        found[line] = tuple(section.title for section in above)
    return found


def _properties(values: dict[Any, Any]) -> list[tuple[str, str]]:
    return [
        (str(key).lower(), str(item if key in _WORDS else _FLAGS.get(str(item), item)))
        for key, value in values.items()
        for item in (value if isinstance(value, list) else [value])
        if isinstance(item, str | int | float | date)
    ]
