"""The layouts of an audit: its findings as lines, by file or as a work table, and its coverage."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import count, groupby
from textwrap import indent

from kb.model.results.audit import Audit, Coverage, Finding
from kb.render.blocks import Block, Heading, Item, Line, Note, Paragraph, Span, Table
from kb.render.terminal import aligned, counted

Place = Callable[[Finding], str]
WORK_COLUMNS = ["API", "Problem", "Author", "Assignee", "PR"]
_SEVERITIES = ("error", "warning", "note")
_WORTH_A_TALLY = 10
_SCREENFUL = 30  # Findings. Past that, a terminal shows a few of each rule.
_BASELINE = "--baseline audit-baseline.json"
_REFERENCE = re.compile(r"[@#](?=\w)")


def groups(findings: list[Finding], by_author: bool) -> list[tuple[str, list[Finding]]]:
    """The findings in groups, each with its title. Whoever has most stands first, and what has no author last."""
    if not by_author:
        return [("", findings)] if findings else []
    authors: dict[str | None, list[Finding]] = defaultdict(list)
    for finding in findings:
        authors[finding.author].append(finding)
    ordered = sorted(authors.items(), key=lambda item: (not item[0], -len(item[1]), item[0]))
    return [(f"{author or 'No author'} ({len(own):,})", own) for author, own in ordered]


def report_blocks(audit: Audit, place: Place, *, by_author: bool, by_file: bool, everything: bool) -> Iterator[Block]:
    """A line for each finding, as editors and grep like it, or each file's name once with its findings under it."""
    shown = audit.findings if everything else _sample(audit.findings)
    for title, findings in groups(shown, by_author):
        if title:
            yield Heading(title)
        if by_file:
            yield from (Item(file, [_note(one, by_author) for one in own]) for file, own in groupby(findings, place))
        else:
            yield Paragraph("\n".join(_line(finding, place, by_author) for finding in findings))
    yield from _translation_table(audit)
    yield from map(Paragraph, _closing(audit, len(shown)))


def _line(finding: Finding, place: Place, by_author: bool) -> str:
    author = f" ({finding.author})" if finding.author and not by_author else ""
    line = f"{place(finding)}:{finding.line}: {finding.severity} {finding.rule}: {finding.message}{author}"
    return line.replace("\n", " ")


def _note(finding: Finding, by_author: bool) -> Note:
    author = Span(f"  {finding.author}" if finding.author and not by_author else "", "quiet")
    severity = Span(finding.severity, finding.severity)
    return Note([f"{finding.line}  ", severity, f" {finding.rule}", author], [finding.message])


def work_blocks(audit: Audit, place: Place, *, by_author: bool) -> Iterator[Block]:
    """A table for a team to share out in an issue."""
    yield from _translation_table(audit)
    for title, findings in groups(audit.findings, by_author):
        if title:
            yield Heading(_unlinked(title))
        yield Table(WORK_COLUMNS, [_work_row(finding, place) for finding in findings])
    yield Paragraph(totals(audit))


def summary_blocks(audit: Audit, place: Place, shown: int) -> Iterator[Block]:
    """A job's summary, with that many of the findings, the gravest first."""
    findings = sorted(audit.findings, key=lambda finding: _SEVERITIES.index(finding.severity))[:shown]
    yield Heading("kb audit")
    yield Paragraph(totals(audit) + (f" The first {shown:,} are listed." if audit.findings[shown:] else ""))
    if findings:
        rows: list[list[Line]] = [[one.severity, *_work_row(one, place)[1:3]] for one in findings]
        yield Table(["Severity", *WORK_COLUMNS[1:3]], rows)


def _work_row(finding: Finding, place: Place) -> list[Line]:
    where = Span(f"{place(finding)}:{finding.line}", "name")
    problem = [Span(finding.rule, "name"), Span(f" {_unlinked(finding.message)} "), where]
    return [Span(finding.name or finding.path, "name"), problem, _unlinked(finding.author or ""), "", ""]


def _unlinked(words: str) -> str:
    """The words with a joiner after each @ and #, which in an issue would notify a person or link to another issue."""
    return _REFERENCE.sub("\\g<0>\u2060", words)


def _sample(findings: list[Finding]) -> list[Finding]:
    """The first few of each rule, of the gravest severity that there is."""
    if len(findings) <= _SCREENFUL:
        return findings
    gravest = min((finding.severity for finding in findings), key=_SEVERITIES.index)
    grave = [finding for finding in findings if finding.severity == gravest]
    numbers = {finding.rule: count() for finding in grave}
    each = max(1, _SCREENFUL // 2 // len(numbers))
    return [finding for finding in grave if next(numbers[finding.rule]) < each]


def _closing(audit: Audit, shown: int) -> Iterator[str]:
    tally = Counter((finding.severity, finding.rule) for finding in audit.findings).most_common()
    tally.sort(key=lambda item: _SEVERITIES.index(item[0][0]))
    is_long = len(audit.findings) > _WORTH_A_TALLY
    if is_long:
        yield "\n".join(f"{total:>6,}  {severity:<7}  {rule}" for (severity, rule), total in tally)
    yield f"{totals(audit)}\n{_coverage_line(audit.coverage)}" if audit.coverage.total else totals(audit)
    if is_long:
        yield "\n".join(_next_steps(audit, *tally[0][0], shown))


def _next_steps(audit: Audit, severity: str, rule: str, shown: int) -> Iterator[str]:
    """The commands to run next. `rule` has the most findings of the gravest severity."""
    steps = [(f"--select {rule}", "lists the findings of one rule")]
    if shown < len(audit.findings):
        steps.append(("--all", f"lists all {len(audit.findings):,}; {shown:,} are shown above"))
    if any(finding.fixable for finding in audit.findings):
        steps.append(("--fix", "fixes the formatting"))
    if severity == "error":
        steps.append((f"{_BASELINE} --update-baseline", "accepts today's findings"))
        steps.append((_BASELINE, "then fails only on new ones"))
    yield "Next:"
    yield indent(aligned([[f"kb audit {flags}", f"# {does}"] for flags, does in steps]), "  ")
    yield "To lower a rule's severity or turn it off, set audit.severity or audit.ignore in kb.yaml."


def totals(audit: Audit) -> str:
    counts = Counter(finding.severity for finding in audit.findings)
    said = ", ".join(counted(counts[one], one) for one in _SEVERITIES if counts[one]) or "No findings"
    fixable = sum(finding.fixable for finding in audit.findings)
    return f"{said}. --fix can fix {fixable:,}." if fixable else f"{said}."


def _coverage_line(coverage: Coverage) -> str:
    languages = ", ".join(f"{name} {_share(part, coverage.total)}" for name, part in coverage.languages.items())
    documented = f"{coverage.documented:,} of {counted(coverage.total, 'API')} ({coverage.percent}%)"
    return f"Documented: {documented}" + (f"; {languages}." if languages else ".")


def _translation_table(audit: Audit) -> Iterator[Block]:
    rows = []
    for one in audit.translations:
        done = f"{one.translated:,} of {counted(one.total, 'API' if one.kind == 'api' else 'page')}"
        rows.append([one.language, done, _share(one.translated, one.total), f"{one.behind:,}", f"{one.not_known:,}"])
    if rows:
        yield Table(["Language", "Translated", "Share", "Behind", "Not known"], rows)


def coverage_rows(coverage: Coverage) -> list[list[str]]:
    parts = [(module.module, module.total, module.documented, module.languages) for module in coverage.modules]
    if parts:
        parts.append(("Total", coverage.total, coverage.documented, coverage.languages))
    rows = [
        [name, str(total), _share(documented, total), *(_share(counts.get(x, 0), total) for x in coverage.languages)]
        for name, total, documented, counts in parts
    ]
    return [["Module", "APIs", "Documented", *coverage.languages], *rows]


def coverage_block(coverage: Coverage) -> Block:
    header, *rows = coverage_rows(coverage)
    return Table(header, rows) if coverage.total else Paragraph("There are no APIs to count.")


def _share(part: int, total: int) -> str:
    return f"{part * 1000 // total / 10}%"
