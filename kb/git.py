"""Asking git about a working copy."""

import os
import subprocess
from pathlib import Path

# Inside a git hook, these point at the repository of the commit, whichever folder is asked about.
HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR")


def repository_of(folder: Path) -> Path | None:
    return next((above for above in (folder, *folder.parents) if (above / ".git").exists()), None)


def git_output(folder: Path, *arguments: str) -> str:
    """Empty where git is missing, or fails. It runs no hook and fetches nothing."""
    command = ["git", "-c", "core.fsmonitor=false", "--literal-pathspecs", *arguments]
    environment = {name: value for name, value in os.environ.items() if name not in HOOK_VARIABLES}
    environment["GIT_NO_LAZY_FETCH"] = "1"
    try:
        done = subprocess.run(command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, capture_output=True)
    except OSError:
        return ""
    return done.stdout.decode(errors="replace")
