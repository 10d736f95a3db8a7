"""From surveyed sources to a linked and classified corpus."""

import gc
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from msgspec import Raw, msgpack

from kb.config.model import Source
from kb.config.project import CONFIG_NAME
from kb.digest import digest
from kb.globs import glob_spec
from kb.ingest.files import SourceFile, SourceFiles
from kb.ingest.formats import DOCUMENTS, PAGES, READERS, Reader, Takes, suffixes
from kb.ingest.link.read_source import ReadSource
from kb.ingest.link.short_names import short_names
from kb.ingest.link.versions import link_versions
from kb.ingest.python.bodies import SourceBodies
from kb.ingest.python.packing import Packed, unpacked
from kb.ingest.readers.registry import read_file
from kb.ingest.runner import Runner
from kb.ingest.sites.build import Build
from kb.ingest.sites.built import Built
from kb.ingest.sources.locate import Located
from kb.ingest.survey import Survey
from kb.ingest.survey import survey as surveyed
from kb.model.record import replace
from kb.model.records import Corpus, Kind, ListingKind, Problem, Reading
from kb.names.dotted import library_of, qualified


def linked_corpus(surveys: Sequence[Survey], runner: Runner) -> Corpus:
    documents = [_documents(survey, runner) for survey in surveys]
    surveys = [_with_build(survey, readings, runner) for survey, readings in zip(surveys, documents, strict=True)]
    listed = sorted({name for readings in documents for name in _listed_names(readings.values())})
    corpus = link_versions([_read_source(survey, documents.pop(0), listed, runner) for survey in surveys], runner)
    problems = (*(problem for survey in surveys for problem in survey.problems), *_overlaps(surveys), *corpus.problems)
    return replace(corpus, problems=problems, short_names=short_names(corpus.entries))


def package_corpus(survey: Survey, runner: Runner, pages: re.Pattern[str]) -> Corpus:
    """A source's APIs with few of their texts, and only the pages whose paths match. It is quicker than a build."""
    code = suffixes(Takes.CODE)
    survey.files[:] = [file for file in survey.files if file.suffix in code or pages.search(file.path)]
    readings = _documents(survey, runner) | {"": unpacked(_harvest(survey, [], runner, is_brief=True))}
    return link_versions([ReadSource(survey.source, readings, survey.present, survey.sites, survey.version)], runner)


def python_files(survey: Survey) -> SourceFiles:
    return _given(survey, next(one for one in _readers(survey, Takes.CODE) if ".py" in one.suffixes), Runner())


def installed_bodies(place: Path) -> SourceBodies:
    """Those of the library in a folder or a file. Nothing is read until one is asked for."""
    located = Located(place, package=place.name if place.is_dir() else None, is_installed_copy=True)
    return SourceBodies(lambda: python_files(surveyed(Source(place.stem, package=place.stem), located, place.parent)))


def edited_readings(survey: Survey, path: str, old_digest: str, runner: Runner) -> tuple[Reading, Reading] | None:
    """A file's readings before and after an edit. None if it is read with others, or the cache lacks the first."""
    file = survey.whole(next(file for file in survey.files if file.path == path))
    old = runner.known(_label(survey), _key(file, old_digest), Reading)
    return (old, _read(survey, [file], runner)[0]) if old else None


def _overlaps(surveys: Sequence[Survey]) -> Iterator[Problem]:
    owners: dict[str, str] = {}
    for survey in surveys:
        name, folder = survey.source.name, survey.folder.as_posix()
        files = [f"{folder}/{path}" for path in survey.digests if path.endswith(PAGES)]
        if shared := [file for file in files if owners.setdefault(file, name) != name]:
            message = f'{len(shared):,} of the pages of "{name}" are in "{owners[shared[0]]}" too, and so appear twice.'
            yield Problem(CONFIG_NAME, None, f"{message} Remove one of the two, or give it an `exclude`.")


def _documents(survey: Survey, runner: Runner) -> dict[str, Reading]:
    """The readings of all but a source's code, by path."""
    together: dict[str, Reading] = {}
    for reader in _readers(survey, Takes.SOURCE):
        if (given := _given(survey, reader, runner)).files:
            together |= reader.load().read_source(given)
    paths = [file.path for file in survey.files if file.suffix in DOCUMENTS]
    with runner.sharing(survey.shared_name if paths else None):
        return dict(zip(paths, _read(survey, survey.take(DOCUMENTS), runner), strict=True)) | together


def _with_build(survey: Survey, readings: dict[str, Reading], runner: Runner) -> Survey:
    """Join the source's `readings` with those of its built site, in place."""
    if not survey.built:
        return survey
    from kb.ingest.built.joining import joined
    from kb.ingest.built.navigation import unlinked

    alone = runner.once(
        f"Links of {survey.source.name}", survey.built.digests, frozenset[str], partial(unlinked, survey.built.files)
    )
    built = _documents(survey.built, runner)
    unread = (path for path in survey.present - readings.keys() if path.endswith((*PAGES, "/")))
    excluded = list(glob_spec(survey.source.exclude).match_files(unread))
    whole, files = joined(readings, built, survey.sites, runner, included=survey.includers, excluded=excluded)
    readings.update(whole)
    anchors = {file: frozenset(reading.anchors) for file, reading in built.items() if reading.drafts}
    build = Build(Built(url=survey.sites.home), files, anchors, survey.built.present, alone)
    return replace(survey, sites=replace(survey.sites, build=build))


def _read(survey: Survey, files: Iterable[SourceFile], runner: Runner) -> list[Reading]:
    return runner.map(_label(survey), read_file, files, lambda file: _key(file, survey.digests[file.path]))


def _label(survey: Survey) -> str:
    return f"Reading {survey.source.name}"


def _key(file: SourceFile, content: str) -> bytes:
    """`content` is the survey's digest of its bytes, with those of the files that it includes."""
    includes = [(name, other.path, other.settings) for name, other in file.includes.items()]
    return digest((file.path, content, file.settings, includes))


def _listed_names(readings: Iterable[Reading]) -> Iterator[str]:
    """The APIs that reference pages list or describe."""
    for reading in readings:
        yield from (qualified(row.target, row.module) for row in reading.listings if row.kind is ListingKind.API)
        yield from (draft.name for draft in reading.drafts if draft.kind is Kind.API and draft.name)


def _read_source(survey: Survey, readings: dict[str, Reading], listed: list[str], runner: Runner) -> ReadSource:
    source, located = survey.source, survey.located
    code = {path: value for path, value in survey.digests.items() if path.lower().endswith(suffixes(Takes.CODE))}
    if code or source.inspect:
        libraries = {library_of(part) for path in code for part in (located.package or path).split("/")}
        own = [name for name in listed if library_of(name) in libraries]
        inputs = (source, located.package, code, own, source.inspect and (survey.layout, survey.digests))
        harvest = partial(_harvest, survey, own, runner)
        with runner.sharing(survey.shared_name):
            readings[""] = unpacked(runner.once(f"Harvest of {source.name}", inputs, Packed, harvest))
    return ReadSource(
        source,
        readings,
        survey.present,
        survey.sites,
        survey.version,
        frozenset(code.values()),
        survey.is_partial,
        survey.located.inventory,
        survey.includers,
    )


def _harvest(survey: Survey, listed: list[str], runner: Runner, *, is_brief: bool = False) -> Packed:
    """The APIs that a source's code defines, in every language. A binary package has them without any file."""
    readings: list[Reading] = []
    for reader in _readers(survey, Takes.CODE):
        given = replace(_given(survey, reader, runner), listed=listed, is_brief=is_brief)
        if given.files or survey.source.inspect:
            read_code = getattr(reader.load(), "read_code", None)
            readings += [read_code(given)] if read_code else _read(survey, given.files, runner)
    gc.collect(1)  # A package's modules refer to each other. Left for later, they would outweigh all that is kept.
    return Packed(
        tuple(Raw(msgpack.encode(draft)) for reading in readings for draft in reading.drafts),
        tuple(listing for reading in readings for listing in reading.listings),
        tuple(problem for reading in readings for problem in reading.problems),
    )


def _readers(survey: Survey, takes: Takes) -> list[Reader]:
    return [one for one in READERS if one.takes is takes and one.applies(survey.source, survey.located.root)]


def _given(survey: Survey, reader: Reader, runner: Runner) -> SourceFiles:
    files, located = list(survey.take(reader.suffixes)), survey.located
    return SourceFiles(
        survey.source, files, survey.folder, survey.present, survey.sites, runner, located.package, located.python
    )
