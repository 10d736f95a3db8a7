"""What the rest of the project decides about an entry: its address, its title in a nav, and whether it is listed."""

from collections.abc import Sequence

from kb.ingest.link.addresses import shown_urls
from kb.ingest.link.navigation import declared_translations
from kb.ingest.link.targets import Targets
from kb.ingest.link.threads import attach_comments
from kb.model.record import Record, replace
from kb.model.records import Contribution, Entry, Kind, Listing, ListingKind, Origin, Relation
from kb.model.results.summaries import Version
from kb.names.dotted import library_of


class Placement(Record, frozen=True):
    """The fields of an entry that `placed` and the linking of versions set in its interface."""

    title: str
    internal: bool = False
    unlisted: bool = False
    unpublished: str | None = None
    version: str | None = None
    age: int = 0
    superseded: bool = False
    versions: tuple[Version, ...] = ()
    address: Contribution | None = None
    translations: tuple[Relation, ...] = ()
    about: tuple[str | None, ...] = ()  # For each comment.


def placed(targets: Targets, listings: Sequence[Listing]) -> list[Entry]:
    """The interfaces, each with its place in the project."""
    entries, urls, translated = list(targets.by_id.values()), shown_urls(targets), declared_translations(targets)
    entries = [replace(e, contributions=(urls[e.id],)) if e.id in urls else e for e in entries]
    entries = [replace(e, relations=e.relations + translated[e.id]) if e.id in translated else e for e in entries]
    titles = {listing.entry_id: listing.title for listing in listings if listing.title}
    entries = [replace(e, title=titles[e.id]) if e.id in titles and _is_untitled(e) else e for e in entries]
    listed = _listed(entries, listings)
    entries = [replace(entry, internal=False) if entry.internal and entry.id in listed else entry for entry in entries]
    unlisted = _unlisted(entries, listed)
    return attach_comments([replace(entry, unlisted=True) if entry.id in unlisted else entry for entry in entries])


def placement_of(entry: Entry) -> Placement:
    return Placement(
        entry.title,
        entry.internal,
        entry.unlisted,
        entry.unpublished,
        entry.version,
        entry.age,
        entry.superseded,
        entry.versions,
        entry.contributions[0] if entry.contributions else None,
        tuple([relation for relation in entry.relations if relation.kind == "translation"]),
        tuple([comment.about for comment in entry.comments]),
    )


def with_placement(entry: Entry, place: Placement) -> Entry:
    if place.address:
        contributions = entry.contributions or (Contribution(entry.source, entry.path, names=(entry.title,)),)
        entry = replace(entry, url=place.address.url, contributions=(*contributions, place.address))
    return replace(
        entry,
        title=place.title,
        internal=place.internal,
        unlisted=place.unlisted,
        unpublished=place.unpublished,
        version=place.version,
        age=place.age,
        superseded=place.superseded,
        versions=place.versions,
        relations=entry.relations + place.translations,
        comments=tuple([replace(one, about=key) for one, key in zip(entry.comments, place.about, strict=True)]),
    )


def _is_untitled(entry: Entry) -> bool:
    has_heading = any(section.level == 1 for text in entry.texts for section in text.sections)
    return entry.kind is Kind.PAGE and not has_heading and "title" not in dict(entry.properties)


def _listed(entries: list[Entry], listings: Sequence[Listing]) -> set[str | None]:
    """The ids of what a reference page describes or lists."""
    listed = {listing.entry_id for listing in listings if listing.kind is not ListingKind.EXCLUDED}
    return listed | {entry.id for entry in entries for text in entry.texts if text.origin is Origin.REFERENCE}


def _unlisted(entries: list[Entry], listed: set[str | None]) -> set[str]:
    """The APIs that no reference page describes or lists, in the packages that have such pages."""
    apis = [entry for entry in entries if entry.kind is Kind.API]
    packages = {library_of(entry.title) for entry in apis if entry.id in listed}
    return {entry.id for entry in apis if entry.id not in listed and library_of(entry.title) in packages}
