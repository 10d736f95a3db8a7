"""The commands that edit a project's sources, or its model, and build."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from kb.base import KnowledgeBase
from kb.config.edit import ConfigText, current_text, edit_config, undone_if_new
from kb.config.load import load_config
from kb.config.model import AuditSettings, Config
from kb.config.project import CONFIG_NAME
from kb.errors import KbError, without_credentials
from kb.ingest.discovery import dependency_sources, discover
from kb.ingest.sources import editing
from kb.ingest.sources.naming import sources_named
from kb.model.results.builds import BuildReport, SourceEdit, SourcesReport
from kb.project import building, consent
from kb.project.context import Context
from kb.project.requests import config_requests
from kb.project.topics import with_kept_topics
from kb.render.plain.status import incomplete_line

Result = TypeVar("Result")
_FIRST_AUDIT = "audit:\n  severity:\n    missing-doc: warning  # Make it an error once every API has a docstring.\n"


def init(context: Context) -> SourcesReport:
    paths = context.paths
    _check_editable(context)
    if paths.config.exists():
        raise KbError(f"{paths.config} already exists. Add to it with `kb add SOURCE`.")

    def start(text: ConfigText) -> list[SourceEdit]:
        edits = [editing.add_source(text, source, context.folder) for source in found]
        text.change(text.text + _FIRST_AUDIT, audit=AuditSettings(severity={"missing-doc": "warning"}))
        return edits

    with undone_if_new(paths):
        paths.make_state()
        found = discover(context.folder)
        edits = edit_config(paths, start)
    empty = "" if edits else " It has no source yet: add one with `kb add SOURCE`."
    context.log(f"Wrote {paths.config}.{empty}")
    return SourcesReport(str(context.folder), edits, building.build(context), [])


def add(context: Context, given: Sequence[str], dependencies: bool, settings: Mapping[str, Any]) -> SourcesReport:
    folder = context.folder
    _check_editable(context)
    if not given and not dependencies:
        raise KbError("there is nothing to add. Give a SOURCE, or --dependencies.")
    named = [sources_named(text, folder, is_repository=bool(settings.get("ref"))) for text in given]
    if any(settings.values()) and any(len(each) > 1 for each in named):
        raise KbError("a preset is several sources, and takes no settings. Add it, then edit kb.yaml.")
    found = [one for each in named for one in each]
    if dependencies:
        found += dependency_sources(folder, inspect=bool(settings.get("inspect")), log=context.log)
    found = editing.with_settings(found, settings, folder)
    wanted = Config(tuple(found))
    requests = config_requests(wanted, folder)
    consent.check(context, requests, given=requests)  # Before a source with a credential is downloaded.
    found = [editing.without_credential(one, folder, context.log, context.progress) for one in found]

    def edit(text: ConfigText) -> list[SourceEdit]:
        edits = [editing.add_source(text, one, folder, keep_name=bool(settings.get("name"))) for one in found]
        for name in given:
            editing.add_topics(text, name, folder)
        return edits

    edits, report = _build_then_save(context, edit, lambda _: wanted)
    return SourcesReport(str(folder), edits, report, _inspectable(context, {edit.name for edit in edits}))


def remove(context: Context, names: Sequence[str]) -> SourcesReport:
    _check_editable(context)
    load_config(context.paths)  # A folder that is no project is not made one.
    unique = dict.fromkeys(map(without_credentials, names))
    edits = edit_config(
        context.paths, lambda text: [editing.remove_source(text, one, context.folder) for one in unique]
    )
    # Saved before the build: else of two sources that have gone missing, neither could be removed.
    try:
        return SourcesReport(str(context.folder), edits, building.build(context), [])
    except KbError as error:
        raise KbError(f"removed {', '.join(edit.name for edit in edits)}, but the build failed: {error}") from error


def set_meaning(context: Context, model: bool | str) -> BuildReport:
    _check_editable(context)
    before = load_config(context.paths).meaning

    def wanted(config: Config) -> Config:
        """With no model given, one that kb.yaml names stays, and is not the user's choice."""
        return Config() if model is True and isinstance(before, str) else Config(meaning=config.meaning)

    return _build_then_save(context, lambda text: editing.set_meaning(text, model, context.folder), wanted)[1]


def _check_editable(context: Context) -> None:
    context.require_config_file()
    consent.check_links(context)


def _build_then_save(
    context: Context, edit: Callable[[ConfigText], Result], wanted: Callable[[Config], Config]
) -> tuple[Result, BuildReport]:
    """Save an edit only if the project builds with it. `wanted` gives the settings that the user has just chosen."""
    paths = context.paths
    if existed := paths.config.exists():
        with_kept_topics(context, load_config(paths))
    tried = current_text(paths)
    edit(tried)
    chosen = config_requests(wanted(tried.config), context.folder)
    consent.check(context, config_requests(tried.config, context.folder), given=chosen)
    with undone_if_new(paths):
        report = building.try_config(context, tried.config)
    consent.grant(context.folder, chosen)
    try:
        if existed:
            load_config(paths)  # It may have been deleted, or be half typed.
        result = edit_config(paths, edit)
    except KbError as error:
        raise KbError(f"{CONFIG_NAME} was changed during the build, so nothing is added: {error}") from error
    if load_config(paths) != tried.config:
        context.log(f"{CONFIG_NAME} was changed during the build. It now has both changes.")
    return result, building.build_after_saving(context) or report


def _inspectable(context: Context, names: set[str]) -> list[str]:
    """Log how much of each of these sources is incomplete, and return the installed packages among those."""
    sources = {one.name: one for one in load_config(context.paths).sources if one.name in names and not one.inspect}
    with KnowledgeBase(context.store) as base:
        incomplete = [one for one in base.status().sources if one.name in sources and one.incomplete]
    installed = [package for one in incomplete if (package := sources[one.name].package)]
    if incomplete:
        context.log(incomplete_line(incomplete, installed))
    return installed
