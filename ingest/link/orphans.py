"""The pages of a site to which nothing leads."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from urllib.parse import unquote

from kb.ingest.link.read_source import ReadSource
from kb.ingest.link.resolving import MENTIONS, Links
from kb.ingest.link.targets import Targets
from kb.ingest.sites.unpublished import ORPHAN, UNSEARCHED, Exclusion
from kb.model.records import LinkKind, Listing, ListingKind, Origin, Problem

_MESSAGE = "Neither the site's navigation nor a link leads to this page. Add it to the navigation, or remove it."
_TO_PAGES = (LinkKind.URL, LinkKind.DOCUMENT)


def orphans(read: ReadSource, targets: Targets, links: Mapping[str, Links], rows: Sequence[Listing]) -> list[Problem]:
    """A page that only an orphan links to is fixed with that orphan, but pages that only link to each other are not."""
    listed = {row.entry_id for row in rows if row.kind is ListingKind.DOCUMENT}
    if not (unlisted := {*_unlisted(read, targets, listed)}):
        return []
    # A link to an API leads to the pages that show it. One that kb cannot follow may mean any page of that name.
    pages: dict[str | None, set[str]] = defaultdict(set)
    entries = targets.by_id.values()
    places = [(entry.id, entry.source, entry.path) for entry in entries]
    places += ((entry.id, text.source, text.path) for entry in entries for text in entry.texts)
    places += ((row.entry_id, row.source, row.path) for row in rows if row.entry_id and row.shown_in == "")
    for key, source, path in places:
        if source == read.source.name and path in unlisted:
            pages[key].add(path)
            pages[_name(path)].add(path)
    leads: dict[str, set[str]] = defaultdict(set)
    texts = (pair for key, own in links.items() for pair in zip(targets.by_id[key].texts, own, strict=True))
    for text, own in (pair for pair in texts if pair[0].origin is not Origin.THREAD):
        origin = text.path if text.source == read.source.name and text.origin is not Origin.DOCSTRING else ""
        for link in own if not origin or read.sites.built(origin) else ():  # Not a README beside the site.
            is_unsure = link.kind in _TO_PAGES and (link.doubt or not link.broken)
            if link.kind not in MENTIONS and (link.entry_id or is_unsure):
                leads[origin] |= pages[link.entry_id or _name(link.target)] - {origin}
    led_to = set[str]().union(*leads.values())
    pending = [origin for origin in leads if origin not in unlisted or origin not in led_to]
    while pending:
        pending += (reached := leads.pop(pending.pop(), set()))
        unlisted -= reached
    return [Problem(path, 1, _MESSAGE, read.source.name, rule="orphan-page") for path in sorted(unlisted)]


def _unlisted(read: ReadSource, targets: Targets, listed: set[str | None]) -> Iterator[str]:
    """The pages that the navigation lacks, and that need a link."""
    files, build, navs = targets.files_of(read.source.name), read.sites.build, defaultdict(set)
    for site in read.sites.found:
        for row in read.sites.navs.get(site.root, ()):
            if page := files.find(site, site.joined("", f"/{row}"))[1].entry:
                navs[site.root].add(page.id)
    for path, reading in () if read.is_partial else read.readings.items():
        site, page = read.sites.of(path), files.entry(path)
        if not page or page.unpublished not in (None, UNSEARCHED) or path in read.includers or ORPHAN in reading.marks:
            continue
        if build:
            is_listed = build.files.get(path) == path or build.files.get(path) not in build.unlinked
        else:
            nav = navs[site.root] if read.sites.built(path) else set()
            has_module = any(row.kind is ListingKind.MODULE for row in reading.listings)  # Sphinx has an index of them.
            is_listed = not nav or page.id in listed or page.id in nav or path in files.stubs or has_module
        if not is_listed and not Exclusion("", ("404.*", *site.not_in_nav)).covers(path.removeprefix(site.root)):
            yield path


def _name(path: str) -> str:
    """What a page's path and its address have in common."""
    folder, name = posixpath.split(posixpath.splitext(unquote(path.partition("#")[0]).rstrip("/"))[0])
    return posixpath.basename(folder) if name in ("index", "README") else name
