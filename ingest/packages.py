"""The two sides of `kb diff`: each from the store, or else read with no project."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import nullcontext
from os import PathLike
from pathlib import Path

from kb.changes.advice import RELEASE_NOTES
from kb.changes.diff import diff, stored_sources
from kb.config.model import Config, Source
from kb.errors import KbError
from kb.git import repository_of
from kb.ingest.code_files import gather_code
from kb.ingest.corpus import package_corpus
from kb.ingest.runner import Progress, Runner
from kb.ingest.sources.locate import locate
from kb.ingest.sources.naming import sources_named, written_path
from kb.ingest.survey import survey
from kb.model.records import Corpus
from kb.model.results.changes import Diff
from kb.store.connections import reading


def compare_packages(
    old: str,
    new: str,
    used_in: Sequence[str | PathLike[str]] | None,
    own: Mapping[str, Source],
    store: Path | None,
    folder: Path,
    allow: Callable[[Config], object],
    progress: Progress | None,
) -> Diff:
    """`own` are the sources of the project in `folder`. What its store lacks is read now, if `allow` takes it."""
    paths = [used_in] if isinstance(used_in, str | PathLike) else used_in
    code = None if paths is None else gather_code([Path(path) for path in paths])
    with reading(store) if store else nullcontext() as db:
        stored = stored_sources(db, with_apis=bool(own)) if db else set()
        sources = {
            name: own.get(name) or package_source(name, folder, own) for name in (old, new) if name not in stored
        }
        allow(Config(tuple(sources.values())))
        return diff(old, new, db, read_packages(sources, folder, progress), code)


def package_source(given: str, folder: Path, own: Collection[str] = ()) -> Source:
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


def read_packages(sources: Mapping[str, Source], folder: Path, progress: Progress | None) -> dict[str, Corpus]:
    """The APIs and release notes of each, by the name that was given for it."""
    located = {name: locate(source, folder, progress=progress) for name, source in sources.items()}
    with Runner(progress=progress) as runner:
        surveys = ((name, survey(source, located[name], folder)) for name, source in sources.items())
        return {name: package_corpus(found, runner, RELEASE_NOTES) for name, found in surveys}
