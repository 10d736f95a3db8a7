"""An audit for other programs: GitHub's annotations, and a spreadsheet's CSV."""

import csv
import io
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from kb.audit.report import WORK_COLUMNS, Place, groups, summary_blocks, totals
from kb.model.results.audit import Audit
from kb.render.markdown_blocks import Renderer
from kb.render.terminal import printable

_SUMMARY_BYTES = 900_000
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = {**_IN_MESSAGE, **str.maketrans({":": "%3A", ",": "%2C"})}


def work_rows(audit: Audit, place: Place, by_author: bool) -> Iterator[list[str]]:
    yield WORK_COLUMNS
    for _, findings in groups(audit.findings, by_author):
        for one in findings:
            problem = f"{one.rule}: {one.message} ({place(one)}:{one.line})"
            yield [one.name or one.path, problem, one.author or "", "", ""]


def csv_text(rows: Iterable[Iterable[str]], *, marked: bool) -> str:
    """Rows as CSV. With `marked`, it starts with a byte-order mark, without which Excel garbles all but ASCII."""
    text = io.StringIO()
    cells = ([f"'{cell}" if _FORMULA.match(cell) else cell for cell in map(printable, row)] for row in rows)
    csv.writer(text, lineterminator="\n").writerows(cells)
    return ("\ufeff" if marked else "") + text.getvalue()


def write_job_summary(audit: Audit, place: Place) -> None:
    """GitHub shows ten annotations of a kind for a step, and a summary of up to 1 MiB."""
    if file := os.environ.get("GITHUB_STEP_SUMMARY"):
        shown = len(audit.findings)
        while len(data := Renderer().page(summary_blocks(audit, place, shown)).encode()) > _SUMMARY_BYTES:
            shown //= 2
        with Path(file).open("ab") as summary:
            summary.write(b"\n" + data + b"\n")


def github_text(audit: Audit, place: Place) -> str:
    levels = {"error": "error", "warning": "warning", "note": "notice"}
    lines = (annotation(levels[one.severity], place(one), one.line, one.rule, one.message) for one in audit.findings)
    return "\n".join([*lines, totals(audit)])


def annotation(level: str, path: str, line: int, title: str, message: str) -> str:
    """GitHub wants each path from the top of the checkout, whichever folder the step runs in."""
    top, file = Path(os.environ.get("GITHUB_WORKSPACE") or ".").resolve(), Path(path).resolve()
    path = file.relative_to(top).as_posix() if file.is_relative_to(top) and file.exists() else path
    return f"::{level} file={path.translate(_IN_PROPERTY)},line={line},title={title}::{message.translate(_IN_MESSAGE)}"
