"""Checking a user's files against the project's environment and its store."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from kb.code.bodies import Bodies
from kb.code.checker import own_roots
from kb.code.checking import check_files, imported_by, scan_snippet
from kb.code.findings import Findings
from kb.code.pyrefly import Libraries
from kb.code.references import CodeFile
from kb.code.scanner import scan
from kb.code.unknown_names import Known
from kb.config.model import Source
from kb.errors import Unbuilt
from kb.ingest.code_files import gather_code
from kb.ingest.corpus import python_files
from kb.ingest.python.bodies import SourceBodies
from kb.ingest.sources.environment import Environment
from kb.ingest.sources.environment_choice import environments
from kb.ingest.sources.locate import locate
from kb.ingest.survey import survey
from kb.model.records import Problem
from kb.names.resolver import Resolver
from kb.names.table import MemoryTable
from kb.project import look_ups
from kb.project.context import Context
from kb.project.unconfigured import covering, store_of
from kb.store.connections import reading
from kb.store.corpus import api_reader
from kb.store.names import resolver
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
    folder, environment, libraries = surroundings(context, files)

    @cache
    def bodies(library: str) -> Bodies:
        if not environment or not libraries.is_installed(library):
            return Bodies()
        source = Source(library, package=library)
        return SourceBodies(lambda: python_files(survey(source, locate(source, folder), folder)))

    if context.repository and not covering(context).store.exists():  # Only what the code imports is read.
        wanted = tuple(sorted(filter(libraries.is_installed, imported_by(scanned) - sys.stdlib_module_names)))
        context = store_of(context, wanted) if wanted else context._replace(repository=None)
    context = covering(context)
    try:
        look_ups.opened(context, thorough=True).close()
    except Unbuilt:
        found = check_files(
            scanned, Known(Resolver(MemoryTable.of_entries([])), lambda name: None, libraries, bodies), {}
        )
    else:
        with reading(context.store) as db:
            found = check_files(scanned, Known(resolver(db), api_reader(db), libraries, bodies), source_folders(db))
    found.problems += problems
    if found.not_found and not found.libraries:
        where = f"the environment {environment.folder}" if environment else "this project, which has no environment"
        message = f"none of its libraries is installed in {where}. Activate the environment that has them."
        found.problems.append(Problem(", ".join(map(str, paths)) or STANDARD_INPUT, None, message))
    return found
