"""Comparing two versions of a package, each a source of the project or something that the user names."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import nullcontext, suppress
from pathlib import Path

from kb.changes import diff as changes
from kb.changes.advice import RELEASE_NOTES
from kb.config.model import Config, Source
from kb.errors import KbError, MissingSource
from kb.git import repository_of
from kb.ingest.code_files import gather_code
from kb.ingest.corpus import package_corpus, python_files
from kb.ingest.guides import surveys_of
from kb.ingest.python.bodies import SourceBodies
from kb.ingest.runner import Runner
from kb.ingest.sources.environment_choice import environments
from kb.ingest.sources.locate import Located, locate
from kb.ingest.sources.naming import sources_named, written_path
from kb.ingest.survey import survey
from kb.model.record import replace
from kb.model.records import Corpus
from kb.model.results.changes import Diff
from kb.project import building, consent
from kb.project.context import Context
from kb.project.requests import config_requests
from kb.store.connections import reading


def diff(context: Context, old: str, new: str | None, used_in: Sequence[Path] | None) -> Diff:
    """A version that the store lacks is read now, and is not stored."""
    if new is None:
        old, new = f"package:{_source_named(old, context.folder, ()).name}", old  # The installed version.
    own = {source.name: source for source in consent.unchecked_config(context).sources} if context.has_config else {}
    uses_own = old in own or new in own
    if uses_own and (unbuilt := building.build_if_possible(context)):
        context.log(f"note: {unbuilt}")
    uses_store = uses_own or (not context.has_config and context.store.exists())
    folder = context.folder if uses_own else context.code or context.folder  # Its environment is what is installed.
    sites = (environment.sites for environment in environments(folder))
    code = None if used_in is None else (*gather_code(used_in), next(sites, []))
    with reading(context.store) if uses_store else nullcontext() as db:
        stored = changes.stored_sources(db, with_apis=bool(own)) if db else set()
        unstored = (name for name in (old, new) if name not in stored)
        sources = {name: own.get(name) or _source_named(name, folder, own) for name in unstored}
        is_online = any(source.pypi for source in sources.values())
        if is_online and new in sources and (sources[new].pypi or sources[new].package):
            sources[new] = replace(sources[new], guides=True)  # A wheel seldom has its release notes.
        # The build has checked the project's own sources, and the user has named the others.
        requests = config_requests(Config(tuple(sources.values())), folder)
        consent.check(context, requests, given=requests)
        read, bodies = _read(context, sources, folder), {}
        for name in (old, new):
            if source := sources.get(name) or own.get(name):
                with suppress(MissingSource):
                    bodies[name] = _bodies(source, locate(source, folder, offline=True), folder)
        return changes.diff(old, new, db, read, bodies, code)


def _bodies(source: Source, located: Located, folder: Path) -> SourceBodies:
    return SourceBodies(lambda: python_files(survey(source, located, folder)))


def _source_named(given: str, folder: Path, own: Collection[str]) -> Source:
    """What `kb add` takes, or PATH@REF for a folder as it was at a tag, branch or commit of its repository."""
    path, _, ref = given.rpartition("@")
    if path and ref and not Path(given).exists() and (here := Path(path).expanduser().resolve()).is_dir():
        if not (repository := repository_of(here)):
            raise KbError(f'{here} is in no git repository, so it has no "{ref}". Give a folder of a repository.')
        subdir = "/".join(here.relative_to(repository).parts)
        return Source(here.name, git=written_path(repository, folder), ref=ref, subdir=subdir or None)
    try:
        first, *more = sources_named(given, folder)
    except KbError as error:
        raise KbError(f"{error} This project's sources are: {', '.join(own)}." if own else str(error)) from error
    if more:
        raise KbError(f"{given} is several sources. Give one version of one package.")
    return first


def _read(context: Context, sources: Mapping[str, Source], folder: Path) -> dict[str, Corpus]:
    """The APIs and release notes of each, by the name that was given for it."""
    read = {}
    with Runner(progress=context.progress) as runner:
        for name, source in sources.items():
            own, *guides = surveys_of(source, folder, progress=context.progress, with_site=False)
            notes = (entry for found in guides for entry in package_corpus(found, runner, RELEASE_NOTES).entries)
            corpus = package_corpus(own, runner, RELEASE_NOTES)
            read[name] = replace(corpus, entries=(*corpus.entries, *notes))
    return read
