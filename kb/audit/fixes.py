"""Fixing the mechanical faults of mapping documents, and no other byte of them."""

import difflib
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from kb.atomic import write_atomically
from kb.audit.engine import as_finding
from kb.audit.rules import is_suppressed, selected_rules
from kb.audit.scope import Scope
from kb.audit.source_text import read_source_text
from kb.config.links import followed
from kb.globs import encoding_of
from kb.mappings.dialect import dialects
from kb.model.results.audit import Finding, from_here
from kb.render.terminal import counted

_LINE_END = re.compile(r"(\r\n|\r|\n)")
_MOST_PASSES = 10  # Two faults of one line take a pass each.


@dataclass(frozen=True, slots=True)
class _Fix:
    before: str
    after: str
    encoding: str
    faults: int


def fixable_files(findings: Iterable[Finding], scope: Scope) -> dict[Path, Finding]:
    """Each of the user's own files that has something to fix, with one of its findings."""
    own = scope.own_folders
    return {scope.file_of(found): found for found in findings if found.fixable and (found.source or "") in own}


def fix_files(files: dict[Path, Finding], scope: Scope, log: Callable[[str], object], *, write: bool) -> str:
    """Return the changes as a patch. A file that cannot be fixed is a warning."""
    patch: list[str] = []
    faults = []
    for file, like in files.items():
        try:
            fix = _fixed(file, like, scope)
            if fix.faults and write:
                write_atomically(followed(file), fix.after.encode(fix.encoding))
        except OSError as error:
            log(f"warning: {from_here(file)} was not fixed: {error.strerror}.")
        except UnicodeError:
            log(f"warning: {from_here(file)} was not fixed: its encoding would change other bytes. Save it as UTF-8.")
        else:
            patch += _diff(fix, from_here(file))
            faults.append(fix.faults)
    done = "Fixed" if write else "--fix would fix"
    log(f"{done} {counted(sum(faults), 'finding')} in {counted(sum(map(bool, faults)), 'file')}.")
    return "".join(patch)


def _fixed(file: Path, like: Finding, scope: Scope) -> _Fix:
    """The file is read and checked anew, so an edit since the audit does no harm. `like` is any finding in it."""
    source = scope.sources.get(like.source or "")
    data, encoding = file.read_bytes(), encoding_of(like.path, source.encoding if source else None) or "utf-8"
    before = data.decode(encoding)
    if before.encode(encoding) != data:
        raise UnicodeError
    mark = "\ufeff" if before.startswith("\ufeff") else ""
    parts = _LINE_END.split(before.removeprefix(mark))
    lines, faults = parts[::2], 0
    for _ in range(_MOST_PASSES):
        if not (count := _one_pass(lines, like, scope)):
            break
        faults += count
    parts[::2] = lines
    return _Fix(before, mark + "".join(parts), encoding, faults)


def _one_pass(lines: list[str], like: Finding, scope: Scope) -> int:
    text = read_source_text("\n".join(lines), dialects(scope.dialects.get(like.source or "")))
    count = 0
    for rule in selected_rules(scope.settings):
        for fault in rule.document(text) if rule.document and text else ():
            finding = as_finding(rule, fault, like.name, like.source, like.path)
            is_current = all(lines[edit.line - 1] == edit.old for edit in fault.edits)
            if fault.edits and is_current and not is_suppressed(finding, (), scope.settings):
                count += 1
                for edit in fault.edits:
                    lines[edit.line - 1] = edit.new
    return count


def _diff(fix: _Fix, path: str) -> Iterator[str]:
    before, after = (re.findall(r"[^\n]*\n|[^\n]+", text) for text in (fix.before, fix.after))
    for line in difflib.unified_diff(before, after, f"a/{path}", f"b/{path}"):
        yield line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"
