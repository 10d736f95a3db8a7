"""An audit as a work table, for a team to share out: in Markdown for an issue, or in CSV for a spreadsheet."""

import csv
import io
import re

from kb.audit.report import Place, coverage_rows, groups, totals
from kb.model.results.audit import Audit, Finding
from kb.render.markdown import code, escape, table
from kb.render.terminal import harmless

_COLUMNS = ["API", "Problem", "Author", "Assignee", "PR"]
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
# In an issue, these would notify a person or link to another issue.
_REFERENCE = re.compile(r"[@#](?=\w)")


def work_rows(audit: Audit, place: Place, by_author: bool) -> list[list[str]]:
    findings = [finding for _, own in groups(audit.findings, by_author) for finding in own]
    rows = [
        [f.name or f.path, f"{f.rule}: {f.message} ({place(f)}:{f.line})", f.author or "", "", ""] for f in findings
    ]
    return [_COLUMNS, *rows]


def csv_text(rows: list[list[str]], *, marked: bool) -> str:
    """With `marked`, it starts with a byte-order mark, without which Excel garbles all but ASCII."""
    text = io.StringIO()
    cells = ([f"'{cell}" if _FORMULA.match(cell) else cell for cell in map(harmless, row)] for row in rows)
    csv.writer(text, lineterminator="\n").writerows(cells)
    return "\ufeff" * marked + text.getvalue()


def work_markdown(audit: Audit, place: Place, by_author: bool) -> str:
    blocks = []
    for title, findings in groups(audit.findings, by_author):
        blocks += [f"## {_text(title)}"] * bool(title)
        blocks.append(table([_COLUMNS, *(_row(finding, place) for finding in findings)]))
    return "\n\n".join([*blocks, totals(audit)])


def _row(finding: Finding, place: Place) -> list[str]:
    problem = f"{code(finding.rule)} {_text(finding.message)} {code(f'{place(finding)}:{finding.line}')}"
    return [code(finding.name or finding.path), problem, _text(finding.author or ""), "", ""]


def _text(words: str) -> str:
    return _REFERENCE.sub("\\g<0>\u2060", escape(words))


def coverage_markdown(audit: Audit) -> str:
    return table([[*map(escape, row)] for row in coverage_rows(audit.coverage)])
