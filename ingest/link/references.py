"""Each text's links, resolved; and what follows from them: a label's title, a copied example, a bare "See x"."""

import re
from collections.abc import Callable, Sequence

from kb.cues import cue
from kb.ingest.formats import PAGES
from kb.ingest.link.files import BROKEN, UNKNOWN, Target
from kb.ingest.link.targets import Targets
from kb.ingest.markup.params import with_params
from kb.ingest.markup.text import summary_of, with_blocks
from kb.ingest.runner import Runner
from kb.model import tree
from kb.model.record import replace
from kb.model.records import GLOSSARY, Entry, Kind, Link, LinkKind, Origin, Relation, Section, Text
from kb.yamlfile import shipped

_POINTER_CHARS = 160
_TO_FILES = (LinkKind.URL, LinkKind.IMAGE, LinkKind.FILE)
_POINTS = re.compile(cue("pointer"))
_SAYS_NOTHING = re.compile(cue("only_pointer"))

_Fillings = tuple[tuple[LinkKind, str, str | tree.CodeBlock], ...]  # For a link's kind and target, a title or code.


def with_references(entries: Sequence[Entry], targets: Targets, runner: Runner) -> list[Entry]:
    linked = [_linked(text, entry, targets) for entry in entries for text in entry.texts]
    filled = iter(filled_texts(linked, targets.by_id.__getitem__, runner))
    return [_with_texts(entry, [next(filled) for _ in entry.texts], targets) for entry in entries]


def filled_texts(texts: Sequence[Text], entry_of: Callable[[str], Entry], runner: Runner) -> list[Text]:
    """A reference with no words gets its target's title, as in Sphinx. One to an example becomes its code."""
    fillings = [_fillings(text, entry_of) for text in texts]
    jobs = {
        (number, position): (section, own)
        for number, text in enumerate(texts)
        for position, section in enumerate(text.sections if fillings[number] else ())
        # Far quicker than unpacking each.
        if (own := tuple(filling for filling in fillings[number] if filling[1].encode() in section.tree))
    }
    # Filling a tree in means rendering it again, which is most of the work here, so builds keep the result.
    sections = dict(zip(jobs, runner.map("Linking", _filled, jobs.values()), strict=True))
    return [
        _described_again(text, [sections.get((number, n)) or old for n, old in enumerate(text.sections)], own)
        if own
        else text
        for number, (text, own) in enumerate(zip(texts, fillings, strict=True))
    ]


def _with_texts(entry: Entry, texts: list[Text], targets: Targets) -> Entry:
    if not any(text.links for text in entry.texts):
        return entry
    relations = list(entry.relations)
    for index, text in enumerate(texts):
        if entry.kind is Kind.API and (pointed := _pointed_at(text, targets)):
            if _SAYS_NOTHING.match(text.summary):
                said = sorted(pointed.texts, key=lambda other: other.lang != text.lang)
                texts[index] = replace(text, summary=said[0].summary if said else text.summary)
            # One text's pointer is of no use where another text explains the API in full.
            is_bare = all(may_only_point(other) for other in texts if other.lang == text.lang)
            if is_bare and pointed.id != entry.id:
                relations.append(Relation("see", pointed.id))
    summary = next((text.summary for text in texts if text.summary), entry.summary)
    return replace(entry, texts=tuple(texts), summary=summary, relations=tuple(dict.fromkeys(relations)))


def _linked(text: Text, entry: Entry, targets: Targets) -> Text:
    if not text.links:
        return text
    links = []
    for link in text.links:
        if link.kind in (LinkKind.MENTION, LinkKind.USE):
            if (named := targets.mention(link.target)) and named is not entry:
                links.append(Link(link.kind, link.target, link.line, named.id))
            continue
        target = _target(link, text, targets)
        is_broken = target.broken and bool(link.line) and not _is_broken_in_include(link, text, targets)
        if target.entry:
            title = target.title if link.kind in (LinkKind.LABEL, LinkKind.DOCUMENT) else ""
            found = (target.entry.id, target.anchor, is_broken)
            links.append(Link(link.kind, link.target, link.line, *found, link.column, target.doubt, title))
        else:
            link = replace(link, broken=True, doubt=target.doubt + _unseen(link, text, targets)) if is_broken else link
            links.append(_spelled_out(link, targets) if link.kind is LinkKind.LABEL else link)
    return replace(text, links=tuple(links))


def _unseen(link: Link, text: Text, targets: Targets) -> tuple[str, ...]:
    """What may have the target of a broken link, where the source is only a part of its repository."""
    sites = targets.read_sources[text.source].sites
    is_by_name = link.kind in (LinkKind.DOCUMENT, LinkKind.LABEL)
    if is_by_name and not sites.around and any(read.sites.found for read in targets.read_sources.values()):
        return ("a site in another source, which may include this page",)
    roots = tuple(site.root for site in sites.found)  # A site that comes with it has all its pages.
    is_to_page = is_by_name or "." not in link.target or link.target.partition("#")[0].endswith(PAGES)
    may_lack = (is_by_name or link.kind in _TO_FILES) and not (is_to_page and text.path.startswith(roots))
    return ("the files that a source distribution leaves out",) if sites.is_sdist and may_lack else ()


def _is_broken_in_include(link: Link, text: Text, targets: Targets) -> bool:
    """Whether a page that this one includes has the same broken link, which is then reported there, on its own line."""
    includers = targets.read_sources[text.source].includers
    paths = (path for path, pages in includers.items() if text.path in pages and text.path not in includers)
    return any(_target(link, other, targets).broken for path in paths for other in _having(link, text, path, targets))


def _having(link: Link, text: Text, path: str, targets: Targets) -> list[Text]:
    """The texts of another file of the same source that have such a link."""
    page = targets.files.get((text.source, path))
    texts = (other for other in page.texts if other.path == path) if page else ()
    return [other for other in texts if any((one.kind, one.target) == (link.kind, link.target) for one in other.links)]


def _spelled_out(link: Link, targets: Targets) -> Link:
    """A reference to a label that no page has gets words, and leads to the API that the label spells, if any."""
    if not (prefix := re.match(shipped("markup")["api_label"], link.target)):
        return replace(link, title=link.target.replace("_", " ").strip()) if "_" in link.target else link
    spelling = link.target[prefix.end() :]
    names = targets.spellings.get(spelling, [])
    if len(names) == 1 and (api := targets.named(names[0])):
        return replace(link, entry_id=api.id, title=names[0])
    lost = {name.replace(".", "_"): [name] for name in shipped("markup")["lost_modules"]}
    for cut in (n for n in range(len(spelling) - 2, 0, -1) if spelling[n] == "_"):
        if owners := targets.spellings.get(spelling[:cut]) or lost.get(spelling[:cut]):
            return replace(link, title=f"{owners[0]}.{spelling[cut + 1 :]}")
    return replace(link, title=spelling)


def _target(link: Link, text: Text, targets: Targets) -> Target:
    read = targets.read_sources[text.source]
    match link.kind:
        case LinkKind.UNDEFINED:  # A page that includes the file may define it.
            is_lacking = all(_having(link, text, page, targets) for page in read.includers.get(text.path, ()))
            return BROKEN if is_lacking and not read.sites.builder(text.path).may_define(link.target) else UNKNOWN
        case LinkKind.API if link.target.startswith(GLOSSARY) and text.origin in (Origin.PAGE, Origin.REFERENCE):
            return targets.term(text.source, text.path, link.target)
        case LinkKind.API:
            return targets.api(link.target, text.name)
        case LinkKind.EXAMPLE:
            return targets.api(link.target.partition(":")[0])
        case LinkKind.LABEL:
            found = targets.label(text.source, link.target, text.path)
            # A docstring's labels are in its project's site, which need not be a source.
            return UNKNOWN if found.broken and text.origin is Origin.DOCSTRING else found
    if text.origin in (Origin.DOCSTRING, Origin.THREAD) and "://" not in link.target:
        return UNKNOWN  # Relative to a page that is not this file.
    find = {LinkKind.DOCUMENT: targets.document, LinkKind.FILE: targets.file}.get(link.kind, targets.url)
    found = find(text.source, text.path, link.target)
    # A file that pages include is written for one of those.
    pages = read.includers.get(text.path, ()) if found.broken else ()
    return next((other for page in pages if not (other := find(text.source, page, link.target)).broken), found)


def _fillings(text: Text, entry_of: Callable[[str], Entry]) -> _Fillings:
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


def _pointed_at(text: Text, targets: Targets) -> Entry | None:
    """The API to which a text of a line or two sends its reader."""
    if not may_only_point(text) or not any(_POINTS.search(section.plain) for section in text.sections):
        return None
    ids = {link.entry_id for link in text.links if link.entry_id and link.kind in (LinkKind.API, LinkKind.LABEL)}
    found = [entry for entry in (targets.by_id[key] for key in ids) if entry.kind is Kind.API]
    return found[0] if len(found) == 1 else None
