"""An entry as Markdown, for a language model to read."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from msgspec import structs

from kb.model import tree
from kb.model.records import LinkKind
from kb.model.results.details import Detail, EntryText, Param, Related
from kb.model.results.mappings import Mapping
from kb.render import mapping_wording, wording
from kb.render.markdown import code, escape, fence, link, paragraph, table
from kb.render.markdown_document import markdown
from kb.render.plain.document import label, words
from kb.render.signatures import all_signatures

Address = Callable[[str], str | None]  # From an entry's id to where a link to it leads, if anywhere.
_BELOW_HEADINGS = 7


@dataclass(frozen=True, slots=True)
class Part:
    """A section of a text, or a titled part of one, such as a docstring's Examples. An opening has no title."""

    text: EntryText | None
    title: str
    level: int
    blocks: tree.Blocks  # With its heading.
    kind: str = ""


def entry_markdown(entry: Detail, address: Address) -> str:
    """All of it."""
    signatures = "\n".join(signature.text for signature in all_signatures(entry))
    blocks = [head(entry), fence(signatures, entry.language or "") if shows_signatures(entry) else ""]
    blocks += [part_markdown(part, address) for part in parts(entry)]
    blocks += [mapping_markdown(mapping) for mapping in entry.mappings if mapping.id == entry.id]
    blocks += [mappings_list([mapping for mapping in entry.mappings if mapping.id != entry.id])]
    for title, shown, _ in wording.related_groups(entry):
        blocks += [f"## {title}", "\n".join(related_line(other, address(other.id)) for other in shown)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def head(entry: Detail) -> str:
    """Its name, a deprecation, and where it is from."""
    facts = [wording.kind_text(entry), " ".join(filter(None, [entry.source, entry.version])), entry.path]
    if others := wording.other_versions(entry):
        facts.append(f"other versions: {others}")
    lines = [f"# {code(entry.name) if entry.name else escape(entry.title)}"]
    lines += [f"**{escape(sentence)}**" for _, sentence in wording.notices(entry)]
    lines.append(" · ".join([*map(escape, facts), *[link("online", entry.url or "")] * is_on_the_web(entry.url)]))
    return "\n\n".join(lines)


def is_on_the_web(url: str | None) -> bool:
    return (url or "").lower().startswith(("https://", "http://"))


def shows_signatures(entry: Detail) -> bool:
    return bool(entry.signatures) and entry.kind != "mapping"


def parts(entry: Detail) -> list[Part]:
    found = [part for text in wording.chosen_texts(entry) for part in _text_parts(entry, text)]
    if params := wording.undescribed_params(entry) if entry.kind != "mapping" else []:
        fields = tree.FieldList(tuple(map(param_field, params)))
        found.append(Part(None, "Parameters", _BELOW_HEADINGS, (tree.Topic(("Parameters",), (fields,)),), "parameters"))
    return found


def param_field(param: Param) -> tree.Field:
    return tree.Field(param.name, (param.type,) if param.type else (), tree.paragraph(param.description or ""))


def _text_parts(entry: Detail, text: EntryText) -> Iterator[Part]:
    title, level, kind = "", 0, ""
    blocks: list[tree.Block] = []
    for index, block in enumerate(tree.unpack(*text.sections)):
        if isinstance(block, tree.Heading) and not index and wording.repeats_title(entry, words(block.children)):
            continue
        if isinstance(block, tree.Heading | tree.Topic):
            if blocks:
                yield Part(text, title, level, tuple(blocks), kind)
            blocks = []
            if isinstance(block, tree.Topic):
                title, level, kind = words(block.head), _BELOW_HEADINGS, block.kind
            else:
                title, level, kind = words(block.children), block.level, ""
                block = structs.replace(block, level=max(2, block.level))
        blocks.append(block)
    if blocks:
        yield Part(text, title, level, tuple(blocks), kind)


def part_markdown(part: Part, address: Address = lambda _: None) -> str:
    """A link that leads neither to the web nor to an `address` is only its words, and an image only its description."""
    targets = {found.href: found.id for found in part.text.links} if part.text else {}

    def linked(node: tree.Node) -> Sequence[tree.Node] | None:
        if isinstance(node, tree.Reference):
            target = node.href if is_on_the_web(node.href) else node.href in targets and address(targets[node.href])
            children = tree.transformed(label(node), linked)
            return [tree.Reference(LinkKind.URL, target, children)] if target else children
        if isinstance(node, tree.Image) and not is_on_the_web(node.target):
            return [node.alt]
        return () if isinstance(node, tree.Anchor) else None

    return markdown(tree.transformed(part.blocks, linked))


def related_line(other: Related, address: str | None = None) -> str:
    name = code(wording.handle(other))
    said = other.summary if other.name else other.title
    return f"- {link(name, address) if address else name}" + (f": {escape(said)}" if said else "")


def mappings_list(mappings: Sequence[Mapping]) -> str:
    lines = [f"- {code(mapping_wording.headline(one))}: {mapping_wording.category_text(one)}" for one in mappings]
    return "\n".join(["## Mappings\n", *lines]) if lines else ""


def mapping_markdown(mapping: Mapping) -> str:
    said = [mapping_wording.category_text(mapping), mapping_wording.verdict(mapping), mapping.remark]
    blocks = [f"## {code(mapping_wording.headline(mapping))}", *(paragraph(escape(text)) for text in said)]
    for part in mapping_wording.parts(mapping):
        signatures = [*part.overload.source_signatures, *part.overload.target_signatures]
        blocks += [f"### {part.title}" * bool(part.title), fence("\n".join(signatures), "python") * bool(signatures)]
        rows = [[*part.libraries, "action", "note"], *map(mapping_wording.param_cells, part.params)]
        blocks += [table([list(map(escape, row)) for row in rows]) * bool(part.params)]
        for example in part.examples:
            sides = zip(part.libraries, (example.before, example.after), strict=True)
            written = "\n".join(f"# {library}\n{text}" for library, text in sides if text)
            blocks += [paragraph(escape(example.title)), paragraph(escape(example.note))]
            blocks += [fence(written, "python") * bool(written)]
    return "\n\n".join(filter(None, blocks))
