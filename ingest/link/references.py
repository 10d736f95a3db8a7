"""What follows from a text's links: a label's title, a copied example, a bare "See x"."""

import re
from collections.abc import Callable, Mapping, Sequence

from kb.cues import cue
from kb.ingest.link.resolving import MENTIONS, Links
from kb.ingest.markup.params import with_params
from kb.ingest.markup.text import summary_of, with_blocks
from kb.ingest.runner import Runner
from kb.model import tree
from kb.model.record import replace
from kb.model.records import Entry, Kind, Link, LinkKind, Origin, Relation, Section, Text

_POINTER_CHARS = 160
_POINTS = re.compile(cue("pointer"))
_SAYS_NOTHING = re.compile(cue("only_pointer"))

_Fillings = tuple[tuple[LinkKind, str, str | tree.CodeBlock], ...]  # For a link's kind and target, a title or code.
_EntryOf = Callable[[str], Entry]


def with_references(
    entries: Sequence[Entry], links: Mapping[str, Links], entry_of: _EntryOf, runner: Runner
) -> list[Entry]:
    """`links` are resolved, and by the entries' ids. `entry_of` is asked only for what `copied_from` names."""
    pairs = (pair for e in entries if e.id in links for pair in zip(e.texts, links[e.id], strict=True))
    filled = iter(_filled_texts([_with_answers(*pair) for pair in pairs], entry_of, runner))
    return [_with_texts(e, [next(filled) for _ in e.texts], entry_of) if e.id in links else e for e in entries]


def copied_from(entry: Entry) -> list[str]:
    """The ids of the entries from which a linked one may have an example or a summary."""
    ids = {link.entry_id for text in entry.texts for link in text.links if link.kind is LinkKind.EXAMPLE}
    pointed = map(_pointed_at, entry.texts) if entry.kind is Kind.API else ()
    return sorted(filter(None, ids.union(*pointed)))


def _filled_texts(texts: Sequence[Text], entry_of: _EntryOf, runner: Runner) -> list[Text]:
    """A reference with no words gets its target's title, as in Sphinx. One to an example becomes its code."""
    fillings = [_fillings(text, entry_of) for text in texts]
    jobs = {
        (number, position): (section, own)
        for number, text in enumerate(texts)
        for position, section in enumerate(text.sections if fillings[number] else ())
        # Far quicker than unpacking each.
        if (own := tuple(filling for filling in fillings[number] if filling[1].encode() in section.tree))
    }
    sections = dict(zip(jobs, runner.stream("Linking", _filled, jobs.values(), len(jobs)), strict=True))
    return [
        _described_again(text, [sections.get((number, n)) or old for n, old in enumerate(text.sections)], own)
        if own
        else text
        for number, (text, own) in enumerate(zip(texts, fillings, strict=True))
    ]


def _with_texts(entry: Entry, texts: list[Text], entry_of: _EntryOf) -> Entry:
    relations = list(entry.relations)
    for index, text in enumerate(texts):
        others = map(entry_of, _pointed_at(text)) if entry.kind is Kind.API else ()
        if len(apis := [other for other in others if other.kind is Kind.API]) == 1:
            pointed = apis[0]
            if _SAYS_NOTHING.match(text.summary):
                said = sorted(pointed.texts, key=lambda other: other.lang != text.lang)
                texts[index] = replace(text, summary=said[0].summary if said else text.summary)
            # One text's pointer is of no use where another text explains the API in full.
            is_bare = all(may_only_point(other) for other in texts if other.lang == text.lang)
            if is_bare and pointed.id != entry.id:
                relations.append(Relation("see", pointed.id))
    summary = next((text.summary for text in texts if text.summary), entry.summary)
    return replace(entry, texts=tuple(texts), summary=summary, relations=tuple(dict.fromkeys(relations)))


def _with_answers(text: Text, answers: Sequence[Link]) -> Text:
    """A mention is kept only where it names an entry."""
    known = {(link.kind, link.target, link.line): link for link in answers}
    links = []
    for link in text.links:
        answer = known[link.kind, link.target, min(link.line, 1)]
        if answer.entry_id or link.kind not in MENTIONS:
            links.append(replace(answer, line=link.line, column=link.column))
    return replace(text, links=tuple(links))


def _fillings(text: Text, entry_of: _EntryOf) -> _Fillings:
    found: dict[tuple[LinkKind, str], str | tree.CodeBlock] = {}
    for link in text.links:
        example = link.kind is LinkKind.EXAMPLE and link.entry_id and example_of(entry_of(link.entry_id), link.target)
        if value := link.title or example:
            found[link.kind, link.target] = value
    return tuple((*link, value) for link, value in found.items())


def _filled(job: tuple[Section, _Fillings]) -> Section | None:
    """The section with its references filled in, or None if it stays as it is."""
    section, found = job[0], {(kind, target): value for kind, target, value in job[1]}

    def change(node: tree.Node) -> list[tree.Node] | None:
        link = node.children[0] if type(node) is tree.Paragraph and len(node.children) == 1 else node
        value = found.get((link.kind, link.target)) if type(link) is tree.Reference else None
        if isinstance(value, tree.CodeBlock) and link is not node:
            return [value]
        if isinstance(value, str) and isinstance(node, tree.Reference) and not node.children:
            return [tree.Reference(node.kind, node.target, (value,), node.line, node.column)]
        return None

    blocks = tree.unpack(section)
    changed = tree.transformed(blocks, change)
    return None if changed == blocks else with_blocks(section, changed)


def _described_again(old: Text, sections: list[Section], fillings: _Fillings) -> Text:
    """The text with these sections. Its summary and its parameters' meanings come from the tree too."""
    text, targets = replace(old, sections=tuple(sections)), [target for _, target, _ in fillings]
    if any(target in text.summary for target in targets) and text.summary == summary_of(tree.unpack(*old.sections)):
        text = replace(text, summary=summary_of(tree.unpack(*text.sections)))
    for kind, target, title in fillings:  # A reader may have taken the summary from elsewhere.
        if kind is LinkKind.LABEL and "_" in target and target in text.summary:
            text = replace(text, summary=str(title).join(re.split(rf"(?a)\b{re.escape(target)}\b", text.summary)))
    said = "\n".join(filter(None, [text.returns, *(param.description for param in text.params)]))
    if any(target in said for target in targets):
        return with_params(text, tree.unpack(*text.sections))
    return text


def example_of(entry: Entry, name: str) -> tree.CodeBlock | None:
    """`name` may end in the label of one example, after a colon. Without one, the first is meant."""
    label = name.partition(":")[2]
    blocks = next((tree.unpack(*text.sections) for text in entry.texts if text.origin is Origin.DOCSTRING), ())
    start = next((n for n, block in enumerate(blocks) if type(block) is tree.Topic and block.kind == "examples"), 0)
    codes = (node for node in tree.walk(blocks[start:] + blocks[:start]) if type(node) is tree.CodeBlock)
    wanted = (code for code in codes if not label or f"name={label}" in code.options.split())
    return next((tree.CodeBlock(code.text, "python") for code in wanted if code.language.startswith("py")), None)


def may_only_point(text: Text) -> bool:
    return sum(len(section.plain) for section in text.sections) < _POINTER_CHARS


def _pointed_at(text: Text) -> set[str]:
    """The ids of the entries to which a text of a line or two sends its reader."""
    if not text.links or not may_only_point(text) or not any(_POINTS.search(one.plain) for one in text.sections):
        return set()
    return {link.entry_id for link in text.links if link.entry_id and link.kind in (LinkKind.API, LinkKind.LABEL)}
