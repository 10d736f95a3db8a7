"""Checking a user's files against the project's environment and its store."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from kb.code.checker import own_roots
from kb.code.checking import check_files, imported_by, scan_snippet
from kb.code.findings import Findings
from kb.code.pyrefly import Libraries
from kb.code.references import CodeFile
from kb.code.scanner import scan
from kb.code.unknown_names import Known
from kb.errors import KbError, Unbuilt
from kb.ingest.code_files import gather_code
from kb.ingest.sources.environment import Environment
from kb.ingest.sources.environment_choice import environments
from kb.model.records import Problem
from kb.names.resolver import Resolver
from kb.names.table import MemoryTable
from kb.project import freshness, look_ups
from kb.project.context import Context
from kb.project.unconfigured import covering, store_of
from kb.store.connections import reading
from kb.store.overviews import source_folders

STANDARD_INPUT = "<stdin>"


def surroundings(context: Context, files: Sequence[CodeFile]) -> tuple[Path, Environment | None, Libraries]:
    folder = context.repository or (context.folder if context.has_config and not context.instead_of else Path.cwd())
    libraries = Libraries(roots=own_roots(files))
    if environment := next(environments(folder), None):
        hooked = (place.parent for place in environment.hooked_modules().values())
        standard = environment.standard_library
        outside = [one for one in environment.search_path if not standard or standard not in (one, one.parent)]
        sites = list(dict.fromkeys([*outside, *environment.sites, *hooked]))
        libraries = replace(libraries, sites=sites, python=environment.short_version or libraries.python)
    return folder, environment, libraries


def check(context: Context, paths: Sequence[Path], code: str | None) -> Findings:
    files, problems = gather_code(paths) if paths else ([], [])
    scanned = [*map(scan, files), *([] if code is None else [scan_snippet(code, lambda name: None, STANDARD_INPUT)])]
    _, environment, libraries = surroundings(context, files)
    if context.repository and not covering(context).store.exists():
        context = _with_libraries(context, imported_by(scanned) - sys.stdlib_module_names, libraries)
    try:
        base = look_ups.opened(context, thorough=True)
    except Unbuilt:
        found = check_files(scanned, Known(Resolver(MemoryTable()), lambda name: None, libraries), {}, context.code)
    else:
        with base, base._snapshot() as db:
            known = replace(base._known(db), libraries=libraries)
            found = check_files(scanned, known, source_folders(db), context.code)
    found.problems += problems
    if found.not_found and not found.libraries:
        where = f"the environment {environment.folder}" if environment else "this project, which has no environment"
        message = f"none of its libraries is installed in {where}. Activate the environment that has them."
        found.problems.append(Problem(", ".join(map(str, paths)) or STANDARD_INPUT, None, message))
    return found


def _with_libraries(context: Context, imported: set[str], libraries: Libraries) -> Context:
    """A store of the libraries that checked code has imported so far. Only one that it lacks makes it build."""
    own, stored = store_of(context, ("checked-code",)), set[str]()
    with suppress(KbError), reading(own.store) as db:
        stored.update(source_folders(db))
    wanted = set(filter(libraries.is_installed, imported | stored))
    if wanted != stored:
        freshness.forget(own)
    return own._replace(packages=tuple(sorted(wanted))) if wanted else context._replace(repository=None)
