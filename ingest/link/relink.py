"""Links one edited file again, with the answers that the last build found for it.

That gives what linking the whole project would, as long as the edit changes nothing that the linker reads on behalf of
another entry. `_seen_by_others` lists that, so a part of the linker that starts to read prose belongs there.
"""

from collections.abc import Iterable, Iterator, Sequence
from urllib.parse import unquote

from kb.globs import composed
from kb.ingest.formats import HTML
from kb.ingest.link.addresses import addressed, is_private
from kb.ingest.link.deprecations import may_state_deprecation
from kb.ingest.link.files import Files, tab_anchors
from kb.ingest.link.read_source import ReadSource
from kb.ingest.link.references import filled_texts, may_only_point
from kb.ingest.link.short_names import imported
from kb.ingest.link.summaries import opening_sentences
from kb.ingest.link.translations import is_index
from kb.ingest.link.types import documented_types
from kb.ingest.markup.anchors import headings_of
from kb.ingest.runner import Runner
from kb.ingest.sites.finder import ANY_SITE
from kb.ingest.sites.site import Site
from kb.model.record import replace
from kb.model.records import WRITTEN_AS_FILES, Draft, Entry, Kind, Link, LinkKind, Reading, Text
from kb.store.corpus import StoredEntries


class NotLocal(Exception):
    """An edit may change other entries than its own, so the whole project has to be linked."""


def relinked(
    read: ReadSource, old: Reading, linked: Iterable[Entry], last: StoredEntries, has_nav: bool, runner: Runner
) -> list[Entry]:
    """`linked` have a text from `read`'s one file, as linked from `old`. With `has_nav`, pages may be orphans."""
    [(path, new)] = read.readings.items()
    # An outline's categories quote its prose, and its rows are stored with their lines.
    _require(not old.listings or old == new)
    _require(_seen_by_others(read, path, old, has_nav) == _seen_by_others(read, path, new, has_nav))
    entries = list(linked)  # Only now, since an overview may have thousands.
    sites = (*read.sites.found, read.sites.of(path), read.sites.shown(path), *ANY_SITE)
    moved = _anchors(read, path, old, entries, sites) ^ _anchors(read, path, new, entries, sites)
    fragments = last.fragments(read.source.name, path) if moved else ()
    asked = (composed(unquote(one.partition(":~:")[0])) for one in fragments)
    _require({name for _, name, _ in moved}.isdisjoint(n for one in asked for s in sites for n in s.fragments(one)))
    by_id = {entry.id: entry for entry in entries}
    places = {
        (text.name, text.line): (entry.id, position)
        for entry in entries
        for position, text in enumerate(entry.texts)
        if (text.source, text.path) == (read.source.name, path)
    }
    for before, after in zip(old.drafts, new.drafts, strict=True):
        if before != after:
            # The linker may have left a draft out, or have given it another name.
            _require((before.name, _text(before).line) in places)
            key, position = places.pop((before.name, _text(before).line))
            drafts = addressed(read, before), addressed(read, after)
            by_id[key] = _with_draft(by_id[key], position, *drafts, last, runner)
    return list(by_id.values())


def _seen_by_others(read: ReadSource, path: str, reading: Reading, has_nav: bool) -> object:
    """What the linker reads of a file for other entries. Of its lines, only the order of its drafts counts."""
    texts = [draft.text for draft in reading.drafts if draft.text]
    sections = [section for text in texts for section in text.sections]
    lines = sorted({*(draft.line for draft in reading.drafts), *(text.line for text in texts)})
    rank, site = {line: number for number, line in enumerate(lines)}, read.sites.of(path)
    links = {(link.kind, link.target) for text in texts for link in text.links if link.kind is not LinkKind.MENTION}
    is_shared = path in read.includers or any(path in pages for pages in read.includers.values())
    # In a file that is one text, a heading that is no title and has no label matters only to the links to its anchor.
    is_plain = len(texts) == 1 and not is_shared and not read.sites.is_built
    titles = [*sections[:1], *[s for s in sections if s.title][:1], *[s for s in sections if s.level == 1][:1]]
    named = [s for s in sections if not is_plain or s.labels or site.heading_labels(path, s.title)]
    return (
        replace(reading, drafts=tuple(replace(d, line=rank[d.line], text=None, mapping=None) for d in reading.drafts)),
        [(mapping := d.mapping) and replace(mapping, remark="", overloads=(), line=0) for d in reading.drafts],
        [(text.origin, text.path, rank[text.line], text.lang, text.summary) for text in texts],
        [[(s.title, s.level, s.anchor, s.labels, s.unpublished) for s in group] for group in (titles, named)],
        is_plain or [[[*tab_anchors(site, section)] for section in text.sections] for text in texts],
        is_plain or [(heading, section.anchor, is_own) for heading, section, is_own in headings_of(sections)],
        (has_nav or is_shared) and links,
        is_index(path) and [section.plain for section in sections[:1]],  # It may introduce its folder's category.
        [(is_private(d.text), opening_sentences(d.text)) for d in reading.drafts if d.text and d.kind is Kind.API],
    )


def _anchors(
    read: ReadSource, path: str, reading: Reading, entries: Sequence[Entry], sites: Sequence[Site]
) -> set[tuple[int, str, str | None]]:
    """Each fragment that works on one of the sites, with that site's number and the anchor to which it leads."""
    files = Files(read)
    for text in filter(None, (addressed(read, draft).text for draft in reading.drafts if entries)):
        files.add(entries[0], text)
    return {(n, *pair) for n, site in enumerate(sites) for pair in files.anchors_of(composed(path), (site,)).items()}


def _with_draft(entry: Entry, position: int, old: Draft, new: Draft, last: StoredEntries, runner: Runner) -> Entry:
    stored, before, after = entry.texts[position], _text(old), _text(new)
    _require(stored.origin in WRITTEN_AS_FILES and not any(map(may_state_deprecation, (before, after))))
    _require(sum((text.source, text.name) == (stored.source, stored.name) for text in entry.texts) == 1)
    # A built page keeps only what it adds to this text.
    _require(len(entry.contributions) < 2 or not any(one.path.lower().endswith(HTML) for one in entry.contributions))
    _require(documented_types(stored) == documented_types(after))
    if old.mapping:
        _require(entry.mapping == old.mapping and not last.has_alias_mapping(old.mapping.source_api))
    texts = [replace(text, links=tuple(_links(text, before, stored, last))) for text in (before, after)]
    again, text = filled_texts(texts, last.entry, runner)
    # If the old draft does not give the stored text, then the linker did more to it than is repeated here.
    _require(again == stored and (text.summary, text.url) == (stored.summary, stored.url))
    _require(entry.kind is not Kind.API or not any(map(may_only_point, (stored, text))))
    is_defining = (entry.source, entry.path, entry.line) == (stored.source, old.path, old.line)
    edited = replace(
        entry,
        line=new.line if is_defining else entry.line,
        texts=(*entry.texts[:position], text, *entry.texts[position + 1 :]),
        mapping=new.mapping,
    )
    _require(set(imported(edited)) == set(imported(entry)))
    return edited


def _links(text: Text, old: Text, stored: Text, last: StoredEntries) -> Iterator[Link]:
    """Yield a text's links, each leading where it did. Only a mention that names nothing may be new."""
    known = {(link.kind, link.target, bool(link.line)): link for link in stored.links}
    asked = {(link.kind, link.target, bool(link.line)) for link in old.links}
    for link in text.links:
        if (key := (link.kind, link.target, bool(link.line))) in known:
            yield replace(known[key], line=link.line, column=link.column)
        else:
            _require(link.kind in (LinkKind.MENTION, LinkKind.USE) and (key in asked or not last.has_name(link.target)))


def _text(draft: Draft) -> Text:
    if not draft.text:
        raise NotLocal
    return draft.text


def _require(condition: bool) -> None:
    if not condition:
        raise NotLocal
