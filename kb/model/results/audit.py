"""What an audit returns. `dataclasses.asdict` of a result is its JSON."""

from __future__ import annotations

import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Finding:
    rule: str
    severity: str  # error, warning or note. Only an error fails an audit.
    name: str | None  # The API, or a mapping's source API. None for a page.
    source: str | None  # None for a file in no source, whose path is then from the current folder.
    path: str
    line: int
    message: str
    subject: str = ""  # The parameter, link or formula at fault. With the rule and the name, it tells findings apart.
    author: str | None = None  # Of that line, by git blame. Only `Project.audit` looks it up.
    fixable: bool = False


@dataclass(frozen=True, slots=True)
class ModuleCoverage:
    module: str
    total: int
    documented: int
    languages: dict[str, int]  # How many have a text in each language.


@dataclass(frozen=True, slots=True)
class Coverage:
    """How many of the public APIs are documented."""

    total: int
    documented: int
    percent: float | None  # None where there are no APIs.
    languages: dict[str, int]
    modules: list[ModuleCoverage]


@dataclass(frozen=True, slots=True)
class TranslationCoverage:
    language: str
    kind: str  # page or api.
    total: int
    translated: int
    behind: int
    not_known: int  # The translations of which git cannot tell whether they are behind.


@dataclass(frozen=True, slots=True)
class Audit:
    coverage: Coverage
    findings: list[Finding]
    translations: list[TranslationCoverage] = field(default_factory=list, kw_only=True)  # Where their rules ran.


@dataclass(frozen=True, slots=True)
class ProjectAudit(Audit):
    """An audit by one who has the files. `kb audit --json` prints only the coverage and the findings."""

    folders: dict[str, str]  # Of each source that is the user's own. Under "" is the folder for files in none.
    patch: str = ""  # What a fix would change, where that was asked for.

    def place(self, finding: Finding) -> str:
        """A path that an editor opens, or else the source's name and the path inside it."""
        folder = self.folders.get(finding.source or "")
        return from_here(Path(folder, finding.path)) if folder else f"{finding.source}:{finding.path}"


def from_here(file: Path) -> str:
    """The shorter of its path from the current folder and its whole path."""
    whole = Path(os.path.normpath(file)).as_posix()
    with suppress(ValueError):  # On another drive.
        return min(Path(os.path.relpath(file)).as_posix(), whole, key=len)
    return whole
