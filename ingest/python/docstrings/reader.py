"""A docstring to its text and the signatures that it starts with."""

import re
from dataclasses import dataclass

from kb import limits
from kb.code.signatures import parse_signature, tokens
from kb.errors import Unreadable
from kb.ingest.markup.examples import lead_example
from kb.ingest.markup.params import with_params
from kb.ingest.markup.text import text_of
from kb.ingest.python.docstrings.blocks import RULE, BlockReader
from kb.ingest.python.docstrings.lines import Line, as_held, as_typed, lines_of, source_of, trimmed
from kb.ingest.python.docstrings.sections import SectionReader
from kb.model import tree
from kb.model.apis import Param
from kb.model.record import replace
from kb.model.records import Origin, Problem, Signature, Text
from kb.names.dotted import last_part
from kb.render.plain.document import words
from kb.text.sentences import first_sentence

_CALL = re.compile(r"(?:\d+\. )?(?:[A-Za-z_][\w.]*\.)?([A-Za-z_]\w*) ?\(", re.ASCII)
_RESULT = re.compile(r"\s*(?:-+>.*|:|;)?$")
# pybind11's numbers, and CPython's way to write a receiver.
_DECORATION = re.compile(r"^\d+\. |[:;]$|(?<=\()\$\w+(?:, /)?(?:, )?")
_MOST_SIGNATURE_LINES = 20


@dataclass(frozen=True, slots=True)
class Docstring:
    text: str
    path: str
    line: int
    names: tuple[str, ...] | None = None  # What a signature line may call it. None for any name, as a binary's may.
    module: str | None = None  # The name of the module whose docstring it is.
    fields: tuple[Param, ...] = ()  # Parameters whose descriptions, in the code, have markup.


@dataclass(frozen=True, slots=True)
class Described:
    text: Text | None = None  # None where the docstring is only a signature.
    signatures: tuple[Signature, ...] = ()
    problem: Problem | None = None


def read_docstring(docstring: Docstring) -> Described:
    if len(docstring.text) > limits.TEXT_CHARS:
        message = f"a docstring has more than {limits.TEXT_CHARS:,} characters. Shorten it, or exclude the file."
        return Described(problem=Problem(docstring.path, docstring.line, message))
    held = lines_of(docstring.text, docstring.line)
    typed = as_typed(held)
    signatures, lines = _signature_lines(typed, docstring.names)
    lines = _without_title(lines, docstring.module) if docstring.module else lines
    reader, problem = SectionReader(docstring.text, docstring.line), None
    try:
        text = _text(_with_fields(reader.blocks(lines), docstring), docstring)
        if text and text.formulas and held != typed:
            text = _with_formulas_as_held(text, held, docstring)
    except Exception as error:  # One odd docstring must not stop a build, and is still worth showing.
        failure = f"kb failed on this docstring ({type(error).__name__}: {error}). Report it."
        message = str(error) if isinstance(error, Unreadable) else failure
        text, problem = _verbatim(lines, docstring), Problem(docstring.path, docstring.line, message)
    written = dict.fromkeys(signatures + [text for text in reader.signatures if "(" in text])
    return Described(text, tuple(parse_signature(text, Origin.DOCSTRING) for text in written), problem)


def _with_fields(blocks: tree.Blocks, docstring: Docstring) -> tree.Blocks:
    """The blocks with a list of the parameters that the code describes, unless they have one."""
    if not docstring.fields or any(isinstance(block, tree.Topic) and block.kind == "parameters" for block in blocks):
        return blocks
    fields = []
    for param in docstring.fields:
        said = f"\n{param.description or ''}"
        lines = [Line(docstring.line, line.indent, line.text) for line in lines_of(said, docstring.line)]
        head = ", default ".join(
            filter(None, [param.type, param.default if param.type and param.default != "..." else None])
        )
        fields.append(tree.Field(param.name, tree.merged([head]), BlockReader(said, docstring.line).blocks(lines)))
    return (*blocks, tree.Topic(("Parameters",), (tree.FieldList(tuple(fields)),), "parameters"))


def _text(blocks: tree.Blocks, docstring: Docstring) -> Text | None:
    text = text_of(blocks, Origin.DOCSTRING, docstring.path, docstring.line)
    if not text.sections:
        return None
    title = blocks[0].head if isinstance(blocks[0], tree.Topic) and not blocks[0].kind else None
    summary = first_sentence(words(title)) if title else text.summary
    return replace(with_params(text, blocks), summary=summary, example=lead_example(blocks, docstring.names or ()))


def _with_formulas_as_held(text: Text, held: list[Line], docstring: Docstring) -> Text:
    """The text with its formulas as Python read them, which a site would get and the audit checks."""
    blocks = SectionReader(docstring.text, docstring.line).blocks(held)
    formulas = text_of(blocks, Origin.DOCSTRING, docstring.path).formulas
    return replace(text, formulas=tuple(replace(formula, latex=as_held(formula.latex)) for formula in formulas))


def _without_title(lines: list[Line], module: str) -> list[Line]:
    """The docstring without a title that only names the module, which would become its summary."""
    start = 1 if lines and RULE.match(lines[0].text) else 0
    if len(lines) < start + 3 or lines[start].text.strip("#`* ") not in (module, last_part(module)):
        return lines
    below = lines[start + 1].text
    return trimmed(lines[start + 2 :]) if not below or RULE.match(below) else lines


def _verbatim(lines: list[Line], docstring: Docstring) -> Text:
    source = source_of(lines)
    text = text_of([tree.CodeBlock(source, "text", docstring.line)], Origin.DOCSTRING, docstring.path, docstring.line)
    return replace(text, summary=first_sentence(source))


def _signature_lines(lines: list[Line], names: tuple[str, ...] | None) -> tuple[list[str], list[Line]]:
    signatures: list[str] = []
    while lines:
        if signatures and lines[0].text in ("--", "Overloaded function."):  # CPython's and pybind11's markers.
            lines = trimmed(lines[1:])
            continue
        call = _CALL.match(lines[0].text)
        length = _signature_length(lines) if call else 0
        if not call or not length:
            break
        text = " ".join(line.text.removesuffix("\\") for line in lines[:length])
        if names is not None and call[1] not in names and not (names and "->" in text):
            break
        signatures.append(_DECORATION.sub("", text))
        lines = trimmed(lines[length:])
    return signatures, lines


def _signature_length(lines: list[Line]) -> int:
    """How many lines it takes for the brackets to close, if only a result follows them."""
    depth = 0
    for count, line in enumerate(lines[:_MOST_SIGNATURE_LINES], 1):
        rest = iter(tokens(line.text))
        for token in rest:
            depth += (token == "(") - (token == ")")
            if token == ")" and not depth:
                result_follows = count < len(lines) and lines[count].text.startswith("->")
                return count + result_follows if _RESULT.match("".join(rest)) else 0
        if not line.text:
            break
    return 0
