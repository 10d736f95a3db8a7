"""The entries that change when a few pages are edited, found without linking the whole project."""

from collections.abc import Mapping, Sequence

from kb.ingest.classify.classifier import DESIGN_DOC
from kb.ingest.classify.pages import Page
from kb.ingest.classify.tagging import Classified, reclassified
from kb.ingest.classify.taxonomy import Taxonomy
from kb.ingest.corpus import edited_readings
from kb.ingest.link.decisions import claims, class_names
from kb.ingest.link.read_source import ReadSource
from kb.ingest.link.relink import NotLocal, relinked
from kb.ingest.markup.headers import header_of
from kb.ingest.runner import Runner
from kb.ingest.survey import Survey
from kb.model.record import replace
from kb.model.records import Entry, Kind, Tagging
from kb.store.corpus import StoredEntries

_MOST_FILES = 40  # Among more, one nearly always needs the whole project.
_PAGES = "Classified pages"


def keep_classified(classified: Classified, build: str, runner: Runner) -> None:
    """Keep the classification for the build after this one."""
    runner.keep(_PAGES, b"pages", classified)
    runner.keep(_PAGES, b"build", build)


def edited_entries(
    surveys: Sequence[Survey],
    old_digests: Mapping[tuple[str, str], str],
    stored: StoredEntries,
    taxonomy: Taxonomy,
    build: str,
    runner: Runner,
) -> list[Entry]:
    """`old_digests` are those of the edited files, by source and path. Raises NotLocal."""
    if len(old_digests) > _MOST_FILES or runner.known(_PAGES, b"build", str) != stored.build:
        raise NotLocal
    has_nav = any(survey.sites.navs or survey.built for survey in surveys)
    by_name = {survey.source.name: survey for survey in surveys}
    edited: dict[str, Entry] = {}
    for (source, path), old_digest in old_digests.items():
        survey = by_name[source]
        if not (readings := edited_readings(survey, path, old_digest, runner)):
            raise NotLocal
        read = ReadSource(survey.source, {path: readings[1]}, survey.present, survey.sites, includers=survey.includers)
        entries = (edited.get(key) or stored.entry(key) for key in stored.written_in(source, path))
        edited |= {entry.id: entry for entry in relinked(read, readings[0], entries, stored, has_nav, runner)}
    edited |= _retagged(edited, stored, taxonomy, runner)
    runner.keep(_PAGES, b"build", build)
    return [entry for entry in edited.values() if entry != stored.entry(entry.id)]


def _retagged(edited: dict[str, Entry], stored: StoredEntries, taxonomy: Taxonomy, runner: Runner) -> dict[str, Entry]:
    """All pages are classified again, since each is compared with those that are like it."""
    pages = [entry for entry in edited.values() if entry.kind is Kind.PAGE]
    if not pages:
        return {}
    old = runner.known(_PAGES, b"pages", Classified)
    if not old:
        raise NotLocal
    read = dict(zip(old.ids, old.pages, strict=True))
    if any(_decision(page, read[page.id]) != _decision(stored.entry(page.id), read[page.id]) for page in pages):
        raise NotLocal
    new = reclassified(old, pages, taxonomy, runner)
    if list(map(_tags, old.taggings)) != list(map(_tags, new.taggings)):
        raise NotLocal  # The categories change too.
    runner.keep(_PAGES, b"pages", new)
    return {
        key: replace(edited.get(key) or stored.entry(key), taggings=taggings)
        for key, before, taggings in zip(new.ids, old.taggings, new.taggings, strict=True)
        if taggings != before
    }


def _decision(page: Entry, read: Page) -> object:
    """What a page's status, number and relations as a design doc come from."""
    header = header_of(page.texts[0], read.properties)
    is_design = header.is_decision or any(tagging.tag == DESIGN_DOC for tagging in page.taggings)
    return header, is_design and (claims(page), class_names(page), {link.entry_id for link in page.texts[0].links})


def _tags(taggings: Sequence[Tagging]) -> list[tuple[str, bool]]:
    return [(tagging.tag, tagging.sure) for tagging in taggings]
