"""A Markdown file as a page."""

import re
from dataclasses import replace

from ingest.files import SourceFile
from ingest.markup.extensions import rewritten
from ingest.markup.markdown import read_text, without_embedded_files
from ingest.markup.page import page
from ingest.markup.pieces import Piece, join
from ingest.readers.sphinx.reader import read_embedded
from kb.errors import Unreadable
from kb.model.records import Listing, ListingKind, Origin, Problem, Reading, Section, Text
from kb.yamlfile import load_yaml

SUFFIXES = (".md", ".markdown", ".mdx")
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(?!\s*\n)((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_WORDS = ("title", "description", "summary")
_FLAGS = {"true": "True", "false": "False"}  # How an entry's `properties` spell them.


def read(file: SourceFile) -> Reading:
    source = file.text()
    properties: list[tuple[str, str]] = []
    problems = []
    start = 0
    if front := _FRONT_MATTER.match(source):
        start = front.end()
        try:
            values = load_yaml(front[1], as_typed=True)
        except Unreadable as error:
            line = source.count("\n", 0, front.start(1)) + (error.line or 1)
            problems.append(Problem(file.path, line, f"the front matter is {error}. The rest of the page was read."))
        else:
            if isinstance(values, dict):
                properties = _properties(values)
            elif values is not None:
                start = 0  # Prose between two rules.
    try:
        reading = _body(source[start:], file.path, source.count("\n", 0, start) + 1, tuple(properties))
    except Unreadable as error:
        raise Unreadable(str(error), error.line and error.line + source.count("\n", 0, start)) from error
    return replace(reading, problems=tuple(problems))


def _body(markdown: str, path: str, line: int, properties: tuple[tuple[str, str], ...]) -> Reading:
    found = rewritten(without_embedded_files(markdown))
    inside = Reading()
    if found.sphinx:
        rst = "\n" * (line - 1) + "\n".join(found.sphinx.get(n, "") for n in range(len(found.lines)))
        pieces, inside = read_embedded(rst, path)
        text = join(_between(pieces, found.lines, line), Origin.PAGE, path, line)
    else:
        text = read_text("\n".join(found.lines), Origin.PAGE, path, line)
    shown = (
        Listing(kind, name, line + n) for name, n in found.objects for kind in (ListingKind.API, ListingKind.MEMBERS)
    )
    listings = (replace(row, headings=_titles(text, row.line) + row.headings) for row in (*inside.listings, *shown))
    return Reading((page(text, properties), *inside.drafts), tuple(listings))


def _between(pieces: list[Piece], lines: list[str], first: int) -> list[Piece]:
    """The pieces in their places among the lines of Markdown."""
    merged, start = [], 0
    for piece in (piece for piece in pieces if piece.markdown):
        end = max(start, piece.line - first)
        merged += [Piece("\n".join(lines[start:end]).rstrip(), first + start), replace(piece, links=(), formulas=())]
        start = end
    return [*merged, Piece("\n".join(lines[start:]), first + start)]


def _titles(text: Text, line: int) -> tuple[str, ...]:
    """The headings that a line stands under."""
    above: list[Section] = []
    for section in text.sections:
        if section.title and section.line <= line:
            above = [*(outer for outer in above if outer.level < section.level), section]
    return tuple(section.title for section in above)


def _properties(values: dict[object, object]) -> list[tuple[str, str]]:
    return [
        (str(key).lower(), str(item if key in _WORDS else _FLAGS.get(str(item), item)))
        for key, value in values.items()
        for item in (value if isinstance(value, list) else [value])
        if isinstance(item, str | int | float)
    ]
