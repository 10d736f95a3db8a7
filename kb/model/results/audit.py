"""What an audit returns. `dataclasses.asdict` of a result is its JSON."""

from __future__ import annotations

from dataclasses import dataclass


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
    author: str | None = None  # Of that line, by git blame. Only the command line looks it up.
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
class Audit:
    coverage: Coverage
    findings: list[Finding]
