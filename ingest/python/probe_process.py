"""Runs the probe, which imports a package in a process of its own. This is the one place where a source's code runs."""

import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from kb.model.records import Problem

TIME_LIMIT = 120  # Seconds, for the import of one module.
_MOST_RUNS = 4  # Each run after the first skips what ended the one before.
_MOST_NAMED = 3
_PROBE = Path(__file__).with_name("probe.py")


@dataclass(frozen=True, slots=True)
class Found:
    """One object, with the names that lead to it."""

    names: tuple[str, ...]
    own_name: str
    type: str
    native: bool
    docstring: str | None
    constructor: str | None  # The docstring of a class's `__init__`.
    signature: str | None  # What follows the name.
    bases: tuple[str, ...]
    deprecation: str | None
    file: str | None
    line: int


@dataclass(frozen=True, slots=True)
class _Answer:
    found: list[Found] = field(default_factory=list)
    failed: dict[str, str] = field(default_factory=dict)  # By module, the exception that importing it raised.
    printed: list[str] = field(default_factory=list)


def import_package(
    package: str, python: str, modules: list[str], names: list[str]
) -> tuple[list[Found], list[Problem]]:
    """What the package and these of its modules offer, and what these names stand for."""
    skipped: list[str] = []
    messages: list[str] = []
    with tempfile.TemporaryDirectory(prefix="kb-inspect-", ignore_cleanup_errors=True) as folder:
        output, step, log = (Path(folder, name) for name in ("found.json", "step.txt", "log.txt"))
        request = {"package": package, "modules": modules, "names": names, "skipped": skipped, "seconds": TIME_LIMIT}
        while failure := _run(python, {**request, "output": str(output), "step": str(step)}, output, log):
            skipped.append(step.read_text("utf-8") if step.exists() else package)
            if skipped[-1] == package or len(skipped) == _MOST_RUNS:
                advice = 'Only the Python files were read. Fix the import, or remove "inspect".'
                return [], _problems(package, [*messages, f"importing {skipped[-1]} {failure}. {advice}"])
            messages.append(f"importing {skipped[-1]} {failure}. kb skipped it, and imported the rest.")
        answer = msgspec.json.decode(output.read_bytes(), type=_Answer)
        printed = log.read_text("utf-8", "replace").strip().partition("\n")[0][:100]
    if answer.failed:
        cause = next(iter(answer.failed.values())).partition("\n")[0][:200]
        messages.append(f"importing {_some(list(answer.failed))} failed ({cause}). kb imported the rest.")
    if answer.printed and printed:
        messages.append(f'importing {_some(answer.printed)} printed "{printed}". kb ignored the output.')
    return answer.found, _problems(package, messages)


def _run(python: str, request: dict[str, object], output: Path, log: Path) -> str | None:
    """Return how it failed, if it did."""
    # With -c in an empty folder, no file of kb's or the project's can shadow a module. A file takes the output,
    # since a pipe would stay open for as long as any process that the package started.
    command = [python, "-B", "-W", "ignore", "-c", _PROBE.read_text("utf-8")]
    try:
        with log.open("wb") as file:
            done = subprocess.run(
                command,
                input=msgspec.json.encode(request),
                stdout=file,
                stderr=file,
                cwd=output.parent,
                timeout=TIME_LIMIT * 10 + 10,  # The probe ends a slow step by itself. This bounds many of them.
            )
    except subprocess.TimeoutExpired as error:
        return f"took more than {error.timeout:.0f} seconds"
    except OSError as error:
        return f"failed, since {python} does not start: {error.strerror}"
    if not done.returncode and output.exists():
        return None
    text = log.read_text("utf-8", "replace")
    if "Timeout (" in text:
        return f"took more than {TIME_LIMIT} seconds"
    last = text.strip().rpartition("\n")[2][:300]
    return f"failed with exit status {done.returncode}" + (f" ({last})" if last else "")


def _some(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")


def _problems(package: str, messages: list[str]) -> list[Problem]:
    return [Problem(package, None, message) for message in messages]
