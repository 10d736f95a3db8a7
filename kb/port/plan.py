"""From a scan of some code to the plan for porting it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from kb.base import KnowledgeBase
from kb.code.references import CodeFile, Reference
from kb.code.scanner import scan_files
from kb.errors import KbError, NotFound
from kb.model.records import Problem
from kb.model.results.mappings import Mapping
from kb.names.dotted import library_of
from kb.port.catalogue import Catalogue, Match
from kb.port.results import Effort, PortResult, PortSummary, PortWarning, Use, UsedApi
from kb.port.steps import steps_for
from kb.render.mapping_wording import is_from


def plan_port(
    base: KnowledgeBase, files: Sequence[CodeFile], problems: Sequence[Problem], source: str | None = None
) -> PortResult:
    """With `source`, only that source's mappings count."""
    names = [entry.name for entry in base.entries(kind="mapping", source=source).entries if entry.name]
    if not names:
        where = f'the source "{source}"' if source else "this project"
        raise KbError(f"{where} has no mappings to port by. Add a folder of mapping documents with kb add.")
    scanned = scan_files(files)
    libraries = frozenset(library_of(found.name) for one in scanned for found in one.imports)
    catalogue = Catalogue(names, lambda name: _mappings_from(base, name, source), libraries)
    groups: dict[tuple[bool, str], list[tuple[Match, Reference, str]]] = defaultdict(list)
    for one in scanned:
        for reference in one.references:
            if match := catalogue.match(reference):
                groups[match.likely, match.name].append((match, reference, one.file.path))
    certain, likely = (_ranked(_used_api(group) for key, group in groups.items() if key[0] == flag) for flag in (0, 1))
    summary = PortSummary(
        files=sum(not one.problems or one.file.cells[0].number is not None for one in scanned),
        apis=_counts(api.effort for api in certain),
        uses=_counts(use.effort for api in certain for use in api.uses),
        likely_uses=_counts(use.effort for api in likely for use in api.uses),
    )
    every = sorted([*problems, *(problem for one in scanned for problem in one.problems)], key=lambda one: one.path)
    return PortResult(summary, certain, likely, [PortWarning(one.path, one.line, one.message) for one in every])


def _mappings_from(base: KnowledgeBase, name: str, source: str | None) -> list[Mapping]:
    try:
        result = base.map(name)
    except NotFound:
        return []
    if result.name != name:  # Code is exact: torch.relu is not torch.ReLU.
        return []
    return [mapping for mapping in result.mappings if is_from(mapping, name) and source in (None, mapping.source)]


def _used_api(group: list[tuple[Match, Reference, str]]) -> UsedApi:
    uses = sorted((_use(*pair) for pair in group), key=lambda use: (use.effort.rank, use.path, use.cell or 0, use.line))
    return UsedApi(group[0][0].name, uses[0].effort, uses, group[0][0].mappings)


def _use(match: Match, reference: Reference, path: str) -> Use:
    steps = steps_for(match.mappings[0], reference.arguments if match.whole else None) if match.mappings else []
    effort = steps[0].effort if steps else Effort.DIRECT if match.mappings else Effort.UNKNOWN
    return Use(path, reference.line, reference.cell.number, reference.code, effort, steps)


def _ranked(apis: Iterable[UsedApi]) -> list[UsedApi]:
    return sorted(apis, key=lambda api: (api.effort.rank, -sum(use.effort is api.effort for use in api.uses), api.name))


def _counts(efforts: Iterable[Effort]) -> dict[str, int]:
    counts = Counter(efforts)
    return {effort.value: counts[effort] for effort in Effort}
