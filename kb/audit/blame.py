"""Who last wrote the line of each finding."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache
from pathlib import Path

from kb.git import git_output, repository_of
from kb.model.results.audit import Finding

_HUNK = re.compile(r"^([0-9a-f]{40,64}) \d+ (\d+) (\d+)\n((?:.*\n)*?)filename ", re.MULTILINE)
_MOST_RANGES = 200  # Past that, the whole file costs no more, and a command line has a limit.


def with_authors(findings: Sequence[Finding], file_of: Callable[[Finding], Path]) -> list[Finding]:
    files = [file_of(finding) for finding in findings]
    lines: dict[Path, set[int]] = defaultdict(set)
    for finding, file in zip(findings, files, strict=True):
        lines[file].add(finding.line)
    repository = cache(repository_of)
    is_shallow = cache(lambda root: git_output(root, "rev-parse", "--is-shallow-repository").strip() == "true")

    def authors(file: Path) -> dict[int, str]:
        root = repository(file.parent)
        return _authors(root, file, lines[file], is_shallow=is_shallow(root)) if root and file.is_file() else {}

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        known = dict(zip(lines, pool.map(authors, lines), strict=True))
    return [
        replace(finding, author=known[file].get(finding.line)) for finding, file in zip(findings, files, strict=True)
    ]


def _authors(root: Path, file: Path, lines: set[int], *, is_shallow: bool) -> dict[int, str]:
    last = len(file.read_bytes().removesuffix(b"\n").split(b"\n"))
    ranges = [f"-L{line},{line}" for line in lines if line <= last] if len(lines) <= _MOST_RANGES else []
    names: dict[str, str] = {}
    found = {}
    for commit, first, count, header in _HUNK.findall(
        git_output(root, "blame", "--incremental", "--no-textconv", "-w", *ranges, "--", str(file.relative_to(root)))
    ):
        fields = dict(line.partition(" ")[::2] for line in header.split("\n"))
        # A shallow clone lays all older lines at its first commit's door, and what is not committed has a zero id.
        if "author" in fields and commit.strip("0") and not (is_shallow and "boundary" in fields):
            names[commit] = fields["author"]
        if commit in names:
            found.update(dict.fromkeys(range(int(first), int(first) + int(count)), names[commit]))
    return found
