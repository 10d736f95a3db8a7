"""Who last wrote the line of each finding."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from kb.audit.rules import ON_REQUEST
from kb.git import GitFailed, repository_of, run_git, without_filters
from kb.model.results.audit import Finding

_HUNK = re.compile(r"^([0-9a-f]{40,64}) \d+ (\d+) (\d+)\n((?:.*\n)*?)filename ", re.MULTILINE)
_MOST_RANGES = 200  # Past that, the whole file costs no more, and a command line has a limit.
_NOT_COMMITTED = re.compile(r"no such path|no such ref|not a git repository")


@dataclass(frozen=True, slots=True)
class _Checkout:
    root: Path
    is_shallow: bool
    options: list[str]
    settings: dict[str, str]


def with_authors(
    findings: Sequence[Finding], file_of: Callable[[Finding], Path], log: Callable[[str], object]
) -> list[Finding]:
    files = [file_of(finding) for finding in findings]
    lines: dict[Path, set[int]] = defaultdict(set)
    for finding, file in zip(findings, files, strict=True):
        if finding.rule not in ON_REQUEST:
            lines[file].add(finding.line)
    repository, checkout = cache(repository_of), cache(_checkout)
    failures: set[str] = set()

    def authors(file: Path) -> dict[int, str]:
        try:
            root = repository(file.parent)
            return _authors(checkout(root), file, lines[file]) if root and file.is_file() else {}
        except GitFailed as failure:
            if not _NOT_COMMITTED.search(str(failure)):
                failures.add(str(failure))
            return {}

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        known = dict(zip(lines, pool.map(authors, lines), strict=True))
    if failures:
        log(f"warning: some findings have no author: {min(failures)}.")
    return [
        finding if finding.rule in ON_REQUEST else replace(finding, author=known[file].get(finding.line))
        for finding, file in zip(findings, files, strict=True)
    ]


def _checkout(root: Path) -> _Checkout:
    is_shallow = run_git(root, "rev-parse", "--is-shallow-repository").strip() == "true"
    # git fails if one of these is missing, as it is in most repositories when a user's global config names it.
    named = run_git(root, "config", "-z", "--path", "--get-all", "blame.ignoreRevsFile").split("\0")[:-1]
    while "" in named:  # An empty name takes back those before it.
        del named[0]
    options = ["--no-ignore-revs-file", *(f"--ignore-revs-file={name}" for name in named if (root / name).is_file())]
    return _Checkout(root, is_shallow, options, without_filters(root))


def _authors(checkout: _Checkout, file: Path, lines: set[int]) -> dict[int, str]:
    last = len(file.read_bytes().removesuffix(b"\n").split(b"\n"))
    ranges = [f"-L{line},{line}" for line in lines if line <= last] if len(lines) <= _MOST_RANGES else []
    command = ["--literal-pathspecs", "blame", "--incremental", "--no-textconv", "-w", *checkout.options, *ranges]
    blamed = run_git(checkout.root, *command, "--", str(file.relative_to(checkout.root)), settings=checkout.settings)
    names: dict[str, str] = {}
    found = {}
    for commit, first, count, header in _HUNK.findall(blamed):
        fields = dict(line.partition(" ")[::2] for line in header.split("\n"))
        # A shallow clone gives all older lines to its first commit, and what is not committed has a zero id.
        if "author" in fields and commit.strip("0") and not (checkout.is_shallow and "boundary" in fields):
            names[commit] = os.fsencode(fields["author"]).decode(errors="backslashreplace")
        if commit in names:
            found.update(dict.fromkeys(range(int(first), int(first) + int(count)), names[commit]))
    return found
