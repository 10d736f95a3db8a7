"""A mapping document, an overview of mappings, or mappings in YAML or PaConvert's JSON."""

from kb.errors import Unreadable
from kb.ingest.files import SourceFile
from kb.ingest.formats import MARKDOWN
from kb.ingest.readers import markdown
from kb.ingest.readers.mapping.api_table import tables_in
from kb.ingest.readers.mapping.drafts import mapping_draft
from kb.ingest.readers.mapping.overview import read_overview
from kb.ingest.readers.mapping.paconvert import read_paconvert
from kb.ingest.readers.mapping.structured import read_structured
from kb.ingest.readers.sphinx import reader as sphinx
from kb.mappings.dialect import dialects
from kb.mappings.document import Document, parse_document
from kb.model.mappings import MappingRecord
from kb.model.record import replace
from kb.model.records import Kind, Problem, Reading
from kb.text.hidden import masked_markdown

_ROW = "this row is not read as a mapping. "


def read(file: SourceFile) -> Reading | None:
    if file.suffix == ".rst":
        page = sphinx.read(file)
        texts = (draft.text for draft in page.drafts if draft.text and draft.kind is Kind.PAGE)
        return _with_mappings(page, [row for text in texts for row in tables_in(text)], file.path, _ROW)
    return _read_markdown(file) if file.suffix in MARKDOWN else _read_data(file)


def _read_markdown(file: SourceFile) -> Reading | None:
    text, known = masked_markdown(file.text()), dialects(file.settings.dialect)
    try:
        document = parse_document(text, known)
    except Unreadable as error:
        page = markdown.read(file)
        problem = Problem(file.path, error.line, f"read as a page and not as a mapping, since {error}")
        return replace(page, problems=(*page.problems, problem))
    if document:
        return _document_reading(document, file)
    if listed := read_overview(text, known):
        return _with_mappings(markdown.read(file), listed, file.path, _ROW)
    return None


def _document_reading(document: Document, file: SourceFile) -> Reading:
    page = markdown.read(file, as_typed=True)  # The audit checks how it is written.
    mapping, problems = document.mapping, page.problems
    if document.category and not mapping.category:
        message = f'"{document.category}" is no category of the dialect. Correct it, or add it to your own dialect.'
        problems += (Problem(file.path, mapping.line, message),)
    draft = mapping_draft(mapping, file.path, page.drafts[0].text)
    return replace(page, drafts=(replace(draft, properties=page.drafts[0].properties),), listings=(), problems=problems)


def _read_data(file: SourceFile) -> Reading | None:
    if file.suffix == ".json":
        found = read_paconvert(file, dialects(file.settings.dialect)[-1])
    else:
        found = read_structured(file.text(), dialects(file.settings.dialect)[0]) if file.has(b"api_mappings") else None
    return None if found is None else _with_mappings(Reading(), found, file.path)


def _with_mappings(page: Reading, found: list[MappingRecord | Unreadable], path: str, lead: str = "") -> Reading:
    drafts = (mapping_draft(item, path) for item in found if not isinstance(item, Unreadable))
    problems = (Problem(path, item.line, f"{lead}{item}") for item in found if isinstance(item, Unreadable))
    return replace(page, drafts=(*page.drafts, *drafts), problems=(*page.problems, *problems))
