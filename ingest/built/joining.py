"""A source's readings joined with those of its build. The words are the build's, and the lines the source's."""

import re
from collections import defaultdict, deque
from collections.abc import Collection, Iterator, Sequence

from msgspec import structs

from kb.ingest.built.matching import Matches
from kb.ingest.formats import PAGES
from kb.ingest.markup.text import summary_of, text_of
from kb.ingest.runner import Runner
from kb.ingest.sites.build import NOT_BUILT
from kb.ingest.sites.finder import Sites
from kb.ingest.sites.unpublished import BY_SETTINGS, UNSEARCHED, marked
from kb.model import tree
from kb.model.record import replace
from kb.model.records import Draft, Kind, LinkKind, Problem, Reading, Text
from kb.render.plain.document import plain

_TYPOGRAPHY = re.compile(r"[\s\u200b'\"‘’“”–—…-]+|\.\.\.")
_AMBIGUOUS = "is as like one built page as another, so kb joins it with none. Give it a title of its own."


def joined(
    readings: dict[str, Reading],
    built: dict[str, Reading],
    sites: Sites,
    runner: Runner,
    *,
    included: Collection[str],
    excluded: Collection[str],
) -> tuple[dict[str, Reading], dict[str, str]]:
    """Return the readings, and the built file of each. The build of an `excluded` page is left out with that page."""
    pages = {path: reading for path, reading in readings.items() if _is_page(path, reading, sites)}
    matches = Matches(pages, built, sites)
    matches.by_address()
    if sites.addresses is None:
        matches.by_text(included)
        matches.by_folder()
    files = {path: file for path, file in matches.files.items() if path in pages}
    jobs = [(pages[path], built[file]) for path, file in files.items()]
    result = dict(readings)
    for (path, file), reading in zip(files.items(), runner.map("Joining", _with_build, jobs), strict=True):
        # An API that the generator took from code is not written in the source page, so it keeps the built path.
        result[path] = replace(reading, drafts=tuple(draft for draft in reading.drafts if draft.path == path))
        result[file] = Reading(tuple(draft for draft in reading.drafts if draft.path != path))
    for path in pages.keys() - files.keys():
        problems = (Problem(path, None, _AMBIGUOUS),) if path in matches.ambiguous else ()
        result[path] = replace(_unpublished(pages[path], NOT_BUILT), problems=pages[path].problems + problems)
    unwanted = matches.built_from(excluded) if sites.addresses is None else built.keys() - matches.files.values()
    for file in sorted(built.keys() - files.values()):
        is_left_out = file in unwanted and (built[file].drafts or built[file].problems)
        result[file] = Reading() if is_left_out else built[file]
    return result, {file: file for file in built} | files


def _is_page(path: str, reading: Reading, sites: Sites) -> bool:
    return bool(sites.of(path).format_of(path)) or path.lower().endswith(PAGES)


def _unpublished(reading: Reading, reason: str) -> Reading:
    return replace(reading, drafts=tuple(marked(draft, draft.unpublished or reason) for draft in reading.drafts))


def _with_build(job: tuple[Reading, Reading]) -> Reading:
    """A page that its author hides stays hidden, since a preview builds it too."""
    source, built = job
    source = replace(source, places=built.places, problems=source.problems + built.problems)
    reason = next((draft.unpublished for draft in source.drafts if draft.unpublished not in BY_SETTINGS), None)
    if not built.drafts and any(not place.page for place in built.places):  # It has no text, and was not skipped.
        built = replace(built, drafts=tuple(_title_only(d) for d in source.drafts if d.kind is Kind.PAGE))
    if reason or not built.drafts:
        return _unpublished(source, reason or UNSEARCHED)
    if any(draft.kind is Kind.MAPPING for draft in source.drafts):  # A built page is not read as a mapping.
        return replace(source, drafts=tuple(_with_anchors(draft, built) for draft in source.drafts))
    own = {draft.name: draft for draft in source.drafts}
    drafts = [_draft(draft, own.get(draft.name)) for draft in built.drafts]
    labels = (label for d in source.drafts if d.text for section in d.text.sections for label in section.labels)
    return replace(source, drafts=tuple(drafts), dropped_names=(*source.dropped_names, *labels))


def _title_only(page: Draft) -> Draft:
    """The words that a template does not show are not published."""
    top = page.text and replace(
        text_of([tree.Heading(1, (page.title,))], page.text.origin, page.path), lang=page.text.lang
    )
    return replace(page, text=top, unpublished=None)


def _with_anchors(draft: Draft, built: Reading) -> Draft:
    anchors = defaultdict[str, deque[str | None]](deque)
    for section in (section for page in built.drafts if page.text for section in page.text.sections):
        anchors[section.title].append(section.anchor)
    old = draft.text.sections if draft.text else ()
    sections = tuple(replace(s, anchor=anchors[s.title].popleft() if anchors[s.title] else None) for s in old)
    return replace(draft, text=draft.text and replace(draft.text, sections=sections))


def _draft(built: Draft, source: Draft | None) -> Draft:
    if not source or not source.text or not built.text:
        return built
    text = _text(built.text, source.text)
    if source.kind is Kind.API:
        return replace(source, text=text, anchor=built.anchor, unpublished=None)
    description = source.text.summary if source.text.summary != summary_of(tree.unpack(*source.text.sections)) else ""
    text = replace(text, summary=description or text.summary)
    properties = tuple(dict.fromkeys(source.properties + built.properties))
    return replace(built, path=source.path, text=text, properties=properties)


def _text(built: Text, source: Text) -> Text:
    """The source's links and formulas are all kept, for the audit. Those of the build have no line."""
    blocks = list(_blocks(tree.unpack(*built.sections), tree.unpack(*source.sections), source.line))
    text = text_of(blocks, source.origin, source.path, source.line)
    written = (link for link in source.links if link.kind is not LinkKind.MENTION)
    own = {label for section in source.sections for label in section.labels}
    return replace(
        text,
        lang=built.lang,
        sections=tuple(replace(s, labels=tuple(filter(own.__contains__, s.labels))) for s in text.sections),
        links=tuple(dict.fromkeys((*text.links, *written))),
        formulas=source.formulas,
        params=built.params or source.params,
        returns=built.returns,
    )


def _blocks(built: Sequence[tree.Block], source: Sequence[tree.Block], line: int) -> Iterator[tree.Block]:
    """The built blocks. Where the source has one with the same words it stands in, since it knows its lines."""
    same = defaultdict[str, deque[tree.Block]](deque)
    for block in source:
        same[_words(block)].append(block)
    headings = deque(block for block in source if type(block) is tree.Heading)
    is_parallel = len(headings) == sum(type(block) is tree.Heading for block in built)
    for block in built:
        twins = same[words] if (words := _words(block)) else None
        twin = twins.popleft() if twins else block
        if type(block) is tree.Heading:
            # A translation has other titles, in the same order.
            twin = headings.popleft() if is_parallel else twin
            labels = tuple(node for node in tree.walk([twin]) if type(node) is tree.Anchor and twin is not block)
            line = max(line, getattr(twin, "line", 0))
            twin = structs.replace(block, children=(*block.children, *labels), line=line)
        yield twin


def _words(block: tree.Block) -> str:
    words = _TYPOGRAPHY.sub("", plain([structs.replace(block, level=1) if type(block) is tree.Heading else block]))
    return words and f"{type(block).__name__} {words}"
