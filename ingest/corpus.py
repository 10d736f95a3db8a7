"""From surveyed sources to a linked and classified corpus."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ingest.link.read_source import ReadSource
from ingest.link.short_names import short_names
from ingest.link.versions import link_versions
from ingest.readers.registry import read_file
from ingest.readers.suffixes import CPP, PYTHON, SUFFIXES
from ingest.runner import Runner
from ingest.survey import Survey
from kb.config.project import CONFIG_NAME
from kb.model.records import Corpus, Problem, Reading


def linked_corpus(surveys: Sequence[Survey], runner: Runner) -> Corpus:
    corpus = link_versions([_read_source(survey, runner) for survey in surveys])
    problems = (*(problem for survey in surveys for problem in survey.problems), *_overlaps(surveys), *corpus.problems)
    return replace(corpus, problems=problems, short_names=short_names(corpus.entries))


def _overlaps(surveys: Sequence[Survey]) -> Iterator[Problem]:
    owners: dict[str, str] = {}
    for survey in surveys:
        name, folder = survey.source.name, survey.folder.as_posix()
        files = [f"{folder}/{path}" for path in survey.digests if path.endswith((".md", ".rst", ".ipynb"))]
        if shared := [file for file in files if owners.setdefault(file, name) != name]:
            message = f'{len(shared):,} of the pages of "{name}" are in "{owners[shared[0]]}" too, and so appear twice.'
            yield Problem(CONFIG_NAME, None, f"{message} Remove one of the two, or give it an `exclude`.")


def _read_source(survey: Survey, runner: Runner) -> ReadSource:
    source = survey.source
    paths = [file.path for file in survey.files if file.suffix in SUFFIXES]
    readings = dict(zip(paths, runner.map(f"Reading {source.name}", read_file, survey.take(SUFFIXES)), strict=True))
    readings |= _cpp_operators(survey, runner)
    code = {path: value for path, value in survey.digests.items() if path not in readings}
    if code or source.inspect:
        inputs = (source, survey.located.package, survey.located.python, code, source.inspect and survey.fingerprint)
        readings[""] = runner.once(f"Harvest of {source.name}", inputs, Reading, lambda: _harvest(survey, runner))
    return ReadSource(
        source, readings, survey.present, survey.sites, survey.version, frozenset(code.values()), survey.is_partial
    )


def _cpp_operators(survey: Survey, runner: Runner) -> dict[str, Reading]:
    paths = [file.path for file in survey.files if file.suffix in CPP]
    if not paths:
        return {}
    from ingest.cpp.declarations import declarations_of
    from ingest.cpp.makers import operator_readings

    declared = runner.map(f"Parsing the C++ of {survey.source.name}", declarations_of, survey.take(CPP))
    return operator_readings(dict(zip(paths, declared, strict=True)), survey.source.prefix)


def _harvest(survey: Survey, runner: Runner) -> Reading:
    from ingest.python.harvest import harvest
    from ingest.python.inspection import inspect_package

    source, located = survey.source, survey.located
    reading = harvest(source, list(survey.take(PYTHON)), located.package, runner)
    return inspect_package(source, located.python, reading, runner) if source.inspect and located.python else reading
