"""A wheel, fetched through pip and unpacked. It is never installed, and nothing in it runs."""

import os
import re
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING
from urllib.parse import unquote

from kb.errors import KbError, MissingSource
from kb.ingest.formats import Takes, suffixes
from kb.ingest.runner import Progress
from kb.ingest.sources import archives
from kb.ingest.sources.downloads import Download, Finished, run

if TYPE_CHECKING:
    from packaging.requirements import Requirement

_LIBRARY = re.compile(r"[^/]+\.data/(?:purelib|platlib)/")
_INFO = re.compile(r"\w[\w.+!-]*\.dist-info/METADATA")
_NO_LIBRARY = re.compile(r"[^/]+\.(?:data|dist-info)/")
_ARCHIVES = (".whl", ".zip", ".tar", ".gz", ".tgz", ".bz2", ".tbz", ".xz", ".txz", ".tlz", ".lz", ".lzma")


def from_index(text: str) -> Download:
    return Download(text, ("pypi", text), partial(_fetch, text))


def from_file(wheel: Path) -> Download:
    return archives.from_file(wheel, _unpack)


def requirement(text: str) -> "Requirement":
    from packaging.requirements import InvalidRequirement, Requirement

    try:
        parsed = Requirement(text)
    except InvalidRequirement as error:
        raise KbError(f'"{text}" is not a requirement. Write it as for pip: numpy, or numpy==2.1.0.') from error
    if parsed.url or parsed.name.lower().endswith(_ARCHIVES):  # Given an archive of source, pip would run its code.
        raise KbError(f'"{text}" names a file, not a project. Add a wheel on this machine by its path.')
    return parsed


def _fetch(text: str, scratch: Path, progress: Progress) -> str:
    wanted = requirement(text)
    finished = _pip([], f"{wanted.name}{wanted.specifier}", scratch, progress)
    if not finished.ok:
        log = scratch / "pip.log"
        offered = _offered(wanted, log.read_text("utf-8") if log.exists() else "")
        if not (fitting := list(wanted.specifier.filter(offered))):
            raise MissingSource(_failure(wanted, list(offered), finished))
        finished = _pip(offered[fitting[-1]], f"{wanted.name}=={fitting[-1]}", scratch, progress)
    wheel = next(scratch.glob("wheel/*.whl"), None)
    if not finished.ok or not wheel:
        raise MissingSource(_failure(wanted, [], finished))
    return _unpack(wheel, scratch, progress)


def _pip(options: list[str], wanted: str, scratch: Path, progress: Progress) -> Finished:
    def report(line: str) -> None:
        if counts := re.fullmatch(r"Progress (\d+) of (\d+)", line):
            progress(f"Downloading {wanted} (kB)", int(counts[1]) // 1000, int(counts[2]) // 1000)

    progress(f"Looking for {wanted}", 0, 1)
    command = [
        *(
            sys.executable,
            "-P",
            "-m",
            "pip",
            "download",
            "--only-binary=:all:",
            "--no-deps",
            "--ignore-requires-python",
        ),
        *("--no-input", "--disable-pip-version-check", "--progress-bar=raw", "--retries=2"),
        *(f"--dest={scratch / 'wheel'}", f"--log={scratch / 'pip.log'}", *options, "--", wanted),
    ]
    # pip's settings may hold paths that are relative to the current folder. With -P, no file there stands in for pip.
    return run(command, Path.cwd(), {**os.environ, "PYTHONUNBUFFERED": "1", "PYTHONUTF8": "1"}, report)


def _offered(wanted: "Requirement", log: str) -> dict[str, list[str]]:
    """The versions that have a wheel, oldest first, each with the options that make pip take it.

    Source reads the same whichever Python or system it was built for. pip has no option for "any", but its log names
    each wheel that it skipped."""
    from packaging.utils import canonicalize_name, parse_wheel_filename

    found = []
    for file in set(re.findall(r"(?<![\w.+!%-])[\w.+!%-]+\.whl", log, re.ASCII)):
        with suppress(ValueError):
            name, version, _, tags = parse_wheel_filename(unquote(file))
            for tag in tags if name == canonicalize_name(wanted.name) else ():
                if python := re.fullmatch(r"([a-z]+)(\d+)", tag.interpreter):
                    options = [f"--implementation={python[1]}", f"--python-version={python[2]}"]
                    options += [f"--abi={tag.abi}", f"--platform={tag.platform}"]
                    found.append((version, "linux" in tag.platform, int(python[2]), options))
    return {str(version): options for version, *_, options in sorted(found)}


def _failure(wanted: "Requirement", versions: list[str], finished: Finished) -> str:
    if versions:
        return f"no wheel matches {wanted}. The latest versions with a wheel: {', '.join(versions[-8:])}."
    if any("Retrying" in line or "Could not fetch URL" in line for line in finished.lines):
        return f"pip could not reach its index to get {wanted}. Check your connection and pip's configuration."
    if any("No matching distribution" in line for line in finished.lines):
        return (
            f"pip found no wheel of {wanted}. Check the name. "
            "If it is published only as source, install it and add it by its name, or add its git address."
        )
    errors = [line.removeprefix("ERROR: ") for line in finished.lines if line.startswith("ERROR: ")]
    return f"pip could not get {wanted}: {next(iter(errors or finished.lines[-1:]), 'it gave no reason')}"


def _unpack(wheel: Path, scratch: Path, progress: Progress) -> str:
    """Lay out its readable files as installing would, and return the wheel's digest."""
    with archives.members_of(wheel, wheel.name, "a wheel") as members:
        archives.unpack(map(_as_installed, members), wheel.name, scratch / "files", progress)
    return archives.digest_of(wheel)


def _as_installed(member: archives.Member) -> archives.Member:
    """Of the folder of metadata only one file is kept, since the version is read from that folder's name."""
    library = _LIBRARY.match(member.path)
    path = member.path[library.end() :] if library else member.path
    is_read = PurePosixPath(path).suffix.lower() in suffixes(Takes.PAGE, Takes.DATA, Takes.CODE)
    is_kept = _INFO.fullmatch(path) or (is_read and not _NO_LIBRARY.match(path))
    return member._replace(path=path) if is_kept else archives.Member(path)
