"""What one audit looks at: its settings, and where the files of its findings are."""

import os
from collections.abc import Callable, Collection, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Self

from kb.audit import inputs
from kb.audit.context import Context
from kb.audit.engine import in_order, run_audit
from kb.audit.inputs import AuditInput, File
from kb.audit.rules import ON_REQUEST, check_names, is_suppressed, selected_rules
from kb.audit.translation.history import Lag, Paths, lags
from kb.config.load import config_text, parse_config
from kb.config.model import AuditSettings, Config, Source
from kb.config.project import ProjectPaths
from kb.errors import INSTALL_EXTRA, KbError
from kb.mappings.dialect import dialect_text
from kb.model.records import Corpus
from kb.model.results.audit import Audit, Finding, from_here
from kb.render import katex
from kb.store.connections import reading
from kb.store.overviews import source_folders

_parsed = lru_cache(maxsize=1)(parse_config)


@dataclass(frozen=True, slots=True)
class Scope:
    settings: AuditSettings
    sources: dict[str, Source]
    dialects: dict[str, str]  # The YAML of each source that names one.
    folders: dict[str, Path] = field(default_factory=dict)  # By source. Under "" is the folder for files in none.
    files: Collection[File] | None = None  # None for a whole project.
    content: Callable[[Source, str, bytes], object] | None = None  # What a file says, for one who has the readers.

    @classmethod
    def of(cls, config: Config, folder: Path, select: Sequence[str] = (), ignore: Sequence[str] = ()) -> Self:
        """`select` takes the place of both of kb.yaml's lists, and `ignore` adds to one."""
        check_names(select, "--select")
        check_names(ignore, "--ignore")
        settings = replace(config.audit, select=tuple(select), ignore=()) if select else config.audit
        dialects = {one.name: dialect_text(one.dialect, folder) for one in config.sources if one.dialect}
        return cls(settings, {one.name: one for one in config.sources}, dialects).without(*ignore)

    def without(self, *rules: str) -> Self:
        return replace(self, settings=replace(self.settings, ignore=(*self.settings.ignore, *rules)))

    @property
    def left_out(self) -> str | None:
        """A check that was asked for, and that this installation cannot make."""
        if katex.is_installed() or all(rule.name != "bad-formula" for rule in selected_rules(self.settings)):
            return None
        return f"note: bad-formula skipped its check of LaTeX, which needs KaTeX. {INSTALL_EXTRA.format('math')}."

    def audit(self, checked: AuditInput) -> Audit:
        cloned = {name for name, source in self.sources.items() if source.git}
        return run_audit(checked, Context(checked, self.settings, self.dialects, cloned, self._lags))

    def _lags(self, name: str, pairs: Sequence[Paths]) -> list[Lag]:
        if self.content and name in self.folders and name in self.sources:
            return lags(self.folders[name], pairs, partial(self.content, self.sources[name]))
        return [Lag()] * len(pairs)

    def file_of(self, finding: Finding) -> Path:
        return Path(os.path.normpath(self.folders[finding.source or ""] / finding.path))

    @property
    def own_folders(self) -> dict[str, str]:
        """The folders of the user's own files, and not of a download or an installed package."""
        own = {"", *(name for name, source in self.sources.items() if source.path and not source.is_packed)}
        return {name: str(folder) for name, folder in self.folders.items() if name in own}


def config_around(store: Path) -> Config:
    """A store that was copied out of its project has the default settings."""
    project = ProjectPaths(store.parent.parent)
    return _parsed(config_text(project.config)) if project.store == store and project.config.is_file() else Config()


def audit_store(store: Path, scope: Scope) -> tuple[Audit, Scope]:
    with reading(store) as db:
        scope = replace(scope, folders=source_folders(db))
        return scope.audit(inputs.of_store(db)), scope


def audit_files(
    corpus: Corpus,
    folders: dict[str, Path],
    files: Collection[File],
    store: Path | None,
    scope: Scope,
    log: Callable[[str], object],
) -> tuple[Audit, Scope]:
    """`corpus` was read from `files` alone. A source that is not in kb.yaml has only a folder."""
    for problem in corpus.problems:
        place = from_here(folders.get(problem.source, Path()) / problem.path)
        if not problem.rule and not (problem.unread and corpus.entries):  # That is a finding.
            log(f"warning: {place}{f':{problem.line}' if problem.line else ''}: {problem.message}")
    if not corpus.entries:
        if corpus.problems:
            raise KbError("none of the files could be read.")
        log("kb: these paths hold no documentation that kb reads.")
    with ExitStack() as stack:
        db = None
        if store and scope.sources.keys() & folders:
            with suppress(KbError):  # A hook must work before the first build, too.
                db = stack.enter_context(reading(store))
        # The last build may lack an API or a listing that another changed file adds.
        narrower = scope.without("uncategorised", "dangling-name", *ON_REQUEST)
        audit = narrower.audit(inputs.of_files(corpus, files, db))
    # A file in no source is known by its path from here.
    names = {file: file if file[0] in scope.sources else ("", from_here(folders[file[0]] / file[1])) for file in files}
    findings = []
    for finding in audit.findings:
        source, path = names[finding.source or "", finding.path]
        findings.append(replace(finding, source=source or None, path=path))
    kept = in_order(finding for finding in findings if not is_suppressed(finding, (), scope.settings))
    return Audit(audit.coverage, kept), replace(scope, folders={"": Path.cwd(), **folders}, files=set(names.values()))
