"""Runs the probe, which imports a package in a process of its own. This is the one place where a source's code runs."""

import json
import os
import re
import subprocess
import tempfile
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from kb.ingest.python.machine import minimal_variables, redactor
from kb.model.record import replace
from kb.model.records import Problem

TIME_LIMIT = 120  # Seconds, for the import of one module.
_MOST_RUNS = 4
_MOST_NAMED = 3
_LONGEST_MESSAGE = 500
_VARIABLE = re.compile(r"\b[A-Z][A-Z\d_]{2,}\b")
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
    package: str, python: str, modules: list[str], names: list[str], written: Collection[str] = ()
) -> tuple[list[Found], list[Problem]]:
    """What the package and these of its modules offer, and what these names stand for. Nothing in it is of this
    machine, unless it is one of the docstrings that are `written` in the source."""
    with tempfile.TemporaryDirectory(prefix="kb-inspect-", ignore_cleanup_errors=True) as folder:
        scratch = Path(folder)
        request: dict[str, object] = {"package": package, "modules": modules, "names": names, "seconds": TIME_LIMIT}
        variables = minimal_variables(scratch)
        for _ in range(_MOST_RUNS):
            answer, messages = _import(package, python, request, scratch, variables)
            # A package that cannot do without a variable gets its name in place of its value.
            said = " ".join([*messages, *answer.failed.values()])
            if not (needed := {name for name in _VARIABLE.findall(said) if name in os.environ} - variables.keys()):
                break
            variables |= {name: f"${name}" for name in needed}
        places = scratch / "places.json"
        redact = redactor(scratch, [python, *(json.loads(places.read_bytes()) if places.exists() else ())])
        printed = redact(_log(scratch).strip().partition("\n")[0])[:100]
    if answer.failed:
        cause = redact(next(iter(answer.failed.values())).partition("\n")[0])[:200]
        messages.append(f"importing {_some(list(answer.failed))} failed ({cause}). kb imported the rest.")
    if answer.printed and printed:
        messages.append(f'importing {_some(answer.printed)} printed "{printed}". kb ignored the output.')
    literal = {tuple(text.split()) for text in written}

    def redacted(text: str | None) -> str | None:
        return redact(text) if text and tuple(text.split()) not in literal else text

    found = [
        replace(
            item,
            docstring=redacted(item.docstring),
            constructor=redacted(item.constructor),
            signature=redacted(item.signature),
            deprecation=redacted(item.deprecation),
        )
        for item in answer.found
    ]
    return found, [Problem(package, None, redact(message)[:_LONGEST_MESSAGE]) for message in messages]


def _import(
    package: str, python: str, request: dict[str, object], scratch: Path, variables: dict[str, str]
) -> tuple[_Answer, list[str]]:
    """Run the probe until it gets through. Each run after the first skips what ended the one before."""
    skipped: list[str] = []
    messages: list[str] = []
    output, step = scratch / "found.json", scratch / "step.txt"
    output.unlink(missing_ok=True)
    files = {"output": str(output), "step": str(step), "places": str(scratch / "places.json")}
    while failure := _run(python, {**request, **files, "skipped": skipped}, output, variables):
        skipped.append(step.read_text("utf-8") if step.exists() else package)
        if skipped[-1] == package or len(skipped) == _MOST_RUNS:
            advice = 'Only the Python files were read. Fix the import, or remove "inspect".'
            return _Answer(), [*messages, f"importing {skipped[-1]} {failure}. {advice}"]
        messages.append(f"importing {skipped[-1]} {failure}. kb skipped it, and imported the rest.")
    return msgspec.json.decode(output.read_bytes(), type=_Answer), messages


def _run(python: str, request: dict[str, object], output: Path, variables: dict[str, str]) -> str | None:
    """Run the probe once. Return how it failed, if it did."""
    # With -c in an empty folder, no file of kb's or the project's can shadow a module. A file takes the output,
    # since a pipe would stay open for as long as any process that the package started.
    command = [python, "-B", "-W", "ignore", "-c", _PROBE.read_text("utf-8")]
    try:
        with output.with_name("log.txt").open("wb") as file:
            done = subprocess.run(
                command,
                input=msgspec.json.encode(request),
                stdout=file,
                stderr=file,
                cwd=output.parent,
                env=variables,
                timeout=TIME_LIMIT * 10 + 10,  # The probe ends a slow step by itself. This bounds many of them.
            )
    except subprocess.TimeoutExpired as error:
        return f"took more than {error.timeout:.0f} seconds"
    except OSError as error:
        return f"failed, since {python} does not start: {error.strerror}"
    if not done.returncode and output.exists():
        return None
    text = _log(output.parent)
    if "Timeout (" in text:
        return f"took more than {TIME_LIMIT} seconds"
    last = text.strip().rpartition("\n")[2]
    return f"failed with exit status {done.returncode}" + (f" ({last})" if last else "")


def _log(scratch: Path) -> str:
    return (scratch / "log.txt").read_text("utf-8", "backslashreplace")


def _some(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")
