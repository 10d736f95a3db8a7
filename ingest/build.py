"""A build: survey the sources, read what changed, link, classify, and write what differs."""

import gc
import sys
import time
from collections import deque
from collections.abc import Callable, Collection, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import cache, partial
from hashlib import sha256
from pathlib import Path

from filelock import FileLock, Timeout

import kb
from kb.config.load import load_config
from kb.config.model import Config, Covering, Source
from kb.config.project import ProjectPaths, cache_folder, change_time
from kb.digest import digest
from kb.errors import KbError
from kb.git import git_output, repository_of
from kb.ingest.classify.taxonomy import Taxonomy, load_taxonomy
from kb.ingest.guides import surveys_of
from kb.ingest.kept import LastBuild
from kb.ingest.runner import Progress, Runner
from kb.ingest.sources.environment_choice import environments, remembering
from kb.ingest.sources.installed import NotInstalled, watched_for
from kb.ingest.sources.locate import Located
from kb.ingest.sources.stamps import ChangedMeanwhile, Stamps
from kb.ingest.survey import Survey, survey
from kb.ingest.watched import Watched, watched
from kb.model.record import replace
from kb.model.records import Corpus, Problem
from kb.model.results.builds import StaleFile, Staleness
from kb.model.results.overviews import BuildWarning
from kb.resources import DATA
from kb.store import overviews
from kb.store.build_cache import Cache
from kb.store.connections import reading
from kb.store.format import build_id
from kb.store.shared_cache import SharedCache
from kb.store.writer import Changes, Inputs, Writer, writing

_MANY_ENTRIES = 5000  # With fewer, freeing memory gains little, and is slow in a large program that builds often.
_Find = Callable[[Source, Path], list[Survey]]


@dataclass(frozen=True, slots=True)
class Built:
    files: int
    changes: Changes
    entries: int
    warnings: list[BuildWarning]
    seconds: float
    id: str
    started: int  # By the file system's clock. A path that changed before then was read as it is.
    watched: Watched
    was_current: bool = False


@dataclass(frozen=True, slots=True)
class _Plan:
    config: Config
    taxonomy: Taxonomy
    surveys: list[Survey]
    inputs: Inputs
    folder: Path
    rules: str  # A digest of the inputs whose change may change any entry.
    content: str | None  # A digest of the inputs less their places, if all sources are shared between projects.


def build(
    project: ProjectPaths,
    *,
    config: Callable[[], Config] | None = None,
    full: bool = False,
    refresh: bool = False,
    progress: Progress | None = None,
    on_wait: Callable[[], None] = lambda: None,
) -> Built:
    """`config` stands in for kb.yaml. It is called when this build's turn has come."""
    start = time.monotonic()
    if not config:
        load_config(project)  # A folder that is no project gets no state folder.
    with _alone(project, on_wait) as started, remembering():
        full = full or _is_committed(project.state)
        with writing(project.store, replace_damaged=full) as writer, closing(_cache(project, full)) as known:

            def attempt(stamps: Stamps) -> Built:
                find = partial(surveys_of, refresh=refresh, progress=progress, stamps=stamps)
                plan = _plan(project, config() if config else load_config(project), find)
                if stamps.seen != stamps.known:
                    Runner(known).keep("Stamps", b"", stamps.seen)
                    known.save(prune=False)
                paths, inputs = watched(project, plan.config, plan.surveys), plan.inputs
                is_current = not full and writer.holds(inputs) and _has_model(plan, writer, progress)
                changes = Changes() if is_current else _write(known, writer, plan, progress, full)
                totals, seconds = writer.totals(), time.monotonic() - start
                return Built(len(inputs.files), changes, *totals, seconds, inputs.build, started, paths, is_current)

            try:
                return attempt(Stamps(Runner(known).known("Stamps", b"", dict[str, str]), started))
            except ChangedMeanwhile:
                return attempt(Stamps())


def is_own_store(project: ProjectPaths) -> bool:
    """Whether the store was built in this very folder. One that came with the repository may say anything."""
    with suppress(KbError), reading(project.store) as db:
        return overviews.builder(db).endswith(f" {project.seal()}") and not _is_committed(project.state)
    return False


def build_in_memory(folder: Path, config: Config, progress: Progress | None) -> tuple[Corpus, dict[str, Path]]:
    """The linked records and each source's folder, for a project in which nothing can be written."""
    from kb.ingest.corpus import linked_corpus

    surveys = _surveys(ProjectPaths(folder), config, partial(surveys_of, progress=progress))
    with Runner(progress=progress) as runner:
        return linked_corpus(surveys, runner), {found.source.name: found.folder for found in surveys}


def staleness(project: ProjectPaths, config: Config | None = None) -> Staleness:
    try:
        find = partial(surveys_of, offline=True)
        plan = _plan(project, config or load_config(project), find)
        with reading(project.store) as db:
            built, is_current = overviews.files(db), build_id(db) == plan.inputs.build
            versions = {source.name: source.version for source in overviews.status(db).sources}
    except KbError as error:
        return Staleness(str(error), [])
    now = {(source, path): value for source, path, value in plan.inputs.files}
    changes = {file: "changed" if file in built else "new" for file in now if now[file] != built.get(file)}
    changes |= {file: "deleted" for file in built if file not in now}
    files = [StaleFile(*file, changes[file]) for file in sorted(changes)]
    cause = (
        "its sources have changed" if files else "its settings, a file beside its documents or kb itself has changed"
    )
    upgrades = [
        f"{found.source.name} is now {found.version}, and the store has {old}"
        for found in plan.surveys
        if (old := versions.get(found.source.name)) and found.version not in (None, old)
    ]
    cause = "; ".join(upgrades) or cause
    if is_current and not is_own_store(project):
        is_current, cause = False, "it was not built in this folder"
    return Staleness(None if is_current else f"{cause}. Run `kb build`.", files)


def _plan(project: ProjectPaths, config: Config, find: _Find) -> _Plan:
    taxonomy = load_taxonomy(project.folder / config.taxonomy if config.taxonomy else None, config.topics or ())
    surveys = _surveys(project, config, find)
    for found in surveys:
        found.sites.refuse_guesses(found.source, found.digests)
    settings = (config.labels, config.synonyms, config.meaning)
    rules = digest((_code(), settings, taxonomy, [found.rules for found in surveys])).hex()
    sources = [(s.source.name, n, s.source.location, str(s.folder), s.sites.home) for n, s in enumerate(surveys)]
    files = [(found.source.name, path, value) for found in surveys for path, value in found.digests.items()]
    build = digest((rules, [found.inputs for found in surveys])).hex()
    inputs = Inputs(build, _builder(project), sources, files, config.synonyms)
    is_shared = surveys and not config.meaning and all(found.shared_name for found in surveys)
    content = digest((settings, taxonomy, [found.content for found in surveys])).hex() if is_shared else None
    return _Plan(config, taxonomy, surveys, inputs, project.folder, rules, content)


def _surveys(project: ProjectPaths, config: Config, find: _Find) -> list[Survey]:
    """A package that is not installed gives a warning, unless it is rather the whole environment that is missing."""
    surveys, missing = list[Survey](), {}
    taken = [f"`kb add {source.git} --guides " for source in config.sources if source.git]  # Advice of a warning.
    for source in config.sources:
        folder = (
            config.repository if isinstance(config, Covering) and source.name in config.installed else project.folder
        )
        try:
            own, *guides = find(source, folder)
            own = replace(own, problems=tuple(p for p in own.problems if not any(t in p.message for t in taken)))
            # Two packages of one distribution, as attr and attrs are, have the same guides.
            known = {(one.source.pypi, one.folder) for one in surveys}
            surveys += [own, *(one for one in guides if (one.source.pypi, one.folder) not in known)]
        except NotInstalled as error:
            missing[source.name] = error
            nowhere = Located(None, watched=watched_for(environments(folder), folder))
            empty = survey(Source(source.name, package=source.package), nowhere, folder)
            cause = str(error).partition(": ")[2]
            surveys.append(replace(empty, problems=(Problem("", None, f"was skipped: {cause}", source.name),)))
    has_package = any(found.located.python and not found.located.python_version for found in surveys)
    if missing and not has_package and (len(missing) == len(surveys) or _would_be_lost(project, missing)):
        raise next(iter(missing.values()))
    return surveys


def _would_be_lost(project: ProjectPaths, sources: Collection[str]) -> bool:
    """Whether the store has one of them from another machine, or from an environment that is just not active."""
    with suppress(KbError), reading(project.store) as db:
        folders = overviews.source_folders(db)
        files = [folders[source] / path for source, path in overviews.files(db) if source in sources]
        return bool(files) and (all(map(Path.exists, files)) or not is_own_store(project))
    return False


def _cache(project: ProjectPaths, full: bool) -> Cache:
    if full:
        (project.state / "cache.db").unlink(missing_ok=True)
    return Cache(project.state / "cache.db", int(digest(_builder(project)).hex()[:7], 16))


def _write(known: Cache, writer: Writer, plan: _Plan, progress: Progress | None, full: bool) -> Changes:
    shared = SharedCache(int(_code()[:7], 16), afresh=full or _is_committed(cache_folder()))
    # Linking and indexing take a third of a build. So a store of nothing but packages is shared as a whole.
    copy = shared.file(f"store-{plan.content}") if plan.content else None
    if copy and copy.exists() and (changes := writer.take_copy(copy, plan.inputs)):
        return changes
    with Runner(known, progress, shared) as runner:
        changes = _rebuild(writer, plan, known, runner, progress, full)
    if copy:
        writer.save_copy(copy)
    shared.prune()
    return changes


def _is_committed(folder: Path) -> bool:
    """A pull can replace single files of a state folder that was made here, or of a cache that CI keeps inside."""
    return bool(repository_of(folder) and git_output(folder, "ls-files"))


def _builder(project: ProjectPaths) -> str:
    """Nothing in a store or a cache is used again unless the same kb wrote it into the same folder."""
    return f"{_code()} {project.seal()}"


def _has_model(plan: _Plan, writer: Writer, progress: Progress | None) -> bool:
    """Whether the store's vectors, if it is to have any, are those of its model here. A missing model is downloaded."""
    if not plan.config.meaning:
        return True
    from kb.meaning.models import get_model

    stored = writer.model()
    return bool(stored and get_model(stored.name, plan.folder, progress).digest == stored.digest)


def _rebuild(
    writer: Writer, plan: _Plan, known: Cache, runner: Runner, progress: Progress | None, full: bool
) -> Changes:
    """Work out the entries that may differ from those of the store, which are all if it has no usable build."""
    from kb.ingest.classify.tagging import Tags
    from kb.ingest.corpus import linked_sources

    inputs = plan.inputs
    last = LastBuild(known, f"{plan.rules} {writer.build_by(inputs.code)}")
    linked = linked_sources(plan.surveys, last, runner)
    tags = Tags(linked, plan.config.labels, plan.taxonomy, last, runner)
    changed, model = linked.changed | tags.changed, None
    if meaning := plan.config.meaning:
        from kb.ingest.embedding import default_model, embed
        from kb.meaning.models import get_model

        name = meaning if isinstance(meaning, str) else default_model(linked.interfaces)
        model, stored = get_model(name, plan.folder, progress), writer.model()
        if not stored or stored.digest != model.digest:
            changed = set(linked.ids)
    entries, unchanged = deque(map(tags.tagged, linked.entries(changed))), linked.ids.keys() - changed
    rest = linked.rest
    rest = replace(rest, categories=(*rest.categories, *tags.categories), problems=(*rest.problems, *tags.problems))
    del linked, tags
    plan.surveys.clear()
    last.save(f"{plan.rules} {inputs.build}")
    runner.save()
    if len(entries) >= _MANY_ENTRIES:
        _free_memory()
    if model:
        inputs = replace(inputs, embedded=embed(entries, model, writer, progress))
    return writer.write(entries, rest, inputs, partial(runner.stream, "Indexing"), full=full, unchanged=unchanged)


def _free_memory() -> None:
    """The linker's parts refer to each other, and glibc keeps what they free. Both would last through the writing."""
    gc.collect()
    if sys.platform == "linux":
        import ctypes

        with suppress(AttributeError):  # Another C library.
            ctypes.CDLL(None).malloc_trim(0)


@cache
def _code() -> str:
    """A digest of kb itself and of the Python that runs it: what another version parsed or indexed may differ."""
    folders = (Path(kb.__file__).parent, Path(__file__).parent)  # In a checkout, the second is behind a link.
    files = {file for folder in folders for file in folder.rglob("*.py")}
    files.update(DATA.glob("*.yaml"), DATA.glob("*/*.yaml"))
    python = f"{sys.implementation.name} {sys.version_info.major}.{sys.version_info.minor}".encode()
    return sha256(python + b"".join(file.read_bytes() for file in sorted(files))).hexdigest()


@contextmanager
def _alone(project: ProjectPaths, on_wait: Callable[[], None]) -> Iterator[int]:
    """Wait for other builds, and give the time at which this one's turn came."""
    project.make_state()
    lock = FileLock(project.build_lock)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        on_wait()
        lock.acquire()
    try:
        yield _next_tick(project.build_lock)
    finally:
        lock.release()


def _next_tick(file: Path) -> int:
    """A file system's clock moves in steps of a few milliseconds. Wait for one, so that all earlier edits are older."""
    file.touch()
    first = change_time(file)
    for _ in range(20):
        file.touch()
        if change_time(file) != first:
            break
        time.sleep(0.001)
    return change_time(file)
