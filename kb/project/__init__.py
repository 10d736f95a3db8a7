"""All that needs a project's sources. `Project` is a thin front, and each job has a module of its own."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from kb.base import KnowledgeBase
from kb.config.project import CONFIG_NAME, ProjectPaths, find_project, given_path, is_set, unconfigured_repository
from kb.project import look_ups
from kb.project.context import Context
from kb.project.unconfigured import covering, python_repository

if TYPE_CHECKING:
    from kb.code.findings import Findings
    from kb.config.model import Config
    from kb.export.formats import Exported
    from kb.model.results.audit import ProjectAudit
    from kb.model.results.builds import BuildReport, FileStatus, SourcesReport, Staleness
    from kb.model.results.changes import Diff
    from kb.model.results.overviews import Triage
    from kb.port.results import PortResult
    from kb.project.following import Follower

StrPath = str | os.PathLike[str]
Answer = TypeVar("Answer")


class Project:
    """A folder with kb.yaml, and what the commands do with it. Each method imports what it needs.

    `path` is found as on the command line. A store file will do for what only reads. `settings` stands in for kb.yaml,
    and `state` for the folder .kb. `log` is given the lines that the commands print on standard error, and `progress`
    a label, how many are done, and of how many. `ask` is given what kb.yaml needs consent for, and returns
    True to give it.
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
        ask: Callable[[Sequence[str]], bool] | None = None,
    ) -> None:
        given = given_path(path)
        store_file = given if given and given.is_file() and given.name != CONFIG_NAME else None
        self.folder = store_file.parent.parent if store_file else find_project(given).folder
        self.confined = confined or is_set("KB_CONFINED")
        self._context = Context(
            ProjectPaths(self.folder, Path(state).absolute() if state else None),
            store_file,
            None if settings is None else _config_of(settings),
            self.confined,
            log or (lambda line: None),
            progress,
            ask,
            None if given or settings is not None else unconfigured_repository(self.folder),
            set(),
        )
        self.store = self._context.store
        if not store_file and settings is None and not state:
            self._context = self._context._replace(repository=python_repository(self._context))

    def open(self, *, lang: str | None = None) -> KnowledgeBase:
        """The store, after rebuilding what has changed. Where that cannot be done, `log` is told that it is stale."""
        return look_ups.opened(self._context, lang)

    def look_up(
        self, question: Callable[[KnowledgeBase], Answer], *, lang: str | None = None, name: str | None = None
    ) -> Answer:
        """Open the store and call `question` with it, and again if a file that the answer rests on has changed.

        In a repository with no kb.yaml, only the package that has `name` is read.
        """
        return look_ups.answer(self._context, question, lang, name)

    def store_for(self, name: str | None = None) -> Path:
        """The store that `look_up` would open. It differs from `store` in a repository with no kb.yaml."""
        return covering(self._context, name).store

    def require_own(self) -> None:
        """Raise KbError in a repository with no kb.yaml, where `open` would give the user's personal sources."""
        self._context.require_own_project()

    def follower(self) -> Follower | None:
        """What keeps the store current for a server. None for a store file, and with `settings` or `state`."""
        from kb.project.following import Follower

        context = self._context
        return (
            None if context.store_file or context.settings or context.paths.other_state else Follower(covering(context))
        )

    def trust(self, *, revoke: bool = False) -> list[str]:
        """Allow from now on what kb.yaml asks for, or `revoke` all consent. Return what that concerns."""
        from kb.project.consent import trust

        return trust(self._context, revoke=revoke)

    def build(self, *, full: bool = False, refresh: bool = False) -> BuildReport:
        """Read what changed. `full` reads everything, and `refresh` downloads again."""
        from kb.project.building import build

        return build(self._context, full=full, refresh=refresh)

    def watch(self) -> Iterator[BuildReport]:
        """Build whenever a file changes, without end. A build that fails is logged."""
        from kb.project.building import watch

        return watch(self._context)

    def stale(self) -> Staleness | None:
        """What has changed since the build. None for a store with no project around it."""
        from kb.project.building import staleness

        return staleness(self._context)

    def init(self) -> SourcesReport:
        """Write a kb.yaml with the documents and packages in the folder, and build."""
        from kb.project.sources import init

        return init(self._context)

    def add(self, *sources: str, dependencies: bool = False, **settings: Any) -> SourcesReport:
        """Add what `kb add` takes, with settings as in kb.yaml, and build. If that fails, nothing has changed.

        `dependencies` adds the installed packages that pyproject.toml and requirements.txt name.
        """
        from kb.project.sources import add

        return add(self._context, sources, dependencies, settings)

    def remove(self, *names: str) -> SourcesReport:
        """Take sources out of kb.yaml, by name or location, and build."""
        from kb.project.sources import remove

        return remove(self._context, names)

    def set_meaning(self, model: bool | str = True) -> BuildReport:
        """Turn search by meaning on, perhaps with a model's name or folder, or off. If that fails, nothing changes."""
        from kb.project.sources import set_meaning

        return set_meaning(self._context, model)

    def tag(
        self, page: str, tags: Sequence[str] | None = None, *, remove: bool = False, build: bool = True
    ) -> list[Triage]:
        """Record the tags of a page, a folder or a glob in kb.yaml, or `remove` the record. Return those pages.

        An empty list records that they take no tag. With neither `tags` nor `remove`, nothing changes.
        """
        from kb.project.tagging import tag

        return tag(self._context, page, tags, remove=remove, build=build)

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
        from kb.project.auditing import AuditOptions, audit

        file = Path(baseline) if baseline else None
        options = AuditOptions(_names(select), _names(ignore), fix, diff, file, update_baseline, authors)
        return audit(self._context, _paths(paths), options)

    def explain(self, path: StrPath) -> FileStatus:
        """Whether a file or a folder is in the store and, if it is not, why."""
        from kb.ingest.explain import explain
        from kb.project.consent import allowed_config

        return explain(os.fspath(path), allowed_config(self._context), self.folder, self.store)

    def check(self, paths: Sequence[StrPath], *, code: str | None = None) -> Findings:
        """The misuses of libraries in these files and folders, and in `code`."""
        from kb.project.checking import check

        return check(self._context, _paths(paths), code)

    def port(
        self, paths: Sequence[StrPath], *, source: str | Sequence[str] | None = None, diff: bool = False
    ) -> PortResult:
        """The mapped APIs that these files and folders use, with what to do at each. `diff` adds the patch."""
        from kb.ingest.code_files import gather_code
        from kb.port.plan import plan_port
        from kb.project.checking import surroundings

        files, problems = gather_code(_paths(paths))
        look_ups.opened(self._context._replace(repository=None), thorough=True).close()
        return plan_port(self.store, files, problems, surroundings(self._context, files)[2], source, diff)

    def diff(self, old: str, new: str | None = None, *, used_in: Sequence[StrPath] | None = None) -> Diff:
        """Compare two sources, or two of what `add` takes. `used_in` keeps the changes that this code meets.

        One alone is compared with the installed version.
        """
        from kb.project.comparing import diff

        return diff(self._context, old, new, None if used_in is None else _paths(used_in))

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
        url: str | None = None,
    ) -> Exported:
        """Build, and write the store in a format. With no sources at hand, write the store as it is, and say so."""
        from kb.export.assets import PageSettings
        from kb.export.selection import Filters
        from kb.project.exporting import export

        filters = Filters(_names(source), _names(kind), _names(tag), published)
        settings = PageSettings(title, tuple(_names(image_hosts)), url)
        return export(self._context, Path(folder).expanduser(), format, filters, settings)


def _config_of(settings: Mapping[str, Any]) -> Config:
    from kb.config.load import config_of

    return config_of(settings)


def _names(given: Sequence[str]) -> Sequence[str]:
    """One will do for a list of one."""
    return [given] if isinstance(given, str) else given


def _paths(given: Sequence[StrPath] | StrPath) -> list[Path]:
    return [Path(given)] if isinstance(given, str | os.PathLike) else [Path(path) for path in given]
