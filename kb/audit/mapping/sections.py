"""The order and the headings of a document's parts."""

import re
from collections.abc import Iterator

from kb.audit.mapping.sides import halves_of
from kb.audit.rule import Fault
from kb.audit.source_text import SourceText
from kb.mappings.blocks import Heading, Prose, Table, words
from kb.mappings.phrases import folded
from kb.text.language import CJK

_NOT_PROSE = re.compile(r"`+[^`]*`+|\[[^\]]*\]\([^)]*\)|<[^<>]*>|\S+://\S+")


def heading(text: SourceText) -> Iterator[Fault]:
    sections = text.document.dialect.sections
    found = [(block, sections.key(words(block.markdown))) for block in text.blocks(Heading)]
    overloads = len(text.document.mapping.overloads)
    for block, key in found:
        said, wanted = words(block.markdown).rstrip(":： "), sections.first(key)
        # Under a section, a heading such as "Example" is an example's own.
        is_inner = block.level > 3 and any(other.line < block.line and same == key for other, same in found)
        if wanted and not is_inner and folded(said) != folded(wanted):
            is_sole = [same for _, same in found].count(key) <= overloads
            edits = text.replacing(block.line, said, wanted) if is_sole else ()
            yield Fault(block.line, f'The section is headed "{said}". Write "{wanted}".', said, edits=edits)


def summary_position(text: SourceText) -> Iterator[Fault]:
    blocks, sections = text.document.blocks, text.document.dialect.sections
    for above, block, below, after in zip(blocks, blocks[1:], blocks[2:], blocks[3:], strict=False):
        is_params = isinstance(block, Heading) and sections.key(words(block.markdown)) == "params"
        if is_params and isinstance(below, Prose) and isinstance(after, Table) and not isinstance(above, Prose | Table):
            title, summary = text.line(block.line), text.line(below.line)
            edits = text.edits({block.line: summary, below.line: title})
            message = "The summary is under the parameters' heading. Move it above."
            yield Fault(below.line, message, edits=edits if title.startswith("#") else ())


def summary_param_not_code(text: SourceText) -> Iterator[Fault]:
    for overload in text.document.mapping.overloads:
        if not overload.rows:
            continue
        names = {name for half in halves_of(overload) for name in half.names}
        for block in text.blocks(Prose):
            if overload.source.line < block.line < overload.rows[0].line and (bare := _bare(block.markdown, names)):
                yield Fault(block.line, f"The summary names {', '.join(bare)} as plain text. Use backticks.")


def _bare(markdown: str, names: set[str]) -> list[str]:
    """The parameters that are named outside code. In English only those with an underscore count: "input" is a word."""
    prose = _NOT_PROSE.sub(" ", markdown)
    is_chinese = re.search(f"[{CJK}]", prose)
    said = re.findall(r"(?<![\w.])[A-Za-z_]\w*(?![\w(]|\.\w)", prose, re.ASCII)
    return [word for word in dict.fromkeys(said) if word in names and (is_chinese or "_" in word)]
