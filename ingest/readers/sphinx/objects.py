"""The APIs that a page describes: in a directive such as `py:function`, or under a heading that is a signature."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ingest.markup.doctree import Directive
from ingest.markup.params import with_params
from ingest.markup.pieces import Piece, join
from kb.code.signatures import parse_signature, signature_name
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
# "Examples" is a heading and `weight` is an attribute; so is the `T` of a tensor.
_MEMBER = re.compile(r"[A-Za-z_]\w* ?[(（][^\u4e00-\u9fff]*[)）](?: *->.*)?[:：]?|[a-z_]\w*|[A-Z]", re.ASCII)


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


def api(declared: Declaration, pieces: Sequence[Piece], path: str, own: int | None = None) -> Draft:
    """Only the first `own` pieces describe its parameters; the rest are about its members."""
    text = join(pieces, Origin.REFERENCE, path, declared.line, converted=True)
    text = with_params(text, "".join(piece.markdown + "\n\n" for piece in pieces[:own]))
    name = declared.name
    return Draft(Kind.API, name, name, path, declared.line, text, signatures=declared.signatures, type=declared.type)


def members(owner: str, headings: list[tuple[int, int, str, int]], end: int) -> Iterator[tuple[Declaration, slice]]:
    """Given each heading's index, level, title and line, find the members and the pieces that each spans."""
    for position, (index, level, title, line) in enumerate(headings):
        title = re.sub(r"^(?:property|classmethod|static) +", "", title)
        if _MEMBER.fullmatch(title):
            stop = next((later[0] for later in headings[position + 1 :] if later[1] <= level), end)
            name, called = f"{owner}.{signature_name(title)}", not title.isidentifier()
            signatures = (parse_signature(f"{owner}.{title.rstrip(':：')}", Origin.REFERENCE),) if called else ()
            yield Declaration(name, "method" if called else "attribute", line, signatures), slice(index, stop)


def _logical_lines(argument: str) -> list[str]:
    lines: list[str] = []
    for line in argument.replace("\\\n", " ").replace("\\", "").split("\n"):
        if lines and lines[-1].count("(") > lines[-1].count(")"):
            lines[-1] += " " + line.strip()
        elif line.strip():
            lines.append(line.strip())
    return lines
