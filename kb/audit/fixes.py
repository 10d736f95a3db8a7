"""Mending the mechanical faults of a mapping document, and no other byte of it."""

import difflib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from kb.audit.engine import as_finding
from kb.audit.mapping.source_text import read_source_text
from kb.audit.selection import is_suppressed, selected_rules
from kb.config.model import AuditSettings
from kb.errors import KbError
from kb.mappings.dialect import Dialect
from kb.model.results.audit import Finding

_LINE_END = re.compile(r"(\r\n|\r|\n)")
_MOST_PASSES = 10  # Two faults of one line take a pass each.


@dataclass(frozen=True, slots=True)
class Mended:
    before: str
    after: str
    data: bytes
    faults: int

    def diff(self, path: str) -> str:
        before, after = (re.findall(r"[^\n]*\n|[^\n]+", text) for text in (self.before, self.after))
        lines = difflib.unified_diff(before, after, f"a/{path}", f"b/{path}")
        return "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)


def mend(file: Path, encoding: str, like: Finding, settings: AuditSettings, dialects: Sequence[Dialect]) -> Mended:
    """The file is read and checked anew, so an edit since the audit does no harm. `like` is any finding in it."""
    data = file.read_bytes()
    before = data.decode(encoding)
    if before.encode(encoding) != data:
        raise KbError(
            f"{file}: saving it as {encoding} would change other bytes. Mend it by hand, or save it as UTF-8."
        )
    mark = "\ufeff" if before.startswith("\ufeff") else ""
    parts = _LINE_END.split(before.removeprefix(mark))
    lines, faults = parts[::2], 0
    for _ in range(_MOST_PASSES):
        if not (count := _one_pass(lines, like, settings, dialects)):
            break
        faults += count
    parts[::2] = lines
    after = mark + "".join(parts)
    return Mended(before, after, after.encode(encoding), faults)


def _one_pass(lines: list[str], like: Finding, settings: AuditSettings, dialects: Sequence[Dialect]) -> int:
    written = read_source_text("\n".join(lines), dialects)
    count = 0
    for rule in selected_rules(settings):
        for fault in rule.document(written) if rule.document and written else ():
            finding = as_finding(rule, fault, like.name, like.source, like.path)
            is_current = all(lines[edit.line - 1] == edit.old for edit in fault.edits)
            if fault.edits and is_current and not is_suppressed(finding, (), settings):
                count += 1
                for edit in fault.edits:
                    lines[edit.line - 1] = edit.new
    return count
