"""A mapping document, an overview of mappings, or mappings in YAML or PaConvert's JSON."""

import re
from dataclasses import replace
from itertools import pairwise

from ingest.files import SourceFile
from ingest.markup.text import without_embedded_files
from ingest.readers import markdown
from ingest.readers.mapping.drafts import mapping_draft
from ingest.readers.mapping.overview import read_overview
from ingest.readers.mapping.paconvert import read_paconvert
from ingest.readers.mapping.structured import read_structured
from kb.errors import Unreadable
from kb.mappings.dialect import dialects
from kb.mappings.document import Document, parse_document
from kb.model.records import Problem, Reading, Text

SUFFIXES = (".md", ".markdown", ".yaml", ".yml", ".json")


def read(file: SourceFile) -> Reading | None:
    return _read_markdown(file) if file.suffix in markdown.SUFFIXES else _read_data(file)


def _read_markdown(file: SourceFile) -> Reading | None:
    text, known = file.text(), dialects(file.settings.dialect)
    try:
        document = parse_document(text, known)
    except Unreadable as error:
        page = markdown.read(file)
        problem = Problem(file.path, error.line, f"read as a page and not as a mapping, since {error}")
        return replace(page, problems=(*page.problems, problem))
    if document:
        return _document_reading(document, file)
    if listed := read_overview(text, known):
        page = markdown.read(file)
        return replace(page, drafts=(*page.drafts, *(mapping_draft(mapping, file.path) for mapping in listed)))
    return None


def _document_reading(document: Document, file: SourceFile) -> Reading:
    page = markdown.read(file)
    mapping, problems = document.mapping, page.problems
    if document.category and not mapping.category:
        message = (
            f'"{document.category}" is no category of the dialect. Correct it, or add it to a dialect of your own.'
        )
        problems += (Problem(file.path, mapping.line, message),)
    draft = mapping_draft(mapping, file.path, page.drafts[0].text and _as_typed(page.drafts[0].text, file))
    return Reading((replace(draft, properties=page.drafts[0].properties),), problems=problems)


def _as_typed(text: Text, file: SourceFile) -> Text:
    """The audit checks how a mapping document is written, so its Markdown is the file's own."""
    lines = re.findall(r"[^\n]*\n|[^\n]+", without_embedded_files(file.text()))
    starts = [text.line, *(section.line for section in text.sections[1:]), len(lines) + 1]
    parts = ("".join(lines[start - 1 : end - 1]) for start, end in pairwise(starts))
    return replace(
        text, sections=tuple(replace(s, markdown=part) for s, part in zip(text.sections, parts, strict=False))
    )


def _read_data(file: SourceFile) -> Reading | None:
    found = None
    if file.suffix == ".json":
        found = read_paconvert(file, dialects(file.settings.dialect)[-1])
    elif b"api_mappings" in file.data.replace(b"\0", b""):  # Also in UTF-16, and before decoding can fail.
        found = read_structured(file.text(), dialects(file.settings.dialect)[0])
    if found is None:
        return None
    return Reading(
        drafts=tuple(mapping_draft(item, file.path) for item in found if not isinstance(item, Unreadable)),
        problems=tuple(Problem(file.path, item.line, str(item)) for item in found if isinstance(item, Unreadable)),
    )
