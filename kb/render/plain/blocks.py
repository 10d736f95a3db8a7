"""A layout's blocks as plain text, for a pipe."""

from collections.abc import Iterable
from textwrap import indent

from kb.render import blocks as b
from kb.render.blocks import text_of
from kb.render.terminal import aligned, width


def blocks_text(blocks: Iterable[b.Block], gap: str = "\n\n") -> str:
    parts: list[str] = []
    for block in blocks:
        if text := _text(block):
            parts += (text, "\n" if isinstance(block, b.Heading) and block.level > 1 else gap)
    return "".join(parts[:-1])


def _text(block: b.Block) -> str:
    match block:
        case b.Head():
            title = f"{block.title.text} ({block.kind})"
            return _lines(title, *map(text_of, block.notices), _text(b.Facts(block.facts)))
        case b.Heading():
            return _underlined(text_of(block.line)) if block.underlined else text_of(block.line)
        case b.Paragraph():
            return f"── {text_of(block.line)} ──" if block.kind == "caption" else text_of(block.line)
        case b.Passage():
            return "\n\n".join(filter(None, [block.title and _underlined(block.title), block.plain]))
        case b.Code():
            return indent(block.text, "    ")
        case b.Signatures():
            return _lines(*(signature.text for signature in block.shown), folded_hint(block))
        case b.Pair():
            return indent(stacked(block), "    ")
        case b.Table():
            rows = [[" ".join(text_of(cell).split()) for cell in row] for row in (block.header, *block.rows)]
            return aligned(rows, header=True)
        case b.Facts():
            return aligned([[fact.title, text_of(fact.value)] for fact in block.facts])
        case b.Entries():
            more = f"… and {block.more:,} more" if block.more else ""
            return _lines(aligned([[row.title, row.handle or row.summary] for row in block.rows]), more)
        case b.Item():
            lines = [text_of(block.line), indent(block.aside, "  ")]
            for note in block.notes:
                lines += [indent(text_of(note.line), "  "), *(f"    {text_of(place)}" for place in note.places)]
            return _lines(*lines)
        case b.Group():
            text = blocks_text(block.blocks, "\n" if block.is_tight else "\n\n")
            return indent(text, "    ") if block.kind == "reply" else text


def folded_hint(block: b.Signatures) -> str:
    """The words that say how a command shows the signatures that were left out, if any were."""
    if block.shown == block.whole:
        return ""
    what = f"all {len(block.whole)} signatures" if len(block.shown) < len(block.whole) else "the whole signature"
    return f"(--full shows {what})"


def stacked(pair: b.Pair) -> str:
    """One side under the other. A signature says its library by itself, and an example gets a comment."""
    return "\n".join(f"# {library}\n{code}" if library and pair.is_example else code for library, code in pair.sides)


def _lines(*lines: str) -> str:
    return "\n".join(filter(None, lines))


def _underlined(title: str) -> str:
    return f"{title}\n{'─' * min(width(title), 80)}"
