"""An audit as text, and as GitHub's annotations."""

from __future__ import annotations

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from kb.model.results.audit import Audit, Coverage, Finding
from kb.render.terminal import aligned, counted, harmless

if TYPE_CHECKING:
    from rich.console import RenderableType

Place = Callable[[Finding], str]
_STYLES = {"error": "bold red", "warning": "yellow", "note": "cyan"}
_WORTH_A_TALLY = 10
_SCREENFUL = 30  # Findings. Past that, a terminal shows a few of each rule.
_BASELINE = "--baseline audit-baseline.json"
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = {**_IN_MESSAGE, **str.maketrans({":": "%3A", ",": "%2C"})}


def groups(findings: list[Finding], by_author: bool) -> list[tuple[str, list[Finding]]]:
    """Each with its title. Whoever has most stands first, and what has no author last."""
    if not by_author:
        return [("", findings)] if findings else []
    authors: dict[str | None, list[Finding]] = defaultdict(list)
    for finding in findings:
        authors[finding.author].append(finding)
    ordered = sorted(authors.items(), key=lambda item: (not item[0], -len(item[1]), item[0]))
    return [(f"{author or 'No author'} ({len(own):,})", own) for author, own in ordered]


def report_text(audit: Audit, place: Place, by_author: bool) -> str:
    """A line for each finding, as editors and grep like it."""
    paragraphs = [
        "\n".join([title] * bool(title) + [_line(finding, place, with_author=not by_author) for finding in findings])
        for title, findings in groups(audit.findings, by_author)
    ]
    return "\n\n".join([*paragraphs, *_closing(audit, len(audit.findings))])


def _line(finding: Finding, place: Place, *, with_author: bool) -> str:
    author = f" ({finding.author})" if finding.author and with_author else ""
    line = f"{place(finding)}:{finding.line}: {finding.severity} {finding.rule}: {finding.message}{author}"
    return line.replace("\n", " ")


def report_view(audit: Audit, place: Place, by_author: bool, *, everything: bool) -> RenderableType:
    """Each file's name once, with its findings under it."""
    from rich.console import Group
    from rich.padding import Padding
    from rich.text import Text

    parts: list[RenderableType] = []
    shown = audit.findings if everything else _sample(audit.findings)
    for title, findings in groups(shown, by_author):
        parts += [Text(harmless(title), "bold reverse")] * bool(title)
        last = None
        for finding in findings:
            if (file := place(finding)) != last:
                parts += [Text()] * bool(last) + [Text(harmless(file), "bold")]
                last = file
            author = f"  {finding.author}" if finding.author and not by_author else ""
            head = (f"{finding.line:>5}  ", (finding.severity, _STYLES[finding.severity]), f" {finding.rule}")
            parts.append(Text.assemble(*head, (harmless(author), "dim")))
            parts.append(Padding(Text(harmless(finding.message)), (0, 0, 0, 7), expand=False))
        parts.append(Text())
    return Group(*parts, Text("\n\n".join(_closing(audit, len(shown)))))


def _sample(findings: list[Finding]) -> list[Finding]:
    """The first few of each rule, of the gravest severity that there is."""
    if len(findings) <= _SCREENFUL:
        return findings
    gravest = next(severity for severity in _STYLES if any(finding.severity == severity for finding in findings))
    counts: Counter[str] = Counter()
    each = max(1, _SCREENFUL // 2 // len({finding.rule for finding in findings if finding.severity == gravest}))
    shown = []
    for finding in (finding for finding in findings if finding.severity == gravest):
        counts[finding.rule] += 1
        shown += [finding] * (counts[finding.rule] <= each)
    return shown


def _closing(audit: Audit, shown: int) -> Iterator[str]:
    tally = Counter((finding.severity, finding.rule) for finding in audit.findings).most_common()
    tally.sort(key=lambda item: list(_STYLES).index(item[0][0]))
    is_long = len(audit.findings) > _WORTH_A_TALLY
    if is_long:
        yield "\n".join(f"{count:>6,}  {severity:<7}  {rule}" for (severity, rule), count in tally)
    yield f"{totals(audit)}\n{_coverage_line(audit.coverage)}" if audit.coverage.total else totals(audit)
    if is_long:
        yield "\n".join(_next_steps(audit, *tally[0][0], shown))


def _next_steps(audit: Audit, severity: str, rule: str, shown: int) -> Iterator[str]:
    """`rule` has the most findings of the gravest severity."""
    steps = [(f"--select {rule}", "lists the findings of one rule")]
    if shown < len(audit.findings):
        steps.append(("--all", f"lists all {len(audit.findings):,}; {shown:,} are shown above"))
    if any(finding.fixable for finding in audit.findings):
        steps.append(("--fix", "fixes the formatting"))
    if severity == "error":
        steps.append((f"{_BASELINE} --update-baseline", "accepts today's findings"))
        steps.append((_BASELINE, "then fails only on new ones"))
    yield "Next:"
    yield from (
        f"  {line}" for line in aligned([[f"kb audit {flags}", f"# {does}"] for flags, does in steps]).split("\n")
    )
    yield "To lower a rule's severity or turn it off, set audit.severity or audit.ignore in kb.yaml."


def totals(audit: Audit) -> str:
    counts = Counter(finding.severity for finding in audit.findings)
    said = ", ".join(counted(counts[severity], severity) for severity in _STYLES if counts[severity]) or "No findings"
    fixable = sum(finding.fixable for finding in audit.findings)
    return f"{said}." + f" --fix can fix {fixable:,}." * bool(fixable)


def _coverage_line(coverage: Coverage) -> str:
    languages = ", ".join(f"{name} {_share(count, coverage.total)}" for name, count in coverage.languages.items())
    documented = f"{coverage.documented:,} of {counted(coverage.total, 'API')} ({coverage.percent}%)"
    return f"Documented: {documented}" + (f"; {languages}." if languages else ".")


def coverage_rows(coverage: Coverage) -> list[list[str]]:
    parts = [(module.module, module.total, module.documented, module.languages) for module in coverage.modules]
    parts += [("Total", coverage.total, coverage.documented, coverage.languages)] * bool(parts)
    rows = [
        [name, str(total), _share(documented, total), *(_share(counts.get(x, 0), total) for x in coverage.languages)]
        for name, total, documented, counts in parts
    ]
    return [["Module", "APIs", "Documented", *coverage.languages], *rows]


def coverage_text(coverage: Coverage) -> str:
    return aligned(coverage_rows(coverage), header=True) if coverage.total else "There are no APIs to count."


def _share(count: int, total: int) -> str:
    return f"{count * 1000 // total / 10}%"


def github_text(audit: Audit, place: Place) -> str:
    """GitHub wants each path from the top of the checkout, whichever folder the step runs in."""
    top = Path(os.environ.get("GITHUB_WORKSPACE") or ".").resolve()
    lines = []
    for finding in audit.findings:
        file = Path(place(finding)).resolve()
        path = file.relative_to(top).as_posix() if file.is_relative_to(top) and file.exists() else place(finding)
        level = "notice" if finding.severity == "note" else finding.severity
        where = f"file={path.translate(_IN_PROPERTY)},line={finding.line},title={finding.rule}"
        lines.append(f"::{level} {where}::{finding.message.translate(_IN_MESSAGE)}")
    return "\n".join([*lines, totals(audit)])
