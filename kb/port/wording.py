"""What every layout of a port's report says."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from kb.code.parsing import parse_python
from kb.port.results import Effort, PortResult, Step, Use, UsedApi
from kb.render.mapping_wording import category_text
from kb.render.terminal import counted

_CODE_CHARS = 200
TITLES = {
    Effort.NO_EQUIVALENT: "No equivalent",
    Effort.UNKNOWN: "Unknown",
    Effort.REWRITE: "Needs a rewrite",
    Effort.DIRECT: "Ports directly",
}


def totals(result: PortResult) -> str:
    uses, files = counted(sum(result.summary.uses.values()), "use"), counted(result.summary.files, "file")
    return f"{uses} of {counted(len(result.apis), 'API')} in {files}"


def patch_totals(result: PortResult) -> str:
    uses = [use for api in result.apis for use in api.uses]
    done, likely = sum(use.replacement is not None for use in uses), sum(result.summary.likely_uses.values())
    guessed = f" The patch skips {counted(likely, 'likely use')}, on values of unknown type." if likely else ""
    rest = " kb port without --diff says what is left to do." if likely or done < len(uses) else ""
    return f"kb is sure of {done:,} of {counted(len(uses), 'use')}.{guessed}{rest}"


def replacements(uses: list[Use], most: int) -> list[str]:
    """Such as "old.f(x, dim=1) → new.f(x, axis=1)", each on one line."""
    lines = dict.fromkeys(f"{use.code} → {one_line(use.replacement)}" for use in uses if use.replacement and use.edits)
    return list(lines)[:most]


def one_line(code: str) -> str:
    with suppress(SyntaxError, ValueError, RecursionError):
        code = "; ".join(ast.unparse(parse_python(code)).split("\n"))
    code = " ".join(code.split())
    return code if len(code) <= _CODE_CHARS else code[: _CODE_CHARS - 1] + "…"


def summary_rows(result: PortResult) -> list[list[str]]:
    """The summary's table, with a header, from the least work to the most."""
    summary = result.summary
    total = sum(summary.uses.values()) or 1
    rows = [["", "APIs", "uses", "share", "likely uses"]]
    for effort in (Effort.DIRECT, Effort.REWRITE, Effort.NO_EQUIVALENT, Effort.UNKNOWN):
        uses = summary.uses[effort]
        share = "<1%" if 0 < uses * 100 < total else f"{uses / total:.0%}"
        rows.append(
            [TITLES[effort], f"{summary.apis[effort]:,}", f"{uses:,}", share, f"{summary.likely_uses[effort]:,}"]
        )
    return rows


def sections(result: PortResult) -> Iterator[tuple[str, Effort, list[UsedApi]]]:
    for apis, prefix in ((result.apis, ""), (result.likely, "Likely, by the member's name alone: ")):
        for effort, title in TITLES.items():
            if members := [api for api in apis if api.effort is effort]:
                yield prefix + (title.lower() if prefix else title), effort, members


def api_cells(api: UsedApi) -> list[str]:
    """Name, how often, equivalent and category. "2 of 9" says that the other uses are easier."""
    hardest = sum(use.effort is api.effort for use in api.uses)
    count = f"{hardest} of {len(api.uses)}" if hardest < len(api.uses) else str(hardest)
    if not api.mappings:
        return [api.name, count, api.uses[0].replacement or "-", "no mapping"]
    return [api.name, count, api.mappings[0].target_api or "-", category_text(api.mappings[0])]


def tasks(api: UsedApi) -> list[tuple[Step | None, list[Use]]]:
    """Each step with the uses that need it, hardest first, and last the uses that need none."""
    uses: dict[Step | None, list[Use]] = defaultdict(list)
    for use in api.uses:
        for step in use.steps:
            uses[step].append(use)
        if not use.steps:
            uses[None].append(use)
    return sorted(uses.items(), key=lambda task: task[0].effort.rank if task[0] else len(Effort))


def places(uses: list[Use], most: int | None = None) -> str:
    """Such as "a.py:3, 9; b.py:14 and 2 more"."""
    spots = list(
        dict.fromkeys((use.path, use.line, use.cell) for use in sorted(uses, key=lambda use: (use.path, use.line)))
    )
    lines: dict[str, list[str]] = defaultdict(list)
    for path, line, cell in spots[:most]:
        lines[path].append(f"{line} (cell {cell})" if cell else str(line))
    more = f" and {len(spots) - most} more" if most and len(spots) > most else ""
    return "; ".join(f"{path}:{', '.join(numbers)}" for path, numbers in lines.items()) + more
