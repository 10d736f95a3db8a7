"""Auditing a project, a store or a few files, and what follows from the findings: fixes, a baseline and authors."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from kb.audit.baseline import unaccepted
from kb.audit.blame import with_authors
from kb.audit.fixes import fix_files, fixable_files
from kb.audit.inputs import whole
from kb.audit.scope import Scope, audit_files, audit_store, config_around
from kb.config.links import followed
from kb.config.model import Config
from kb.config.project import ProjectPaths
from kb.errors import KbError, Unwritable
from kb.ingest.build import build_in_memory, is_own_store, staleness
from kb.ingest.content import content
from kb.model.results.audit import Audit, ProjectAudit
from kb.project import building, consent, requests
from kb.project.context import Context


@dataclass(frozen=True, slots=True)
class AuditOptions:
    select: Sequence[str]
    ignore: Sequence[str]
    fix: bool
    diff: bool
    baseline: Path | None
    update_baseline: bool
    authors: bool


def audit(context: Context, paths: list[Path], options: AuditOptions) -> ProjectAudit:
    if options.update_baseline and not options.baseline:
        raise KbError("--update-baseline needs a file. Add --baseline FILE.")
    for path in paths if options.fix and not options.diff else ():
        followed(path)  # From here on, a file is known only by its real path.
    found, scope = _audit(context, paths, options)
    patch = ""
    if options.fix or options.diff:
        files = fixable_files(found.findings, scope)
        _check_files(context, files)
        patch = fix_files(files, scope, context.log, write=not options.diff)
        if patch and not options.diff:
            found, scope = _audit(context, paths, options)
    if scope.left_out:
        context.log(scope.left_out)
    findings = found.findings
    if options.baseline and not options.diff:
        findings = unaccepted(findings, options.baseline, scope, context.log, update=options.update_baseline)
    if options.authors and not options.diff:
        findings = with_authors(findings, scope.file_of, context.log)
    else:
        findings = [replace(finding, author=None) if finding.author else finding for finding in findings]
    return ProjectAudit(found.coverage, findings, scope.own_folders, patch, translations=found.translations)


def _audit(context: Context, paths: list[Path], options: AuditOptions) -> tuple[Audit, Scope]:
    if paths:
        return _audit_files(context, paths, options)
    if context.store_file:
        scope = Scope.of(config_around(context.store), context.folder, options.select, options.ignore)
        return audit_store(context.store, scope)
    context.require_own_project(", or check its files with `kb audit .`")
    config = consent.unchecked_config(context)
    consent.check(context, requests.config_requests(replace(config, meaning=False), context.folder))
    scope = replace(Scope.of(config, context.folder, options.select, options.ignore), content=content)
    if _brought_up_to_date(context, config):
        return audit_store(context.store, scope)
    corpus, folders = build_in_memory(context.folder, config, context.progress)
    scope = replace(scope, folders=folders)
    return scope.audit(whole(corpus)), scope


def _brought_up_to_date(context: Context, config: Config) -> bool:
    """Findings on yesterday's files would help nobody. A build with `meaning` needs a model, and an audit does not."""
    if config.meaning:
        return not staleness(context.paths, config).reason
    try:
        building.build(context)
    except (OSError, Unwritable) as error:
        if staleness(context.paths, config).reason:
            context.log(f"note: the store cannot be written, so the sources are audited without it: {error}")
            return False
    return True


def _audit_files(context: Context, paths: list[Path], options: AuditOptions) -> tuple[Audit, Scope]:
    from kb.ingest.standalone import read_standalone

    has_project = context.has_config and not context.instead_of
    config = consent.unchecked_config(context) if has_project else Config()
    if context.store_file:
        config = config_around(context.store)
    # Only the files that were given are read, so nothing is imported or downloaded.
    dialects = [request for one in config.sources for request in requests.dialect_requests(one, context.folder)]
    consent.check(context, dialects)
    _check_files(context, paths)
    built = tuple(one for one in config.sources if one.built and one.path)
    asked = requests.config_requests(Config(sources=built), context.folder)
    consent.check(context, [request for request in asked if request.action == "read"])
    scope = Scope.of(config, context.folder, options.select, options.ignore)
    read = read_standalone(paths, config.sources, context.folder)
    # In a part of a package, a docstring may be inherited from another file, or attached in one.
    scope = scope.without("missing-doc") if read.has_part_of_package else scope
    store = context.store if context.store_file or (has_project and is_own_store(context.paths)) else None
    return audit_files(read.corpus, read.folders, read.files, store, scope, context.log)


def _check_files(context: Context, files: Iterable[Path]) -> None:
    if context.confined:
        folder = context.folder if context.has_config and not context.instead_of else Path.cwd()
        consent.check(context._replace(paths=ProjectPaths(folder)), list(requests.outside(folder, "the audit", files)))
