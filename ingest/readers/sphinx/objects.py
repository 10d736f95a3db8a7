"""The APIs that a page describes: in a directive such as `py:function`, or under a heading that is a signature."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ingest.markup.doctree import Directive
from ingest.markup.params import member_title, with_params
from ingest.markup.text import text_of
from kb.code.signatures import parse_signature, signature_name
from kb.model import tree
from kb.model.records import Draft, Kind, Origin, Signature
from kb.names.dotted import qualified

TYPES = {
    "function": "function",
    "decorator": "function",
    "class": "class",
    "exception": "class",
    "method": "method",
    "classmethod": "method",
    "staticmethod": "method",
    "property": "property",
    "attribute": "attribute",
    "data": "attribute",
    "envvar": "envvar",
}
_SIGNATURE = re.compile(r"(?:(?:class|def|async|property|static) +)*@?[A-Za-z_][\w.]*\s*([(（].*|[:=].*)?", re.ASCII)


@dataclass(frozen=True, slots=True)
class Declaration:
    name: str
    type: str
    line: int
    signatures: tuple[Signature, ...]
    prose: str = ""  # What its author wrote under the signature, with no blank line between.


def declaration(node: Directive, scope: str | None) -> Declaration | None:
    """`scope` is the current module, or the enclosing class."""
    kind = TYPES.get(node["name"].removeprefix("py:").removeprefix("std:"))
    lines = _logical_lines(node["argument"])
    if not kind or not lines or not _SIGNATURE.fullmatch(lines[0]):
        return None
    written = signature_name(lines[0])
    scope = None if kind == "envvar" else node["options"].get("module", scope)
    name = qualified(written, scope)
    own = [line for line in lines if _SIGNATURE.fullmatch(line) and signature_name(line) == written]
    signatures = (parse_signature(name + line.partition(written)[2], Origin.REFERENCE) for line in own)
    prose = " ".join(line for line in lines if line not in own)
    return Declaration(name, kind, node.line or 1, tuple(s for s in signatures if s.text != name), prose)


def api(declared: Declaration, blocks: Sequence[tree.Block], path: str) -> Draft:
    text = with_params(text_of(blocks, Origin.REFERENCE, path, declared.line), blocks)
    name = declared.name
    return Draft(Kind.API, name, name, path, declared.line, text, signatures=declared.signatures, type=declared.type)


def members(owner: Declaration, blocks: tree.Blocks) -> Iterator[tuple[Declaration, slice]]:
    """The members of a class that has a page to itself, and the blocks that each spans."""
    headings = [(n, block) for n, block in enumerate(blocks) if type(block) is tree.Heading and block.line > owner.line]
    for position, (index, heading) in enumerate(headings):
        if title := member_title(heading):
            stop = next((n for n, later in headings[position + 1 :] if later.level <= heading.level), len(blocks))
            name, called = f"{owner.name}.{signature_name(title)}", not title.isidentifier()
            signatures = (parse_signature(f"{owner.name}.{title.rstrip(':：')}", Origin.REFERENCE),) if called else ()
            yield Declaration(name, "method" if called else "attribute", heading.line, signatures), slice(index, stop)


def _logical_lines(argument: str) -> list[str]:
    lines: list[str] = []
    for line in argument.replace("\\\n", " ").replace("\\", "").split("\n"):
        if lines and lines[-1].count("(") > lines[-1].count(")"):
            lines[-1] += " " + line.strip()
        elif line.strip():
            lines.append(line.strip())
    return lines
