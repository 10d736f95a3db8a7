"""From some code to the plan for porting it, and the patch."""

import os
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from kb.code.pyrefly import Libraries
from kb.code.references import CodeFile
from kb.code.scanner import scan_files
from kb.errors import KbError, Unreadable
from kb.model.records import Problem
from kb.names.dotted import library_of
from kb.port.catalogue import Catalogue, Match
from kb.port.patch import file_patch
from kb.port.porter import PortedFile, Porter
from kb.port.results import Effort, PortResult, PortSummary, PortWarning, Use, UsedApi
from kb.store.connections import reading
from kb.store.filters import Values, listed
from kb.store.mappings import mapped_apis


def plan_port(
    store: Path, files: Sequence[CodeFile], problems: list[Problem], found: Libraries, source: Values, diff: bool
) -> PortResult:
    """Plan a port. With `source`, only its mappings count. `problems` are those of files that could not be read."""
    sources = listed(source)
    with reading(store) as db:
        lacking = [f'the source "{name}"' for name in sources if not mapped_apis(db, [name])]
        if lacking or not mapped_apis(db, sources):
            where = lacking[0] if lacking else "this project"
            raise KbError(f"{where} has no mappings. Add a folder of mapping documents with kb add.")
        scanned = scan_files(files)
        imported = {library_of(each.name) for one in scanned for each in one.imports}
        catalogue = Catalogue(db, sources, imported, found)
        ported = list(map(Porter(catalogue).port, catalogue.with_types(scanned)))
    problems = [*problems, *(problem for one in scanned for problem in one.problems)]
    patch = _patch(ported, catalogue.libraries, problems) if diff else None
    groups: dict[tuple[bool, str], list[tuple[Match, Use]]] = defaultdict(list)
    for match, use in (pair for file in ported for pair in file.uses):
        groups[match.likely, match.name].append((match, use))
    certain, likely = (_ranked(_used_api(group) for key, group in groups.items() if key[0] == flag) for flag in (0, 1))
    summary = PortSummary(
        files=sum(not one.problems or one.file.is_notebook for one in scanned),
        apis=_counts(api.effort for api in certain),
        uses=_counts(use.effort for api in certain for use in api.uses),
        likely_uses=_counts(use.effort for api in likely for use in api.uses),
        not_installed=sorted(catalogue.not_installed - sys.stdlib_module_names),
    )
    warnings = [PortWarning(one.path, one.line, one.message) for one in sorted(problems, key=lambda one: one.path)]
    return PortResult(summary, certain, likely, warnings, patch)


def _patch(files: list[PortedFile], libraries: frozenset[str], problems: list[Problem]) -> str:
    parts = []
    for file in (file for file in files if any(file.pieces.values())):
        source = file.scanned.file
        try:
            if source.is_notebook:
                raise Unreadable("notebooks are not patched. Run kb port without --diff to see what to change.")
            if not Path(os.path.realpath(source.path)).is_relative_to(os.path.realpath(os.curdir)):
                raise Unreadable("outside the current folder, where git apply cannot reach. Run kb port from above it.")
            parts.append(file_patch(file, libraries))
        except Unreadable as error:
            problems.append(Problem(source.path, None, str(error)))
    return b"".join(parts).decode("utf-8", "surrogateescape")


def _used_api(group: list[tuple[Match, Use]]) -> UsedApi:
    uses = sorted((use for _, use in group), key=lambda use: (use.effort.rank, use.path, use.cell or 0, use.line))
    return UsedApi(group[0][0].name, uses[0].effort, uses, group[0][0].mappings)


def _ranked(apis: Iterable[UsedApi]) -> list[UsedApi]:
    return sorted(apis, key=lambda api: (api.effort.rank, -sum(use.effort is api.effort for use in api.uses), api.name))


def _counts(efforts: Iterable[Effort]) -> dict[str, int]:
    counts = Counter(efforts)
    return {effort.value: counts[effort] for effort in Effort}
