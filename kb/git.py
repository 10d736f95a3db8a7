"""Asking git about a working copy, without running any program that the working copy's own config names."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE, Popen

from kb.errors import KbError

# Inside a git hook, these point at the repository of the commit, whichever folder is asked about.
HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR")
_SETTINGS = {"core.fsmonitor": "false", "core.hooksPath": os.devnull, "safe.bareRepository": "explicit"}
# A partial clone fetches what it lacks, through whichever program its config gives for the remote.
_VARIABLES = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none", "LC_ALL": "C"}


class GitFailed(KbError):
    """git is missing, or gave an error. The message says which, with no full stop."""


class GitRefused(GitFailed):
    """The working copy belongs to another user, and `safe.directory` does not list it."""


def repository_of(folder: Path) -> Path | None:
    return next((above for above in (folder, *folder.parents) if os.path.exists(above / ".git")), None)  # noqa: PTH110


def _start(folder: Path, arguments: Sequence[str], settings: Mapping[str, str] | None) -> Popen[bytes]:
    environment = {name: value for name, value in os.environ.items() if name not in HOOK_VARIABLES} | _VARIABLES
    # The option -c cannot set a key that holds "=". The user's own settings in these variables come first, and stay.
    given = environment.get("GIT_CONFIG_COUNT", "")
    count = int(given) if given.isdecimal() else 0
    for key, value in {**_SETTINGS, **(settings or {})}.items():
        environment |= {f"GIT_CONFIG_KEY_{count}": key, f"GIT_CONFIG_VALUE_{count}": value}
        count += 1
    environment["GIT_CONFIG_COUNT"] = str(count)
    command = ["git", "-c", "core.fsmonitor=", *arguments]  # A git before 2.31 does not read those variables.
    try:
        return Popen(command, cwd=folder, env=environment, stdin=PIPE, stdout=PIPE, stderr=PIPE)
    except OSError as error:
        raise GitFailed(f"git does not start ({error.strerror})") from error


@contextmanager
def blob_reader(folder: Path) -> Iterator[Callable[[str], bytes]]:
    """A function that gives the bytes of a blob by its id, with one process for them all."""
    with _start(folder, ["cat-file", "--batch"], None) as git:

        def read(blob: str) -> bytes:
            assert git.stdin and git.stdout
            os.write(git.stdin.fileno(), f"{blob}\n".encode())
            if len(header := git.stdout.readline().split()) != 3:
                raise GitFailed(f"git lacks the object {blob}")
            return git.stdout.read(int(header[2]) + 1)[:-1]

        yield read


def run_git(folder: Path, *arguments: str, settings: Mapping[str, str] | None = None) -> str:
    """What the command prints. Exit status 1, by which a query says that nothing matches, is no failure."""
    with _start(folder, arguments, settings) as done:
        printed, errors = done.communicate()
    if done.returncode in (0, 1):
        return os.fsdecode(printed)
    said = errors.decode(errors="backslashreplace")
    if "safe.directory" in said:
        top = repository_of(folder) or folder
        way_out = f"If you trust it, run `git config --global --add safe.directory {top}`"
        raise GitRefused(f"git refuses {top}, which belongs to another user. {way_out}")
    cause = next((line for line in said.splitlines() if line.startswith("fatal: ")), f"status {done.returncode}")
    raise GitFailed(f"git failed: {cause.removeprefix('fatal: ').rstrip('.')}")


def git_output(folder: Path, *arguments: str) -> str:
    """What `run_git` gives, or nothing where git is missing or fails."""
    try:
        return run_git(folder, *arguments)
    except GitFailed:
        return ""


def may_be_tracked(path: Path) -> bool:
    """Whether a clone could have brought this file, link or folder, or a file in it. True if git will not say."""
    try:
        return bool(
            repository_of(path.parent) and run_git(path.parent, "ls-files", "--", f":(literal,icase){path.name}")
        )
    except GitFailed as failure:
        return "not a git repository" not in str(failure)


def without_filters(folder: Path) -> dict[str, str]:
    """The settings that turn off every filter. A command that reads a working file would run its filter."""
    keys = run_git(folder, "config", "-z", "--name-only", "--get-regexp", r"^filter\.")
    return dict.fromkeys(filter(None, keys.split("\0")), "")
