"""The pages that their site's navigation lacks. The audit reports those to which no link leads either."""

from collections.abc import Iterator, Sequence

from kb.globs import composed
from kb.ingest.link.targets import Targets
from kb.ingest.sites.unpublished import ORPHAN, UNSEARCHED
from kb.model.records import Listing, ListingKind, Problem

_MESSAGE = "Neither the site's navigation nor a link leads to this page. Add it to the navigation, or remove it."


def unlisted_pages(targets: Targets, listings: Sequence[Listing]) -> Iterator[Problem]:
    rows = {row.entry_id for row in listings if row.kind is ListingKind.DOCUMENT}
    navs = {name: read.sites.listed(read.readings) for name, read in targets.read_sources.items()}
    for (source, path), page in targets.files.items():
        read, files = targets.read_sources[source], targets.files_of(source)
        site, build = read.sites.of(path), read.sites.build
        if read.is_partial or path in read.includers or page.unpublished not in (None, UNSEARCHED):
            continue
        if build:
            is_unlisted = (file := build.files.get(path, path)) != path and file in build.unlinked
        else:
            listed = navs[source].get(site.root) if read.sites.built(path) else None
            is_unlisted = listed is not None and page.id not in rows and composed(path) not in listed
            is_unlisted = (
                is_unlisted and path not in files.stubs and not files.drops(path.rpartition("/")[2].split(".")[0])
            )
        if is_unlisted and site.needs_link(path) and ORPHAN not in read.readings[path].marks:
            yield Problem(path, 1, _MESSAGE, source, rule="orphan-page", root=site.root)
