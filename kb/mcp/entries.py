"""An entry, one section of it or one parameter, within a size."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from kb.code.signatures import python_signature
from kb.errors import NotFound
from kb.mcp.sizes import cut, listed, shares, size
from kb.model import tree
from kb.model.results.details import Detail, Related
from kb.names.languages import PYTHON
from kb.render import markdown_entry as render
from kb.render import wording
from kb.render.markdown import code, escape, fence
from kb.render.markdown_entry import Part
from kb.render.parameter import find_parameter, parameter_blocks
from kb.render.plain.document import plain
from kb.render.signatures import all_signatures
from kb.text.sentences import first_sentence

# Of the room that an entry has too little of. Any other part of an API is shown only if all of the entry fits.
_WEIGHTS = {"": 2.0, "parameters": 6.0, "returns": 1.0, "raises": 0.5, "examples": 2.5, "members": 6.0, "mappings": 1.0}
_KINDS = {"参数": "parameters", "返回": "returns", "代码示例": "examples", "example": "examples", "args": "parameters"}
_LEAST = 120  # Bytes. A shorter start of a part tells nothing.


@dataclass(frozen=True, slots=True)
class _Piece:
    title: str
    level: int
    kind: str
    whole: str
    shorten: Callable[[int], str] | None = None

    def within(self, room: int) -> str:
        return self.shorten(room) if self.shorten and size(self.whole) > room else cut(self.whole, room)


def whole_entry(entry: Detail, room: int) -> str:
    head, pieces = render.head(entry), _pieces(entry)
    top = _joined(head, _signatures(entry, room))
    if size(text := _joined(top, *(piece.whole for piece in pieces))) <= room:
        return text
    titles = listed(list(dict.fromkeys(piece.title for piece in pieces if piece.title)), room // 6, "; ")
    footer = f"(Shortened. Ask for one `parameter`, more `max_tokens`, or a `section`: {titles or 'it has none'})"
    if entry.kind != "api":
        body = _joined(*(piece.whole for piece in pieces))
        return _joined(top, cut(body, room - size(top) - size(footer) - 4), footer)
    top = _joined(head, _signatures(entry, room // 4))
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
    """With those below it. The title may be in any case, or a part of the real one."""
    pieces, wanted = _pieces(entry), title.strip(" #*:").casefold()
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
    top = render.head(entry).partition("\n")[0]
    if size(text := _joined(top, body.whole)) <= room:
        return text
    footer = "(Shortened. Ask for more `max_tokens`.)"
    return _joined(top, body.within(room - size(top) - size(footer) - 4), footer)


def one_parameter(entry: Detail, name: str) -> str:
    blocks = parameter_blocks(entry, *find_parameter(entry, name))
    return render.part_markdown(Part(None, name, 0, blocks))


def _signatures(entry: Detail, room: int) -> str:
    """Where they are too long, one stands for them all. It has every parameter, and no types."""
    if not render.shows_signatures(entry):
        return ""
    text = "\n".join(signature.text for signature in all_signatures(entry))
    if size(text) > room and entry.params and entry.language == PYTHON:
        text = python_signature(entry.title, tuple(entry.params), types=False).text
    return cut(fence(text, entry.language or ""), room * 2)


def _pieces(entry: Detail) -> list[_Piece]:
    pieces = []
    for part in render.parts(entry):
        kind = part.kind or _KINDS.get(part.title.casefold(), part.title.casefold())
        brief = partial(_brief_fields, part) if kind == "parameters" and any(_fields(part)) else None
        pieces.append(_Piece(part.title, part.level, kind, render.part_markdown(part), brief))
    own = [render.mapping_markdown(mapping) for mapping in entry.mappings if mapping.id == entry.id]
    if mappings := _joined(*own, render.mappings_list([one for one in entry.mappings if one.id != entry.id])):
        pieces.append(_Piece("Mappings", 0, "mappings", mappings))
    members = [other for other in entry.related if other.relation in ("member", "inherited")]
    groups = [(title, shown) for title, shown, _ in wording.related_groups(entry) if shown[0] not in members]
    for title, shown in [*[("Members", members)] * bool(members), *groups]:
        whole = "\n".join([f"## {title}\n", *map(render.related_line, shown)])
        pieces.append(_Piece(title, 0, title.casefold(), whole, partial(_names, title, shown)))
    return pieces


def _fields(part: Part) -> Iterator[tree.Field]:
    """Those of the part's own lists, and not those inside a description."""
    for block in part.blocks:
        for inner in block.children if isinstance(block, tree.Topic) else (block,):
            yield from inner.children if isinstance(inner, tree.FieldList) else ()


def _brief_fields(part: Part, room: int) -> str:
    """The first sentence on each, with its type if all fit so."""
    title, fields = f"**{escape(part.title)}**\n\n", list(_fields(part))
    said = [escape(first_sentence(" ".join(plain(field.children[:1]).split()))) for field in fields]
    for has_types in (True, False):
        types = (f" ({escape(plain([tree.Paragraph(f.head)]))})" if has_types and f.head else "" for f in fields)
        lines = [f"- {field.name}{kind}: {text}" for field, kind, text in zip(fields, types, said, strict=True)]
        if size("\n".join([title, *lines])) <= room:
            break
    return title + listed(lines, room - size(title))


def _names(title: str, others: list[Related], room: int) -> str:
    names = [wording.handle(other) for other in others]
    short = [name.rpartition(".")[2] if title == "Members" else code(name) for name in names]
    return f"## {title}\n\n" + listed(sorted(short, key=lambda name: name.startswith("_")), room - len(title) - 5, ", ")


def _joined(*blocks: str) -> str:
    return "\n\n".join(filter(None, blocks))
