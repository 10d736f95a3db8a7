"""Building a project: on demand, on each change, or because a look-up found the store behind."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from kb.config.model import Config
from kb.config.project import CONFIG_NAME
from kb.errors import Busy, KbError, MissingSource, Untrusted
from kb.ingest import build as ingest
from kb.model.results.builds import BuildReport, Staleness
from kb.project import consent, freshness
from kb.project.context import Context
from kb.project.topics import with_kept_topics
from kb.render.plain.status import build_lines
from kb.store import overviews
from kb.store.connections import reading
from kb.store.writer import Changes


def build(context: Context, *, full: bool = False, refresh: bool = False) -> BuildReport:
    return _report(context, _built(context, full=full, refresh=refresh))


def try_config(context: Context, config: Config) -> BuildReport:
    """Build with settings that have been checked, and are not in kb.yaml yet."""
    freshness.forget(context)
    return _report(context, _run(context, lambda: config))


def build_if_changed(context: Context) -> BuildReport | None:
    built = _built(context)
    return None if built.was_current else _report(context, built)


def build_after_saving(context: Context) -> BuildReport | None:
    """Follow `try_config`. kb.yaml may itself be in a source, so this is reported only if it changes an entry."""
    built = _built(context)
    return _report(context, built) if built.changes != Changes() else None


def watch(context: Context) -> Iterator[BuildReport]:
    from kb.ingest.watch import changes

    context.require_config_file()
    has_failed = False
    for _ in changes(context.paths):
        try:
            if report := build(context) if has_failed else build_if_changed(context):
                yield report
            has_failed = False
        except KbError as error:  # Perhaps a half-typed kb.yaml. The next save may fix it.
            context.log(f"kb: {error}")
            has_failed = True


def update(context: Context) -> str | None:
    """Build for a look-up. With a store to answer from, this neither asks nor waits, and returns why that is stale."""
    if not _has_store(context):
        if context.packages is not None:
            everything = f"the dependencies of {context.repository}, and the standard library"
            context.log(f"Reading {', '.join(context.packages) or everything}…")
        build_if_changed(context)
        return None
    context = context._replace(ask=None)
    with reading(context.store) as db:
        told = {(one.source, one.path, one.message) for one in overviews.warnings(db)}
    try:
        built = _built(context, wait=False)
    except Busy:
        return "another build is running."
    except (Untrusted, MissingSource) as error:
        return str(error)
    except (KbError, OSError) as error:  # A folder that cannot be written may well hold a current store.
        return str(error) if (found := staleness(context)) and found.reason else None
    if not built.was_current:
        new = [one for one in built.warnings if (one.source, one.path, one.message) not in told]
        _report(context, replace(built, warnings=new))
    return None


def build_if_possible(context: Context) -> str | None:
    """Return why the store is used as it is, if it is."""
    as_it_is = "so the store is used as it is, and may be stale"
    if not context.has_config and context.store.exists():
        return f"there is no {CONFIG_NAME} to build from, {as_it_is}."
    try:
        build(context)
    except MissingSource as error:
        if not _has_store(context):
            raise
        return f"the sources are not all at hand, {as_it_is}: {error}"
    return None


def staleness(context: Context) -> Staleness | None:
    if not context.has_config:
        return None
    try:
        config = consent.allowed_config(context._replace(ask=None))
    except KbError as error:
        if context.confined and isinstance(error, Untrusted):
            raise
        return Staleness(str(error), [])
    return ingest.staleness(context.paths, with_kept_topics(context, config, save=False))


def _has_store(context: Context) -> bool:
    with suppress(KbError), reading(context.store):
        return True
    return False


def _built(context: Context, *, full: bool = False, refresh: bool = False, wait: bool = True) -> ingest.Built:
    # Before the build too, so that a folder which is no project, or is refused, gets no state folder.
    if context.packages is None:
        with_kept_topics(context, consent.allowed_config(context))

    def config() -> Config:
        return with_kept_topics(context, consent.allowed_config(context), save=False)

    built = _run(context, config, full=full, refresh=refresh, wait=wait)
    freshness.record(context, built.id, built.started, built.watched)
    return built


def _run(
    context: Context, config: Callable[[], Config], *, full: bool = False, refresh: bool = False, wait: bool = True
) -> ingest.Built:
    def checked() -> Config:
        found = config()
        for source in found.sources:
            if source.git and source.git != source.location:
                context.log_once(
                    f'warning: {CONFIG_NAME}: the address of "{source.name}" holds a credential. Remove it.'
                )
        return found

    def waiting() -> None:
        if not wait:
            raise Busy
        context.log("Another build of this project is running. Waiting for it…")

    return ingest.build(
        context.paths, config=checked, full=full, refresh=refresh, progress=context.progress, on_wait=waiting
    )


def _report(context: Context, built: ingest.Built) -> BuildReport:
    changes = built.changes
    report = BuildReport(built.files, changes.added, changes.changed, changes.removed, built.warnings)
    for line in build_lines(report, built.entries, built.seconds, was_current=built.was_current):
        context.log(line)
    return report
