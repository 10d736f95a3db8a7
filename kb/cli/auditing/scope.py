"""What `kb audit` looks at, and where its files are."""

import os
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import kb
from kb.audit.engine import in_order
from kb.audit.project import audit_all, dialect_texts, project_around
from kb.audit.selection import is_suppressed
from kb.cli.output import note
from kb.config.model import AuditSettings, Config, Source
from kb.errors import KbError
from kb.model.results.audit import Audit, Finding

if TYPE_CHECKING:
    from ingest.standalone import Standalone


@dataclass(frozen=True, slots=True)
class Audited:
    audit: Audit
    settings: AuditSettings
    dialects: dict[str, str]
    sources: dict[str, Source]
    folders: dict[str, Path]  # By source. Under "" is the folder for files in none.
    files: set[tuple[str, str]] | None = None  # None for a whole project.

    def file_of(self, finding: Finding) -> Path:
        return Path(os.path.normpath(self.folders[finding.source or ""] / finding.path))

    def is_local(self, finding: Finding) -> bool:
        """Whether its file is the user's own, and not a download or an installed package's."""
        source = self.sources.get(finding.source or "")
        return not finding.source or bool(source and source.path and not source.path.endswith(".whl"))

    def place(self, finding: Finding) -> str:
        """A path that an editor opens, or else the source's name and the path inside it."""
        if not self.is_local(finding):
            return f"{finding.source}:{finding.path}"
        return _from_here(self.file_of(finding))


def _from_here(file: Path) -> str:
    with suppress(ValueError):  # On another drive.
        return min(Path(os.path.relpath(file)).as_posix(), file.as_posix(), key=len)
    return file.as_posix()


def audit_project(store: Path, select: Sequence[str], ignore: Sequence[str]) -> Audited:
    project, config = project_around(store)
    settings, dialects = _settings(config, select, ignore), dialect_texts(config, project.folder)
    with kb.KnowledgeBase(store) as base, base._snapshot() as db:
        folders = {source.name: Path(source.folder) for source in base.status().sources}
        return Audited(audit_all(db, settings, dialects), settings, dialects, _by_name(config), folders)


def audit_paths(paths: Sequence[Path], store: Path, select: Sequence[str], ignore: Sequence[str]) -> Audited:
    from ingest.standalone import read_standalone
    from kb.audit.files import audit_files

    project, config = project_around(store)
    standalone, sources = read_standalone(paths, config.sources, project.folder), _by_name(config)
    _report_unread(standalone)
    # In a part of a package, a docstring may be inherited from another file, or attached in one.
    settings = _settings(config, select, [*ignore, *["missing-doc"] * standalone.has_part_of_package])
    dialects = dialect_texts(config, project.folder)
    with ExitStack() as stack:
        db = None
        if sources.keys() & standalone.folders:
            with suppress(KbError):  # A hook must work before the first build, too.
                db = stack.enter_context(stack.enter_context(kb.KnowledgeBase(store))._snapshot())
        audit = audit_files(standalone.corpus, standalone.files, settings, dialects, db)
    # A file in no source is known by its path from here.
    names = {
        (source, path): (source, path) if source in sources else ("", _from_here(standalone.folders[source] / path))
        for source, path in standalone.files
    }
    findings = []
    for finding in audit.findings:
        source, path = names[finding.source or "", finding.path]
        findings.append(replace(finding, source=source or None, path=path))
    audit = replace(audit, findings=in_order(found for found in findings if not is_suppressed(found, (), settings)))
    return Audited(audit, settings, dialects, sources, {"": Path.cwd(), **standalone.folders}, set(names.values()))


def _report_unread(standalone: "Standalone") -> None:
    for problem in standalone.corpus.problems:
        place = _from_here(standalone.folders.get(problem.source, Path()) / problem.path)
        note(f"warning: {place}{f':{problem.line}' if problem.line else ''}: {problem.message}")
    if not standalone.corpus.entries:
        if standalone.corpus.problems:
            raise KbError("none of the files could be read.")
        note("kb: these paths hold no documentation that kb reads.")


def _by_name(config: Config) -> dict[str, Source]:
    return {source.name: source for source in config.sources}


def _settings(config: Config, select: Sequence[str], ignore: Sequence[str]) -> AuditSettings:
    """--select takes the place of both of kb.yaml's lists, and --ignore adds to one."""
    if select:
        return replace(config.audit, select=tuple(select), ignore=tuple(ignore))
    return replace(config.audit, ignore=(*config.audit.ignore, *ignore))
