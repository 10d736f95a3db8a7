"""Where each API that a site shows is published."""

from collections.abc import Iterator

from kb.ingest.link.interfaces import PRIVATE
from kb.ingest.link.listings import listed_api
from kb.ingest.link.read_source import ReadSource
from kb.ingest.link.targets import Targets
from kb.ingest.sources.inventory import inventory_urls
from kb.model.records import Contribution, Entry, Kind, Listing, ListingKind, Origin
from kb.names.dotted import depth, last_part, owner_of

# How well an address suits an API, the best first.
_NAMED, _AS_MEMBER, _INHERITED, _WITH_ITS_CLASS, _ONLY_LISTED = range(5)
_DEEPEST = 4


def shown_urls(targets: Targets) -> dict[str, Contribution]:
    """By id, the addresses of the APIs that an inventory lists, or that autodoc, autosummary or mkdocstrings show."""
    found = []
    for name, read in targets.read_sources.items():
        for path, reading in () if read.sites.build else read.readings.items():  # A build has its APIs' addresses.
            if reading.listings and not read.sites.shown(path).shows_files and read.sites.page_url(path):
                page = targets.files.get((name, path))
                mark = page.unpublished if page else None
                rows = (shown for row in reading.listings for shown in _urls(read, path, row, targets))
                for entry, rank, url in rows:
                    if not _is_described(entry) and (rank < _ONLY_LISTED or not entry.url):
                        found.append((bool(mark), rank, entry.id, Contribution(name, path, mark, url=url)))
    best: dict[str, Contribution] = {}
    for *_, key, address in sorted(found, key=lambda row: row[:2]):
        best.setdefault(key, address)
    return best | dict(_inventory_urls(targets))


def _is_described(entry: Entry) -> bool:
    return any(text.url and text.origin is Origin.REFERENCE and not text.unpublished for text in entry.texts)


def _inventory_urls(targets: Targets) -> Iterator[tuple[str, Contribution]]:
    """A package's inventory is for its own entries. That of a source with no code is for any."""
    for name, read in targets.read_sources.items():
        urls = inventory_urls(read.inventory, read.source)
        for entry in targets.by_id.values() if urls else ():
            if entry.kind is Kind.API and (entry.source == name or "" not in read.readings):
                addresses = [urls[called] for called in (entry.title, *entry.aliases) if called in urls]
                yield from ((entry.id, Contribution(name, "", url=url)) for url in addresses[:1])


def _urls(read: ReadSource, path: str, row: Listing, targets: Targets) -> Iterator[tuple[Entry, int, str]]:
    is_api = row.kind in (ListingKind.API, ListingKind.MODULE, ListingKind.MEMBERS)
    name, entry = listed_api(row, targets) if is_api else ("", None)
    site = read.sites.shown(path)
    stub = site.stub(path, row.shown_in, name) if row.shown_in else None
    if not entry or not (page := read.sites.page_url(stub or path)):
        return
    own = f"{page}#{site.api_anchor(name, is_module=entry.type == 'module')}"
    if row.shown_in is None:
        yield entry, _ONLY_LISTED, page
        return
    yield entry, _NAMED, own
    if row.kind is ListingKind.MEMBERS or (stub and site.shows_members):
        yield from ((inside, rank, f"{page}#{called}") for called, inside, rank in _members(name, entry, row, targets))
    elif stub and entry.type == "class":  # Its page has a table of them, with no anchors.
        yield from ((inside, _WITH_ITS_CLASS, own) for _, inside, _ in _members(name, entry, row, targets))


def _members(name: str, owner: Entry, row: Listing, targets: Targets) -> Iterator[tuple[str, Entry, int]]:
    """The members that a directive shows with a module or class, and theirs in turn, each by its name there."""
    bases = [
        targets.by_id[link.entry_id] for link in owner.relations if link.kind == "base" and "inherited" in row.also
    ]
    shows_imports = "imported" in row.also or (owner.facts is not None and owner.facts.declares_exports)
    for holder in (owner, *bases):
        for known_as, entry in (
            targets.members(holder.title) | targets.members(name if holder is owner else "")
        ).items():
            last = last_part(known_as)
            if owner.type == "module":
                is_own = shows_imports or entry.path == owner.path
            else:
                is_own = owner_of(entry.title) == holder.title or "inherited" in row.also
            has_text = "undoc" in row.also or entry.texts or any(link.kind == "see" for link in entry.relations)
            is_hidden = any(text.unpublished == PRIVATE for text in entry.texts)
            if is_own and has_text and not is_hidden and not last.startswith("_") and last not in row.excluded:
                yield f"{name}.{last}", entry, _AS_MEMBER if holder is owner else _INHERITED
                if entry.type == "class" and depth(name) < depth(row.target) + _DEEPEST:
                    yield from _members(f"{name}.{last}", entry, row, targets)
