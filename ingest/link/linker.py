"""All that needs two files: drafts become entries, links find their targets, outlines become categories."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from kb.ingest.link.addresses import addressed, shown_urls
from kb.ingest.link.apis import join_apis
from kb.ingest.link.categories import categories, with_section_names
from kb.ingest.link.deprecations import stated_deprecation
from kb.ingest.link.identity import entry_id
from kb.ingest.link.listings import native_members, resolved_listings
from kb.ingest.link.mappings import mapping_categories, settle_mappings
from kb.ingest.link.navigation import declared_translations
from kb.ingest.link.operators import placed_operators
from kb.ingest.link.orphans import orphans
from kb.ingest.link.read_source import ReadSource
from kb.ingest.link.references import with_references
from kb.ingest.link.summaries import without_boilerplate
from kb.ingest.link.targets import Targets
from kb.ingest.link.threads import attach_comments, merge_thread
from kb.ingest.link.types import with_types
from kb.ingest.runner import Runner
from kb.model.record import replace
from kb.model.records import Contribution, Corpus, Draft, Entry, Kind, LinkKind, Listing, ListingKind, Origin, Text
from kb.names.dotted import library_of


def link(read_sources: Sequence[ReadSource], runner: Runner, marks: Sequence[str] = ()) -> Corpus:
    """Takes the drafts out of the sources, since a build's memory is at its peak here. `marks` go into APIs' ids."""
    apis, others = _joined(read_sources, marks)
    targets = Targets(read_sources, [*apis, *others])
    listings = resolved_listings(read_sources, targets)
    if hidden := native_members(listings, targets, marks):
        targets = Targets(read_sources, [*apis, *hidden, *others])
        listings = resolved_listings(read_sources, targets)
    urls = shown_urls(targets)
    entries = with_references(list(targets.by_id.values()), targets, runner)
    entries = [_shown_at(entry, urls[entry.id]) if entry.id in urls else entry for entry in entries]
    translated = declared_translations(targets)
    entries = [replace(e, relations=e.relations + translated[e.id]) if e.id in translated else e for e in entries]
    titles = {listing.entry_id: listing.title for listing in listings if listing.title}
    entries = [replace(e, title=titles[e.id]) if e.id in titles and _is_untitled(e) else e for e in entries]
    entries = with_types(entries, targets)
    listed = _listed(entries, listings)
    entries = [replace(entry, internal=False) if entry.internal and entry.id in listed else entry for entry in entries]
    unlisted = _unlisted(entries, listed)
    entries = [replace(entry, unlisted=True) if entry.id in unlisted else entry for entry in entries]
    problems = (
        replace(problem, source=read.source.name)
        for read in read_sources
        for reading in read.readings.values()
        for problem in reading.problems
    )
    lone = [page for read in read_sources for page in orphans(read, targets, entries, listings)]
    outline = (*categories(listings, targets, entries), *mapping_categories(entries))
    entries = with_section_names(entries, outline)
    return Corpus(tuple(attach_comments(entries)), outline, tuple(listings), (*problems, *lone))


def _joined(read_sources: Sequence[ReadSource], marks: Sequence[str]) -> tuple[list[Entry], list[Entry]]:
    """The APIs, and all other entries."""
    defined: list[tuple[str, Draft]] = []
    described: list[tuple[str, Draft]] = []
    others: dict[str, Entry] = {}
    for read in read_sources:
        source = read.source.name
        harvested = [draft for draft in read.readings[""].drafts if not draft.secondary] if "" in read.readings else []
        for index, draft in enumerate(addressed(read, draft) for draft in (*harvested, *_written(read))):
            if draft.kind is Kind.API:
                (defined if index < len(harvested) else described).append((source, draft))
            else:
                entry = _entry(source, draft, others)
                others[entry.id] = entry
        read.readings.update({path: replace(reading, drafts=()) for path, reading in read.readings.items()})
    return without_boilerplate(join_apis(defined, placed_operators(defined, described), marks)), list(others.values())


def _written(read: ReadSource) -> Iterator[Draft]:
    """A source's drafts, but for those that its code defines, with one for each mapping and each thread."""
    mappings = []
    threads: dict[str | None, list[Draft]] = defaultdict(list)
    for path, reading in read.readings.items():
        for draft in reading.drafts:
            if draft.kind is Kind.MAPPING:
                mappings.append(draft)
            elif draft.kind is Kind.THREAD:
                threads[draft.key].append(draft)
            elif path or draft.secondary:
                yield draft
    yield from settle_mappings(mappings)
    yield from map(merge_thread, threads.values())


def _entry(source: str, draft: Draft, taken: dict[str, Entry]) -> Entry:
    # A mapping keeps its id when its document moves. Only a second one of the same name is told apart by its place.
    key = entry_id(draft.kind, source, draft.key or draft.name or draft.path)
    while key in taken:
        key = entry_id(key, draft.path)
    text = draft.text
    return Entry(
        id=key,
        kind=draft.kind,
        name=draft.name,
        title=source if draft.title == "index" and "/" not in draft.path else draft.title,
        summary=text.summary if text else "",
        source=source,
        path=draft.path,
        line=draft.line,
        url=text.url if text else None,
        aliases=draft.aliases,
        signatures=draft.signatures,
        texts=(text,) if text else (),
        properties=draft.properties,
        mapping=draft.mapping,
        comments=draft.comments,
        unpublished=draft.unpublished,
        deprecated=stated_deprecation([text]) if text and draft.kind is Kind.PAGE and _is_one_topic(text) else None,
    )


def _shown_at(entry: Entry, address: Contribution) -> Entry:
    contributions = entry.contributions or (Contribution(entry.source, entry.path, names=(entry.title,)),)
    return replace(entry, url=address.url, contributions=(*contributions, address))


def _is_one_topic(page: Text) -> bool:
    """On a page that describes APIs, a notice is about those, and they have it."""
    return not any(link.kind is LinkKind.API and not link.column for link in page.links)


def _is_untitled(entry: Entry) -> bool:
    has_heading = any(section.level == 1 for text in entry.texts for section in text.sections)
    return entry.kind is Kind.PAGE and not has_heading and "title" not in dict(entry.properties)


def _listed(entries: list[Entry], listings: list[Listing]) -> set[str | None]:
    """The ids of what a reference page describes or lists."""
    listed = {listing.entry_id for listing in listings if listing.kind is not ListingKind.EXCLUDED}
    return listed | {entry.id for entry in entries if any(text.origin is Origin.REFERENCE for text in entry.texts)}


def _unlisted(entries: list[Entry], listed: set[str | None]) -> set[str]:
    """The APIs that no reference page describes or lists, in the packages that have such pages."""
    apis = [entry for entry in entries if entry.kind is Kind.API]
    packages = {library_of(entry.title) for entry in apis if entry.id in listed}
    return {entry.id for entry in apis if entry.id not in listed and library_of(entry.title) in packages}
