"""All that needs a project's sources. This is the one module of kb that imports ingest."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kb.base import KnowledgeBase
from kb.config.edit import ConfigText, current_text, edit_config, undone_if_new
from kb.config.load import config_of, load_config
from kb.config.model import AuditSettings, Config
from kb.config.project import CONFIG_NAME, ProjectPaths, find_project, given_path
from kb.errors import KbError, MissingSource, Unwritable, without_credentials
from kb.ingest.sources import reach
from kb.model.results.builds import BuildReport, FileStatus, SourceEdit, SourcesReport, Staleness
from kb.render.plain.status import build_lines, incomplete_line

if TYPE_CHECKING:
    from kb.audit.scope import Scope
    from kb.export.formats import Exported
    from kb.ingest.build import Built
    from kb.model.results.audit import Audit, ProjectAudit
    from kb.model.results.changes import Diff
    from kb.model.results.overviews import Triage
    from kb.port.results import PortResult

StrPath = str | os.PathLike[str]
_FIRST_AUDIT = "audit:\n  severity:\n    missing-doc: warning  # Make it an error once every API has a docstring.\n"


class Project:
    """A folder with kb.yaml, and what the commands do with it. Each method imports what it needs.

    `path` is found as on the command line. A store file will do for what only reads. `settings` stands in for kb.yaml,
    and `state` for the folder .kb. `log` is given the lines that the commands print on standard error, and `progress`
    a label, how many are done, and of how many.
    """

    def __init__(
        self,
        path: StrPath | None = None,
        *,
        settings: Mapping[str, Any] | None = None,
        state: StrPath | None = None,
        confined: bool = False,
        log: Callable[[str], object] | None = None,
        progress: Callable[[str, int, int], None] | None = None,
    ) -> None:
        given = given_path(path)
        self._store_file = given if given and given.is_file() and given.name != CONFIG_NAME else None
        folder = self._store_file.parent.parent if self._store_file else find_project(given).folder
        self._paths = ProjectPaths(folder, Path(state).absolute() if state else None)
        self._settings = None if settings is None else config_of(settings)
        self._log = log or (lambda line: None)
        self._progress = progress
        self._notices: set[str] = set()
        self.folder = folder
        self.store = self._store_file or self._paths.store
        self.confined = confined or os.environ.get("KB_CONFINED", "").strip().lower() not in ("", "0", "false", "no")
        if self.confined and not self._store_file:
            reach.check_own_files(self._paths)

    def open(self, *, lang: str | None = None) -> KnowledgeBase:
        """The store, as the last build left it."""
        base = KnowledgeBase(self.store, lang=lang)
        base.build_id()  # A store that cannot be used is reported now.
        return base

    def build(self, *, full: bool = False, refresh: bool = False) -> BuildReport:
        """Read what changed. `full` reads everything, and `refresh` downloads again."""
        self._config()  # A folder that is no project gets no state folder.
        return self._build(self._config, full=full, refresh=refresh)

    def watch(self) -> Iterator[BuildReport]:
        """Build whenever a file changes, without end. A build that fails is logged."""
        from kb.ingest.watch import changes

        self._check_has_own_file()
        for _ in changes(self._paths):
            try:
                if not (built := self._built(self._config)).was_current:
                    yield self._report(built)
            except KbError as error:  # Perhaps a half-typed kb.yaml. The next save may fix it.
                self._log(f"kb: {error}")

    def stale(self) -> Staleness | None:
        """What has changed since the build. None for a store with no project around it."""
        from kb.ingest.build import staleness

        if self.store != self._paths.store or not (self._settings or self._paths.config.exists()):
            return None
        if self.confined:
            reach.check_confined(self._settings or load_config(self._paths), self.folder)
        return staleness(self._paths, self._settings)

    def init(self) -> SourcesReport:
        """Write a kb.yaml with the documents and packages in the folder, and build."""
        from kb.ingest.discovery import discover
        from kb.ingest.sources.editing import add_source

        self._check_has_own_file()
        if self._paths.config.exists():
            raise KbError(f"{self._paths.config} already exists. Add to it with `kb add SOURCE`.")

        def start(text: ConfigText) -> list[SourceEdit]:
            edits = [add_source(text, source, self.folder) for source in found]
            text.change(text.text + _FIRST_AUDIT, audit=AuditSettings(severity={"missing-doc": "warning"}))
            return edits

        with undone_if_new(self._paths):
            self._paths.make_state()
            found = discover(self.folder)
            edits = edit_config(self._paths, start)
        empty = "" if edits else " It has no source yet: add one with `kb add SOURCE`."
        self._log(f"Wrote {self._paths.config}.{empty}")
        return SourcesReport(str(self.folder), edits, self.build(), [])

    def add(self, *sources: str, dependencies: bool = False, **settings: Any) -> SourcesReport:
        """Add what `kb add` takes, with settings as in kb.yaml, and build. If that fails, nothing has changed.

        `dependencies` adds the installed packages that pyproject.toml and requirements.txt name.
        """
        from kb.ingest.discovery import dependency_sources
        from kb.ingest.sources.editing import add_source, add_topics, with_settings, without_credential
        from kb.ingest.sources.naming import sources_named

        self._check_has_own_file()
        if not sources and not dependencies:
            raise KbError("there is nothing to add. Give a SOURCE, or --dependencies.")
        is_repository = bool(settings.get("ref"))
        found = [one for text in sources for one in sources_named(text, self.folder, is_repository=is_repository)]
        if dependencies:
            found += dependency_sources(self.folder, inspect=bool(settings.get("inspect")), log=self._log)
        found = with_settings(found, settings, self.folder)
        self._allowed(Config(tuple(found)))
        found = [without_credential(one, self.folder, self._log, self._progress) for one in found]

        def edit(text: ConfigText) -> list[SourceEdit]:
            edits = [add_source(text, one, self.folder, keep_name=bool(settings.get("name"))) for one in found]
            for given in sources:
                add_topics(text, given, self.folder)
            return edits

        existed, tried = self._paths.config.exists(), current_text(self._paths)
        edit(tried)
        with undone_if_new(self._paths):
            report = self._build(lambda: self._allowed(tried.config))
        try:
            if existed:
                load_config(self._paths)  # It may have been deleted, or be half typed.
            edits = edit_config(self._paths, edit)
        except KbError as error:
            raise KbError(f"{CONFIG_NAME} was changed during the build, so nothing is added: {error}") from error
        if self._config() != tried.config:
            self._log(f"{CONFIG_NAME} was changed during the build. It now has both changes.")
            report = self.build()
        return SourcesReport(str(self.folder), edits, report, self._inspectable({edit.name for edit in edits}))

    def remove(self, *names: str) -> SourcesReport:
        """Take sources out of kb.yaml, by name or location, and build."""
        from kb.ingest.sources.editing import remove_source

        self._check_has_own_file()
        load_config(self._paths)  # A folder that is no project is not made one.
        unique = dict.fromkeys(map(without_credentials, names))
        edits = edit_config(self._paths, lambda text: [remove_source(text, name, self.folder) for name in unique])
        # Saved before the build: else of two sources that have gone missing, neither could be removed.
        try:
            return SourcesReport(str(self.folder), edits, self.build(), [])
        except KbError as error:
            raise KbError(f"removed {', '.join(edit.name for edit in edits)}, but the build failed: {error}") from error

    def set_meaning(self, model: bool | str = True) -> BuildReport:
        """Turn search by meaning on, perhaps with a model's name or folder, or off. If that fails, nothing changes."""
        from kb.ingest.sources.editing import set_meaning

        self._check_has_own_file()
        self._config()  # A folder that is no project is not made one.
        set_meaning(tried := current_text(self._paths), model, self.folder)
        report = self._build(lambda: self._allowed(tried.config))
        edit_config(self._paths, lambda text: set_meaning(text, model, self.folder))
        return report

    def tag(
        self, page: str, tags: Sequence[str] | None = None, *, remove: bool = False, build: bool = True
    ) -> list[Triage]:
        """Record the tags of a page, a folder or a glob in kb.yaml, or `remove` the record. Return those pages.

        An empty list records that they take no tag. With neither `tags` nor `remove`, nothing changes.
        """
        from kb.ingest.classify import decisions

        self._check_has_own_file()
        config = self._config()
        with self.open() as base:
            before = base.triage(everything=True)
            file = decisions.target(base, page, before, config.labels if remove else ())
            if tags is not None or remove:
                decisions.record(self._paths, config, file, None if remove else tags)
            if not build or (tags is None and not remove):
                return decisions.matching(before, file)
            self.build()
            after = base.triage(everything=True)
        self._log(decisions.effect(before, after, file))
        return decisions.matching(after, file)

    def audit(
        self,
        paths: Sequence[StrPath] = (),
        *,
        select: Sequence[str] = (),
        ignore: Sequence[str] = (),
        fix: bool = False,
        diff: bool = False,
        baseline: StrPath | None = None,
        update_baseline: bool = False,
        authors: bool = False,
    ) -> ProjectAudit:
        """Build and audit the project, or else audit only these files and folders. `diff` changes no file."""
        from kb.audit.baseline import unaccepted
        from kb.audit.blame import with_authors
        from kb.audit.fixes import fix_files, fixable_files
        from kb.model.results.audit import ProjectAudit

        if update_baseline and not baseline:
            raise KbError("--update-baseline needs a file. Add --baseline FILE.")
        given, patch = [Path(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)], ""
        select, ignore = ([rules] if isinstance(rules, str) else rules for rules in (select, ignore))
        audit, scope = self._audit(given, select, ignore)
        if fix or diff:
            files = fixable_files(audit.findings, scope)
            self._check_allowed(files)
            if (patch := fix_files(files, scope, self._log, write=not diff)) and not diff:
                audit, scope = self._audit(given, select, ignore)
        if scope.left_out:
            self._log(scope.left_out)
        findings = audit.findings
        if baseline and not diff:
            findings = unaccepted(findings, Path(baseline), scope, self._log, update=update_baseline)
        if authors and not diff:
            findings = with_authors(findings, scope.file_of)
        return ProjectAudit(audit.coverage, findings, scope.own_folders, patch)

    def explain(self, path: StrPath) -> FileStatus:
        """Whether a file or a folder is in the store and, if it is not, why."""
        from kb.ingest.explain import explain

        return explain(os.fspath(path), self._config(), self.folder, self.store)

    def port(
        self, paths: Sequence[StrPath], *, source: str | Sequence[str] | None = None, diff: bool = False
    ) -> PortResult:
        """The mapped APIs that these files and folders use, with what to do at each. `diff` adds the patch."""
        from kb.ingest.code_files import gather_code
        from kb.port.plan import plan_port

        return plan_port(self.store, *gather_code([Path(path) for path in paths]), source, diff)

    def diff(self, old: str, new: str, *, used_in: Sequence[StrPath] | None = None) -> Diff:
        """Compare two sources, or two of what `add` takes. `used_in` keeps the changes that this code meets."""
        from kb.ingest.packages import compare_packages

        has_config = not self._store_file and (self._settings or self._paths.config.exists())
        own = {source.name: source for source in self._config().sources} if has_config else {}
        if own.keys() & {old, new} and (unbuilt := self._build_if_possible()):
            self._log(f"note: {unbuilt}")
        store = self.store if own.keys() & {old, new} or (not has_config and self.store.exists()) else None
        return compare_packages(old, new, used_in, own, store, self.folder, self._allowed, self._progress)

    def export(
        self,
        folder: StrPath,
        format: str = "static",
        *,
        source: Sequence[str] = (),
        kind: Sequence[str] = (),
        tag: Sequence[str] = (),
        title: str = "Documentation",
        image_hosts: Sequence[str] = (),
        published: bool = False,
    ) -> Exported:
        """Build, and write the store in a format. With no sources at hand, write the store as it is, and say so."""
        from kb.export.assets import PageSettings
        from kb.export.formats import check_format, export
        from kb.export.selection import Filters

        check_format(format)
        source, kind, tag, hosts = ([one] if isinstance(one, str) else one for one in (source, kind, tag, image_hosts))
        settings = PageSettings(title, tuple(hosts))
        unbuilt = self._build_if_possible()
        done = export(self.store, Path(folder).expanduser(), format, Filters(source, kind, tag, published), settings)
        return replace(done, notes=[unbuilt, *done.notes]) if unbuilt else done

    def _inspectable(self, names: set[str]) -> list[str]:
        """Log how much of each of these sources is incomplete, and return the installed packages among those."""
        sources = {one.name: one for one in self._config().sources if one.name in names and not one.inspect}
        with self.open() as base:
            incomplete = [one for one in base.status().sources if one.name in sources and one.incomplete]
        installed = [package for one in incomplete if (package := sources[one.name].package)]
        if incomplete:
            self._log(incomplete_line(incomplete, installed))
        return installed

    def _audit(self, paths: list[Path], select: Sequence[str], ignore: Sequence[str]) -> tuple[Audit, Scope]:
        from kb.audit.records import whole
        from kb.audit.scope import Scope, audit_files, audit_store, config_around

        config = self._settings or config_around(self._store_file or ProjectPaths(self.folder).store)
        scope = Scope.of(self._allowed(config), self.folder, select, ignore)
        if paths:
            from kb.ingest.standalone import read_standalone

            self._check_allowed(paths)
            read = read_standalone(paths, config.sources, self.folder)
            # In a part of a package, a docstring may be inherited from another file, or attached in one.
            scope = scope.without("missing-doc") if read.has_part_of_package else scope
            return audit_files(read.corpus, read.folders, read.files, self.store, scope, self._log)
        if not self._store_file and (self._settings or self._paths.config.is_file()):
            try:
                self.build()  # Findings on yesterday's files would help nobody.
            except (OSError, Unwritable) as error:
                from kb.ingest.build import build_in_memory

                if (stale := self.stale()) and stale.reason:
                    self._log(f"note: the store cannot be written, so the sources are audited without it: {error}")
                    corpus, folders = build_in_memory(self.folder, config, self._progress)
                    return scope.audit(whole(corpus)), replace(scope, folders=folders)
        return audit_store(self.store, scope)

    def _check_allowed(self, files: Iterable[Path]) -> None:
        if self.confined:
            reach.check_files(files, self.folder if self._settings or self._paths.config.exists() else Path.cwd())

    def _build_if_possible(self) -> str | None:
        """Return why the store is used as it is, if it is."""
        as_it_is = "so the store is used as it is, and may be stale"
        if self._store_file or not (self._settings or self._paths.config.exists() or not self.store.exists()):
            return f"there is no {CONFIG_NAME} to build from, {as_it_is}."
        try:
            self.build()
        except MissingSource as error:
            if not self._has_store():
                raise
            return f"the sources are not all at hand, {as_it_is}: {error}"
        return None

    def _has_store(self) -> bool:
        with suppress(KbError), self.open():
            return True
        return False

    def _build(self, config: Callable[[], Config], *, full: bool = False, refresh: bool = False) -> BuildReport:
        return self._report(self._built(config, full=full, refresh=refresh))

    def _built(self, config: Callable[[], Config], *, full: bool = False, refresh: bool = False) -> Built:
        from kb.ingest.build import build

        def announced() -> Config:
            found = config()
            for line in reach.notices(found, self._paths, is_confined=self.confined):
                if line not in self._notices:
                    self._notices.add(line)
                    self._log(line)
            return found

        def waiting() -> None:
            self._log("Another build of this project is running. Waiting for it…")

        return build(
            self._paths, config=announced, full=full, refresh=refresh, progress=self._progress, on_wait=waiting
        )

    def _report(self, built: Built) -> BuildReport:
        changes = built.changes
        report = BuildReport(built.files, changes.added, changes.changed, changes.removed, built.warnings)
        for line in build_lines(report, built.entries, built.seconds):
            self._log(line)
        return report

    def _config(self) -> Config:
        """The settings as they are now. A confined project gets none that reach beyond it."""
        self._check_is_project()
        return self._allowed(self._settings or load_config(self._paths))

    def _allowed(self, config: Config) -> Config:
        if self.confined:
            reach.check_confined(config, self.folder)
        return config

    def _check_is_project(self) -> None:
        if self._store_file:
            raise KbError(f"{self._store_file} is a file. This needs a project: a folder with {CONFIG_NAME}.")

    def _check_has_own_file(self) -> None:
        self._check_is_project()
        if self._settings:
            raise KbError(f"this needs a {CONFIG_NAME}, and the project was given `settings` in its place.")
