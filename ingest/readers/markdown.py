"""A Markdown file as a page."""

import re
from dataclasses import replace
from pathlib import PurePosixPath

from ingest.files import SourceFile
from ingest.markup.markdown import first_sentence, read_text
from kb.errors import Unreadable
from kb.records import Draft, Kind, Origin, Problem, Reading, Text
from kb.yamlfile import load_yaml

SUFFIXES = (".md", ".markdown", ".mdx")
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(?!\s*\n)((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")


def read(file: SourceFile) -> Reading:
    source = file.text()
    properties: list[tuple[str, str]] = []
    problems = []
    start = 0
    if front := _FRONT_MATTER.match(source):
        start = front.end()
        try:
            values = load_yaml(front[1])
        except Unreadable as error:
            line = source.count("\n", 0, front.start(1)) + (error.line or 1)
            problems.append(Problem(file.path, line, f"the front matter is {error}. The rest of the page was read."))
        else:
            if isinstance(values, dict):
                properties = _properties(values)
            elif values is not None:
                start = 0  # Prose between two rules.
    try:
        text = read_text(source[start:], Origin.PAGE, file.path, source.count("\n", 0, start) + 1)
    except Unreadable as error:
        raise Unreadable(str(error), error.line and error.line + source.count("\n", 0, start)) from error
    return Reading((page(text, tuple(properties)),), problems=tuple(problems))


def page(text: Text, properties: tuple[tuple[str, str], ...] = ()) -> Draft:
    """A page is titled by its front matter, else by its first heading, else by its file's name."""
    given = dict(properties)
    heading = next((section.title for section in text.sections if section.title), PurePosixPath(text.path).stem)
    if description := given.get("description") or given.get("summary"):
        text = replace(text, summary=first_sentence(description))
    title = " ".join(given.get("title", "").split()) or heading
    return Draft(Kind.PAGE, None, title, text.path, 1, text, properties=properties)


def _properties(values: dict[object, object]) -> list[tuple[str, str]]:
    return [
        (str(key).lower(), str(item))
        for key, value in values.items()
        for item in (value if isinstance(value, list) else [value])
        if isinstance(item, str | int | float)
    ]
