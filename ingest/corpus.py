"""From surveyed sources to a linked corpus."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from kb.config.model import Source
from kb.config.project import CONFIG_NAME
from kb.digest import digest
from kb.globs import glob_spec
from kb.ingest.files import SourceFile, SourceFiles
from kb.ingest.formats import DOCUMENTS, PAGES, READERS, Reader, Takes, suffixes
from kb.ingest.kept import LastBuild
from kb.ingest.link.drafts import Drafts
from kb.ingest.link.linked import Linked
from kb.ingest.link.read_source import ReadSource
from kb.ingest.link.versions import link_versions
from kb.ingest.python.bodies import SourceBodies
from kb.ingest.python.packing import Packed, packed, unpacked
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


@dataclass(frozen=True, slots=True)
class _Files:
    """The files of one source that give a reading each. Its code as a whole is one, whose path is ""."""

    loaders: dict[str, Callable[[str], Reading]]  # By path, in order.
    readings: dict[str, Reading]  # Of those that may have changed since the last build.


def linked_sources(surveys: Sequence[Survey], last: LastBuild, runner: Runner) -> Linked:
    problems = (*(problem for survey in surveys for problem in survey.problems), *_overlaps(surveys))
    # An edit on either side of a built site may change which pages belong together, so all are paired again.
    files = [_documents(survey, LastBuild() if survey.built else last, runner) for survey in surveys]
    surveys = [_with_build(survey, own, runner) for survey, own in zip(surveys, files, strict=True)]
    listed = [_listed(survey, own, last) for survey, own in zip(surveys, files, strict=True)]
    # A harvest needs much memory for a while, so all are done before any of their drafts are unpacked.
    harvests = [_add_code(survey, own, listed, last, runner) for survey, own in zip(surveys, files, strict=True)]
    read_sources = []
    for survey, own in zip(surveys, files, strict=True):
        if harvest := harvests.pop(0):
            own.readings[""] = unpacked(harvest)
        read_sources.append(_read_source(survey, own, last))
    linked = link_versions(read_sources, last, runner)
    linked.rest = replace(linked.rest, problems=(*problems, *linked.rest.problems))
    return linked


def linked_corpus(surveys: Sequence[Survey], runner: Runner) -> Corpus:
    return linked_sources(surveys, LastBuild(), runner).corpus()


def package_corpus(survey: Survey, runner: Runner, pages: re.Pattern[str]) -> Corpus:
    """A source's APIs with few of their texts, and only the pages whose paths match. It is quicker than a build."""
    code, last = suffixes(Takes.CODE), LastBuild()
    survey.files[:] = [file for file in survey.files if file.suffix in code or pages.search(file.path)]
    files = _documents(survey, last, runner)
    _add(files, {"": unpacked(_harvest(survey, [], runner, is_brief=True))})
    survey = replace(survey, located=replace(survey.located, inventory=b""), includers={})
    return link_versions([_read_source(survey, files, last)], last, runner).corpus()


def built_files(survey: Survey) -> Mapping[str, str]:
    """As `Build.files`."""
    with Runner() as runner:
        build = _with_build(survey, _documents(survey, LastBuild(), runner), runner).sites.build
    return build.files if build else {}


def python_files(survey: Survey) -> SourceFiles:
    return _given(survey, next(one for one in _readers(survey, Takes.CODE) if ".py" in one.suffixes), Runner())


def installed_bodies(place: Path) -> SourceBodies:
    """Those of the library in a folder or a file. Nothing is read until one is asked for."""
    located = Located(place, package=place.name if place.is_dir() else None, is_installed_copy=True)
    return SourceBodies(lambda: python_files(surveyed(Source(place.stem, package=place.stem), located, place.parent)))


def _overlaps(surveys: Sequence[Survey]) -> Iterator[Problem]:
    owners: dict[str, str] = {}
    for survey in surveys:
        name, folder = survey.source.name, survey.folder.as_posix()
        files = [f"{folder}/{path}" for path in survey.digests if path.endswith(PAGES)]
        if shared := [file for file in files if owners.setdefault(file, name) != name]:
            message = f'{len(shared):,} of the pages of "{name}" are in "{owners[shared[0]]}" too, and so appear twice.'
            yield Problem(CONFIG_NAME, None, f"{message} Remove one of the two, or give it an `exclude`.")


def _documents(survey: Survey, last: LastBuild, runner: Runner) -> _Files:
    """All but a source's code."""
    together: dict[str, Reading] = {}
    for reader in _readers(survey, Takes.SOURCE):
        if (given := _given(survey, reader, runner)).files:
            together |= reader.load().read_source(given)
    paths = [file.path for file in survey.files if file.suffix in DOCUMENTS]
    contents = last.kept(f"{survey.source.name}: contents", object)
    contents.replace({path: (survey.digests[path], survey.marks.get(path)) for path in paths})
    keys = last.kept(f"{survey.source.name}: keys of readings", bytes)

    def key_of(file: SourceFile) -> bytes:
        keys.put(file.path, key := _key(file, survey.digests[file.path]))
        return key

    def read(wanted: Sequence[str]) -> list[Reading]:
        with runner.sharing(survey.shared_name if wanted else None):
            return runner.map(_label(survey), read_file, survey.take(set(wanted)), key_of)

    def load(path: str) -> Reading:
        with runner.sharing(survey.shared_name):
            known = runner.known(_label(survey), keys[path], Reading)
        return known or read([path])[0]

    edited = [path for path in paths if path in contents.changed]
    files = _Files(dict.fromkeys(paths, load), dict(zip(edited, read(edited), strict=True)))
    keys.arrange(paths)
    runner.still_needs(_label(survey), keys.values())
    _add(files, together)
    return files


def _add(files: _Files, readings: dict[str, Reading]) -> None:
    files.readings.update(readings)
    files.loaders.update(dict.fromkeys(readings, files.readings.__getitem__))


def _with_build(survey: Survey, files: _Files, runner: Runner) -> Survey:
    """Join the source's `files` with those of its built site, in place."""
    if not survey.built:
        return survey
    from kb.ingest.built.joining import joined
    from kb.ingest.built.navigation import unlinked

    alone = runner.once(
        f"Links of {survey.source.name}", survey.built.digests, frozenset[str], partial(unlinked, survey.built.files)
    )
    readings, built = files.readings, _documents(survey.built, LastBuild(), runner).readings
    unread = (path for path in survey.present - readings.keys() if path.endswith((*PAGES, "/")))
    excluded = list(glob_spec(survey.source.exclude).match_files(unread))
    whole, pages = joined(readings, built, survey.sites, runner, included=survey.includers, excluded=excluded)
    _add(files, whole)
    anchors = {file: frozenset(reading.anchors) for file, reading in built.items() if reading.drafts}
    build = Build(Built(url=survey.sites.home), pages, anchors, survey.built.present, alone)
    return replace(survey, sites=replace(survey.sites, build=build))


def _read(survey: Survey, files: Iterable[SourceFile], runner: Runner) -> list[Reading]:
    return runner.map(_label(survey), read_file, files, lambda file: _key(file, survey.digests[file.path]))


def _label(survey: Survey) -> str:
    return f"Reading {survey.source.name}"


def _key(file: SourceFile, content: str) -> bytes:
    """`content` is the survey's digest of its bytes, with those of the files that it includes."""
    includes = [(name, other.path, other.settings) for name, other in file.includes.items()]
    return digest((file.path, content, file.settings, includes))


def _listed(survey: Survey, files: _Files, last: LastBuild) -> Mapping[str, list[str]]:
    """By path, the APIs that a reference page lists or describes."""
    names = last.kept(f"{survey.source.name}: listed names", list[str])
    for path, reading in files.readings.items():
        rows = [qualified(row.target, row.module) for row in reading.listings if row.kind is ListingKind.API]
        names.put(path, rows + [one.name for one in reading.drafts if one.kind is Kind.API and one.name] or None)
    names.arrange(files.loaders)
    return names


def _add_code(
    survey: Survey, files: _Files, listed: Sequence[Mapping[str, list[str]]], last: LastBuild, runner: Runner
) -> Packed | None:
    """Add the loader of a source's code, and return its harvest if that may have changed."""
    source, located, code = survey.source, survey.located, _code(survey)
    harvested = last.kept(f"{source.name}: code", bytes)
    if not code and not source.inspect:
        harvested.arrange(())
        return None
    libraries = {library_of(part) for path in code for part in (located.package or path).split("/")}
    names = {name for pages in listed for page in pages.values() for name in page}
    own = sorted(name for name in names if library_of(name) in libraries)
    inputs = (source, located.package, code, own, source.inspect and survey.inputs)

    def harvest() -> Packed:
        with runner.sharing(survey.shared_name):
            return runner.once(f"Harvest of {source.name}", inputs, Packed, partial(_harvest, survey, own, runner))

    files.loaders[""] = lambda _: unpacked(harvest())
    harvested.put("", digest(inputs))
    return harvest() if harvested.changed else None


def _code(survey: Survey) -> dict[str, str]:
    ends = suffixes(Takes.CODE)
    return {path: value for path, value in survey.digests.items() if path.lower().endswith(ends)}


def _read_source(survey: Survey, files: _Files, last: LastBuild) -> ReadSource:
    drafts = Drafts(survey.source.name, survey.sites, survey.present, files.loaders, files.readings, last)
    return ReadSource(
        survey.source,
        drafts,
        drafts.readings,
        survey.present,
        survey.sites,
        survey.version,
        frozenset(_code(survey).values()),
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
    return packed(readings)


def _readers(survey: Survey, takes: Takes) -> list[Reader]:
    return [one for one in READERS if one.takes is takes and one.applies(survey.source, survey.located.root)]


def _given(survey: Survey, reader: Reader, runner: Runner) -> SourceFiles:
    files = list(survey.take({file.path for file in survey.files if file.suffix in reader.suffixes}))
    located = survey.located
    return SourceFiles(
        survey.source, files, survey.folder, survey.present, survey.sites, runner, located.package, located.python
    )
