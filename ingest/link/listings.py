"""The rows of authors' outlines, each with the entry that it names."""

import re
from collections.abc import Iterator, Sequence

from kb.ingest.link.identity import entry_id
from kb.ingest.link.read_source import ReadSource
from kb.ingest.link.targets import Targets
from kb.ingest.markup.rst import GLOB
from kb.ingest.sites.sphinx import glob_regex
from kb.model.record import replace
from kb.model.records import Entry, Kind, Listing, ListingKind, Relation
from kb.names.dotted import last_part, library_of, owner_of, qualified, with_owner
from kb.names.languages import PYTHON


def resolved_listings(read_sources: Sequence[ReadSource], targets: Targets) -> list[Listing]:
    """A row that stands for many, as `:members:` or a glob does, becomes one row for each."""
    return [
        replace(listing, kind=kind, target=name, source=read.source.name, path=path, entry_id=key)
        for read in read_sources
        for path, reading in read.readings.items()
        for listing in reading.listings
        for kind, name, entry in _named(listing, read.source.name, path, targets)
        for key in [entry.id if entry else None]
    ]


def native_members(listings: Sequence[Listing], targets: Targets, marks: Sequence[str]) -> list[Entry]:
    """Members that the docs list for a class written in C. No Python source has them, so the row is all there is."""
    found: dict[str, Entry] = {}
    for listing in listings:
        owner = (
            targets.named(owner_of(listing.target))
            if listing.kind is ListingKind.API and not listing.entry_id
            else None
        )
        if owner and owner.native and owner.type == "class":
            name, place = with_owner(listing.target, owner.title), (listing.source, listing.path, listing.line)
            entry = Entry(
                entry_id(Kind.API, name, *marks), Kind.API, name, name, "", *place, native=True, language=PYTHON
            )
            page = targets.files.get((listing.source, listing.path))
            mark = page.unpublished if page else None
            found.setdefault(name, replace(entry, relations=(Relation("owner", owner.id),), unpublished=mark))
    return list(found.values())


def listed_api(listing: Listing, targets: Targets) -> tuple[str, Entry | None]:
    """The whole name of the API in a row, and its entry."""
    names = [f"{listing.module}.{listing.target}", listing.target] if listing.module else [listing.target]
    found = ((name, entry) for name in names if (entry := targets.named(name)))
    # A full name in another package, as `other.Pot` is under `currentmodule:: tea`.
    first = library_of(listing.target)
    is_full = first != listing.target and first.islower() and not targets.named(f"{listing.module}.{first}")
    return next(found, (qualified(listing.target, None if is_full else listing.module), None))


def _named(
    listing: Listing, source: str, path: str, targets: Targets
) -> Iterator[tuple[ListingKind, str, Entry | None]]:
    kind, target = listing.kind, listing.target
    if kind is ListingKind.LABEL:
        yield kind, target, targets.label(source, target).entry
    elif kind is ListingKind.DOCUMENT and GLOB.search(target) and not path.endswith((".yml", ".yaml")):
        glob = targets.read_sources[source].sites.of(path).joined(path, target)
        pattern = re.compile(glob_regex(glob) + r"(\.\w+)?")
        for key in sorted(key for key in targets.files if key[0] == source and pattern.fullmatch(key[1])):
            if key[1] != path:
                yield kind, key[1], targets.files[key]
    elif kind is ListingKind.DOCUMENT:
        # A page that kb does not read, or that a plug-in may make, is not missing.
        if (found := targets.document(source, path, target)).entry or (found.broken and not found.doubt):
            yield kind, target, found.entry
    else:
        name, entry = listed_api(listing, targets)
        if kind is ListingKind.API:
            yield kind, name, entry
        elif kind is ListingKind.MODULE:
            yield from [(ListingKind.API, name, entry)] if entry else []
        elif entry:
            # As in Sphinx, a class's undocumented members are not published.
            for member, inside in sorted((targets.members(entry.title) | targets.members(name)).items()):
                if last_part(member) in listing.excluded:
                    yield ListingKind.EXCLUDED, member, inside
                elif inside.texts:
                    yield ListingKind.API, member, inside
