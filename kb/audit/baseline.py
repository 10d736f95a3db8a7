"""The findings that a project has accepted for now. None is known by its line, so all survive an edit elsewhere."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec

from kb.atomic import write_atomically
from kb.errors import KbError
from kb.model.results.audit import Finding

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
        return self.rule, self.subject, self.name or f"{self.source}:{self.path}"


@dataclass(frozen=True, slots=True)
class _Header:
    format: int


@dataclass(frozen=True, slots=True)
class _File:
    findings: list[Accepted]


def accepted(finding: Finding) -> Accepted:
    return Accepted(finding.source or "", finding.path, finding.name or "", finding.rule, finding.subject)


def read_baseline(path: Path) -> list[Accepted]:
    try:
        text = path.read_text("utf-8-sig")
        if (version := msgspec.json.decode(text, type=_Header).format) > FORMAT:
            raise KbError(f"{path} is a baseline of format {version}, from a newer kb. Upgrade kb.")
        return msgspec.json.decode(text, type=_File).findings
    except FileNotFoundError as error:
        raise KbError(f"the baseline {path} does not exist. {_REMAKE}") from error
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise KbError(f"{path} is not a baseline: {error}. Fix it, or delete it. {_REMAKE}") from error


def write_baseline(path: Path, findings: Iterable[Accepted]) -> None:
    """One sorted line for each, so that a diff or a merge touches only what changed."""
    if not path.parent.is_dir():
        raise KbError(f"the folder {path.parent} does not exist. Make it, or put the baseline elsewhere.")
    lines = b",\n".join(msgspec.json.encode(finding) for finding in sorted(findings))
    write_atomically(path, b'{"format": %d, "findings": [\n%s\n]}\n' % (FORMAT, lines))


def new_findings(findings: Sequence[Finding], baseline: Iterable[Accepted]) -> list[Finding]:
    """Each line of the baseline excuses one finding, so a second fault of the same kind is new."""
    left = Counter(item.key for item in baseline)
    new = []
    for finding in findings:
        key = accepted(finding).key
        left[key] -= 1
        if left[key] < 0:
            new.append(finding)
    return new
