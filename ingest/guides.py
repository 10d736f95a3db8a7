"""A package's guides, changelog and migration notes: which files of its sdist they are, and their addresses."""

import posixpath
import re
from collections.abc import Collection
from functools import partial
from pathlib import Path

from kb.config.model import Source
from kb.errors import KbError
from kb.ingest.formats import PAGES
from kb.ingest.runner import Progress
from kb.ingest.sites.finder import Sites
from kb.ingest.sources.archives import top_folder
from kb.ingest.sources.downloads import downloaded
from kb.ingest.sources.inventory import INVENTORY, inventory_base, inventory_rows
from kb.ingest.sources.locate import Located, locate
from kb.ingest.sources.releases import Release, release_of
from kb.ingest.sources.stamps import Stamps
from kb.ingest.survey import Survey, pages_and_sites, survey, survey_of
from kb.limits import read_bytes
from kb.model.record import replace
from kb.model.records import Problem
from kb.text.language_marks import without_language

_DOCS = re.compile(r"(?:docs?|documentation|(?:user.?)?guides?|manual)/", re.IGNORECASE)
_LANGUAGE_FOLDER = re.compile(r"(?<![^/])[a-z]{2}/")
_CHANGELOG = re.compile(r"(?:change.?(?:log|s)|history|news|release.?notes)\.\w+$", re.IGNORECASE)
_AT_THE_TOP = re.compile(rf"{_CHANGELOG.pattern}|readme\.\w+$|(?:migrat|upgrad|what.?s.?new|faq|usage)", re.IGNORECASE)


def surveys_of(
    source: Source,
    folder: Path,
    *,
    refresh: bool = False,
    offline: bool = False,
    progress: Progress | None = None,
    with_site: bool = True,
    stamps: Stamps | None = None,
) -> list[Survey]:
    """A source's survey, and then that of its guides. Guides that cannot be had give a warning, and stop no build."""
    located = locate(source, folder, refresh=refresh, offline=offline, progress=progress)
    if not source.guides or source.git:
        return [_survey(source, located, folder) if source.guides else survey(source, located, folder, stamps)]
    get = partial(downloaded, refresh=refresh, progress=progress, offline=offline)
    own = survey(source, located, folder, stamps)
    try:
        release = release_of(located)
        sdist = get(release.sdist)
        site = get(release.inventory) if with_site and release.site and not located.inventory else None
    except KbError as error:
        return [_warned(own, str(error))]
    guides = Source(source.guides_name, pypi=f"{release.name}=={release.version}", version=release.version)
    guides = replace(guides, exclude=source.exclude, url=source.url, inventory=source.inventory)
    inventory = located.inventory
    if site and (site / INVENTORY).exists():
        guides, inventory = replace(guides, inventory=release.site), read_bytes(site / INVENTORY)
    root = top_folder(sdist) if any(sdist.iterdir()) else None
    found = _survey(guides, Located(root, published=True, inventory=inventory), folder, release)
    if all(map(_AT_THE_TOP.match, found.digests)):
        has = f"only {' and '.join(found.digests)}" if found.digests else "none"
        cause = f"the sdist of {release.version} has {has}" if root else f"{release.version} has no sdist"
        own = _warned(own, f"{cause}. {_way_out(release)}")
    return [own, found] if found.digests or inventory else [own]


def _warned(own: Survey, cause: str) -> Survey:
    return replace(own, problems=(*own.problems, Problem("", None, f"has no guides, since {cause}", own.source.name)))


def _way_out(release: Release) -> str:
    command = f"kb add {release.repository} --guides --name {release.name}-docs --ref {release.version}"
    ways = [f"Its site is {release.site}."] if release.site else []
    ways += [f"To read them from its repository, run `{command}`."] if release.repository else []
    return " ".join(ways) or "Its metadata names no repository or site."


def _survey(source: Source, located: Located, folder: Path, release: Release | None = None) -> Survey:
    found, sites = pages_and_sites(source, located, folder)
    pages = [path for path in found.files if _is_guide(path, sites, source)]
    # A folder beside `en` holds translations, even if its name is no language's.
    beside = {path for path in pages if (own := _LANGUAGE_FOLDER.sub("en/", path, 1)) != path and own in found.files}
    marks = {path: without_language(path, "en") for path in pages if path not in beside}
    english = {path: stem for path, (stem, mark) in marks.items() if mark[:2] in ("", "en")}
    stems = set(english.values())
    found.files = {path: found.files[path] for path in marks if path in english or marks[path][0] not in stems}
    found.problems.clear()  # They are about somebody else's settings.
    if release:
        sites = replace(sites, addresses=_addresses(found.files, sites, source, located.inventory, release))
    return survey_of(source, located, folder, found, sites)


def _is_guide(path: str, sites: Sites, source: Source) -> bool:
    is_page = path.lower().endswith(PAGES) or bool(sites.of(path).format_of(path))
    if source.subdir or _AT_THE_TOP.match(path) or not is_page:
        return is_page
    top = _DOCS.match(path)
    has_site = top and any(site.root.startswith(top[0]) for site in sites.found)
    return bool(top and (not has_site or sites.built(path)))


def _addresses(pages: Collection[str], sites: Sites, source: Source, data: bytes, release: Release) -> dict[str, str]:
    """Sphinx's inventory lists every page. That of mkdocstrings lists none, and tells only where the site is."""
    base = inventory_base(data, source) if data else None
    listed = {name: place for name, _, role, place in inventory_rows(data) if role == "doc"} if data else {}
    addresses = {}
    for path in pages:
        site = sites.built(path)
        if listed:
            place = listed.get(posixpath.splitext(path.removeprefix(site.root) if site else _DOCS.sub("", path, 1))[0])
            address = None if place is None else f"{base}/{place}"
        else:
            address = replace(sites, url=base or sites.url).page_url(path) if site else None
        if address := address or (_CHANGELOG.match(path) and release.link("changelog", "changes", "releasenotes")):
            addresses[path] = address
    return addresses
