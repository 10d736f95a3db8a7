"""The findings that a project has accepted for now. None is known by its line, so all survive an edit elsewhere."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec

from kb.atomic import write_atomically
from kb.audit.rules import CHECKER_FAILED, selected_rules
from kb.audit.scope import Scope
from kb.config.links import followed
from kb.errors import KbError
from kb.globs import composed
from kb.model.results.audit import Finding
from kb.render import katex
from kb.render.terminal import counted

FORMAT = 1
_REMAKE = "Write it with `kb audit --baseline FILE --update-baseline`."


@dataclass(frozen=True, slots=True, order=True)
class Accepted:
    source: str
    path: str
    name: str
    rule: str
    subject: str

    @property
    def key(self) -> tuple[str, ...]:
        """An API keeps its findings when it moves to another file."""
        return self.rule, self.subject, self.name or composed(f"{self.source}:{self.path}")


@dataclass(frozen=True, slots=True)
class _Header:
    format: int


@dataclass(frozen=True, slots=True)
class _File:
    findings: list[Accepted]


def unaccepted(
    findings: list[Finding], path: Path, scope: Scope, log: Callable[[str], object], *, update: bool
) -> list[Finding]:
    """The findings that the baseline does not excuse. With `update`, it takes them all in."""
    known = _read_baseline(path) if path.exists() or not update else []
    ran = {rule.name for rule in selected_rules(scope.settings)}
    files = scope.files and {(source, composed(name)) for source, name in scope.files}
    # An audit of some rules or some files says nothing of the rest.
    unseen = [
        x for x in known if x.rule not in ran or (files is not None and (x.source, composed(x.path)) not in files)
    ]
    if not katex.is_installed() and "bad-formula" in ran:  # Nor does one without KaTeX, of most formulas.
        found = set(map(_accepted, findings))
        unseen += [x for x in known if x.rule == "bad-formula" and x not in found and x not in unseen]
    if update:
        for failure in (finding for finding in findings if finding.subject == CHECKER_FAILED):
            raise KbError(f"{path} is left as it was. {failure.message}")
        _write_baseline(path, [*unseen, *map(_accepted, findings)])
        log(f"{path} now accepts {counted(len(unseen) + len(findings), 'finding')}.")
        return []
    new = _new_findings(findings, known)
    excused = len(findings) - len(new)
    gone = len(known) - len(unseen) - excused if files is None else 0
    stale = f" It also lists {gone:,} that kb no longer finds: --update-baseline drops them." if gone > 0 else ""
    log(f"{path} accepts {counted(excused, 'finding')}.{stale}")
    return new


def _accepted(finding: Finding) -> Accepted:
    return Accepted(finding.source or "", finding.path, finding.name or "", finding.rule, finding.subject)


def _read_baseline(path: Path) -> list[Accepted]:
    try:
        text = path.read_text("utf-8-sig")
        if (version := msgspec.json.decode(text, type=_Header).format) > FORMAT:
            raise KbError(f"{path} is a baseline of format {version}, from a newer kb. Upgrade kb.")
        return msgspec.json.decode(text, type=_File).findings
    except FileNotFoundError as error:
        raise KbError(f"the baseline {path} does not exist. {_REMAKE}") from error
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise KbError(f"{path} is not a baseline: {error}. Fix it, or delete it. {_REMAKE}") from error


def _write_baseline(path: Path, findings: Iterable[Accepted]) -> None:
    """One sorted line for each, so that a diff or a merge touches only what changed."""
    if not path.parent.is_dir():
        raise KbError(f"the folder {path.parent} does not exist. Make it, or put the baseline elsewhere.")
    lines = b",\n".join(msgspec.json.encode(finding) for finding in sorted(findings))
    write_atomically(followed(path), b'{"format": %d, "findings": [\n%s\n]}\n' % (FORMAT, lines))


def _new_findings(findings: Sequence[Finding], baseline: Iterable[Accepted]) -> list[Finding]:
    """Each line of the baseline excuses one finding, so a second fault of the same kind is new."""
    left = Counter(item.key for item in baseline)
    new = []
    for finding in findings:
        key = _accepted(finding).key
        left[key] -= 1
        if left[key] < 0:
            new.append(finding)
    return new
