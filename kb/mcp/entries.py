"""An entry, one section of it or one parameter, within a size."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from kb.code.signatures import python_signature
from kb.cues import section_titles
from kb.errors import NotFound
from kb.mcp.sizes import cut, listed, shares, size
from kb.model import tree
from kb.model.results.details import Detail
from kb.names.dotted import last_part
from kb.names.languages import PYTHON
from kb.render import blocks as b
from kb.render import wording
from kb.render.layout.entry import ASSISTANT, entry_blocks
from kb.render.layout.parameter import find_parameter, parameter_block
from kb.render.markdown import code, escape, fence
from kb.render.markdown_blocks import Renderer
from kb.render.plain.document import plain, words
from kb.text.sentences import first_sentence

# Of the room that an entry has too little of. Any other part of an API is shown only if all of the entry fits.
_WEIGHTS = {"": 2.0, "parameters": 6.0, "returns": 1.0, "raises": 0.5, "examples": 2.5, "mappings": 1.0}
_WEIGHTS |= {"members": 6.0, "inherited members": 3.0}
_KINDS = {spelling: title.lower() for spelling, title in section_titles().items()}
_MARKDOWN = Renderer()
_BELOW_HEADINGS = 7
_LEAST = 120  # Bytes. A shorter start of a part tells nothing.


@dataclass(frozen=True, slots=True)
class _Piece:
    """A part of an entry that is shown, shortened or left out as one."""

    title: str
    level: int
    kind: str
    whole: str
    shorten: Callable[[int], str] | None = None

    def within(self, room: int) -> str:
        return self.shorten(room) if self.shorten and size(self.whole) > room else cut(self.whole, room)


def whole_entry(entry: Detail, room: int) -> str:
    head, signatures, pieces = _split(entry)
    top = _joined(head, _signatures(entry, signatures, room))
    if size(text := _joined(top, *(piece.whole for piece in pieces))) <= room:
        return text
    titles = listed(list(dict.fromkeys(piece.title for piece in pieces if piece.title)), room // 6, "; ")
    footer = f"(Shortened. Ask for one `parameter`, more `max_tokens`, or a `section`: {titles or 'it has none'})"
    if entry.kind != "api":
        body = _joined(*(piece.whole for piece in pieces))
        return _joined(top, cut(body, room - size(top) - size(footer) - 4), footer)
    top = _joined(head, _signatures(entry, signatures, room // 4))
    firsts = {piece.kind: piece for piece in reversed(pieces)}  # A second text says much the same.
    chosen = [piece for piece in pieces if piece.kind in _WEIGHTS and firsts[piece.kind] is piece]
    room -= size(top) + size(footer) + 2 * (len(chosen) + 1)
    weights = [_WEIGHTS[piece.kind] for piece in chosen]
    texts = []
    while chosen:  # One that comes out shorter than its share leaves the rest to those that follow.
        share, piece = shares([size(piece.whole) for piece in chosen], weights, room)[0], chosen.pop(0)
        texts.append(piece.within(share) if share >= min(_LEAST, size(piece.whole)) else "")
        room, weights = room - size(texts[-1]), weights[1:]
    return _joined(top, *texts, footer)


def one_section(entry: Detail, title: str, room: int) -> str:
    """One section, with those below it. The title may be in any case, or a part of the real one."""
    head, _, pieces = _split(entry)
    wanted = title.strip(" #*:").casefold()
    titled = [(index, piece) for index, piece in enumerate(pieces) if piece.title]
    starts = [index for index, piece in titled if wanted in (piece.title.casefold(), piece.kind)]
    starts = starts or [index for index, piece in titled if wanted in piece.title.casefold()]
    if not starts:
        raise NotFound(f'{wording.headline(entry)} has no section "{title}".', [piece.title for _, piece in titled])
    found: list[int] = []
    for start in starts:
        end = next((i for i in range(start + 1, len(pieces)) if pieces[i].level <= pieces[start].level), len(pieces))
        found += range(start, end)
    chosen = [pieces[index] for index in dict.fromkeys(found)]
    body = chosen[0] if len(chosen) == 1 else _Piece("", 0, "", _joined(*(piece.whole for piece in chosen)))
    top = head.partition("\n")[0]
    if size(text := _joined(top, body.whole)) <= room:
        return text
    footer = "(Shortened. Ask for more `max_tokens`.)"
    return _joined(top, body.within(room - size(top) - size(footer) - 4), footer)


def one_parameter(entry: Detail, name: str) -> str:
    return _MARKDOWN.block(parameter_block(entry, *find_parameter(entry, name)))


def _signatures(entry: Detail, text: str, room: int) -> str:
    """The signatures or, where they are too long, one that has every parameter and no types."""
    if size(text) > room and entry.params and entry.language == PYTHON:
        text = fence(
            python_signature(entry.title, tuple(one for one in entry.params if one.kind), types=False).text, PYTHON
        )
    return cut(text, room * 2)


def _split(entry: Detail) -> tuple[str, str, list[_Piece]]:
    """The entry's head, its signatures, and the pieces of the rest."""
    head, *blocks = entry_blocks(entry, ASSISTANT)
    signatures = ""
    pieces: list[_Piece] = []
    for before, block in pairwise([head, *blocks]):
        title = b.text_of(before.line) if isinstance(before, b.Heading) else ""
        match block:
            case b.Signatures():
                signatures = _MARKDOWN.block(block)
            case b.Passage():
                pieces += _passage_pieces(block)
            case b.Group():
                pieces.append(_Piece("Mappings", 0, "mappings", _MARKDOWN.block(block)))
            case b.Paragraph():
                pieces.append(_Piece("", 0, "caption", _MARKDOWN.block(block)))
            case b.Table():
                fields = [tree.Field(p.name, (), tree.paragraph(p.description or "")) for p in entry.params]
                brief = partial(_brief_fields, title, fields)
                pieces.append(_Piece(title, 0, "parameters", _MARKDOWN.page([before, block]), brief))
            case b.Entries():
                names = partial(_names, title, block)
                pieces.append(_Piece(title, 0, title.casefold(), _MARKDOWN.page([before, block]), names))
    return _MARKDOWN.block(head), signatures, pieces


def _passage_pieces(passage: b.Passage) -> Iterator[_Piece]:
    """A section's opening, and each titled part of it, such as a docstring's Examples."""
    nodes = [node for node in passage.nodes() if not isinstance(node, tree.Anchor)]
    starts = [index for index, node in enumerate(nodes) if not index or isinstance(node, tree.Heading | tree.Topic)]
    for start, end in pairwise([*starts, len(nodes)]):
        title, level, kind, part = "", 0, "", tuple(nodes[start:end])
        if isinstance(first := part[0], tree.Heading):
            title, level = words(first.children), first.level
        elif isinstance(first, tree.Topic):
            title, level, kind = words(first.head), _BELOW_HEADINGS, first.kind
        kind = kind or _KINDS.get(title.casefold(), title.casefold())
        fields = list(_fields(part)) if kind == "parameters" else []
        brief = partial(_brief_fields, title, fields) if fields else None
        yield _Piece(title, level, kind, _MARKDOWN.nodes(passage, part), brief)


def _fields(nodes: tree.Blocks) -> Iterator[tree.Field]:
    """The fields of a part's own lists, and not those inside a description."""
    for node in nodes:
        for inner in node.children if isinstance(node, tree.Topic) else (node,):
            yield from inner.children if isinstance(inner, tree.FieldList) else ()


def _brief_fields(name: str, fields: list[tree.Field], room: int) -> str:
    """The first sentence on each parameter, with its type if all fit so."""
    title = f"**{escape(name)}**\n\n"
    said = [escape(first_sentence(" ".join(plain(field.children[:1]).split()))) for field in fields]
    for has_types in (True, False):
        types = (f" ({escape(plain([tree.Paragraph(f.head)]))})" if has_types and f.head else "" for f in fields)
        lines = [f"- {field.name}{kind}: {text}" for field, kind, text in zip(fields, types, said, strict=True)]
        if size("\n".join([title, *lines])) <= room:
            break
    return title + listed(lines, room - size(title))


def _names(title: str, entries: b.Entries, room: int) -> str:
    names = [row.handle or row.title for row in entries.rows]
    short = [last_part(name) if title.casefold().endswith("members") else code(name) for name in names]
    return f"## {title}\n\n" + listed(sorted(short, key=lambda name: name.startswith("_")), room - len(title) - 5, ", ")


def _joined(*blocks: str) -> str:
    return "\n\n".join(filter(None, blocks))
