"""One Markdown mapping document, read with no project."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from textwrap import dedent

from kb.code.signatures import tokens
from kb.errors import Unreadable
from kb.mappings.blocks import Block, Fence, Heading, Prose, Table, blocks, link, words
from kb.mappings.dialect import Dialect
from kb.mappings.examples import read_examples
from kb.mappings.names import api_name, heading_params, is_qualified
from kb.mappings.rows import RowContext, table_rows
from kb.model.mapping_categories import CATEGORIES, WITHOUT_EQUIVALENT
from kb.model.mappings import Code, MappingRecord, Overload, Side
from kb.names.dotted import library_of

_TITLE = re.compile(r"(?:\d+\.?\s*)?(?:[\[【［]([^\[\]【】]*)[\]】］](?!\())?\s*(.*)")


@dataclass(frozen=True, slots=True)
class Document:
    """A mapping, and how it was written."""

    mapping: MappingRecord
    dialect: Dialect
    category: str | None  # As the title has it.
    blocks: tuple[Block, ...]


def parse_document(text: str, dialects: Sequence[Dialect]) -> Document | None:
    """The mapping in a text, or None if it is no mapping. It is Unreadable if only its title says that it is one."""
    scanned = blocks(text)
    found: list[Block] = []
    for block in scanned:
        found.append(block)
        if isinstance(block, Heading):
            break
    if not found or not isinstance(title := found[-1], Heading):
        return None
    parts = _TITLE.fullmatch(words(title.markdown))
    assert parts
    written, name = parts[1] and parts[1].strip(), api_name(parts[2])
    dialect = next((one for one in dialects if one.categories.key(written or "") in CATEGORIES), None)
    if not dialect and not is_qualified(parts[2]):
        return None
    body = list(scanned)
    sections = list(_sections(body, name or "", dialects))
    category = dialect.categories.key(written) if dialect else None
    dialect = dialect or _guessed(sections, body, dialects)
    if not dialect:
        return None
    if not name and not sections:
        return None  # Such as "[Missing] Pages that we should write".
    if not name:
        raise Unreadable(f'its title names no API. Write it as "[{written}] library.name".', title.line)
    if not sections and category not in (*WITHOUT_EQUIVALENT, "deletable"):
        raise Unreadable(f'it has no heading for its source API. Add "### [{name}](address)".', title.line)
    overloads = tuple(_overload(*section, category, dialect) for section in sections) or (
        Overload(Side(name, title.line), summary=_prose(body)),
    )
    target = next((overload.target.name for overload in overloads if overload.target), None)
    label = dialect.categories.first(category) or written or None
    remark = _prose([block for block in body if block.line < overloads[0].source.line])
    mapping = MappingRecord(name, target, category, label=label, remark=remark, overloads=overloads, line=title.line)
    return Document(mapping, dialect, written or None, (*found, *body))


_Section = tuple[Heading, Heading | None, list[Block]]


def _sections(body: list[Block], name: str, dialects: Sequence[Dialect]) -> Iterator[_Section]:
    """Each source heading, with the target heading and all the blocks that follow it."""
    source: Heading | None = None
    target: Heading | None = None
    inside: list[Block] = []
    for block in body:
        if isinstance(block, Heading) and _names_api(block, name, dialects):
            heading = link(block.markdown)[0]
            if source is None or (library_of(heading) == library_of(name) and (target or heading == name)):
                if source:
                    yield source, target, inside
                source, target, inside = block, None, []
                continue
            if target is None:
                target = block
        inside.append(block)
    if source:
        yield source, target, inside


def _names_api(heading: Heading, name: str, dialects: Sequence[Dialect]) -> bool:
    text = link(heading.markdown)[0]
    if any(dialect.sections.key(text) for dialect in dialects):
        return False
    linked = heading.markdown.startswith("[") and heading.markdown.endswith((")", "]", "）"))
    return (linked and text.isascii()) or text == name or (heading.level <= 3 and is_qualified(text))


def _guessed(sections: list[_Section], body: list[Block], dialects: Sequence[Dialect]) -> Dialect | None:
    """The dialect of a document with no known category, if it has two libraries' APIs and that dialect's words."""
    if not sections:
        return None
    source, target = (link(heading.markdown)[0] if heading else "" for heading in sections[0][:2])
    if not is_qualified(source) or library_of(source) == library_of(target):
        return None
    for dialect in dialects:
        names = dialect.markers
        if names.key(library_of(source)) == "source" and names.key(library_of(target)) == "target":
            return dialect
        tabled = any(isinstance(b, Table) and dialect.columns.key(words(b.header[-1])) == "note" for b in body)
        if tabled and is_qualified(target):
            return dialect
    return None


def _overload(
    source: Heading, target: Heading | None, inside: list[Block], category: str | None, dialect: Dialect
) -> Overload:
    fences = {heading.line: _signature_fence(heading, inside) for heading in (source, target) if heading}
    rest = [block for block in inside if block is not target and block not in fences.values()]
    source_side = _side(source, fences[source.line])
    target_side = _side(target, fences[target.line]) if target and link(target.markdown)[0] else None

    start = next((index for index, block in enumerate(rest) if _starts_examples(block, dialect)), len(rest))
    target_library = library_of(target_side.name) if target_side else None
    examples = tuple(read_examples(rest[start:], dialect, library_of(source_side.name) or "source", target_library))
    exemplified = {name for example in examples for name in heading_params(example.title)}
    context = RowContext(
        dialect=dialect,
        exemplified=exemplified,
        inputs_differ=category in ("usage-differs", "type-differs"),
        target_signatures=[code.text for code in target_side.signatures] if target_side else [],
    )
    tables = [block for block in rest if isinstance(block, Table) and len(block.header) > 1]
    rows = tuple(row for table in tables for row in table_rows(table, context))
    return Overload(source_side, target_side, _prose(rest[:start]), rows, examples)


def _signature_fence(heading: Heading, inside: list[Block]) -> Fence | None:
    following = (block for block in inside if block.line > heading.line and not isinstance(block, Prose))
    block = next(following, None)
    return block if isinstance(block, Fence) else None


def _starts_examples(block: Block, dialect: Dialect) -> bool:
    if isinstance(block, Heading):
        section = dialect.sections.key(words(block.markdown))
        return section == "examples" or (section is None and block.level > 3)
    return isinstance(block, Fence)


def _prose(found: Sequence[Block]) -> str:
    return "\n".join(text for block in found if isinstance(block, Prose) and (text := words(block.markdown)))


def _side(heading: Heading, fence: Fence | None) -> Side:
    name, url = link(heading.markdown)
    return Side(api_name(name) or name, heading.line, url, tuple(_signatures(fence)) if fence else ())


def _signatures(fence: Fence) -> Iterator[Code]:
    """The signatures in a fence. Each may span lines."""
    lines: list[str] = []
    depth = 0
    for number, line in enumerate(dedent(fence.code).split("\n"), fence.line + 1):
        code = [token for token in takewhile(lambda token: token != "#", tokens(line)) if token.strip()]
        if not lines and not code:
            continue
        lines.append(line.rstrip())
        depth += sum(map(code.count, "(（")) - sum(map(code.count, ")）"))
        if depth <= 0 and code and code[-1] not in (",", "\\"):
            yield Code("\n".join(lines), number - len(lines) + 1)
            lines, depth = [], 0
    if lines:
        yield Code("\n".join(lines), number - len(lines) + 1)
