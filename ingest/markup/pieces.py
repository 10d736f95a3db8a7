"""A Text from pieces of Markdown that lie apart in their file, as notebook cells and converted blocks do."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from ingest.markup.markdown import read_text
from kb.model.records import Formula, Link, LinkKind, Origin, Text


@dataclass(frozen=True, slots=True)
class Piece:
    markdown: str
    line: int
    labels: tuple[str, ...] = ()
    links: tuple[Link, ...] = ()
    formulas: tuple[Formula, ...] = ()
    anchor: str | None = None  # Of the heading that it is.


def join(pieces: Sequence[Piece], origin: Origin, path: str, line: int, *, converted: bool = False) -> Text:
    """With `converted`, the pieces bring their own links and formulas, whose lines the Markdown no longer shows."""
    blocks = [piece.markdown + "\n\n" for piece in pieces]
    starts = list(accumulate((block.count("\n") for block in blocks), initial=0))
    text = read_text("".join(blocks), origin, path, 0)

    def in_file(joined_line: int) -> int:
        index = min(bisect_right(starts, joined_line), len(pieces)) - 1
        return pieces[index].line + joined_line - starts[index]

    labels = [list(section.labels) for section in text.sections]
    anchors = {start: piece.anchor for piece, start in zip(pieces, starts, strict=False) if piece.anchor}
    section_starts = [section.line for section in text.sections]
    for piece, start in zip(pieces, starts, strict=False):
        if labels:
            labels[max(bisect_right(section_starts, start) - 1, 0)].extend(piece.labels)
    links = [replace(k, line=in_file(k.line)) for k in text.links if not converted or k.kind is LinkKind.MENTION]
    formulas = [] if converted else [replace(formula, line=in_file(formula.line)) for formula in text.formulas]
    return replace(
        text,
        line=line,
        sections=tuple(
            replace(
                section,
                line=in_file(section.line),
                labels=tuple(names),
                anchor=anchors.get(section.line, section.anchor),
            )
            for section, names in zip(text.sections, labels, strict=True)
        ),
        links=(*(link for piece in pieces for link in piece.links), *links),
        formulas=(*(formula for piece in pieces for formula in piece.formulas), *formulas),
    )
